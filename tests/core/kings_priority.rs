//! The Slovak option by which a king has to capture before any man.

use dama::rules::{Captures, Illegal, Men, Priority, RuleOptions, Rules, SquareSet};

use crate::support::{game_with, square};

/// The king on h2 can take f4, and the man on c3 can take b4.
const BOTH_CAN_TAKE: &str = "W:WKh2,c3,a1:Bb4,f4,h8";

fn rules() -> Rules {
    Rules::default().with_options(RuleOptions {
        priority: Some(Priority::King),
        ..RuleOptions::default()
    })
}

#[track_caller]
fn leaves_open(rules: Rules, position: &str, actions: &str, huffable: &str) {
    let squares: SquareSet = huffable.split_whitespace().map(square).collect();
    assert_eq!(game_with(rules, position, actions).huffable(), squares);
}

#[test]
fn a_capture_by_a_man_leaves_every_king_that_could_have_captured_open_to_a_huff() {
    leaves_open(Rules::default(), BOTH_CAN_TAKE, "c3xa5", "");
    leaves_open(rules(), BOTH_CAN_TAKE, "c3xa5", "h2");
    leaves_open(rules(), "W:WKh2,Kc1,Kg1,c3:Bb4,f4,h8", "c3xa5", "h2 c1");
}

#[test]
fn a_man_that_also_stops_short_is_open_too() {
    leaves_open(rules(), "W:WKh2,c3:Bb4,b6,f4", "c3xa5", "a5 h2");
}

#[test]
fn nothing_else_changes() {
    leaves_open(rules(), BOTH_CAN_TAKE, "h2xd6xa3", "");
    leaves_open(rules(), BOTH_CAN_TAKE, "a1-b2", "c3 h2");
    leaves_open(rules(), "W:WKg1,c3:Bb4,f4", "c3xa5", "");
    leaves_open(rules(), "W:WKh2,Kc3:Bb4,f4,h8", "c3xa5", "");
}

#[test]
fn with_compulsory_capture_the_man_is_refused() {
    let rules = rules().with_options(RuleOptions {
        captures: Some(Captures::Compulsory),
        men: Some(Men::Twelve),
        ..RuleOptions::default()
    });
    let refusal = game_with(rules, BOTH_CAN_TAKE, "").act("c3xa5");
    assert_eq!(refusal, Err(Illegal::KingTakesFirst.into()));
}
