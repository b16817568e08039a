//! The analysis board: variations, edits and playing on from a position.

use dama::{
    formats::{
        kpr,
        pdn::{self, Details},
    },
    game::{Annotation, Clock, GameResult, NodeId, Partner, Record},
    notation::comment::Ink,
    play::{Action, Edit, Gesture, Input, Mark, Msg, Options, Question, Remark, Request},
    rules::{Blocked, Color, INTERNATIONAL, SLOVAK},
};

use super::evening::{Evening, OPTIONS};
use crate::support::{game, good, lines, square};

const GAME: &str = "[DamaRules \"slovak\"] 1. b2-c3 g7-f6 2. c3-d4 a7-b6 1-0";
pub const MAIN: &str = "b2-c3 g7-f6 c3-d4 a7-b6";

pub fn opened() -> Evening {
    let mut evening = Evening::new();
    evening.open("a.pdn", GAME);
    evening
}

pub fn show_after(evening: &mut Evening, events: usize) {
    evening.send(Input::ShowAfter(events));
}

fn typed(evening: &mut Evening, text: &str) {
    evening.send(Msg::Type(text.into()));
}

fn annotate(evening: &mut Evening, change: impl FnOnce(&mut Annotation)) {
    evening.send(Action::EditNotes);
    let Request::EditNotes(draft, node) = evening.take_request() else {
        panic!()
    };
    let mut annotation = node.annotation();
    change(&mut annotation);
    evening.send(draft.with(Edit::Notes(draft.content, annotation)));
}

#[track_caller]
fn assert_survives_both_formats(record: &Record) {
    assert_eq!(&kpr::read(&kpr::write(record)).unwrap(), record);
    assert_eq!(&good(&pdn::write(record)), record);
}

#[test]
fn a_move_in_an_opened_game_starts_a_variation_and_a_known_one_only_follows() {
    let mut evening = opened();
    show_after(&mut evening, 1);
    evening.click("g7 f6");
    assert!(!evening.view().title.is_modified);
    evening.click("h2 g3 a7 b6");
    assert_eq!(lines(&evening.game()), [MAIN, "b2-c3 g7-f6 h2-g3 a7-b6"]);
    assert_eq!(
        (evening.game().events(), evening.game().stated_result()),
        (4, Some("1-0"))
    );
    evening.send(Action::PresentPosition);
    assert!(evening.view().study.is_none());
}

#[test]
fn a_live_game_branches_only_after_analyse_and_then_goes_on_as_it_was() {
    let mut evening = Evening::with(Record {
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(game(&SLOVAK, "start", "b2-c3 g7-f6"))
    });
    show_after(&mut evening, 1);
    evening.click("a7 b6");
    assert_eq!(evening.remark(), Remark::ReturnFirst);
    assert_eq!(
        evening.view().check(Action::LiveAnalysis),
        Err(Remark::AnalyseFirst)
    );
    assert!(!evening.view().panel.tools);

    evening.send(Action::Analyse);
    evening.click("a7 b6");
    show_after(&mut evening, 2);
    evening.click("c3 d4");
    evening.wait(10);
    evening.send(Action::TakeBack);
    assert_eq!(evening.game().events(), 2);
    evening.restart();
    assert_eq!(
        evening.view().check(Action::LiveAnalysis),
        Err(Remark::AnalyseFirst)
    );
    evening.play("h2 g3");
    assert_eq!(
        lines(&evening.game())[1..],
        ["b2-c3 g7-f6 c3-d4", "b2-c3 a7-b6"]
    );
}

#[test]
fn a_game_on_the_clock_is_studied_only_after_its_end() {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "start", "b2-c3"))
    });
    assert_eq!(
        evening.view().check(Action::Analyse),
        Err(Remark::NotWhileTimed)
    );
    assert_eq!(
        evening.view().check(Action::PlayFromHere),
        Err(Remark::NotWhileTimed)
    );
    evening.wait(70);
    assert!(evening.view().is_on(Action::Analyse));
}

#[test]
fn keys_step_into_between_and_out_of_variations() {
    let mut evening = opened();
    let mut firsts = Vec::new();
    for line in ["a7-b6 h2-g3", "c7-d6"] {
        show_after(&mut evening, 1);
        typed(&mut evening, line);
        firsts.push(
            evening
                .game()
                .variations_around(evening.view().shown_node)
                .next()
                .unwrap(),
        );
    }
    let [fork, played] = [1, 2].map(|events| evening.game().id_after(events));
    let steps = [
        (Action::LeaveVariation, fork),
        (Action::EnterVariation, firsts[0]),
        (Action::NextVariation, firsts[1]),
        (Action::NextVariation, firsts[1]),
        (Action::PreviousVariation, firsts[0]),
        (Action::PreviousVariation, played),
        (Action::EnterVariation, firsts[0]),
    ];
    for (action, node) in steps {
        evening.send(action);
        assert_eq!(evening.view().shown_node, node, "{action:?}");
    }
}

#[test]
fn every_kind_of_edit_is_autosaved_survives_both_formats_and_is_undone_and_redone() {
    let mut evening = opened();
    show_after(&mut evening, 1);
    let edits: [fn(&mut Evening); 10] = [
        |evening| typed(evening, "a7-b6"),
        |evening| {
            annotate(evening, |notes| {
                notes.comment = " <b>Ľahké</b>\n{a} [%dama resign white] ".into()
            })
        },
        |evening| evening.send(Gesture::Arrow(square("c3"), square("d4"))),
        |evening| evening.send(Gesture::Arrow(square("e5"), square("e5"))),
        |evening| {
            annotate(evening, |notes| {
                (notes.strength, notes.verdict) = ("!?".into(), "±".into())
            })
        },
        |evening| evening.send(Action::PromoteVariation),
        |evening| {
            evening.send(Action::EditDetails);
            let Request::EditDetails { details, .. } = evening.take_request() else {
                panic!()
            };
            let edited = Details {
                names: ["A \"B\"".into(), "Č\\".into()].into(),
                event: "Cup".into(),
                site: "Nitra".into(),
                date: "25.12.2026".into(),
                round: "3".into(),
                result: Some(GameResult::Won(Color::Black)),
            };
            evening.send(details.with(Edit::Details(edited)));
            assert_eq!(evening.record().date, "2026-12-25");
        },
        |evening| typed(evening, "h2-g3"),
        |evening| annotate(evening, |notes| notes.intro = "Or".into()),
        |evening| evening.send(Action::DeleteVariation),
    ];
    let mut states = vec![evening.app.sitting()];
    for edit in edits {
        edit(&mut evening);
        let sitting = evening.app.sitting();
        assert_ne!(Some(&sitting), states.last());
        assert_survives_both_formats(&sitting.record);
        states.push(sitting);
    }
    assert_eq!(lines(&evening.game()), ["b2-c3 a7-b6", MAIN]);
    for (action, states) in [
        (Action::Undo, states.iter().rev().collect::<Vec<_>>()),
        (Action::Redo, states.iter().collect()),
    ] {
        for state in &states[1..] {
            evening.send(action);
            assert_eq!(&evening.app.sitting(), *state);
        }
    }
    evening.restart();
    assert_eq!(Some(&evening.app.sitting()), states.last());
}

#[test]
fn undo_takes_edits_and_moves_back_in_the_order_that_they_were_made() {
    let mut evening = Evening::slovak("start", "b2-c3 g7-f6");
    evening.send(Action::Analyse);
    annotate(&mut evening, |notes| notes.comment = "Hm".into());
    evening.send(Action::Analyse);
    let annotated = evening.record();
    evening.send(Action::Undo);
    assert_eq!(evening.game(), game(&SLOVAK, "start", "b2-c3 g7-f6"));
    evening.send(Action::Undo);
    assert_eq!(evening.game().events(), 1);
    evening.send(Action::Redo);
    evening.send(Action::Redo);
    assert_eq!(evening.record(), annotated);
}

#[test]
fn drawings_are_read_from_comments_drawn_with_keys_and_kept_apart_from_the_words() {
    let mut evening = Evening::new();
    evening.open(
        "a.pdn",
        "1. 32-28 {Centre [%cal R1923,Gzz,B0510] [%eval 0.1] play [%csl Y28]} *",
    );
    assert_eq!(evening.marked(Mark::Drawn(Ink::Yellow)).len(), 1);
    assert_eq!(evening.view().scene.arrows.len(), 2);
    annotate(&mut evening, |notes| {
        assert_eq!(notes.comment, "Centre play");
        notes.comment = "New".into();
    });
    evening.send(Action::Pen);
    for name in ["19", "23", "28", "28", "1", "7", "1", "7"] {
        evening.send(Gesture::Key(INTERNATIONAL.parse_square(name).unwrap()));
    }
    let text = pdn::write(&evening.record());
    assert!(
        text.contains("{New [%eval 0.1]} {[%cal B0510,R0107]}"),
        "{text}"
    );
    evening.send(Gesture::Erase(None));
    assert_eq!(evening.view().scene.arrows, []);
}

#[test]
fn an_answer_from_a_dialog_does_not_land_in_another_game() {
    let mut evening = opened();
    evening.send(Action::EditNotes);
    let Request::EditNotes(draft, _) = evening.take_request() else {
        panic!()
    };
    evening.open("b.pdn", GAME);
    let annotation = Annotation {
        comment: "Late".into(),
        ..Annotation::default()
    };
    evening.send(draft.with(Edit::Notes(NodeId::ROOT, annotation)));
    assert!(!evening.view().title.is_modified);
}

#[test]
fn a_score_sheet_is_typed_with_numbers_marks_forced_moves_and_a_result() {
    let mut evening = Evening::with(Record {
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(game(&INTERNATIONAL, "start", ""))
    });
    evening.send(Action::Analyse);
    for text in ["1. 32-28 19-23!", "", "2... 14x23 3.37 32-27"] {
        typed(&mut evening, text);
    }
    assert_eq!(
        (evening.game().events(), evening.remark()),
        (4, Remark::NoSuchMove)
    );
    assert!(matches!(evening.take_request(), Request::Retype(rest) if rest == "3.37 32-27"));
    evening.restart();
    evening.send(Action::Analyse);
    typed(&mut evening, "");
    assert_eq!(evening.remark(), Remark::NotForced);
    typed(&mut evening, "0-2");
    typed(&mut evening, "37 32");
    let text = pdn::write(&evening.record());
    assert!(
        text.contains("[Result \"0-2\"]")
            && text.ends_with("1. 32-28 19-23! 2. 28x19 14x23 3. 37-32 *\n"),
        "{text}"
    );
}

#[test]
fn play_from_here_keeps_a_pending_huff_and_leads_back_to_the_studied_game() {
    let mut evening = opened();
    show_after(&mut evening, 3);
    typed(&mut evening, "f6-e5 h2-g3");
    let (studied, node) = (evening.app.sitting(), evening.view().shown_node);
    evening.send(Action::PlayFromHere);
    let Request::Ask(Question::PlayFromHere(game)) = evening.take_request() else {
        panic!()
    };
    assert_eq!(game.standing(), studied.record.game.tree()[node].standing());
    assert!(game.huffable().any());
    evening.send(Msg::PlayFromHere(
        game,
        Some(Partner {
            side: Color::Black,
            level: 3,
        }),
    ));
    evening.wait(10);
    assert_eq!(
        (evening.game().turn(), evening.view().title.file),
        (Color::White, None)
    );
    evening.send(Action::BackToStudy);
    assert_eq!(
        (evening.app.sitting(), evening.view().shown_node),
        (studied, node)
    );
}

#[test]
fn the_review_is_written_once_as_marks_comments_and_variations() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "1. 32-28 18-23 2. 37-32 {Mine.} 12-18 *");
    for _ in 0..2 {
        evening.send(Action::Review);
        evening.send(Action::WriteReview);
        let Request::WordFindings(findings) = evening.take_request() else {
            panic!()
        };
        let worded = findings
            .content
            .iter()
            .map(|finding| (finding.clone(), "Why.".into()));
        evening.send(findings.with(Edit::Findings(worded.collect())));
        let game = evening.game();
        let Annotation {
            comment, strength, ..
        } = game.node_after(3).annotation();
        assert_eq!([comment, strength], ["Mine. Why.", "??"]);
        assert_eq!(game.node_after(2).children().len(), 2);
        assert!(
            lines(&game)
                .iter()
                .any(|line| line.starts_with("32-28 18-23 37-32 23-29 "))
        );
        assert_survives_both_formats(&evening.record());
    }
    evening.send(Action::Undo);
    assert!(!evening.view().title.is_modified);
}

#[test]
fn a_marked_mistake_can_be_played_again_and_answered() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "1. 32-28 18-23 2. 37-32 12-18 *");
    evening.send(Action::Review);
    show_after(&mut evening, 3);
    typed(&mut evening, "37-32 23-29");
    assert_eq!(lines(&evening.game())[1], "32-28 18-23 37-32 23-29");
}

#[test]
fn a_result_survives_the_promotion_of_a_line_that_ends_on_the_board() {
    let mut evening = Evening::new();
    evening.open(
        "a.pdn",
        r#"[DamaRules "slovak"] [FEN "W:Wc3:Bd4"] 1. c3-b4 (1. c3xe5) 1... d4-c3 0-1"#,
    );
    for result in [None, Some("0-1")] {
        let other = evening.game().tree().root().children()[1];
        evening.send(Input::Show(other));
        evening.send(Action::PromoteVariation);
        assert_eq!(evening.game().stated_result(), result);
        assert_survives_both_formats(&evening.record());
    }
}

#[test]
fn a_preference_does_not_change_the_game_that_is_studied() {
    let mut evening = opened();
    evening.send(Action::Analyse);
    annotate(&mut evening, |notes| notes.comment = "Hm".into());
    let before = evening.record();
    evening.send(Msg::Options(Options {
        blocked: Some(Blocked::Loss),
        ..OPTIONS
    }));
    assert_eq!(evening.record(), before);
    evening.send(Action::Undo);
    assert!(!evening.view().title.is_modified);
}

#[test]
fn a_score_sheet_that_was_saved_half_way_goes_on_as_a_variation_to_promote() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "1. 32-28 19-23 *");
    evening.send(Action::Analyse);
    typed(&mut evening, "28x19 14x23 2-0");
    evening.send(Action::PromoteVariation);
    assert_eq!(
        (evening.game().events(), evening.game().stated_result()),
        (4, Some("2-0"))
    );
}
