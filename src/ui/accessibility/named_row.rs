//! The content of a list's row, which gives that row its accessible name. GTK can do so itself only
//! from 4.12 on.

use std::cell::RefCell;

use adw::{prelude::*, subclass::prelude::*};

use crate::ui::common::set_accessible_name;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::NamedRow)]
    pub struct NamedRow {
        #[property(get, set)]
        label: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for NamedRow {
        const NAME: &str = "DamaNamedRow";
        type Type = super::NamedRow;
        type ParentType = adw::Bin;
    }

    #[glib::derived_properties]
    impl ObjectImpl for NamedRow {
        fn constructed(&self) {
            self.parent_constructed();
            let name_the_row = |content: &super::NamedRow| {
                // Outside a window the row may still be under construction, and asking for it
                // would take over its floating reference and destroy it.
                if content.root().is_some()
                    && let Some(row) = content.parent()
                {
                    set_accessible_name(&row, &content.label());
                }
            };
            self.obj().connect_label_notify(name_the_row);
            self.obj().connect_root_notify(name_the_row);
        }
    }

    impl WidgetImpl for NamedRow {}
    impl BinImpl for NamedRow {}
}

glib::wrapper! {
    pub struct NamedRow(ObjectSubclass<imp::NamedRow>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
