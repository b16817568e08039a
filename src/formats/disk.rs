//! Reading within a limit, and writing so that a file is always whole.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    os::unix::fs::{FileExt, MetadataExt, fchown},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{FileError, SaveError, limits::MIB};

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

/// Writes one of Dáma's own files: beside it first, so that a failure leaves the old one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = without_links(path)?;
    let mut new = temporary_beside(&path)?;
    if let Ok(old) = File::open(&path) {
        copy_access(&old, new.as_file())?;
    }
    fill(&mut new, bytes)?;
    rename(new, &path)
}

/// Writes a file that does not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Claims the name, on file systems that cannot rename without replacing too.
    File::create_new(path)?;
    write_atomically(path, bytes).inspect_err(|_| _ = fs::remove_file(path))
}

/// Writes a person's file, and keeps its owner, its group, its permissions and its links. With
/// `expected`, it fails unless the file holds just that, up to the moment when it is replaced.
///
/// No crate does this: renaming, which they all do, hands the file to whoever saves it.
pub fn save(path: &Path, bytes: &[u8], expected: Option<&[u8]>) -> Result<(), SaveError> {
    let path = without_links(path)?;
    let Some(old) = open_to_write(&path)? else {
        return match expected {
            Some(_) => Err(SaveError::Changed),
            None => Ok(write_atomically(&path, bytes)?),
        };
    };
    let (mut new, can_rename) = match temporary_beside(&path) {
        Ok(new) => {
            let is_alike = copy_access(&old, new.as_file())?;
            (new, is_alike)
        }
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => (NamedTempFile::new()?, false),
        Err(cause) => return Err(cause.into()),
    };
    fill(&mut new, bytes)?;
    // Another Dáma waits here. Other programs know nothing of the lock, and some disks have none.
    let _ = old.lock();
    if let Some(expected) = expected
        && !(holds(&old, expected)? && old.metadata()?.ino() == fs::metadata(&path)?.ino())
    {
        return Err(SaveError::Changed);
    }
    if !can_rename {
        return Ok(overwrite(&old, bytes, new)?);
    }
    rename(new, &path)?;
    match expected {
        // Not every file system can still read a file that has been replaced.
        Some(expected) if holds(&old, expected).is_ok_and(|holds| !holds) => {
            rescue(&old, expected, &path)
        }
        _ => Ok(()),
    }
}

/// The file that a symbolic link leads to, even if that does not exist yet.
fn without_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Ok(real), _) => Ok(real),
        (Err(cause), Ok(target)) if cause.kind() == ErrorKind::NotFound => {
            without_links(&path.with_file_name(target))
        }
        (Err(cause), Ok(_)) => Err(cause),
        (Err(_), Err(_)) => std::path::absolute(path),
    }
}

/// A rename asks only the folder's permissions, so opening the file is what asks its own.
fn open_to_write(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::other("not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        _ => File::options().read(true).write(true).open(path).map(Some),
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    let mut builder = tempfile::Builder::new();
    (builder.prefix(TEMPORARY_PREFIX)).make_in(folder, |path| File::create_new(path))
}

/// Returns whether the new file can stand for the old one, for every user and under every name.
fn copy_access(old: &File, new: &File) -> io::Result<bool> {
    let (was, is) = (old.metadata()?, new.metadata()?);
    let has_owner = (was.uid(), was.gid()) == (is.uid(), is.gid())
        || fchown(new, Some(was.uid()), Some(was.gid())).is_ok();
    // Some file systems keep no permissions.
    let _ = new.set_permissions(was.permissions());
    let has_access_list = rustix::fs::fgetxattr(old, "system.posix_acl_access", &mut [0; 0]);
    Ok(has_owner && was.nlink() <= 1 && has_access_list.is_err())
}

fn fill(file: &mut NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()
}

fn rename(new: NamedTempFile, path: &Path) -> io::Result<()> {
    new.persist(path)?;
    // Some file systems cannot sync a folder.
    let _ = File::open(path.with_file_name("")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Writes into the file itself. `copy` has the same bytes, and stays if that is cut short.
fn overwrite(file: &File, bytes: &[u8], mut copy: NamedTempFile) -> io::Result<()> {
    // The new end comes first, so that a full disk leaves the old content whole.
    let length = file.metadata()?.len();
    let (head, tail) = bytes.split_at(bytes.len().min(length as usize));
    (file.write_all_at(tail, length)).inspect_err(|_| _ = file.set_len(length))?;
    copy.disable_cleanup(true);
    file.write_all_at(head, 0)?;
    if (bytes.len() as u64) < length {
        file.set_len(bytes.len() as u64)?;
    }
    file.sync_all()?;
    copy.disable_cleanup(false);
    Ok(())
}

fn holds(file: &File, expected: &[u8]) -> io::Result<bool> {
    const CHUNK: usize = MIB;
    let mut buffer = vec![0; expected.len().min(CHUNK)];
    for (offset, chunk) in (0..).step_by(CHUNK).zip(expected.chunks(CHUNK)) {
        let found = &mut buffer[..chunk.len()];
        match file.read_exact_at(found, offset) {
            Err(cause) if cause.kind() != ErrorKind::UnexpectedEof => return Err(cause),
            Ok(()) if found == chunk => {}
            _ => return Ok(false),
        }
    }
    Ok(file.metadata()?.len() == expected.len() as u64)
}

/// Another program has written to the old file in the instant before it was replaced. What it
/// added is added to the new one. Any other change wins, and the save has to begin again.
fn rescue(mut old: &File, expected: &[u8], path: &Path) -> Result<(), SaveError> {
    let mut theirs = Vec::new();
    old.read_to_end(&mut theirs)?;
    let Some(added) = theirs.strip_prefix(expected) else {
        write_atomically(path, &theirs)?;
        return Err(SaveError::Changed);
    };
    Ok(File::options().append(true).open(path)?.write_all(added)?)
}
