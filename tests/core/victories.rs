//! The games that are won in other ways.

use dama::{
    game::{
        Claim,
        Reason::{self, *},
    },
    rules::{
        ANTIDRAUGHTS, BREAKTHROUGH,
        Color::{self, *},
        GIVEAWAY, RuleSet,
    },
};

use crate::support::game;

#[track_caller]
fn ends(set: &'static RuleSet, position: &str, actions: &str, winner: Color, reason: Reason) {
    let outcome = game(set, position, actions).outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(winner), reason));
}

#[test]
fn in_giveaway_the_side_with_no_piece_or_no_move_wins() {
    ends(&GIVEAWAY, "W:Wc3:Be5,h8", "c3-d4 e5xc3", White, NoPieces);
    ends(&GIVEAWAY, "B:Wa1,c1:Bb4", "b4-a3 a1-b2", Black, Blocked);
    ends(&ANTIDRAUGHTS, "W:W32:B23,1", "32-28 23x32", White, NoPieces);
    ends(&ANTIDRAUGHTS, "W:W46,47:B36", "46-41", Black, Blocked);
}

#[test]
fn in_breakthrough_the_first_king_wins_and_so_do_the_usual_ends() {
    ends(&BREAKTHROUGH, "W:W6:B45", "6-1", White, FirstKing);
    ends(&BREAKTHROUGH, "B:W6:B45", "45-50", Black, FirstKing);
    ends(&BREAKTHROUGH, "W:W32:B28", "32x23", White, NoPieces);
    ends(&BREAKTHROUGH, "W:W46,47:B36", "46-41", White, Blocked);
}

#[test]
fn a_man_that_only_passes_the_far_row_has_not_broken_through() {
    assert!(!game(&BREAKTHROUGH, "W:W12:B8,9,36", "12x3x14").is_over());
}

#[test]
fn a_repetition_can_be_claimed_in_both_giveaway_games() {
    for (set, position, there_and_back) in [
        (&GIVEAWAY, "W:WKa1:BKb8", "a1-b2 b8-a7 b2-a1 a7-b8 "),
        (&ANTIDRAUGHTS, "W:WK46:BK1", "46-41 1-6 41-46 6-1 "),
    ] {
        assert_eq!(game(set, position, there_and_back).claim(), None);
        assert_eq!(
            game(set, position, &there_and_back.repeat(2)).claim(),
            Some(Claim::Repetition)
        );
    }
}
