//! All that the view is made from.

use std::sync::Arc;

use super::Rows;
use crate::{
    formats::SaveError,
    play::{
        activity::Activity, desk::Desk, files::Library, outbox::Outbox, remark::Availability,
        scorekeeper::Scorekeeper,
    },
};

pub struct Sources<'a> {
    pub desk: &'a Desk,
    pub activity: &'a Activity,
    pub outbox: &'a Outbox,
    pub rows: &'a Arc<Rows>,
    pub actions: Vec<Availability>,
    pub autosave_fault: Option<&'a Arc<SaveError>>,
    pub scorekeeper: &'a Scorekeeper,
    pub library: &'a Library,
    pub inputs: u64,
}
