//! Game files: `.kpr`, PDN, and the games that Dáma keeps by itself.

mod code_page;
pub mod disk;
mod encoding;
mod error;
pub mod kpr;
pub mod limits;
mod opening;
mod origin;
pub mod pdn;
mod plausibility;
mod saving;
mod sitting;
pub mod store;

pub use encoding::decode;
pub use error::{FileError, SaveError};
pub use opening::{Contents, open, open_noting_state, parse};
pub use origin::{Fingerprint, Origin};
pub use saving::{Expected, Format, save, save_as, save_picture};
pub use sitting::{SetUpHistory, Sitting};
