//! `dama-cli play`.

use itertools::Itertools;
use serde::Serialize;

use super::{
    args::Play,
    output::{Done, Output, not_saved},
};
use crate::{
    formats,
    game::{Claim, Game, GameResult, Outcome, Reason},
    notation::fen,
    rules::{Color, Naming, Piece},
};

#[derive(Serialize)]
struct Report {
    fen: String,
    turn: Color,
    result: &'static str,
    reason: Option<Reason>,
    huffable: Vec<String>,
    moves: Vec<String>,
    draw_available: bool,
    draw_claim: Option<Claim>,
}

pub fn play(args: &Play, output: &mut Output) -> Done {
    let record = args.line.record()?;
    if let Some(path) = &args.save {
        formats::save(path, &record).map_err(|cause| not_saved(path, cause))?;
    }
    let (game, set) = (&record.game, record.game.rules().set);
    let mut moves = game.moves();
    let name = |&square: &_| set.name_of(square);
    moves.sort_by_cached_key(|mv| mv.route.iter().map(name).collect_vec());
    let huffable = set.in_name_order(game.huffable());
    let report = Report {
        fen: fen::write(set, game.position()),
        turn: game.turn(),
        result: result_word(game.outcome().map(Outcome::result)),
        reason: game.outcome().map(|outcome| outcome.reason),
        huffable: huffable.iter().map(|at| name(at).to_string()).collect(),
        moves: moves.iter().map(|mv| set.write(mv)).collect(),
        draw_available: game.standing().draw_available(),
        draw_claim: game.claim(),
    };
    Ok(output.line(&report, || diagram(game) + &describe(game, &report))?)
}

pub fn result_word(result: Option<GameResult>) -> &'static str {
    match result {
        Some(GameResult::Won(winner)) => winner.name(),
        Some(GameResult::Drawn) => "draw",
        None => "ongoing",
    }
}

pub fn side(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

/// The board from White's chair. Where squares have numbers, a second board shows those.
fn diagram(game: &Game) -> String {
    let set = game.rules().set;
    let is_algebraic = set.naming == Naming::Algebraic;
    let mut text = String::new();
    for rank in (0..set.board.size).rev() {
        let (mut pieces, mut names) = (String::new(), String::new());
        for file in 0..set.board.size {
            let square = set.square_at(rank, file);
            let letter = square.map_or(' ', |square| letter(game.position().piece_at(square)));
            let name = square.map(|square| set.name_of(square).to_string());
            pieces += &format!(" {letter}");
            names += &format!("{:>2}", name.unwrap_or_default());
        }
        let line = if is_algebraic {
            format!("{} {pieces}", rank + 1)
        } else {
            format!("{pieces}    {names}")
        };
        text += line.trim_end();
        text.push('\n');
    }
    if is_algebraic {
        text += "   a b c d e f g h\n";
    }
    text + "\n"
}

fn letter(piece: Option<Piece>) -> char {
    match piece.map(|piece| (piece.color, piece.king)) {
        None => '.',
        Some((Color::White, false)) => 'w',
        Some((Color::White, true)) => 'W',
        Some((Color::Black, false)) => 'b',
        Some((Color::Black, true)) => 'B',
    }
}

fn describe(game: &Game, report: &Report) -> String {
    let mut lines = vec![format!("FEN: {}", report.fen)];
    if let Some(Outcome { winner, reason }) = game.outcome() {
        let result = winner.map_or("Draw".into(), |winner| format!("{} wins", side(winner)));
        let reason = match reason {
            Reason::NoPieces => "no pieces left",
            Reason::Blocked => "the side to move is blocked",
            Reason::FirstKing => "the first king",
            Reason::Agreement => "by agreement",
            Reason::Resignation => "by resignation",
            Reason::Time => "on time",
            Reason::Repetition => "by repetition",
            Reason::MoveLimit => "by the move limit",
        };
        lines.push(format!("{result}: {reason}."));
        return lines.join("\n");
    }
    let only_by_huffing = if game.standing().must_huff() {
        ", and can go on only by huffing"
    } else {
        ""
    };
    lines.push(format!("{} to move{only_by_huffing}.", side(report.turn)));
    for (title, list) in [("Can huff", &report.huffable), ("Moves", &report.moves)] {
        if !list.is_empty() {
            lines.push(format!("{title}: {}", list.join(" ")));
        }
    }
    match report.draw_claim {
        Some(Claim::Repetition) => lines.push("A draw can be claimed by repetition.".into()),
        Some(Claim::MoveLimit) => lines.push("A draw can be claimed by the move limit.".into()),
        None if report.draw_available => lines.push("A draw can be agreed.".into()),
        None => {}
    }
    lines.join("\n")
}
