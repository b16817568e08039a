//! GObjects that carry a part of the view into a `.ui` file, which binds widgets to their properties.

/// Defines a plain struct of values, and an object with a read-only property for each.
macro_rules! view_object {
    ($object:ident = $type_name:literal, $values:ident { $($field:ident: $type:ty $(as $variant:expr)?,)+ }) => {
        pub struct $values {
            $(pub $field: $type,)+
        }

        mod properties {
            use std::cell::RefCell;

            use glib::{prelude::*, subclass::prelude::*};

            #[derive(Default, glib::Properties)]
            #[properties(wrapper_type = super::$object)]
            pub struct $object {
                $(#[property(get $(, builder($variant))?)] pub $field: RefCell<$type>,)+
            }

            #[glib::object_subclass]
            impl ObjectSubclass for $object {
                const NAME: &str = $type_name;
                type Type = super::$object;
            }

            #[glib::derived_properties]
            impl ObjectImpl for $object {}
        }

        glib::wrapper! {
            pub struct $object(ObjectSubclass<properties::$object>);
        }

        impl $object {
            /// Notifies only of what has changed, so that a clock's tick disturbs nothing else.
            pub fn show(&self, values: $values) {
                use glib::{prelude::*, subclass::prelude::*};
                $(
                    if *self.imp().$field.borrow() != values.$field {
                        self.imp().$field.replace(values.$field);
                        self.notify(&stringify!($field).replace('_', "-"));
                    }
                )+
            }
        }

        impl From<$values> for $object {
            fn from(values: $values) -> Self {
                let object: Self = glib::Object::new();
                object.show(values);
                object
            }
        }
    };
}

pub(super) use view_object;
