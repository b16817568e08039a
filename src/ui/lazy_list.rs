//! A list model that makes an item only when it is asked for, so a list of a hundred thousand costs
//! nothing until it is scrolled.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gtk::{gio, prelude::*, subclass::prelude::*};

type Maker = Rc<dyn Fn(usize) -> Option<glib::Object>>;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct LazyList {
        pub length: Cell<u32>,
        pub make: RefCell<Option<Maker>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LazyList {
        const NAME: &str = "DamaLazyList";
        type Type = super::LazyList;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for LazyList {}

    impl ListModelImpl for LazyList {
        fn item_type(&self) -> glib::Type {
            glib::Object::static_type()
        }

        fn n_items(&self) -> u32 {
            self.length.get()
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            let make = self.make.borrow().clone()?;
            (position < self.length.get()).then(|| make(position as usize))?
        }
    }
}

glib::wrapper! {
    pub struct LazyList(ObjectSubclass<imp::LazyList>) @implements gio::ListModel;
}

impl Default for LazyList {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl LazyList {
    /// Gives the list new content, of which so many first and last items are as before.
    pub fn replace<T: IsA<glib::Object>>(
        &self,
        length: usize,
        (first, last): (usize, usize),
        make: impl Fn(usize) -> Option<T> + 'static,
    ) {
        let make: Maker = Rc::new(move |index| make(index).map(Cast::upcast));
        let removed = self.n_items() as usize - first - last;
        let added = length - first - last;
        // In one step, GTK would make every new item to look for the old ones among them.
        let around_the_gap = make.clone();
        let skipping: Maker =
            Rc::new(move |index| around_the_gap(if index < first { index } else { index + added }));
        self.change(skipping, first + last, [first, removed, 0]);
        self.change(make, length, [first, 0, added]);
    }

    fn change(&self, make: Maker, length: usize, [position, removed, added]: [usize; 3]) {
        self.imp().make.replace(Some(make));
        self.imp().length.set(length as u32);
        if removed + added > 0 {
            self.items_changed(position as u32, removed as u32, added as u32);
        }
    }
}
