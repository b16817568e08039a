//! Asks the engine for hints and reviews, and hands its answers to the session.

use std::time::Duration;

use super::{FindHint, ReviewGame};
use crate::{
    endgame::Stage,
    engine::{
        Engine, Limits,
        explanation::Explanation,
        review::{Review, Thoroughness},
    },
    play::{
        endgames::Endgames,
        jobs::{JobKind, JobSlot, Jobs},
        protocol::Notice,
        session::Session,
    },
};

const HINT_TIME: Duration = Duration::from_millis(1200);

#[derive(Debug, Default)]
pub struct Advice {
    hint: JobSlot<Option<Explanation>>,
    review: JobSlot<Option<Review>>,
}

impl Advice {
    pub fn is_finding_hint(&self) -> bool {
        self.hint.is_running()
    }

    pub fn is_reviewing(&self) -> bool {
        self.review.is_running()
    }

    pub fn find_hint(
        &mut self,
        engine: Engine,
        session: &Session,
        endgames: &mut Endgames,
        jobs: &mut Jobs,
    ) {
        let game = session.game();
        let job = FindHint {
            engine,
            tables: endgames.for_search(game.rules(), game.position(), jobs),
            game: game.clone(),
            limits: Limits::time(HINT_TIME),
        };
        self.hint
            .start_for_present(session.document().present_version(), job, jobs);
    }

    pub fn cancel_hint(&mut self) {
        self.hint.cancel();
    }

    /// A quick pass comes first, so that there is something to see at once. The review uses the
    /// tables at hand, and is done again when those that the game calls for are ready.
    pub fn start_review(&mut self, session: &Session, endgames: &Endgames, jobs: &mut Jobs) {
        let job = ReviewGame {
            game: session.game().clone(),
            thoroughness: match session.review().exists() {
                true => Thoroughness::Full,
                false => Thoroughness::Glance,
            },
            tables: endgames.for_rules(&session.game().rules()),
        };
        self.review
            .start_for_present(session.document().present_version(), job, jobs);
    }

    /// Also takes the tables' answers, because a review is done again with tables that have grown.
    /// Returns whether a review has ended.
    pub fn receive(
        &mut self,
        session: &mut Session,
        endgames: &mut Endgames,
        jobs: &mut Jobs,
    ) -> bool {
        match self.hint.take_answer() {
            Some(Ok(Some(hint))) => session.show_hint(hint),
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            Some(Ok(None)) | None => {}
        }
        let rules = session.game().rules();
        let stage = endgames.stage(&rules);
        session.notify(endgames.receive(jobs));
        if endgames.stage(&rules) > stage && (session.review().exists() || self.is_reviewing()) {
            self.start_review(session, endgames, jobs);
        }
        let Some(answer) = self.review.take_answer() else {
            return false;
        };
        let Ok(Some(review)) = answer else {
            session.notify(Notice::Crashed(JobKind::Review));
            return true;
        };
        let is_provisional = review.is_provisional;
        session.show_review(review);
        if is_provisional {
            self.start_review(session, endgames, jobs);
        }
        if let Some(stage) = Stage::reached_in(session.game()) {
            endgames.need(rules, stage, jobs);
        }
        true
    }
}
