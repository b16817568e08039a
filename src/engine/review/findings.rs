//! What a review says.

use serde::Serialize;

use crate::{
    engine::{Score, Turn, explanation::Explanation},
    rules::Color,
};

const KEY_MOMENTS: usize = 3;
/// A turn that costs fewer hundredths of the points is no key moment.
const TELLING: u8 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub points: Vec<Point>,
    /// In the order of the game.
    pub findings: Vec<Finding>,
    /// A first look, which a closer one may correct.
    pub is_provisional: bool,
}

impl Review {
    /// What it says of the turn that ends with so many events.
    pub fn findings_after(&self, events: usize) -> &[Finding] {
        let findings = &self.findings;
        let first = findings.partition_point(|finding| finding.ends + 1 < events);
        let end = findings.partition_point(|finding| finding.ends < events);
        &findings[first..end]
    }

    /// How many turns it marks.
    pub fn mistakes(&self) -> usize {
        self.by_turn().count()
    }

    pub fn key_moments(&self) -> usize {
        let findings = self.findings.iter();
        findings.filter(|finding| finding.is_key).count()
    }

    /// The same, with only the turns that are key moments.
    pub fn abridged(&self) -> Self {
        let key_turns = self
            .by_turn()
            .filter(|turn| turn.iter().any(|finding| finding.is_key));
        Self {
            findings: key_turns.flatten().cloned().collect(),
            points: self.points.clone(),
            ..*self
        }
    }

    /// The same about these sides alone, each with key moments of its own.
    pub fn about(mut self, sides: impl IntoIterator<Item = Color>) -> Self {
        let all = std::mem::take(&mut self.findings);
        for side in sides {
            let own = all.iter().filter(|finding| finding.side == side);
            let mut own: Vec<_> = own.cloned().collect();
            choose_key_moments(&mut own);
            self.findings.extend(own);
        }
        self.findings.sort_by_key(|finding| finding.ends);
        self
    }

    fn by_turn(&self) -> impl Iterator<Item = &[Finding]> {
        self.findings.chunk_by(|a, b| a.ends == b.ends)
    }
}

/// Picks the turns that cost the most chances.
pub(super) fn choose_key_moments(findings: &mut [Finding]) {
    findings
        .iter_mut()
        .for_each(|finding| finding.is_key = false);
    let mut worst: Vec<_> = (findings.chunk_by_mut(|a, b| a.ends == b.ends))
        .filter_map(|turn| turn.iter_mut().max_by_key(|finding| finding.chances_lost))
        .filter(|finding| finding.mistake != Mistake::PieceGivenAway)
        .collect();
    worst.sort_by_key(|finding| std::cmp::Reverse(finding.chances_lost));
    for finding in worst.into_iter().take(KEY_MOMENTS) {
        finding.is_key = finding.chances_lost >= TELLING;
    }
}

/// How the game stood after so many events of its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub events: usize,
    /// For White, in hundredths of a man.
    pub advantage: Score,
    pub proved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    MissedCapture,
    MissedHuff,
    Blunder,
    WinThrownAway,
    /// In a game that was already lost or won, where that costs too little for a blunder. Scripts
    /// know only the four other kinds.
    #[serde(rename = "blunder")]
    PieceGivenAway,
}

impl Mistake {
    /// Anyone can see it on the board, with no search.
    pub fn is_fact(self) -> bool {
        matches!(self, Self::MissedCapture | Self::MissedHuff)
    }

    /// It has changed who is likely to win.
    pub fn is_grave(self) -> bool {
        matches!(self, Self::Blunder | Self::WinThrownAway)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The place in the log where the turn begins.
    pub begins: usize,
    /// The place of its last event.
    pub ends: usize,
    pub side: Color,
    pub mistake: Mistake,
    pub played: Turn,
    pub better: Turn,
    /// Why that is better. Its line begins with it.
    pub reason: Explanation,
    /// The results of both turns are exact, not estimates.
    pub proved: bool,
    /// In hundredths of a man, of which a win counts as a thousand.
    pub loss: Score,
    /// In hundredths of the points.
    pub chances_lost: u8,
    pub is_key: bool,
    /// `None` for a missed capture or huff that cost next to nothing.
    pub punishment: Option<Explanation>,
}

impl Finding {
    /// The better turn has the same move, so that the mistake lies in the huff alone.
    pub fn differs_by_huff(&self) -> bool {
        let effect = |turn: &Turn| turn.mv.as_ref().map(|mv| mv.effect);
        effect(&self.played) == effect(&self.better)
    }
}
