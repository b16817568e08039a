//! Variations: the referee replays them, and both formats keep them.

use dama::{
    formats::{
        kpr,
        pdn::{self, Warning},
    },
    game::{Game, NodeId, Note, Record},
    rules::SLOVAK,
};
use proptest::prelude::*;

use crate::support::{any_rules, game, good, lines, random_tree, read_one, seeded};

fn all_notes(game: &Game) -> Vec<Note> {
    let nodes = game.tree().subtree(NodeId::ROOT);
    nodes.flat_map(|id| game.tree()[id].notes.clone()).collect()
}

#[test]
fn nested_variations_branch_where_they_stand() {
    let record = good("1. 32-28 19-23 (1... 18-22 2. 37-32 (2. 31-27)) (1... 17-21) 2. 28x19 *");
    assert_eq!(
        lines(&record.game),
        [
            "32-28 19-23 28x19",
            "32-28 18-22 37-32",
            "32-28 18-22 31-27",
            "32-28 17-21"
        ]
    );
    assert_eq!(record.game.variations(), 3);
}

#[test]
fn a_variation_is_kept_as_text_from_its_illegal_move_on() {
    let cases = [
        (
            "(1. 33-28 18-23 2. 28-21 {why} 16x27)",
            &["32-28 19-23", "33-28 18-23"][..],
            Note::Unplayed("28-21 {why} 16x27".into()),
        ),
        (
            "(1. 33-22 18x27)",
            &["32-28 19-23"],
            Note::Variation("1. 33-22 18x27".into()),
        ),
    ];
    for (variation, played, kept) in cases {
        let reading = read_one(&format!("[GameType \"20\"] 1. 32-28 {variation} 19-23 *"));
        assert_eq!(reading.error, None);
        assert!(matches!(reading.warnings[..], [Warning::Variation { .. }]));
        assert_eq!(lines(&reading.record.game), played);
        assert_eq!(all_notes(&reading.record.game), [kept]);
        assert_eq!(good(&pdn::write(&reading.record)), reading.record);
        assert_eq!(
            kpr::read(&kpr::write(&reading.record)).unwrap(),
            reading.record
        );
    }
}

#[test]
fn an_unfounded_claim_in_a_variation_is_kept_as_text() {
    let reading =
        read_one("[GameType \"25\"] 1. c3-d4 (1. c3-d4 b6-a5 {[%dama draw repetition]}) *");
    assert!(matches!(reading.warnings[..], [Warning::Variation { .. }]));
    assert_eq!(
        kpr::read(&kpr::write(&reading.record)).unwrap(),
        reading.record
    );
}

#[test]
fn playing_on_drops_only_bare_moves_of_a_live_game() {
    let after_another_move = |mut game: Game| {
        game.undo();
        game.act("a7-b6").unwrap();
        lines(&game)
    };
    let live = game(&SLOVAK, "start", "b2-c3 g7-f6");
    let mut annotated = live.clone();
    annotated
        .annotate(live.present())
        .notes
        .push(Note::Mark("!".into()));
    let opened = kpr::read(&kpr::write(&Record::new(live.clone())))
        .unwrap()
        .game;
    assert_eq!(after_another_move(live), ["b2-c3 a7-b6"]);
    assert_eq!(
        after_another_move(annotated),
        ["b2-c3 a7-b6", "b2-c3 g7-f6"]
    );
    assert_eq!(after_another_move(opened), ["b2-c3 a7-b6", "b2-c3 g7-f6"]);
}

#[test]
fn playing_the_first_move_of_a_variation_enters_it() {
    let mut game = good("1. 32-28 (1. 33-28 18-23) 19-23 *").game;
    while game.undo() {}
    game.act("33-28").unwrap();
    assert_eq!(lines(&game), ["33-28 18-23", "32-28 19-23"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_tree_saves_and_reopens_the_same(rules in any_rules(), seed: u64) {
        let record = Record::new(random_tree(rules, seed));
        prop_assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
    }

    #[test]
    fn a_tree_written_as_pdn_reads_back_with_every_line_and_note(rules in any_rules(), seed: u64) {
        let mut game = random_tree(rules, seed);
        // Bare moves that were taken back are no part of an export.
        game.set_recorded(usize::MAX);
        let text = pdn::write(&Record::new(game.clone()));
        let reading = read_one(&text);
        prop_assert_eq!((reading.error, reading.warnings), (None, Vec::new()), "{}", text);
        prop_assert_eq!(reading.record.game.events(), game.events(), "{}", text);
        prop_assert!(reading.record.game.tree() == game.tree(), "{}", text);
    }
}
