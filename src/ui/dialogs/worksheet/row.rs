//! One task of the worksheet: its board, the coach's text, and its solution in brief.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::worksheet::Task,
    play::{Block, Diagram, Run, solution},
    rules::Color,
};
use gettextrs::gettext;

use crate::ui::{
    board::{diagram, theme::Look},
    common::set_accessible_name,
    dialogs::widgets::single_line,
    template_widget::template_widget,
    text::{self, tr},
};

const SIDE: i32 = 112;
const SHOWN_STEPS: usize = 12;

template_widget! {
    TaskRow: adw::Bin = "DamaTaskRow",
    resource = "/io/github/damagame/Dama/ui/task-row.ui",
    children {
        board: adw::Bin,
        heading: gtk::Label,
        words: gtk::Entry,
        answer: gtk::Label,
        up: gtk::Button,
        down: gtk::Button,
        remove: gtk::Button,
    }
    state {
        id: Cell<u64>,
    }
}

#[gtk::template_callbacks]
impl TaskRow {
    /// Its buttons activate actions of the group `sheet` with the task's id.
    pub fn new(task: &Task, on_text: impl Fn(u64, String) + 'static) -> Self {
        let row: Self = glib::Object::new();
        let (imp, id) = (row.imp(), task.id);
        imp.id.set(id);
        // The field shows a line break as a sign, and so keeps it through an edit.
        let lines: Vec<_> = task.text().lines().map(single_line).collect();
        imp.words.set_text(&lines.join("\n"));
        (imp.words).set_placeholder_text(Some(&text::worksheet::usual_task(task)));
        (imp.words).connect_changed(move |words| on_text(id, words.text().into()));
        imp.answer.set_label(&answer(task));
        for (button, action) in [
            (&imp.up, "up"),
            (&imp.down, "down"),
            (&imp.remove, "remove"),
        ] {
            button.set_action_target(Some(id));
            button.set_action_name(Some(&format!("sheet.{action}")));
        }
        row
    }

    pub fn id(&self) -> u64 {
        self.imp().id.get()
    }

    pub fn show_place(&self, task: &Task, number: usize, near: Color, look: Look) {
        let (imp, diagram) = (self.imp(), Diagram::of(&task.record().game, task.start()));
        let turn = text::worksheet::whose_turn(&diagram).unwrap_or_default();
        imp.heading.set_label(&format!("{number}) {turn}"));
        set_accessible_name(&*imp.words, &tr!("Text of task {number}", number));
        let board = diagram::board_from(near, SIDE, diagram.scene, move || look);
        imp.board.set_child(Some(&board));
    }
}

fn answer(task: &Task) -> String {
    let runs = solution(task).into_iter().flat_map(|block| match block {
        Block::Text(paragraph) if paragraph.level == 0 => paragraph.runs,
        _ => Vec::new(),
    });
    let mut steps = runs.filter_map(|run| match run {
        Run::Step(step) => Some(step),
        _ => None,
    });
    match &steps.by_ref().take(SHOWN_STEPS).collect::<Vec<_>>()[..] {
        [] => gettext("No solution is given."),
        first => text::board::line(
            first,
            steps.next().is_some(),
            task.record().game.rules().set,
        ),
    }
}
