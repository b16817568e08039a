//! Gives each connection a thread, so that neither the library's panics nor its work reach the window.

use std::{
    cell::RefCell,
    collections::HashMap,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use dama::play::{ConnectionError, NetworkCommand, NetworkEvent, Pairing};
use futures_channel::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::worker;

/// So many events may wait for the main loop.
const BACKLOG: usize = 16;
/// A thread that has not reached its server ends within this time of being closed, unless it is stuck.
const TO_END: Duration = Duration::from_millis(300);

struct Worker {
    number: u64,
    server: String,
    thread: JoinHandle<()>,
    is_closed: bool,
    has_reported: bool,
}

thread_local! {
    static WORKERS: RefCell<Vec<Worker>> = RefCell::default();
}

/// Dropping a sender closes its connection.
#[derive(Default)]
pub struct Connections(RefCell<HashMap<u64, UnboundedSender<Vec<u8>>>>);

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
                let (sender, outgoing) = mpsc::unbounded();
                senders.insert(number, sender);
                glib::spawn_future_local(async move {
                    connect(number, server, pairing, outgoing, &report).await;
                    // The app knows the cause by now, unless the thread has panicked or never ran.
                    report(NetworkEvent::Failed(ConnectionError::Unreachable));
                });
            }
            NetworkCommand::Send(bytes) => {
                _ = senders
                    .get(&number)
                    .map(|sender| sender.unbounded_send(bytes))
            }
            NetworkCommand::Close => {
                senders.remove(&number);
                change_worker(number, |worker| worker.is_closed = true);
            }
        }
    }
}

async fn connect(
    number: u64,
    server: String,
    pairing: Pairing,
    outgoing: UnboundedReceiver<Vec<u8>>,
    report: &dyn Fn(NetworkEvent),
) {
    // A server can ask for a proof of work that never ends, and each try would take another core.
    let is_stuck = |own: &Worker| own.server == server && own.is_closed && !own.has_reported;
    if any_worker(is_stuck) {
        glib::timeout_future(TO_END).await;
        if any_worker(is_stuck) {
            return;
        }
    }
    let ((reporter, mut events), address) = (mpsc::channel(BACKLOG), server.clone());
    let work = move || worker::run(&address, pairing, outgoing, reporter);
    if let Ok(thread) = thread::Builder::new().name("network".into()).spawn(work) {
        let worker = Worker {
            number,
            server,
            thread,
            is_closed: false,
            has_reported: false,
        };
        WORKERS.with_borrow_mut(|workers| workers.push(worker));
    }
    while let Ok(event) = events.recv().await {
        change_worker(number, |worker| worker.has_reported = true);
        report(event);
    }
}

fn change_worker(number: u64, change: impl FnOnce(&mut Worker)) {
    WORKERS.with_borrow_mut(|workers| {
        workers
            .iter_mut()
            .rfind(|own| own.number == number)
            .map(change)
    });
}

/// Among those that still run.
fn any_worker(test: impl Fn(&Worker) -> bool) -> bool {
    WORKERS.with_borrow_mut(|workers| {
        workers.retain(|worker| !worker.thread.is_finished());
        workers.iter().any(test)
    })
}

/// Before the program ends, the last move and the goodbye get a moment to go out.
pub fn wait_until_closed() {
    let began = Instant::now();
    while any_worker(|worker| worker.has_reported) && began.elapsed() < Duration::from_secs(2) {
        thread::sleep(Duration::from_millis(10));
    }
}
