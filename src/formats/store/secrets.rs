//! The secrets by which two computers meet again: a file for each, which only the user can read.

use std::{
    fmt,
    fs::{DirBuilder, File},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

use crate::formats::{FileError, disk, limits::MIB};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret(pub [u8; 32]);

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Secret")
    }
}

#[derive(Debug)]
pub struct SecretsFolder(PathBuf);

impl SecretsFolder {
    pub(super) fn within(store: &Path) -> Self {
        Self(store.join("secrets"))
    }

    /// Returns its id, which is the first that is free from `wanted` on.
    pub fn add(&self, secret: Secret, wanted: u32) -> io::Result<u32> {
        (DirBuilder::new().recursive(true).mode(0o700)).create(&self.0)?;
        let mut id = wanted;
        while self.path(id).try_exists()? {
            id = id.wrapping_add(1);
        }
        let mut options = File::options();
        let mut file = (options.write(true).create_new(true).mode(0o600)).open(self.path(id))?;
        file.write_all(&secret.0)?;
        file.sync_all()?;
        File::open(&self.0)?.sync_all().map(|()| id)
    }

    pub fn read(&self, id: u32) -> Result<Secret, FileError> {
        let bytes = disk::read(&self.path(id), MIB)?;
        Ok(Secret(bytes.try_into().map_err(|_| FileError::Foreign)?))
    }

    fn path(&self, id: u32) -> PathBuf {
        self.0.join(id.to_string())
    }
}
