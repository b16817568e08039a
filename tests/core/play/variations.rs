//! The move list of a game with variations.

use dama::{
    game::Event,
    play::{Heading, Input, NavigationAction, RowNote},
    rules::INTERNATIONAL,
};

use super::test_app::TestApp;

/// Each row: a dot for each level, its moves, and brackets if it is folded.
fn rows(app: &TestApp) -> Vec<String> {
    let rows = app.view().rows;
    let text = |index| {
        let row = rows.get(index).unwrap();
        let steps = row.cells.iter().flat_map(|cell| &cell.steps);
        let moves = steps.map(|step| match &step.event {
            Event::Move(mv) => INTERNATIONAL.write(mv),
            other => panic!("{other:?}"),
        });
        let moves = moves.collect::<Vec<_>>().join(" ");
        ".".repeat(row.level)
            + &if row.is_folded {
                format!("({moves})")
            } else {
                moves
            }
    };
    (1..rows.count()).map(text).collect()
}

#[test]
fn a_variation_is_entered_from_the_list_and_stepped_through() {
    let mut app = TestApp::new();
    app.open(
        "a.pdn",
        "1. 32-28 19-23 (1... 18-22 2. 37-32 (2. 31-27)) 2. 28x19 *",
    );
    let (before, folded) = (app.record(), rows(&app));
    assert_eq!(folded, ["32-28 19-23", ".(18-22 37-32)", "28x19"]);
    app.send(Input::Show(app.view().rows.node(2).unwrap()));
    assert_eq!(
        rows(&app),
        ["32-28 19-23", ".18-22", ".37-32", "..(31-27)", "28x19"]
    );
    app.send(NavigationAction::NextPosition);
    let view = app.view();
    assert_eq!(
        (view.heading, view.selected_row),
        (Heading::VariationMove(2), Some(3))
    );
    assert!(
        view.scene
            .piece_at(INTERNATIONAL.parse_square("22").unwrap())
            .is_some()
    );
    assert!(!view.is_on(NavigationAction::NextPosition));
    app.send(NavigationAction::PreviousPosition);
    app.send(NavigationAction::PreviousPosition);
    assert_eq!((app.view().selected_row, rows(&app)), (Some(1), folded));
    assert_eq!(app.record(), before);
}

#[test]
fn a_row_is_small_however_many_comments_its_move_has() {
    let mut app = TestApp::new();
    let long = "x".repeat(100_000);
    app.open(
        "a.pdn",
        &format!("1. 32-28 {} 19-23 {{{long}}} *", "{a} ".repeat(200_000)),
    );
    app.restart();
    let rows = app.view().rows;
    let first = rows.get(1).unwrap();
    assert_eq!((first.notes.len(), first.notes_left_out), (12, 199_988));
    assert_eq!(
        rows.get(2).unwrap().notes,
        [RowNote::Comment(format!("{}…", &long[..4000]))]
    );
}
