//! The secrets by which two computers meet again: a file for each, which only the user can read.
//! The address of a server may follow the secret.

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

/// All that is needed to find the other computer again.
#[derive(Debug)]
pub struct StoredSecret {
    pub secret: Secret,
    /// Where the two first met, if that is not the one in the settings.
    pub server: Option<String>,
}

#[derive(Debug)]
pub struct SecretsFolder(PathBuf);

impl SecretsFolder {
    pub(super) fn within(store: &Path) -> Self {
        Self(store.join("secrets"))
    }

    /// Returns its id, which is the first that is free from `wanted` on.
    pub fn add(&self, secret: Secret, server: Option<&str>, wanted: u32) -> io::Result<u32> {
        (DirBuilder::new().recursive(true).mode(0o700)).create(&self.0)?;
        let mut id = wanted;
        while self.path(id).try_exists()? {
            id = id.wrapping_add(1);
        }
        let mut options = File::options();
        let mut file = (options.write(true).create_new(true).mode(0o600)).open(self.path(id))?;
        file.write_all(&[&secret.0, server.unwrap_or_default().as_bytes()].concat())?;
        file.sync_all()?;
        File::open(&self.0)?.sync_all().map(|()| id)
    }

    pub fn read(&self, id: u32) -> Result<StoredSecret, FileError> {
        let bytes = disk::read(&self.path(id), MIB)?;
        let (&secret, server) = bytes.split_first_chunk().ok_or(FileError::Foreign)?;
        let server = (!server.is_empty()).then(|| String::from_utf8_lossy(server).into());
        Ok(StoredSecret {
            secret: Secret(secret),
            server,
        })
    }

    fn path(&self, id: u32) -> PathBuf {
        self.0.join(id.to_string())
    }
}
