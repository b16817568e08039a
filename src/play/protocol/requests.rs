//! The requests to the window that one update gathers.

use super::{Alert, Question, Request};

#[derive(Debug, Default)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn take(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.0)
    }

    pub fn push(&mut self, request: Request) {
        self.0.push(request);
    }

    pub fn ask(&mut self, question: Question) {
        self.push(Request::Ask(question));
    }

    pub fn alert(&mut self, alert: Alert) {
        self.push(Request::Alert(alert));
    }

    /// Whether there is something for the user to read or answer.
    pub fn has_dialog(&self) -> bool {
        (self.0.iter()).any(|request| matches!(request, Request::Ask(_) | Request::Alert(_)))
    }
}
