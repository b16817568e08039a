//! Editing, opening, saving, restarting and changes from outside, in any order and with jobs that
//! end late. Every comment that no person has deleted can still be reached.

use std::{collections::BTreeSet, fs};

use dama::{
    formats::{OnConflict, pdn},
    game::{Game, Record},
    play::{
        Action, AnalysisAction, Bookmark, CollectionAction, CollectionMsg, CommonAction, Export,
        Input, JobKind, Msg, MyGamesMsg, Question, Request, Selection, StorageAction,
    },
    rules::{INTERNATIONAL, Rules},
};
use proptest::prelude::*;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use super::test_app::{TestApp, run_briefly};
use crate::support::{comments, my_games, read_all, seeded};

const STEPS: usize = 120;
const FILES: [&str; 4] = ["a.pdn", "b.pdn", "one.pdn", "own.kpr"];

fn game_text(round: usize) -> String {
    format!("[GameType \"20\"]\n[Round \"{round}\"]\n1. 32-28 19-23 2. 28x19 14x23 2-0\n\n")
}

fn words(game: &Game) -> BTreeSet<String> {
    comments(game)
        .join(" ")
        .split_whitespace()
        .map(String::from)
        .collect()
}

struct Trial {
    app: TestApp,
    random: Pcg64,
    /// Each comment is one word that no other has. Ours begin with `c`, another program's with `x`.
    expected: BTreeSet<String>,
    made: usize,
}

impl Trial {
    fn new_word(&mut self, prefix: char) -> String {
        self.made += 1;
        self.expected.insert(format!("{prefix}{}", self.made));
        format!("{prefix}{}", self.made)
    }

    fn settle(&mut self) {
        self.app.send(Msg::Wake);
    }

    fn step(&mut self) {
        let (view, random) = (self.app.view(), &mut self.random);
        let [file, club] =
            [&FILES[..], &FILES[..2]].map(|names| self.app.path(names.choose(random).unwrap()));
        let listed = view.collection.map(|own| {
            (
                random.random_range(0..own.listing.games.count()),
                own.listing,
            )
        });
        let msg: Msg = match (random.random_range(0..100), listed) {
            (0..22, _) => return self.comment(),
            (22..26, _) => Input::ShowAfter(random.random_range(0..5)).into(),
            (26..36, _) => CollectionAction::NextGame.into(),
            (36..43, _) => CollectionAction::PreviousGame.into(),
            (43..49, Some((game, listing))) => Msg::LeaveListing {
                listing,
                bookmark: Bookmark {
                    game: Some(game),
                    ..Bookmark::default()
                },
                opens_game: true,
            },
            (49..51, Some((game, listing))) => {
                // A person who deletes a game deletes what the file says of it.
                let in_file = words(&listing.games.read(game, None).record.game);
                self.expected
                    .retain(|word| !in_file.contains(word) || word.starts_with('c'));
                CollectionMsg::Delete(Selection {
                    listing,
                    indices: Some(vec![game]),
                })
                .into()
            }
            (43..58, _) => Msg::Open(file),
            (58..66, _) => StorageAction::Save.into(),
            (66..68, _) => CollectionAction::SaveCollection.into(),
            (68..70, _) => Msg::SaveTo(Export::Collection, club),
            (70, _) => Msg::SaveTo(Export::Game, self.app.path("own.kpr")),
            (71, _) => Msg::NewGame(Record::new(Game::new(Rules::new(&INTERNATIONAL))).into()),
            (72, _) => CommonAction::PlayFromHere.into(),
            (73, _) => StorageAction::BackToStudy.into(),
            (74..78, _) => Action::MyGames.into(),
            (78, _) => return self.discard(),
            (79..83, _) => return self.crash(),
            (83..90, _) => return self.change_from_outside(),
            _ => return self.answer(),
        };
        self.app.send_only(msg);
    }

    fn comment(&mut self) {
        if !self.app.view().is_on(AnalysisAction::EditNotes) {
            return self.app.send_only(AnalysisAction::Analyse);
        }
        let word = self.new_word('c');
        let edit = (self.app).notes_edit(|notes| notes.comment += &format!(" {word}"));
        self.app.send_only(edit);
    }

    fn answer(&mut self) {
        let random = &mut self.random;
        let msg = match self.app.requests.pop() {
            Some(Request::Ask(Question::Conflict(mut order, _))) => {
                order.on_conflict = *[OnConflict::Add, OnConflict::LeaveOut]
                    .choose(random)
                    .unwrap();
                CollectionMsg::Write(order).into()
            }
            Some(Request::Ask(Question::PlayFromHere(game))) => Msg::PlayFromHere(game, None),
            Some(Request::ChooseFile {
                export: Export::MovedCollection,
                own_file,
                ..
            }) => Msg::SaveTo(Export::MovedCollection, own_file.unwrap()),
            Some(Request::ShowMyGames) => {
                let list = self.app.view().my_games;
                let Some(game) = list.as_ref().and_then(|list| list.games.choose(random)) else {
                    return;
                };
                MyGamesMsg::Open(game.name.clone()).into()
            }
            _ => return,
        };
        self.app.send_only(msg);
    }

    /// Only what the unsaved games of the open collection hold may go.
    fn discard(&mut self) {
        self.settle();
        self.app.send_only(CollectionAction::DiscardChanges);
        let is_question =
            |request: &mut Request| matches!(request, Request::Ask(Question::DiscardChanges(..)));
        let Some(Request::Ask(Question::DiscardChanges(games, _))) =
            self.app.requests.pop_if(is_question)
        else {
            return;
        };
        for edit in my_games(&self.app.store) {
            let is_moved = edit.origin.file.as_ref().is_some_and(|file| !file.exists());
            if edit.is_unsaved_edit()
                && (is_moved || edit.origin.file.as_ref() == games.listing.path())
            {
                self.expected = &self.expected - &words(&edit.record.game);
            }
        }
        self.app.send_only(CollectionMsg::DiscardAnyway(games));
    }

    /// The autosave takes milliseconds, and is given those. All other jobs are cut off.
    fn crash(&mut self) {
        while let Some(place) = self
            .app
            .jobs
            .iter()
            .position(|job| job.kind == JobKind::Autosaving)
        {
            self.run_job(place);
        }
        // A job may have done its work without the app hearing of it.
        if let Some(job) = self.app.jobs.pop_front().filter(|_| self.random.random()) {
            run_briefly(job);
        }
        self.app.requests.clear();
        self.app.restart();
    }

    fn change_from_outside(&mut self) {
        let path = self.app.path(FILES[..2].choose(&mut self.random).unwrap());
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut games: Vec<_> = match text.trim().is_empty() {
            true => Vec::new(),
            false => read_all(&text)
                .into_iter()
                .map(|reading| reading.record)
                .collect(),
        };
        let mut texts: Vec<_> = games.iter().map(pdn::write).collect();
        let index = self.random.random_range(0..=games.len());
        let removed = match self.random.random_range(0..10) {
            0 => std::mem::take(&mut games),
            1..3 if index < games.len() => {
                texts.remove(index);
                vec![games.remove(index)]
            }
            3..6 if index < games.len() => {
                texts[index] =
                    texts[index].replace("\n\n", &format!("\n\n{{{}}} ", self.new_word('x')));
                Vec::new()
            }
            _ => {
                let added = game_text(self.made)
                    .replace(" 2-0", &format!(" {{{}}} 2-0", self.new_word('x')));
                return fs::write(
                    path,
                    if index == 0 {
                        added + &text
                    } else {
                        text + "\n" + &added
                    },
                )
                .unwrap();
            }
        };
        // What was written here stays in My Games, whatever becomes of the file.
        for record in &removed {
            let in_file = words(&record.game);
            self.expected
                .retain(|word| !in_file.contains(word) || word.starts_with('c'));
        }
        match games.is_empty() {
            true => _ = fs::remove_file(path),
            false => fs::write(path, texts.join("\n")).unwrap(),
        }
    }

    fn run_job(&mut self, place: usize) {
        for answer in run_briefly(self.app.jobs.remove(place).unwrap()) {
            self.app.send_only(answer);
        }
    }

    /// By opening each game of My Games and of the collections on the board.
    fn reachable(&mut self) -> BTreeSet<String> {
        let app = &mut self.app;
        app.requests.clear();
        let mut found = BTreeSet::new();
        for game in &app.my_games().games {
            app.send(MyGamesMsg::Open(game.name.clone()));
            found.extend(words(&app.game()));
        }
        // The list shows an unsaved edit in place of the file's own version, which is there too.
        for name in &FILES[..2] {
            let text = fs::read_to_string(app.path(name)).unwrap_or_default();
            if !text.trim().is_empty() {
                found.extend(
                    read_all(&text)
                        .iter()
                        .flat_map(|reading| words(&reading.record.game)),
                );
            }
        }
        found
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_comment_that_was_not_deleted_can_be_reached(seed: u64) {
        let app = TestApp::new();
        for (name, rounds) in FILES.into_iter().zip([&[1, 2, 3, 3, 4][..], &[1, 5, 6], &[7]]) {
            fs::write(app.path(name), rounds.iter().map(|&round| game_text(round)).collect::<String>()).unwrap();
        }
        let mut trial = Trial { app, random: Pcg64::seed_from_u64(seed), expected: BTreeSet::new(), made: 100 };
        for _ in 0..STEPS {
            trial.step();
            while !trial.app.jobs.is_empty() && trial.random.random_bool(0.75) {
                let place = trial.random.random_range(0..trial.app.jobs.len());
                trial.run_job(place);
            }
        }
        trial.crash();
        let lost = &trial.expected.clone() - &trial.reachable();
        prop_assert!(lost.is_empty(), "{:?}", lost);
    }
}
