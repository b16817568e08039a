//! The boilerplate of a widget subclass whose content is a `<template>` in `data/ui`.

/// Defines a subclass of `adw::Window` or `adw::Bin` with a composite template.
///
/// ```ignore
/// template_widget! {
///     ChoiceDialog: adw::Window = "DamaChoiceDialog",
///     resource = "/io/github/damagame/Dama/ui/choice.ui",
///     children {
///         list: gtk::ListBox,
///     }
///     state {
///         chosen: Cell<Option<usize>>,
///     }
/// }
/// ```
///
/// The string is the template's `class`. Each of `children` is a `TemplateChild`, named as its `id`.
/// `state` is optional, and its fields begin with their defaults. All are fields of `self.imp()`.
///
/// The type needs one `impl` block marked `#[gtk::template_callbacks]`, which holds the handlers
/// that the template names. A handler that takes `&self` needs `swapped="true"` there.
macro_rules! template_widget {
    ($name:ident: adw::Window = $($rest:tt)+) => {
        template_widget! {
            @define $name: adw::Window,
            extends [gtk::Window],
            implements [gtk::Native, gtk::Root, gtk::ShortcutManager],
            traits [WindowImpl, AdwWindowImpl],
            $($rest)+
        }
    };
    ($name:ident: adw::Bin = $($rest:tt)+) => {
        template_widget! {
            @define $name: adw::Bin, extends [], implements [], traits [BinImpl], $($rest)+
        }
    };
    (
        @define $name:ident: $parent:ty,
        extends [$($ancestor:ty),*],
        implements [$($interface:ty),*],
        traits [$($subclass_trait:ident),*],
        $type_name:literal,
        resource = $resource:literal,
        children { $($child:ident: $child_type:ty,)+ }
        $(state { $($(#[$doc:meta])* $field:ident: $field_type:ty,)+ })?
    ) => {
        mod imp {
            use super::*;

            #[derive(Default, gtk::CompositeTemplate)]
            #[template(resource = $resource)]
            pub struct $name {
                $(#[template_child] pub(super) $child: TemplateChild<$child_type>,)+
                $($($(#[$doc])* pub(super) $field: $field_type,)+)?
            }

            #[glib::object_subclass]
            impl ObjectSubclass for $name {
                const NAME: &str = $type_name;
                type Type = super::$name;
                type ParentType = $parent;

                fn class_init(class: &mut Self::Class) {
                    class.bind_template();
                    class.bind_template_instance_callbacks();
                }

                fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
                    object.init_template();
                }
            }

            impl ObjectImpl for $name {}
            impl WidgetImpl for $name {}
            $(impl $subclass_trait for $name {})*
        }

        glib::wrapper! {
            pub struct $name(ObjectSubclass<imp::$name>)
                @extends $parent, $($ancestor,)* gtk::Widget,
                @implements $($interface,)* gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
        }
    };
}

pub(super) use template_widget;
