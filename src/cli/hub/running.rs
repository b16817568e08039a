//! A search from its `go` to its `done`, with pondering in between.

use std::{
    io, mem,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, mpsc::Sender},
    thread,
};

use super::{input::Input, level, search::Search, syntax};
use crate::{engine::Limits, progress::Progress};

pub struct Running {
    progress: Arc<Progress>,
    pondering: Pondering,
    /// No limit would end it.
    is_endless: bool,
}

/// Each has the search that a `ponder-hit` begins.
enum Pondering {
    No,
    GoesOn(Search),
    /// It has come to its end, and its answer waits for `ponder-hit` or `stop`.
    Ended(Search, String),
    Hit(Search),
}

/// What follows when the thread has ended.
pub enum Next {
    Wait,
    Answer(String),
    /// What pondering has found is in the engine's memory.
    Search(Box<Search>),
}

impl Running {
    pub fn start(mut search: Search, ponders: bool, inputs: Sender<Input>) -> io::Result<Self> {
        let mut pondering = Pondering::No;
        if ponders {
            pondering = Pondering::GoesOn(search.clone());
            search.aim.limits = Limits::default();
        }
        let running = Self {
            progress: Arc::default(),
            pondering,
            is_endless: ponders
                || search.is_open_ended() && search.aim.depth == level::usual().depth,
        };
        let progress = running.progress.clone();
        thread::Builder::new().spawn(move || {
            let tell = |line| _ = inputs.send(Input::Info(line));
            // Without a `done` the other program would wait for ever.
            let done = panic::catch_unwind(AssertUnwindSafe(|| search.run(&progress, &tell)));
            let _ = inputs.send(Input::Done(done.unwrap_or_else(|_| {
                tell(syntax::error("the search has failed"));
                "done".into()
            })));
        })?;
        Ok(running)
    }

    pub fn needs_stop(&self) -> bool {
        self.is_endless && !self.progress.is_cancelled()
    }

    pub fn stop(&mut self) -> Next {
        self.progress.cancel();
        match mem::replace(&mut self.pondering, Pondering::No) {
            Pondering::Ended(_, done) => Next::Answer(done),
            _ => Next::Wait,
        }
    }

    pub fn ponder_hit(&mut self) -> Next {
        match mem::replace(&mut self.pondering, Pondering::No) {
            Pondering::No => {}
            Pondering::GoesOn(search) | Pondering::Hit(search) => {
                self.progress.cancel();
                self.pondering = Pondering::Hit(search);
            }
            Pondering::Ended(search, _) => return Next::Search(search.into()),
        }
        Next::Wait
    }

    pub fn finish(&mut self, done: String) -> Next {
        match mem::replace(&mut self.pondering, Pondering::No) {
            Pondering::No => Next::Answer(done),
            Pondering::Hit(search) => Next::Search(search.into()),
            Pondering::GoesOn(search) | Pondering::Ended(search, _) => {
                self.pondering = Pondering::Ended(search, done);
                Next::Wait
            }
        }
    }
}
