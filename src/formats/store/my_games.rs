//! My Games: a file for every game that was played or changed here. Only `delete` removes one.

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use rayon::prelude::*;

use super::snapshot_file::{self, files_in};
use crate::formats::{
    EntryName, FileError, Fingerprint, LocalState, SaveError, Snapshot, disk,
    kpr::{self, Outline},
};

#[derive(Debug)]
pub struct MyGamesFolder {
    folder: PathBuf,
    /// Each entry as this copy of Dáma last opened or wrote it. Another copy may have changed it since.
    known: Mutex<HashMap<EntryName, Fingerprint>>,
}

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub name: EntryName,
    pub modified: SystemTime,
    pub outline: Outline,
}

#[derive(Clone, Debug, Default)]
pub struct StoredGames {
    /// The last to be changed comes first.
    pub games: Vec<StoredGame>,
    /// The files that are damaged, or from a newer Dáma. They stay as they are.
    pub unreadable: Vec<PathBuf>,
}

/// All that Undo needs.
#[derive(Debug)]
pub struct DeletedGame {
    name: EntryName,
    bytes: Vec<u8>,
    modified: SystemTime,
}

impl MyGamesFolder {
    pub(super) fn within(store: &Path) -> Self {
        Self {
            folder: store.join("games"),
            known: Mutex::default(),
        }
    }

    pub fn path(&self, name: &EntryName) -> PathBuf {
        self.folder.join(name.as_str())
    }

    fn known(&self) -> MutexGuard<'_, HashMap<EntryName, Fingerprint>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a game's entry. If it has none yet, it takes over one that `as_opened` holds all of.
    /// It gets a new one where writing would lose something.
    pub fn keep(
        &self,
        snapshot: &Snapshot,
        as_opened: Option<&Snapshot>,
    ) -> Result<EntryName, SaveError> {
        let text = snapshot_file::text_of(&Snapshot {
            local: LocalState {
                entry: None,
                ..snapshot.local.clone()
            },
            ..snapshot.clone()
        })?;
        let fingerprint = Fingerprint::of(text.as_bytes());
        let own = (snapshot.local.entry.clone()).or_else(|| self.entry_within(as_opened?));
        let mut name = own.unwrap_or_else(|| self.new_name(&snapshot.record.date));
        match snapshot_file::read_text(&self.path(&name)) {
            Ok(stored) if stored == text => {
                self.known().insert(name.clone(), fingerprint);
                return Ok(name);
            }
            Ok(stored) if self.known().get(&name) == Some(&Fingerprint::of(stored.as_bytes())) => {}
            Err(FileError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {}
            other => match other.and_then(|stored| kpr::read_snapshot(&stored)) {
                Ok(stored) if is_within(&stored, snapshot) => {}
                Ok(stored) if is_within(snapshot, &stored) => return Ok(name),
                _ => name = self.new_name(&snapshot.record.date),
            },
        }
        snapshot_file::write(&self.path(&name), &text)?;
        self.known().insert(name.clone(), fingerprint);
        Ok(name)
    }

    /// The entry of a game that has been opened from a file once more.
    fn entry_within(&self, opened: &Snapshot) -> Option<EntryName> {
        let day = date_prefix(&opened.record.date);
        let mut names = self.names();
        names.retain(|name| name.as_str().starts_with(&day));
        let is_same_game = |name: &EntryName| {
            let text = snapshot_file::read_text(&self.path(name)).ok()?;
            let is_other = |outline: Outline| outline.names != opened.record.names;
            (!Outline::read(&text).is_some_and(is_other)).then_some(())?;
            let stored = kpr::read_snapshot(&text).ok()?;
            // A copy must not take the place of a game that is played apart.
            let meeting = |game: &Snapshot| game.local.meeting.map(|own| (own.id, own.round));
            let is_same = !stored.is_unsaved_edit()
                && meeting(&stored) == meeting(opened)
                && (is_within(&stored, opened) || is_saved_as(&stored, opened));
            is_same.then(|| (name.clone(), Fingerprint::of(text.as_bytes())))
        };
        let (name, fingerprint) = names.iter().find_map(is_same_game)?;
        self.known().insert(name.clone(), fingerprint);
        Some(name)
    }

    /// It begins with the game's date. No name is given twice, because a deleted game may come back.
    fn new_name(&self, date: &str) -> EntryName {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = |time| EntryName::new(&format!("{}{time:x}.kpr", date_prefix(date)));
        let mut names = (now.as_micros()..).filter_map(name);
        let free = names.find(|name| !self.path(name).exists());
        free.expect("the names never run out")
    }

    /// For the board. From now on `keep` may write over what this has read.
    pub fn open(&self, name: &EntryName) -> Result<Snapshot, FileError> {
        let (snapshot, fingerprint) = self.read_with_fingerprint(name)?;
        self.known().insert(name.clone(), fingerprint);
        Ok(snapshot)
    }

    pub fn read(&self, name: &EntryName) -> Result<Snapshot, FileError> {
        Ok(self.read_with_fingerprint(name)?.0)
    }

    fn read_with_fingerprint(
        &self,
        name: &EntryName,
    ) -> Result<(Snapshot, Fingerprint), FileError> {
        let text = snapshot_file::read_text(&self.path(name))?;
        let mut snapshot = kpr::read_snapshot(&text)?;
        snapshot.local.entry = Some(name.clone());
        Ok((snapshot, Fingerprint::of(text.as_bytes())))
    }

    fn names(&self) -> Vec<EntryName> {
        self.move_recent_games_in();
        let name = |path: PathBuf| EntryName::new(path.file_name()?.to_str()?);
        files_in(&self.folder).filter_map(name).collect()
    }

    /// The migration of Dáma 2.0's Recent Games. A file that cannot be moved waits for the next time.
    fn move_recent_games_in(&self) {
        let recent = self.folder.with_file_name("recent");
        for path in files_in(&recent).filter(|path| path.extension() == Some("kpr".as_ref())) {
            let date = snapshot_file::read(&path).map(|snapshot| snapshot.record.date);
            let name = self.new_name(&date.unwrap_or_default());
            let _ =
                fs::create_dir_all(&self.folder).and_then(|()| fs::rename(path, self.path(&name)));
        }
        let _ = fs::remove_dir(recent);
    }

    pub fn list(&self) -> StoredGames {
        let stored = |name: EntryName| {
            let path = self.path(&name);
            let game = || {
                let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
                let text = snapshot_file::read_text(&path).ok()?;
                let replayed = || Some(Outline::of(&kpr::read_snapshot(&text).ok()?));
                Some(StoredGame {
                    outline: Outline::read(&text).or_else(replayed)?,
                    modified: file.modified().ok()?,
                    name,
                })
            };
            game().map_or(rayon::iter::Either::Right(path), rayon::iter::Either::Left)
        };
        let (mut games, unreadable): (Vec<_>, _) =
            self.names().into_par_iter().partition_map(stored);
        games.sort_unstable_by(|a, b| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
        StoredGames { games, unreadable }
    }

    /// The edited games of all collections that wait to be saved, the latest first.
    pub fn unsaved_edits(&self) -> Vec<Snapshot> {
        let games = self.list().games.into_iter();
        let read = |game: StoredGame| {
            let (snapshot, fingerprint) = self.read_with_fingerprint(&game.name).ok()?;
            self.known().entry(game.name).or_insert(fingerprint);
            Some(snapshot)
        };
        (games
            .filter(|game| game.outline.is_unsaved_edit)
            .filter_map(read))
        .collect()
    }

    /// Returns `None` for one that has gone already.
    pub fn delete(&self, name: &EntryName) -> io::Result<Option<DeletedGame>> {
        let path = self.path(name);
        if !path.try_exists()? {
            return Ok(None);
        }
        let deleted = DeletedGame {
            name: name.clone(),
            bytes: fs::read(&path)?,
            modified: path.metadata()?.modified()?,
        };
        fs::remove_file(path)?;
        Ok(Some(deleted))
    }

    /// A game that has been played on meanwhile has its entry again, which stays.
    pub fn undelete(&self, game: &DeletedGame) -> io::Result<()> {
        let path = self.path(&game.name);
        match disk::create(&path, &game.bytes) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            other => other.and_then(|()| File::open(path)?.set_modified(game.modified)),
        }
    }

    /// As at a start of the program.
    pub(super) fn forget_what_was_read(&self) {
        self.known().clear();
    }
}

fn date_prefix(date: &str) -> String {
    let is_plain = date.len() <= 10
        && date
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-');
    match is_plain && date.starts_with(|first: char| first.is_ascii_digit()) {
        true => format!("{date}_"),
        false => "undated_".into(),
    }
}

fn is_within(earlier: &Snapshot, later: &Snapshot) -> bool {
    let ids = earlier.record.id.zip(later.record.id);
    (earlier.set_up.is_none() || earlier.set_up == later.set_up)
        && ids.is_none_or(|(one, other)| one == other)
        && earlier.record.is_part_of(&later.record)
}

/// PDN may spell a game's notes otherwise than they were stored.
fn is_saved_as(stored: &Snapshot, opened: &Snapshot) -> bool {
    let text = |snapshot: &Snapshot| {
        let origin = &snapshot.origin;
        origin.place.map(|place| place.text).or(origin.fingerprint)
    };
    let has_all_moves = stored.record.game.tree().events() == opened.record.game.tree().events();
    stored.is_saved() && has_all_moves && text(stored).is_some() && text(stored) == text(opened)
}
