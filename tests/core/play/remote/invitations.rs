//! Codes, invitations, and the secret that they leave.

use std::{fs, os::unix::fs::PermissionsExt};

use dama::{
    game::Handicap,
    play::{
        Code, CodeError, CodeWords, ConnectionError, Export, InvitationView, LinkStatus, Msg,
        NetworkCommand, NewGame, Options, RemoteMsg, Request, Server, StorageAction,
    },
    rules::{Blocked, Captures, Color, Men, RULE_SETS, RuleOptions, Rules},
};

use super::towns::{GUEST, INVITER, SECRET, Towns, terms};
use crate::play::test_app::{OPTIONS, TestApp};

fn failure(towns: &Towns, end: usize) -> ConnectionError {
    match towns.ends[end].view().invitation {
        Some(InvitationView::Failed(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn case_accents_and_spaces_do_not_matter_in_a_code() {
    let code: Code = "17 žirafa kohút čižma".parse().unwrap();
    assert_eq!(code.to_string(), "17 žirafa kohút čižma");
    assert_eq!(code.words.password(), "zirafa-kohut-cizma");
    for typed in [
        "17-ZIRAFA-kohut-Čižma",
        " 017zirafakohutcizma.",
        "17, ži rafa\u{a0}ko\u{301}hut\tcizma\n",
    ] {
        assert_eq!(typed.parse(), Ok(code), "{typed}");
    }
    for (seed, language) in [(1, "en"), (2, "sk"), (3, "xx")] {
        let code = Code {
            number: 4,
            words: CodeWords::random(language, seed),
        };
        assert_eq!(code.to_string().parse(), Ok(code));
    }
}

#[test]
fn a_mistyped_code_is_told_before_it_is_used() {
    for (typed, error) in [
        ("seven tiger apple river", CodeError::NoNumber),
        ("0 tiger apple river", CodeError::NoNumber),
        ("7 tiger Äpel river", CodeError::UnknownWord("Äpel".into())),
        ("7 tiger apple", CodeError::WordCount),
        (
            &format!("7 {}", "tiger".repeat(1_000_000)),
            CodeError::WordCount,
        ),
    ] {
        assert_eq!(typed.parse::<Code>(), Err(error));
    }
}

#[test]
fn nothing_connects_until_a_person_asks() {
    let mut app = TestApp::slovak("start", "b2-c3");
    app.send(RemoteMsg::Server(Server::Setting(
        "ws://127.0.0.1:1/v1".into(),
    )));
    app.play("g7 f6");
    app.wait(600);
    assert!(app.network.is_empty() && app.view().link.is_none());
}

#[test]
fn the_guest_sees_the_terms_and_both_begin_the_same_game_from_their_own_edge() {
    let unusual = Rules::default().with_options(RuleOptions {
        blocked: Some(Blocked::Loss),
        captures: Some(Captures::Compulsory),
        men: Some(Men::Twelve),
        ..RuleOptions::default()
    });
    for rules in RULE_SETS.map(Rules::new).into_iter().chain([unusual]) {
        let game = NewGame {
            handicap: Some(Handicap {
                side: Color::Black,
                men: Handicap::most_men(rules.set).min(2),
            }),
            has_clock: true,
            minutes: 10,
            handicap_minutes: 3,
            increment: 5,
            ..terms(rules)
        };
        let mut towns = Towns::new();
        towns.send(
            GUEST,
            Msg::Options(Options {
                flipped: true,
                ..OPTIONS
            }),
        );
        let code = towns.invite(game.clone(), true);
        towns.join(code);
        towns.wait(60);
        assert!(matches!(
            towns.ends[INVITER].view().invitation,
            Some(InvitationView::Considering)
        ));
        let Some(InvitationView::Invited {
            name,
            game: shown,
            allows_help: true,
        }) = towns.ends[GUEST].view().invitation
        else {
            panic!("no invitation")
        };
        assert_eq!((&*name, shown.record()), ("Eva", game.record()));
        towns.send(GUEST, RemoteMsg::Accept);
        towns.assert_connected();
        let first = towns.ends[GUEST].game().moves().remove(0);
        towns.play(&rules.set.write(&first));
        towns.assert_same_records();
        let views = towns.ends.each_ref().map(TestApp::view);
        assert_eq!(
            views.each_ref().map(|view| view.near),
            [Color::White, Color::Black]
        );
        assert!(
            views
                .iter()
                .all(|view| view.invitation.is_none() && view.rules == rules)
        );
        assert_eq!(
            <[String; 2]>::from(towns.ends[GUEST].record().names),
            ["Eva", "Jano"]
        );
    }
}

#[test]
fn a_wrong_code_or_a_no_leaves_both_boards_alone_and_a_new_code_works() {
    let mut towns = Towns::new();
    towns.ends[INVITER].play("b2 c3");
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(Code {
        words: CodeWords::random("sk", 2),
        ..code
    });
    assert!(matches!(
        [INVITER, GUEST].map(|end| failure(&towns, end)),
        [ConnectionError::WrongCode, ConnectionError::WrongCode]
    ));
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    towns.send(GUEST, RemoteMsg::Leave);
    assert!(matches!(failure(&towns, INVITER), ConnectionError::Left));
    assert_eq!(towns.ends[INVITER].game().events(), 1);
    assert!(!towns.ends[GUEST].path("store/secrets").exists());
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    towns.send(GUEST, RemoteMsg::Accept);
    towns.assert_connected();
    towns.ends[INVITER].requests.clear();
    assert_eq!(towns.ends[INVITER].my_games().games.len(), 2);
}

#[test]
fn a_server_that_says_nothing_is_named_within_ten_seconds_and_a_bad_address_at_once() {
    for (server, seconds) in [("ws://127.0.0.1:1/v1", 9), ("school.local", 0)] {
        let mut app = TestApp::new();
        app.send(RemoteMsg::Server(Server::Setting(server.into())));
        app.send(RemoteMsg::Join {
            name: String::new(),
            code: "7 tiger apple river".parse().unwrap(),
        });
        app.wait(seconds);
        let view = app.view();
        assert_eq!(view.server, server);
        match view.invitation {
            Some(InvitationView::Failed(ConnectionError::Unreachable)) => {
                assert!(matches!(app.network[..], [_, (_, NetworkCommand::Close)]))
            }
            Some(InvitationView::Failed(ConnectionError::BadAddress)) => {
                assert!(seconds == 0 && app.network.is_empty())
            }
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn the_secret_is_in_one_private_file_and_in_no_game() {
    let mut towns = Towns::after("b2-c3");
    let app = &mut towns.ends[INVITER];
    app.send(Msg::SaveTo(Export::Game, app.path("saved.kpr")));
    app.send(Msg::SaveTo(Export::Pdn, app.path("saved.pdn")));
    app.requests.clear();
    app.send(StorageAction::CopyGame);
    let Request::Copy(copied) = app.take_request() else {
        panic!("nothing copied")
    };
    let only_file = |folder| {
        let [entry] = Vec::from_iter(fs::read_dir(app.path(folder)).unwrap())
            .try_into()
            .unwrap();
        entry.unwrap().path()
    };
    let (secret, entry) = (only_file("store/secrets"), only_file("store/games"));
    assert_eq!(fs::read(&secret).unwrap(), SECRET.0);
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(
        (mode(&secret), mode(secret.parent().unwrap())),
        (0o600, 0o700)
    );
    let files = [
        app.path("saved.kpr"),
        app.path("saved.pdn"),
        app.path("store/autosave.kpr"),
        entry,
    ];
    let texts = files.map(|path| fs::read_to_string(path).unwrap());
    let spellings = ["the-secret", "7468652d", "116,104,101", "dGhlLXNl"];
    for text in texts.iter().chain([&copied]) {
        assert!(text.contains("b2-c3") && !spellings.iter().any(|secret| text.contains(secret)));
    }
    assert!(!texts[0].contains("meeting"));

    fs::remove_file(secret).unwrap();
    towns.restart(INVITER);
    assert!(matches!(
        towns.status(INVITER),
        LinkStatus::Stopped(ConnectionError::SecretMissing)
    ));
    assert_eq!(towns.ends[INVITER].game().events(), 1);
}

#[test]
fn a_guest_is_told_of_an_invitation_that_was_closed_as_it_was_accepted() {
    let mut towns = Towns::new();
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    towns.delivers = false;
    towns.send(INVITER, RemoteMsg::Leave);
    towns.send(GUEST, RemoteMsg::Accept);
    towns.delivers = true;
    towns.pump();
    assert!(matches!(
        towns.status(GUEST),
        LinkStatus::Stopped(ConnectionError::NeverBegun)
    ));
}

#[test]
fn a_game_remembers_a_server_that_was_named_for_one_run() {
    let mut towns = Towns::new();
    let first = towns.ends[GUEST].view().server;
    towns.send(GUEST, RemoteMsg::Server(Server::ForThisRun(first.clone())));
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    towns.send(GUEST, RemoteMsg::Accept);
    let other = String::from("ws://127.0.0.1:2/v1");
    for (end, given, used) in [
        (GUEST, Server::Setting(other.clone()), &first),
        (GUEST, Server::ForThisRun(other.clone()), &other),
        (INVITER, Server::Setting(other.clone()), &other),
    ] {
        towns.kill(end);
        towns.ends[end].send(RemoteMsg::Server(given));
        assert!(
            matches!(&towns.ends[end].network[..], [(_, NetworkCommand::Open { server, .. })] if server == used)
        );
    }
}

#[test]
fn no_game_begins_whose_secret_cannot_be_stored() {
    let mut towns = Towns::new();
    fs::write(towns.ends[GUEST].path("store/secrets"), "").unwrap();
    let code = towns.invite(terms(Rules::default()), false);
    towns.join(code);
    towns.send(GUEST, RemoteMsg::Accept);
    assert!(matches!(
        failure(&towns, GUEST),
        ConnectionError::SecretNotStored(_)
    ));
    assert!(towns.ends.iter().all(|end| end.view().link.is_none()));
}
