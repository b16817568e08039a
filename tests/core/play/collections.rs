//! A file of several games.

use std::sync::Arc;

use dama::{
    play::{Action, Bookmark, Listing, Msg, Notice, Question, Request},
    rules::CZECH,
};

use super::evening::Evening;

fn shown_list(evening: &mut Evening) -> (Arc<Listing>, Bookmark) {
    let Request::ShowGames(listing, bookmark) = evening.take_request() else {
        panic!()
    };
    (listing, bookmark)
}

#[test]
fn the_list_names_the_starter_first_as_the_result_does() {
    for tag in ["", "[GameType \"21\"]"] {
        let mut evening = Evening::new();
        let game = format!("{tag}[White \"loser\"][Black \"winner\"] 1. 11-15 23-19 1-0\n");
        evening.open("a.pdn", &game.repeat(2));
        let (listing, _) = shown_list(&mut evening);
        assert_eq!(listing.summary(1).players, ["winner", "loser"]);
    }
}

#[test]
fn the_rules_are_asked_once_for_a_file_and_the_list_stays_where_it_was() {
    let mut evening = Evening::new();
    let path = evening.open("a.pdn", "1. c3-d4 *\n1. g3-h4 *\n");
    let choose = |evening: &mut Evening, index| {
        let (listing, left_at) = shown_list(evening);
        let bookmark = Bookmark {
            query: "*".into(),
            game: Some(index),
        };
        evening.send(Msg::LeaveListing {
            listing,
            bookmark,
            is_chosen: true,
        });
        left_at
    };
    choose(&mut evening, 0);
    let Request::Ask(Question::WhichRules { listing, index, .. }) = evening.take_request() else {
        panic!()
    };
    evening.send(Msg::OpenListed {
        listing,
        index,
        set: Some(&CZECH),
    });
    evening.send(Action::GameList);
    assert_eq!(
        choose(&mut evening, 1),
        Bookmark {
            query: "*".into(),
            game: Some(0)
        }
    );
    assert_eq!(
        (evening.game().rules().set, evening.requests.len()),
        (&CZECH, 0)
    );

    evening.send(Msg::Open(path));
    assert_eq!(choose(&mut evening, 1), Bookmark::default());
    assert!(matches!(evening.take_request(), Request::Ask(_)));
}

#[test]
fn the_player_is_told_of_a_move_that_was_not_played() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "1. 33-28 l8-23");
    assert!(matches!(evening.notice(), Some(Notice::Warning(_))));
}

#[test]
fn the_clocks_of_an_opened_game_wait_for_a_move() {
    let mut evening = Evening::new();
    evening.open(
        "a.pdn",
        "[DamaRules \"slovak\"][TimeControl \"60\"] 1. b2-c3 {[%clk 0:00:50]}",
    );
    evening.wait(100);
    evening.play("g7 f6");
    evening.wait(10);
    let left = evening
        .view()
        .players
        .map(|card| card.time_left.unwrap().as_secs());
    assert_eq!(left, [40, 60].into());
}
