//! Finds the settings schema and the translations, which GSettings and gettext read only from files.
//!
//! An installed Dáma has them under its own prefix. Any other copy unpacks the ones that it carries.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
};

use dama::formats::disk;
use tempfile::TempDir;

use super::common::APP_ID;

const SCHEMAS: &str = "glib-2.0/schemas/gschemas.compiled";
const SLOVAK: &str = "locale/sk/LC_MESSAGES/dama.mo";
const CARRIED: [(&str, &[u8]); 2] = [
    (
        SCHEMAS,
        include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled")),
    ),
    (SLOVAK, include_bytes!(concat!(env!("OUT_DIR"), "/sk.mo"))),
];
const SCHEMA_SOURCE: &[u8] = include_bytes!("../../data/io.github.damagame.Dama.gschema.xml");

pub struct Data {
    pub schemas: PathBuf,
    pub locale: PathBuf,
    /// Holds the files while Dáma runs, where the cache cannot be written.
    _scratch: Option<TempDir>,
}

impl Data {
    fn under(share: &Path, scratch: Option<TempDir>) -> Self {
        Self {
            schemas: share.join("glib-2.0/schemas"),
            locale: share.join("locale"),
            _scratch: scratch,
        }
    }
}

pub fn locate() -> io::Result<Data> {
    if let Some(share) = installed() {
        return Ok(Data::under(&share, None));
    }
    let mut hasher = DefaultHasher::new();
    CARRIED.hash(&mut hasher);
    let cached = glib::user_cache_dir().join(format!("dama/data-{:016x}", hasher.finish()));
    if unpack(&cached).is_ok() {
        return Ok(Data::under(&cached, None));
    }
    let scratch = TempDir::new()?;
    let share = scratch.path().to_owned();
    unpack(&share)?;
    Ok(Data::under(&share, Some(scratch)))
}

/// The `share` folder beside this program, if it holds the files of this very version.
fn installed() -> Option<PathBuf> {
    let share = std::env::current_exe()
        .ok()?
        .parent()?
        .parent()?
        .join("share");
    let schema = fs::read(share.join(format!("glib-2.0/schemas/{APP_ID}.gschema.xml"))).ok()?;
    let compiled =
        gtk::gio::SettingsSchemaSource::from_directory(share.join(SCHEMAS).parent()?, None, true);
    let complete = compiled.ok()?.lookup(APP_ID, false).is_some() && share.join(SLOVAK).is_file();
    (complete && schema == SCHEMA_SOURCE).then_some(share)
}

fn unpack(share: &Path) -> io::Result<()> {
    for (name, bytes) in CARRIED {
        let path = share.join(name);
        if !fs::read(&path).is_ok_and(|found| found == bytes) {
            fs::create_dir_all(path.parent().unwrap_or(share))?;
            disk::write_atomically(&path, bytes)?;
        }
    }
    Ok(())
}
