//! Speaks to a screen reader.
//!
//! On the oldest supported stack Orca ignores labels and alerts, but reads a change in the focused
//! widget's description. So that is where the referee's words go.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use dama::{
    game::NodeId,
    play::{Remark, Sentence, View},
    rules::{ByColor, Color},
};
use glib::clone;
use gtk::{accessible::Property, prelude::*};

use crate::ui::{board::Board, model::Model, text};

/// Lets a change of focus or of a square's name be announced first, or it would cut the words off.
const DELAY: Duration = Duration::from_millis(120);
/// Words that come sooner after a move of the focus are read with that widget, and then again.
const AFTER_FOCUS: Duration = Duration::from_millis(600);
const INTRODUCTION: Duration = Duration::from_millis(700);

/// What the window says in words.
#[derive(Default, PartialEq)]
struct Said {
    heading: String,
    /// All that has been said since this node came to be shown, and just before.
    sentences: Vec<String>,
    narration: Vec<String>,
    node: Option<NodeId>,
    alert: String,
    remarks: u64,
}

#[derive(Default)]
pub struct Speaker {
    window: glib::WeakRef<gtk::Window>,
    board: glib::WeakRef<Board>,
    said: RefCell<Said>,
    /// The latest words, while they wait for [`DELAY`] to pass.
    waiting: RefCell<Option<String>>,
    /// They are only the first words of all, which whoever has begun to play has no need of.
    is_greeting: Cell<bool>,
    /// The widget that carries the last words, and those words.
    carrier: glib::WeakRef<gtk::Widget>,
    carried: RefCell<String>,
    /// How often the focus has moved since the window was mapped.
    focus_moves: Cell<u32>,
    focus_moved_at: Cell<Option<Instant>>,
}

impl Speaker {
    pub fn new(window: &gtk::Window, board: &Board, model: &Model) -> Rc<Self> {
        let speaker = Rc::new(Self::default());
        speaker.window.set(Some(window));
        speaker.board.set(Some(board));
        model.on_view(
            window,
            clone!(
                #[strong]
                speaker,
                move |_, view| speaker.speak_changes(view)
            ),
        );
        window.connect_focus_widget_notify(clone!(
            #[strong]
            speaker,
            move |_| speaker.focus_moved()
        ));
        window.connect_is_active_notify(clone!(
            #[strong]
            speaker,
            move |_| speaker.start_afresh()
        ));
        window.connect_map(clone!(
            #[strong]
            speaker,
            #[weak]
            board,
            #[weak]
            model,
            move |_| {
                glib::spawn_future_local(speaker.clone().introduce(board, model));
            }
        ));
        speaker
    }

    fn speak_changes(self: &Rc<Self>, view: &View) {
        let heading = text::status::heading(view);
        let alert = text::errors::autosave(view.autosave_fault.as_deref());
        let sentences = text::status::sentences(view);
        let mut said = self.said.borrow_mut();
        // An answer to an input is given each time, even if it is the same refusal.
        let is_answer = view.remarks != 0 && view.remarks != said.remarks
            || matches!(view.message[..], [Sentence::Notice(_)])
                && said.sentences.last() != sentences.last();
        let is_new = |sentence: &&String| is_answer || !said.sentences.contains(sentence);
        let mut words: Vec<_> = sentences.iter().filter(is_new).cloned().collect();
        if self.square_says_it(view) {
            words.clear();
        }
        let narration = text::status::narration(view);
        if narration != said.narration {
            words.splice(..0, narration.clone());
        }
        if heading != said.heading {
            words.push(as_sentence(&heading));
            words.extend(text::status::score(view).filter(|_| view.tells_score));
        }
        words.extend((alert != said.alert && !alert.is_empty()).then(|| alert.clone()));
        let is_greeting = said.node.is_none();
        let mut known = if said.node == Some(view.shown_node) {
            std::mem::take(&mut said.sentences)
        } else {
            Vec::new()
        };
        known.retain(|sentence| !sentences.contains(sentence));
        known.extend(sentences);
        *said = Said {
            heading,
            sentences: known,
            narration,
            node: Some(view.shown_node),
            alert,
            remarks: view.remarks,
        };
        drop(said);
        match words.join(" ") {
            words if words.is_empty() => {}
            words if is_answer => self.answer(words),
            words => {
                self.speak(words);
                self.is_greeting.set(is_greeting);
            }
        }
    }

    /// The focused square's own name tells of a choice or a step.
    fn square_says_it(&self, view: &View) -> bool {
        let is_on_board = self
            .board
            .upgrade()
            .is_some_and(|board| board.focused_square().is_some());
        is_on_board
            && matches!(
                view.message[..],
                [Sentence::Remark(
                    Remark::Chosen(_) | Remark::Stepped(_) | Remark::Placed(_)
                )]
            )
    }

    pub fn read_position(self: &Rc<Self>, view: &View) {
        let mut sentences = vec![
            text::board::position(&view.scene, &Color::BOTH),
            as_sentence(&text::status::heading(view)),
        ];
        if let ByColor {
            white: Some(white),
            black: Some(black),
        } = view.players.clone().map(|card| card.time_left)
        {
            sentences.push(text::board::clocks(&view.players, [white, black].into()));
        }
        self.answer(sentences.join(" "));
    }

    /// For the answer to an input, which must not wait for the focus to have been announced.
    fn answer(self: &Rc<Self>, words: String) {
        self.focus_moved_at.take();
        self.speak(words);
    }

    fn speak(self: &Rc<Self>, words: String) {
        // What is still waiting is said too: a huff and a move may follow each other at once.
        let earlier = self.waiting.take();
        let is_first = earlier.is_none();
        let was_greeting = self.is_greeting.take();
        let earlier =
            earlier.filter(|earlier| !was_greeting && *earlier != words && earlier.len() < 400);
        self.waiting.replace(Some(
            earlier.map_or(words.clone(), |earlier| format!("{earlier} {words}")),
        ));
        if is_first {
            let speaker = self.clone();
            glib::timeout_add_local_once(DELAY, move || speaker.utter());
        }
    }

    fn utter(self: Rc<Self>) {
        let too_soon = self
            .focus_moved_at
            .get()
            .and_then(|then| AFTER_FOCUS.checked_sub(then.elapsed()));
        if let Some(wait) = too_soon {
            glib::timeout_add_local_once(wait, move || self.utter());
            return;
        }

        let mut words = self.waiting.take().unwrap_or_default();
        let window = self.window.upgrade();
        let Some(focus) = window.as_ref().and_then(GtkWindowExt::focus) else {
            return;
        };
        // A screen reader knows a field, and not the text widget inside it.
        let focus = focus.ancestor(gtk::Entry::static_type()).unwrap_or(focus);
        // Only a change is announced.
        if *self.carried.borrow() == words {
            words.push('\u{a0}');
        }
        focus.update_property(&[Property::Description(&words)]);
        self.carrier.set(Some(&focus));
        self.carried.replace(words);
    }

    /// The first focus is set before a screen reader knows of the window, which then ignores the
    /// focused square. So the focus is set once more when it does know.
    async fn introduce(self: Rc<Self>, board: Board, model: Model) {
        self.focus_moves.set(0);
        glib::timeout_future(INTRODUCTION).await;
        let (Some(window), Some(view)) = (self.window.upgrade(), model.current()) else {
            return;
        };
        let is_untouched = self.focus_moves.get() == 0 && view.remarks == 0;
        if is_untouched && board.focused_square().is_some() {
            GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
            board.grab_focus();
            self.said.take();
            self.speak_changes(&view);
        }
    }

    fn focus_moved(&self) {
        self.focus_moves
            .set(self.focus_moves.get().saturating_add(1));
        self.start_afresh();
    }

    /// Old words must not be read again when the focus comes back to their widget.
    fn start_afresh(&self) {
        self.focus_moved_at.set(Some(Instant::now()));
        if let Some(carrier) = self.carrier.upgrade() {
            carrier.update_property(&[Property::Description("")]);
        }
        self.carrier.set(None);
        self.carried.take();
    }
}

fn as_sentence(heading: &str) -> String {
    let stop = if heading.ends_with(['!', '?', '.', '…']) {
        ""
    } else {
        "."
    };
    format!("{heading}{stop}")
}
