//! The keys without a modifier. They belong to the board, and reach it from anywhere in the window
//! unless the widget with the focus has a use for them.

use dama::play::{Action, Gesture};
use gtk::{PropagationPhase, prelude::*};

use super::{ACTIONS, APP_KEYS, Target, is_bare};
use crate::ui::{board::Board, common::latin, model::Model};

const CONFIRM: &str = "space|Return|KP_Enter|KP_Space|ISO_Enter|<Shift>space|<Shift>Return";
/// The move list would take these for its own scrolling.
const HISTORY: [Action; 4] = [
    Action::FirstPosition,
    Action::PreviousPosition,
    Action::NextPosition,
    Action::PresentPosition,
];

/// What these targets' keys do in a text field.
const EDITING: [(Target, &str); 4] = [
    (Target::Paste, "clipboard.paste"),
    (Target::Play(Action::CopyGame), "clipboard.copy"),
    (Target::Play(Action::Undo), "text.undo"),
    (Target::Play(Action::Redo), "text.redo"),
];

pub fn install(board: &Board, model: &Model, run: impl Fn(Target) + Clone + 'static) {
    let [early, late] = [PropagationPhase::Capture, PropagationPhase::Bubble].map(|phase| {
        let controller = gtk::ShortcutController::new();
        controller.set_propagation_phase(phase);
        controller.set_scope(gtk::ShortcutScope::Managed);
        controller
    });
    for &(target, _, keys) in ACTIONS {
        for key in keys.iter().filter(|key| is_bare(key)) {
            let is_history = matches!(target, Target::Play(action) if HISTORY.contains(&action));
            let (model, run) = (model.clone(), run.clone());
            add(if is_history { &early } else { &late }, key, move |board| {
                // An action that is off still gets its key, so that the referee can say why.
                run(in_context(target, board, &model));
                true
            });
        }
    }
    // A button would answer only after its pressed look, by when the next key may be in.
    let model = model.clone();
    add(&early, CONFIRM, move |board| confirm(board, &model));
    accept_other_letters(board, run);
    let_fields_edit(board);
    board.add_controller(early);
    board.add_controller(late);
}

/// The application's shortcuts would come before those of a text field. An empty field wants only
/// Paste, so that Undo still takes back the move that has just been typed.
fn let_fields_edit(board: &Board) {
    let Some(window) = board.root() else { return };
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(PropagationPhase::Capture);
    for (target, name) in EDITING {
        let edit = gtk::CallbackAction::new(move |window, _| {
            let focus = window.root().and_then(|root| root.focus());
            let field = focus.and_downcast::<gtk::Text>();
            let field = field.filter(|field| target == Target::Paste || field.text_length() > 0);
            field
                .map(|field| field.activate_action(name, None))
                .is_some()
                .into()
        });
        let keys = gtk::ShortcutTrigger::parse_string(&target.keys().join("|"));
        controller.add_shortcut(gtk::Shortcut::new(keys, Some(edit)));
    }
    window.add_controller(controller);
}

/// Lets a letter count with Caps Lock, and on a Cyrillic layout, where no shortcut has matched.
fn accept_other_letters(board: &Board, run: impl Fn(Target) + 'static) {
    let Some(window) = board.root() else { return };
    let keys = gtk::EventControllerKey::new();
    let board = board.downgrade();
    keys.connect_key_pressed(move |_, key, _, held| {
        let pressed = Some((latin(key), held & gtk::accelerator_get_default_mod_mask()));
        let matches = |shortcut: &&str| gtk::accelerator_parse(*shortcut) == pressed;
        let is_typing = board.upgrade().is_none_or(|board| focus_needs_keys(&board));
        if let Some((_, name)) = APP_KEYS.iter().find(|(shortcut, _)| matches(shortcut)) {
            return board
                .upgrade()
                .is_some_and(|board| board.activate_action(name, None).is_ok())
                .into();
        }
        let found = ACTIONS
            .iter()
            .find(|(.., shortcuts)| shortcuts.iter().any(matches));
        found
            .filter(|_| latin(key) != key && !is_typing)
            .map(|&(target, ..)| run(target))
            .is_some()
            .into()
    });
    window.add_controller(keys);
}

/// `handle` returns whether it has used the key.
fn add(
    controller: &gtk::ShortcutController,
    keys: &str,
    handle: impl Fn(&Board) -> bool + 'static,
) {
    let action = gtk::CallbackAction::new(move |widget, _| {
        let board = widget
            .downcast_ref::<Board>()
            .filter(|board| !focus_needs_keys(board));
        board.is_some_and(&handle).into()
    });
    controller.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string(keys),
        Some(action),
    ));
}

/// The focus is in a menu or a text field.
fn focus_needs_keys(board: &Board) -> bool {
    let focus = board.root().and_then(|root| root.focus());
    focus.is_some_and(|focus| {
        focus.is::<gtk::Editable>()
            || focus.is::<gtk::TextView>()
            || focus.ancestor(gtk::Popover::static_type()).is_some()
    })
}

/// With nothing to take back, Escape leaves the full screen.
fn in_context(target: Target, board: &Board, model: &Model) -> Target {
    let window = board.root().and_downcast::<gtk::Window>();
    let leaves_full_screen = target == Target::Play(Action::TakeBack)
        && model
            .current()
            .is_some_and(|view| !view.is_on(Action::TakeBack))
        && window.is_some_and(|window| window.is_fullscreen());
    if leaves_full_screen {
        Target::Fullscreen
    } else {
        target
    }
}

fn confirm(board: &Board, model: &Model) -> bool {
    let can_finish = model
        .current()
        .is_some_and(|view| view.is_on(Action::FinishMove));
    match board.focused_square() {
        Some(square) => {
            // Someone who moves by mouse and only finishes by key has no use for the cursor.
            if !can_finish {
                board.show_cursor();
            }
            model.send(Gesture::Key(square));
        }
        None if can_finish => model.send(Action::FinishMove),
        None => return false,
    }
    true
}
