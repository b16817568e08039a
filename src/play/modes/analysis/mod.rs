//! The analysis board: variations, live analysis and drawing.

mod action;
mod handler;
mod jobs;
mod live_analysis;
mod pen;
mod state;
mod switches;
mod view;

pub use action::AnalysisAction;
pub use jobs::{ANALYSED_LINES, Analyse};
pub use live_analysis::LiveAnalysis;
pub use pen::Pen;
pub use state::{AnalysisMode, AnalysisStart, may_use_engine};
pub use switches::AnalysisSwitches;
