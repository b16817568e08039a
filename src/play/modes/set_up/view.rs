//! What is shown while a position is set up.

use super::SetUpMode;
use crate::play::{
    protocol::Remark,
    session::Session,
    view::{Heading, Sentence, SetUpControls, View},
};

impl SetUpMode {
    pub fn show(&self, view: &mut View, session: &Session) {
        let history = self.history();
        view.heading = Heading::SettingUp;
        view.message = vec![match session.remark() {
            Remark::None => Sentence::HowToSetUp,
            remark => Sentence::Remark(remark),
        }];
        view.set_up = Some(SetUpControls {
            brush: history.brush,
            turn: history.position.turn(),
        });
        view.actions.hide_turn_buttons(true);
    }
}
