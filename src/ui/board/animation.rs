//! The state of the board's animation. It shows moves that the game has already made.

use std::time::{Duration, Instant};

use dama::{
    play::Effect,
    rules::{Piece, Route, Square},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Classic,
    Quick,
}

impl Pace {
    /// The timeout's interval. Quick ticks twice for each frame of a 60 Hz screen, to miss none.
    pub fn frame(self) -> Duration {
        Duration::from_millis(if self == Self::Classic { 50 } else { 8 })
    }

    /// Classic counts frames, so it shows every one of them; Quick follows the clock.
    pub fn elapsed(self, measured: Duration) -> Duration {
        if self == Self::Classic {
            self.frame()
        } else {
            measured
        }
    }

    fn step_duration(self, squares: u8) -> Duration {
        match self {
            Self::Classic => self.frame() * 16 * u32::from(squares),
            Self::Quick => Duration::from_millis(190 + 10 * u64::from(squares)),
        }
    }

    fn effect_duration(self, effect: &Effect) -> Duration {
        if matches!(effect, Effect::Cheer(_)) {
            return Duration::from_millis(1400);
        }
        Duration::from_millis(if self == Self::Classic { 400 } else { 260 })
    }

    fn ease(self, t: f64) -> f64 {
        if self == Self::Classic {
            t
        } else {
            t * t * (3.0 - 2.0 * t)
        }
    }
}

/// The frames that were really drawn, for the debug log and the benchmark that reads it.
#[derive(Clone, Copy, Debug)]
pub struct FrameCounter {
    first: Instant,
    last: Instant,
    intervals: u32,
}

impl FrameCounter {
    pub fn count_frame(frames: Option<Self>) -> Self {
        let now = Instant::now();
        match frames {
            Some(frames) => Self {
                last: now,
                intervals: frames.intervals.saturating_add(1),
                ..frames
            },
            None => Self {
                first: now,
                last: now,
                intervals: 0,
            },
        }
    }

    pub fn rate(self) -> f64 {
        f64::from(self.intervals) / (self.last - self.first).as_secs_f64().max(1e-3)
    }
}

/// A piece between two squares.
pub struct MovingPiece {
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    pub progress: f64,
    /// The end of its route, where the scene already has it.
    pub destination: Square,
}

#[derive(Debug, Default)]
pub struct Animation {
    travel: Option<(Piece, Route, Duration)>,
    /// Captures, huffs and crownings. They wait for the travelling piece to arrive.
    changes: Vec<(Effect, Duration)>,
}

impl Animation {
    pub fn is_running(&self) -> bool {
        self.travel.is_some() || !self.changes.is_empty()
    }

    /// A cut or a new movement ends the running animation. Other effects join it.
    pub fn add(&mut self, effect: Effect) {
        match effect {
            Effect::Cut => *self = Self::default(),
            Effect::Travel(piece, route) => {
                *self = Self {
                    travel: Some((piece, route, Duration::ZERO)),
                    changes: Vec::new(),
                };
            }
            Effect::Vanish(..) | Effect::Crown(_) | Effect::Cheer(_) => {
                self.changes.push((effect, Duration::ZERO))
            }
        }
    }

    pub fn advance(&mut self, pace: Pace, by: Duration) {
        if let Some((_, _, elapsed)) = &mut self.travel {
            *elapsed += by;
            if self.moving_piece(pace).is_none() {
                self.travel = None;
            }
        } else {
            self.changes
                .iter_mut()
                .for_each(|(_, elapsed)| *elapsed += by);
            self.changes
                .retain(|(effect, elapsed)| *elapsed < pace.effect_duration(effect));
        }
    }

    pub fn moving_piece(&self, pace: Pace) -> Option<MovingPiece> {
        let (piece, route, mut left) = self
            .travel
            .as_ref()
            .map(|(piece, route, time)| (*piece, route, *time))?;
        for step in route.windows(2) {
            let duration = pace.step_duration(step[0].line_to(step[1])?.1);
            if left < duration {
                let progress = pace.ease(left.div_duration_f64(duration));
                return Some(MovingPiece {
                    piece,
                    from: step[0],
                    to: step[1],
                    progress,
                    destination: *route.last()?,
                });
            }
            left -= duration;
        }
        None
    }

    /// Each running effect, with its progress from 0 to 1.
    pub fn changes(&self, pace: Pace) -> impl Iterator<Item = (&Effect, f64)> {
        self.changes.iter().map(move |(effect, elapsed)| {
            (
                effect,
                elapsed
                    .div_duration_f64(pace.effect_duration(effect))
                    .min(1.0),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use dama::rules::{Color, SLOVAK};

    use super::*;

    const MAN: Piece = Piece {
        color: Color::White,
        king: false,
    };

    fn square(name: &str) -> Square {
        SLOVAK.parse_square(name).unwrap()
    }

    fn travelling(from: &str, to: &str) -> Animation {
        let mut animation = Animation::default();
        animation.add(Effect::Travel(
            MAN,
            Route::from_slice(&[square(from), square(to)]),
        ));
        animation
    }

    fn frames(mut animation: Animation, pace: Pace) -> usize {
        let frame = || {
            animation
                .is_running()
                .then(|| animation.advance(pace, pace.frame()))
        };
        std::iter::from_fn(frame).count()
    }

    #[test]
    fn classic_takes_sixteen_frames_for_each_square() {
        assert_eq!(frames(travelling("a1", "b2"), Pace::Classic), 16);
        assert_eq!(frames(travelling("a1", "d4"), Pace::Classic), 48);
    }

    #[test]
    fn quick_takes_about_a_fifth_of_a_second() {
        let ticks = frames(travelling("a1", "b2"), Pace::Quick) as u32;
        assert_eq!(Pace::Quick.frame() * ticks, Duration::from_millis(200));
    }

    #[test]
    fn a_capture_waits_for_the_moving_piece_and_does_not_end_it() {
        let mut animation = travelling("a1", "c3");
        animation.add(Effect::Vanish(square("b2"), MAN));
        assert_eq!(frames(animation, Pace::Classic), 32 + 8);
    }

    #[test]
    fn the_next_movement_ends_the_running_animation() {
        let mut animation = travelling("a1", "h8");
        animation.add(Effect::Crown(square("h8")));
        animation.add(Effect::Travel(
            MAN,
            Route::from_slice(&[square("c1"), square("d2")]),
        ));
        assert_eq!(frames(animation, Pace::Classic), 16);
    }
}
