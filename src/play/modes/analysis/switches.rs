//! The switches of the analysis board, which stay as they are from game to game.

use super::AnalysisAction;

#[derive(Debug)]
pub struct AnalysisSwitches {
    pub(super) live_analysis: bool,
    pub(super) collection_moves: bool,
}

impl Default for AnalysisSwitches {
    fn default() -> Self {
        Self {
            live_analysis: false,
            collection_moves: true,
        }
    }
}

impl AnalysisSwitches {
    pub fn shows_collection_moves(&self) -> bool {
        self.collection_moves
    }

    /// Turns off the switch that this action toggles, if it toggles one.
    pub fn turn_off(&mut self, action: AnalysisAction) {
        self.live_analysis &= action != AnalysisAction::LiveAnalysis;
        self.collection_moves &= action != AnalysisAction::CollectionMoves;
    }
}
