//! What the dialogs for writing share: Apply, and a question before typed text is thrown away.

use std::{cell::Cell, rc::Rc};

use adw::{
    ResponseAppearance::{Default, Destructive, Suggested},
    prelude::*,
};
use gettextrs::gettext;
use gtk::gio;

use super::{
    messages,
    modal::{Choose, closed, present},
};

const STYLE_CLASS: &str = "editor";

/// Presents a dialog whose Apply button activates `editor.apply`. `read` gives what its fields hold.
/// Returns that as it was at first and as it was applied, or `None` if it was cancelled.
pub async fn run<W: IsA<gtk::Window> + IsA<gtk::Widget>, T: PartialEq + 'static>(
    dialog: &W,
    parent: &gtk::Window,
    focus: &gtk::Widget,
    read: impl Fn(&W) -> T + 'static,
) -> Option<(T, T)> {
    let (read, is_applied) = (Rc::new(read), Rc::new(Cell::new(false)));
    let (weak, applied) = (dialog.downgrade(), is_applied.clone());
    let apply =
        gio::ActionEntry::builder("apply").activate(move |_: &gio::SimpleActionGroup, _, _| {
            applied.set(true);
            weak.upgrade().inspect(|dialog| dialog.destroy());
        });
    let actions = gio::SimpleActionGroup::new();
    actions.add_action_entries([apply.build()]);
    dialog.insert_action_group("editor", Some(&actions));
    let keys = gtk::ShortcutController::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("<Control>Return|<Control>KP_Enter"),
        Some(gtk::NamedAction::new("editor.apply")),
    ));
    dialog.add_controller(keys);
    dialog.add_css_class(STYLE_CLASS);

    let (initial, untouched, read_now) = (read(dialog), read(dialog), read.clone());
    dialog.connect_close_request(move |dialog| {
        let is_edited = read_now(dialog) != untouched;
        if is_edited {
            glib::spawn_future_local(ask_to_discard(dialog.clone().upcast()));
        }
        is_edited.into()
    });
    present(dialog, parent);
    focus.grab_focus();
    closed(dialog).await;
    is_applied.get().then(|| (initial, read(dialog)))
}

async fn ask_to_discard(editor: gtk::Window) {
    let responses = [
        ("close", gettext("_Keep Writing"), Default),
        ("discard", gettext("_Discard"), Destructive),
        ("apply", gettext("_Apply"), Suggested),
    ];
    let (heading, body) = (
        gettext("Apply the Changes?"),
        gettext("Otherwise what you have written is lost."),
    );
    match &*messages::dialog(&editor, &heading, &body, &responses)
        .choose_future()
        .await
    {
        "discard" => editor.destroy(),
        "apply" => _ = editor.activate_action("editor.apply", None),
        _ => {}
    }
}

/// Closes the dialog that is open, if any. Returns false if it has stayed to ask about its text.
pub fn close_if_unedited() -> bool {
    let windows = gtk::Window::list_toplevels().into_iter();
    let editors = windows.filter(|window| window.has_css_class(STYLE_CLASS));
    let mut editors = editors.filter_map(|window| window.downcast::<gtk::Window>().ok());
    editors.all(|editor| {
        editor.close();
        !editor.is_realized()
    })
}
