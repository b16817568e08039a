//! Translation through gettext, in the language that the `language` key chooses.

use std::{
    env,
    ffi::OsStr,
    fs, io,
    os::unix::{ffi::OsStrExt, process::CommandExt},
    path::Path,
    process::Command,
};

use gettextrs::{bind_textdomain_codeset, bindtextdomain, textdomain};

const DOMAIN: &str = "dama";

/// `choice` is `system`, `sk` or `en`.
///
/// gettext takes the language from `LANGUAGE`, which cannot be changed safely now, because reading
/// the choice has started GSettings' threads. So if it must change, this restarts the program.
pub fn set_up(choice: &str, locale_dir: &Path) -> io::Result<()> {
    let current = env::var("LANGUAGE").unwrap_or_default();
    let wanted = match choice {
        "system" => up_to_english(&current),
        language => language.into(),
    };
    if wanted != current {
        restart_in(&wanted)?;
    }
    bindtextdomain(DOMAIN, locale_dir)?;
    bind_textdomain_codeset(DOMAIN, "UTF-8")?;
    textdomain(DOMAIN)?;
    Ok(())
}

/// gettext would pass over English, which has no catalogue, to a language that comes after it.
fn up_to_english(list: &str) -> String {
    let mut languages: Vec<_> = list.split(':').collect();
    if let Some(english) = languages.iter().position(|name| name.starts_with("en")) {
        languages.truncate(english + 1);
    }
    languages.join(":")
}

/// Returns only if it fails.
fn restart_in(language: &str) -> io::Result<()> {
    // GTK removes the desktop's startup token from the environment as it loads. Without the token
    // the window may not get the focus, so pass on the environment as it was at the start.
    let original = fs::read("/proc/self/environ")?;
    let variables = original.split(|&byte| byte == 0).filter_map(|entry| {
        let mut parts = entry.splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        parts.next().zip(parts.next())
    });
    Err(Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .envs(variables)
        .env("LANGUAGE", language)
        .exec())
}
