//! Sets a game's paragraphs and diagrams for one column.

use dama::{
    game::Event,
    play::{Block, Diagram, Paragraph, Run, Step},
    rules::{Color, RuleSet},
};
use itertools::Itertools;

use super::{
    flow::Strip,
    text::{BODY, Style, Text, Typesetter},
};
use crate::ui::{
    board::print,
    text::{self, tr, worksheet::whose_turn},
};

const INDENT: f64 = 9.0;
/// A deeper variation is told by the number of its level, and is indented no further.
const DEEPEST_INDENT: u32 = 8;
const DIAGRAM: f64 = 170.0;
const DIAGRAM_IN_VARIATION: f64 = 132.0;
pub const SMALL: f64 = 8.2;

pub struct Notation<'a> {
    pub typesetter: &'a Typesetter,
    pub set: &'static RuleSet,
    pub width: f64,
}

impl Notation<'_> {
    pub fn strips(&self, blocks: &[Block]) -> Vec<Strip> {
        let (mut strips, mut level) = (Vec::<Strip>::new(), 0);
        for (place, block) in blocks.iter().enumerate() {
            // A move stays with what is said of it.
            let follows_moves = matches!(blocks[..place].last(), Some(Block::Text(earlier))
                if matches!(earlier.runs.last(), Some(Run::Step(_))) && earlier.level == 0);
            if let Some(last) = strips.last_mut().filter(|_| follows_moves) {
                last.keeps_next |= matches!(block, Block::Text(_));
            }
            match block {
                Block::Text(paragraph) => {
                    level = paragraph.level;
                    strips.extend(self.paragraph(paragraph));
                }
                Block::Diagram(diagram) => strips.push(self.diagram(diagram, level > 0)),
            }
        }
        strips
    }

    fn paragraph(&self, paragraph: &Paragraph) -> Vec<Strip> {
        let level = paragraph.level;
        let size = if level == 0 { BODY } else { BODY - 0.6 };
        let mut text = Text::new(size);
        for run in &paragraph.runs {
            self.push_run(&mut text, run, level);
        }
        let indent = INDENT * f64::from(level.min(DEEPEST_INDENT)) + 4.0 * f64::from(level.min(1));
        let mut lines = self.typesetter.lines(text, self.width - indent);
        if let Some(first) = lines.first_mut() {
            first.gap = if level == 0 { 4.5 } else { 2.5 };
            if paragraph.begins_variation {
                let (sign, width) = match level {
                    ..=DEEPEST_INDENT => (["–", "•"][level as usize % 2].into(), INDENT),
                    _ => (format!("[{level}] –"), 36.0),
                };
                let sign = self
                    .typesetter
                    .block(Text::of(&sign, size, Style::PLAIN), width);
                first.paint =
                    Strip::group(vec![((-width, 0.0), sign), ((0.0, 0.0), first.clone())]).paint;
            }
        }
        lines
            .into_iter()
            .map(|line| line.indented(indent))
            .collect()
    }

    fn push_run(&self, text: &mut Text, run: &Run, level: u32) {
        let moves = Style {
            is_bold: level == 0,
            is_italic: false,
            is_unbroken: true,
        };
        match run {
            Run::Step(step) if step.side.is_none() => text.push(&self.step(step), Style::ITALIC),
            Run::Step(step) => text.push(&self.step(step), moves),
            Run::Words(words) if level == 0 => text.push(words, Style::PLAIN),
            Run::Words(words) => text.push(words, Style::ITALIC),
            Run::Unplayed(moves) => {
                text.push(&tr!("Cannot be played: {moves}", moves), Style::ITALIC)
            }
            Run::Bracketed(steps) => {
                for (place, step) in steps.iter().enumerate() {
                    let open = if place == 0 { "(" } else { "" };
                    let close = if place + 1 == steps.len() { ")" } else { "" };
                    text.push(&format!("{open}{}{close}", self.step(step)), moves);
                }
            }
        }
    }

    /// With plain spaces and dashes, so that a search in the PDF finds the move.
    fn step(&self, step: &Step) -> String {
        let event = match step.event {
            Event::Huff(square) => tr!("(huffs {square})", square = self.set.name_of(square)),
            ref event => text::board::event(self.set, event),
        };
        let number = step.number.map(|number| match step.side {
            Some(side) if side == self.set.first => format!("{number}. "),
            _ => format!("{number}… "),
        });
        number.unwrap_or_default() + &event + &step.marks
    }

    fn diagram(&self, diagram: &Diagram, is_in_variation: bool) -> Strip {
        let side = match is_in_variation {
            true => DIAGRAM_IN_VARIATION,
            false => DIAGRAM,
        };
        let side = side * (f64::from(self.set.board.size) / 8.0).sqrt();
        let after =
            (diagram.after.as_ref()).map(|step| tr!("After {move}.", move = self.step(step)));
        let caption = after.into_iter().chain(whose_turn(diagram)).join(" ");
        let caption = Text::of(&caption, SMALL, Style::ITALIC).centred();
        Strip::stack(vec![
            board(diagram, side, self.set.first).indented((self.width - side) / 2.0),
            self.typesetter.block(caption, self.width).below(1.0),
        ])
        .below(5.0)
    }
}

pub fn board(diagram: &Diagram, side: f64, near: Color) -> Strip {
    let diagram = diagram.clone();
    Strip::new(side, move |cr| print::paint(cr, side, &diagram, near))
}
