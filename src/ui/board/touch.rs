//! Tells a finger that plays from one that strays, and from a resting palm.
//!
//! Landing does nothing. A touch counts once it lifts soon after, or carries a piece away.

pub type Point = (f64, f64);

/// A touch that stays longer is resting, not tapping.
const LONGEST_TAP_MILLISECONDS: u32 = 1000;
/// A touch that strays less than this part of a square has not moved.
const SLOP: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Tap(Point),
    Lift { from: Point, to: Point },
    Drag(Point),
    Drop,
    Cancel,
}

struct Landed<Id> {
    finger: Id,
    at: Point,
    time: u32,
    can_lift: bool,
}

pub struct Touches<Id> {
    /// Those that may yet come to count. Any other on the glass is ignored until it lifts.
    waiting: Vec<Landed<Id>>,
    dragging: Option<Id>,
}

impl<Id> Default for Touches<Id> {
    fn default() -> Self {
        Self {
            waiting: Vec::new(),
            dragging: None,
        }
    }
}

impl<Id: PartialEq> Touches<Id> {
    /// `can_lift` says that it has landed on a piece of the side to move.
    pub fn begin(&mut self, finger: Id, at: Point, time: u32, can_lift: bool) {
        // A finger that lands anew has lifted, even if its end went to another window.
        self.cancel(&finger);
        if self.dragging.is_none() {
            self.waiting.push(Landed {
                finger,
                at,
                time,
                can_lift,
            });
        }
    }

    /// `cell` is the side of a square.
    pub fn update(&mut self, finger: &Id, to: Point, cell: f64) -> Option<Touch> {
        if self.dragging.as_ref() == Some(finger) {
            return Some(Touch::Drag(to));
        }
        let has_left = |landed: &Landed<Id>| {
            landed.finger == *finger && (to.0 - landed.at.0).hypot(to.1 - landed.at.1) > SLOP * cell
        };
        let landed = (self.waiting).remove(self.waiting.iter().position(has_left)?);
        landed.can_lift.then(|| {
            self.waiting.clear();
            self.dragging = Some(landed.finger);
            let from = landed.at;
            Touch::Lift { from, to }
        })
    }

    pub fn end(&mut self, finger: &Id, time: u32) -> Option<Touch> {
        let is_tap = |landed: &&Landed<Id>| {
            landed.finger == *finger && time.wrapping_sub(landed.time) <= LONGEST_TAP_MILLISECONDS
        };
        if let Some(at) = self.waiting.iter().find(is_tap).map(|landed| landed.at) {
            // Whatever else lies on the glass has rested through this tap.
            self.waiting.clear();
            return Some(Touch::Tap(at));
        }
        self.cancel(finger).map(|_| Touch::Drop)
    }

    pub fn cancel(&mut self, finger: &Id) -> Option<Touch> {
        self.waiting.retain(|landed| landed.finger != *finger);
        let dragging = self.dragging.take_if(|dragging| dragging == finger);
        dragging.map(|_| Touch::Cancel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERE: Point = (10.0, 10.0);
    const THERE: Point = (60.0, 60.0);

    #[test]
    fn a_second_finger_neither_drops_the_piece_nor_taps() {
        let mut touches = Touches::default();
        touches.begin(1, HERE, 0, true);
        let (from, to) = (HERE, THERE);
        assert_eq!(touches.update(&1, to, 50.0), Some(Touch::Lift { from, to }));
        for stray in [2, 3] {
            touches.begin(stray, HERE, 10, true);
            assert_eq!(touches.update(&stray, THERE, 50.0), None);
        }
        assert_eq!(touches.end(&2, 20), None);
        assert_eq!(touches.update(&1, HERE, 50.0), Some(Touch::Drag(HERE)));
        assert_eq!(touches.end(&1, 30), Some(Touch::Drop));
        assert_eq!(touches.end(&3, 40), None);
    }

    #[test]
    fn a_resting_palm_does_nothing_and_is_in_nobodys_way() {
        let mut touches = Touches::default();
        touches.begin(1, HERE, 0, true);
        assert_eq!(touches.update(&1, (15.0, 15.0), 50.0), None);
        assert_eq!(touches.end(&1, 3000), None);

        touches.begin(1, HERE, 4000, true);
        touches.begin(2, THERE, 4100, false);
        assert_eq!(touches.end(&2, 4200), Some(Touch::Tap(THERE)));
        assert_eq!(touches.update(&1, THERE, 50.0), None);
        assert_eq!(touches.end(&1, 4300), None);
    }

    #[test]
    fn a_sleeve_that_brushes_the_board_is_no_tap() {
        let mut touches = Touches::default();
        touches.begin(1, HERE, 0, false);
        assert_eq!(touches.update(&1, THERE, 50.0), None);
        assert_eq!(touches.end(&1, 100), None);
    }
}
