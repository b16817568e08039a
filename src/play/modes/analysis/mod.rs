//! The analysis board: variations, live analysis and drawing.

mod live_analysis;
mod pen;
mod state;
mod suggestions;
mod view;

pub use live_analysis::{ANALYSED_LINES, Analyse, LiveAnalysis};
pub use pen::Pen;
pub use state::{AnalysisMode, TOOLS};
pub use suggestions::{StudyView, Suggestion};
pub use view::add_analysis;
