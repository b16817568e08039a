//! When the partner draws or gives up. Every level judges that equally well.

use std::cell::LazyCell;

use super::{
    Aim, Engine, Limits, Score,
    partner::material_lead,
    score::{MAN, WIN},
};
use crate::{
    endgame::Tables,
    game::{Game, Situation},
    progress::Progress,
    rules::Color,
};

const NODES: u64 = 100_000;
/// An ending is dead once the kings have shuffled for so many turns, and nobody leads by this much.
const SHUFFLING: usize = 8;
const SLIGHT: Score = MAN / 4;
const HOPELESS: Score = 3 * MAN;
/// A player who is so few turns from winning is allowed to finish.
const NEARLY_OVER: Score = 6;

/// What the partner wants on its turn, besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    ClaimDraw,
    OfferDraw,
    Resign,
}

/// For the side to move.
pub fn wish(game: &Game, tables: Option<&Tables>, progress: &Progress) -> Option<Wish> {
    let situation = Situation::of(game);
    let position = situation.position();
    let score = LazyCell::new(|| prospects(game, tables, progress));
    // Fewer pieces are a reason to stop, even where the tables show a draw.
    let is_behind = || *score < -SLIGHT / 2 || *score <= 0 && material_lead(&situation) < 0;
    let both_have_kings = Color::BOTH
        .into_iter()
        .all(|color| position.kings_of(color).any());
    if situation.is_claim_due() && is_behind() {
        Some(Wish::ClaimDraw)
    } else if both_have_kings
        && situation.countdown.quiet_turns() >= SHUFFLING
        && game.standing().draw_available()
        && score.abs() < SLIGHT
    {
        Some(Wish::OfferDraw)
    } else if material_lead(&situation) <= -HOPELESS
        && (NEARLY_OVER - WIN..=-HOPELESS).contains(&*score)
    {
        Some(Wish::Resign)
    } else {
        None
    }
}

/// Whether the partner, playing `side`, takes a draw: early on only when behind, and in an ending
/// unless it is ahead.
pub fn accepts_draw(
    game: &Game,
    side: Color,
    tables: Option<&Tables>,
    progress: &Progress,
) -> bool {
    let is_ending = game.position().occupied().len() <= 10;
    let too_good = if is_ending { MAN / 2 } else { -MAN };
    let score = prospects(game, tables, progress);
    (if game.turn() == side { score } else { -score }) < too_good
}

/// The score for the side to move, if the game were played on.
fn prospects(game: &Game, tables: Option<&Tables>, progress: &Progress) -> Score {
    let (situation, limits) = (Situation::of(game).played_on(), Limits::nodes(NODES));
    let (turns, aim) = (situation.turns(), Aim::best(limits));
    let ranked = Engine::suited_to(limits).rank(&situation, turns, aim, tables, progress);
    ranked.candidates.first().map_or(0, |best| best.score)
}
