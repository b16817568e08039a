//! What differs in a game with someone at another computer.

use super::Session;
use crate::{
    formats::{Meeting, Proposition},
    play::protocol::{Availability, Remark, only_if, require},
};

impl Session {
    pub fn meeting(&self) -> Option<Meeting> {
        self.document.meeting()
    }

    pub fn change_meeting(&mut self, change: impl FnOnce(&mut Meeting)) {
        self.document.change_meeting(change);
    }

    /// The engine waits for the end, unless the invitation allowed help.
    pub fn may_be_helped(&self) -> Availability {
        let is_allowed = self.meeting().is_none_or(|meeting| meeting.allows_help);
        require(is_allowed || self.game().is_over(), Remark::NotUntilOver)
    }

    /// Its moves and its result belong to both players, until both know how it has ended.
    pub fn may_correct(&self) -> Availability {
        let is_own = self.meeting().is_none_or(|meeting| meeting.is_settled);
        require(is_own, Remark::GameIsShared)
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn set_connected(&mut self, is_connected: bool) {
        self.is_connected = is_connected;
    }

    /// A request stands until it is answered, or the game goes on.
    pub fn may_ask(&self) -> Availability {
        let is_waiting =
            |meeting: Meeting| meeting.asks.is_some() || meeting.resigns && !self.game().is_over();
        require(
            !self.meeting().is_some_and(is_waiting),
            Remark::AlreadyAsked,
        )
    }

    pub fn may_ask_to_play_again(&self) -> Availability {
        only_if(self.game().is_over() && self.meeting().is_some_and(|own| !own.is_continued))?;
        self.may_ask()
    }

    pub fn ask(&mut self, proposition: Proposition) {
        self.change_meeting(|meeting| meeting.ask(proposition));
        self.return_to_present();
        self.clear_notice();
        self.say(Remark::None);
    }
}
