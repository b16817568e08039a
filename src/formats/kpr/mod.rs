//! Dáma's own file: versioned JSON, described in `docs/kpr.md`.

mod autosave;
mod outline;
mod reader;
mod schema;
mod survey;
mod writer;

pub use autosave::{read_snapshot, write_snapshot};
pub use outline::Outline;
pub use reader::{read, read_with_warnings};
pub(super) use survey::check_limits;
pub use writer::write;
