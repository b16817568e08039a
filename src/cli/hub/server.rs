//! Answers the commands. It goes on listening while the engine searches.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Sender},
    thread,
};

use super::{
    input::{Input, read_commands},
    level,
    running::{Next, Running},
    search::Search,
    syntax::{self, CommandLine},
};
use crate::{
    cli::output::{Done, Output},
    endgame::{Stage, Tables, cache},
    engine::{Aim, Engine, Limits},
    game::{Game, Situation},
    notation::excerpt,
    rules::{ANTIDRAUGHTS, BREAKTHROUGH, INTERNATIONAL, RuleSet, Rules},
};

const VARIANTS: [(&str, &RuleSet); 3] = [
    ("normal", &INTERNATIONAL),
    ("losing", &ANTIDRAUGHTS),
    ("bt", &BREAKTHROUGH),
];
const MOST_THREADS: usize = 64;

struct Server {
    rules: Rules,
    engine: Engine,
    tables: Option<Tables>,
    /// `None` after a `pos` that was refused.
    game: Option<Game>,
    aim: Aim,
    /// The next `level` begins afresh, and those after it add to that.
    is_level_used: bool,
    running: Option<Running>,
    /// Commands that come during a search wait for its end, so that a script can be piped in.
    waiting: VecDeque<String>,
    inputs: Sender<Input>,
    answers: Vec<String>,
}

pub fn hub(output: &mut Output) -> Done {
    let (sender, inputs) = mpsc::channel();
    let (mut server, mut has_input) = (Server::new(sender.clone()), true);
    thread::Builder::new().spawn(move || read_commands(&sender))?;
    for input in inputs {
        match input {
            Input::Command(text) => match CommandLine::parse(&text).command {
                "quit" => break,
                "ping" => server.answers.push("pong".into()),
                _ => server.waiting.push_back(text),
            },
            Input::TooLong => server.complain("the line is too long"),
            Input::Ended => has_input = false,
            Input::Info(line) => server.answers.push(line),
            Input::Done(line) => server.steer(|running| running.finish(line)),
        }
        server.obey_what_is_due(has_input);
        for line in server.answers.drain(..) {
            output.write(format!("{line}\n").as_bytes())?;
        }
        output.flush()?;
        if !has_input && server.running.is_none() {
            break;
        }
    }
    Ok(())
}

impl Server {
    fn new(inputs: Sender<Input>) -> Self {
        let rules = Rules::new(&INTERNATIONAL);
        Self {
            rules,
            engine: Engine::suited_to(Limits::default()),
            tables: None,
            game: Some(Game::new(rules)),
            aim: level::usual(),
            is_level_used: true,
            running: None,
            waiting: VecDeque::new(),
            inputs,
            answers: Vec::new(),
        }
    }

    fn complain(&mut self, cause: &str) {
        self.answers.push(syntax::error(cause));
    }

    fn obey_what_is_due(&mut self, has_input: bool) {
        loop {
            if let Some(text) = self.take_due() {
                (self.obey(&CommandLine::parse(&text)))
                    .unwrap_or_else(|cause| self.complain(&cause));
            } else if !has_input && self.running.as_ref().is_some_and(Running::needs_stop) {
                self.steer(Running::stop);
            } else {
                return;
            }
        }
    }

    /// A `stop` or `ponder-hit` behind a waiting `go` is for that search, unless this one needs it.
    fn take_due(&mut self) -> Option<String> {
        let Some(running) = &self.running else {
            return self.waiting.pop_front();
        };
        let place = (self.waiting.iter())
            .map(|text| CommandLine::parse(text).command)
            .take_while(|&command| command != "go" || running.needs_stop())
            .position(|command| ["stop", "ponder-hit"].contains(&command))?;
        self.waiting.remove(place)
    }

    /// The protocol has unknown commands ignored.
    fn obey(&mut self, line: &CommandLine) -> Result<(), String> {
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
            "stop" => self.steer(Running::stop),
            "ponder-hit" => self.steer(Running::ponder_hit),
            _ => {}
        }
        Ok(())
    }

    fn set_parameter(&mut self, line: &CommandLine) -> Result<(), String> {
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

    fn go(&mut self, line: &CommandLine) {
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
        self.start(search, line.get("ponder").is_some());
    }

    fn start(&mut self, search: Search, ponders: bool) {
        self.running = Running::start(search, ponders, self.inputs.clone())
            .inspect_err(|cause| {
                self.answers
                    .extend([syntax::error(&cause.to_string()), "done".into()])
            })
            .ok();
    }

    fn steer(&mut self, change: impl FnOnce(&mut Running) -> Next) {
        match self.running.as_mut().map_or(Next::Wait, change) {
            Next::Wait => {}
            Next::Answer(done) => {
                self.running = None;
                self.answers.push(done);
            }
            Next::Search(search) => self.start(*search, false),
        }
    }
}
