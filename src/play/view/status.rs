//! What the referee's card says in a match, as facts. `ui/text` puts them into words.

use crate::{
    endgame::{Stage, Value},
    engine::{
        Turn,
        review::{Finding, Mistake},
    },
    formats::pdn,
    game::{Claim, Event, Game, NodeId, Note, Outcome, Tree},
    play::{
        Notice, Remark, Task, Topic,
        activity::{Match, Offer},
        cursor::Cursor,
        desk::Desk,
        endgames::Endgames,
        move_input::MoveInput,
        outbox::Outbox,
    },
    rules::{Color, Illegal, RoutedMove, Square, SquareSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    ToMove(Color),
    /// The winner, or `None` for a draw.
    Result(Option<Color>),
    DrawOffered(Color),
    Paused,
    SettingUp,
    Start,
    Move(usize),
    VariationMove(usize),
    Mistake(Mistake),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Refused,
    Ended,
}

#[derive(Clone, Debug)]
pub enum Sentence {
    Notice(Notice),
    Remark(Remark),
    HowToBegin,
    NothingPlayed,
    Moves(Vec<RoutedMove>),
    WhenToAgree,
    HowToJump,
    HowToSetUp,
    HowToHuff {
        is_marked: bool,
    },
    ClocksStopped,
    Thinking,
    LookingForHint,
    Hint(Turn),
    Moved {
        side: Color,
        from: Square,
        to: Square,
        taken: SquareSet,
    },
    Crowned,
    Huffed {
        side: Color,
        square: Square,
        missed: RoutedMove,
    },
    CanHuff,
    CanClaim(Claim),
    Ended {
        outcome: Outcome,
        to_move: Color,
    },
    /// The winner that a record names, or `None` for a draw.
    ByRecord(Option<Color>),
    DoesAccept(Color),
    ProvedDraw,
    CanWin {
        side: Color,
        moves: u8,
    },
    WorkingItOut,
    ResultUnknown,
    EarlierPosition,
    InVariation,
    Comment(String),
    Finding(Finding),
    ReviewSummary {
        mistakes: usize,
    },
}

pub fn heading(activity: &Match, desk: &Desk) -> Heading {
    let game = desk.game();
    if desk.document.is_paused() {
        return Heading::Paused;
    }
    if let Some(finding) = desk.shown_findings().first() {
        return Heading::Mistake(finding.mistake);
    }
    match (desk.cursor, game.outcome()) {
        (Cursor::At(NodeId::ROOT), _) => Heading::Start,
        (Cursor::At(id), _) => {
            let number = game.tree().before(id).move_number();
            if game.is_on_main_line(id) {
                Heading::Move(number)
            } else {
                Heading::VariationMove(number)
            }
        }
        _ if activity.offer().is_some() => Heading::DrawOffered(game.turn()),
        (_, Some(outcome)) => Heading::Result(outcome.winner),
        (_, None) => Heading::ToMove(game.turn()),
    }
}

pub fn message(
    activity: &Match,
    desk: &Desk,
    endgames: &Endgames,
    outbox: &Outbox,
) -> Vec<Sentence> {
    if desk.document.is_paused() && !matches!(desk.remark, Remark::Tell(_) | Remark::ResumeFirst) {
        return vec![Sentence::ClocksStopped];
    }
    if outbox.is_running(Task::Hint) {
        return vec![Sentence::LookingForHint];
    }
    match (desk.remark, &desk.hint) {
        (Remark::Hint, Some(turn)) => return vec![Sentence::Hint(turn.clone())],
        (Remark::None | Remark::Hint, _) => {}
        (Remark::Undone, _) => {
            let undone = Sentence::Remark(Remark::Undone);
            return [undone].into_iter().chain(prospects(desk.game())).collect();
        }
        (Remark::Tell(Topic::LastMove), _) => {
            let told = last_turn(desk.game().tree(), desk.cursor.node(desk.game()));
            return if told.is_empty() {
                vec![Sentence::NothingPlayed]
            } else {
                told
            };
        }
        (Remark::Tell(Topic::Moves), _) => return possible_moves(desk),
        (remark @ Remark::Refused(Illegal::DrawUnavailable), _) => {
            return vec![Sentence::Remark(remark), Sentence::WhenToAgree];
        }
        (remark @ Remark::Refused(Illegal::Occupied), _) if desk.input != MoveInput::Idle => {
            return vec![Sentence::Remark(remark), Sentence::HowToJump];
        }
        (remark, _) => return vec![Sentence::Remark(remark)],
    }
    if let Cursor::At(id) = desk.cursor {
        return other_position(desk, id);
    }
    if let Some(offer) = activity.offer() {
        let is_explained =
            offer.to_person && !offer.is_referred && desk.game().rules().set.draw_needs_kings;
        let question = draw_offer(offer, desk.game(), endgames, outbox);
        return [question]
            .into_iter()
            .chain(is_explained.then_some(Sentence::WhenToAgree))
            .collect();
    }
    match (&desk.input, activity.player(desk)) {
        (MoveInput::Huffing, Ok(helps)) => vec![Sentence::HowToHuff {
            is_marked: helps.mark_huffable,
        }],
        (MoveInput::Moving(route), _) if route.len() > 1 => {
            vec![Sentence::Remark(Remark::Stepped(route[route.len() - 1]))]
        }
        _ => present(desk),
    }
}

fn other_position(desk: &Desk, id: NodeId) -> Vec<Sentence> {
    let (game, findings) = (desk.game(), desk.shown_findings());
    if !findings.is_empty() {
        return findings.iter().cloned().map(Sentence::Finding).collect();
    }
    let mut notes = game.tree()[id].notes.iter();
    let comment = notes.find(|note| matches!(note, Note::Comment(_)) && note.is_for_readers());
    let mut sentences = last_event(game.tree(), id);
    sentences.push(match comment {
        Some(comment) => Sentence::Comment(comment.text().into()),
        None if game.is_on_main_line(id) => Sentence::EarlierPosition,
        None => Sentence::InVariation,
    });
    sentences
}

fn present(desk: &Desk) -> Vec<Sentence> {
    let game = desk.game();
    if let Some(review) = &desk.review {
        return vec![Sentence::ReviewSummary {
            mistakes: review.mistakes(),
        }];
    }
    let stated = game
        .stated_result()
        .and_then(|text| pdn::winner(game.rules().set, text));
    let mut sentences = match desk.computers_huff() {
        Some(_) => last_turn(game.tree(), game.present()),
        None => last_event(game.tree(), game.present()),
    };
    sentences.extend(match (game.outcome(), stated) {
        (Some(outcome), _) => Some(Sentence::Ended {
            outcome,
            to_move: game.turn(),
        }),
        (None, Some(winner)) => Some(Sentence::ByRecord(winner)),
        _ if desk.seat(game.turn()).is_computer() => Some(Sentence::Thinking),
        _ => prospects(game),
    });
    if sentences.is_empty() {
        sentences.push(Sentence::HowToBegin);
    }
    sentences
}

/// What the side to move can do besides moving.
fn prospects(game: &Game) -> Option<Sentence> {
    if game.standing().must_huff() {
        Some(Sentence::Remark(Illegal::MustHuff.into()))
    } else if game.huffable().any() {
        Some(Sentence::CanHuff)
    } else {
        game.claim().map(Sentence::CanClaim)
    }
}

/// Those of the piece in hand, if there is one.
fn possible_moves(desk: &Desk) -> Vec<Sentence> {
    let mut moves = desk.game().moves();
    moves.retain(|mv| {
        desk.input
            .route()
            .first()
            .is_none_or(|&from| mv.effect.from == from)
    });
    [Sentence::Moves(moves)]
        .into_iter()
        .chain(prospects(desk.game()))
        .collect()
}

/// The last move, after the huff that began its turn.
fn last_turn(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let huff = tree
        .huff_before(id)
        .into_iter()
        .flat_map(|huff| last_event(tree, huff));
    let mut on_board = tree
        .path_to_root(id)
        .filter(|&id| tree[id].event().is_some_and(Event::changes_board));
    huff.chain(
        on_board
            .next()
            .into_iter()
            .flat_map(|id| last_event(tree, id)),
    )
    .collect()
}

/// What a player did last, if it was done on the board.
fn last_event(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let id = tree.last_action(id);
    let before = tree.before(id).position();
    let side = before.turn();
    match tree[id].event() {
        Some(Event::Move(mv)) => {
            let moved = Sentence::Moved {
                side,
                from: mv.effect.from,
                to: mv.effect.to,
                taken: mv.effect.taken,
            };
            let crowned = before.is_crowning(&mv.effect).then_some(Sentence::Crowned);
            [moved].into_iter().chain(crowned).collect()
        }
        Some(&Event::Huff(square)) => {
            let huffed = |missed| Sentence::Huffed {
                side,
                square,
                missed,
            };
            tree.missed_capture(id).map(huffed).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn draw_offer(offer: Offer, game: &Game, endgames: &Endgames, outbox: &Outbox) -> Sentence {
    let (rules, by) = (game.rules(), game.turn());
    if !offer.to_person {
        return Sentence::Thinking;
    }
    if !offer.is_referred {
        return Sentence::DoesAccept(by.other());
    }
    let is_coming = outbox.is_running(Task::Tables) && Stage::of(&rules, game.position()).is_some();
    match endgames
        .for_rules(&rules)
        .and_then(|tables| tables.probe(game.state()))
    {
        Some(Value::Draw) => Sentence::ProvedDraw,
        Some(Value::Win(turns)) => Sentence::CanWin {
            side: by,
            moves: turns.div_ceil(2),
        },
        Some(Value::Loss(turns)) => Sentence::CanWin {
            side: by.other(),
            moves: turns.div_ceil(2),
        },
        None if is_coming => Sentence::WorkingItOut,
        None => Sentence::ResultUnknown,
    }
}
