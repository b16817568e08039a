//! Finds the rule set of a game that does not name one.
//!
//! One short game often fits several, so the whole file votes: the rule set that fits most of its
//! games is tried first.

use std::cmp::Reverse;

use super::{
    Collection, Fault, Warning,
    replay::{Replayed, replay},
    syntax::Parsed,
};
use crate::{
    game::Game,
    notation::{SquareName, excerpt},
    rules::{
        BRAZILIAN, CZECH, ENGLISH, INTERNATIONAL, ITALIAN, POOL, RULE_SETS, RUSSIAN, RuleSet,
        Rules, SLOVAK, SPANISH,
    },
};

const VOTERS: usize = 120;

/// The commonest in files come first.
static CANDIDATES: [&RuleSet; 9] = [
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
static HINTS: [(&RuleSet, &[&str]); 9] = [
    (&SLOVAK, &["slovak", "slovensk"]),
    (&CZECH, &["czech", "ceska", "česk"]),
    (&RUSSIAN, &["russian", "shashki", "русск"]),
    (&BRAZILIAN, &["brazil", "brasil", "бразил"]),
    (&POOL, &["pool"]),
    (&ITALIAN, &["italian", "bianco"]),
    (&SPANISH, &["spanish", "español", "espanol"]),
    (&ENGLISH, &["english", "american", "checkers"]),
    (&INTERNATIONAL, &["international", "internazional", "10x10"]),
];

pub struct Ranking {
    /// The best first.
    sets: Vec<&'static RuleSet>,
    /// How many of the first sets the file gives no reason to choose between.
    tied: usize,
    /// Several games voted, and nearly all fit the first set.
    agreed: bool,
}

/// `None` for a game that names no square.
fn in_letters(game: &Parsed) -> Option<bool> {
    Some(matches!(game.first_name()?, SquareName::Place { .. }))
}

/// The rules that the tags state, or the tag at fault.
fn stated_rules(game: &Parsed) -> Result<Option<Rules>, (usize, Fault)> {
    let variant = game
        .tag(&["Variant"])
        .filter(|_| game.tag(&["GameType"]).is_none());
    let named = game
        .tag(&["DamaRules"])
        .or(variant)
        .and_then(|name| RuleSet::named(name).ok());
    let set = match (named, game.tag_at(&["GameType"])) {
        (Some(set), _) => set,
        (None, None) => return Ok(None),
        (None, Some((game_type, offset))) => {
            let number = |text: &str| {
                text.split(',')
                    .next()
                    .map(|number| number.trim().to_owned())
            };
            // Searching from the end finds Czech, not Slovak, for their shared number.
            let found = RULE_SETS
                .into_iter()
                .rev()
                .find(|set| number(set.game_type) == number(game_type));
            let found = found.or_else(|| RuleSet::named(game_type.trim()).ok());
            found.ok_or_else(|| (offset, Fault::GameType(excerpt(game_type))))?
        }
    };
    fn option<T: std::str::FromStr<Err: Into<Fault>>>(
        game: &Parsed,
        tag: &str,
    ) -> Result<Option<T>, (usize, Fault)> {
        let parse = |(value, offset): (&str, _)| {
            excerpt(value)
                .parse()
                .map_err(|cause: T::Err| (offset, cause.into()))
        };
        game.tag_at(&[tag]).map(parse).transpose()
    }
    let (blocked, captures) = (option(game, "DamaBlocked")?, option(game, "DamaCaptures")?);
    Ok(Some(Rules::new(set).with_options(
        blocked,
        captures,
        option(game, "DamaMen")?,
    )))
}

fn hinted(game: &Parsed) -> Vec<&'static RuleSet> {
    let mut words = game
        .tag(&["Bianco"])
        .map_or(String::new(), |_| "bianco ".into());
    for tag in ["Variant", "Rules", "Game", "Event", "Dati"] {
        words += &(game.tag(&[tag]).unwrap_or_default().to_lowercase() + " ");
    }
    let mentions = |hint: &&str| {
        words
            .split(|c: char| !c.is_alphanumeric())
            .any(|w| w.starts_with(hint))
    };
    HINTS
        .iter()
        .filter(|(_, hints)| hints.iter().any(mentions))
        .map(|&(set, _)| set)
        .collect()
}

/// With huffing almost any moves from a set-up are legal, which would hide real mistakes.
fn may_be(set: &'static RuleSet, game: &Parsed) -> bool {
    !Rules::new(set).huffing() || game.tag(&["FEN"]).is_none() || hinted(game).contains(&set)
}

impl Collection {
    fn ranking(&self, letters: bool) -> &Ranking {
        self.rankings[usize::from(letters)].get_or_init(|| {
            let voters = (0..self.count()).step_by(self.count().div_ceil(VOTERS));
            let mut voters: Vec<_> = voters.map(|index| self.parsed(index)).collect();
            voters.retain(|game| {
                in_letters(game) == Some(letters)
                    && !game.is_fragment
                    && matches!(stated_rules(game), Ok(None))
            });
            let sample = if letters {
                SquareName::Place { rank: 0, file: 0 }
            } else {
                SquareName::Number(1)
            };
            let votes = |set: &'static RuleSet| {
                let fits = |game: &&Parsed| {
                    may_be(set, game) && replay(game, Rules::new(set)).fault.is_none()
                };
                voters.iter().filter(fits).count()
            };
            let mut scored = CANDIDATES.map(|set| ((votes(set), set.uses(sample)), set));
            scored.sort_by_key(|&(score, _)| Reverse(score));
            let best = scored[0].0;
            let nearly_all = 10 * best.0 >= 8 * voters.len();
            let tied = if nearly_all {
                scored.iter().filter(|(score, _)| *score == best).count()
            } else {
                // A mixed file says nothing about any one of its games.
                scored.sort_by_key(|&((_, own_names), _)| !own_names);
                scored
                    .iter()
                    .filter(|((_, own_names), _)| *own_names)
                    .count()
            };
            Ranking {
                sets: scored.map(|(_, set)| set).into(),
                tied,
                agreed: nearly_all && best.0 > 1,
            }
        })
    }

    pub(super) fn replay_under_best_rules(
        &self,
        game: &Parsed,
        chosen: Option<Rules>,
    ) -> (Replayed, Option<Warning>) {
        let rules = match (chosen, stated_rules(game)) {
            // Naming the rule set that the file names anyway keeps the file's options.
            (Some(chosen), Ok(Some(stated))) if chosen == Rules::new(stated.set) => stated,
            (Some(rules), _) | (None, Ok(Some(rules))) => rules,
            (None, Ok(None)) => return self.infer(game),
            (None, Err(fault)) => {
                return (
                    Replayed {
                        game: Game::new(Rules::default()),
                        fault: Some(fault),
                    },
                    None,
                );
            }
        };
        (replay(game, rules), None)
    }

    fn infer(&self, game: &Parsed) -> (Replayed, Option<Warning>) {
        let like_the_file =
            || (0..self.count().min(20)).find_map(|index| in_letters(&self.parsed(index)));
        let ranking = self.ranking(in_letters(game).or_else(like_the_file).unwrap_or(false));
        let (mut fitting, mut failed) = (Vec::new(), Vec::new());
        for (rank, &set) in ranking.sets.iter().enumerate() {
            if rank >= ranking.tied && (!fitting.is_empty() || game.is_fragment) {
                break;
            }
            if may_be(set, game) {
                let replayed = replay(game, Rules::new(set));
                if replayed.fault.is_none() && rank >= ranking.tied {
                    return (
                        replayed,
                        ranking.agreed.then_some(Warning::OtherRules(set.name)),
                    );
                }
                if replayed.fault.is_none() {
                    &mut fitting
                } else {
                    &mut failed
                }
                .push(replayed);
            }
        }
        if fitting.is_empty() {
            // The file's own rules explain a mistake best, unless the game is plainly of another kind.
            let progress = |replayed: &Replayed| replayed.game.log().len();
            let own = ranking.agreed && failed.first().is_some_and(|first| progress(first) >= 2);
            let read_so_far =
                |replayed: &Replayed| replayed.fault.as_ref().map(|(offset, _)| *offset);
            if !own {
                failed.sort_by_key(|replayed| Reverse(read_so_far(replayed)));
            }
            let first = failed.into_iter().next();
            return (
                first.unwrap_or_else(|| replay(game, Rules::new(ranking.sets[0]))),
                None,
            );
        }
        let set_of = |replayed: &Replayed| replayed.game.rules().set;
        if fitting.len() > 1 {
            let hinted = hinted(game);
            if fitting
                .iter()
                .any(|replayed| hinted.contains(&set_of(replayed)))
            {
                fitting.retain(|replayed| hinted.contains(&set_of(replayed)));
            }
        }
        let warning = (fitting.len() > 1).then(|| {
            let end = |replayed: &Replayed| {
                (
                    set_of(replayed).mirrored,
                    *replayed.game.position(),
                    replayed.game.outcome(),
                )
            };
            let playable = !fitting[0].game.is_over()
                && (game.stated_result().is_none() || fitting[0].game.log().is_empty());
            let matters = playable || fitting.iter().any(|other| end(other) != end(&fitting[0]));
            Warning::SeveralRules {
                fitting: fitting.iter().map(set_of).collect(),
                matters,
            }
        });
        (fitting.swap_remove(0), warning)
    }
}
