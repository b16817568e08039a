//! What the review's actions do in a game and on the analysis board.

use super::ReviewAction;
use crate::play::{
    modes::{Context, MistakeStart, Transition},
    protocol::{Availability, Request, only_if},
    session::Draft,
};

impl ReviewAction {
    pub fn check(self, context: &Context) -> Availability {
        let session = &context.session;
        // Going into a mistake would stop a running clock.
        let finding = session
            .shown_finding()
            .filter(|_| !session.document().clock_runs());
        only_if(match self {
            Self::Review => {
                session.may_be_helped()?;
                session.game().has_begun() && !context.advice.is_reviewing()
            }
            Self::NextMistake => session.next_mistake().is_some(),
            Self::ShowAllMistakes => session.review().hides_mistakes(),
            Self::ShowWhy => finding.is_some_and(|finding| finding.punishment.is_some()),
            Self::TryAgain => finding.is_some_and(|finding| finding.is_key),
            // Only `MistakeReview` has an answer to show.
            Self::ShowAnswer => false,
            Self::WriteReview => {
                session.may_study()?;
                !session.review().confirmed_findings().is_empty()
            }
        })
    }

    pub fn act(self, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        match self {
            Self::Review => {
                (context.advice).start_review(session, &context.endgames, &mut context.jobs)
            }
            Self::NextMistake => {
                session.show(session.next_mistake()?);
                Self::ShowWhy.check(context).ok()?;
                return Self::ShowWhy.act(context);
            }
            Self::ShowAllMistakes => session.show_all_mistakes(),
            Self::ShowWhy => return Some(Transition::Mistake(MistakeStart::Punishment)),
            Self::TryAgain => return Some(Transition::Mistake(MistakeStart::Trying)),
            Self::ShowAnswer => {}
            Self::WriteReview => {
                let findings = session.review().confirmed_findings().to_vec();
                let draft = Draft::new(findings, session.document());
                context.requests.push(Request::WordFindings(draft));
            }
        }
        None
    }
}
