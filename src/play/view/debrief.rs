//! What is shown while a mistake is gone into.

use super::{Heading, Panel, Sentence, Strip, Tone, View, board, history, status};
use crate::{
    engine::review::{Attempt, Finding},
    play::{
        Action, Remark,
        activity::{Debrief, Phase},
        desk::Desk,
        move_input::MoveInput,
    },
};

pub fn add(view: &mut View, activity: &Debrief, desk: &Desk) {
    let (phase, input) = (activity.phase(), activity.input());
    let is_solved = *phase == Phase::Tried(Attempt::Good);
    let offers_answer = match phase {
        Phase::Punishment => status::is_secret(activity.finding(), desk),
        _ => !is_solved && *phase != Phase::Answer,
    };
    add_scene(view, activity, desk);
    view.heading = heading(activity);
    view.message = message(activity, desk);
    view.narration = narration(activity);
    view.tone = if is_solved { Tone::Ended } else { Tone::Plain };
    view.graph = history::graph(desk);
    view.strip = Some(if input.is_mid_move() {
        Strip::TakeBack
    } else {
        Strip::History
    });
    view.panel = Panel {
        game: true,
        show_why: view.is_on(Action::ShowWhy) && !offers_answer && !is_solved,
        try_again: view.is_on(Action::TryAgain) && !is_solved && *phase != Phase::Answer,
        show_answer: offers_answer,
        keep_puzzle: view.panel.keep_puzzle && *phase != Phase::Trying,
        is_about_mistake: true,
        next_mistake: view.is_on(Action::NextMistake) && *phase != Phase::Trying,
        back_to_game: true,
        turn_buttons: *phase == Phase::Trying,
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn add_scene(view: &mut View, debrief: &Debrief, desk: &Desk) {
    let (scene, finding) = (&mut view.scene, debrief.finding());
    let (tree, id) = (debrief.board().line().tree(), debrief.board().shown_node());
    match debrief.phase() {
        Phase::Punishment if debrief.is_at_start() => {
            board::add_finding(scene, finding, !status::is_secret(finding, desk))
        }
        Phase::Answer => board::add_finding(scene, finding, true),
        Phase::Trying => {
            board::add_last_move(scene, tree, id);
            board::add_input(
                scene,
                debrief.input(),
                tree[id].standing(),
                desk.remark,
                desk.options.helps,
            );
        }
        _ => {
            board::add_last_move(scene, tree, id);
            board::add_missed_capture(scene, tree, id);
        }
    }
}

fn heading(debrief: &Debrief) -> Heading {
    match debrief.phase() {
        Phase::Punishment | Phase::Answer => Heading::Mistake(debrief.finding().mistake),
        _ => Heading::TryAgain,
    }
}

fn message(debrief: &Debrief, desk: &Desk) -> Vec<Sentence> {
    let finding = debrief.finding();
    let advice = Sentence::Finding(finding.clone());
    match debrief.phase() {
        _ if desk.remark != Remark::None => vec![Sentence::Remark(desk.remark)],
        Phase::Punishment => {
            let opening = if status::is_secret(finding, desk) {
                played(finding)
            } else {
                Some(advice)
            };
            opening
                .into_iter()
                .chain(status::punished(finding))
                .collect()
        }
        Phase::Answer => vec![advice],
        Phase::Trying if *debrief.input() == MoveInput::Huffing => vec![Sentence::HowToHuff {
            is_marked: desk.options.helps.mark_huffable,
        }],
        Phase::Trying if !debrief.is_at_start() => vec![Sentence::NowMove],
        Phase::Trying => vec![Sentence::FindBetter(finding.side)],
        Phase::Checking => vec![Sentence::Checking],
        Phase::SameAgain => vec![Sentence::SameTry],
        Phase::Tried(Attempt::Good) => vec![Sentence::GoodTry],
        Phase::Tried(Attempt::Middling) => vec![Sentence::MiddlingTry],
        Phase::Tried(Attempt::Bad(punishment)) => vec![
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
fn narration(debrief: &Debrief) -> Vec<Sentence> {
    if debrief.is_at_start() {
        return Vec::new();
    }
    status::last_event(debrief.board().line().tree(), debrief.board().shown_node())
}
