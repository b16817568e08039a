//! Exact values of small endings, with huffing taken into account.

mod build;
pub mod cache;
mod in_time;
mod index;
mod stage;
mod tables;
mod value;

pub use build::BuildError;
pub use stage::Stage;
pub use tables::Tables;
pub use value::Value;
