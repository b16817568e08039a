//! Places strips one under another, across the page or in two columns, on as many pages as it takes.

use std::{ops::Range, rc::Rc};

use cairo::Context;

/// A4.
pub const PAGE: (f64, f64) = (595.28, 841.89);
pub const MARGIN: f64 = 48.0;
pub const WIDTH: f64 = PAGE.0 - 2.0 * MARGIN;
pub const BOTTOM: f64 = PAGE.1 - MARGIN;
const TOP: f64 = 42.0;
const GUTTER: f64 = 20.0;
pub const COLUMN: f64 = (WIDTH - GUTTER) / 2.0;
/// From the left edge of one column to that of the other.
pub const SECOND_COLUMN: f64 = COLUMN + GUTTER;

type Painted = Result<(), cairo::Error>;

/// What is never divided: a line of text, or a diagram with its caption.
#[derive(Clone)]
pub struct Strip {
    pub height: f64,
    /// The space above it, except at the head of a column.
    pub gap: f64,
    /// The next strip belongs in the same column.
    pub keeps_next: bool,
    /// Its top left corner is the origin.
    pub paint: Rc<dyn Fn(&Context) -> Painted>,
}

impl Strip {
    pub fn new(height: f64, paint: impl Fn(&Context) -> Painted + 'static) -> Self {
        Self {
            height,
            gap: 0.0,
            keeps_next: false,
            paint: Rc::new(paint),
        }
    }

    /// Several strips as one, each at its offset.
    pub fn group(parts: Vec<((f64, f64), Self)>) -> Self {
        let ends = parts.iter().map(|((_, top), part)| top + part.height);
        Self::new(ends.fold(0.0, f64::max), move |cr| {
            parts.iter().try_for_each(|((left, top), part)| {
                cr.save()?;
                cr.translate(*left, *top);
                (part.paint)(cr)?;
                cr.restore()
            })
        })
    }

    pub fn stack(strips: Vec<Self>) -> Self {
        let tops = strips
            .into_iter()
            .scan(None, |end: &mut Option<f64>, strip| {
                let top = end.map_or(0.0, |end| end + strip.gap);
                *end = Some(top + strip.height);
                Some(((0.0, top), strip))
            });
        Self::group(tops.collect())
    }

    /// A line across, at the strip's foot.
    pub fn rule(height: f64, width: f64, thickness: f64) -> Self {
        Self::new(height, move |cr| {
            cr.set_source_rgb(0.0, 0.0, 0.0);
            cr.rectangle(0.0, height - thickness, width, thickness);
            cr.fill()
        })
    }

    pub fn below(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    pub fn indented(self, left: f64) -> Self {
        let paint = Self::group(vec![((left, 0.0), self.clone())]).paint;
        Self { paint, ..self }
    }
}

/// How many of the strips fit into a column. Those that belong together stay so, if any can.
fn fitting(strips: &[Strip], room: f64, may_part: bool) -> usize {
    let mut end = -strips.first().map_or(0.0, |first| first.gap);
    let fits = |strip: &&Strip| {
        end += strip.gap + strip.height;
        end <= room
    };
    let most = strips.iter().take_while(fits).count();
    let is_end = |&count: &usize| count == strips.len() || !strips[count - 1].keeps_next;
    let whole = (1..=most).rev().find(is_end);
    whole.unwrap_or(if may_part {
        most.max(1).min(strips.len())
    } else {
        0
    })
}

/// The strips of the left and of the right column.
fn fitting_both(strips: &[Strip], room: f64, may_part: bool) -> [Range<usize>; 2] {
    let left = fitting(strips, room, may_part);
    [
        0..left,
        left..left + fitting(&strips[left..], room, may_part),
    ]
}

pub struct Flow {
    /// Each is one strip, whose origin is the page's left margin at its upper edge.
    full_pages: Vec<Strip>,
    page: Vec<((f64, f64), Strip)>,
    /// Where the page's content ends.
    end: f64,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            full_pages: Vec::new(),
            page: Vec::new(),
            end: TOP,
        }
    }
}

impl Flow {
    pub fn room(&self) -> f64 {
        BOTTOM - self.end
    }

    pub fn is_page_empty(&self) -> bool {
        self.page.is_empty()
    }

    pub fn end_page(&mut self) {
        if !self.is_page_empty() {
            (self.full_pages).push(Strip::group(std::mem::take(&mut self.page)));
        }
        self.end = TOP;
    }

    pub fn take_full_pages(&mut self) -> Vec<Strip> {
        std::mem::take(&mut self.full_pages)
    }

    /// Across both columns.
    pub fn add(&mut self, strip: Strip) {
        if strip.gap + strip.height > self.room() {
            self.end_page();
        }
        let top = self.end + if self.is_page_empty() { 0.0 } else { strip.gap };
        self.end = top + strip.height;
        self.page.push(((0.0, top), strip));
    }

    /// A heading, and under it two columns that end equally long.
    pub fn add_section(&mut self, heading: Strip, mut strips: &[Strip]) {
        const UNDER_HEADING: f64 = 8.0;
        const LEAST_ROOM: f64 = 60.0;
        let room = self.room() - heading.gap - heading.height - UNDER_HEADING;
        if room < LEAST_ROOM || !strips.is_empty() && fitting(strips, room, false) == 0 {
            self.end_page();
        }
        self.add(heading);
        self.end += UNDER_HEADING;
        while !strips.is_empty() {
            let room = self.room();
            let ends_here = |room| fitting_both(strips, room, false)[1].end == strips.len();
            let balanced = (1..=room as u32)
                .map(f64::from)
                .find(|&room| ends_here(room));
            let columns = fitting_both(strips, balanced.unwrap_or(room), balanced.is_none());
            let placed = columns[1].end;
            let [left, right] = columns.map(|range| Strip::stack(strips[range].to_vec()));
            self.add(Strip::group(vec![
                ((0.0, 0.0), left),
                ((SECOND_COLUMN, 0.0), right),
            ]));
            strips = &strips[placed..];
            if !strips.is_empty() {
                self.end_page();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(count: usize, keeps_next: bool) -> Vec<Strip> {
        let line = Strip {
            keeps_next,
            ..Strip::new(10.0, |_| Ok(()))
        };
        vec![line; count]
    }

    #[test]
    fn the_last_columns_are_equally_long() {
        let mut flow = Flow::default();
        flow.add_section(Strip::new(20.0, |_| Ok(())), &lines(21, false));
        assert_eq!(flow.end, TOP + 20.0 + 8.0 + 110.0);
    }

    #[test]
    fn what_belongs_together_is_parted_only_if_no_column_holds_it() {
        let strips = [lines(2, false), lines(2, true), lines(1, false)].concat();
        assert_eq!(fitting(&strips, 45.0, true), 2);
        assert_eq!(fitting(&strips[2..], 25.0, true), 2);
        assert_eq!(fitting(&strips[2..], 25.0, false), 0);
    }
}
