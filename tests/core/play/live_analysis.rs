//! The engine's lines on the analysis board.

use dama::{
    game::NodeId,
    play::{AnalysisAction, ArrowKind, JobKind, LoadTables, Msg, NavigationAction, ReviewAction},
};

use super::{
    analysis::{MAIN, opened, show_after},
    test_app::TestApp,
};
use crate::support::lines;

#[test]
fn live_analysis_offers_three_lines_and_a_click_plays_one_into_the_tree() {
    let mut app = opened();
    show_after(&mut app, 0);
    app.send(AnalysisAction::LiveAnalysis);
    let view = app.view();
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
    app.send(Msg::PlayLine(NodeId::ROOT, events.clone()));
    let game = app.game();
    let has_line = |end| {
        let path: Vec<_> = game
            .tree()
            .path_to_root(end)
            .filter_map(|id| game.tree()[id].event())
            .collect();
        path.into_iter().rev().eq(&events)
    };
    assert!(game.tree().subtree(NodeId::ROOT).any(has_line));
    assert_eq!(game.tree()[app.view().shown_node].event(), events.first());
    assert_eq!(lines(&game)[0], MAIN);
}

#[test]
fn live_analysis_stops_when_hidden_and_drops_an_answer_for_another_position() {
    let mut app = opened();
    app.held.push(JobKind::Analysis);
    app.send(AnalysisAction::LiveAnalysis);
    for stop in [
        Msg::Hidden(true),
        NavigationAction::PreviousPosition.into(),
        AnalysisAction::Analyse.into(),
    ] {
        let job = app.take_job(JobKind::Analysis);
        assert!(!job.is_cancelled());
        app.send(stop);
        assert!(job.is_cancelled());
        super::test_app::run_briefly(job)
            .into_iter()
            .for_each(|answer| app.send(answer));
        assert!(
            app.view()
                .study
                .is_none_or(|study| study.analysis == Some(Vec::new()))
        );
        app.send(Msg::Hidden(false));
    }
    assert!(app.jobs.is_empty());
}

#[test]
fn live_analysis_gives_the_exact_answer_of_the_tables() {
    let mut app = TestApp::slovak("W:WKa1,Kc1,Ke1:BKb8", "");
    app.send(AnalysisAction::Analyse);
    app.send(AnalysisAction::LiveAnalysis);
    let best = |app: &TestApp| app.view().study.unwrap().analysis.unwrap()[0].merit;
    assert!(!best(&app).is_proved);
    let tables = dama::endgame::cache::Obtained {
        tables: crate::endgame::tables().clone(),
        not_cached: None,
    };
    let (job, rules) = (app.take_job(JobKind::LoadingTables), app.game().rules());
    app.send(job.answer::<LoadTables>(Some((rules, tables))).unwrap());
    assert_eq!(best(&app).moves, Some(11));
}

#[test]
fn the_best_move_of_another_position_is_not_played_from_a_mistake() {
    let mut app = TestApp::new();
    app.open("a.pdn", "1. 32-28 18-23 2. 37-32 12-18 *");
    app.send(ReviewAction::Review);
    show_after(&mut app, 0);
    app.send(AnalysisAction::LiveAnalysis);
    assert!(app.view().is_on(AnalysisAction::PlayBest));
    app.send(ReviewAction::NextMistake);
    assert!(!app.view().is_on(AnalysisAction::PlayBest));
}
