//! A game with everything that is stored beside it.

use ecow::EcoVec;
use serde::{Deserialize, Serialize};

use super::{Clock, Game, Handicap, NodeId, Note};
use crate::rules::{ByColor, Color, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// Empty if unknown.
    pub names: ByColor<String>,
    /// `2026-12-25`, or whatever a foreign file said.
    pub date: String,
    pub clock: Option<Clock>,
    pub partner: Option<Partner>,
    /// The only side that gets help, if not both do.
    pub helped: Option<Color>,
    /// Tells this game from others, so that it counts once in the score.
    pub id: Option<u64>,
    /// It was begun with Play from Here, so it does not count in the score.
    pub is_try: bool,
    /// PDN tags that have no field of their own, in their order.
    pub tags: EcoVec<(String, String)>,
}

/// The side that the computer plays, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partner {
    pub side: Color,
    pub level: u8,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            names: Default::default(),
            date: String::new(),
            clock: None,
            partner: None,
            helped: None,
            id: None,
            is_try: false,
            tags: EcoVec::new(),
        }
    }

    pub fn dated_today(game: Game) -> Self {
        Self {
            date: today(),
            ..Self::new(game)
        }
    }

    /// The usual start, or a handicap, with nothing played or noted, which is not worth keeping.
    pub fn is_untouched(&self) -> bool {
        let (game, tree) = (&self.game, self.game.tree());
        let mut nodes = tree.subtree(NodeId::ROOT).skip(1);
        nodes.all(|id| tree[id].is_option_change())
            && tree.is_bare(NodeId::ROOT)
            && self.tags.is_empty()
            && Handicap::of(&game.rules(), game.start()).is_some()
    }

    /// It begins in a position that was set up, and has moves or words that may tell its solution.
    pub fn may_tell_solution(&self) -> bool {
        let (game, tree) = (&self.game, self.game.tree());
        let has_solution = tree.events() > 0 || tree.root().notes.iter().any(Note::is_for_readers);
        has_solution && game.begins_from_set_up()
    }

    /// A fresh record of `game`, between the same players and with their time control.
    pub fn with_same_players(&self, game: Game) -> Self {
        Self {
            names: self.names.clone(),
            clock: self.clock.map(|clock| clock.reset()),
            partner: self.partner,
            helped: self.helped,
            is_try: self.is_try,
            ..Self::dated_today(game)
        }
    }

    /// The next game: the players change colours, and each takes their handicap and help along.
    pub fn rematch(&self, rules: Rules) -> Self {
        let start = match Handicap::of(&self.game.first_rules(), self.game.start()) {
            Some(handicap) => handicap.swapped().start(&rules),
            None => *self.game.start(),
        };
        let swapped =
            |clock: Clock| Clock::uneven(clock.minutes.swapped(), clock.increment_seconds);
        Self {
            names: self.names.clone().swapped(),
            clock: self.clock.map(swapped),
            partner: self.partner.map(|partner| Partner {
                side: partner.side.other(),
                ..partner
            }),
            helped: self.helped.map(Color::other),
            is_try: self.is_try,
            ..Self::dated_today(Game::from_position(rules, start))
        }
    }

    /// Whether `later` holds all that this does, because it has only been played on or added to.
    pub fn is_part_of(&self, later: &Self) -> bool {
        let (old, new) = (self.game.tree(), later.game.tree());
        let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((old_id, new_id)) = pairs.pop() {
            let (was, is) = (&old[old_id], &new[new_id]);
            let is_kept = was.position() == is.position()
                && was.event() == is.event()
                && (was.notes.is_empty() || was.notes == is.notes)
                && (was.stated_result.is_none() || was.stated_result == is.stated_result)
                && was.children().len() <= is.children().len();
            if !is_kept {
                return false;
            }
            let children = was.children().iter().zip(is.children());
            pairs.extend(children.map(|(&old_id, &new_id)| (old_id, new_id)));
        }
        self.names == later.names && self.tags == later.tags
    }

    /// The helps are for the other player alone.
    pub fn withholds_help(&self, side: Color) -> bool {
        self.helped == Some(side.other())
    }

    /// Files write "?" or "-" for none.
    pub fn event(&self) -> Option<&str> {
        self.tag("Event")
            .filter(|event| !matches!(*event, "" | "?" | "-"))
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }
}

pub fn today() -> String {
    chrono::Local::now().date_naive().to_string()
}
