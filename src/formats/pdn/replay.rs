//! Plays a game's move text through the referee.
//!
//! Where a capture's text fits several moves, each is followed, and the later moves decide.

use smallvec::SmallVec;

use super::{
    Fault, GameError, Reading, Warning, command, result,
    syntax::{Item, Parsed, Part, one_line},
};
use crate::{
    game::{Event, Game, Note, Record},
    notation::{MoveError, MoveText, Strictness, excerpt, fen},
    rules::{Position, Route, RoutedMove, Rules, SquareSet, distinct_moves},
};

/// Past this many open choices in one game, the first is reported as ambiguous.
const MOST_BRANCHES: usize = 64;
const MOST_STRAY_WARNINGS: usize = 10;

/// The tags that a [`Record`] keeps in fields of its own.
pub const OWN_TAGS: [&str; 10] = [
    "White",
    "Black",
    "Date",
    "Result",
    "GameType",
    "FEN",
    "DamaRules",
    "DamaBlocked",
    "DamaCaptures",
    "DamaMen",
];

pub struct Replayed {
    pub game: Game,
    /// With the offset in the game's text where reading stopped.
    pub fault: Option<(usize, Fault)>,
}

/// One way of reading the moves.
#[derive(Clone)]
struct Branch {
    game: Game,
    next: usize,
    /// How often a text that spells out one move's route was taken to mean another.
    stretches: usize,
    choices: Vec<Choice>,
}

#[derive(Clone)]
struct Choice {
    item: usize,
    events_before: usize,
    chosen: usize,
    options: Vec<String>,
}

type Fitting = SmallVec<[RoutedMove; 2]>;

pub fn replay(parsed: &Parsed, rules: Rules) -> Replayed {
    let mut game = match start(parsed, &rules) {
        Ok(position) => Game::from_position(rules, position),
        Err(fault) => {
            return Replayed {
                game: Game::new(rules),
                fault: Some(fault),
            };
        }
    };
    game.reserve(parsed.items.len());
    let mut open = vec![Branch {
        game,
        next: 0,
        stretches: 0,
        choices: Vec::new(),
    }];
    let mut ended: Vec<(Branch, Option<Fault>)> = Vec::new();
    while let Some(mut branch) = open.pop() {
        let outdone = |(done, fault): &(Branch, Option<Fault>)| {
            fault.is_none() && done.stretches < branch.stretches
        };
        if ended.iter().any(outdone) {
            continue;
        }
        let fault = branch.run(parsed, &mut open).err();
        if open.len() + ended.len() > MOST_BRANCHES {
            return branch.into_ambiguous(parsed, 0);
        }
        ended.push((branch, fault));
    }
    ended.sort_by_key(|(branch, _)| (std::cmp::Reverse(branch.next), branch.stretches));
    let mut ended = ended.into_iter();
    let (best, fault) = ended.next().expect("the first branch always ends");
    let rivals =
        ended.filter(|(rival, _)| (rival.next, rival.stretches) == (best.next, best.stretches));
    let parting = |(rival, _): (Branch, _)| {
        best.choices
            .iter()
            .zip(&rival.choices)
            .position(|(a, b)| a.chosen != b.chosen)
    };
    match rivals.filter_map(parting).min() {
        Some(choice) => best.into_ambiguous(parsed, choice),
        None => {
            let fault = fault.map(|fault| (parsed.items[best.next].range.start, fault));
            Replayed {
                game: best.game,
                fault,
            }
        }
    }
}

fn start(parsed: &Parsed, rules: &Rules) -> Result<Position, (usize, Fault)> {
    let Some((text, offset)) = parsed.tag_at(&["FEN"]) else {
        return Ok(rules.start());
    };
    let position = fen::parse(rules.set, text, Strictness::Forgiving)
        .map_err(|cause| (offset, cause.into()))?;
    // With `?` for the side to move, the first move tells.
    let first_mover = || {
        let square = rules
            .set
            .square_named(parsed.first_name()?, Strictness::AnyNames)?;
        let has_moves = parsed
            .items
            .iter()
            .any(|item| matches!(item.part, Part::Move(_)));
        position
            .piece_at(square)
            .filter(|_| has_moves && text.trim_start().starts_with('?'))
    };
    Ok(first_mover().map_or(position, |piece| position.with_turn(piece.color)))
}

fn move_fault(game: &Game, text: &str, cause: MoveError) -> Fault {
    Fault::Move {
        number: game.move_number(),
        ply: game.turns() + 1,
        text: excerpt(text),
        cause,
    }
}

impl Branch {
    fn into_ambiguous(mut self, parsed: &Parsed, choice: usize) -> Replayed {
        let Choice {
            item,
            events_before,
            options,
            ..
        } = self.choices.swap_remove(choice);
        self.game.truncate(events_before);
        let range = parsed.items[item].range.clone();
        let fault = move_fault(
            &self.game,
            &parsed.text[range.clone()],
            MoveError::Ambiguous(options),
        );
        Replayed {
            game: self.game,
            fault: Some((range.start, fault)),
        }
    }

    /// Goes on to the end or the first fault, leaving other readings in `open`.
    fn run(&mut self, parsed: &Parsed, open: &mut Vec<Branch>) -> Result<(), Fault> {
        let mut after_command = false;
        while let Some(Item { part, range }) = parsed.items.get(self.next) {
            let written = &parsed.text[range.clone()];
            let game = &mut self.game;
            let follows_command = std::mem::take(&mut after_command);
            match part {
                Part::Move(text) => match self.play(parsed, text, open) {
                    Ok(()) if open.len() > MOST_BRANCHES => return Ok(()),
                    Ok(()) => continue,
                    Err(_)
                        if self.next + 1 == parsed.items.len()
                            && result::is_out_of_ten(written) => {}
                    Err(cause) => return Err(move_fault(&self.game, written, cause)),
                },
                Part::Note(note @ Note::Comment(text)) => match command::apply(game, text) {
                    Some(Ok(())) => after_command = true,
                    Some(Err(cause)) => return Err(move_fault(game, text, cause)),
                    None => game.last_notes().push(note.clone()),
                },
                Part::Note(note) => game.last_notes().push(note.clone()),
                Part::Stray => game.last_notes().push(Note::Comment(one_line(written))),
                Part::SetUp(text) => {
                    let position = fen::parse(game.rules().set, text, Strictness::AnyNames)?;
                    // After a command, a set-up only repeats its effect for other programs.
                    if !(follows_command && position == *game.position()) {
                        let applied = game.apply(Event::SetUp(position));
                        applied.map_err(|cause| move_fault(game, written, cause.into()))?;
                    }
                }
                Part::Unclosed => return Err(Fault::Unclosed),
            }
            self.next += 1;
        }
        Ok(())
    }

    fn play(
        &mut self,
        parsed: &Parsed,
        text: &MoveText,
        open: &mut Vec<Branch>,
    ) -> Result<(), MoveError> {
        self.game.ready_to_move()?;
        let (rules, position) = (self.game.rules(), *self.game.position());
        let alone = text.route(rules.set, Strictness::AnyNames)?;
        let (mut squares, mut items) = joined_jumps(&rules, &alone, &parsed.items[self.next + 1..]);
        let mut moves = fitting(&rules, &position, &squares, text.capture_sign);
        if moves.is_empty() && items > 1 {
            (squares, items) = (alone, 1);
            moves = fitting(&rules, &position, &squares, text.capture_sign);
        }
        if moves.is_empty() {
            return Err(rules.explain_text(&position, &squares).into());
        }
        let item = self.next;
        self.next += items;
        if moves.len() > 1 {
            let exact = moves[0].route == squares;
            let options: Vec<_> = moves.iter().map(|mv| rules.set.write(mv)).collect();
            let choice = Choice {
                item,
                events_before: self.game.log().len(),
                chosen: 0,
                options,
            };
            for (chosen, mv) in moves.drain(1..).enumerate().take(MOST_BRANCHES + 1) {
                let mut other = self.clone();
                other.stretches += usize::from(exact);
                other.choices.push(Choice {
                    chosen: chosen + 1,
                    ..choice.clone()
                });
                other.game.play_generated(mv);
                open.push(other);
            }
            self.choices.push(choice);
        }
        self.game.play_generated(moves.swap_remove(0));
        Ok(())
    }
}

/// Joins a multiple jump written as separate jumps. The other side can never move from the square
/// where this one has just landed, so a move that starts there belongs to this one.
fn joined_jumps(rules: &Rules, first: &Route, later: &[Item]) -> (Route, usize) {
    let (mut squares, mut items) = (first.clone(), 1);
    for item in later {
        let Part::Move(text) = &item.part else { break };
        if rules
            .set
            .square_named(text.squares[0], Strictness::AnyNames)
            != squares.last().copied()
        {
            break;
        }
        let Ok(jump) = text.route(rules.set, Strictness::AnyNames) else {
            break;
        };
        squares.extend_from_slice(&jump[1..]);
        items += 1;
    }
    (squares, items)
}

/// The moves that written squares may mean. One that they spell out in full comes first.
fn fitting(rules: &Rules, position: &Position, squares: &Route, capture_sign: bool) -> Fitting {
    let (from, to) = (squares[0], squares[squares.len() - 1]);
    let mut moves = rules.routes_between(position, from, to);
    // Signs are often wrong, so they only choose between moves that both fit.
    if moves.len() > 1 && moves.iter().any(|mv| mv.effect.taken.any() == capture_sign) {
        moves.retain(|mv| mv.effect.taken.any() == capture_sign);
    }
    let exact = moves.iter().position(|mv| mv.route == *squares);
    if squares.len() > 2 {
        if let Some(exact) = exact {
            return Fitting::from_iter([moves.swap_remove(exact)]);
        }
        moves.retain(|mv| {
            let mut route = mv.route.iter();
            squares
                .iter()
                .all(|square| route.any(|landing| landing == square))
        });
        if moves.is_empty() {
            // Engines write the start, the end, and then the pieces taken.
            let taken: SquareSet = squares[2..].iter().copied().collect();
            moves = rules.routes_between(position, from, squares[1]);
            moves.retain(|mv| mv.effect.taken == taken);
        }
    }
    if let Some(exact) = exact.filter(|_| moves.len() > 1) {
        moves.swap(0, exact);
        let mut others: Fitting = moves.drain(1..).collect();
        others.retain(|mv| mv.effect != moves[0].effect);
        distinct_moves(&mut others);
        moves.extend(others);
    } else {
        distinct_moves(&mut moves);
    }
    moves
}

impl Replayed {
    pub fn into_reading(
        self,
        parsed: &Parsed,
        number: usize,
        about_rules: Option<Warning>,
    ) -> Reading {
        let Self { mut game, fault } = self;
        let stray = |offset, text| Warning::Stray {
            line: parsed.line_at(offset),
            text: excerpt(text),
        };
        let strays = parsed
            .items
            .iter()
            .filter(|item| matches!(item.part, Part::Stray));
        let mut warnings: Vec<_> = strays
            .take(MOST_STRAY_WARNINGS)
            .map(|item| stray(item.range.start, &parsed.text[item.range.clone()]))
            .chain(about_rules)
            .collect();
        let (mut error, stopped_at) = (None, fault.as_ref().map(|(offset, _)| *offset));
        if let Some((offset, fault)) = fault {
            // What could not be played is still kept, so that converting loses nothing.
            let unread = parsed.items.iter().find(|item| item.range.start >= offset);
            let unread = unread.map(|item| parsed.text[item.range.start..].trim_end());
            game.last_notes()
                .extend(unread.map(|text| Note::Comment(one_line(text))));
            match unread.filter(|_| parsed.is_fragment && game.log().is_empty()) {
                Some(text) => warnings.push(stray(offset, text)),
                None => {
                    error = Some(GameError {
                        game: number,
                        line: parsed.line_at(offset),
                        fault,
                    })
                }
            }
        }
        if game.start().occupied().is_empty() {
            warnings.push(Warning::EmptyBoard);
        }
        if parsed
            .tag(&["FEN"])
            .is_some_and(|text| fen::has_uncrowned_man(game.rules().set, text))
        {
            warnings.push(Warning::Crowned);
        }
        let mut stated_result = parsed.stated_result().map(String::from);
        if let (Some(stated), Some(outcome)) = (&stated_result, game.outcome()) {
            if result::winner(game.rules().set, stated) == Some(outcome.winner) {
                stated_result = None;
            } else {
                warnings.push(Warning::ResultDiffers(excerpt(stated)));
            }
        }
        let is_own = |name: &str| OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name));
        // A FEN or a game type that could not be used is kept under another name.
        let unused =
            |name: &str, offset| (stopped_at == Some(offset)).then(|| format!("Original{name}"));
        let tags = parsed.tags.iter().filter_map(|(name, value, offset)| {
            let name = if is_own(name) {
                unused(name, *offset)?
            } else {
                name.to_string()
            };
            Some((name, value.to_string()))
        });
        let (tags, names, date) = (tags.collect(), parsed.names(), parsed.date());
        Reading {
            record: Record {
                names,
                date,
                stated_result,
                tags,
                ..Record::new(game)
            },
            error,
            warnings,
        }
    }
}
