//! `perft.tsv` names the source of each count.

use dama::rules::{
    ANTIDRAUGHTS, BREAKTHROUGH, Captures, GIVEAWAY, Men, Priority, RuleOptions, RuleSet, Rules,
    perft,
};

use crate::support::game_with;

fn check_counts(wanted: impl Fn(&str, u64) -> bool) -> usize {
    check_counts_under(None, wanted)
}

/// `other` takes the place of the rules that a line names.
fn check_counts_under(other: Option<Rules>, wanted: impl Fn(&str, u64) -> bool) -> usize {
    let mut checked = 0;
    for line in include_str!("../data/perft.tsv").lines().skip(1) {
        let [name, options, position, depth, nodes, _] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("bad line: {line}");
        };
        let nodes = nodes.parse().unwrap();
        if wanted(name, nodes) {
            let captures = options
                .strip_prefix("--captures ")
                .map(|value| value.parse().unwrap());
            let rules = Rules::new(RuleSet::named(name).unwrap()).with_options(RuleOptions {
                captures,
                ..RuleOptions::default()
            });
            let rules = other.unwrap_or(rules);
            let game = game_with(rules, position, "");
            assert_eq!(
                perft(&rules, game.state(), depth.parse().unwrap()),
                nodes,
                "{line}"
            );
            checked += 1;
        }
    }
    checked
}

#[test]
fn every_slovak_count() {
    assert_eq!(check_counts(|name, _| name == "slovak"), 24);
}

#[test]
fn the_small_counts_of_the_other_rule_sets() {
    assert_eq!(
        check_counts(|name, nodes| name != "slovak" && nodes < 25_000_000),
        85
    );
}

#[test]
fn compulsory_capture_with_the_kings_priority_gives_the_czech_counts() {
    let rules = Rules::default().with_options(RuleOptions {
        captures: Some(Captures::Compulsory),
        men: Some(Men::Twelve),
        priority: Some(Priority::King),
        ..RuleOptions::default()
    });
    let is_czech = |name: &str, nodes| name == "czech" && nodes < 100_000_000;
    assert_eq!(check_counts_under(Some(rules), is_czech), 11);
}

#[test]
fn the_games_with_other_aims_have_the_moves_of_those_that_they_come_from() {
    for (set, model, count) in [
        (&GIVEAWAY, "czech", 9),
        (&ANTIDRAUGHTS, "international", 13),
    ] {
        let is_wanted = |name: &str, nodes| name == model && nodes < 5_000_000;
        assert_eq!(check_counts_under(Some(Rules::new(set)), is_wanted), count);
    }
    let crowning = game_with(Rules::new(&BREAKTHROUGH), "W:W7,50:B16", "");
    assert_eq!(perft(&crowning.rules(), crowning.state(), 2), 2);
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored every_count"]
fn every_count() {
    assert_eq!(check_counts(|_, _| true), 135);
}
