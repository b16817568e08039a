//! The actions of the analysis board.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum AnalysisAction {
    Analyse,
    LiveAnalysis,
    CollectionMoves,
    Pen,
    EditNotes,
    Diagram,
    PromoteVariation,
    DeleteVariation,
    ReplaceMove,
    DeleteFromHere,
    PlayBest,
    ShowSolution,
}
