//! The analysis board: variations, live analysis and drawing.

mod action;
mod handler;
mod live_analysis;
mod pen;
mod state;
mod switches;
mod view;

pub use action::AnalysisAction;
pub use live_analysis::{ANALYSED_LINES, Analyse, LiveAnalysis};
pub use pen::Pen;
pub use state::{AnalysisMode, AnalysisStart, may_use_engine};
pub use switches::AnalysisSwitches;
