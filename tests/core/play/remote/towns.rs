//! Two apps, and a stand-in for the adapter and the server between them.

use dama::{
    formats::{Meeting, store::Secret},
    play::{
        Code, CodeWords, ConnectionError, InvitationView, LinkStatus, NetworkCommand, NetworkEvent,
        NewGame, Pairing, RemoteMsg, Server,
    },
    rules::{Color, Rules},
};

use crate::play::test_app::TestApp;

pub const INVITER: usize = 0;
pub const GUEST: usize = 1;
pub const SECRET: Secret = Secret(*b"the-secret-that-nobody-may-learn");
const SERVER: &str = "ws://127.0.0.1:1/v1";

pub struct Towns {
    pub ends: [TestApp; 2],
    sockets: [Option<Socket>; 2],
    pairings: u64,
    /// Each with the end that it is for, and the pairing in which it was sent.
    pub in_flight: Vec<(usize, u64, Vec<u8>)>,
    pub is_server_up: bool,
    /// Otherwise messages wait in `in_flight`.
    pub delivers: bool,
}

struct Socket {
    number: u64,
    pairing: Pairing,
    /// Counts the pairings. A message of another one could not be decrypted.
    paired: Option<u64>,
}

pub fn terms(rules: Rules) -> NewGame {
    NewGame {
        rules,
        names: Default::default(),
        partner: None,
        helped: None,
        handicap: None,
        has_clock: false,
        minutes: 1,
        handicap_minutes: 1,
        increment: 0,
    }
}

impl Towns {
    pub fn new() -> Self {
        let mut ends = [TestApp::new(), TestApp::new()];
        (ends.iter_mut())
            .for_each(|end| end.send(RemoteMsg::Server(Server::Setting(SERVER.into()))));
        Self {
            ends,
            sockets: [None, None],
            pairings: 0,
            in_flight: Vec::new(),
            is_server_up: true,
            delivers: true,
        }
    }

    /// Eva has invited Jano, and their game has begun.
    pub fn playing(game: NewGame, allows_help: bool) -> Self {
        let mut towns = Self::new();
        let code = towns.invite(game, allows_help);
        towns.join(code);
        towns.send(GUEST, RemoteMsg::Accept);
        towns.assert_connected();
        towns.ends.iter_mut().for_each(|end| end.requests.clear());
        towns
    }

    pub fn after(moves: &str) -> Self {
        let mut towns = Self::playing(terms(Rules::default()), false);
        towns.play(moves);
        towns
    }

    #[track_caller]
    pub fn invite(&mut self, game: NewGame, allows_help: bool) -> Code {
        let (name, words) = ("Eva".into(), CodeWords::random("sk", 1));
        self.send(
            INVITER,
            RemoteMsg::Invite {
                name,
                game: game.into(),
                allows_help,
                words,
            },
        );
        match self.ends[INVITER].view().invitation {
            Some(InvitationView::Code(code)) => code,
            other => panic!("{other:?}"),
        }
    }

    pub fn join(&mut self, code: Code) {
        self.send(
            GUEST,
            RemoteMsg::Join {
                name: "Jano".into(),
                code,
            },
        );
    }

    pub fn send(&mut self, end: usize, msg: impl Into<dama::play::Msg>) {
        self.ends[end].send(msg);
        self.pump();
    }

    /// Each move is typed at the end whose turn it is.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            let end = self.end_of(self.ends[INVITER].game().turn());
            let before = self.ends[end].game().events();
            self.ends[end].type_moves(text);
            assert_eq!(self.ends[end].game().events(), before + 1, "{text}");
            self.pump();
        }
    }

    pub fn end_of(&self, side: Color) -> usize {
        usize::from(self.meeting(INVITER).side() != side)
    }

    pub fn meeting(&self, end: usize) -> Meeting {
        self.ends[end].inner.snapshot().local.meeting.unwrap()
    }

    pub fn status(&self, end: usize) -> LinkStatus {
        self.ends[end].view().link.unwrap().1
    }

    #[track_caller]
    pub fn assert_connected(&self) {
        let both = [INVITER, GUEST].map(|end| self.status(end));
        assert!(
            matches!(both, [LinkStatus::Connected, LinkStatus::Connected]),
            "{both:?}"
        );
    }

    /// With the same events and times, and the same names.
    #[track_caller]
    pub fn assert_same_records(&self) {
        let [one, other] = self.ends.each_ref().map(|end| {
            let (record, game) = (end.record(), end.game());
            let nodes = game.main_line().iter().map(|&id| &game.tree()[id]);
            let log = Vec::from_iter(nodes.map(|node| (node.event().cloned(), node.times)));
            (record.names, game.first_rules(), *game.start(), log)
        });
        assert_eq!(one, other);
    }

    pub fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.ends.iter_mut().for_each(|end| end.wait(1));
            self.pump();
        }
    }

    /// The other end is told nothing.
    pub fn kill(&mut self, end: usize) {
        self.sockets[end] = None;
        self.ends[end].network.clear();
        self.ends[end].restart();
    }

    pub fn restart(&mut self, end: usize) {
        self.kill(end);
        self.send(end, RemoteMsg::Server(Server::Setting(SERVER.into())));
    }

    pub fn stop_server(&mut self) {
        self.is_server_up = false;
        self.in_flight.clear();
        for end in [INVITER, GUEST] {
            if let Some(socket) = self.sockets[end].take() {
                self.report(
                    end,
                    socket.number,
                    NetworkEvent::Failed(ConnectionError::Lost),
                );
            }
        }
        self.pump();
    }

    /// As if the other end had sent it.
    pub fn inject(&mut self, end: usize, bytes: impl Into<Vec<u8>>) {
        let number = self.sockets[end].as_ref().unwrap().number;
        self.report(end, number, NetworkEvent::Message(bytes.into()));
        self.pump();
    }

    pub fn deliver(&mut self, (end, paired, bytes): (usize, u64, Vec<u8>)) {
        if let Some(socket) = self.sockets[end]
            .as_ref()
            .filter(|own| own.paired == Some(paired))
        {
            self.report(end, socket.number, NetworkEvent::Message(bytes));
        }
    }

    fn report(&mut self, end: usize, number: u64, event: NetworkEvent) {
        self.ends[end].send(RemoteMsg::Network(number, event));
    }

    pub fn pump(&mut self) {
        loop {
            if let Some(end) = (0..2).find(|&end| !self.ends[end].network.is_empty()) {
                let (number, command) = self.ends[end].network.remove(0);
                self.run(end, number, command);
            } else if self.delivers && !self.in_flight.is_empty() {
                let message = self.in_flight.remove(0);
                self.deliver(message);
            } else {
                return;
            }
        }
    }

    fn run(&mut self, end: usize, number: u64, command: NetworkCommand) {
        let socket = self.sockets[end]
            .as_ref()
            .filter(|socket| socket.number == number);
        match command {
            NetworkCommand::Open { .. } if !self.is_server_up => self.report(
                end,
                number,
                NetworkEvent::Failed(ConnectionError::Unreachable),
            ),
            NetworkCommand::Open { server, pairing } => {
                assert_eq!(server, SERVER);
                let event = match pairing {
                    Pairing::Invite(_) => NetworkEvent::Number(7),
                    _ => NetworkEvent::Reached,
                };
                self.sockets[end] = Some(Socket {
                    number,
                    pairing,
                    paired: None,
                });
                self.report(end, number, event);
                self.pair();
            }
            NetworkCommand::Send(bytes) => {
                let paired = socket.and_then(|socket| socket.paired);
                self.in_flight
                    .extend(paired.map(|paired| (1 - end, paired, bytes)));
            }
            NetworkCommand::Close => _ = self.sockets[end].take_if(|own| own.number == number),
        }
    }

    fn pair(&mut self) {
        let [Some(one), Some(other)] = &mut self.sockets else {
            return;
        };
        let event = match (&one.pairing, &other.pairing) {
            _ if one.paired.or(other.paired).is_some() => return,
            (Pairing::Invite(words), Pairing::Join(code)) if *words != code.words => {
                NetworkEvent::Failed(ConnectionError::WrongCode)
            }
            (Pairing::Invite(_), Pairing::Join(_)) => NetworkEvent::Paired(SECRET),
            (
                Pairing::Again {
                    secret,
                    is_inviter: true,
                },
                Pairing::Again {
                    secret: theirs,
                    is_inviter: false,
                },
            ) => {
                assert!(*secret == SECRET && *theirs == SECRET);
                NetworkEvent::Paired(Secret([0; 32]))
            }
            _ => return,
        };
        self.pairings += 1;
        (one.paired, other.paired) = (Some(self.pairings), Some(self.pairings));
        for (end, number) in [one.number, other.number].into_iter().enumerate() {
            self.report(end, number, event.clone());
        }
    }
}
