//! `puzzles`: a line for each built-in puzzle.

use super::{
    args::RuleArgs,
    output::{Done, Output},
};
use crate::learn::{PUZZLE_RULES, Puzzle, built_in};

/// A puzzle is proved only under its own options, so other ones leave it out.
pub fn puzzles(args: RuleArgs, output: &mut Output) -> Done {
    // Refuses options that the named rule set does not have.
    args.overriding()?;
    let is_wanted = |puzzle: &&Puzzle| {
        let rules = puzzle.rules;
        RuleArgs { men: None, ..args }.applied_to(rules) == rules
    };
    let sets = (PUZZLE_RULES.iter()).filter(|&&set| args.rules.is_none_or(|wanted| wanted == set));
    for puzzle in sets.flat_map(|set| built_in(set)).filter(is_wanted) {
        let entry = puzzle.entry();
        output.line(&entry, || {
            let words = serde_json::json!([entry.goal, entry.theme]);
            let [goal, theme] = [0, 1].map(|place| words[place].as_str().unwrap_or_default());
            format!(
                "{} {}, grade {}, {theme}, {goal}: {} after {}: {}",
                entry.id,
                entry.rules,
                entry.grade.unwrap_or_default(),
                entry.fen,
                entry.before.join(" "),
                entry.solution.join(" ")
            )
        })?;
    }
    Ok(())
}
