//! `perft.tsv` names the source of each count.

use dama::rules::{RuleSet, Rules, perft};

use crate::support::game_with;

fn check_counts(wanted: impl Fn(&str, u64) -> bool) -> usize {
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
            let rules =
                Rules::new(RuleSet::named(name).unwrap()).with_options(None, captures, None);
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
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored every_count"]
fn every_count() {
    assert_eq!(check_counts(|_, _| true), 135);
}
