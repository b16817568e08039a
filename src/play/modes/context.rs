//! What a mode or an action works with.

use std::path::PathBuf;

use super::analysis::AnalysisSwitches;
use crate::play::{
    app::Environment, endgames::Endgames, jobs::Jobs, protocol::Requests, review::Advice,
    session::Session,
};

/// Each part keeps its own fields private, and so owns its state.
#[derive(Debug)]
pub struct Context {
    pub session: Session,
    pub requests: Requests,
    pub jobs: Jobs,
    pub endgames: Endgames,
    pub advice: Advice,
    pub switches: AnalysisSwitches,
    pub environment: Environment,
}

impl Context {
    pub fn new(session: Session, tables: Option<PathBuf>, seed: u64) -> Self {
        Self {
            session,
            requests: Requests::default(),
            jobs: Jobs::default(),
            endgames: Endgames::new(tables),
            advice: Advice::default(),
            switches: AnalysisSwitches::default(),
            environment: Environment::new(seed),
        }
    }

    pub fn find_hint(&mut self) {
        let engine = self.environment.engine();
        (self.advice).find_hint(engine, &self.session, &mut self.endgames, &mut self.jobs);
    }

    pub fn cancel_outdated_jobs(&mut self) {
        self.jobs
            .cancel_outdated(self.session.document().present_version());
    }
}
