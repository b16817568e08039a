//! Where the frame and the squares lie, in whole pixels from the board's top left corner.

use dama::rules::{Color, RuleSet, Square};

/// The frame's width, in squares.
const FRAME: f64 = 0.34;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub set: &'static RuleSet,
    /// The player at the near edge.
    pub near: Color,
    pub frame: i32,
    pub cell: i32,
}

impl Layout {
    /// The largest board that fits a square with this side.
    pub fn new(set: &'static RuleSet, near: Color, side: i32) -> Self {
        let size = i32::from(set.board.size);
        let cell = ((f64::from(side) / (f64::from(size) + 2.0 * FRAME)) as i32).max(1);
        Self {
            set,
            near,
            frame: ((side - size * cell) / 2).max(0),
            cell,
        }
    }

    pub fn size(&self) -> i32 {
        self.set.board.size.into()
    }

    pub fn side(&self) -> i32 {
        2 * self.frame + self.size() * self.cell
    }

    /// Converts between a square's file and rank and its column and row on the screen, either way.
    pub fn orient(&self, (across, up): (i32, i32)) -> (i32, i32) {
        let last = self.size() - 1;
        if self.near == Color::White {
            (across, last - up)
        } else {
            (last - across, up)
        }
    }

    /// The column and row on the screen.
    pub fn cell_of(&self, square: Square) -> (i32, i32) {
        self.orient((self.set.file(square).into(), square.row().into()))
    }

    pub fn square_at_cell(&self, place: (i32, i32)) -> Option<Square> {
        let (file, rank) = self.orient(place);
        self.set
            .square_at(rank.try_into().ok()?, file.try_into().ok()?)
    }

    /// The column and row under a point, if it is within the squares.
    pub fn cell_at(&self, (x, y): (f64, f64)) -> Option<(i32, i32)> {
        let index = |at: f64| {
            let index = ((at - f64::from(self.frame)) / f64::from(self.cell)).floor() as i32;
            (0..self.size()).contains(&index).then_some(index)
        };
        index(x).zip(index(y))
    }

    pub fn corner(&self, square: Square) -> (i32, i32) {
        let (column, row) = self.cell_of(square);
        (
            self.frame + column * self.cell,
            self.frame + row * self.cell,
        )
    }

    pub fn centre(&self, square: Square) -> (f64, f64) {
        let ((x, y), half) = (self.corner(square), f64::from(self.cell) / 2.0);
        (f64::from(x) + half, f64::from(y) + half)
    }

    /// The playing square that an arrow key leads to. Up and down keep to one pair of columns.
    pub fn neighbour(&self, square: Square, (right, down): (i32, i32)) -> Option<Square> {
        let (column, row) = self.cell_of(square);
        let left = (column / 2 + right) * 2;
        self.square_at_cell((left, row + down))
            .or_else(|| self.square_at_cell((left + 1, row + down)))
    }
}
