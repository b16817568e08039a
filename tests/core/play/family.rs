//! Names, the score, handicaps, and help for one player.

use std::fs;

use dama::{
    formats::{kpr, pdn},
    game::{Clock, Game, GameResult, Handicap, Partner, Record},
    play::{
        Action, Edit, Export, Helps, Input, Mark, Msg, Notice, Options, Question, Remark, Request,
    },
    rules::{Color, RULE_SETS, Rules, SLOVAK},
};

use super::evening::{Evening, OPTIONS};
use crate::support::{fen_of, game, good, square};

fn between(white: &str, black: &str, game: Game) -> Record {
    Record {
        names: [white, black].map(String::from).into(),
        ..Record::new(game)
    }
}

fn anna_and_ben() -> Evening {
    Evening::with(between("Anna", "Ben", game(&SLOVAK, "start", "")))
}

fn resign(evening: &mut Evening, loser: Color) {
    evening.send(Action::Resign);
    evening.requests.clear();
    evening.send(Input::Resign(loser));
}

/// White's wins, Black's, and the draws.
fn score(evening: &Evening) -> Option<[usize; 3]> {
    evening
        .view()
        .score
        .map(|score| [score.wins.white, score.wins.black, score.draws])
}

#[test]
fn the_score_follows_the_names_through_a_change_of_colours_and_a_restart() {
    let mut evening = anna_and_ben();
    assert_eq!(score(&evening), None);
    resign(&mut evening, Color::Black);
    evening.send(Action::PlayAgain);
    assert_eq!(
        (evening.record().names.white, score(&evening)),
        ("Ben".into(), Some([0, 1, 0]))
    );
    resign(&mut evening, Color::White);
    evening.restart();
    evening.send(Msg::NewGame(Box::new(between(
        " anna",
        "BEN",
        game(&SLOVAK, "W:WKa1:BKb8", ""),
    ))));
    evening.send(Action::Draw);
    evening.send(Action::AcceptDraw);
    assert_eq!(score(&evening), Some([2, 0, 1]));
    assert_eq!(evening.view().known_names, ["anna", "BEN"]);
}

#[test]
fn a_game_counts_once_whatever_is_undone_or_reopened() {
    let mut evening = anna_and_ben();
    evening.play("b2 c3");
    for name in ["a.kpr", "a.pdn"] {
        evening.send(Msg::SaveTo(Export::Game, evening.path(name)));
    }
    resign(&mut evening, Color::Black);
    for action in [Action::Undo, Action::Redo, Action::Undo] {
        evening.send(action);
    }
    resign(&mut evening, Color::White);
    assert_eq!(score(&evening), Some([0, 1, 0]));
    for name in ["a.kpr", "a.pdn"] {
        evening.restart();
        evening.send(Msg::Open(evening.path(name)));
        resign(&mut evening, Color::Black);
        assert_eq!(score(&evening), Some([1, 0, 0]));
    }
    let without_id = kpr::write(&between("Anna", "Ben", game(&SLOVAK, "start", "d2-e3")));
    for _ in 0..2 {
        evening.open("old.kpr", &without_id);
        resign(&mut evening, Color::Black);
    }
    evening.open(
        "finished.kpr",
        &kpr::write(&between("Anna", "Ben", game(&SLOVAK, "start", "resign"))),
    );
    assert_eq!(score(&evening), Some([2, 0, 0]));
}

#[test]
fn each_level_has_its_own_score_and_it_can_be_reset() {
    let mut evening = Evening::new();
    resign(&mut evening, Color::White);
    assert_eq!(score(&evening), None);
    let against = |level| {
        Msg::NewGame(Box::new(Record {
            partner: Some(Partner {
                side: Color::Black,
                level,
            }),
            ..between("Anna", "", game(&SLOVAK, "start", ""))
        }))
    };
    for level in [1, 2, 1] {
        evening.send(against(level));
        resign(&mut evening, Color::White);
    }
    assert_eq!(score(&evening), Some([0, 2, 0]));
    evening.send(Action::ResetScore);
    let Request::Ask(Question::ResetScore(change, _)) = evening.take_request() else {
        panic!()
    };
    evening.send(Msg::ChangeScore(change));
    evening.restart();
    assert_eq!(score(&evening), None);
    evening.send(against(2));
    assert_eq!(score(&evening), Some([0, 1, 0]));
}

#[test]
fn a_score_file_that_cannot_be_used_is_never_lost() {
    let mut evening = anna_and_ben();
    let file = evening.path("store/people.json");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    resign(&mut evening, Color::Black);
    assert!(matches!(evening.notice(), Some(Notice::ScoreNotKept(_))));
    fs::remove_dir(&file).unwrap();
    fs::write(&file, "{\"scores\": [").unwrap();
    evening.send(Msg::Quit);
    evening.restart();
    assert_eq!(score(&evening), Some([1, 0, 0]));
    assert_eq!(
        fs::read_to_string(evening.path("store/people-1.json")).unwrap(),
        "{\"scores\": ["
    );
}

#[test]
fn the_players_hear_of_scores_that_are_damaged_or_newer() {
    for (text, kept_as) in [
        ("[", "store/people-1.json"),
        (r#"{"version": 2}"#, "store/people.json"),
    ] {
        let mut evening = anna_and_ben();
        fs::write(evening.path("store/people.json"), text).unwrap();
        resign(&mut evening, Color::Black);
        match evening.notice() {
            Some(Notice::ScoresSetAside(path)) => assert_eq!(path, evening.path(kept_as)),
            Some(Notice::ScoreNotKept(cause)) => assert!(cause.to_string().contains("newer Dáma")),
            other => panic!("{other:?}"),
        }
        assert_eq!(fs::read_to_string(evening.path(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_result_that_is_entered_stops_the_clock_and_counts() {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..between("Anna", "Ben", game(&SLOVAK, "start", ""))
    });
    evening.play("b2 c3");
    for (result, counted) in [
        (GameResult::Drawn, [0, 0, 1]),
        (GameResult::Won(Color::Black), [0, 1, 0]),
    ] {
        evening.send(Action::EditDetails);
        let Request::EditDetails { details, .. } = evening.take_request() else {
            panic!()
        };
        let edited = pdn::Details {
            result: Some(result),
            ..details.content.clone()
        };
        evening.send(details.with(Edit::Details(edited)));
        evening.wait(70);
        assert_eq!(
            (evening.game().events(), score(&evening)),
            (1, Some(counted))
        );
    }
    evening.send(Action::Undo);
    assert_eq!(score(&evening), Some([0, 0, 1]));
}

#[test]
fn each_adjourned_game_of_a_collection_counts_once() {
    let mut evening = Evening::new();
    let adjourned = |moves| pdn::write(&between("Anna", "Ben", game(&SLOVAK, "start", moves)));
    evening.open("club.pdn", &(adjourned("b2-c3") + &adjourned("d2-e3")));
    let Request::ShowGames(listing, _) = evening.take_request() else {
        panic!()
    };
    for index in [0, 1, 0] {
        evening.send(Msg::OpenListed {
            listing: listing.clone(),
            index,
            set: None,
        });
        evening.send(Action::PresentPosition);
        evening.send(Action::Analyse);
        resign(&mut evening, Color::Black);
    }
    assert_eq!(score(&evening), Some([2, 0, 0]));
}

#[test]
fn a_stored_score_of_version_1_is_read() {
    let mut evening = anna_and_ben();
    fs::write(
        evening.path("store/people.json"),
        include_str!("../../data/people-1.json"),
    )
    .unwrap();
    evening.restart();
    assert_eq!(
        (score(&evening), evening.view().known_names),
        (Some([1, 2, 1]), vec!["Ben".into(), "Anna".into()])
    );
}

#[test]
fn play_again_takes_the_handicap_the_time_and_the_help_to_the_other_colour() {
    let rules = Rules::default();
    let start = Handicap {
        side: Color::White,
        men: 2,
    }
    .start(&rules);
    let record = Record {
        clock: Some(Clock::uneven([3, 10].into(), 5)),
        helped: Some(Color::Black),
        ..between("Gran", "Ben", Game::from_position(rules, start))
    };
    assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
    assert_eq!(good(&pdn::write(&record)).clock, record.clock);
    let mut evening = Evening::with(record);
    evening.send(Action::PlayAgain);
    evening.restart();
    let next = evening.record();
    assert_eq!(
        fen_of(&next.game),
        "W:Wa1,c1,e1,g1,b2,d2,f2,h2:Ba7,c7,e7,g7,d8,f8"
    );
    assert_eq!(
        (&next.names.black[..], next.clock, next.helped),
        (
            "Gran",
            Some(Clock::uneven([10, 3].into(), 5)),
            Some(Color::White)
        )
    );
}

#[test]
fn play_again_keeps_a_set_up_start_and_lets_the_computer_change_sides() {
    let partner = Some(Partner {
        side: Color::Black,
        level: 1,
    });
    let mut evening = Evening::with(Record {
        partner,
        ..Record::new(game(&SLOVAK, "W:Wc3:Bh8", "resign"))
    });
    evening.send(Action::PlayAgain);
    assert_eq!(
        (fen_of(&evening.game()), evening.view().near),
        ("W:Wc3:Bh8".into(), Color::Black)
    );
    evening.wait(1);
    assert_eq!(evening.game().turns(), 1);
}

#[test]
fn every_rule_set_can_be_played_with_a_handicap() {
    for (rules, side) in RULE_SETS
        .map(Rules::new)
        .into_iter()
        .flat_map(|rules| Color::BOTH.map(|side| (rules, side)))
    {
        let handicap = Handicap { side, men: 3 };
        let start = handicap.start(&rules);
        assert_eq!(start.side(side).len() + 3, start.side(side.other()).len());
        assert_eq!(Handicap::of(&rules, &start), Some(handicap));
    }
}

#[test]
fn a_child_can_have_every_help_while_the_adult_has_none() {
    let mut evening = Evening::with(Record {
        helped: Some(Color::Black),
        ..Record::new(game(&SLOVAK, "W:Wc3,g3:Bd4,h8", ""))
    });
    let helps = Helps {
        show_targets: true,
        warn_of_capture: true,
        ..OPTIONS.helps
    };
    evening.send(Msg::Options(Options { helps, ..OPTIONS }));
    assert_eq!(evening.view().check(Action::Hint), Err(Remark::HelpIsOff));
    evening.click("g3");
    assert_eq!(evening.marked(Mark::Target), []);
    evening.play("h4");
    assert_eq!(
        (evening.game().turns(), evening.view().is_on(Action::Undo)),
        (1, false)
    );

    assert!(evening.view().is_on(Action::Hint));
    evening.click("h8");
    assert_eq!(evening.marked(Mark::Target), [square("g7")]);
    evening.play("g7");
    assert_eq!(
        (evening.game().turns(), evening.remark()),
        (1, Remark::CaptureMissed)
    );
    assert_eq!(evening.marked(Mark::MustCapture), [square("d4")]);
    evening.send(Action::TakeBack);
    evening.play("h8 g7");
    assert_eq!(evening.remark(), Remark::CaptureMissed);
    evening.send(Action::FinishMove);
    evening.play("c3 e5");
    evening.send(Action::Undo);
    assert_eq!(evening.game().turns(), 1);
}

#[test]
fn a_capture_that_stops_short_is_warned_of_too() {
    let mut evening = Evening::slovak("W:Wc3:Bd4,f6,b8", "");
    let helps = Helps {
        warn_of_capture: true,
        ..OPTIONS.helps
    };
    evening.send(Msg::Options(Options { helps, ..OPTIONS }));
    evening.play("c3 e5");
    assert_eq!(evening.remark(), Remark::CaptureMissed);
    evening.play("g7");
    assert_eq!(fen_of(&evening.game()), "B:Wg7:Bb8");
}
