//! Holds the game that waits for the board, until the one that is there is safe in My Games.

use super::IncomingGame;
use crate::{
    formats::SaveError,
    play::{
        my_games::Leaving,
        protocol::{Question, Requests},
    },
};

#[derive(Debug, Default)]
pub struct Replacer {
    waiting: Option<(IncomingGame, Needs)>,
    /// Counts the games that have waited.
    serial: u64,
    /// The user has been asked whether to discard the game that is on the board now.
    has_asked: bool,
}

/// What of the present game must be kept before the waiting one comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    Everything,
    /// The position being set up is what comes in.
    OnlyTheGame,
    Nothing,
}

impl Replacer {
    fn wait(&mut self, incoming: IncomingGame, needs: Needs) {
        self.waiting = Some((incoming, needs));
        self.serial += 1;
    }

    pub fn replace_with(&mut self, incoming: IncomingGame) {
        self.wait(incoming, Needs::Everything);
    }

    /// Needs nothing kept, unless another game has come onto the board since the question.
    pub fn replace_unkept(&mut self, incoming: IncomingGame) {
        let needs = match self.has_asked {
            true => Needs::Nothing,
            false => Needs::Everything,
        };
        self.wait(incoming, needs);
    }

    pub fn replace_after_set_up(&mut self, incoming: IncomingGame) {
        self.wait(incoming, Needs::OnlyTheGame);
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
    }

    pub fn leaving(&self) -> Option<Leaving> {
        self.waiting.as_ref().map(|&(_, needs)| Leaving {
            serial: self.serial,
            with_set_up: needs != Needs::OnlyTheGame,
        })
    }

    /// Returns the waiting game. The user is asked first only if a `fault` has kept the present one
    /// out of My Games.
    pub fn take(
        &mut self,
        fault: Option<SaveError>,
        requests: &mut Requests,
    ) -> Option<IncomingGame> {
        let (incoming, needs) = self.waiting.take()?;
        let fault = fault.filter(|_| needs != Needs::Nothing);
        self.has_asked = fault.is_some();
        let Some(cause) = fault else {
            return Some(incoming);
        };
        requests.ask(Question::Discard(cause, Box::new(incoming)));
        None
    }
}
