//! What is shown while one mistake is reviewed.

use itertools::chain;

use super::{MistakeReview, ReviewAction, ReviewPhase};
use crate::{
    engine::review::{Attempt, Finding},
    play::{
        learn::LearnAction,
        modes::BoardAction,
        protocol::Remark,
        session::{MoveInput, NavigationAction, Session},
        view::{BottomBar, Heading, Sentence, Tone, View, board, history, status},
    },
};

impl MistakeReview {
    pub fn show(&self, view: &mut View, session: &Session) {
        let (phase, input) = (&self.phase, self.board.input());
        let is_solved = *phase == ReviewPhase::Tried(Attempt::Good);
        let is_open = !is_solved && *phase != ReviewPhase::Answer;
        add_scene(view, self, session);
        view.heading = heading(self);
        view.message = message(self, session);
        view.narration = narration(self);
        view.tone = if is_solved { Tone::Ended } else { Tone::Plain };
        view.graph = history::graph(session);
        view.bottom_bar = Some(if input.is_mid_move() {
            BottomBar::TakeBack
        } else {
            BottomBar::History
        });
        view.is_about_mistake = true;
        let (actions, is_trying) = (&mut view.actions, *phase == ReviewPhase::Trying);
        actions.put_on_card(ReviewAction::ShowWhy, *phase == ReviewPhase::Answer);
        actions.put_on_card(ReviewAction::TryAgain, is_open);
        actions.put_on_card(ReviewAction::ShowAnswer, is_open);
        actions.put_on_card(LearnAction::KeepPuzzle, !is_trying);
        actions.put_on_card(ReviewAction::NextMistake, !is_trying);
        actions.hide_turn_buttons(!is_trying);
        actions.press(BoardAction::Huff, *input == MoveInput::Huffing);
        actions.highlight(NavigationAction::PresentPosition, true);
    }
}

fn add_scene(view: &mut View, mode: &MistakeReview, session: &Session) {
    let (scene, finding) = (&mut view.scene, &mode.finding);
    let (tree, id) = (mode.board.line().tree(), mode.board.shown_node());
    match &mode.phase {
        ReviewPhase::Punishment if mode.is_at_start() => {
            board::add_finding(scene, finding, !status::is_secret(finding, session))
        }
        ReviewPhase::Answer if mode.is_at_start() => board::add_finding(scene, finding, true),
        ReviewPhase::Trying => {
            board::add_last_move(scene, tree, id);
            let (input, helps) = (mode.board.input(), session.options().helps);
            board::add_input(scene, input, tree[id].standing(), session.remark(), helps);
        }
        _ => {
            board::add_last_move(scene, tree, id);
            board::add_missed_capture(scene, tree, id);
        }
    }
}

fn heading(mode: &MistakeReview) -> Heading {
    match &mode.phase {
        ReviewPhase::Punishment | ReviewPhase::Answer => Heading::Mistake(mode.finding.mistake),
        _ => Heading::TryAgain,
    }
}

fn message(mode: &MistakeReview, session: &Session) -> Vec<Sentence> {
    let finding = &mode.finding;
    let (whose, advice) = (status::whose(finding, session), status::advice(finding));
    match &mode.phase {
        _ if session.remark() != Remark::None => vec![Sentence::Remark(session.remark())],
        ReviewPhase::Punishment if status::is_secret(finding, session) => {
            chain!([whose], played(finding), status::punished(finding)).collect()
        }
        // A missed capture or huff is its own explanation, and the rest waits for Show Answer.
        ReviewPhase::Punishment => {
            let has_arrow = finding.mistake.is_fact() && mode.is_at_start();
            let missed = has_arrow.then(|| Sentence::Finding(finding.clone()));
            chain!([whose], missed, status::punished(finding)).collect()
        }
        ReviewPhase::Answer => {
            let has_arrows = mode.is_at_start();
            chain!([whose], advice.into_iter().skip(usize::from(!has_arrows))).collect()
        }
        ReviewPhase::Trying if *mode.board.input() == MoveInput::Huffing => {
            vec![Sentence::HowToHuff {
                is_marked: session.options().helps.mark_huffable,
            }]
        }
        ReviewPhase::Trying if !mode.is_at_start() => vec![Sentence::NowMove],
        ReviewPhase::Trying => vec![Sentence::FindBetter(finding.side)],
        ReviewPhase::Checking => vec![Sentence::Checking],
        ReviewPhase::SameAgain => vec![Sentence::SameTry],
        ReviewPhase::Tried(Attempt::Good) => vec![Sentence::GoodTry],
        ReviewPhase::Tried(Attempt::Middling) => vec![Sentence::MiddlingTry],
        ReviewPhase::Tried(Attempt::Bad(punishment)) => {
            vec![Sentence::BadTry, Sentence::Explained(punishment.clone())]
        }
    }
}

fn played(finding: &Finding) -> Option<Sentence> {
    let mv = finding.played.mv.as_ref()?.effect;
    Some(Sentence::Moved {
        side: finding.side,
        from: mv.from,
        to: mv.to,
        taken: mv.taken,
    })
}

/// The step of the line that has just been shown, for those who cannot see it.
fn narration(mode: &MistakeReview) -> Vec<Sentence> {
    if mode.is_at_start() {
        return Vec::new();
    }
    status::last_event(mode.board.line().tree(), mode.board.shown_node())
}
