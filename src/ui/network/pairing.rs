//! Finds the other end: by a spoken code, or again by the secret of the first meeting.
//!
//! A nameplate is spoiled once an end has died while it waited there. So the secret gives a ladder
//! of them, and each end waits on the lowest that is free. `docs/protocol.md` has the whole of it.

use std::time::{Duration, SystemTime};

use dama::{
    formats::store::Secret,
    play::{NetworkEvent, OLDEST_PROTOCOL, PROTOCOL_VERSION, Pairing, Trouble},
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
pub const PATIENCE: Duration = Duration::from_secs(8);
/// For one from an end that is said to be waiting.
const KNOCKING: Duration = Duration::from_secs(5);
const RUNGS: u32 = 1000;
/// How long an end waits before it looks for a lower rung: at first, and after so many looks.
const RENEWAL: [Duration; 2] = [Duration::from_secs(20), Duration::from_secs(60)];
const EAGER_RENEWALS: usize = 30;

type Config = AppConfig<Value>;
type Mailbox = MailboxConnection<Value>;
type Waiting = Fuse<LocalBoxFuture<'static, Result<Option<Wormhole>, WormholeError>>>;

pub async fn pair(
    server: &str,
    pairing: Pairing,
    report: &dyn Fn(NetworkEvent),
) -> Result<Wormhole, Trouble> {
    let config = |is_inviter: bool| AppConfig {
        id: AppID::new(APP_ID),
        rendezvous_url: server.to_owned().into(),
        app_version: json!({ "inviter": is_inviter, "version": PROTOCOL_VERSION, "oldest": OLDEST_PROTOCOL }),
    };
    match pairing {
        Pairing::Invite(words) => {
            let created = Mailbox::create_with_password(config(true), password(&words.password())?);
            let mailbox = in_time(created).await?.map_err(trouble)?;
            let number = mailbox.code().nameplate().to_string().parse();
            report(NetworkEvent::Number(
                number.map_err(|_| Trouble::Unreachable)?,
            ));
            Wormhole::connect(mailbox).await.map_err(trouble)
        }
        Pairing::Join(typed) => {
            let code = code(
                &typed.number.to_string(),
                password(&typed.words.password())?,
            )?;
            let mailbox = in_time(Mailbox::connect(config(false), code, false)).await?;
            let mailbox = mailbox.map_err(trouble)?;
            report(NetworkEvent::Reached);
            let paired = glib::future_with_timeout(KNOCKING, Wormhole::connect(mailbox)).await;
            paired.map_err(|_| Trouble::UnknownCode)?.map_err(trouble)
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
) -> Result<Wormhole, Trouble> {
    let (mut waiting, mut renewals) = (Waiting::terminated(), 0);
    loop {
        // The other end may come to the old rung while this one looks for the next.
        let mut climbing = Box::pin(climb(config, secret, report));
        let climbed = match select(&mut waiting, &mut climbing).await {
            Either::Left((Ok(Some(wormhole)), _)) => return Ok(wormhole),
            Either::Left(_) => climbing.await?,
            Either::Right((climbed, _)) => climbed?,
        };
        let patience = match climbed {
            Climbed::Met(wormhole) => return Ok(*wormhole),
            Climbed::MetItself if waiting.is_terminated() => Duration::from_secs(1),
            Climbed::MetItself => KNOCKING,
            Climbed::Free(mailbox) => {
                (waiting, renewals) = (meet(*mailbox, config).fuse(), renewals + 1);
                RENEWAL[usize::from(renewals > EAGER_RENEWALS)]
            }
        };
        if let Either::Left((met, _)) = select(&mut waiting, Box::pin(sleep(patience))).await
            && let Some(wormhole) = met.map_err(|_| Trouble::Lost)?
        {
            return Ok(wormhole);
        }
    }
}

enum Climbed {
    Met(Box<Wormhole>),
    /// That is the only way to leave a rung unspoiled, because the library cannot stop waiting.
    MetItself,
    Free(Box<Mailbox>),
}

async fn climb(
    config: &Config,
    secret: Secret,
    report: &dyn Fn(NetworkEvent),
) -> Result<Climbed, Trouble> {
    let (name, key) = secret.0.split_at(8);
    let name = format!("1{:03}", name.iter().format(""));
    let password = password(&format!("{:02x}", key.iter().format("")))?;
    for rung in 0..RUNGS {
        let code = code(&format!("{name}{rung:03}"), password.clone())?;
        let open = |claims| in_time(Mailbox::connect(config.clone(), code.clone(), claims));
        let (mailbox, is_free) = match open(false).await? {
            Err(WormholeError::UnclaimedNameplate(_)) => (open(true).await?, true),
            taken => (taken, false),
        };
        let mailbox = match mailbox.map_err(trouble) {
            Err(Trouble::UnknownCode) => None,
            other => Some(other?),
        };
        report(NetworkEvent::Reached);
        match mailbox {
            Some(mailbox) if is_free => return Ok(Climbed::Free(mailbox.into())),
            Some(mailbox) => match glib::future_with_timeout(KNOCKING, meet(mailbox, config)).await
            {
                Ok(Ok(Some(wormhole))) => return Ok(Climbed::Met(wormhole.into())),
                Ok(Ok(None)) => return Ok(Climbed::MetItself),
                Ok(Err(_)) | Err(_) => {}
            },
            None => {}
        }
    }
    Err(Trouble::Unreachable)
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
        glib::timeout_future(time.min(KNOCKING)).await;
    }
}

async fn in_time<T>(answer: impl Future<Output = T>) -> Result<T, Trouble> {
    (glib::future_with_timeout(PATIENCE, answer).await).map_err(|_| Trouble::Unreachable)
}

fn password(words: &str) -> Result<Password, Trouble> {
    words.parse().map_err(|_| Trouble::WrongCode)
}

fn code(number: &str, password: Password) -> Result<Code, Trouble> {
    let nameplate = number.parse().map_err(|_| Trouble::UnknownCode)?;
    Ok(Code::from_components(nameplate, password))
}

fn trouble(error: WormholeError) -> Trouble {
    match error {
        WormholeError::PakeFailed => Trouble::WrongCode,
        WormholeError::UnclaimedNameplate(_) => Trouble::UnknownCode,
        WormholeError::ServerError(RendezvousError::Server(cause)) if &*cause == "crowded" => {
            Trouble::UnknownCode
        }
        _ => Trouble::Unreachable,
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
