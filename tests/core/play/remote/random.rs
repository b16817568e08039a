//! Games over a line that drops, delays and repeats, between ends that are killed at any moment.

use std::collections::HashMap;

use dama::{
    game::Event,
    play::{
        Action, BoardAction, GameAction, Input, JobKind, LinkStatus, NewGame, RemoteAction,
        StorageAction,
    },
    rules::Rules,
};
use proptest::prelude::*;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use super::towns::{GUEST, INVITER, Towns, terms};
use crate::support::{any_rules, seeded};

const STEPS: usize = 500;

fn play_anything(towns: &mut Towns, end: usize, random: &mut Pcg64) {
    let game = towns.ends[end].game();
    let set = game.rules().set;
    let huffs = game
        .huffable()
        .into_iter()
        .map(|square| format!("huff:{}", set.name_of(square)));
    let moves = game.moves().into_iter().map(|mv| set.write(&mv));
    if let Some(text) = Vec::from_iter(huffs.chain(moves)).choose(random) {
        towns.ends[end].type_moves(text);
    }
}

fn step(towns: &mut Towns, random: &mut Pcg64) {
    let end = random.random_range(0..2);
    let message = random.random_range(0..towns.in_flight.len().max(1));
    let has_message = !towns.in_flight.is_empty();
    let actions: [Action; 6] = [
        BoardAction::Undo.into(),
        BoardAction::Draw.into(),
        StorageAction::PlayAgain.into(),
        RemoteAction::AcceptRequest.into(),
        RemoteAction::AcceptRequest.into(),
        RemoteAction::DeclineRequest.into(),
    ];
    match random.random_range(0..200) {
        0..45 => play_anything(towns, end, random),
        45..80 => towns.ends[end].send(*actions.choose(random).unwrap()),
        80 => {
            let side = towns.meeting(end).side();
            towns.ends[end].send(GameAction::Resign);
            towns.ends[end].send(Input::Resign(side));
        }
        81..145 if has_message => {
            let message = towns.in_flight.remove(message);
            towns.deliver(message);
        }
        145..150 if has_message => towns.deliver(towns.in_flight[message].clone()),
        150..155 if has_message => _ = towns.in_flight.remove(message),
        155..158 => towns.restart(end),
        158 => {
            towns.stop_server();
            towns.is_server_up = true;
        }
        159..163 => towns.ends[end].held.push(JobKind::Autosaving),
        163..178 => towns.ends[end].release(JobKind::Autosaving),
        _ => towns.wait(1),
    }
    towns.pump();
}

/// Returns how many games, take-backs and events there were.
fn play(rules: Rules, seed: u64) -> [usize; 3] {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut towns = Towns::playing(
        NewGame {
            has_clock: random.random(),
            ..terms(rules)
        },
        false,
    );
    towns.delivers = false;
    // For each game and number of take-backs, the longest log that an end has stored.
    let mut stored: HashMap<(u32, u32), Vec<Event>> = HashMap::new();
    let log = |towns: &Towns, end: usize| {
        let meeting = towns.meeting(end);
        let events = Vec::from_iter(towns.ends[end].game().log().cloned());
        ((meeting.round, meeting.take_backs), events)
    };
    for _ in 0..STEPS {
        step(&mut towns, &mut random);
        for end in [INVITER, GUEST] {
            assert!(
                !matches!(towns.status(end), LinkStatus::Stopped(_)),
                "{:?}",
                towns.status(end)
            );
            towns.ends[end].requests.clear();
            let (place, events) = log(&towns, end);
            if towns.ends[end].jobs.is_empty() {
                let longest = stored.entry(place).or_default();
                assert!(events.starts_with(longest) || longest.starts_with(&events));
                if events.len() > longest.len() {
                    *longest = events;
                }
            }
        }
    }
    towns.delivers = true;
    towns
        .ends
        .iter_mut()
        .for_each(|end| end.release(JobKind::Autosaving));
    towns.wait(30);
    towns.assert_same_records();
    let (place, events) = log(&towns, INVITER);
    assert_eq!(log(&towns, GUEST).0, place);
    assert!(stored.iter().all(|(&known, longest)| known < place || known == place && events.starts_with(longest)));
    let take_backs = stored.keys().filter(|&&(_, count)| count > 0).count();
    [
        place.0 as usize + 1,
        take_backs,
        stored.values().map(Vec::len).sum(),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_two_records_always_end_equal(rules in any_rules(), seed: u64) {
        play(rules, seed);
    }
}

#[test]
fn such_games_have_moves_take_backs_and_further_rounds() {
    let counts = Vec::from_iter((0..4).map(|seed| play(Rules::default(), seed)));
    let [games, take_backs, events] =
        [0, 1, 2].map(|kind| counts.iter().map(|own| own[kind]).sum::<usize>());
    assert!(games > 4 && take_backs > 0 && events > 40, "{counts:?}");
}
