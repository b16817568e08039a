//! Exact values of small Slovak endings, with huffing taken into account.

mod build;
pub mod cache;
mod index;
mod stage;
mod tables;
mod value;

pub use stage::Stage;
pub use tables::Tables;
pub use value::Value;
