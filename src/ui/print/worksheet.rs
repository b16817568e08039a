//! A worksheet: two tasks to a row, and then their solutions on a page of their own.

use dama::{
    formats::worksheet::{Task, Worksheet},
    notation::comment::PARAGRAPH_BREAK,
    play::{Diagram, solution},
    rules::{Color, Rules},
};
use gettextrs::gettext;
use itertools::Itertools;

use super::{
    flow::{COLUMN, Flow, SECOND_COLUMN, Strip, WIDTH},
    notation::{Notation, SMALL, board},
    text::{BODY, Style, Text, Typesetter},
};
use crate::ui::text::{
    self, tr,
    worksheet::{title, whose_turn},
};

const DIAGRAM: f64 = 160.0;
/// Between the lines that a pupil writes on.
const WRITING: f64 = 19.0;
const NUMBER_WIDTH: f64 = 22.0;
/// A solution is not parted between columns within so many lines.
const LINES_TOGETHER: usize = 6;

pub fn add(flow: &mut Flow, typesetter: &Typesetter, sheet: &Worksheet) {
    let near = sheet.near_side();
    let tasks = (sheet.tasks.iter().enumerate())
        .map(|(index, task)| self::task(typesetter, task, index + 1, near));
    for mut row in &tasks.chunks(2) {
        let row = side_by_side(row.next().unwrap_or_default(), row.next());
        // Pages get parted, so each has the pupil's name.
        let height: f64 = row.iter().map(|strip| strip.gap + strip.height).sum();
        if flow.is_page_empty() || height > flow.room() {
            flow.end_page();
            flow.add(head(typesetter, sheet));
        }
        row.into_iter().for_each(|strip| flow.add(strip));
    }
    flow.end_page();
    let heading = format!("{} · {}", title(sheet), gettext("Solutions"));
    let heading = typesetter.block(Text::of(&heading, 14.0, Style::BOLD), WIDTH);
    let solutions = sheet.tasks.iter().enumerate();
    let solutions = solutions.flat_map(|(index, task)| answer(typesetter, task, index + 1));
    let heading = Strip::stack(vec![heading, Strip::rule(4.0, WIDTH, 0.5)]);
    flow.add_section(heading, &solutions.collect::<Vec<_>>());
}

fn head(typesetter: &Typesetter, sheet: &Worksheet) -> Strip {
    let field = |label: String, width: f64| {
        let label = typesetter.block(Text::of(&label, BODY, Style::PLAIN), width);
        let line = Strip::rule(label.height + 1.0, width, 0.4);
        Strip::group(vec![((0.0, 0.0), label), ((0.0, 0.0), line)])
    };
    let fields = Strip::group(vec![
        ((0.0, 0.0), field(gettext("Name:"), WIDTH - 150.0)),
        ((WIDTH - 130.0, 0.0), field(gettext("Date:"), 130.0)),
    ]);
    let title = typesetter.block(Text::of(&title(sheet), 15.0, Style::BOLD), WIDTH);
    Strip::stack(vec![title, fields.below(9.0)])
}

fn number(typesetter: &Typesetter, number: usize, size: f64) -> Strip {
    typesetter.block(Text::of(&format!("{number})"), size, Style::BOLD), COLUMN)
}

/// Its diagram, and then each line of its text.
fn task(typesetter: &Typesetter, task: &Task, place: usize, near: Color) -> Vec<Strip> {
    let diagram = Diagram::of(&task.record().game, task.start());
    let set = diagram.scene.set;
    let last_move = diagram.offending_move.as_ref();
    let facts = [
        whose_turn(&diagram),
        last_move.map(|mv| tr!("Last move: {move}.", move = set.write(mv))),
        last_move.map(|_| gettext("A huff is possible.")),
        (set != Rules::default().set).then(|| text::rule_set(set) + "."),
    ];
    let margin_width = COLUMN - DIAGRAM - 4.0;
    let fact = |words: String| {
        let mut text = Text::new(SMALL);
        let unbroken = Style {
            is_unbroken: true,
            ..Style::PLAIN
        };
        words.split(' ').for_each(|word| text.push(word, unbroken));
        typesetter.block(text, margin_width).below(4.0)
    };
    let mut margin = vec![number(typesetter, place, 13.0)];
    // The number of men is nothing to a set position.
    let rules = Rules {
        men: set.men,
        ..task.node().standing().rules
    };
    let options = text::unusual_options(rules)
        .into_iter()
        .map(|words| words + ".");
    margin.extend(facts.into_iter().flatten().chain(options).map(fact));
    let top = Strip::group(vec![
        ((0.0, 3.0), Strip::stack(margin)),
        ((COLUMN - DIAGRAM, 0.0), board(&diagram, DIAGRAM, near)),
    ]);
    let top = Strip {
        height: top.height + 3.0,
        ..top
    };
    let words = text::worksheet::task(task);
    let lines = (words.split(PARAGRAPH_BREAK))
        .flat_map(|words| typesetter.lines(Text::of(words, BODY, Style::PLAIN), COLUMN));
    [top.below(10.0)].into_iter().chain(lines).collect()
}

/// The lines for the answers lie level, whichever text is longer.
fn side_by_side(left: Vec<Strip>, right: Option<Vec<Strip>>) -> Vec<Strip> {
    let has_right = right.is_some();
    let pair = |left: Option<Strip>, right: Option<Strip>| {
        let gap = left.as_ref().map_or(0.0, |left| left.gap);
        let parts = [(0.0, left), (SECOND_COLUMN, right)].into_iter();
        Strip::group(Vec::from_iter(
            parts.filter_map(|(x, part)| Some(((x, 0.0), part?))),
        ))
        .below(gap)
    };
    let line = || Strip::rule(WRITING, COLUMN, 0.3);
    let answer = || pair(Some(line()), has_right.then(line));
    let both = left.into_iter().zip_longest(right.unwrap_or_default());
    let both = both.map(|both| both.left_and_right());
    (both.map(|(left, right)| pair(left, right)))
        .chain([answer(), answer()])
        .collect()
}

fn answer(typesetter: &Typesetter, task: &Task, place: usize) -> Vec<Strip> {
    let notation = Notation {
        typesetter,
        set: task.record().game.rules().set,
        width: COLUMN - NUMBER_WIDTH,
    };
    let mut lines = notation.strips(&solution(task));
    if lines.is_empty() {
        let none = Text::of(&gettext("No solution is given."), BODY, Style::ITALIC);
        lines = typesetter.lines(none, notation.width);
    }
    let mut lines: Vec<_> = (lines.into_iter())
        .map(|line| line.indented(NUMBER_WIDTH))
        .collect();
    let together = lines.len().saturating_sub(1).min(LINES_TOGETHER);
    (lines[..together].iter_mut()).for_each(|line| line.keeps_next = true);
    if let Some(first) = lines.first_mut() {
        let parts = [number(typesetter, place, BODY), first.clone()];
        first.paint = Strip::group(parts.map(|part| ((0.0, 0.0), part)).into()).paint;
        first.gap = 10.0;
    }
    lines
}
