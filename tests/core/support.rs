use dama::{
    engine::Turn,
    game::{Event, Game},
    notation::{Strictness, fen},
    rules::{
        Blocked, Captures, Color, Men, Piece, Position, RULE_SETS, RuleSet, Rules, SLOVAK, Square,
    },
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn game_with(rules: Rules, position: &str, actions: &str) -> Game {
    let start = match position {
        "start" => rules.start(),
        text => fen::parse(rules.set, text, Strictness::OwnNames).unwrap(),
    };
    let mut game = Game::from_position(rules, start);
    for action in actions.split_whitespace() {
        game.act(action)
            .unwrap_or_else(|cause| panic!("{action}: {cause}"));
    }
    game
}

pub fn game(set: &'static RuleSet, position: &str, actions: &str) -> Game {
    game_with(Rules::new(set), position, actions)
}

pub fn fen_of(game: &Game) -> String {
    fen::write(game.rules().set, game.position())
}

pub fn square(name: &str) -> Square {
    SLOVAK.parse_square(name).unwrap()
}

/// Every rule set, with the Slovak one and its options about half of the time.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let set = prop_oneof![Just(&SLOVAK), prop::sample::select(&RULE_SETS[..])];
    (set, any::<[bool; 2]>(), 0..4).prop_map(|(set, [loss, twelve], captures)| {
        Rules::new(set).with_options(
            loss.then_some(Blocked::Loss),
            (captures == 0).then_some(Captures::Compulsory),
            twelve.then_some(Men::Twelve),
        )
    })
}

/// Pieces scattered anywhere, each a king with the given chance.
pub fn scattered(set: &RuleSet, counts: [usize; 2], kings: f64, random: &mut Pcg64) -> Position {
    let squares: Vec<_> = set.board.squares.into_iter().collect();
    let mut position = Position::empty(*Color::BOTH.choose(random).unwrap());
    for (color, count) in Color::BOTH.into_iter().zip(counts) {
        while (position.side(color).len() as usize) < count {
            let piece = Piece {
                color,
                king: random.random_bool(kings),
            };
            position
                .place(set, *squares.choose(random).unwrap(), piece)
                .ok();
        }
    }
    position
}

/// A careless game: any turn at all, now and then a change of option, and sometimes an early end.
pub fn random_game(rules: Rules, seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut game = if random.random_bool(0.4) {
        let counts = [random.random_range(1..10), random.random_range(1..10)];
        Game::from_position(rules, scattered(rules.set, counts, 0.4, &mut random))
    } else {
        Game::new(rules)
    };
    for _ in 0..random.random_range(0..160) {
        if game.is_over() {
            return game;
        }
        let turn = Turn::all(&game.rules(), game.state())
            .choose(&mut random)
            .unwrap()
            .clone();
        for event in turn.events() {
            game.apply(event).unwrap();
            if random.random_bool(0.02) && !game.is_over() {
                game.choose_blocked(*[Blocked::Draw, Blocked::Loss].choose(&mut random).unwrap());
            }
        }
    }
    let mut endings = vec![None, None, Some(Event::OutOfTime)];
    endings.extend(Color::BOTH.map(|loser| Some(Event::Resignation(loser))));
    endings.extend(game.draw_available().then_some(Some(Event::Agreement)));
    endings.extend(game.claim().map(|claim| Some(Event::Claim(claim))));
    if let (false, Some(ending)) = (game.is_over(), endings.choose(&mut random).unwrap().clone()) {
        game.apply(ending).unwrap();
    }
    game
}
