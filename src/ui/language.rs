//! Sets gettext up for the chosen language, even on a system with no locale for it.

use std::{env, path::Path};

use gettextrs::{LocaleCategory, bind_textdomain_codeset, bindtextdomain, setlocale, textdomain};

use super::bundle::Data;

const DOMAIN: &str = "dama";

/// Creates, empty, the variables that [`set_up`] changes. Adding one may move the whole environment
/// under another thread's feet; replacing a value does not.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn reserve_variables() {
    for name in ["LANGUAGE", "LOCPATH"]
        .into_iter()
        .filter(|name| env::var_os(name).is_none())
    {
        // SAFETY: as the caller promises.
        unsafe { env::set_var(name, "") };
    }
}

/// `choice` is `system`, `sk` or `en`. Call it before GTK starts.
pub fn set_up(choice: &str, data: &Data) {
    gtk::disable_setlocale();
    // SAFETY: the variables exist already, and the only other threads so far are the settings
    // backend's, which do not use the locale.
    unsafe {
        if choice != "system" {
            env::set_var("LANGUAGE", choice);
        }
        // gettext would pass over English, which has no catalogue, to a language that comes after it.
        if let Some(list) = env::var("LANGUAGE").ok().as_deref().and_then(up_to_english) {
            env::set_var("LANGUAGE", list);
        }
        setlocale(LocaleCategory::LcAll, "");
        let messages = setlocale(LocaleCategory::LcMessages, "").unwrap_or_default();
        let is_plain_c =
            matches!(&messages[..], b"" | b"C" | b"POSIX") || messages.starts_with(b"C.");
        if is_plain_c && wants_slovak() {
            borrow_a_locale();
        }
    }
    // Without a translation Dáma speaks English, which is better than not starting.
    let _ = bindtextdomain(DOMAIN, &data.locale);
    let _ = bind_textdomain_codeset(DOMAIN, "UTF-8");
    let _ = textdomain(DOMAIN);
}

fn up_to_english(list: &str) -> Option<String> {
    let languages: Vec<_> = list.split(':').collect();
    let english = languages
        .iter()
        .position(|language| language.starts_with("en"))?;
    Some(languages[..=english].join(":"))
}

fn wants_slovak() -> bool {
    let mut values = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .flat_map(env::var);
    values
        .find(|value| !value.is_empty())
        .is_some_and(|value| value.split(':').any(|language| language.starts_with("sk")))
}

/// gettext translates nothing in the C locale. Any other will do, even C.UTF-8 under another name.
///
/// # Safety
/// [`reserve_variables`] has run, and no other thread uses the locale meanwhile.
unsafe fn borrow_a_locale() {
    // SAFETY: as the caller promises.
    let adopt = |name: &str| unsafe { setlocale(LocaleCategory::LcMessages, name).is_some() };
    // SAFETY: as the caller promises.
    unsafe { env::set_var("LANGUAGE", "sk") };
    if adopt("sk_SK.UTF-8") || adopt("en_US.UTF-8") {
        return;
    }
    let mut plain = ["/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8"]
        .into_iter()
        .map(Path::new);
    if let (Some(plain), Ok(folder)) = (plain.find(|path| path.is_dir()), tempfile::tempdir())
        && std::os::unix::fs::symlink(plain, folder.path().join("sk_SK.UTF-8")).is_ok()
    {
        // SAFETY: as the caller promises.
        unsafe {
            let before = env::var_os("LOCPATH").unwrap_or_default();
            env::set_var("LOCPATH", folder.path());
            adopt("sk_SK.UTF-8");
            env::set_var("LOCPATH", before);
        }
    }
}
