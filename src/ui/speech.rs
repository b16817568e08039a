//! Speaks to a screen reader.
//!
//! On the oldest supported stack Orca ignores labels and alerts, but reads a change in the focused
//! widget's description. So that is where the referee's words go.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use dama::play::View;
use glib::clone;
use gtk::{accessible::Property, prelude::*};

use super::{board::Board, model::Model, text};

/// Lets a change of focus or of a square's name be announced first, or it would cut the words off.
const DELAY: Duration = Duration::from_millis(120);
const INTRODUCTION: Duration = Duration::from_millis(700);

/// What the window says in words.
#[derive(Default, PartialEq)]
struct Said {
    heading: String,
    message: String,
    trouble: String,
    answers: u64,
}

#[derive(Default)]
pub struct Speaker {
    window: glib::WeakRef<gtk::Window>,
    said: RefCell<Said>,
    /// The latest words, while they wait for [`DELAY`] to pass.
    waiting: RefCell<Option<String>>,
    /// The widget that carries the last words, and those words.
    carrier: glib::WeakRef<gtk::Widget>,
    carried: RefCell<String>,
    /// How often the focus has moved since the window was mapped.
    focus_moves: Cell<u32>,
}

impl Speaker {
    pub fn new(window: &gtk::Window, board: &Board, model: &Model) -> Rc<Self> {
        let speaker = Rc::new(Self::default());
        speaker.window.set(Some(window));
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
            move |window| speaker.focus_moved(window)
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
        let now = Said {
            heading: text::status::heading(view.heading),
            message: text::status::message(view),
            trouble: text::errors::autosave(view.autosave_fault.as_deref()),
            answers: view.remarks,
        };
        let said = self.said.borrow();
        let Said {
            heading,
            message,
            trouble,
            answers,
        } = &now;
        // The same refusal twice is said twice.
        let is_repeated = *answers != 0 && *answers != said.answers;
        let mut words = Vec::new();
        if *heading != said.heading {
            words.push(format!("{message} {heading}."));
        } else if *message != said.message || is_repeated {
            words.push(message.clone());
        }
        if *trouble != said.trouble && !trouble.is_empty() {
            // The autosave fails just after the move, whose words may still be waiting.
            words.extend(self.waiting.borrow().clone().filter(|_| words.is_empty()));
            words.push(trouble.clone());
        }
        drop(said);
        self.said.replace(now);
        if !words.is_empty() {
            self.speak(words.join(" "));
        }
    }

    pub fn read_position(self: &Rc<Self>, view: &View) {
        let mut sentences = vec![
            text::board::position(&view.scene),
            text::status::heading(view.heading) + ".",
        ];
        sentences.extend(text::board::clocks(&view.players));
        self.speak(sentences.join(" "));
    }

    fn speak(self: &Rc<Self>, words: String) {
        if self.waiting.replace(Some(words)).is_none() {
            let speaker = self.clone();
            glib::timeout_add_local_once(DELAY, move || speaker.utter());
        }
    }

    fn utter(&self) {
        let mut words = self.waiting.take().unwrap_or_default();
        let window = self.window.upgrade();
        let Some(focus) = window.as_ref().and_then(GtkWindowExt::focus) else {
            return;
        };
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

    /// Old words must not be read again when the focus comes back to their widget.
    fn focus_moved(&self, window: &gtk::Window) {
        self.focus_moves
            .set(self.focus_moves.get().saturating_add(1));
        let focus = GtkWindowExt::focus(window);
        if let Some(carrier) = self
            .carrier
            .upgrade()
            .filter(|carrier| Some(carrier) != focus.as_ref())
        {
            carrier.update_property(&[Property::Description("")]);
        }
    }
}
