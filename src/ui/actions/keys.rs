//! The keys without a modifier. They belong to the board, and reach it from anywhere in the window
//! unless the widget with the focus has a use for them.

use dama::{
    play::{
        Action, AnalysisAction, BoardAction, Gesture, Mark, ModeAction, NavigationAction,
        StorageAction, View,
    },
    rules::Square,
};
use gtk::{PropagationPhase, prelude::*};

use super::{
    AnyAction, WindowAction,
    shortcuts::{APP_KEYS, bindings, is_bare},
};
use crate::ui::{board::Board, common::latin, model::Model};

const CONFIRM: &str = "space|Return|KP_Enter|KP_Space|ISO_Enter|<Shift>space|<Shift>Return";

pub fn install(board: &Board, model: &Model, run: impl Fn(AnyAction) + Clone + 'static) {
    let [early, late] = [PropagationPhase::Capture, PropagationPhase::Bubble].map(|phase| {
        let controller = gtk::ShortcutController::new();
        controller.set_propagation_phase(phase);
        controller.set_scope(gtk::ShortcutScope::Managed);
        controller
    });
    let bindings = bindings();
    for &(action, key) in bindings.iter().filter(|(_, key)| is_bare(key)) {
        // The move list would take these for its own scrolling.
        let is_early = matches!(
            action,
            AnyAction::Play(Action::Mode(ModeAction::Navigation(_)))
        );
        let (model, run) = (model.clone(), run.clone());
        add(if is_early { &early } else { &late }, key, move |board| {
            // An action that is off still gets its key, so that the referee can say why.
            run(in_context(action, board, &model));
            true
        });
    }
    // A button would answer only after its pressed look, by when the next key may be in.
    add_steps(&early, model);
    let model = model.clone();
    add(&early, CONFIRM, move |board| confirm(board, &model));
    let_fields_edit(board, &bindings);
    accept_other_letters(board, bindings, run);
    board.add_controller(early);
    board.add_controller(late);
}

/// Left and Right step through the game unless they have the board's cursor to move. Among
/// buttons they would only move the focus, as Tab does.
fn add_steps(controller: &gtk::ShortcutController, model: &Model) {
    for (key, action) in [
        ("Left", NavigationAction::PreviousPosition),
        ("Right", NavigationAction::NextPosition),
    ] {
        let model = model.clone();
        add(controller, key, move |board| {
            let steps =
                !board.shows_cursor() && model.current().is_some_and(|view| view.is_browsed());
            steps.then(|| model.send(action)).is_some()
        });
    }
}

/// The application's shortcuts would come before those of a text field. An empty field wants only
/// Paste, so that Undo still takes back the move that has just been typed.
fn let_fields_edit(board: &Board, bindings: &[(AnyAction, &str)]) {
    let Some(window) = board.root() else { return };
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(PropagationPhase::Capture);
    let paste = AnyAction::from(WindowAction::Paste);
    let in_a_field = [
        (paste, "clipboard.paste"),
        (StorageAction::CopyGame.into(), "clipboard.copy"),
        (BoardAction::Undo.into(), "text.undo"),
        (BoardAction::Redo.into(), "text.redo"),
    ];
    for &(action, key) in bindings {
        let Some(&(_, name)) = in_a_field.iter().find(|(own, _)| *own == action) else {
            continue;
        };
        let edit = gtk::CallbackAction::new(move |window, _| {
            let focus = window.root().and_then(|root| root.focus());
            let field = focus.filter(|focus| match focus.downcast_ref::<gtk::Text>() {
                Some(line) => action == paste || line.text_length() > 0,
                None => focus.downcast_ref::<gtk::TextView>().is_some_and(|editor| {
                    action != BoardAction::Undo.into() || editor.buffer().can_undo()
                }),
            });
            field
                .map(|field| field.activate_action(name, None))
                .is_some()
                .into()
        });
        let keys = gtk::ShortcutTrigger::parse_string(key);
        controller.add_shortcut(gtk::Shortcut::new(keys, Some(edit)));
    }
    window.add_controller(controller);
}

/// Lets a letter count with Caps Lock, and on a Cyrillic layout, where no shortcut has matched.
fn accept_other_letters(
    board: &Board,
    bindings: Vec<(AnyAction, &'static str)>,
    run: impl Fn(AnyAction) + 'static,
) {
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
        let found = bindings.iter().find(|(_, shortcut)| matches(shortcut));
        let wanted = found.filter(|_| latin(key) != key && !is_typing);
        wanted.map(|&(action, _)| run(action)).is_some().into()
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
fn in_context(action: AnyAction, board: &Board, model: &Model) -> AnyAction {
    let window = board.root().and_downcast::<gtk::Window>();
    let leaves_full_screen = action == BoardAction::TakeBack.into()
        && model
            .current()
            .is_some_and(|view| !view.is_on(BoardAction::TakeBack))
        && window.is_some_and(|window| window.is_fullscreen());
    if leaves_full_screen {
        WindowAction::Fullscreen.into()
    } else {
        action
    }
}

fn confirm(board: &Board, model: &Model) -> bool {
    let Some(view) = model.current() else {
        return false;
    };
    let can_finish = view.is_on(BoardAction::FinishMove);
    match board.focused_square() {
        Some(square) if has_just_been_played(square, &view) => {}
        Some(square) => {
            // Someone who moves by mouse and only finishes by key has no use for the cursor.
            if !can_finish {
                board.show_cursor();
            }
            model.send(Gesture::Key(square));
        }
        None if can_finish => model.send(BoardAction::FinishMove),
        None => return false,
    }
    true
}

/// A second Enter after a move finds the cursor on the piece that has moved. The next player has
/// done nothing wrong, so it passes in silence.
fn has_just_been_played(square: Square, view: &View) -> bool {
    let has_mark = |mark| view.scene.marks.contains(&(square, mark));
    view.exercise.is_none()
        && !view.actions.get(AnalysisAction::Pen).is_pressed
        && !view.actions.get(BoardAction::Huff).is_pressed
        && view.scene.held.is_none()
        && view.scene.piece_at(square).is_some()
        && has_mark(Mark::LastMove)
        && !has_mark(Mark::Huffable)
}
