//! Answers the commands. It goes on listening while the engine searches.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Read},
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
};

use super::{
    level,
    search::Search,
    syntax::{self, Line},
};
use crate::{
    cli::output::{Done, Output},
    endgame::{Stage, Tables, cache},
    engine::{Aim, Engine, Limits},
    game::{Game, Situation},
    notation::excerpt,
    progress::Progress,
    rules::{ANTIDRAUGHTS, BREAKTHROUGH, INTERNATIONAL, RuleSet, Rules},
};

const VARIANTS: [(&str, &RuleSet); 3] = [
    ("normal", &INTERNATIONAL),
    ("losing", &ANTIDRAUGHTS),
    ("bt", &BREAKTHROUGH),
];
const MOST_THREADS: usize = 64;
/// In bytes. It holds a game of 100,000 moves.
const LONGEST_LINE: u64 = 1 << 20;

enum Event {
    /// `Err` for one that is too long.
    Command(Result<String, ()>),
    InputEnded,
    Info(String),
    Done(String),
}

struct Running {
    progress: Arc<Progress>,
    /// While pondering: the search that a `ponder-hit` turns this one into.
    on_hit: Option<Search>,
    is_hit: bool,
    /// No limit would end it.
    needs_stop: bool,
    /// Pondering has come to its end, and its answer waits for `ponder-hit` or `stop`.
    held_answer: Option<String>,
}

struct Session {
    rules: Rules,
    engine: Engine,
    tables: Option<Tables>,
    /// `None` after a `pos` that was refused.
    game: Option<Game>,
    aim: Aim,
    /// The next `level` begins afresh, and those after it add to that.
    is_level_used: bool,
    running: Option<Running>,
    events: Sender<Event>,
    answers: Vec<String>,
}

pub fn hub(output: &mut Output) -> Done {
    let (sender, events) = mpsc::channel();
    let mut session = Session::new(sender.clone());
    thread::Builder::new().spawn(move || read_input(&sender))?;
    // Commands that come during a search wait for its end, so that a script can be piped in.
    let (mut waiting, mut has_input) = (VecDeque::new(), true);
    loop {
        let next = match session.running {
            None if !has_input => waiting.pop_front(),
            None => waiting.pop_front().or_else(|| events.recv().ok()),
            Some(_) => events.recv().ok(),
        };
        match next {
            None => return Ok(()),
            Some(Event::InputEnded) => has_input = false,
            Some(Event::Info(line)) => session.answers.push(line),
            Some(Event::Done(line)) => session.finish(line),
            Some(Event::Command(Err(()))) => session.complain("the line is too long"),
            Some(Event::Command(Ok(text))) => match Line::parse(&text) {
                line if line.command == "quit" => return Ok(()),
                line if session.running.is_some()
                    && !["ping", "stop", "ponder-hit"].contains(&line.command) =>
                {
                    waiting.push_back(Event::Command(Ok(text)))
                }
                line => session
                    .obey(&line)
                    .unwrap_or_else(|cause| session.complain(&cause)),
            },
        }
        if !has_input && session.running.as_ref().is_some_and(|own| own.needs_stop) {
            session.interrupt(false);
        }
        for line in session.answers.drain(..) {
            output.write(format!("{line}\n").as_bytes())?;
        }
        output.flush()?;
    }
}

fn read_input(events: &Sender<Event>) {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while (&mut input)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .is_ok_and(|read| read > 0)
    {
        let is_whole = line.ends_with(b"\n") || (line.len() as u64) < LONGEST_LINE;
        if !is_whole {
            let _ = input.skip_until(b'\n');
        }
        let text = is_whole
            .then(|| String::from_utf8_lossy(&line).into())
            .ok_or(());
        let _ = events.send(Event::Command(text));
        line.clear();
    }
    let _ = events.send(Event::InputEnded);
}

impl Session {
    fn new(events: Sender<Event>) -> Self {
        let rules = Rules::new(&INTERNATIONAL);
        Self {
            rules,
            engine: Engine::suited_to(Limits::default()),
            tables: None,
            game: Some(Game::new(rules)),
            aim: level::usual(),
            is_level_used: true,
            running: None,
            events,
            answers: Vec::new(),
        }
    }

    fn complain(&mut self, cause: &str) {
        let plain = cause.replace(|c: char| c == '"' || c.is_control(), "'");
        self.answers.push(format!("error message=\"{plain}\""));
    }

    /// The protocol has unknown commands ignored.
    fn obey(&mut self, line: &Line) -> Result<(), String> {
        match line.command {
            "hub" => self.answers.extend([
                format!(
                    "id name=Dama version={} author=\"The Dama developers\"",
                    env!("CARGO_PKG_VERSION")
                ),
                format!(
                    "param name=variant value=normal type=enum values=\"{}\"",
                    VARIANTS.map(|(name, _)| name).join(" ")
                ),
                format!("param name=threads value=1 type=int min=1 max={MOST_THREADS}"),
                "wait".into(),
            ]),
            "set-param" => self.set_parameter(line)?,
            "init" => {
                let (folder, empty) = (cache::folder(), Tables::empty(&self.rules));
                self.tables = Some(cache::load(folder.as_deref(), empty, Stage::UNASKED));
                self.answers.push("ready".into());
            }
            "new-game" => self.engine.forget(),
            "ping" => self.answers.push("pong".into()),
            "pos" => {
                self.game = None;
                self.game = Some(syntax::game(self.rules, line)?);
            }
            "level" => {
                let earlier = if self.is_level_used {
                    Aim::best(Limits::default())
                } else {
                    self.aim
                };
                (self.aim, self.is_level_used) = (level::add(earlier, line)?, false);
            }
            "go" => self.go(line),
            "stop" | "ponder-hit" => self.interrupt(line.command == "ponder-hit"),
            _ => {}
        }
        Ok(())
    }

    fn set_parameter(&mut self, line: &Line) -> Result<(), String> {
        let value = line.get("value").unwrap_or_default();
        match line.get("name") {
            Some("variant") => {
                let known = VARIANTS.iter().find(|(name, _)| *name == value);
                let (_, set) =
                    known.ok_or_else(|| format!("unknown variant: {}", excerpt(value)))?;
                self.rules = Rules::new(set);
                self.game = Some(Game::new(self.rules));
            }
            Some("threads") => {
                self.engine.threads = line.number("value")?.unwrap_or(1).clamp(1, MOST_THREADS)
            }
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, line: &Line) {
        self.is_level_used = true;
        let Some(game) = self.game.as_ref().filter(|game| !game.is_over()) else {
            self.complain("there is no position with a move to make");
            return self.answers.push("done".into());
        };
        let mut search = Search {
            engine: self.engine.clone(),
            situation: Situation::of(game).played_on(),
            tables: self.tables.clone(),
            aim: self.aim,
        };
        if line.get("analyze").is_none() {
            search.aim.shuns_repetition = true;
            // An only move needs no thought, but its reply is wanted for pondering.
            if search.situation.turns().len() == 1 {
                search.aim.depth = search.aim.depth.min(4);
            }
        }
        let on_hit = line.get("ponder").map(|_| search.clone());
        if on_hit.is_some() {
            search.aim.limits = Limits::default();
        }
        self.start(search, on_hit);
    }

    fn start(&mut self, search: Search, on_hit: Option<Search>) {
        let (progress, events) = (Arc::new(Progress::default()), self.events.clone());
        let own = progress.clone();
        let needs_stop =
            on_hit.is_some() || search.is_open_ended() && search.aim.depth == level::usual().depth;
        let work = move || {
            let done = search.run(&own, &|line| _ = events.send(Event::Info(line)));
            let _ = events.send(Event::Done(done));
        };
        match thread::Builder::new().spawn(work) {
            Ok(_) => {
                self.running = Some(Running {
                    progress,
                    on_hit,
                    is_hit: false,
                    needs_stop,
                    held_answer: None,
                })
            }
            Err(cause) => {
                self.complain(&cause.to_string());
                self.answers.push("done".into());
            }
        }
    }

    fn interrupt(&mut self, is_hit: bool) {
        let Some(running) = self
            .running
            .as_mut()
            .filter(|own| !is_hit || own.on_hit.is_some())
        else {
            return;
        };
        running.progress.cancel();
        running.is_hit = is_hit;
        running.on_hit.take_if(|_| !is_hit);
        if let Some(done) = running.held_answer.take() {
            self.finish(done);
        }
    }

    fn finish(&mut self, done: String) {
        match self.running.take() {
            // What pondering has found is in the engine's memory.
            Some(Running {
                on_hit: Some(search),
                is_hit: true,
                ..
            }) => self.start(search, None),
            Some(running) if running.on_hit.is_some() => {
                self.running = Some(Running {
                    held_answer: Some(done),
                    ..running
                })
            }
            _ => self.answers.push(done),
        }
    }
}
