//! The autosave and the backups, written without stalling the window.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
};

use dama::{
    formats::store::{Origin, Restored, Store},
    game::Record,
};
use gtk::gio;

#[derive(Clone, Debug, Default)]
pub struct Storage(Option<Arc<Shared>>);

#[derive(Debug)]
struct Shared {
    store: Store,
    /// Only the latest game is worth writing.
    waiting: Mutex<Option<(Record, Origin)>>,
    /// Held while writing, so that an older game can never land on top of a newer one.
    writing: Mutex<()>,
}

impl Shared {
    fn write(&self) -> io::Result<()> {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = self
            .waiting
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        waiting.map_or(Ok(()), |(record, origin)| {
            self.store.autosave(&record, &origin)
        })
    }
}

impl Storage {
    pub fn open() -> io::Result<(Self, Restored)> {
        let store = Store::open(&glib::user_data_dir().join("dama"))?;
        let restored = store.restore()?;
        let shared = Shared {
            store,
            waiting: Mutex::default(),
            writing: Mutex::default(),
        };
        Ok((Self(Some(Arc::new(shared))), restored))
    }

    fn shared(&self) -> io::Result<&Arc<Shared>> {
        self.0
            .as_ref()
            .ok_or_else(|| io::ErrorKind::PermissionDenied.into())
    }

    fn queue(&self, record: Record, origin: Origin) -> io::Result<Arc<Shared>> {
        let shared = self.shared()?;
        *shared
            .waiting
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = Some((record, origin));
        Ok(shared.clone())
    }

    /// Starts writing at once. The future only reports how it went.
    pub fn autosave(
        &self,
        record: Record,
        origin: Origin,
    ) -> impl Future<Output = io::Result<()>> + use<> {
        let writing = self
            .queue(record, origin)
            .map(|shared| gio::spawn_blocking(move || shared.write()));
        async {
            writing?
                .await
                .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
        }
    }

    pub fn autosave_now(&self, record: Record, origin: Origin) -> io::Result<()> {
        self.queue(record, origin)?.write()
    }

    pub fn back_up(&self, record: &Record) -> io::Result<()> {
        if record.is_untouched() {
            Ok(())
        } else {
            self.shared()?.store.back_up(record)
        }
    }

    pub fn recent(&self) -> Vec<Record> {
        self.shared()
            .map(|shared| shared.store.recent())
            .unwrap_or_default()
    }
}
