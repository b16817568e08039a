//! A game between two towns: moves, requests, clocks, and meeting again.

use std::time::Duration;

use dama::{
    formats::Proposition,
    game::{Game, Outcome, Reason, Record},
    play::{
        AnalysisAction, ArrowKind, BoardAction, CommonAction, GameAction, Heading, Input, JobKind,
        LearnAction, LearnChoice, LinkStatus, Msg, MyGamesMsg, NewGame, Notice, Options, PeerNews,
        Pick, Remark, RemoteAction, Request, ReviewAction, Sentence, StorageAction,
    },
    rules::{Blocked, Color, INTERNATIONAL, Rules},
};

use super::towns::{GUEST, INVITER, Towns, terms};
use crate::play::test_app::{OPTIONS, fill_the_disk};

const BOTH: [usize; 2] = [INVITER, GUEST];

fn timed() -> Towns {
    let game = NewGame {
        has_clock: true,
        increment: 2,
        ..terms(Rules::default())
    };
    let mut towns = Towns::playing(game, false);
    towns.play("b2-c3 g7-f6");
    towns
}

fn seconds_left(towns: &Towns, side: Color) -> [u64; 2] {
    BOTH.map(|end| towns.ends[end].record().clock.unwrap().left[side].as_secs())
}

fn events(towns: &Towns) -> [usize; 2] {
    BOTH.map(|end| towns.ends[end].game().events())
}

#[track_caller]
fn assert_ended(towns: &Towns, winner: Option<Color>, reason: Reason) {
    towns.assert_same_records();
    assert_eq!(
        towns.ends[GUEST].game().outcome(),
        Some(Outcome { winner, reason })
    );
}

fn resign(towns: &mut Towns, end: usize) {
    towns.send(end, GameAction::Resign);
    towns.send(end, Input::Resign(towns.meeting(end).side()));
}

#[test]
fn a_huff_shows_the_missed_capture_on_both_boards_and_nobody_moves_out_of_turn() {
    let mut towns = Towns::after("b2-c3 a7-b6 c3-d4 b6-c5 h2-g3");
    towns.ends[INVITER].click("g3");
    assert_eq!(towns.ends[INVITER].remark(), Remark::WaitForOpponent);
    towns.play("huff:d4");
    let shows_missed = |towns: &Towns, end: usize| {
        let arrows = towns.ends[end].view().scene.arrows;
        arrows.iter().any(|arrow| arrow.kind == ArrowKind::Missed)
    };
    assert!(shows_missed(&towns, INVITER) && shows_missed(&towns, GUEST));
    towns.ends[INVITER].requests.clear();
    towns.play("c5-b4");
    assert!(shows_missed(&towns, INVITER));
    assert!(matches!(
        towns.ends[INVITER].take_request(),
        Request::Notify(_, PeerNews::YourMove)
    ));
    towns.assert_same_records();
}

#[test]
fn a_take_back_is_asked_and_answered_whoever_is_to_move() {
    for (moves, left) in [("b2-c3 g7-f6 c3-d4", 2), ("b2-c3 g7-f6 c3-d4 f6-g5", 2)] {
        let mut towns = Towns::after(moves);
        let before = events(&towns);
        towns.send(INVITER, BoardAction::Undo);
        let asked = Heading::Request(Color::White, Proposition::TakeBack(Color::White));
        assert_eq!(towns.ends[GUEST].view().heading, asked);
        assert_eq!(
            towns.ends[INVITER].view().check(BoardAction::Undo),
            Err(Remark::AlreadyAsked)
        );
        towns.send(GUEST, RemoteAction::DeclineRequest);
        assert!(matches!(
            towns.ends[INVITER].notice(),
            Some(Notice::Declined(_))
        ));
        assert_eq!(events(&towns), before);
        towns.send(INVITER, BoardAction::Undo);
        towns.send(GUEST, RemoteAction::AcceptRequest);
        assert_eq!(events(&towns), [left; 2]);
        assert!(
            towns
                .ends
                .iter()
                .all(|end| !end.view().is_on(BoardAction::Redo))
        );
        towns.play("c3-b4 f6-e5");
        towns.assert_same_records();
    }
}

#[test]
fn after_a_take_back_only_the_player_to_move_is_told_of_a_huff() {
    let mut towns = Towns::after("b2-c3 a7-b6 c3-d4 b6-c5 h2-g3 g7-h6");
    towns.send(GUEST, BoardAction::Undo);
    towns.send(INVITER, RemoteAction::AcceptRequest);
    let last = |end: usize| towns.ends[end].view().message.pop().unwrap();
    assert!(matches!(last(GUEST), Sentence::CanHuff));
    assert!(matches!(last(INVITER), Sentence::OtherPlayersTurn));
}

#[test]
fn playing_on_declines_a_take_back_and_a_reply_that_would_go_too_is_mentioned() {
    let mut towns = Towns::after("b2-c3");
    towns.send(INVITER, BoardAction::Undo);
    assert!(matches!(
        towns.ends[GUEST].view().message[..],
        [Sentence::DoYouAgree]
    ));
    towns.play("g7-f6");
    assert!(matches!(
        towns.ends[INVITER].notice(),
        Some(Notice::Declined(_))
    ));
    towns.send(INVITER, BoardAction::Undo);
    assert!(matches!(
        towns.ends[GUEST].view().message[0],
        Sentence::ReplyGoesToo
    ));
}

#[test]
fn of_two_requests_to_take_back_the_one_that_is_granted_counts() {
    for (answering, left) in [(INVITER, 5), (GUEST, 4)] {
        let mut towns = Towns::after("b2-c3 a7-b6 c3-d4 b6-c5 h2-g3 huff:d4");
        BOTH.into_iter()
            .for_each(|end| towns.send(end, BoardAction::Undo));
        towns.send(answering, RemoteAction::AcceptRequest);
        assert_eq!(events(&towns), [left; 2]);
        towns.assert_connected();
    }
}

#[test]
fn looking_at_an_earlier_game_of_the_two_is_only_a_time_apart() {
    let mut towns = Towns::after("b2-c3");
    let entry = |towns: &Towns| towns.ends[GUEST].inner.snapshot().local.entry.unwrap();
    let first = entry(&towns);
    resign(&mut towns, GUEST);
    BOTH.into_iter()
        .for_each(|end| towns.send(end, StorageAction::PlayAgain));
    towns.play("b2-a3");
    let second = entry(&towns);
    towns.send(GUEST, MyGamesMsg::Open(first));
    towns.wait(60);
    assert!(matches!(
        BOTH.map(|end| towns.status(end)),
        [LinkStatus::Left, LinkStatus::NotConnected]
    ));
    assert!(
        towns.ends[GUEST].game().is_over()
            && !towns.ends[GUEST].view().is_on(StorageAction::PlayAgain)
    );
    towns.send(GUEST, MyGamesMsg::Open(second));
    towns.play("g7-f6");
    towns.assert_same_records();
}

#[test]
fn a_move_that_cannot_be_stored_waits_and_says_so() {
    let mut towns = Towns::after("");
    let make_room = fill_the_disk(&towns.ends[INVITER]);
    towns.play("b2-c3");
    towns.wait(60);
    assert!(matches!(
        BOTH.map(|end| towns.status(end)),
        [LinkStatus::HeldBack, LinkStatus::Connected]
    ));
    assert_eq!(events(&towns), [1, 0]);
    make_room();
    towns.wait(6);
    assert_eq!(events(&towns), [1, 1]);
}

#[test]
fn no_time_is_lost_to_a_player_who_moves_and_is_gone() {
    let mut towns = timed();
    towns.kill(GUEST);
    towns.wait(60);
    assert_eq!(seconds_left(&towns, Color::White)[INVITER], 60);
}

#[test]
fn a_draw_needs_a_yes_and_playing_on_withdraws_the_offer() {
    let mut towns = Towns::playing(terms(Rules::new(&INTERNATIONAL)), false);
    towns.send(INVITER, BoardAction::Draw);
    towns.delivers = false;
    towns.send(GUEST, GameAction::AcceptDraw);
    towns.play("32-28");
    towns.delivers = true;
    towns.pump();
    assert_eq!(
        towns.ends[GUEST].view().heading,
        Heading::ToMove(Color::Black)
    );
    towns.send(GUEST, BoardAction::Draw);
    towns.send(INVITER, GameAction::DeclineDraw);
    assert!(!towns.ends[GUEST].game().is_over());
    towns.send(GUEST, BoardAction::Draw);
    towns.send(INVITER, GameAction::AcceptDraw);
    assert_ended(&towns, None, Reason::Agreement);
}

#[test]
fn a_resignation_that_crosses_a_move_comes_after_it() {
    let mut towns = Towns::after("b2-c3");
    towns.delivers = false;
    resign(&mut towns, INVITER);
    assert!(matches!(
        towns.ends[INVITER].view().message[..],
        [Sentence::ResignationWaits]
    ));
    towns.play("g7-f6");
    towns.delivers = true;
    towns.pump();
    assert_eq!(events(&towns), [3, 3]);
    assert_ended(&towns, Some(Color::Black), Reason::Resignation);
}

#[test]
fn playing_again_changes_colours_and_both_keep_the_score_and_the_games() {
    let mut towns = Towns::after("b2-c3");
    assert!(!towns.ends[GUEST].view().is_on(StorageAction::PlayAgain));
    for round in 1..=2 {
        resign(&mut towns, INVITER);
        towns.send(INVITER, StorageAction::PlayAgain);
        towns.send(GUEST, RemoteAction::AcceptRequest);
        assert_eq!(BOTH.map(|end| towns.meeting(end).round), [round; 2]);
        towns.play("b2-a3");
        towns.assert_same_records();
        towns.assert_connected();
    }
    for end in &mut towns.ends {
        assert_eq!(<[usize; 2]>::from(end.view().score.unwrap().wins), [0, 2]);
        end.requests.clear();
        assert_eq!(end.my_games().games.len(), 3);
    }
}

#[test]
fn a_finished_game_connects_only_for_another() {
    let mut towns = Towns::after("b2-c3");
    resign(&mut towns, GUEST);
    towns.wait(16 * 60);
    assert!(matches!(towns.status(GUEST), LinkStatus::NotConnected));
    BOTH.into_iter().for_each(|end| towns.restart(end));
    assert!(towns.ends.iter().all(|end| end.inner.next_wake().is_none()));
    assert!(matches!(towns.status(INVITER), LinkStatus::NotConnected));
    BOTH.into_iter()
        .for_each(|end| towns.send(end, StorageAction::PlayAgain));
    assert_eq!(
        BOTH.map(|end| towns.meeting(end).side()),
        [Color::Black, Color::White]
    );
}

#[test]
fn help_waits_for_the_end_unless_the_invitation_allowed_it() {
    let helps = [
        BoardAction::Hint.into(),
        ReviewAction::Review.into(),
        AnalysisAction::Analyse.into(),
        dama::play::Action::from(CommonAction::PlayFromHere),
    ];
    let mut towns = Towns::after("b2-c3");
    for help in helps {
        assert_eq!(
            towns.ends[GUEST].view().check(help),
            Err(Remark::NotUntilOver)
        );
    }
    resign(&mut towns, GUEST);
    assert!(towns.ends[GUEST].view().is_on(ReviewAction::Review));

    let mut towns = Towns::playing(terms(Rules::default()), true);
    towns.play("b2-c3");
    assert!(
        helps
            .iter()
            .all(|&help| towns.ends[GUEST].view().is_on(help))
    );
    // Studying, and the preferences, change nothing that the two share.
    towns.send(INVITER, AnalysisAction::Analyse);
    towns.ends[INVITER].type_moves("g7-h6 c3-d4 1-0");
    assert_eq!(towns.ends[INVITER].remark(), Remark::GameIsShared);
    for edit in [
        AnalysisAction::PromoteVariation,
        AnalysisAction::DeleteFromHere,
        AnalysisAction::ReplaceMove,
    ] {
        assert_eq!(
            towns.ends[INVITER].view().check(edit),
            Err(Remark::GameIsShared)
        );
    }
    towns.send(
        GUEST,
        Msg::Options(Options {
            blocked: Some(Blocked::Loss),
            ..OPTIONS
        }),
    );
    towns.play("g7-f6");
    towns.assert_same_records();
    assert_eq!(towns.ends[INVITER].game().variations(), 1);
}

#[test]
fn a_move_is_sent_only_once_it_is_stored() {
    let mut towns = Towns::after("");
    towns.ends[INVITER].held.push(JobKind::Autosaving);
    towns.play("b2-c3");
    towns.wait(6);
    assert_eq!(events(&towns), [1, 0]);
    towns.ends[INVITER].release(JobKind::Autosaving);
    towns.pump();
    assert_eq!(events(&towns), [1, 1]);
}

#[test]
fn the_two_meet_again_within_thirty_seconds_after_any_kill() {
    let mut towns = Towns::after("");
    for (end, moves) in [(INVITER, "b2-c3"), (GUEST, "g7-f6")] {
        towns.kill(1 - end);
        towns.play(moves);
        towns.restart(1 - end);
        towns.wait(30);
        towns.assert_connected();
    }
    towns.stop_server();
    towns.play("c3-d4");
    towns.wait(3600);
    assert!(matches!(towns.status(GUEST), LinkStatus::NoServer));
    towns.is_server_up = true;
    towns.wait(30);
    assert_eq!(events(&towns), [3, 3]);
    towns.assert_same_records();
}

#[test]
fn a_game_goes_on_from_my_games_and_a_copy_at_one_computer_leaves_it_alone() {
    let mut towns = Towns::after("b2-c3");
    let entry = towns.ends[GUEST].inner.snapshot().local.entry.unwrap();
    towns.send(
        INVITER,
        Msg::NewGame(Record::new(Game::new(Rules::default())).into()),
    );
    assert!(matches!(towns.status(GUEST), LinkStatus::Left));
    towns.send(GUEST, RemoteAction::PlayHere);
    towns.ends[GUEST].type_moves("g7-h6");
    towns.ends[GUEST].type_moves("c3-d4");
    assert!(towns.ends[GUEST].view().link.is_none() && events(&towns)[GUEST] == 3);
    towns.send(GUEST, MyGamesMsg::Open(entry));
    towns.ends[INVITER].requests.clear();
    let listed = towns.ends[INVITER].my_games().games[0].clone();
    assert_eq!(listed.outline.own_side, Some(Color::White));
    let name = listed.name;
    towns.send(INVITER, MyGamesMsg::Open(name));
    towns.assert_connected();
    towns.play("g7-f6");
    assert_eq!(events(&towns), [2, 2]);
}

#[test]
fn clocks_stop_while_the_two_are_apart_and_not_for_a_dialog() {
    let mut towns = timed();
    towns.send(INVITER, Msg::Covered(true));
    towns.wait(10);
    assert_eq!(seconds_left(&towns, Color::White), [50, 50]);
    assert_eq!(
        towns.ends[INVITER].view().check(GameAction::Pause),
        Err(Remark::NoPauseApart)
    );
    towns.kill(GUEST);
    towns.wait(600);
    assert_eq!(seconds_left(&towns, Color::White)[INVITER], 50);
    towns.restart(GUEST);
    assert_eq!(seconds_left(&towns, Color::White), [50, 50]);
    // A frozen program, and a lesson, are times apart too.
    towns
        .ends
        .iter_mut()
        .for_each(|end| end.now += Duration::from_secs(600));
    towns.wait(5);
    assert!(seconds_left(&towns, Color::White)[INVITER] >= 44);
    towns.send(GUEST, LearnAction::Learn);
    let Some(Request::ShowLearning(catalogue)) = towns.ends[GUEST].requests.pop() else {
        panic!("no lessons")
    };
    let (learner, place, pick) = (String::new(), catalogue.place, Some(Pick::Lesson(0)));
    towns.send(
        GUEST,
        Msg::Learn(LearnChoice {
            learner,
            place,
            pick,
        }),
    );
    let before = seconds_left(&towns, Color::White);
    towns.wait(100);
    assert_eq!(seconds_left(&towns, Color::White), before);
}

#[test]
fn both_agree_on_a_fallen_flag_and_only_its_own_end_calls_it() {
    let mut towns = timed();
    // The guest's estimate runs ahead of the inviter's clock.
    towns.wait(55);
    towns.ends[GUEST].wait(8);
    assert!(!towns.ends[GUEST].game().is_over() && seconds_left(&towns, Color::White) == [5, 0]);
    towns.play("c3-d4");
    assert_eq!(seconds_left(&towns, Color::White), [7, 7]);
    towns.wait(63);
    assert_ended(&towns, Some(Color::White), Reason::Time);
}
