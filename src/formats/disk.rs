//! Reading within a limit, and writing so that a file is always whole.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use super::{FileError, limits::MIB};

/// Begins the name of a file that is still being written.
pub const TEMPORARY_PREFIX: &str = ".dama-";

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let too_large = FileError::TooLarge {
        limit_mib: limit / MIB,
    };
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit as u64 {
        return Err(too_large);
    }
    // A pipe or a device reports no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        Err(too_large)
    } else {
        Ok(bytes)
    }
}

/// Writes beside the file, then renames, so that a failure leaves the old file as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, replace the file and keep the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder, create)?;
    // Some file systems keep no permissions and cannot sync a folder; the game is safe anyway.
    if let Some(old) = old {
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
