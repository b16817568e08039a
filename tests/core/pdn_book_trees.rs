//! Whole trees, written in random mixes of the spellings of books, read back the same.

use dama::{
    game::{Event, Game, NodeId, Note},
    notation::SquareName,
    rules::*,
};
use proptest::prelude::*;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::support::{clean, seeded};

/// One way of writing a whole game.
#[derive(Clone, Copy, Debug)]
struct Spelling {
    is_short: bool,
    is_cyrillic: bool,
    number: &'static str,
    between: &'static str,
    brackets: [&'static str; 2],
}

impl Spelling {
    fn write_move(self, game: &Game, id: NodeId) -> String {
        let (set, before) = (game.rules().set, game.tree().before(id).standing());
        let Some(Event::Move(mv)) = game.tree()[id].event() else {
            unreachable!()
        };
        let short = |mv: &RoutedMove| match [mv.effect.from, mv.effect.to]
            .map(|square| set.name_of(square))
        {
            [SquareName::Number(from), SquareName::Number(to)] => format!("{from:02}{to:02}"),
            [from, to] => format!(
                "{}{}{to}",
                &from.to_string()[..1],
                if mv.effect.taken.any() { ":" } else { "" }
            ),
        };
        let is_unique = before
            .moves()
            .iter()
            .filter(|other| short(other) == short(mv))
            .count()
            == 1;
        let text = if self.is_short && is_unique {
            short(mv)
        } else {
            set.write(mv)
        };
        if self.is_cyrillic {
            text.replace('a', "а")
                .replace('c', "с")
                .replace('e', "е")
                .replace('x', "х")
        } else {
            text
        }
    }

    fn write_line(self, game: &Game, first: NodeId) -> String {
        let (tree, mut text) = (game.tree(), String::new());
        for id in tree.line_from(first) {
            let before = tree.before(id);
            if before.standing().turn() == game.rules().set.first {
                text += &format!("{}{} ", before.move_number(), self.number);
            } else if id == first {
                text += &format!("{}... ", before.move_number());
            }
            text += &self.write_move(game, id);
            for note in &tree[id].notes {
                text += &format!(" {}", note.text());
            }
            for &other in game.alternatives_to(id) {
                text += &format!(
                    " {}{}{}",
                    self.brackets[0],
                    self.write_line(game, other),
                    self.brackets[1]
                );
            }
            if !tree[id].children().is_empty() {
                text += self.between;
            }
        }
        text
    }
}

/// Moves and verdicts only, as a book has them.
fn book_tree(set: &'static RuleSet, seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut game = Game::new(Rules::new(set));
    for round in 0..6 {
        game.set_recorded(usize::MAX);
        for _ in 0..random.random_range(0..3 * round + 1) {
            game.undo();
        }
        for _ in 0..random.random_range(1..40) {
            let Some(mv) = game.moves().choose(&mut random).cloned() else {
                break;
            };
            game.apply(Event::Move(mv)).unwrap();
            if random.random_bool(0.1) {
                let verdict = ["!", "?!", "+/-", "=", "±", "-+"]
                    .choose(&mut random)
                    .unwrap();
                game.annotate(game.present()).notes = [Note::Mark((*verdict).into())].into();
            }
        }
    }
    while game.redo().is_some() {}
    game
}

fn any_spelling() -> impl Strategy<Value = Spelling> {
    let numbers = prop::sample::select(&[".", ")", ".)"][..]);
    let between = prop::sample::select(&[" ", ", ", "; ", ";\n", "\r\n"][..]);
    let brackets = prop::sample::select(&[["(", ")"], ["[", "]"], ["( ", " )"]][..]);
    (any::<[bool; 2]>(), numbers, between, brackets).prop_map(
        |([is_short, is_cyrillic], number, between, brackets)| Spelling {
            is_short,
            is_cyrillic,
            number,
            between,
            brackets,
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_tree_in_any_spelling_reads_back_the_same(
        set in prop::sample::select(&RULE_SETS[1..]),
        spelling in any_spelling(),
        seed: u64,
    ) {
        let game = book_tree(set, seed);
        let moves = spelling.write_line(&game, game.id_after(1));
        let tag = match set.written_as {
            None => format!("[GameType \"{}\"]", set.game_type),
            Some(_) => format!("[DamaRules \"{}\"]", set.name),
        };
        let read = clean(&format!("{tag}\n{moves}")).game;
        prop_assert!(read.tree() == game.tree(), "{}", moves);
    }
}
