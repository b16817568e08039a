//! Game clocks. They never read the time themselves; the caller says how much has passed.

use std::time::Duration;

use crate::rules::{ByColor, Color};

/// The time that White and Black have left.
pub type Times = ByColor<Duration>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// What each side starts with.
    pub minutes: ByColor<u16>,
    pub increment_seconds: u16,
    pub left: Times,
    pub paused: bool,
}

impl Clock {
    pub fn new(minutes: u16, increment_seconds: u16) -> Self {
        Self::uneven(ByColor::from_fn(|_| minutes), increment_seconds)
    }

    pub fn uneven(minutes: ByColor<u16>, increment_seconds: u16) -> Self {
        let left = minutes.map(|minutes| Duration::from_secs(60 * u64::from(minutes)));
        Self {
            minutes,
            increment_seconds,
            left,
            paused: false,
        }
    }

    /// The same time control, not yet started.
    pub fn reset(&self) -> Self {
        Self::uneven(self.minutes, self.increment_seconds)
    }

    /// Charges a side for its thinking. Returns whether its time has run out.
    pub fn charge(&mut self, color: Color, elapsed: Duration) -> bool {
        let left = &mut self.left[color];
        *left = left.saturating_sub(elapsed);
        left.is_zero()
    }

    pub fn add_increment(&mut self, color: Color) {
        let left = &mut self.left[color];
        *left = left.saturating_add(Duration::from_secs(self.increment_seconds.into()));
    }
}
