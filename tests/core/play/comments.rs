//! The comment editor beside the board, and what the move list shows of notes.

use dama::play::{AnalysisAction, BoardAction, Edit, NavigationAction};

use super::test_app::TestApp;
use crate::support::comments;

fn studied(text: &str) -> TestApp {
    let mut app = TestApp::new();
    app.open("a.pdn", text);
    app.send(AnalysisAction::Analyse);
    app
}

fn type_letters(app: &mut TestApp, words: &str) {
    for end in 1..=words.len() {
        let draft = app.view().study.unwrap().notes.unwrap();
        let mut annotation = draft.content.annotation.clone();
        annotation.comment = words[..end].into();
        app.send(draft.with(Edit::Notes(draft.content.node, annotation)));
    }
}

#[test]
fn each_letter_is_stored_and_undo_takes_back_one_comment_at_a_time() {
    let mut app = studied("[GameType \"20\"] 1. 32-28 19-23 *");
    type_letters(&mut app, "Too  soon");
    app.send(NavigationAction::PreviousPosition);
    type_letters(&mut app, "Usual");
    assert_eq!(comments(&app.game()), ["Usual", "Too soon"]);
    app.send(BoardAction::Undo);
    assert_eq!(comments(&app.game()), ["Too soon"]);
    app.send(BoardAction::Undo);
    assert!(comments(&app.game()).is_empty() && !app.view().title.is_modified);
    app.send(BoardAction::Redo);
    app.restart();
    assert_eq!(comments(&app.game()), ["Too soon"]);
}

#[test]
fn a_folded_variation_shows_that_it_holds_notes() {
    let app = studied(
        "[GameType \"20\"] 1. 32-28 (1. 33-28 18-23 (1... 17-22 {Deep.})) (1. 31-27! 19-23)
        (1. 34-30 {[%csl G30]}) 19-23 *",
    );
    let rows = app.view().rows;
    let folded = (0..rows.count())
        .filter_map(|index| rows.get(index))
        .filter(|row| row.is_folded);
    assert_eq!(
        Vec::from_iter(folded.map(|row| row.holds_notes)),
        [true, false, true]
    );
}
