//! Backs the game on the board up before another takes its place.

use std::{path::PathBuf, sync::Arc};

use super::{BackUp, IncomingGame};
use crate::{
    formats::{SaveError, Snapshot, store::Store},
    play::{
        jobs::{JobSlot, Jobs},
        protocol::{Question, Requests},
    },
};

#[derive(Debug, Default)]
pub struct Replacer {
    waiting: Option<(IncomingGame, Needs)>,
    /// The document's revision in the latest backup.
    backed_up: Option<u64>,
    /// The recent game that the one on the board was opened from.
    opened_from: Option<PathBuf>,
    /// The user has been asked whether to discard the game that is on the board now.
    has_asked: bool,
    backing_up: JobSlot<Result<(), SaveError>>,
}

/// What of the present game needs a backup before the waiting one comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    Everything,
    /// The position being set up is what comes in.
    OnlyTheGame,
    Nothing,
}

impl Replacer {
    pub fn replace_with(&mut self, incoming: IncomingGame) {
        self.waiting = Some((incoming, Needs::Everything));
    }

    /// Needs no backup, unless another game has come onto the board since the question.
    pub fn replace_without_backup(&mut self, incoming: IncomingGame) {
        let needs = match self.has_asked {
            true => Needs::Nothing,
            false => Needs::Everything,
        };
        self.waiting = Some((incoming, needs));
    }

    pub fn replace_after_set_up(&mut self, incoming: IncomingGame) {
        self.waiting = Some((incoming, Needs::OnlyTheGame));
    }

    /// Returns the waiting game once the present one is safe. A move that is made during a backup
    /// calls for another.
    pub fn advance(
        &mut self,
        store: &Arc<Store>,
        revision: u64,
        jobs: &mut Jobs,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> Option<IncomingGame> {
        let is_busy = self.backing_up.is_running();
        let &(_, needs) = self.waiting.as_ref().filter(|_| !is_busy)?;
        let mut snapshot = snapshot();
        snapshot.set_up.take_if(|_| needs == Needs::OnlyTheGame);
        if self.backed_up == Some(revision) || snapshot.is_untouched() || needs == Needs::Nothing {
            let (mut incoming, _) = self.waiting.take()?;
            self.opened_from = incoming.backup.take();
            self.has_asked = false;
            return Some(incoming);
        }
        self.backed_up = Some(revision);
        let job = BackUp(store.clone(), snapshot, self.opened_from.clone());
        self.backing_up.start(job, jobs);
        None
    }

    /// The user is asked only if the backup fails.
    pub fn receive(&mut self, requests: &mut Requests) {
        let Some(Err(cause)) = self.backing_up.take_written() else {
            return;
        };
        self.backed_up = None;
        if let Some((incoming, _)) = self.waiting.take() {
            self.has_asked = true;
            requests.ask(Question::Discard(cause, Box::new(incoming)));
        }
    }
}
