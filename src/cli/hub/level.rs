//! The limits that `level` sets, and the time that they leave for a move.

use std::time::Duration;

use super::syntax::CommandLine;
use crate::engine::{Aim, Limits};

/// With no count of moves, the time is shared out as if so many were to come.
const MOVES_TO_COME: u32 = 30;
/// For the way to the other program and back.
const LAG: Duration = Duration::from_millis(30);

/// Without a `level`, a move takes a second.
pub fn usual() -> Aim {
    Aim::best(Limits::time(Duration::from_secs(1)))
}

/// Each limit that is named takes the place of the same in `aim`.
pub fn add(mut aim: Aim, line: &CommandLine) -> Result<Aim, String> {
    // A clock that has run out is a time of nothing, and no error.
    let seconds = |name| {
        let time = |seconds: f64| Duration::try_from_secs_f64(seconds.clamp(0.0, 1e6)).ok();
        let given = line.number(name)?.map(time);
        given
            .map(|time| time.ok_or(format!("bad {name}")))
            .transpose()
    };
    let depth = line.number::<u32>("depth")?;
    aim.depth = depth.map_or(aim.depth, |depth| {
        depth.clamp(1, usual().depth.unsigned_abs()) as i32
    });
    aim.limits.nodes = line.number("nodes")?.or(aim.limits.nodes);
    let (increment, moves) = (
        seconds("inc")?.unwrap_or_default(),
        line.number::<u32>("moves")?,
    );
    let share = seconds("time")?.map(|left| {
        // The increment is added before the move.
        let moves = moves
            .filter(|&moves| moves > 0)
            .unwrap_or(MOVES_TO_COME)
            .min(MOVES_TO_COME);
        let most = ((left + increment) * 4 / 5).saturating_sub(LAG);
        (left / moves + increment * 9 / 10).min(most)
    });
    aim.limits.time = seconds("move-time")?
        .into_iter()
        .chain(share)
        .min()
        .or(aim.limits.time);
    if line.get("infinite").is_some() {
        aim = Aim::best(Limits::default());
    }
    Ok(aim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_shared_out_and_never_overstepped() {
        let milliseconds = |text| {
            let aim = add(Aim::best(Limits::default()), &CommandLine::parse(text));
            aim.map(|aim| aim.limits.time.map(|time| time.as_millis()))
        };
        for (text, expected) in [
            ("level move-time=0.25", Some(250)),
            ("level time=60", Some(2000)),
            ("level moves=10 time=60", Some(6000)),
            ("level moves=1 time=10", Some(7970)),
            ("level time=30 inc=1", Some(1900)),
            ("level time=-0.5 inc=1", Some(770)),
            ("level depth=3", None),
            ("level infinite", None),
        ] {
            assert_eq!(milliseconds(text), Ok(expected), "{text}");
        }
        assert!(milliseconds("level time=NaN").is_err());
    }
}
