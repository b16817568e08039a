//! The actions of the review.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ReviewAction {
    Review,
    NextMistake,
    ShowAllMistakes,
    ShowWhy,
    TryAgain,
    ShowAnswer,
    WriteReview,
}
