//! What an activity may use, and how it ends.

use std::time::Duration;

use super::analysis::AnalysisSwitches;
use crate::{
    engine::Engine,
    play::{endgames::Endgames, jobs::Jobs, protocol::Commands, review::Advice, session::Session},
};

#[derive(Debug)]
pub struct Context {
    pub session: Session,
    pub commands: Commands,
    pub jobs: Jobs,
    pub endgames: Endgames,
    pub advice: Advice,
    pub switches: AnalysisSwitches,
    pub engine: Engine,
    pub now: Duration,
    pub seed: u64,
}

impl Context {
    pub fn find_hint(&mut self) {
        (self.advice).find_hint(
            &self.engine,
            &self.session,
            &mut self.endgames,
            &mut self.jobs,
        );
    }
}
