//! A list model that knows only its length. Rows look their data up by position, so a list of
//! fifty thousand costs nothing until it is scrolled.

use std::cell::Cell;

use gtk::{gio, prelude::*, subclass::prelude::*};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct IndexList {
        pub length: Cell<u32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for IndexList {
        const NAME: &str = "DamaIndexList";
        type Type = super::IndexList;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for IndexList {}

    impl ListModelImpl for IndexList {
        fn item_type(&self) -> glib::Type {
            glib::Object::static_type()
        }

        fn n_items(&self) -> u32 {
            self.length.get()
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            (position < self.length.get()).then(glib::Object::new)
        }
    }
}

glib::wrapper! {
    pub struct IndexList(ObjectSubclass<imp::IndexList>) @implements gio::ListModel;
}

impl Default for IndexList {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl IndexList {
    /// Sets the length. The rows after the first `unchanged` are shown afresh.
    pub fn reset(&self, unchanged: usize, length: usize) {
        let (old, length) = (self.imp().length.replace(length as u32), length as u32);
        let unchanged = (unchanged as u32).min(old).min(length);
        if unchanged < old.max(length) {
            self.items_changed(unchanged, old - unchanged, length - unchanged);
        }
    }
}

/// A factory that builds each row's widget when it comes into sight.
pub fn factory(row: impl Fn(usize) -> Option<gtk::Widget> + 'static) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        if let Some(item) = item.downcast_ref::<gtk::ListItem>() {
            item.set_child(row(item.position() as usize).as_ref());
        }
    });
    factory
}
