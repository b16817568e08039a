//! Keeps the worksheet, and stores every change to it. Nothing is read until it is wanted.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::{
    WorksheetAction, WorksheetMsg,
    collect::task_at,
    jobs::{OpenWorksheet, SolveTask, UpdateWorksheet},
};
use crate::{
    formats::{
        store::{Store, WorksheetChange, WorksheetFile},
        worksheet::{Task, Worksheet},
    },
    game::{Game, Record, Standing},
    play::{
        jobs::{JobSlot, PendingChanges},
        modes::{Context, Modes, analysis::may_use_engine},
        protocol::{Availability, Notice, Request, only_if, require},
        session::Session,
        storage::{Content, Saver},
    },
    rules::Illegal,
};

#[derive(Debug)]
pub struct Worksheets {
    file: PendingChanges<WorksheetFile>,
    opening: JobSlot<Result<(Worksheet, bool), Request>>,
    solving: JobSlot<Option<WorksheetChange>>,
    /// They wait for their turn at that.
    unsolved: Vec<Task>,
    /// The latest is last.
    removals: Vec<Removal>,
    /// These two wait until the stored worksheet has been read.
    wants_dialog: bool,
    wants_count: bool,
}

/// What Undo brings back.
#[derive(Debug, Default)]
struct Removal {
    /// Each with its place.
    tasks: Vec<(usize, Task)>,
    title: Option<String>,
    /// The tasks of a file that took their place.
    replacements: Vec<Task>,
}

impl Worksheets {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            file: PendingChanges::new(store),
            opening: JobSlot::default(),
            solving: JobSlot::default(),
            unsolved: Vec::new(),
            removals: Vec::new(),
            wants_dialog: false,
            wants_count: false,
        }
    }

    pub fn sheet(&self) -> &Worksheet {
        &self.file.content().0
    }

    pub fn check(action: WorksheetAction, modes: &Modes, session: &Session) -> Availability {
        if action == WorksheetAction::Worksheet {
            return Ok(());
        }
        // A pause hides the position.
        only_if(modes.shows_game() && modes.position(session).is_some())?;
        let standing = match modes.set_up() {
            Some(set_up) => Standing::judge(modes.rules(session), set_up.position.into()),
            None => *session.shown_standing(),
        };
        require(!standing.is_over(), Illegal::GameOver)
    }

    pub fn act(&mut self, action: WorksheetAction, modes: &Modes, context: &mut Context) {
        self.file.read_soon();
        match action {
            WorksheetAction::Worksheet => self.wants_dialog = true,
            WorksheetAction::AddToWorksheet => {
                context.session.begin_input();
                let added = self.add([shown_task(modes, &context.session)], context);
                if modes.set_up().is_some() || may_use_engine(&context.session) {
                    (self.unsolved).extend(added.into_iter().filter(|task| !task.has_solution()));
                }
                self.wants_count = true;
            }
        }
    }

    pub fn handle(&mut self, msg: WorksheetMsg, saver: &mut Saver, context: &mut Context) {
        match msg {
            WorksheetMsg::Add(tasks) => {
                self.add(tasks, context);
                self.wants_dialog = true;
            }
            WorksheetMsg::Change(change) => self.file.change(change),
            WorksheetMsg::Remove(only) => {
                let removal = self.remove(only);
                self.removals.push(removal);
            }
            WorksheetMsg::Undo => self.undo_removal(),
            WorksheetMsg::Open(order) => {
                self.opening.start(OpenWorksheet(order), &mut context.jobs)
            }
            WorksheetMsg::SaveAsPdn(path) => {
                saver.export(Content::Worksheet(self.sheet().clone()), path)
            }
        }
    }

    /// Returns them with their ids.
    fn add(&mut self, tasks: impl IntoIterator<Item = Task>, context: &Context) -> Vec<Task> {
        let mut ids = Pcg64::seed_from_u64(context.environment.seed());
        let mut tasks = Vec::from_iter(tasks);
        for task in &mut tasks {
            // Any reader of JSON keeps a number of this size exact.
            task.id = ids.random_range(1..1 << 53);
            (self.file).change(WorksheetChange::Add(task.clone().into(), None));
        }
        tasks
    }

    fn remove(&mut self, only: Option<u64>) -> Removal {
        let (sheet, mut removal) = (self.sheet().clone(), Removal::default());
        for (place, task) in sheet.tasks.into_iter().enumerate() {
            if only.is_none_or(|id| id == task.id) {
                self.file.change(WorksheetChange::Remove(task.id));
                removal.tasks.push((place, task));
            }
        }
        if only.is_none() {
            removal.title = Some(sheet.title.into());
            self.file.change(WorksheetChange::Title(String::new()));
        }
        removal
    }

    fn undo_removal(&mut self) {
        let removal = self.removals.pop().unwrap_or_default();
        for opened in removal.replacements {
            // One whose text has been edited since is no longer just a copy of the file's.
            let is_unedited = |task: &Task| task.id == opened.id && task.text() == opened.text();
            if self.sheet().tasks.iter().any(is_unedited) {
                self.file.change(WorksheetChange::Remove(opened.id));
            }
        }
        for (place, task) in removal.tasks {
            self.file
                .change(WorksheetChange::Add(task.into(), Some(place)));
        }
        if let Some(title) = removal.title {
            self.file.change(WorksheetChange::Title(title));
        }
    }

    /// Why changes would be lost by quitting now.
    pub fn unwritten(&self) -> Option<Notice> {
        self.file.unwritten().map(Notice::WorksheetNotKept)
    }

    pub fn write_soon(&mut self) {
        self.wants_dialog = false;
        self.file.write_soon();
    }

    pub fn receive(&mut self, context: &mut Context) {
        match self.file.receive() {
            Some(Ok(Some(set_aside))) => {
                self.wants_count = false;
                context.session.notify(Notice::WorksheetSetAside(set_aside));
            }
            Some(Err(cause)) => {
                self.wants_count = false;
                (context.session).notify(Notice::WorksheetNotKept(cause));
            }
            Some(Ok(None)) | None => {}
        }
        match self.solving.take_answer() {
            Some(Ok(Some(solution))) => self.file.change(solution),
            Some(Err(crash)) => context.session.notify(Notice::from(crash)),
            Some(Ok(None)) | None => {}
        }
        match self.opening.take_answer() {
            Some(Ok(Ok((opened, replaces)))) => self.take_up(opened, replaces, context),
            Some(Ok(Err(request))) => context.requests.push(request),
            Some(Err(crash)) => context.session.notify(Notice::from(crash)),
            None => {}
        }
    }

    fn take_up(&mut self, opened: Worksheet, replaces: bool, context: &Context) {
        let removal = replaces.then(|| self.remove(None));
        if self.sheet().title.is_empty() {
            self.file
                .change(WorksheetChange::Title(opened.title.into()));
        }
        let replacements = self.add(opened.tasks, context);
        self.removals.extend(removal.map(|removal| Removal {
            replacements,
            ..removal
        }));
    }

    pub fn advance(&mut self, context: &mut Context) {
        if let Some(task) = self.unsolved.pop_if(|_| !self.solving.is_running()) {
            let tables = context.endgames.for_rules(&task.record().game.rules());
            (self.solving).start(SolveTask(task, tables), &mut context.jobs);
        }
        self.file.advance(UpdateWorksheet, &mut context.jobs);
        if self.file.is_busy() {
            return;
        }
        if std::mem::take(&mut self.wants_count) {
            let count = self.sheet().tasks.len();
            context.session.notify(Notice::AddedToWorksheet(count));
        }
        if !self.solving.is_running() && std::mem::take(&mut self.wants_dialog) {
            context.requests.push(Request::ShowWorksheet);
        }
    }
}

fn shown_task(modes: &Modes, session: &Session) -> Task {
    if let Some(set_up) = modes.set_up() {
        let game = Game::from_position(modes.rules(session), set_up.position);
        return Task::new(Record::new(game), 0);
    }
    let (id, game) = (session.shown_node(), session.game());
    let findings = session.review().confirmed_findings().iter();
    let from_here = findings.filter(|finding| game.id_after(finding.begins) == id);
    let better = from_here.max_by_key(|finding| (finding.is_key, finding.chances_lost));
    let problem = modes.hidden_problem();
    let record = problem.filter(|problem| problem.game.tree().contains(id));
    let record = record.unwrap_or(session.record());
    task_at(record, id, better.map(|finding| &finding.reason))
}
