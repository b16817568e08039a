//! About, and the licences of the crates, which a package is built with.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;

use super::modal::present;
use crate::ui::{
    common::{APP_ID, APP_NAME},
    template_widget::template_widget,
};

/// Empty unless `DAMA_LICENCES` named a file for the build.
const LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
const LINK: &str = "dama:licences";

template_widget! {
    LicencesDialog: adw::Window = "DamaLicencesDialog",
    resource = "/io/github/damagame/Dama/ui/licences.ui",
    children {
        text: gtk::TextView,
    }
}

#[gtk::template_callbacks]
impl LicencesDialog {}

pub fn show(parent: &impl IsA<gtk::Window>) {
    let about = adw::AboutWindow::builder()
        .application_name(APP_NAME)
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .developer_name(gettext("The Dáma developers"))
        .comments(gettext("Slovak draughts for two people at one computer"))
        .license_type(gtk::License::Gpl30)
        .build();
    if !LICENCES.is_empty() {
        about.add_link(&gettext("Licences of the Libraries"), LINK);
    }
    about.connect_activate_link(|about, link| {
        if link == LINK {
            let dialog: LicencesDialog = glib::Object::new();
            dialog.imp().text.buffer().set_text(LICENCES);
            present(&dialog, about);
        }
        link == LINK
    });
    present(&about, parent);
}
