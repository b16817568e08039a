//! Finds the rule set of a game that does not name one.
//!
//! One short game often fits several, so the whole file votes: the rule set that fits most of its
//! games is tried first.

use std::{cmp::Reverse, sync::OnceLock};

use itertools::Itertools;

use super::{
    Fault, Warning,
    replay::{Replayed, replay},
    split::Games,
    syntax::Parsed,
    tags::stated_rules,
};
use crate::{
    game::Standing,
    notation::MoveError,
    rules::{
        BRAZILIAN, CZECH, ENGLISH, INTERNATIONAL, ITALIAN, Naming, POOL, RULE_SETS, RUSSIAN,
        RuleSet, Rules, SLOVAK, SPANISH,
    },
};

const VOTERS: usize = 120;

/// In files. Any others come after these.
static COMMONEST: &[&RuleSet] = &[
    &ENGLISH,
    &INTERNATIONAL,
    &RUSSIAN,
    &CZECH,
    &BRAZILIAN,
    &ITALIAN,
    &SPANISH,
    &POOL,
    &SLOVAK,
];

/// Word beginnings in tags that point to a rule set.
static HINTS: &[(&RuleSet, &[&str])] = &[
    (&SLOVAK, &["slovak", "slovensk"]),
    (&CZECH, &["czech", "ceska", "česk"]),
    (&RUSSIAN, &["russian", "shashki", "русск"]),
    (&BRAZILIAN, &["brazil", "brasil", "бразил"]),
    (&POOL, &["pool"]),
    (&ITALIAN, &["italian", "bianco"]),
    (&SPANISH, &["spanish", "español", "espanol", "portuguese"]),
    (&ENGLISH, &["english", "american", "checkers"]),
    (&INTERNATIONAL, &["international", "internazional", "10x10"]),
];

/// What a file as a whole says of its games' rules. Each part is worked out on first use.
#[derive(Default)]
pub struct Inference {
    /// For games in numbers and for games in letters.
    rankings: [OnceLock<Ranking>; 2],
    /// The same, where the games vote whatever their tags say.
    rankings_against_tags: [OnceLock<Ranking>; 2],
    /// For each rule set, whether some game that names it also fits it.
    is_rightly_named: [OnceLock<bool>; RULE_SETS.len()],
    is_in_letters: OnceLock<bool>,
}

struct Ranking {
    /// The best first.
    sets: Vec<&'static RuleSet>,
    /// How many of the first sets the file gives no reason to choose between.
    tied: usize,
    /// Several games voted, and nearly all fit the first set.
    agreed: bool,
}

fn hinted(game: &Parsed) -> Vec<&'static RuleSet> {
    let mut words = game
        .tag(&["Bianco"])
        .map_or(String::new(), |_| "bianco ".into());
    for tag in ["Variant", "Rules", "Game", "Event", "Dati"] {
        words += &(game.tag(&[tag]).unwrap_or_default().to_lowercase() + " ");
    }
    let words = words.split(|c: char| !c.is_alphanumeric());
    let mentions = |hint: &&str| words.clone().any(|word| word.starts_with(hint));
    let mentioned = HINTS.iter().filter(|(_, hints)| hints.iter().any(mentions));
    mentioned.map(|&(set, _)| set).collect()
}

/// With huffing almost any moves from a set-up are legal, which would hide real mistakes.
fn may_be(set: &'static RuleSet, game: &Parsed) -> bool {
    !Rules::new(set).huffing() || game.tag(&["FEN"]).is_none() || hinted(game).contains(&set)
}

fn sample(games: &Games) -> impl Iterator<Item = Parsed<'_>> {
    let indices = (0..games.count()).step_by(games.count().div_ceil(VOTERS));
    indices.map(|index| games.parsed(index))
}

/// How a game went under one rule set. It holds no tree, so nine of them take no room.
struct Trial {
    end: Standing,
    events: usize,
    /// The offset of the fault, if there was one.
    stopped_at: Option<usize>,
}

impl Trial {
    fn of(replayed: &Replayed) -> Self {
        Self {
            end: *replayed.end().standing(),
            events: replayed.end().depth(),
            stopped_at: replayed.stopped_at(),
        }
    }

    fn set(&self) -> &'static RuleSet {
        self.end.rules.set
    }

    fn ends_like(&self, other: &Self) -> bool {
        self.set().mirrored == other.set().mirrored
            && self.end.position() == other.end.position()
            && self.end.outcome == other.end.outcome
    }
}

impl Ranking {
    /// Lets the games that are written in letters, or those in numbers, vote.
    fn of(games: &Games, letters: bool, against_tags: bool) -> Self {
        let all = COMMONEST
            .iter()
            .copied()
            .chain(RULE_SETS)
            .unique_by(|set| set.index());
        let mut votes = Vec::from_iter(all.filter(|set| set.is_won_as_usual()).map(|set| (set, 0)));
        let mut voters = 0;
        for game in sample(games) {
            let may_vote = against_tags || stated_rules(&game) == Ok(None);
            if game.is_in_letters() != Some(letters) || game.is_fragment || !may_vote {
                continue;
            }
            voters += 1;
            for (set, count) in &mut votes {
                let fits = may_be(set, &game) && replay(&game, Rules::new(set)).fault.is_none();
                *count += usize::from(fits);
            }
        }
        let uses_such_names = |set: &RuleSet| (set.naming == Naming::Algebraic) == letters;
        let merit = |&(set, count): &(&RuleSet, usize)| (count, uses_such_names(set));
        votes.sort_by_key(|vote| Reverse(merit(vote)));
        let (best, most) = (merit(&votes[0]), votes[0].1);
        let nearly_all = 10 * most >= 8 * voters;
        let tied = if nearly_all {
            votes.iter().filter(|vote| merit(vote) == best).count()
        } else {
            // A mixed file says nothing about any one of its games.
            votes.sort_by_key(|(set, _)| !uses_such_names(set));
            votes.iter().filter(|(set, _)| uses_such_names(set)).count()
        };
        Self {
            sets: votes.into_iter().map(|(set, _)| set).collect(),
            tied,
            agreed: nearly_all && most > 1,
        }
    }

    fn replay(&self, game: &Parsed) -> (Replayed, Option<Warning>) {
        let (mut fitting, mut failed) = (Vec::new(), Vec::new());
        let mut first_fit = None;
        // One game alone is little evidence against a rule set that its tags speak of.
        let favoured = if self.agreed {
            Vec::new()
        } else {
            hinted(game)
        };
        for (rank, &set) in self.sets.iter().enumerate() {
            let is_last_resort = rank >= self.tied && !favoured.contains(&set);
            if is_last_resort && (!fitting.is_empty() || game.is_fragment) {
                continue;
            }
            if !may_be(set, game) {
                continue;
            }
            let replayed = replay(game, Rules::new(set));
            if replayed.fault.is_some() {
                failed.push(Trial::of(&replayed));
            } else if is_last_resort {
                let warning = self.agreed.then_some(Warning::OtherRules(set.name));
                return (replayed, warning);
            } else {
                fitting.push(Trial::of(&replayed));
                first_fit.get_or_insert(replayed);
            }
        }
        keep_hinted(&mut fitting, game);
        let set = fitting
            .first()
            .map_or_else(|| self.explains_best(&failed), Trial::set);
        let at_hand = first_fit.filter(|replayed| replayed.end().standing().rules.set == set);
        let replayed = at_hand.unwrap_or_else(|| replay(game, Rules::new(set)));
        (replayed, doubt(&fitting, game))
    }

    /// The file's own rules explain a mistake best, unless the game is plainly of another kind.
    fn explains_best(&self, failed: &[Trial]) -> &'static RuleSet {
        let own = failed
            .first()
            .filter(|first| self.agreed && first.events >= 2);
        let furthest = || failed.iter().min_by_key(|trial| Reverse(trial.stopped_at));
        own.or_else(furthest).map_or(self.sets[0], Trial::set)
    }
}

/// Lets words in the tags choose among the rule sets that fit.
fn keep_hinted(fitting: &mut Vec<Trial>, game: &Parsed) {
    if fitting.len() > 1 {
        let hinted = hinted(game);
        let is_hinted = |trial: &Trial| hinted.contains(&trial.set());
        if fitting.iter().any(is_hinted) {
            fitting.retain(is_hinted);
        }
    }
}

fn doubt(fitting: &[Trial], game: &Parsed) -> Option<Warning> {
    let [first, _, ..] = fitting else { return None };
    let can_go_on = !first.end.is_over() && (game.stated_result().is_none() || first.events == 0);
    Some(Warning::SeveralRules {
        fitting: fitting.iter().map(Trial::set).collect(),
        matters: can_go_on || !fitting.iter().all(|other| other.ends_like(first)),
    })
}

impl Inference {
    /// Replays under the rules that the user chose, or the tags state, or the game fits.
    pub fn replay(
        &self,
        games: &Games,
        game: &Parsed,
        chosen: Option<Rules>,
    ) -> (Replayed, Option<Warning>) {
        let rules = match (chosen, stated_rules(game)) {
            // Naming the rule set that the file names anyway keeps the file's options.
            (Some(chosen), Ok(Some(stated))) if chosen == Rules::new(stated.set) => stated,
            (Some(rules), _) => rules,
            (None, Ok(Some(rules))) => return self.replay_as_stated(games, game, rules),
            (None, Ok(None)) => return self.ranking(games, game, false).replay(game),
            (None, Err(fault)) => return (Replayed::refused(Rules::default(), fault), None),
        };
        (replay(game, rules), None)
    }

    /// The rule set that a whole file agrees on, for a game that names none.
    pub fn agreed(&self, games: &Games, game: &Parsed) -> Option<&'static RuleSet> {
        let ranking = (stated_rules(game) == Ok(None)).then(|| self.ranking(games, game, false))?;
        ranking.agreed.then_some(ranking.sets[0])
    }

    /// A tag that fits none of the file's games gives way to a rule set that fits.
    fn replay_as_stated(
        &self,
        games: &Games,
        game: &Parsed,
        rules: Rules,
    ) -> (Replayed, Option<Warning>) {
        let replayed = replay(game, rules);
        let may_be_other_rules = match &replayed.fault {
            Some((_, Fault::Move { cause, .. })) => {
                !matches!(cause, MoveError::Ambiguous(_) | MoveError::Unreadable)
            }
            Some((_, Fault::Position(_))) => true,
            _ => false,
        };
        if may_be_other_rules
            && game.tag(&["DamaRules"]).is_none()
            && !self.is_rightly_named(games, rules)
        {
            let (other, _) = self.ranking(games, game, true).replay(game);
            if other.fault.is_none() {
                let (stated, used) = (rules.set.name, other.end().standing().rules.set.name);
                return (other, Some(Warning::WrongRules { stated, used }));
            }
        }
        (replayed, None)
    }

    fn is_rightly_named(&self, games: &Games, rules: Rules) -> bool {
        let fits = |game: Parsed| {
            game.first_move().is_some()
                && stated_rules(&game) == Ok(Some(rules))
                && replay(&game, rules).fault.is_none()
        };
        *self.is_rightly_named[rules.set.index()].get_or_init(|| sample(games).any(fits))
    }

    fn ranking(&self, games: &Games, game: &Parsed, against_tags: bool) -> &Ranking {
        let like_the_first_games = || {
            let mut first_games = 0..games.count().min(20);
            first_games.find_map(|index| games.parsed(index).is_in_letters()) == Some(true)
        };
        let letters = game
            .is_in_letters()
            .unwrap_or_else(|| *self.is_in_letters.get_or_init(like_the_first_games));
        let rankings = if against_tags {
            &self.rankings_against_tags
        } else {
            &self.rankings
        };
        rankings[usize::from(letters)].get_or_init(|| Ranking::of(games, letters, against_tags))
    }
}
