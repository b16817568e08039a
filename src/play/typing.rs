//! What a typed move means: `c3-d4`, `cd4`, `32 28`, or `xc3` for a huff.

use super::Remark;
use crate::{
    game::{Event, Standing},
    notation::{Chart, MoveError, MoveText, ShortMove},
    rules::RoutedMove,
};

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
