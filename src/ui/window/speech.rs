//! Speaks to a screen reader.
//!
//! On the oldest supported stack Orca ignores labels and alerts, but reads a change in the focused
//! widget's description. So that is where the referee's words go.

use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use dama::play::Remark;
use glib::clone;
use gtk::accessible::Property;

use super::Window;
use crate::ui::text;

/// Lets a change of focus or of a square's name be announced first, or it would cut the words off.
const DELAY: Duration = Duration::from_millis(120);

const INTRODUCTION: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Speech {
    heading: String,
    message: String,
    inputs: u64,
    /// The latest words, while they wait for [`DELAY`] to pass.
    waiting: Option<String>,
    /// The widget that carries the last words, and those words.
    carrier: glib::WeakRef<gtk::Widget>,
    carried: String,
}

impl Window {
    pub(super) fn speak_changes(&self) {
        let (model, session) = (self.model(), self.model().session());
        let (heading, message) = (
            text::status::heading(&session),
            text::status::message(model),
        );
        let mut speech = self.imp().speech.borrow_mut();
        // The same refusal twice is said twice.
        let answered = std::mem::replace(&mut speech.inputs, model.inputs()) != model.inputs();
        let repeated = answered && session.remark() != Remark::None;
        let words = if speech.heading != heading {
            format!("{message} {heading}.")
        } else if speech.message != message || repeated {
            message.clone()
        } else {
            return;
        };
        (speech.heading, speech.message) = (heading, message);
        drop(speech);
        self.speak(words);
    }

    pub(super) fn read_position(&self) {
        let session = self.model().session();
        let mut sentences = vec![
            text::board::position(&session.scene()),
            text::status::heading(&session) + ".",
        ];
        sentences.extend(text::board::clocks(session.record()));
        self.speak(sentences.join(" "));
    }

    fn speak(&self, words: String) {
        if self
            .imp()
            .speech
            .borrow_mut()
            .waiting
            .replace(words)
            .is_none()
        {
            glib::timeout_add_local_once(
                DELAY,
                clone!(
                    #[weak(rename_to = window)]
                    self,
                    move || window.utter()
                ),
            );
        }
    }

    fn utter(&self) {
        let mut words = self
            .imp()
            .speech
            .borrow_mut()
            .waiting
            .take()
            .unwrap_or_default();
        let Some(focus) = GtkWindowExt::focus(self) else {
            return;
        };
        let mut speech = self.imp().speech.borrow_mut();
        // Only a change is announced.
        if speech.carried == words {
            words.push('\u{a0}');
        }
        focus.update_property(&[Property::Description(&words)]);
        speech.carrier.set(Some(&focus));
        speech.carried = words;
    }

    /// The first focus is set before a screen reader knows of the window, which then ignores the
    /// focused square. So the focus is set once more when it does know.
    pub(super) fn introduce_the_board(&self) {
        glib::timeout_add_local_once(
            INTRODUCTION,
            clone!(
                #[weak(rename_to = window)]
                self,
                move || {
                    if window.imp().board.focused_square().is_some() && window.model().inputs() == 0
                    {
                        GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
                        window.imp().board.grab_focus();
                        window.imp().speech.borrow_mut().heading.clear();
                        window.speak_changes();
                    }
                }
            ),
        );
    }

    /// Old words must not be read again when the focus comes back to their widget.
    pub(super) fn forget_words_on_leaving(&self) {
        self.connect_focus_widget_notify(|window| {
            let carrier = window
                .imp()
                .speech
                .try_borrow()
                .ok()
                .and_then(|speech| speech.carrier.upgrade());
            if let Some(carrier) =
                carrier.filter(|carrier| Some(carrier) != GtkWindowExt::focus(window).as_ref())
            {
                carrier.update_property(&[Property::Description("")]);
            }
        });
    }
}
