//! The states that Undo keeps share all that an edit has not changed.

use dama::{
    game::{Node, NodeId, Note, Record},
    play::{AnalysisAction, BoardAction, Gesture, JobKind},
    rules::SLOVAK,
};

use super::test_app::TestApp;
use crate::support::{game, square};

#[test]
fn an_edit_copies_no_comment_and_no_distant_node_and_all_edits_can_be_undone() {
    let to_and_fro = "a1-b2 h6-g5 b2-a1 g5-h6 ".repeat(100);
    let mut record = Record::new(game(&SLOVAK, "W:WKa1:BKh6", to_and_fro.trim()));
    let (long, end) = ("word ".repeat(20_000), record.game.present());
    for id in [NodeId::ROOT, end] {
        (record.game.annotate(id).notes).push(Note::Comment(long.trim().into()));
    }
    record.tags.push(("Annotator".into(), long));
    let mut app = TestApp::with(record);
    app.held.push(JobKind::Autosaving);
    app.send(AnalysisAction::Analyse);
    let addresses = |record: &Record| {
        let tree = record.game.tree();
        let comments = [NodeId::ROOT, end].map(|id| tree[id].notes[0].text().as_ptr());
        (
            comments,
            tree.root() as *const Node,
            record.game.main_line().as_ptr(),
            record.tags.as_ptr(),
        )
    };
    // It is held, so that no copy can take the address of a freed original.
    let original = app.record();
    for _ in 0..151 {
        app.send(Gesture::Arrow(square("c3"), square("d4")));
        assert_eq!(addresses(&app.record()), addresses(&original));
    }
    assert_eq!(app.game().tree()[end].drawings().len(), 1);
    (0..151).for_each(|_| app.send(BoardAction::Undo));
    assert!(app.record() == original && !app.view().is_on(BoardAction::Undo));
}
