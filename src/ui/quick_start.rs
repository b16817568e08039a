//! Spares GTK two things that it would do for nothing as it starts.
//!
//! It parses a whole theme, which libadwaita then replaces. And it reads all icon themes, forgets
//! them when the application adds its own icons, and reads them again while the window waits.

use std::{env, ffi::c_char, path::Path, thread};

use glib::translate::ToGlibPtr;
use gtk::gdk;

const VARIABLE: &str = "GTK_THEME";
const EMPTY: &str = "Empty";

/// Asks for the empty theme, unless the user has asked for another.
///
/// # Safety
/// It changes the environment, so no other thread may be running.
pub unsafe fn prepare() {
    if env::var_os(VARIABLE).is_none() {
        // SAFETY: the caller promises that there is one thread.
        unsafe { env::set_var(VARIABLE, EMPTY) };
    }
}

/// Call it before the application starts. Returns what is to be called once it has.
pub fn start_gtk() -> Option<impl Fn()> {
    // Without a display, the application says so itself when it needs one.
    let display = gtk::init().ok().and_then(|()| gdk::Display::default());
    // A display loads its theme when its settings are first asked for.
    display.as_ref().map(gtk::Settings::for_display);
    // libadwaita leaves the styling alone while the variable is set.
    if env::var_os(VARIABLE).is_some_and(|theme| theme == EMPTY) {
        // SAFETY: removing a variable frees and moves no memory that another thread could be reading.
        unsafe { env::remove_var(VARIABLE) };
    }
    let icons = gtk::IconTheme::for_display(&display?);
    let folders = icons.search_path();
    icons.set_search_path(&[]);
    Some(move || {
        icons.set_search_path(&folders.iter().map(Path::new).collect::<Vec<_>>());
        read_in_background(&icons);
    })
}

fn read_in_background(icons: &gtk::IconTheme) {
    const ANY_NAME: *const c_char = c"image-missing".as_ptr();
    // The reference is never given back: the theme lives as long as the display anyway.
    let theme: *mut gtk::ffi::GtkIconTheme = icons.to_glib_full();
    let address = theme.expose_provenance();
    // Without the thread, the first icon reads them as usual.
    let _ = thread::Builder::new().spawn(move || {
        // SAFETY: the theme is alive, and locks itself. GTK reads it on a thread in the same way.
        unsafe {
            gtk::ffi::gtk_icon_theme_has_icon(
                std::ptr::with_exposed_provenance_mut(address),
                ANY_NAME,
            )
        }
    });
}
