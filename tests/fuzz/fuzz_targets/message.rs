//! Each line is a message from the other computer. What is read writes back the same, and a game
//! that hears it keeps its past and gains only the other side's turn.
#![no_main]

use std::{
    sync::{Arc, LazyLock, mpsc},
    time::Duration,
};

use dama::{
    formats::{
        Meeting, Snapshot,
        store::{Restored, Secret, Store},
    },
    game::{Clock, Game, Record},
    play::{
        App, Body, Command, Envelope, JobKind, Msg, NetworkEvent, Options, Paths, RemoteMsg, Server,
    },
    rules::Rules,
};

const SECRET: Secret = Secret([1; 32]);
/// Black, at the other end, may now huff.
const PLAYED: [&str; 5] = ["b2-c3", "a7-b6", "c3-d4", "b6-c5", "h2-g3"];

static STORE: LazyLock<(Arc<Store>, u32)> = LazyLock::new(|| {
    let store = Store::new(&std::env::temp_dir().join("dama-fuzz"));
    let id = store.secrets().add(SECRET, None, 0).unwrap();
    (store.into(), id)
});

/// Only the secret is read. Nothing is written.
fn send(app: &mut App, msg: impl Into<Msg>) {
    for command in app.update(msg, Duration::ZERO) {
        if let Command::Run(job) = command
            && job.kind == JobKind::ReadingSecret
        {
            let (sender, answers) = mpsc::channel();
            job.run(move |answer| sender.send(answer).unwrap());
            answers.into_iter().for_each(|answer| send(app, answer));
        }
    }
}

fn connected_app() -> App {
    let mut game = Game::new(Rules::default());
    PLAYED.iter().for_each(|&action| game.act(action).unwrap());
    let mut snapshot = Snapshot::from(Record::new(game));
    snapshot.record.clock = Some(Clock::new(5, 3));
    snapshot.local.meeting = Some(Meeting {
        id: STORE.1,
        is_inviter: true,
        ..Meeting::default()
    });
    let paths = Paths {
        store: STORE.0.clone(),
        tables: None,
    };
    let mut app = App::new(
        paths,
        Ok(Restored::Game(snapshot.into())),
        Options::default(),
        1,
    );
    send(
        &mut app,
        RemoteMsg::Server(Server::ForThisRun("ws://127.0.0.1:1/v1".into())),
    );
    send(
        &mut app,
        RemoteMsg::Network(1, NetworkEvent::Paired(SECRET)),
    );
    app
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut app = connected_app();
    let before = app.snapshot().record.game;
    for line in bytes.split(|&byte| byte == b'\n').take(4) {
        if let Ok(envelope) = Envelope::read(line)
            && envelope.body != Body::Unknown
        {
            assert_eq!(Envelope::read(&envelope.write()), Ok(envelope));
        }
        send(
            &mut app,
            RemoteMsg::Network(1, NetworkEvent::Message(line.into())),
        );
    }
    let game = app.snapshot().record.game;
    assert!(game.log().take(PLAYED.len()).eq(before.log()));
    assert!(game.turns() <= before.turns() + 1);
    assert!(app.view().link.is_some());
});
