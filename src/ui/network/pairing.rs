//! Finds the other end: by a spoken code, or again by the secret of the first meeting.
//!
//! A nameplate is spoiled once an end has died while it waited there. So the secret gives a series
//! of them, and each end waits on the lowest that is free. `docs/protocol.md` has the whole of it.

use std::time::{Duration, SystemTime};

use dama::{
    formats::store::Secret,
    play::{ConnectionError, NetworkEvent, OLDEST_PROTOCOL, PROTOCOL_VERSION, Pairing},
};
use futures_util::{
    FutureExt,
    future::{Either, Fuse, FusedFuture, LocalBoxFuture, select},
};
use itertools::Itertools;
use magic_wormhole::{
    AppConfig, AppID, Code, MailboxConnection, Password, Wormhole, WormholeError,
    rendezvous::RendezvousError,
};
use serde_json::{Value, json};

use crate::ui::common::APP_ID;

/// For an answer from the server.
pub const SERVER_TIMEOUT: Duration = Duration::from_secs(8);
/// For one from an end that is said to be waiting.
const PEER_TIMEOUT: Duration = Duration::from_secs(5);
const NAMEPLATES: u32 = 1000;
/// How long an end waits before it looks for a lower nameplate: at first, and after so many looks.
const RENEWAL: [Duration; 2] = [Duration::from_secs(20), Duration::from_secs(60)];
const EAGER_RENEWALS: usize = 30;

type Config = AppConfig<Value>;
type Mailbox = MailboxConnection<Value>;
type Waiting = Fuse<LocalBoxFuture<'static, Result<Option<Wormhole>, WormholeError>>>;

pub async fn pair(
    server: &str,
    pairing: Pairing,
    report: &dyn Fn(NetworkEvent),
) -> Result<Wormhole, ConnectionError> {
    let config = |is_inviter: bool| AppConfig {
        id: AppID::new(APP_ID),
        rendezvous_url: server.to_owned().into(),
        app_version: json!({ "inviter": is_inviter, "version": PROTOCOL_VERSION, "oldest": OLDEST_PROTOCOL }),
    };
    match pairing {
        Pairing::Invite(words) => {
            let created = Mailbox::create_with_password(config(true), password(&words.password())?);
            let mailbox = in_time(created).await?.map_err(connection_error)?;
            let number = mailbox.code().nameplate().to_string().parse();
            report(NetworkEvent::Number(
                number.map_err(|_| ConnectionError::Unreachable)?,
            ));
            Wormhole::connect(mailbox).await.map_err(connection_error)
        }
        Pairing::Join(typed) => {
            let code = code(
                &typed.number.to_string(),
                password(&typed.words.password())?,
            )?;
            let mailbox = in_time(Mailbox::connect(config(false), code, false)).await?;
            let mailbox = mailbox.map_err(connection_error)?;
            report(NetworkEvent::Reached);
            let paired = glib::future_with_timeout(PEER_TIMEOUT, Wormhole::connect(mailbox)).await;
            paired
                .map_err(|_| ConnectionError::UnknownCode)?
                .map_err(connection_error)
        }
        Pairing::Again { secret, is_inviter } => {
            meet_again(&config(is_inviter), secret, report).await
        }
    }
}

async fn meet_again(
    config: &Config,
    secret: Secret,
    report: &dyn Fn(NetworkEvent),
) -> Result<Wormhole, ConnectionError> {
    let (mut waiting, mut renewals) = (Waiting::terminated(), 0);
    loop {
        // The other end may come to the old nameplate while this one looks for the next.
        let mut finding = Box::pin(find_nameplate(config, secret, report));
        let found = match select(&mut waiting, &mut finding).await {
            Either::Left((Ok(Some(wormhole)), _)) => return Ok(wormhole),
            Either::Left(_) => finding.await?,
            Either::Right((found, _)) => found?,
        };
        let timeout = match found {
            Found::Met(wormhole) => return Ok(*wormhole),
            Found::MetItself if waiting.is_terminated() => Duration::from_secs(1),
            Found::MetItself => PEER_TIMEOUT,
            Found::Free(mailbox) => {
                (waiting, renewals) = (meet(*mailbox, config).fuse(), renewals + 1);
                RENEWAL[usize::from(renewals > EAGER_RENEWALS)]
            }
        };
        if let Either::Left((met, _)) = select(&mut waiting, Box::pin(sleep(timeout))).await
            && let Some(wormhole) = met.map_err(|_| ConnectionError::Lost)?
        {
            return Ok(wormhole);
        }
    }
}

enum Found {
    Met(Box<Wormhole>),
    /// That is the only way to leave a nameplate unspoiled, because the library cannot stop waiting.
    MetItself,
    Free(Box<Mailbox>),
}

async fn find_nameplate(
    config: &Config,
    secret: Secret,
    report: &dyn Fn(NetworkEvent),
) -> Result<Found, ConnectionError> {
    let (name, key) = secret.0.split_at(8);
    let name = format!("1{:03}", name.iter().format(""));
    let password = password(&format!("{:02x}", key.iter().format("")))?;
    for index in 0..NAMEPLATES {
        let code = code(&format!("{name}{index:03}"), password.clone())?;
        let open = |claims| in_time(Mailbox::connect(config.clone(), code.clone(), claims));
        let (mailbox, is_free) = match open(false).await? {
            Err(WormholeError::UnclaimedNameplate(_)) => (open(true).await?, true),
            taken => (taken, false),
        };
        let mailbox = match mailbox.map_err(connection_error) {
            Err(ConnectionError::UnknownCode) => None,
            other => Some(other?),
        };
        report(NetworkEvent::Reached);
        match mailbox {
            Some(mailbox) if is_free => return Ok(Found::Free(mailbox.into())),
            Some(mailbox) => {
                match glib::future_with_timeout(PEER_TIMEOUT, meet(mailbox, config)).await {
                    Ok(Ok(Some(wormhole))) => return Ok(Found::Met(wormhole.into())),
                    Ok(Ok(None)) => return Ok(Found::MetItself),
                    Ok(Err(_)) | Err(_) => {}
                }
            }
            None => {}
        }
    }
    Err(ConnectionError::Unreachable)
}

/// Ends with `None` if whoever comes plays the same part.
fn meet(
    mailbox: Mailbox,
    config: &Config,
) -> LocalBoxFuture<'static, Result<Option<Wormhole>, WormholeError>> {
    let own = config.app_version["inviter"].clone();
    Box::pin(async move {
        let wormhole = Wormhole::connect(mailbox).await?;
        match wormhole.peer_version()["inviter"] == own {
            true => wormhole.close().await.map(|()| None),
            false => Ok(Some(wormhole)),
        }
    })
}

/// By the wall clock, which goes on while a laptop sleeps and its connection dies.
async fn sleep(time: Duration) {
    let began = SystemTime::now();
    while began.elapsed().is_ok_and(|passed| passed < time) {
        glib::timeout_future(time.min(PEER_TIMEOUT)).await;
    }
}

async fn in_time<T>(answer: impl Future<Output = T>) -> Result<T, ConnectionError> {
    (glib::future_with_timeout(SERVER_TIMEOUT, answer).await)
        .map_err(|_| ConnectionError::Unreachable)
}

fn password(words: &str) -> Result<Password, ConnectionError> {
    words.parse().map_err(|_| ConnectionError::WrongCode)
}

fn code(number: &str, password: Password) -> Result<Code, ConnectionError> {
    let nameplate = number.parse().map_err(|_| ConnectionError::UnknownCode)?;
    Ok(Code::from_components(nameplate, password))
}

fn connection_error(error: WormholeError) -> ConnectionError {
    match error {
        WormholeError::PakeFailed => ConnectionError::WrongCode,
        WormholeError::UnclaimedNameplate(_) => ConnectionError::UnknownCode,
        WormholeError::ServerError(RendezvousError::Server(cause)) if &*cause == "crowded" => {
            ConnectionError::UnknownCode
        }
        _ => ConnectionError::Unreachable,
    }
}

#[cfg(test)]
mod tests {
    use dama::play::CodeWords;

    use super::*;

    #[test]
    fn the_library_takes_the_words_of_any_code() {
        for (seed, language) in (0..500).cartesian_product(["en", "sk"]) {
            let words = CodeWords::random(language, seed).password();
            assert!(password(&words).is_ok(), "{words}");
        }
    }
}
