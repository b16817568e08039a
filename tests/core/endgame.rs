use std::{collections::HashMap, fs, sync::LazyLock};

use dama::{
    endgame::{Stage, Tables, Value, cache},
    engine::Turn,
    game::Game,
    progress::Progress,
    rules::{Blocked, Captures, Color, Rules, SLOVAK, State},
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use crate::support::{game, scattered};

fn build(folder: Option<&std::path::Path>, rules: &Rules, stage: Stage) -> Tables {
    cache::obtain(folder, Tables::empty(rules), stage, &Progress::default())
        .unwrap()
        .tables
}

/// All the tables for the default options, and the files that they were cached in.
static BUILT: LazyLock<(Tables, HashMap<std::ffi::OsString, Vec<u8>>)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let tables = build(Some(folder.path()), &Rules::default(), Stage::FiveKings);
    let files = fs::read_dir(folder.path()).unwrap().map(Result::unwrap);
    (
        tables,
        files
            .map(|file| (file.file_name(), fs::read(file.path()).unwrap()))
            .collect(),
    )
});

pub fn tables() -> &'static Tables {
    &BUILT.0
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

fn check_against_successors(rules: Rules, tables: &Tables, most: usize) {
    let mut random = Pcg64::seed_from_u64(1);
    let probe = |game: &Game| tables.probe(game.state()).unwrap();
    let mut pending_huffs = 0;
    for _ in 0..20_000 {
        let pieces = random.random_range(2..=most);
        let white = random.random_range(1..pieces);
        let kings = if pieces == 5 { 1.0 } else { 0.5 };
        let mut game = Game::from_position(
            rules,
            scattered(&SLOVAK, [white, pieces - white], kings, &mut random),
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
    check_against_successors(Rules::default(), tables(), 5);
}

#[test]
fn values_agree_with_their_successors_under_the_other_options() {
    let rules =
        Rules::default().with_options(Some(Blocked::Loss), Some(Captures::Compulsory), None);
    check_against_successors(rules, &build(None, &rules, Stage::FourPieces), 4);
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored every_option"]
fn values_agree_with_their_successors_under_every_option() {
    for blocked in [Blocked::Draw, Blocked::Loss] {
        for captures in [Captures::Huffing, Captures::Compulsory] {
            let rules = Rules::default().with_options(Some(blocked), Some(captures), None);
            check_against_successors(rules, &build(None, &rules, Stage::FiveKings), 5);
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
fn cached_tables_load_unless_damaged_or_for_other_options() {
    let loaded = |rules: &Rules, harm: &dyn Fn(&mut Vec<u8>)| {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in &BUILT.1 {
            let mut bytes = bytes.clone();
            harm(&mut bytes);
            let name = name
                .to_str()
                .unwrap()
                .replace("draw", &rules.blocked.to_string());
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        cache::load(Some(folder.path()), rules)
    };
    let (rules, state) = (
        Rules::default(),
        *game(&SLOVAK, "W:WKa1,Kc1,Ke1,Kg1:BKb8", "").state(),
    );
    assert_eq!(loaded(&rules, &|_| ()).probe(&state), Some(Value::Win(7)));
    assert_eq!(loaded(&rules, &|bytes| bytes[100_000] ^= 1).stage(), None);
    assert_eq!(
        loaded(&rules, &|bytes| bytes.truncate(bytes.len() - 1)).stage(),
        None
    );
    assert_eq!(
        loaded(
            &Rules {
                blocked: Blocked::Loss,
                ..rules
            },
            &|_| ()
        )
        .stage(),
        None
    );
}

#[test]
fn building_stops_when_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert!(
        cache::obtain(
            None,
            Tables::empty(&Rules::default()),
            Stage::FiveKings,
            &progress
        )
        .is_none()
    );
}
