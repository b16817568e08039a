use dama::{
    engine::Turn,
    formats::{
        CollectionEdit, Place, Snapshot, decode,
        pdn::{self, Collection, Reading},
        store::Store,
    },
    game::{Event, Game, NodeId, Note, Record},
    notation::{Strictness, fen},
    progress::Progress,
    rules::{
        Blocked, Captures, Color, INTERNATIONAL, Men, Piece, Position, Priority, RULE_SETS,
        RuleOptions, RuleSet, Rules, SLOVAK, Square,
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
    (set, any::<[bool; 3]>(), 0..4).prop_map(|(set, [loss, twelve, king], captures)| {
        Rules::new(set).with_options(RuleOptions {
            blocked: loss.then_some(Blocked::Loss),
            captures: (captures == 0).then_some(Captures::Compulsory),
            men: twelve.then_some(Men::Twelve),
            priority: king.then_some(Priority::King),
        })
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
    endings.extend(
        game.standing()
            .draw_available()
            .then_some(Some(Event::Agreement)),
    );
    endings.extend(game.claim().map(|claim| Some(Event::Claim(claim))));
    if let (false, Some(ending)) = (game.is_over(), endings.choose(&mut random).unwrap().clone()) {
        game.apply(ending).unwrap();
    }
    game
}

/// A game in which players went back now and then, made notes, and tried something else.
pub fn random_tree(rules: Rules, seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(!seed);
    let mut game = random_game(rules, seed);
    for number in 0..random.random_range(0..12) {
        let text = format!("note {number}");
        let notes = [Note::Comment(text.into()), Note::Mark("$14".into())];
        game.annotate(game.present()).notes = notes[..random.random_range(1..=2)].into();
        for _ in 0..random.random_range(1..8) {
            game.undo();
        }
        for _ in 0..random.random_range(0..6) {
            let turns = Turn::all(&game.rules(), game.state());
            if let Some(turn) = turns.choose(&mut random).filter(|_| !game.is_over()) {
                turn.events().for_each(|event| game.apply(event).unwrap());
            }
        }
    }
    game
}

/// Every line from the start to its end, the first children first.
pub fn lines(game: &Game) -> Vec<String> {
    let (tree, set) = (game.tree(), game.rules().set);
    let word = |id: NodeId| match tree[id].event()? {
        Event::Move(mv) => Some(set.write(mv)),
        Event::Huff(square) => Some(format!("huff:{}", set.name_of(*square))),
        _ => Some("…".into()),
    };
    let line = |end| {
        let mut words: Vec<_> = tree.path_to_root(end).filter_map(word).collect();
        words.reverse();
        words.join(" ")
    };
    let ends = tree
        .subtree(NodeId::ROOT)
        .filter(|&id| tree[id].children().is_empty());
    ends.map(line).collect()
}

pub fn collection(text: impl Into<Vec<u8>>) -> Collection {
    Collection::parse(decode(text.into()), &Progress::default()).unwrap()
}

/// Puts one game into a place of a collection, or after its last game.
pub fn filing(record: &Record, place: Option<Place>) -> CollectionEdit {
    let text = pdn::write(record);
    CollectionEdit {
        added: place.is_none().then(|| text.clone()).into_iter().collect(),
        replaced: place.map(|place| (place, text)).into_iter().collect(),
        ..CollectionEdit::default()
    }
}

/// All that My Games holds, the last to be changed first.
pub fn my_games(store: &Store) -> Vec<Snapshot> {
    let games = store.my_games().list().games;
    games
        .iter()
        .map(|game| store.my_games().read(&game.name).unwrap())
        .collect()
}

/// The comments of every line.
pub fn comments(game: &Game) -> Vec<String> {
    let nodes = game.tree().subtree(NodeId::ROOT);
    let comments = nodes.map(|id| game.tree()[id].annotation().comment);
    comments.filter(|comment| !comment.is_empty()).collect()
}

pub fn read_all(text: &str) -> Vec<Reading> {
    let games = collection(text);
    (0..games.count())
        .map(|index| games.read(index, None))
        .collect()
}

#[track_caller]
pub fn read_one(text: &str) -> Reading {
    let mut all = read_all(text);
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

/// A PDN game that reads without an error.
#[track_caller]
pub fn good(text: &str) -> Record {
    let reading = read_one(text);
    assert_eq!(reading.error, None, "{text}");
    reading.record
}

/// A game that reads with no error and no warning.
#[track_caller]
pub fn clean(text: &str) -> Record {
    let reading = read_one(text);
    assert_eq!((reading.error, reading.warnings), (None, vec![]), "{text}");
    reading.record
}

/// White's second move loses two men to a combination.
pub fn blundered_game() -> Game {
    game(&INTERNATIONAL, "start", "32-28 18-23 37-32 resign")
}
