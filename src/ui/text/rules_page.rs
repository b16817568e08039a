//! The nine rules of a rule set. Its data chooses the sentences, so the page matches the game.

use dama::rules::{Blocked, Color, Crowning, Ending, Naming, Precedence, Priority, Rules, Victory};
use gettextrs::gettext;

use super::{by_color, fill, tr};

/// Places in the list below, from 1. The referee cites rules by these numbers too.
pub const START_RULE: usize = 2;
pub const MAN_RULE: usize = 4;
pub const KING_RULE: usize = 6;
pub const DUTY_RULE: usize = 7;

pub fn rules(rules: &Rules) -> [String; 9] {
    [
        board(rules),
        start(rules),
        diagonals(),
        man(rules),
        crowning(rules),
        king(rules),
        duty(rules),
        win(rules),
        draw(rules),
    ]
    .map(|sentences| sentences.join(" "))
}

fn either(condition: bool, yes: String, no: String) -> String {
    if condition { yes } else { no }
}

fn board(Rules { set, .. }: &Rules) -> Vec<String> {
    let size = tr!(
        "The board has {n} × {n} squares, and play is on the dark ones.",
        n = set.board.size
    );
    let corner = either(
        set.mirrored,
        gettext("Each player has a dark corner on their right."),
        gettext("Each player has a dark corner on their left."),
    );
    let names = either(
        set.naming == Naming::Algebraic,
        gettext("White’s corner is a1."),
        tr!(
            "The dark squares are numbered from 1 to {last}.",
            last = set.square_count()
        ),
    );
    vec![size, corner, names]
}

fn start(rules: &Rules) -> Vec<String> {
    let men = rules.start().side(Color::White).len();
    vec![
        tr!(
            "Each side begins with {n} men on its nearest rows.",
            n = men
        ),
        by_color(
            rules.set.first,
            gettext("White starts, and the players take turns to move one of their own pieces."),
            gettext("Black starts, and the players take turns to move one of their own pieces."),
        ),
    ]
}

fn diagonals() -> Vec<String> {
    vec![gettext(
        "Pieces travel along diagonals to free squares, and never over their own colour.",
    )]
}

fn man(Rules { set, .. }: &Rules) -> Vec<String> {
    let mut sentences = vec![
        gettext(
            "A man steps one square forward. It captures an enemy piece next to it by jumping to the free square behind, and may then jump again.",
        ),
        either(
            set.men_take_backward,
            gettext("It captures both forward and backward."),
            gettext("It captures only forward."),
        ),
    ];
    sentences.extend((!set.men_take_kings).then(|| gettext("It cannot capture a king.")));
    sentences
}

fn crowning(Rules { set, .. }: &Rules) -> Vec<String> {
    let then = match set.crowning {
        Crowning::InPassing => {
            gettext("If it gets there by a capture, it goes on capturing as a king.")
        }
        Crowning::WhereMoveEnds if set.men_take_backward => {
            gettext("If it only passes through that row during a capture, it stays a man.")
        }
        Crowning::WhereMoveEnds => gettext("Its move ends there."),
    };
    vec![
        gettext("A man that gets to the far row becomes a king, which carries a cross."),
        then,
    ]
}

fn king(Rules { set, .. }: &Rules) -> Vec<String> {
    vec![
        match set.kings_fly {
            _ if !set.plays_with_kings() => {
                gettext("No king ever moves, because the first one ends the game.")
            }
            true => gettext(
                "A king slides as far as it likes, forward or backward. It captures one enemy piece from any distance, lands on any free square beyond it, and may jump again from there.",
            ),
            false => gettext("A king steps and jumps like a man, but both forward and backward."),
        },
        gettext("Jumped pieces leave the board when the move ends, and none is jumped twice."),
    ]
}

fn duty(rules: &Rules) -> Vec<String> {
    if rules.huffing() {
        return vec![
            gettext(
                "Nobody has to capture, but a missed capture can cost a piece. Before moving, the opponent may huff: take off one piece that could have captured, or one that stopped when it could have captured more.",
            ),
            either(
                rules.priority == Priority::King,
                gettext(
                    "A king has priority: if a man captures while a king could, that king may be huffed. Otherwise any finished capture will do.",
                ),
                gettext("Any finished capture will do; it need not be the longest."),
            ),
        ];
    }
    let mut sentences = vec![gettext(
        "A player who can capture must do so, and must go on while the piece can.",
    )];
    sentences.extend(
        rules
            .precedence()
            .iter()
            .enumerate()
            .map(|(place, test)| match test {
                Precedence::MostPieces => {
                    gettext("The capture that takes the most pieces must be chosen.")
                }
                Precedence::ByKing if place == 0 => {
                    gettext("If a king can capture, a man may not.")
                }
                Precedence::ByKing => {
                    gettext("Among equal captures, a king’s comes before a man’s.")
                }
                Precedence::MostKings => gettext("Next comes the one that takes the most kings."),
                Precedence::EarliestKing => gettext("Last, the one that takes a king soonest."),
            }),
    );
    sentences.extend(
        rules
            .precedence()
            .is_empty()
            .then(|| gettext("Any finished capture will do; it need not be the longest.")),
    );
    sentences
}

pub fn goal(victory: Victory) -> String {
    match victory {
        Victory::LastPiece => gettext("A player wins by taking all the opponent’s pieces."),
        Victory::FirstKing => gettext("The first player to get a king wins."),
        Victory::NoMoveLeft => gettext("A player wins by losing all their pieces."),
    }
}

fn win(rules: &Rules) -> Vec<String> {
    let mut sentences = vec![goal(rules.set.victory)];
    match rules.set.victory {
        Victory::LastPiece => {}
        Victory::FirstKing => {
            sentences.push(gettext("So does one who takes all the opponent’s pieces."));
        }
        Victory::NoMoveLeft => {
            sentences.push(gettext(
                "Having no move wins too. So give your pieces away!",
            ));
            return sentences;
        }
    }
    sentences.extend(
        (rules.blocked == Blocked::Loss).then(|| gettext("A player who cannot move loses.")),
    );
    sentences
}

fn draw(Rules { set, blocked, .. }: &Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    sentences.extend(
        (*blocked == Blocked::Draw)
            .then(|| gettext("The game is drawn when the player to move cannot move.")),
    );
    sentences.push(either(
        set.draw_needs_kings,
        gettext("When only kings are left and careful play can win nothing more, the players agree to a draw with the Draw button."),
        gettext("The players may agree to a draw at any time."),
    ));
    sentences.extend(set.claims.repetitions.map(|times| {
        either(
            times == 3,
            gettext("Either may claim a draw when a position comes up for the third time."),
            gettext("Either may claim a draw when a position comes up for the fourth time."),
        )
    }));
    if let Some(moves) = set.claims.quiet_moves {
        let template = gettext(
            "A draw may also be claimed after {moves} moves each with kings only and no capture.",
        );
        sentences.push(fill!(template, moves));
    }
    let endings = set.claims.endings.iter();
    sentences.extend(endings.map(|(ending, moves)| self::ending(ending, *moves)));
    sentences
}

fn ending(ending: &Ending, moves: u16) -> String {
    let (Ending::AgainstKing { pieces, .. }
    | Ending::AgainstKingOnLongDiagonal { pieces, .. }
    | Ending::Unchanged { pieces }) = ending;
    let template = match (ending, *pieces.end()) {
        (Ending::Unchanged { .. }, _) => gettext(
            "With kings on both sides and {fewest} or {most} pieces in all, the limit is {moves} moves without a capture or a crowning.",
        ),
        (Ending::AgainstKingOnLongDiagonal { kings: 3, .. }, _) => {
            gettext("Three kings have {moves} moves to beat one king that holds the long diagonal.")
        }
        (Ending::AgainstKingOnLongDiagonal { .. }, _) => gettext(
            "Three pieces with a king among them have {moves} moves to beat one king that holds the long diagonal.",
        ),
        (_, 2) => {
            gettext("A king, alone or with one more piece, has {moves} moves to beat one king.")
        }
        (Ending::AgainstKing { kings: 3, .. }, 3) => {
            gettext("Three kings have {moves} moves to beat one king.")
        }
        (_, 3) => {
            gettext("Three pieces with a king among them have {moves} moves to beat one king.")
        }
        _ => gettext("Three or more kings have {moves} moves to beat one king."),
    };
    fill!(
        template,
        moves,
        fewest = pieces.start(),
        most = pieces.end()
    )
}

/// A title and an explanation for each control.
pub fn controls(rules: &Rules) -> Vec<(String, String)> {
    let mut controls = vec![
        (
            gettext("Moving"),
            gettext(
                "Click a piece, then each square that it goes to, or drag it. Press Finish Move, Space or Enter to end the turn.",
            ),
        ),
        (
            gettext("Taking back"),
            gettext(
                "Until a move is finished, Take Back, Escape or a right click returns the piece.",
            ),
        ),
    ];
    if rules.huffing() {
        controls.push((gettext("Huffing"), gettext("Before you move, press the red X or the H key, and choose the piece that missed a capture. Then make your own move.")));
    }
    controls.push((gettext("Keyboard"), gettext("The arrow keys move over the board. Space or Enter chooses a piece or makes a step, and once more finishes the move. R reads out the position.")));
    controls
}
