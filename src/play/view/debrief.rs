//! What is shown while a mistake is gone into.

use super::{Heading, Panel, Sentence, Strip, Tone, View, board, history, status};
use crate::{
    engine::review::Attempt,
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
        show_why: view.is_on(Action::ShowWhy) && matches!(phase, Phase::Punishment | Phase::Answer),
        try_again: view.is_on(Action::TryAgain) && !is_solved && *phase != Phase::Answer,
        show_answer: !is_solved && !matches!(phase, Phase::Punishment | Phase::Answer),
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
            let advice = (!status::is_secret(finding, desk)).then_some(advice);
            advice
                .into_iter()
                .chain(status::punished(finding))
                .collect()
        }
        Phase::Answer => vec![advice],
        Phase::Trying if *debrief.input() == MoveInput::Huffing => vec![Sentence::HowToHuff {
            is_marked: desk.options.helps.mark_huffable,
        }],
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

/// The step of the line that has just been shown, for those who cannot see it.
fn narration(debrief: &Debrief) -> Vec<Sentence> {
    if debrief.is_at_start() {
        return Vec::new();
    }
    status::last_event(debrief.board().line().tree(), debrief.board().shown_node())
}
