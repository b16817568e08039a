//! Speaks to a screen reader.
//!
//! On the oldest supported stack Orca ignores labels and alerts, but reads a change in the focused
//! widget's description. So announcements are made by setting that description.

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
const FIRST_FOCUS_DELAY: Duration = Duration::from_millis(700);

/// What has been announced, so that only changes are spoken.
#[derive(Default, PartialEq)]
struct Announced {
    heading: String,
    /// All that has been said since this node came to be shown, and just before.
    sentences: Vec<String>,
    narration: Vec<String>,
    node: Option<NodeId>,
    alert: String,
    link: String,
    remarks: u64,
    notices: u64,
}

#[derive(Default)]
pub struct Speaker {
    window: glib::WeakRef<gtk::Window>,
    board: glib::WeakRef<Board>,
    announced: RefCell<Announced>,
    /// The latest words, while they wait for [`DELAY`] to pass.
    pending: RefCell<Option<String>>,
    /// The pending words are the start-up announcement, which any later one replaces.
    is_initial: Cell<bool>,
    /// The widget whose description was set last, and that description.
    described_widget: glib::WeakRef<gtk::Widget>,
    description: RefCell<String>,
    /// How often the focus has moved since the window was mapped.
    focus_moves: Cell<u32>,
    focus_moved_at: Cell<Option<Instant>>,
}

impl Speaker {
    pub fn new(window: &gtk::Window, board: &Board, model: &Model) -> Rc<Self> {
        let speaker = Rc::new(Self::default());
        speaker.window.set(Some(window));
        speaker.board.set(Some(board));
        let for_views = speaker.clone();
        model.on_view(window, move |_, view| for_views.speak_changes(view));
        let for_focus = speaker.clone();
        window.connect_focus_widget_notify(move |_| for_focus.focus_moved());
        let for_activation = speaker.clone();
        window.connect_is_active_notify(move |_| for_activation.clear_description());
        window.connect_map(clone!(
            #[strong]
            speaker,
            #[weak]
            board,
            #[weak]
            model,
            move |_| {
                glib::spawn_future_local(speaker.clone().announce_first_focus(board, model));
            }
        ));
        speaker
    }

    fn speak_changes(self: &Rc<Self>, view: &View) {
        let heading = text::status::heading(view);
        let alert = text::errors::autosave(view.autosave_fault.as_deref());
        let sentences = text::status::sentences(view);
        let mut announced = self.announced.borrow_mut();
        // An answer to an input is given each time, even if it is the same refusal.
        let is_answer = view.input_serial != 0 && view.input_serial != announced.remarks
            || matches!(view.message[..], [Sentence::Notice(_)])
                && (view.notice_serial != announced.notices
                    || announced.sentences.last() != sentences.last());
        let is_new = |sentence: &&String| is_answer || !announced.sentences.contains(sentence);
        let mut words: Vec<_> = sentences.iter().filter(is_new).cloned().collect();
        if self.is_in_square_name(view) {
            words.clear();
        }
        let narration = text::status::narration(view);
        // Whoever types a comment hears its letters, and not all of it again after each.
        let focus = self
            .window
            .upgrade()
            .and_then(|window| GtkWindowExt::focus(&window));
        let is_typed = focus.is_some_and(|focus| focus.is::<gtk::TextView>())
            && announced.node == Some(view.shown_node);
        if narration != announced.narration && !is_typed {
            words.splice(..0, narration.clone());
        }
        if heading != announced.heading {
            words.push(as_sentence(&heading));
            words.extend(text::card::score(view).filter(|_| view.tells_score));
        }
        words.extend((alert != announced.alert && !alert.is_empty()).then(|| alert.clone()));
        let link = text::remote::link(view);
        words.extend((link != announced.link && !link.is_empty()).then(|| as_sentence(&link)));
        let is_initial = announced.node.is_none();
        let mut known = if announced.node == Some(view.shown_node) {
            std::mem::take(&mut announced.sentences)
        } else {
            Vec::new()
        };
        known.retain(|sentence| !sentences.contains(sentence));
        known.extend(sentences);
        *announced = Announced {
            heading,
            sentences: known,
            narration,
            node: Some(view.shown_node),
            alert,
            link,
            remarks: view.input_serial,
            notices: view.notice_serial,
        };
        drop(announced);
        match words.join(" ") {
            words if words.is_empty() => {}
            words if is_answer => self.speak_answer(words),
            words => {
                self.speak(words);
                self.is_initial.set(is_initial);
            }
        }
    }

    /// A chosen piece or a step is already announced by the focused square's new name.
    fn is_in_square_name(&self, view: &View) -> bool {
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
        self.speak_answer(sentences.join(" "));
    }

    /// For the answer to an input, which must not wait for the focus to have been announced.
    fn speak_answer(self: &Rc<Self>, words: String) {
        self.focus_moved_at.take();
        self.speak(words);
    }

    fn speak(self: &Rc<Self>, words: String) {
        // Pending words are kept: a huff and a move may follow each other at once.
        let earlier = self.pending.take();
        let is_first = earlier.is_none();
        let was_initial = self.is_initial.take();
        let earlier =
            earlier.filter(|earlier| !was_initial && *earlier != words && earlier.len() < 400);
        self.pending.replace(Some(
            earlier.map_or(words.clone(), |earlier| format!("{earlier} {words}")),
        ));
        if is_first {
            let speaker = self.clone();
            glib::timeout_add_local_once(DELAY, move || speaker.announce_pending());
        }
    }

    fn announce_pending(self: Rc<Self>) {
        let too_soon = self
            .focus_moved_at
            .get()
            .and_then(|then| AFTER_FOCUS.checked_sub(then.elapsed()));
        if let Some(wait) = too_soon {
            glib::timeout_add_local_once(wait, move || self.announce_pending());
            return;
        }

        let mut words = self.pending.take().unwrap_or_default();
        let window = self.window.upgrade();
        let Some(focus) = window.as_ref().and_then(GtkWindowExt::focus) else {
            return;
        };
        // A screen reader sees the entry, not the `GtkText` inside it.
        let focus = focus.ancestor(gtk::Entry::static_type()).unwrap_or(focus);
        // Only a change is announced.
        if *self.description.borrow() == words {
            words.push('\u{a0}');
        }
        focus.update_property(&[Property::Description(&words)]);
        self.described_widget.set(Some(&focus));
        self.description.replace(words);
    }

    /// The first focus is set before a screen reader knows of the window, which then ignores the
    /// focused square. So the focus is set once more when it does know.
    async fn announce_first_focus(self: Rc<Self>, board: Board, model: Model) {
        self.focus_moves.set(0);
        glib::timeout_future(FIRST_FOCUS_DELAY).await;
        let (Some(window), Some(view)) = (self.window.upgrade(), model.current()) else {
            return;
        };
        let is_untouched = self.focus_moves.get() == 0 && view.input_serial == 0;
        if is_untouched && board.focused_square().is_some() {
            GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
            board.grab_focus();
            self.announced.take();
            self.speak_changes(&view);
        }
    }

    fn focus_moved(&self) {
        self.focus_moves
            .set(self.focus_moves.get().saturating_add(1));
        self.clear_description();
    }

    /// Old words must not be read again when the focus comes back to their widget.
    fn clear_description(&self) {
        self.focus_moved_at.set(Some(Instant::now()));
        if let Some(described_widget) = self.described_widget.upgrade() {
            described_widget.update_property(&[Property::Description("")]);
        }
        self.described_widget.set(None);
        self.description.take();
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
