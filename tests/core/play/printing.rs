//! What goes on paper, and the author's choice of diagrams.

use dama::{
    formats::{kpr, pdn},
    game::{Event, Game, Record},
    play::{
        Alert, AnalysisAction, Block, CollectionMsg, Destination, Gesture, Input, ListedGame,
        MOST_PRINTED, Msg, NavigationAction, PrintOrder, Printable, PrintedGames, Request,
        ReviewAction, Run, Selection, StorageAction, outline,
    },
    rules::BRAZILIAN,
};
use itertools::Itertools;
use proptest::prelude::*;

use super::test_app::TestApp;
use crate::support::{any_rules, blundered_game, clean, random_tree, seeded, square};

/// A line for each block: its level, a star where a variation begins, and its text.
fn printed(game: &Game) -> Vec<String> {
    let set = game.rules().set;
    let step = |step: &dama::play::Step| {
        let number = step.number.map(|number| format!("{number}."));
        let event = match &step.event {
            Event::Move(mv) => set.write(mv),
            _ => "huff".into(),
        };
        number.unwrap_or_default() + &event + &step.marks
    };
    let run = |run: &Run| match run {
        Run::Step(one) => step(one),
        Run::Words(words) | Run::Unplayed(words) => words.clone(),
        Run::Bracketed(steps) => format!("({})", steps.iter().map(step).join(" ")),
    };
    let block = |block: Block| match block {
        Block::Diagram(diagram) => format!("diagram, {} arrows", diagram.scene.arrows.len()),
        Block::Text(text) => {
            let star = if text.begins_variation { "*" } else { "" };
            format!(
                "{}{star} {}",
                text.level,
                text.runs.iter().map(run).join(" ")
            )
        }
    };
    outline(game).into_iter().map(block).collect()
}

#[test]
fn a_game_is_set_out_as_in_a_book() {
    let game = clean(
        "[GameType \"20\"] {Preface.} 1. 32-28 {One.\n\nTwo.} (1. 33-28 {Inline.} 18-23 (1... 17-22)
        (1... 19-23 {Own.}) 2. 39-33) (1. 31-27) 1... 19-23! 2. 28x19 {[%cal G1423]} 14x23 *",
    )
    .game;
    let expected = [
        "0 Preface.",
        "0 1.32-28",
        "0 One.",
        "0 Two.",
        "1* 1.33-28 Inline. 1.18-23 (1.17-22)",
        "2* 1.19-23 Own.",
        "1 2.39-33",
        "1* 1.31-27",
        "0 1.19-23! 2.28x19",
        "diagram, 1 arrows",
        "0 2.14x23",
    ];
    assert_eq!(printed(&game), expected);
}

#[test]
fn the_diagram_before_a_marked_move_comes_after_all_that_is_said_of_the_last() {
    let text = "[GameType \"20\"] 1. 32-28? {Bad. [%diagram]} (1. 31-27) 1... 19-23?? {Worse.} *";
    let expected = [
        "0 1.32-28?",
        "0 Bad.",
        "1* 1.31-27",
        "diagram, 0 arrows",
        "0 1.19-23??",
        "0 Worse.",
    ];
    assert_eq!(printed(&clean(text).game), expected);
}

#[test]
fn a_huff_stays_with_its_move_and_with_each_alternative_to_that() {
    let mut game = TestApp::slovak("W:Wa1,c1,c3,g3:Bb4,a3,h8,f8", "g3-h4 huff:c3 h8-g7").game();
    for place in [1, 2] {
        let other = TestApp::slovak("B:Wa1:Bf8", "f8-e7")
            .game()
            .log()
            .last()
            .cloned();
        game.add_line(game.id_after(place), other).unwrap();
    }
    let expected = ["0 1.g3-h4 huff h8-g7", "1* 1.f8-e7", "1* 1.huff f8-e7"];
    assert_eq!(printed(&game)[1..], expected);
}

#[test]
fn a_review_that_has_been_reworded_is_not_written_again() {
    let mut app = TestApp::with(Record::new(blundered_game()));
    app.send(AnalysisAction::Analyse);
    app.send(ReviewAction::Review);
    app.write_review();
    app.send(Input::ShowAfter(3));
    app.comment("Look before you move.");
    let reworded = app.game();
    app.send(ReviewAction::Review);
    app.write_review();
    assert_eq!(app.game(), reworded);
}

#[test]
fn the_strongest_marks_get_diagrams_unless_the_author_has_chosen_some() {
    let diagram_at = |moves: &str| {
        let lines = printed(&clean(&format!("[GameType \"20\"] {moves} *")).game);
        Vec::from_iter(lines.iter().positions(|line| line.starts_with("diagram")))
    };
    assert_eq!(diagram_at("1. 32-28 {A.} 18-23 2. 37-32??"), [3]);
    assert_eq!(diagram_at("1. 32-28 {A. [%diagram]} 18-23 2. 37-32??"), [1]);
    assert_eq!(diagram_at("1. 32-28 $220 {A.} 18-23 2. 37-32??"), [1]);
}

#[test]
fn the_choice_of_a_diagram_survives_both_formats_and_a_comment() {
    let mut app = TestApp::new();
    app.open("a.pdn", "[GameType \"25\"] 1. c3-d4 f6-g5 2. b2-c3 *");
    app.send(AnalysisAction::Diagram);
    app.comment("Look.");
    app.send(NavigationAction::PreviousPosition);
    app.send(Gesture::Arrow(square("b2"), square("c3")));
    assert!(app.view().actions.get(AnalysisAction::Diagram).is_pressed);
    app.send(AnalysisAction::Diagram);
    let record = app.record();
    for again in [
        clean(&pdn::write(&record)),
        kpr::read(&kpr::write(&record)).unwrap(),
    ] {
        let nodes = [1, 2, 3].map(|events| again.game.node_after(events));
        assert_eq!(nodes.map(|node| node.has_diagram()), [false, false, true]);
        assert_eq!(nodes[1].drawings().len(), 1);
        assert_eq!(nodes[2].annotation().comment, "Look.");
    }
}

#[test]
fn the_review_that_is_shown_is_printed_with_the_game() {
    let mut app = TestApp::with(Record::new(blundered_game()));
    let findings = |app: &mut TestApp| {
        app.send(StorageAction::ExportPdf);
        match app.take_request() {
            Request::Print(PrintOrder {
                games: PrintedGames::Board(_, findings),
                ..
            }) => findings.len(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(findings(&mut app), 0);
    app.send(ReviewAction::Review);
    assert_eq!(findings(&mut app), 1);
}

#[test]
fn chosen_games_are_printed_with_their_unsaved_edits_up_to_a_limit() {
    let mut app = TestApp::new();
    app.open(
        "a.pdn",
        &"[GameType \"20\"] 1. 32-28 *\n".repeat(MOST_PRINTED + 1),
    );
    app.choose_game(Default::default(), 2);
    app.comment("Unsaved.");
    let listing = app.view().collection.unwrap().listing;
    let mut print = |indices| {
        let listing = listing.clone();
        app.send(CollectionMsg::Print(
            Selection { listing, indices },
            Destination::Pdf,
        ));
        app.take_request()
    };
    assert!(matches!(print(None), Request::Alert(Alert::TooManyToPrint)));
    let records = printable(print(Some(vec![2, 7]))).records;
    let firsts = records.iter().map(|record| printed(&record.game).remove(0));
    assert_eq!(Vec::from_iter(firsts), ["0 Unsaved.", "0 1.32-28"]);
}

fn printable(request: Request) -> Printable {
    match request {
        Request::Print(PrintOrder {
            games: PrintedGames::Listed(games),
            ..
        }) => games.readings().into_iter().collect(),
        other => panic!("{other:?}"),
    }
}

fn print_all(app: &mut TestApp) -> Printable {
    let (listing, indices) = (app.view().collection.unwrap().listing, None);
    app.requests.clear();
    app.send(CollectionMsg::Print(
        Selection { listing, indices },
        Destination::Pdf,
    ));
    printable(app.take_request())
}

#[test]
fn a_printed_game_with_an_error_is_named_and_one_without_rules_is_left_out() {
    let mut app = TestApp::new();
    let games = [
        "20\"] 1. 32-28",
        "20\"] 1. 32-28 19-11",
        "20\"] [FEN \"W:W99\"]",
    ];
    app.open(
        "a.pdn",
        &games.map(|game| format!("[GameType \"{game} *\n")).concat(),
    );
    let Printable { records, errors } = print_all(&mut app);
    assert_eq!(records.len(), 2);
    assert_eq!(
        Vec::from_iter(errors.iter().map(|error| error.game)),
        [2, 3]
    );
}

#[test]
fn games_are_printed_and_exported_under_the_rules_that_the_user_chose() {
    let mut app = TestApp::new();
    app.open("a.pdn", &"[FEN \"W:Wc3,e3:Bb6,h6\"] 1. c3-d4 *\n".repeat(2));
    let listing = app.view().collection.unwrap().listing;
    let set = Some(&BRAZILIAN);
    app.send(Msg::OpenListed(ListedGame {
        set,
        listing: listing.clone(),
        index: 0,
    }));
    let records = print_all(&mut app).records;
    assert_eq!(
        Vec::from_iter(records.iter().map(|record| record.game.rules().set)),
        [&BRAZILIAN; 2]
    );
    let (indices, path) = (None, app.path("b.pdn"));
    app.send(CollectionMsg::Export(
        Selection { listing, indices },
        path.clone(),
    ));
    let exported = std::fs::read_to_string(path).unwrap();
    assert_eq!(exported.matches("[GameType \"26").count(), 2);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_event_and_every_comment_is_printed_once(rules in any_rules(), seed: u64) {
        let game = random_tree(rules, seed);
        let (tree, mut events, mut words) = (game.tree(), 0, 0);
        for block in outline(&game) {
            let Block::Text(paragraph) = block else { continue };
            for run in paragraph.runs {
                match run {
                    Run::Step(_) => events += 1,
                    Run::Bracketed(steps) => events += steps.len(),
                    Run::Words(_) | Run::Unplayed(_) => words += 1,
                }
            }
        }
        let kept = Vec::from_iter(tree.subtree(game.id_after(0)).filter(|&id| game.is_kept(id)));
        // A variation in place of the move after a huff repeats that.
        let repeats_huff = |&&id: &&_| game.variations_around(id).next() == Some(id) && tree.huff_before(id).is_some();
        prop_assert_eq!(events, kept.len() - 1 + kept.iter().filter(repeats_huff).count());
        prop_assert_eq!(words, kept.iter().filter(|&&id| tree[id].has_notes()).count());
    }
}
