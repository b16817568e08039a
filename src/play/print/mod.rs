//! What goes on paper, as plain data. `ui/print` sets it in type.

mod diagram;
mod order;
mod outline;
pub mod request;

pub use diagram::Diagram;
pub use order::{Destination, MOST_PRINTED, PrintOrder, Printable, PrintedGames};
pub use outline::{Block, Paragraph, Run, outline, solution};
