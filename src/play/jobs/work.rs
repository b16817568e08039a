//! What a job can be asked to do, how it does it, and what it answers.

use std::{path::PathBuf, sync::Arc};

use crate::{
    endgame::{
        Stage, Tables, Value,
        cache::{self, Obtained},
    },
    engine::{
        self, Aim, Analysis, Engine, Limits, Turn, Wish,
        review::{self, Attempt, Finding, Review, Thoroughness},
    },
    formats::{
        self, Contents, FileError, Fingerprint, Place, SaveError, Snapshot,
        pdn::{Occurrences, PositionIndex, Reading},
        store::{Change, LearningChange, LearningData, People, Store, Updated},
    },
    game::{Game, Situation, Standing},
    learn::{self, Book, Puzzle, Ruling},
    play::{
        collection::Listing,
        storage::{Content, RecentGame, SaveOrder},
    },
    progress::Progress,
    rules::{Color, RuleSet, Rules},
};

#[derive(Debug)]
pub enum Work {
    Think {
        engine: Engine,
        game: Game,
        level: u8,
        limits: Limits,
        seed: u64,
        tables: Option<Tables>,
    },
    ConsiderDraw {
        game: Game,
        side: Color,
        tables: Option<Tables>,
    },
    Review {
        game: Game,
        thoroughness: Thoroughness,
        tables: Option<Tables>,
    },
    Analyse {
        engine: Engine,
        situation: Situation,
        aim: Aim,
        tables: Option<Tables>,
    },
    JudgeAttempt {
        situation: Situation,
        turn: Turn,
        tables: Option<Tables>,
    },
    JudgePuzzle {
        puzzle: Arc<Puzzle>,
        played: Vec<Turn>,
        tables: Option<Tables>,
    },
    FindPuzzle {
        game: Game,
        finding: Box<Finding>,
        tables: Option<Tables>,
    },
    /// With the rule set to take where several fit.
    ReadBook(PathBuf, Option<&'static RuleSet>),
    UpdateLearning(Arc<Store>, Vec<LearningChange>),
    Verdict {
        situation: Situation,
        tables: Tables,
    },
    /// Builds tables up to one stage, and goes on to another only with what is on disk.
    Tables {
        rules: Rules,
        known: Option<Tables>,
        built: Stage,
        loaded: Stage,
        folder: Option<PathBuf>,
    },
    Open(PathBuf),
    Parse(String),
    ListFile(PathBuf),
    ListText(String, Option<(PathBuf, Fingerprint)>),
    Index(Arc<Listing>),
    LookUp(Arc<PositionIndex>, Standing),
    ReadListed {
        listing: Arc<Listing>,
        index: usize,
        set: Option<&'static RuleSet>,
    },
    ListRecent(Arc<Store>),
    ReadRecent(PathBuf),
    Save(SaveOrder),
    BackUp {
        store: Arc<Store>,
        snapshot: Box<Snapshot>,
        earlier: Option<PathBuf>,
    },
    Autosave(Arc<Store>, Box<Snapshot>),
    UpdatePeople(Arc<Store>, Vec<Change>),
    /// The restored game has been shown and has done no harm.
    ConfirmStart(Arc<Store>),
}

#[derive(Debug)]
pub enum Answer {
    /// There was nothing to find, or the job was cancelled.
    Nothing,
    Turn(Turn, Option<Wish>),
    Attempt(Attempt),
    Ruling(Ruling),
    Puzzle(Option<Box<Puzzle>>),
    Book(Book),
    /// The book names no rules, and these fit.
    BookInDoubt(PathBuf, Vec<&'static RuleSet>),
    Learning(Updated<LearningData>),
    Verdict(Verdict),
    AcceptsDraw(bool),
    Review(Review),
    Analysis(Analysis),
    Index(Arc<PositionIndex>),
    Occurrences(Occurrences),
    Tables(Rules, Obtained),
    Game {
        reading: Box<Reading>,
        file: Option<(PathBuf, Fingerprint)>,
    },
    Listing(Arc<Listing>),
    /// With the whole text.
    FirstGames(Arc<Listing>, String),
    Filed(Place),
    Listed {
        reading: Box<Reading>,
        listing: Arc<Listing>,
        index: usize,
    },
    Unreadable {
        file: Option<PathBuf>,
        cause: FileError,
    },
    RecentGames(Vec<RecentGame>),
    People(Updated<People>),
    Recent(Box<Snapshot>, PathBuf),
    /// With the fingerprint of a game's file.
    Written(Result<Option<Fingerprint>, SaveError>),
}

/// What the tables say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub value: Value,
    pub claim_may_come_first: bool,
}

impl Work {
    pub fn perform(self, progress: &Progress) -> Answer {
        match self {
            Self::Think {
                engine,
                game,
                level,
                limits,
                seed,
                tables,
            } => {
                let choice = engine::choose(
                    &engine,
                    &game,
                    level,
                    limits,
                    seed,
                    tables.as_ref(),
                    progress,
                );
                let wish = engine::wish(&game, tables.as_ref(), progress);
                choice.map_or(Answer::Nothing, |choice| Answer::Turn(choice.turn, wish))
            }
            Self::ConsiderDraw { game, side, tables } => {
                Answer::AcceptsDraw(engine::accepts_draw(&game, side, tables.as_ref(), progress))
            }
            Self::Review {
                game,
                thoroughness,
                tables,
            } => review::review(&game, thoroughness, tables.as_ref(), progress)
                .map_or(Answer::Nothing, Answer::Review),
            Self::Analyse {
                engine,
                situation,
                aim,
                tables,
            } => Answer::Analysis(engine.analyse(
                &situation,
                situation.turns(),
                aim,
                tables.as_ref(),
                progress,
            )),
            Self::JudgeAttempt {
                situation,
                turn,
                tables,
            } => review::judge_attempt(&situation, &turn, tables.as_ref(), progress)
                .map_or(Answer::Nothing, Answer::Attempt),
            Self::JudgePuzzle {
                puzzle,
                played,
                tables,
            } => Answer::Ruling(learn::judge(&puzzle, &played, tables.as_ref(), progress)),
            Self::FindPuzzle {
                game,
                finding,
                tables,
            } => {
                Answer::Puzzle(learn::from_mistake(&game, &finding, tables.as_ref()).map(Box::new))
            }
            Self::ReadBook(path, set) => match formats::open(&path, progress) {
                Ok(contents) => Book::read(path.clone(), &contents, set, progress)
                    .map_or_else(|fitting| Answer::BookInDoubt(path, fitting), Answer::Book),
                Err(cause) => Answer::Unreadable {
                    file: Some(path),
                    cause,
                },
            },
            Self::UpdateLearning(store, changes) => store
                .update_learning(&changes)
                .map_or_else(|cause| Answer::Written(Err(cause)), Answer::Learning),
            Self::Verdict { situation, tables } => match tables.probe(&situation.state) {
                Some(value) => Answer::Verdict(Verdict {
                    value,
                    claim_may_come_first: tables.claim_may_come_first(&situation),
                }),
                None => Answer::Nothing,
            },
            Self::Tables {
                rules,
                known,
                built,
                loaded,
                folder,
            } => {
                let known = known.unwrap_or_else(|| Tables::empty(&rules));
                let Ok(mut obtained) = cache::obtain(folder.as_deref(), known, built, progress)
                else {
                    return Answer::Nothing;
                };
                obtained.tables = cache::load(folder.as_deref(), obtained.tables, loaded);
                Answer::Tables(rules, obtained)
            }
            Self::Open(path) => with_text(path, |text, file| match formats::first_games(&text) {
                Some(games) => {
                    Answer::FirstGames(Arc::new(Listing::new(games, file, progress)), text)
                }
                None => opened(text, file, progress),
            }),
            Self::Parse(text) => opened(text, None, progress),
            Self::ListFile(path) => with_text(path, |text, file| parsed(text, file, progress)),
            Self::ListText(text, file) => parsed(text, file, progress),
            Self::Index(listing) => PositionIndex::of(&listing.games, progress)
                .map_or(Answer::Nothing, |index| Answer::Index(index.into())),
            Self::LookUp(index, standing) => Answer::Occurrences(index.look_up(&standing)),
            Self::ReadListed {
                listing,
                index,
                set,
            } => listed(listing, index, set),
            Self::ListRecent(store) => {
                let games = store
                    .recent()
                    .map(|(path, snapshot)| RecentGame::new(path, &snapshot.record));
                Answer::RecentGames(games.collect())
            }
            Self::ReadRecent(path) => match Store::read_recent(&path) {
                Ok(snapshot) => Answer::Recent(Box::new(snapshot), path),
                Err(cause) => Answer::Unreadable { file: None, cause },
            },
            Self::Save(SaveOrder {
                path,
                content,
                expected,
                ..
            }) => match content {
                Content::Game(format, record) => {
                    Answer::Written(formats::save_as(format, &path, &record, expected).map(Some))
                }
                Content::Filed(record, place) => formats::file_game(&path, &record, place)
                    .map_or_else(|cause| Answer::Written(Err(cause)), Answer::Filed),
                Content::Picture(bytes) => {
                    Answer::Written(formats::save_picture(&path, &bytes).map(|()| None))
                }
            },
            Self::BackUp {
                store,
                snapshot,
                earlier,
            } => {
                let written = store.back_up_again(&snapshot, earlier.as_deref());
                Answer::Written(written.map(|()| None))
            }
            Self::Autosave(store, snapshot) => {
                Answer::Written(store.autosave(&snapshot).map(|()| None))
            }
            Self::UpdatePeople(store, changes) => match store.update_people(&changes) {
                Ok(people) => Answer::People(people),
                Err(cause) => Answer::Written(Err(cause)),
            },
            Self::ConfirmStart(store) => {
                store.game_is_shown();
                Answer::Nothing
            }
        }
    }
}

type File = Option<(PathBuf, Fingerprint)>;

fn with_text(path: PathBuf, read: impl FnOnce(String, File) -> Answer) -> Answer {
    match formats::read_noting_state(&path) {
        Ok((text, fingerprint)) => read(text, Some((path, fingerprint))),
        Err(cause) => Answer::Unreadable {
            file: Some(path),
            cause,
        },
    }
}

fn parsed(text: String, file: File, progress: &Progress) -> Answer {
    match formats::parse(text, progress) {
        Ok(Contents::Game(reading)) => Answer::Game { reading, file },
        Ok(Contents::Collection(games)) => {
            Answer::Listing(Arc::new(Listing::new(*games, file, progress)))
        }
        Err(cause) => Answer::Unreadable {
            file: file.map(|(path, _)| path),
            cause,
        },
    }
}

/// A lone game needs no list.
fn opened(text: String, file: File, progress: &Progress) -> Answer {
    match parsed(text, file, progress) {
        Answer::Listing(listing) if listing.games.count() == 1 => listed(listing, 0, None),
        other => other,
    }
}

fn listed(listing: Arc<Listing>, index: usize, set: Option<&'static RuleSet>) -> Answer {
    let reading = Box::new(listing.games.read(index, set.map(Rules::new)));
    Answer::Listed {
        reading,
        listing,
        index,
    }
}
