//! All that the view is made from.

use std::sync::Arc;

use super::Rows;
use crate::{
    formats::SaveError,
    play::{
        collection::Collections,
        modes::{Context, Modes},
        protocol::Availability,
        scores::Scores,
        session::Session,
    },
};

pub struct Sources<'a> {
    pub session: &'a Session,
    pub mode: &'a Modes,
    pub context: &'a Context,
    pub rows: &'a Arc<Rows>,
    pub actions: Vec<Availability>,
    pub autosave_fault: Option<&'a Arc<SaveError>>,
    pub scores: &'a Scores,
    pub collections: &'a Collections,
    pub inputs: u64,
}
