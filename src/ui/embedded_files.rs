//! The settings schema and the translation. They are compiled into the program, so that every kind
//! of install has them, but GSettings and gettext read only files.

use std::{error::Error, fs, path::Path};

const FILES: [(&str, &[u8]); 2] = [
    (
        "gschemas.compiled",
        include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled")),
    ),
    (
        "sk/LC_MESSAGES/dama.mo",
        include_bytes!(concat!(env!("OUT_DIR"), "/sk.mo")),
    ),
];

/// Makes `folder` both a schema directory and a locale directory.
pub fn unpack(folder: &Path) -> Result<(), Box<dyn Error>> {
    for (name, bytes) in FILES {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|found| found == bytes) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            glib::file_set_contents(&path, bytes)?;
        }
    }
    Ok(())
}
