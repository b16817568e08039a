//! What is shown while a mistake is gone into.

use super::{MistakeReview, ReviewPhase};
use crate::{
    engine::review::{Attempt, Finding},
    play::{
        protocol::{Action, Remark},
        session::{MoveInput, Session},
        view::{BottomBar, Heading, Panel, Sentence, Tone, View, board, history, status},
    },
};

pub fn add_mistake(view: &mut View, mode: &MistakeReview, session: &Session) {
    let (phase, input) = (mode.phase(), mode.input());
    let is_solved = *phase == ReviewPhase::Tried(Attempt::Good);
    let offers_answer = match phase {
        ReviewPhase::Punishment => status::is_secret(mode.finding(), session),
        _ => !is_solved && *phase != ReviewPhase::Answer,
    };
    add_scene(view, mode, session);
    view.heading = heading(mode);
    view.message = message(mode, session);
    view.narration = narration(mode);
    view.tone = if is_solved { Tone::Ended } else { Tone::Plain };
    view.graph = history::graph(session);
    view.strip = Some(if input.is_mid_move() {
        BottomBar::TakeBack
    } else {
        BottomBar::History
    });
    view.panel = Panel {
        game: true,
        show_why: view.is_on(Action::ShowWhy) && !offers_answer && !is_solved,
        try_again: view.is_on(Action::TryAgain) && !is_solved && *phase != ReviewPhase::Answer,
        show_answer: offers_answer,
        keep_puzzle: view.panel.keep_puzzle && *phase != ReviewPhase::Trying,
        is_about_mistake: true,
        next_mistake: view.is_on(Action::NextMistake) && *phase != ReviewPhase::Trying,
        back_to_game: true,
        turn_buttons: *phase == ReviewPhase::Trying,
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn add_scene(view: &mut View, debrief: &MistakeReview, session: &Session) {
    let (scene, finding) = (&mut view.scene, debrief.finding());
    let (tree, id) = (debrief.board().line().tree(), debrief.board().shown_node());
    match debrief.phase() {
        ReviewPhase::Punishment if debrief.is_at_start() => {
            board::add_finding(scene, finding, !status::is_secret(finding, session))
        }
        ReviewPhase::Answer => board::add_finding(scene, finding, true),
        ReviewPhase::Trying => {
            board::add_last_move(scene, tree, id);
            board::add_input(
                scene,
                debrief.input(),
                tree[id].standing(),
                session.remark,
                session.options.helps,
            );
        }
        _ => {
            board::add_last_move(scene, tree, id);
            board::add_missed_capture(scene, tree, id);
        }
    }
}

fn heading(debrief: &MistakeReview) -> Heading {
    match debrief.phase() {
        ReviewPhase::Punishment | ReviewPhase::Answer => {
            Heading::Mistake(debrief.finding().mistake)
        }
        _ => Heading::TryAgain,
    }
}

fn message(debrief: &MistakeReview, session: &Session) -> Vec<Sentence> {
    let finding = debrief.finding();
    let advice = Sentence::Finding(finding.clone());
    match debrief.phase() {
        _ if session.remark != Remark::None => vec![Sentence::Remark(session.remark)],
        ReviewPhase::Punishment => {
            let opening = if status::is_secret(finding, session) {
                played(finding)
            } else {
                Some(advice)
            };
            opening
                .into_iter()
                .chain(status::punished(finding))
                .collect()
        }
        ReviewPhase::Answer => vec![advice],
        ReviewPhase::Trying if *debrief.input() == MoveInput::Huffing => {
            vec![Sentence::HowToHuff {
                is_marked: session.options.helps.mark_huffable,
            }]
        }
        ReviewPhase::Trying if !debrief.is_at_start() => vec![Sentence::NowMove],
        ReviewPhase::Trying => vec![Sentence::FindBetter(finding.side)],
        ReviewPhase::Checking => vec![Sentence::Checking],
        ReviewPhase::SameAgain => vec![Sentence::SameTry],
        ReviewPhase::Tried(Attempt::Good) => vec![Sentence::GoodTry],
        ReviewPhase::Tried(Attempt::Middling) => vec![Sentence::MiddlingTry],
        ReviewPhase::Tried(Attempt::Bad(punishment)) => vec![
            Sentence::BadTry,
            Sentence::Punished(finding.side.other(), punishment.upshot),
        ],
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
fn narration(debrief: &MistakeReview) -> Vec<Sentence> {
    if debrief.is_at_start() {
        return Vec::new();
    }
    status::last_event(debrief.board().line().tree(), debrief.board().shown_node())
}
