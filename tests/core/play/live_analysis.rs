//! The engine's lines on the analysis board.

use dama::{
    game::NodeId,
    play::{Action, ArrowKind, Msg, Task},
};

use super::{
    evening::Evening,
    study::{MAIN, opened, show_after},
};
use crate::support::lines;

#[test]
fn live_analysis_offers_three_lines_and_a_click_plays_one_into_the_tree() {
    let mut evening = opened();
    show_after(&mut evening, 0);
    evening.send(Action::LiveAnalysis);
    let view = evening.view();
    let offered = view.study.unwrap().analysis.unwrap();
    assert_eq!(offered.len(), 3);
    assert!(
        view.scene
            .arrows
            .iter()
            .any(|arrow| arrow.kind == ArrowKind::Best)
    );
    let events: Vec<_> = offered[2]
        .steps
        .iter()
        .map(|step| step.event.clone())
        .collect();
    evening.send(Msg::PlayLine(NodeId::ROOT, events.clone()));
    let game = evening.game();
    let has_line = |end| {
        let path: Vec<_> = game
            .tree()
            .path_to_root(end)
            .filter_map(|id| game.tree()[id].event())
            .collect();
        path.into_iter().rev().eq(&events)
    };
    assert!(game.tree().subtree(NodeId::ROOT).any(has_line));
    assert_eq!(
        game.tree()[evening.view().shown_node].event(),
        events.first()
    );
    assert_eq!(lines(&game)[0], MAIN);
}

#[test]
fn live_analysis_stops_when_hidden_and_drops_an_answer_for_another_position() {
    let mut evening = opened();
    evening.held.push(Task::Analysis);
    evening.send(Action::LiveAnalysis);
    for stop in [
        Msg::Hidden(true),
        Action::PreviousPosition.into(),
        Action::Analyse.into(),
    ] {
        let job = evening.take_job(Task::Analysis);
        assert!(!job.is_cancelled());
        evening.send(stop);
        assert!(job.is_cancelled());
        evening.send(job.run());
        assert!(
            evening
                .view()
                .study
                .is_none_or(|study| study.analysis == Some(Vec::new()))
        );
        evening.send(Msg::Hidden(false));
    }
    assert!(evening.jobs.is_empty());
}

#[test]
fn live_analysis_gives_the_exact_answer_of_the_tables() {
    let mut evening = Evening::slovak("W:WKa1,Kc1,Ke1:BKb8", "");
    evening.send(Action::Analyse);
    evening.send(Action::LiveAnalysis);
    let best = |evening: &Evening| evening.view().study.unwrap().analysis.unwrap()[0].merit;
    assert!(!best(&evening).is_proved);
    let tables = dama::endgame::cache::Obtained {
        tables: crate::endgame::tables().clone(),
        not_cached: None,
    };
    let (job, rules) = (evening.take_job(Task::Tables), evening.game().rules());
    evening.send(job.run_with(|_, _| dama::play::Answer::Tables(rules, tables)));
    assert_eq!(best(&evening).moves, Some(11));
}

#[test]
fn the_best_move_of_another_position_is_not_played_from_a_mistake() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "1. 32-28 18-23 2. 37-32 12-18 *");
    evening.send(Action::Review);
    show_after(&mut evening, 0);
    evening.send(Action::LiveAnalysis);
    assert!(evening.view().is_on(Action::PlayBest));
    evening.send(Action::NextMistake);
    assert!(!evening.view().is_on(Action::PlayBest));
}
