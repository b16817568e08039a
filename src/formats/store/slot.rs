//! One running copy's autosave. Each copy locks a slot of its own, so two never write the same file.

use std::{
    fs::{self, File, TryLockError},
    io,
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

pub const SLOTS: usize = 64;

#[derive(Debug)]
pub struct Slot {
    pub path: PathBuf,
    /// Its length counts the starts that have not got as far as showing the game.
    lock: File,
}

impl Slot {
    pub fn path_of(folder: &Path, number: usize) -> PathBuf {
        match number {
            1 => folder.join("autosave.kpr"),
            _ => folder.join(format!("autosave-{number}.kpr")),
        }
    }

    /// Locks a slot, unless another copy holds it.
    pub fn claim(folder: &Path, number: usize) -> io::Result<Option<Self>> {
        let path = Self::path_of(folder, number);
        let lock = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path, lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn first_free(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for number in 1..=SLOTS {
            if let Some(slot) = Self::claim(folder, number)? {
                return Ok(slot);
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    /// Counts this start, and returns how many before it failed.
    pub fn begin_start(&self) -> u64 {
        let failed = self.lock.metadata().map_or(0, |lock| lock.len());
        // The count is only a safeguard, and a full disk must not stop the start.
        let _ = self.lock.write_at(b"\n", failed);
        failed
    }

    pub fn finish_start(&self) {
        let _ = self.lock.set_len(0);
    }
}
