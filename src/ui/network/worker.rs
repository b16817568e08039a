//! One connection's thread: it pairs, and then passes bytes both ways.

use dama::{
    formats::store::Secret,
    play::{ConnectionError, LARGEST_MESSAGE, NetworkEvent, Pairing},
};
use futures_channel::mpsc::{Sender, UnboundedReceiver};
use futures_util::{
    SinkExt, StreamExt,
    future::{Either, select},
};
use magic_wormhole::Wormhole;

use super::pairing::{self, SERVER_TIMEOUT};

pub fn run(
    server: &str,
    pairing: Pairing,
    mut outgoing: UnboundedReceiver<Vec<u8>>,
    mut events: Sender<NetworkEvent>,
) {
    let work = async {
        let reporter = events.clone();
        // Each sender has a place of its own in the channel, so these few always fit.
        let report = move |event| _ = reporter.clone().try_send(event);
        let paired = Box::pin(pairing::pair(server, pairing, &report));
        let result = match select(paired, outgoing.next()).await {
            Either::Left((Ok(wormhole), _)) => relay(wormhole, &mut outgoing, &mut events).await,
            Either::Left((Err(error), _)) => Err(error),
            Either::Right(_) => Ok(()),
        };
        if let Err(error) = result {
            report(NetworkEvent::Failed(error));
        }
    };
    let context = glib::MainContext::new();
    // Only a context that another thread holds can fail, and this one is new.
    let _ = context.with_thread_default(|| context.block_on(work));
}

async fn relay(
    mut wormhole: Wormhole,
    outgoing: &mut UnboundedReceiver<Vec<u8>>,
    events: &mut Sender<NetworkEvent>,
) -> Result<(), ConnectionError> {
    let secret = Secret((*wormhole.verifier()).into());
    let mut event = Some(NetworkEvent::Paired(secret));
    loop {
        if let Some(event) = event.take() {
            // Once the window has gone, only what is still to be sent matters.
            let _ = events.send(event).await;
        }
        let next = match select(outgoing.next(), Box::pin(wormhole.receive())).await {
            Either::Left((own, _)) => Either::Left(own),
            Either::Right((theirs, _)) => Either::Right(theirs),
        };
        match next {
            Either::Left(Some(bytes)) => {
                let sent = glib::future_with_timeout(SERVER_TIMEOUT, wormhole.send(bytes)).await;
                sent.ok()
                    .and_then(Result::ok)
                    .ok_or(ConnectionError::Lost)?;
            }
            Either::Left(None) => break,
            Either::Right(theirs) => {
                let bytes = theirs.map_err(|_| ConnectionError::Lost)?.into_iter();
                // One byte too many is enough to be refused.
                event = Some(NetworkEvent::Message(
                    bytes.take(LARGEST_MESSAGE + 1).collect(),
                ));
            }
        }
    }
    let _ = glib::future_with_timeout(SERVER_TIMEOUT, wormhole.close()).await;
    Ok(())
}
