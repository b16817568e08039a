//! What a typed move means: `c3-d4`, `cd4`, `32 28`, or `xc3` for a huff. The analysis board also
//! takes a stretch of a score sheet.

use crate::{
    formats::pdn,
    game::{Event, GameResult, Standing},
    notation::{Chart, MoveError, MoveText, ShortMove, SquareName},
    play::protocol::Remark,
    rules::{RoutedMove, RuleSet, distinct_moves},
};

const RESULTS: [&str; 7] = ["1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypedItem<'a> {
    Move(String),
    /// Nothing, or a lone capture sign, asks for the only move that there is.
    Forced,
    /// `!?` or the like, for the move before it.
    Strength(&'a str),
    Result(GameResult),
}

/// The parts of a text such as `12. 32-28! 19-23 x 2-0`. Each of several comes with the text
/// from there on, to be corrected if it is refused.
pub fn items<'a>(text: &'a str, set: &RuleSet) -> Vec<(TypedItem<'a>, &'a str)> {
    let words: Vec<_> = text.split_whitespace().collect();
    match words[..] {
        [] => return vec![(TypedItem::Forced, "")],
        ["x", name] if SquareName::parse(name).is_some() => {
            return vec![(TypedItem::Move(text.into()), "")];
        }
        _ if words.iter().all(|word| SquareName::parse(word).is_some()) => {
            return vec![(TypedItem::Move(text.into()), "")];
        }
        _ => {}
    }
    let (mut items, mut unread) = (Vec::new(), text.trim_start());
    for &word in &words {
        let rest = if words.len() > 1 { unread } else { "" };
        unread = unread[word.len()..].trim_start();
        let word = word.rsplit(['.', '…']).next().unwrap_or_default();
        let (word, sign) = word.split_at(word.trim_end_matches(['!', '?']).len());
        let is_result = RESULTS.contains(&&*word.replace([':', '–'], "-"));
        let item = match word {
            "" => None,
            "x" | ":" => Some(TypedItem::Forced),
            _ if is_result => pdn::parse_result(set, word).map(TypedItem::Result),
            _ => Some(TypedItem::Move(word.into())),
        };
        let strength = (!sign.is_empty()).then(|| TypedItem::Strength(&sign[..sign.len().min(2)]));
        items.extend(item.into_iter().chain(strength).map(|item| (item, rest)));
    }
    items
}

/// The only move that does the duty to capture, or the only move at all.
pub fn forced(standing: &Standing) -> Option<RoutedMove> {
    let set = standing.rules.set;
    let mut moves = set
        .routes(standing.position(), standing.rules.whole_duty())
        .into();
    distinct_moves(&mut moves);
    moves
        .pop()
        .filter(|_| moves.is_empty() && !standing.is_over())
}

pub fn event(text: &str, standing: &Standing) -> Result<Event, Remark> {
    let text = text.trim().to_lowercase();
    if let Some(name) = text
        .strip_prefix("huff:")
        .or_else(|| text.strip_prefix('x'))
    {
        let square = standing.rules.set.parse_square(name.trim());
        return square.map(Event::Huff).ok_or(Remark::NotAMove);
    }
    standing.ready_to_move()?;
    typed_move(&text, standing)
        .map(Event::Move)
        .map_err(|cause| match cause {
            MoveError::Illegal(cause) => cause.into(),
            MoveError::Ambiguous(_) => Remark::SeveralRoutes,
            MoveError::Unreadable => Remark::NotAMove,
            MoveError::NoSuchSquare(_) | MoveError::TakesNothing | MoveError::FitsNothing => {
                Remark::NoSuchMove
            }
        })
}

fn typed_move(text: &str, standing: &Standing) -> Result<RoutedMove, MoveError> {
    let (rules, position) = (&standing.rules, standing.position());
    let with_dashes = text.split_whitespace().collect::<Vec<_>>().join("-");
    if let Ok(full) = MoveText::parse(text).or_else(|_| MoveText::parse(&with_dashes)) {
        return full.resolve(rules, position);
    }
    let short = ShortMove::parse(text).ok_or(MoveError::Unreadable)?;
    match &short.fitting(rules, position, Chart::OWN)?[..] {
        [only] => Ok(only.clone()),
        several => Err(MoveError::Ambiguous(
            several.iter().map(|mv| rules.set.write(mv)).collect(),
        )),
    }
}
