//! File choosers. In a sandbox they go through the portal. The caller holds on to them.

use gettextrs::gettext;
use gtk::{FileChooserAction, FileChooserNative, gio, prelude::*};

fn new(
    parent: &impl IsA<gtk::Window>,
    action: FileChooserAction,
    [title, accept]: [&str; 2],
    chosen: impl Fn(gio::File) + 'static,
) -> FileChooserNative {
    let chooser = FileChooserNative::new(
        Some(title),
        Some(parent),
        action,
        Some(accept),
        Some(&gettext("_Cancel")),
    );
    chooser.set_modal(true);
    chooser.connect_response(move |chooser, response| {
        if let (gtk::ResponseType::Accept, Some(file)) = (response, chooser.file()) {
            chosen(file);
        }
    });
    chooser
}

pub fn open(
    parent: &impl IsA<gtk::Window>,
    chosen: impl Fn(gio::File) + 'static,
) -> FileChooserNative {
    let chooser = new(
        parent,
        FileChooserAction::Open,
        [&gettext("Open a Game"), &gettext("_Open")],
        chosen,
    );
    let games = ["*.[kK][pP][rR]", "*.[pP][dD][nN]"];
    for (name, patterns) in [
        (gettext("Draughts games"), &games[..]),
        (gettext("All files"), &["*"]),
    ] {
        let filter = gtk::FileFilter::new();
        filter.set_name(Some(&name));
        patterns
            .iter()
            .for_each(|pattern| filter.add_pattern(pattern));
        chooser.add_filter(&filter);
    }
    chooser.show();
    chooser
}

pub fn save(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    name: &str,
    chosen: impl Fn(gio::File) + 'static,
) -> FileChooserNative {
    let chooser = new(
        parent,
        FileChooserAction::Save,
        [title, &gettext("_Save")],
        chosen,
    );
    chooser.set_current_name(name);
    chooser.show();
    chooser
}
