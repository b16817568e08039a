//! Gives each connection a thread, so that neither the library's panics nor its work reach the window.

use std::{
    cell::RefCell,
    collections::HashMap,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use dama::play::{NetworkCommand, NetworkEvent, Trouble};
use futures_channel::mpsc;

use super::worker;

/// A server can ask for a proof of work that never ends, and each try would leave a thread behind.
const MOST_THREADS: usize = 6;
/// So many events may wait for the main loop.
const BACKLOG: usize = 16;

thread_local! {
    static THREADS: RefCell<Vec<JoinHandle<()>>> = RefCell::default();
}

/// Dropping a sender closes its connection.
#[derive(Default)]
pub struct Connections(RefCell<HashMap<u64, mpsc::UnboundedSender<Vec<u8>>>>);

impl Connections {
    pub fn run(
        &self,
        number: u64,
        command: NetworkCommand,
        report: impl Fn(NetworkEvent) + 'static,
    ) {
        let mut senders = self.0.borrow_mut();
        match command {
            NetworkCommand::Open { server, pairing } => {
                let ((sender, outgoing), (reporter, mut events)) =
                    (mpsc::unbounded(), mpsc::channel(BACKLOG));
                senders.insert(number, sender);
                if running_threads() < MOST_THREADS {
                    let work = move || worker::run(&server, pairing, outgoing, reporter);
                    let thread = thread::Builder::new().name("network".into()).spawn(work);
                    THREADS.with_borrow_mut(|threads| threads.extend(thread.ok()));
                } else {
                    drop(reporter);
                }
                glib::spawn_future_local(async move {
                    while let Ok(event) = events.recv().await {
                        report(event);
                    }
                    // The app knows the cause by now, unless the thread has panicked or never ran.
                    report(NetworkEvent::Failed(Trouble::Unreachable));
                });
            }
            NetworkCommand::Send(bytes) => {
                _ = senders
                    .get(&number)
                    .map(|sender| sender.unbounded_send(bytes))
            }
            NetworkCommand::Close => _ = senders.remove(&number),
        }
    }
}

fn running_threads() -> usize {
    THREADS.with_borrow_mut(|threads| {
        threads.retain(|thread| !thread.is_finished());
        threads.len()
    })
}

/// Before the program ends, the last move and the goodbye get a moment to go out.
pub fn wait_until_closed() {
    let began = Instant::now();
    while running_threads() > 0 && began.elapsed() < Duration::from_secs(2) {
        thread::sleep(Duration::from_millis(10));
    }
}
