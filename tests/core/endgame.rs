use std::{
    collections::HashMap,
    fs,
    path::Path,
    sync::{LazyLock, OnceLock},
};

use dama::{
    endgame::{BuildError, Stage, Tables, Value, cache},
    engine::Turn,
    game::{Game, Situation},
    progress::Progress,
    rules::{
        Blocked, Captures, Color, ENGLISH, Priority, RULE_SETS, RUSSIAN, RuleOptions, RuleSet,
        Rules, SLOVAK, State,
    },
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use crate::support::{game, scattered};

fn build(folder: Option<&Path>, rules: &Rules, stage: Stage) -> Tables {
    cache::obtain(folder, Tables::empty(rules), stage, &Progress::default())
        .unwrap()
        .tables
}

/// For the default rules, up to five kings.
pub fn tables() -> &'static Tables {
    static BUILT: LazyLock<Tables> =
        LazyLock::new(|| build(None, &Rules::default(), Stage::FiveKings));
    &BUILT
}

/// Up to four pieces.
pub fn tables_of(set: &'static RuleSet) -> &'static Tables {
    static BUILT: [OnceLock<Tables>; RULE_SETS.len()] =
        [const { OnceLock::new() }; RULE_SETS.len()];
    BUILT[set.index()].get_or_init(|| build(None, &Rules::new(set), Stage::FourPieces))
}

/// More is better for the side to move.
fn merit(value: Value) -> i32 {
    match value {
        Value::Win(turns) => 1000 - i32::from(turns),
        Value::Draw => 0,
        Value::Loss(turns) => i32::from(turns) - 1000,
    }
}

/// The value that a game's successors give it, each reached through the real referee.
fn by_successors(game: &Game, mut value: impl FnMut(&Game) -> Value) -> Value {
    let ended = |game: &Game, mover: Color, turns| {
        game.outcome().map(|outcome| match outcome.winner {
            None => Value::Draw,
            Some(winner) if winner == mover => Value::Win(turns),
            Some(_) => Value::Loss(turns),
        })
    };
    let after = |turn: Turn| {
        let mut next = game.clone();
        turn.play(&mut next).unwrap();
        ended(&next, game.turn(), 1).unwrap_or_else(|| match value(&next) {
            Value::Win(turns) => Value::Loss(turns + 1),
            Value::Draw => Value::Draw,
            Value::Loss(turns) => Value::Win(turns + 1),
        })
    };
    ended(game, game.turn(), 0).unwrap_or_else(|| {
        Turn::all(&game.rules(), game.state())
            .into_iter()
            .map(after)
            .max_by_key(|&value| merit(value))
            .unwrap()
    })
}

fn check_against_successors(rules: Rules, tables: &Tables) {
    let most = if tables.stage() > Some(Stage::FourPieces) {
        5
    } else {
        4
    };
    let mut random = Pcg64::seed_from_u64(1);
    let probe = |game: &Game| tables.probe(game.state()).unwrap();
    let mut pending_huffs = 0;
    for _ in 0..20_000 {
        let pieces = random.random_range(2..=most);
        let white = random.random_range(1..pieces);
        let kings = if pieces == 5 && tables.stage() == Some(Stage::FiveKings) {
            1.0
        } else {
            0.5
        };
        let mut game = Game::from_position(
            rules,
            scattered(rules.set, [white, pieces - white], kings, &mut random),
        );
        assert_eq!(probe(&game), by_successors(&game, probe), "{game:?}");
        if let Some(mv) = game.moves().first() {
            game.play(&mv.route).unwrap();
            assert_eq!(probe(&game), by_successors(&game, probe), "{game:?}");
            pending_huffs += usize::from(game.huffable().any());
        }
    }
    assert_eq!(pending_huffs > 500, rules.huffing());
}

#[test]
fn values_agree_with_their_successors() {
    check_against_successors(Rules::default(), tables());
}

#[test]
fn values_agree_with_their_successors_under_the_other_options() {
    let rules = Rules::default().with_options(RuleOptions {
        blocked: Some(Blocked::Loss),
        captures: Some(Captures::Compulsory),
        ..RuleOptions::default()
    });
    check_against_successors(rules, &build(None, &rules, Stage::FourPieces));
}

#[test]
fn values_agree_with_their_successors_where_the_king_has_priority() {
    let rules = Rules::default().with_options(RuleOptions {
        priority: Some(Priority::King),
        ..RuleOptions::default()
    });
    assert!(!tables().suit(&rules));
    check_against_successors(rules, &build(None, &rules, Stage::FourPieces));
}

#[test]
fn values_agree_with_their_successors_in_every_other_rule_set() {
    for set in RULE_SETS.into_iter().filter(|set| !set.offers_options) {
        check_against_successors(Rules::new(set), tables_of(set));
    }
}

/// Plays some turns that take nothing and leave the game won, and so bring a claim nearer.
fn dawdle(game: &mut Game, tables: &Tables, random: &mut Pcg64) {
    for _ in 0..random.random_range(0..28) {
        let quiet = Turn::all(&game.rules(), game.state())
            .into_iter()
            .filter(|turn| turn.taken().is_empty());
        let longest = quiet
            .filter(|turn| !Situation::of(game).after(turn).is_claim_due())
            .filter_map(|turn| {
                Some((
                    tables
                        .probe(&turn.after(&game.rules(), game.state()))?
                        .turns()?,
                    turn,
                ))
            })
            .max_by_key(|&(turns, _)| turns);
        let Some((_, turn)) = longest else { return };
        turn.play(game).unwrap();
    }
}

#[test]
fn a_win_is_free_of_claims_only_if_no_defence_can_reach_one() {
    let (mut random, tables) = (Pcg64::seed_from_u64(4), tables_of(&RUSSIAN));
    let mut seen = [0, 0];
    for counts in [[2, 1], [3, 1]].repeat(300) {
        let mut game = Game::from_position(
            Rules::new(&RUSSIAN),
            scattered(&RUSSIAN, counts, 0.8, &mut random),
        );
        dawdle(&mut game, tables, &mut random);
        let is_doubtful = tables.claim_may_come_first(&Situation::of(&game));
        while let Some(value) = tables
            .probe(game.state())
            .filter(|&value| value != Value::Draw && !game.is_over())
        {
            // The winner takes a quickest way that is still free of claims, and the loser the longest.
            let mut next: Vec<_> = Turn::all(&game.rules(), game.state())
                .iter()
                .map(|turn| {
                    let mut next = game.clone();
                    turn.play(&mut next).unwrap();
                    next
                })
                .collect();
            let merit_of = |next: &Game| merit(tables.probe(next.state()).unwrap());
            let best = next.iter().map(merit_of).min().unwrap();
            next.retain(|next| merit_of(next) == best);
            let is_free =
                |next: &Game| is_doubtful || !tables.claim_may_come_first(&Situation::of(next));
            let chosen = next.iter().position(is_free).unwrap();
            game = next.swap_remove(chosen);
            if game.claim().is_some() {
                assert!(is_doubtful, "{value:?} in {game:?}");
                seen[0] += 1;
                break;
            }
            seen[1] += usize::from(!is_doubtful && value.turns() == Some(12));
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored every_option"]
fn values_agree_with_their_successors_under_every_option() {
    for blocked in [Blocked::Draw, Blocked::Loss] {
        for captures in [Captures::Huffing, Captures::Compulsory] {
            let rules = Rules::default().with_options(RuleOptions {
                blocked: Some(blocked),
                captures: Some(captures),
                ..RuleOptions::default()
            });
            check_against_successors(rules, &build(None, &rules, Stage::FivePieces));
        }
    }
}

/// Plain minimax, in which whatever is not over within `turns` is a draw.
fn exhaustive(game: &Game, turns: u8, known: &mut HashMap<(State, u8), Value>) -> Value {
    if turns == 0 {
        return Value::Draw;
    }
    if let Some(&value) = known.get(&(*game.state(), turns)) {
        return value;
    }
    let value = by_successors(game, |next| exhaustive(next, turns - 1, known));
    known.insert((*game.state(), turns), value);
    value
}

#[test]
fn small_endings_agree_with_an_exhaustive_search() {
    const HORIZON: u8 = 7;
    let (mut random, mut known, mut decided) = (Pcg64::seed_from_u64(2), HashMap::new(), 0);
    for counts in [[1, 1], [2, 1], [1, 2]].repeat(50) {
        let game = Game::from_position(
            Rules::default(),
            scattered(&SLOVAK, counts, 0.4, &mut random),
        );
        let within_horizon = match tables().probe(game.state()).unwrap() {
            Value::Win(turns) | Value::Loss(turns) if turns > HORIZON => Value::Draw,
            value => value,
        };
        assert_eq!(
            exhaustive(&game, HORIZON, &mut known),
            within_horizon,
            "{game:?}"
        );
        decided += usize::from(within_horizon != Value::Draw);
    }
    assert!(decided > 30, "{decided}");
}

#[test]
fn positions_outside_the_tables_are_unknown() {
    assert_eq!(
        tables().probe(game(&SLOVAK, "W:WKa1,Kc1,Ke1,g1:BKb8", "").state()),
        None
    );
    assert_eq!(
        Tables::empty(&Rules::default()).probe(game(&SLOVAK, "W:WKa1:BKb8", "").state()),
        None
    );
}

#[test]
fn cached_tables_load_unless_damaged_or_for_other_rules() {
    let (folder, rules) = (TempDir::new().unwrap(), Rules::default());
    build(Some(folder.path()), &rules, Stage::ThreePieces);
    let load =
        |rules: &Rules| cache::load(Some(folder.path()), Tables::empty(rules), Stage::FivePieces);
    let state = *game(&SLOVAK, "W:WKa1,Kc1:Ba7", "").state();
    assert_eq!(
        (load(&rules).stage(), load(&rules).probe(&state)),
        (Some(Stage::ThreePieces), tables().probe(&state))
    );

    let own = folder.path().join("slovak-huffing-draw-v2");
    let (file, other) = (
        own.join("0210.gz"),
        folder.path().join("english-compulsory-loss-v2"),
    );
    let whole = fs::read(&file).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() - 1]] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(load(&rules).stage(), None);
    }
    fs::write(&file, &whole).unwrap();
    fs::rename(own, other).unwrap();
    assert_eq!(load(&Rules::new(&ENGLISH)).stage(), None);
}

#[test]
fn building_stops_when_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    let result = cache::obtain(
        None,
        Tables::empty(&Rules::default()),
        Stage::FiveKings,
        &progress,
    );
    assert_eq!(result.err(), Some(BuildError::Cancelled));
}
