//! What a lesson is made of, and how a try at one of its steps is judged.

use super::{
    ruling::{Ruling, Slip},
    topic::Topic,
};
use crate::{
    engine::Turn,
    game::{Event, Game, ScriptAction},
    notation::{Strictness, fen},
    rules::{Rules, Square},
};

/// An English sentence, which the window translates.
pub type Words = &'static str;

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Progress is stored under it, so it never changes.
    pub id: &'static str,
    pub title: Words,
    pub steps: &'static [LessonStep],
    /// Puzzles about this follow the last step.
    pub topic: Option<Topic>,
}

/// The learner is White, under the usual Slovak rules. Lists are words with spaces between them,
/// and actions are written as for `dama-cli play`.
#[derive(Debug, PartialEq, Eq)]
pub struct LessonStep {
    /// Empty if the step goes on from the one before, with no pause.
    pub fen: &'static str,
    /// What Black does first.
    pub before: &'static str,
    pub task: Words,
    /// Squares that are marked in green.
    pub marked: &'static str,
    /// Any of these actions does the task.
    pub right: &'static str,
    /// Black's answer to that.
    pub reply: &'static str,
    /// Empty if the next step follows at once.
    pub praise: Words,
    /// Answers to particular wrong actions, and to any other that is not huffed, if there is one.
    pub slips: &'static [(&'static str, Words)],
    pub otherwise: Words,
}

/// `po/update` collects every sentence that is passed to this.
pub(super) const fn words(english: &'static str) -> Words {
    english
}

pub(super) const STEP: LessonStep = LessonStep {
    fen: "",
    before: "",
    task: "",
    marked: "",
    right: "",
    reply: "",
    praise: "",
    slips: &[],
    otherwise: "",
};

/// The events of those actions that the referee accepts in the present.
fn events(actions: &'static str, game: &Game) -> impl Iterator<Item = Event> {
    let event = |action| ScriptAction::from(action).event(game.tree(), game.present());
    (actions.split_whitespace()).filter_map(move |action| event(action).ok())
}

impl LessonStep {
    /// The board that it begins on, and what is then played there. `None` if it goes on.
    pub fn setting(&self) -> Option<(Game, Vec<Event>)> {
        let rules = Rules::default();
        let start = fen::parse(rules.set, self.fen, Strictness::OwnNames).ok()?;
        let game = Game::from_position(rules, start);
        let before = events(self.before, &game).collect();
        Some((game, before))
    }

    pub fn marked_squares(&self) -> impl Iterator<Item = Square> + use<> {
        let set = Rules::default().set;
        (self.marked.split_whitespace()).filter_map(|name| set.parse_square(name))
    }

    pub fn right_events(&self, game: &Game) -> Vec<Event> {
        events(self.right, game).collect()
    }

    /// The last event of `after` is the learner's try in `before`.
    pub fn judge(&self, before: &Game, after: &Game) -> Ruling {
        let (tried, right) = (after.log().last(), self.right_events(before));
        let is_among = |events: &[Event]| tried.is_some_and(|tried| events.contains(tried));
        if is_among(&right) {
            return Ruling {
                reply: events(self.reply, after).collect(),
                verdict: Ok(None),
            };
        }
        let wants_move = matches!(right.first(), Some(Event::Move(_)));
        if let Some(square) = after.huffable().first().filter(|_| wants_move) {
            let mv = match tried {
                Some(Event::Move(mv)) => Some(mv),
                _ => None,
            };
            return Ruling {
                reply: vec![Event::Huff(square)],
                verdict: Err(Slip::huffed(square, mv)),
            };
        }
        let mut slips = self.slips.iter();
        let Some(&(_, words)) =
            slips.find(|(actions, _)| is_among(&events(actions, before).collect::<Vec<_>>()))
        else {
            return Ruling::new(None, Err(Slip::Told(self.otherwise)));
        };
        let turns = Turn::all(&after.rules(), after.state());
        let capture = turns.iter().find(|turn| turn.taken().any());
        Ruling::new(capture.filter(|_| !after.is_over()), Err(Slip::Told(words)))
    }
}
