//! Text for a game with someone at another computer.

use dama::{
    formats::Proposition,
    play::{CodeError, ConnectionError, LinkStatus, Name, NewGame, PeerNews, ProtocolError, View},
    rules::Color,
};
use gettextrs::gettext;
use itertools::chain;

use super::{about, errors, rule_set, shown, tr, unusual_options};

/// The line that says how the connection stands.
pub fn link(view: &View) -> String {
    let Some((side, status)) = &view.link else {
        return String::new();
    };
    let about = |template| about(&view.players[*side].name, template);
    match status {
        LinkStatus::Connected => about(gettext("Connected to {name}")),
        LinkStatus::HeldBack => {
            gettext("The move will be sent once it can be stored on this computer.")
        }
        LinkStatus::Looking => about(gettext("Looking for {name}…")),
        LinkStatus::Left => about(gettext(
            "Looking for {name}, who has left the game for now…",
        )),
        LinkStatus::NoServer => {
            let advice = gettext("No connection. Check the internet; Dáma keeps trying.");
            format!("{advice} {}", no_server(&view.server))
        }
        LinkStatus::Stopped(cause) => error(cause, &view.server),
        LinkStatus::NotConnected => gettext("Not connected"),
    }
}

fn no_server(server: &str) -> String {
    tr!(
        "The server {server} cannot be reached.",
        server = shown(server)
    )
}

pub fn error(error: &ConnectionError, server: &str) -> String {
    match error {
        ConnectionError::BadAddress => tr!(
            "The server’s address must begin with ws://, and it is “{server}”. Correct it in Preferences.",
            server = shown(server)
        ),
        ConnectionError::Unreachable => {
            let advice = gettext("Check the network, or choose another server in Preferences.");
            format!("{} {advice}", no_server(server))
        }
        ConnectionError::UnknownCode => {
            gettext("Nobody is waiting with this code. Check its number, or ask for a new code.")
        }
        ConnectionError::WrongCode => gettext(
            "One of the words was not the same. That can easily happen! A code works only once, so you need a new one.",
        ),
        ConnectionError::Lost => {
            gettext("The connection has broken. It takes a new code to try again.")
        }
        ConnectionError::Left => {
            gettext("The other player has said no, or has closed the invitation.")
        }
        ConnectionError::NeverBegun => {
            gettext("The invitation was closed just as you accepted it. Ask for a new code.")
        }
        ConnectionError::SecretMissing => {
            gettext("This computer does not have the key by which the two of you meet again.")
        }
        ConnectionError::SecretNotStored(cause) => {
            let what = gettext("The key for meeting again cannot be stored.");
            format!("{what} {}", errors::save(cause))
        }
        ConnectionError::Refused(ProtocolError::TooOld)
        | ConnectionError::RefusedByPeer(ProtocolError::TooNew) => {
            gettext("The other player’s Dáma is too old for this game, and needs an update.")
        }
        ConnectionError::Refused(ProtocolError::TooNew)
        | ConnectionError::RefusedByPeer(ProtocolError::TooOld) => {
            gettext("This Dáma is too old to play with the other one, and needs an update.")
        }
        ConnectionError::Refused(ProtocolError::OtherGame)
        | ConnectionError::RefusedByPeer(ProtocolError::OtherGame) => gettext(
            "The two of you have different games open. Both open your latest one from My Games.",
        ),
        ConnectionError::Refused(fault) => {
            let cause = match fault {
                ProtocolError::IllegalMove => gettext("The other computer sent an illegal move."),
                ProtocolError::OutOfTurn => gettext("The other computer sent a move out of turn."),
                ProtocolError::ChangedPast => {
                    gettext("The other computer has different earlier moves.")
                }
                ProtocolError::Flood => gettext("The other computer sent too many messages."),
                ProtocolError::Oversized => {
                    gettext("The other computer sent a message that is too large.")
                }
                _ => gettext("The other computer sent a message that makes no sense."),
            };
            format!(
                "{cause} {}",
                gettext("The connection is closed, and nothing here has changed.")
            )
        }
        ConnectionError::RefusedByPeer(
            ProtocolError::ChangedPast | ProtocolError::OutOfTurn | ProtocolError::IllegalMove,
        ) => gettext(
            "The other computer has closed the connection, because its record of the game differs from this one.",
        ),
        ConnectionError::RefusedByPeer(_) => gettext(
            "The other computer has closed the connection, because it could not take a message from this one.",
        ),
    }
}

pub fn code_error(error: &CodeError) -> String {
    match error {
        CodeError::NoNumber => gettext("A code begins with a number. Write it in digits."),
        CodeError::UnknownWord(word) => tr!(
            "No code has the word “{word}”. Ask to hear it again, or to have it spelled.",
            word = shown(word)
        ),
        CodeError::WordCount => gettext("A code is a number and three words."),
    }
}

pub fn request(name: &Name, proposition: Proposition) -> String {
    let template = match proposition {
        Proposition::Draw => gettext("{name} offers a draw"),
        Proposition::TakeBack(_) => gettext("{name} asks to take a move back"),
        Proposition::PlayAgain => gettext("{name} wants to play again"),
    };
    about(name, template)
}

pub fn answer_awaited(proposition: Proposition) -> String {
    match proposition {
        Proposition::Draw => gettext("You have offered a draw. Wait for the answer, or play on."),
        Proposition::TakeBack(_) => {
            gettext("You have asked to take your move back. Waiting for the answer…")
        }
        Proposition::PlayAgain => gettext("You have asked to play again. Waiting for the answer…"),
    }
}

pub fn declined(proposition: Proposition) -> String {
    match proposition {
        Proposition::Draw => gettext("The draw is declined. Play goes on."),
        Proposition::TakeBack(_) => gettext("The answer is no, so the move stands."),
        Proposition::PlayAgain => gettext("The answer is no. Perhaps another time."),
    }
}

/// A notification's title and body. Only the title has the name, because a body may be read as markup.
pub fn notification(name: &Name, news: PeerNews) -> (String, String) {
    let game = || about(name, gettext("Your game with {name}"));
    match news {
        PeerNews::YourMove => (game(), gettext("It is your move.")),
        PeerNews::GameOver => (game(), gettext("The game has ended.")),
        PeerNews::Asks(proposition) => (request(name, proposition), gettext("Do you agree?")),
    }
}

/// All that a guest agrees to, a line for each.
pub fn terms(game: &NewGame, allows_help: bool) -> Vec<String> {
    let minutes = game.record().clock.map(|clock| clock.minutes);
    let (seconds, handicap) = (game.increment, game.handicap.filter(|odds| odds.men > 0));
    let lines =
        [
            Some(gettext("You play Black")),
            handicap.map(|odds| match odds.side {
                Color::White => tr!("White starts with {n} man fewer"
                    | "White starts with {n} men fewer" % odds.men),
                Color::Black => tr!("Black starts with {n} man fewer"
                    | "Black starts with {n} men fewer" % odds.men),
            }),
            Some(match minutes.map(<[u16; 2]>::from) {
                None => gettext("No clock"),
                Some([minutes, black]) if minutes == black => {
                    tr!("Clock {minutes} min + {seconds} s", minutes, seconds)
                }
                Some([white, black]) => tr!(
                    "Clock: White {white} min, Black {black} min, + {seconds} s",
                    white,
                    black,
                    seconds
                ),
            }),
            Some(match allows_help {
                true => gettext("Hints and review are allowed"),
                false => gettext("No hints or review until the game is over"),
            }),
        ];
    let rules = chain([rule_set(game.rules.set)], unusual_options(game.rules));
    rules.chain(lines.into_iter().flatten()).collect()
}
