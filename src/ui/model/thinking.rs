//! The partner, hints, the review, and the referee's opinion of a draw.

use std::time::{Duration, Instant};

use dama::{
    endgame::{Stage, Tables, Value, cache},
    engine::{self, Limits, STRONGEST, review},
    play::{Input, Mode},
    progress::Progress,
    rules::SLOVAK,
};
use gtk::subclass::prelude::*;

use super::{Model, Task};

const THINKING: Limits = Limits {
    time: Some(Duration::from_millis(1200)),
    nodes: None,
};
/// An instant answer is hard to follow, above all for a child.
const SHORTEST_TURN: Duration = Duration::from_millis(900);
/// With this few pieces a search begins to reach the tables.
const NEAR_THE_TABLES: u32 = 5;

/// What the referee can say of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opinion {
    Known(Value),
    NotYet,
    Unknown,
}

fn wait_until(end: Instant, progress: &Progress) {
    while Instant::now() < end && !progress.is_cancelled() {
        std::thread::sleep(Duration::from_millis(15));
    }
}

impl Model {
    /// The tables in memory, if they are for the rules of this game.
    fn tables(&self) -> Option<Tables> {
        self.imp()
            .tables
            .borrow()
            .clone()
            .filter(|tables| tables.suit(&self.session().game().rules()))
    }

    /// Loads or builds tables in the background, unless they are there or on their way.
    fn need_tables(&self, stage: Stage) {
        let rules = self.session().game().rules();
        let tables = self.tables().unwrap_or_else(|| Tables::empty(&rules));
        if tables.stage() >= Some(stage) || self.is_running(Task::Tables) {
            return;
        }
        let obtain = move |progress: &Progress| {
            cache::obtain(cache::folder().as_deref(), tables, stage, progress)
        };
        self.spawn(Task::Tables, obtain, |model, obtained| {
            model
                .imp()
                .tables
                .replace(obtained.map(|obtained| obtained.tables));
            if model.imp().asked.get() {
                model.ask_referee();
            }
            if model.session().review().is_some() || model.is_running(Task::Review) {
                model.start_review();
            }
        });
    }

    fn need_tables_for_search(&self) {
        let (rules, position) = (
            self.session().game().rules(),
            *self.session().game().position(),
        );
        if *rules.set == SLOVAK && position.occupied().len() <= NEAR_THE_TABLES {
            self.need_tables(Stage::of(&rules, &position).unwrap_or(Stage::FourPieces));
        }
    }

    /// Starts the partner when it has a turn to play or an offer to answer, and stops it otherwise.
    pub(super) fn keep_thinking(&self) {
        let session = self.session();
        let offered = matches!(session.mode(), Mode::DrawOffered(_));
        if !offered {
            self.imp().asked.set(false);
        }
        let due = session.awaits_partner() || offered && !session.is_paused();
        let Some(partner) = session.record().partner.filter(|_| due) else {
            return self.stop(&[Task::Partner]);
        };
        if self.is_running(Task::Partner) {
            return;
        }
        let (game, tables, end) = (
            session.game().clone(),
            self.tables(),
            Instant::now() + SHORTEST_TURN,
        );
        // Short of time, the partner hurries, as a person would.
        let share = session
            .record()
            .clock
            .map(|clock| clock.left[partner.side.index()] / 20);
        let limits = Limits {
            time: THINKING.time.into_iter().chain(share).min(),
            ..THINKING
        };
        let end = share
            .and_then(|share| Instant::now().checked_add(share))
            .map_or(end, |soon| soon.min(end));
        drop(session);
        if offered {
            let consider = move |progress: &Progress| {
                wait_until(end, progress);
                engine::accepts_draw(&game, partner.side, tables.as_ref(), progress)
            };
            return self.spawn(Task::Partner, consider, |model, yes| {
                model.handle(Input::AnswerDraw(yes))
            });
        }
        if partner.level == STRONGEST {
            self.need_tables_for_search();
        }
        let think = move |progress: &Progress| {
            let choice = engine::choose(
                &game,
                partner.level,
                limits,
                engine::fresh_seed(),
                tables.as_ref(),
                progress,
            );
            wait_until(end, progress);
            choice
        };
        // A huff is played alone, so that it can be seen; the move is then thought out afresh.
        self.spawn(Task::Partner, think, |model, choice| {
            if let Some(event) = choice.and_then(|choice| choice.turn.events().next()) {
                model.update(|session| session.play_for_partner(event));
            }
        });
    }

    pub fn give_hint(&self) {
        self.need_tables_for_search();
        let (game, tables) = (self.session().game().clone(), self.tables());
        let think = move |progress: &Progress| {
            engine::choose(&game, STRONGEST, THINKING, 0, tables.as_ref(), progress)
        };
        self.spawn(Task::Hint, think, |model, choice| {
            if let Some(choice) = choice {
                model.update(|session| session.show_hint(choice.turn));
            }
        });
        self.imp().notice.take();
        self.changed();
    }

    /// Reviews with the tables at hand, and again when those that the game calls for are ready.
    pub fn start_review(&self) {
        let (game, tables) = (self.session().game().clone(), self.tables());
        let positions =
            (0..=game.log().len()).map(|events| &game.standing_after(events).state.position);
        let playable =
            positions.filter(|position| position.ours().any() && position.theirs().any());
        let stage = playable
            .filter_map(|position| Stage::of(&game.rules(), position))
            .max();
        let work = move |progress: &Progress| review::review(&game, tables.as_ref(), progress);
        self.spawn(Task::Review, work, move |model, review| {
            let first = model.session().review().is_none();
            model.update(|session| session.set_review(review));
            // Away from the present position, nothing else would say that the review is done.
            let elsewhere = *model.session().mode() != Mode::default();
            let mistakes = model.session().mistakes().filter(|_| first && elsewhere);
            if let Some(mistakes) = mistakes {
                model.say(crate::ui::text::status::review_summary(mistakes));
            }
            if let Some(stage) = stage {
                model.need_tables(stage);
            }
        });
        self.imp().notice.take();
        self.changed();
    }

    pub fn ask_referee(&self) {
        self.imp().asked.set(true);
        let stage = Stage::of(
            &self.session().game().rules(),
            self.session().game().position(),
        );
        if let Some(stage) = stage {
            self.need_tables(stage);
        }
        self.imp().notice.take();
        self.changed();
    }

    /// `None` unless a player has asked.
    pub fn opinion(&self) -> Option<Opinion> {
        let (rules, state) = (
            self.session().game().rules(),
            *self.session().game().state(),
        );
        self.imp().asked.get().then(|| {
            match self.tables().and_then(|tables| tables.probe(&state)) {
                Some(value) => Opinion::Known(value),
                None if self.is_running(Task::Tables)
                    && Stage::of(&rules, &state.position).is_some() =>
                {
                    Opinion::NotYet
                }
                None => Opinion::Unknown,
            }
        })
    }
}
