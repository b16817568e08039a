//! What the other end may not send. The messages are written out here, as the protocol has them.

use dama::{
    play::{
        ConnectionError, Envelope, InvitationView, LinkStatus, NewGame, ProtocolError, RemoteAction,
    },
    rules::{INTERNATIONAL, Rules},
};
use serde_json::{Value, json};

use super::towns::{GUEST, INVITER, Towns, terms};

/// From the guest, with the events `earlier` and then `last`.
fn state(earlier: &str, last: &[&str]) -> Value {
    let mut crc = flate2::Crc::new();
    crc.update(earlier.as_bytes());
    json!({
        "version": 1, "oldest": 1, "serial": 1000, "type": "state", "name": "Jano",
        "round": 0, "take_backs": 0, "requests": 0, "declined": 0, "resigns": false,
        "events": earlier.split_whitespace().count() + last.len(),
        "earlier": {"length": earlier.len(), "crc32": crc.sum()},
        "last": Vec::from_iter(last.iter().map(|action| json!({"action": action}))),
    })
}

fn with(mut message: Value, field: &str, value: Value) -> Value {
    message[field] = value;
    message
}

fn invitation(name: &str, terms: Value) -> String {
    json!({"version": 1, "oldest": 1, "serial": 1, "type": "invitation", "name": name, "terms": terms}).to_string()
}

const PLAYED: &str = "b2-c3 g7-f6 c3-d4";

#[test]
fn a_message_of_version_one_is_understood_with_fields_that_are_not_known() {
    let mut towns = Towns::after(PLAYED);
    let reply = with(
        state("b2-c3 g7-f6", &["c3-d4", "f6-g5"]),
        "mood",
        json!("fine"),
    );
    towns.delivers = false;
    towns.inject(INVITER, with(reply, "version", json!(7)).to_string());
    assert_eq!(towns.ends[INVITER].game().events(), 4);
    towns.inject(
        INVITER,
        json!({"version": 7, "oldest": 1, "serial": 1001, "type": "wave"}).to_string(),
    );
    assert!(matches!(towns.status(INVITER), LinkStatus::Connected));
    let (.., answer) = towns.in_flight.pop().unwrap();
    let answer = with(
        serde_json::from_slice(&answer).unwrap(),
        "serial",
        json!(1000),
    );
    assert_eq!(
        answer,
        with(
            state("b2-c3 g7-f6", &["c3-d4", "f6-g5"]),
            "name",
            json!("Eva")
        )
    );
}

#[test]
fn each_fault_ends_the_connection_on_both_sides_and_leaves_the_game_whole() {
    let level = state(PLAYED, &[]);
    let cases = [
        (state(PLAYED, &["f6-f4"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["d4-e5"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["huff:d4"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["F6-G5"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["../../x"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["resign:white"]), ProtocolError::IllegalMove),
        (state(PLAYED, &["out-of-time"]), ProtocolError::IllegalMove),
        (
            state(PLAYED, &["resign:black", "f6-g5"]),
            ProtocolError::IllegalMove,
        ),
        (state(PLAYED, &["f6-g5", "d4-e5"]), ProtocolError::OutOfTurn),
        (
            state("b2-c3 g7-h6 c3-d4", &["h6-g5"]),
            ProtocolError::ChangedPast,
        ),
        (
            state("b2-c3", &["g7-h6", "c3-d4"]),
            ProtocolError::ChangedPast,
        ),
        (state("b2-c3", &[]), ProtocolError::ChangedPast),
        (
            with(state("b2-c3 g7-f6", &[]), "take_backs", json!(1)),
            ProtocolError::ChangedPast,
        ),
        (
            with(level.clone(), "events", json!(u64::MAX)),
            ProtocolError::ChangedPast,
        ),
        (
            with(state("", &["b2-c3"]), "events", json!(0)),
            ProtocolError::Malformed,
        ),
        (
            with(state("", &[]), "round", json!(1)),
            ProtocolError::OtherGame,
        ),
        (
            with(level.clone(), "events", json!(-1)),
            ProtocolError::Malformed,
        ),
        (
            with(level.clone(), "type", json!("chat")),
            ProtocolError::Malformed,
        ),
        (
            with(level.clone(), "type", json!("considering")),
            ProtocolError::Malformed,
        ),
        (json!([1, 2]), ProtocolError::Malformed),
        (
            with(level.clone(), "name", json!("x".repeat(5000))),
            ProtocolError::Oversized,
        ),
        (
            with(level.clone(), "oldest", json!(2)),
            ProtocolError::TooNew,
        ),
        (
            with(level.clone(), "version", json!(0)),
            ProtocolError::TooOld,
        ),
    ];
    let mut towns = Towns::after(PLAYED);
    let before = towns.ends[INVITER].record();
    for (message, fault) in cases {
        towns.inject(INVITER, message.to_string());
        towns.wait(30);
        let both = [INVITER, GUEST].map(|end| towns.status(end));
        let [
            LinkStatus::Stopped(ConnectionError::Refused(found)),
            LinkStatus::Stopped(ConnectionError::RefusedByPeer(told)),
        ] = both
        else {
            panic!("{message}: {both:?}")
        };
        assert_eq!((found, told), (fault, fault), "{message}");
        assert_eq!(towns.ends[INVITER].record(), before);
        towns.send(INVITER, RemoteAction::ConnectAgain);
        towns.send(GUEST, RemoteAction::ConnectAgain);
        towns.assert_connected();
    }
}

#[test]
fn a_draw_cannot_be_taken_and_no_time_can_be_made_up() {
    let mut towns = Towns::playing(
        NewGame {
            has_clock: true,
            ..terms(Rules::new(&INTERNATIONAL))
        },
        false,
    );
    towns.play("32-28");
    let mut greedy = state("32-28", &["17-21"]);
    greedy["last"][0]["left_ms"] = json!(u64::MAX);
    towns.delivers = false;
    towns.inject(INVITER, greedy.to_string());
    assert_eq!(
        towns.ends[INVITER]
            .record()
            .clock
            .unwrap()
            .left
            .black
            .as_secs(),
        60
    );
    towns.play("37-32");
    towns.inject(
        INVITER,
        with(state("32-28 17-21 37-32", &["draw"]), "serial", json!(1001)).to_string(),
    );
    assert!(matches!(
        towns.status(INVITER),
        LinkStatus::Stopped(ConnectionError::Refused(ProtocolError::IllegalMove))
    ));
}

#[test]
fn a_flood_ends_the_connection() {
    let mut towns = Towns::after(PLAYED);
    let mut sent = 0;
    while matches!(towns.status(INVITER), LinkStatus::Connected) && sent < 1000 {
        towns.inject(INVITER, state(PLAYED, &[]).to_string());
        sent += 1;
    }
    assert!(matches!(
        towns.status(INVITER),
        LinkStatus::Stopped(ConnectionError::Refused(ProtocolError::Flood))
    ));
    assert!((150..=201).contains(&sent), "{sent}");
}

#[test]
fn terms_that_are_unknown_or_unsound_are_refused() {
    let usual = json!({"rules": "slovak", "options": {}, "allows_help": false});
    assert!(Envelope::read(invitation("", usual.clone()).as_bytes()).is_ok());
    for (field, value, fault) in [
        ("rules", json!("frisian"), ProtocolError::TooNew),
        ("options", json!({"wind": "north"}), ProtocolError::TooNew),
        ("options", json!({"men": "16"}), ProtocolError::TooNew),
        ("start", json!("W:Wa1:Bh8"), ProtocolError::TooNew),
        ("handicap", json!(["white", 4]), ProtocolError::Malformed),
        (
            "clock",
            json!([{"white": 0, "black": 0}, 0]),
            ProtocolError::Malformed,
        ),
        (
            "clock",
            json!([{"white": 5, "black": 1}, 0]),
            ProtocolError::Malformed,
        ),
    ] {
        let message = invitation("", with(usual.clone(), field, value));
        assert_eq!(Envelope::read(message.as_bytes()), Err(fault), "{message}");
    }
}

#[test]
fn a_name_is_one_short_line_and_the_terms_cannot_change_once_shown() {
    let mut towns = Towns::new();
    towns.delivers = false;
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    let usual = json!({"rules": "slovak", "options": {}, "allows_help": false});
    towns.inject(
        GUEST,
        invitation(
            &format!("<b>\0\n\u{202e}{}", "é".repeat(500)),
            usual.clone(),
        ),
    );
    let Some(InvitationView::Invited { name, .. }) = towns.ends[GUEST].view().invitation else {
        panic!("no invitation")
    };
    assert_eq!(name, format!("<b> {}", "é".repeat(56)));
    let other = invitation("", with(usual, "rules", json!("czech")));
    towns.inject(GUEST, other.replace("\"serial\":1", "\"serial\":2"));
    assert!(matches!(
        towns.ends[GUEST].view().invitation,
        Some(InvitationView::Failed(ConnectionError::Refused(_)))
    ));
}
