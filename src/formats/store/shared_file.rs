//! A JSON file that is kept up by changes, so that two running copies lose none of each other's.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use crate::formats::{FileError, SaveError, decode, disk, limits::LARGEST_GAME};

pub trait SharedFile: Default + Serialize + DeserializeOwned {
    /// Of its file, without the extension.
    const NAME: &str;
    /// A new field or value raises it, or an older Dáma would drop that when it writes.
    const VERSION: u64;
    type Change: Clone;

    fn apply(&mut self, change: &Self::Change);
}

#[derive(Debug)]
pub struct Updated<L> {
    pub content: L,
    /// Where a file that could not be read is now.
    pub set_aside: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<L> {
    #[serde(default)]
    version: u64,
    #[serde(flatten)]
    content: L,
}

fn path_of<L: SharedFile>(folder: &Path) -> PathBuf {
    folder.join(format!("{}.json", L::NAME))
}

/// A missing file is an empty one.
pub(super) fn read<L: SharedFile>(folder: &Path) -> Result<L, FileError> {
    let bytes = match disk::read(&path_of::<L>(folder), LARGEST_GAME) {
        Err(FileError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {
            return Ok(L::default());
        }
        other => other?,
    };
    let text = decode(bytes);
    // The version is read alone, because a newer file may have any shape.
    match serde_json::from_str::<Versioned<IgnoredAny>>(&text) {
        Ok(file) if file.version > L::VERSION => Err(FileError::Newer(file.version)),
        _ => serde_json::from_str(&text)
            .map(|file: Versioned<L>| file.content)
            .map_err(|_| FileError::Foreign),
    }
}

/// Makes the changes in the file as it is now.
pub(super) fn update<L: SharedFile>(
    folder: &Path,
    changes: &[L::Change],
) -> Result<Updated<L>, SaveError> {
    let (path, mut set_aside) = (path_of::<L>(folder), None);
    if changes.is_empty()
        && let Ok(content) = read(folder)
    {
        return Ok(Updated { content, set_aside });
    }
    fs::create_dir_all(folder)?;
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    let mut content: L = match read(folder) {
        Ok(content) => content,
        Err(FileError::Io(cause)) => return Err(cause.into()),
        // It is sound, and must be there when the newer Dáma comes back.
        Err(newer @ FileError::Newer(_)) => return Err(SaveError::Unreadable(newer)),
        Err(_) => {
            let mut names = (1..).map(|n| folder.join(format!("{}-{n}.json", L::NAME)));
            let free = names.find(|name| !name.exists()).unwrap_or_default();
            fs::rename(&path, set_aside.insert(free))?;
            L::default()
        }
    };
    changes.iter().for_each(|change| content.apply(change));
    let file = Versioned {
        version: L::VERSION,
        content: &content,
    };
    let text = serde_json::to_string_pretty(&file).map_err(io::Error::from)?;
    disk::write_atomically(&path, (text + "\n").as_bytes())?;
    Ok(Updated { content, set_aside })
}
