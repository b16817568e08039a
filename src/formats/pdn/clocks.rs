//! Clocks in PDN: the `TimeControl` tag, and `[%clk 0:04:51]` in comments.

use std::time::Duration;

use ecow::EcoString;

use crate::{
    game::{Clock, NodeId, Note, Times, Tree},
    notation::Chart,
    rules::{ByColor, Color},
};

/// For both sides, for White and for Black.
pub const TAGS: [&str; 3] = ["TimeControl", "TimeControlWhite", "TimeControlBlack"];

/// Takes the time control out of the tags. One that Dáma's clocks cannot follow stays there.
pub fn take_control(tags: &mut Vec<(String, String)>) -> Option<Clock> {
    let value = |wanted| Some(&tags.iter().find(|(name, _)| name == wanted)?.1);
    let [both, white, black] = TAGS.map(value);
    let (white, increment) = read_control(white.or(both)?)?;
    let (black, _) = read_control(black.or(both)?).filter(|&(_, other)| other == increment)?;
    tags.retain(|(name, _)| !TAGS.contains(&name.as_str()));
    Some(Clock::uneven([white, black].into(), increment))
}

/// The minutes and the increment.
fn read_control(value: &str) -> Option<(u16, u16)> {
    let (seconds, increment) = value.trim().split_once('+').unwrap_or((value.trim(), "0"));
    let seconds: u32 = seconds.parse().ok()?;
    let minutes = u16::try_from(seconds / 60)
        .ok()
        .filter(|_| seconds > 0 && seconds.is_multiple_of(60))?;
    Some((minutes, increment.parse().ok()?))
}

pub fn write_control(clock: &Clock) -> Vec<(&'static str, String)> {
    let ByColor { white, black } = clock.minutes.map(|minutes| {
        let seconds = 60 * u32::from(minutes);
        match clock.increment_seconds {
            0 => seconds.to_string(),
            increment => format!("{seconds}+{increment}"),
        }
    });
    if white == black {
        vec![(TAGS[0], white)]
    } else {
        vec![(TAGS[1], white), (TAGS[2], black)]
    }
}

/// Rounded up, as a clock shows it.
pub fn write_stamp(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    format!("{{[%clk {hours}:{minutes:02}:{:02}]}}", seconds % 60)
}

/// Moves the times out of the comments into the nodes, and sets the clock as it stands at `present`.
pub fn take_stamps(tree: &mut Tree, clock: &mut Clock, present: NodeId, chart: Chart) {
    let mut waiting = vec![(NodeId::ROOT, clock.left)];
    while let Some((id, mut times)) = waiting.pop() {
        let mover = tree.before(id).standing().turn();
        let node = tree.annotate(id);
        let mut is_stamped = false;
        node.notes.retain(|note| {
            let Note::Comment(text) = note else {
                return true;
            };
            let has_stamp =
                id != NodeId::ROOT && take_stamp(text, &mut times, mover, chart).is_some();
            is_stamped |= has_stamp;
            !(has_stamp && text.is_empty())
        });
        node.times = is_stamped.then_some(times);
        if id == present {
            clock.left = times;
        }
        waiting.extend(node.children().iter().map(|&child| (child, times)));
    }
}

fn take_stamp(
    comment: &mut EcoString,
    times: &mut Times,
    mover: Color,
    chart: Chart,
) -> Option<()> {
    let (before, rest) = comment
        .split_once("[%clk")
        .or_else(|| comment.split_once("[%clock"))?;
    let (values, after) = rest.split_once(']')?;
    let mut stamped = *times;
    values.split_whitespace().next()?;
    for value in values.split_whitespace() {
        let (side, time) = match value.split_at_checked(1) {
            Some(("w" | "W", time)) => (chart.color(Color::White), time),
            Some(("b" | "B", time)) => (chart.color(Color::Black), time),
            _ => (mover, value),
        };
        stamped[side] = read_time(time)?;
    }
    *times = stamped;
    *comment = format!("{} {}", before.trim(), after.trim()).trim().into();
    Some(())
}

/// `h:mm:ss`, perhaps with a part of a second.
fn read_time(text: &str) -> Option<Duration> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let minutes =
        60 * u64::from(hours.parse::<u32>().ok()?) + u64::from(minutes.parse::<u8>().ok()?);
    let seconds: f64 = seconds.parse().ok()?;
    let milliseconds = || 60_000 * minutes + (1000.0 * seconds).round() as u64;
    (0.0..60.0)
        .contains(&seconds)
        .then(|| Duration::from_millis(milliseconds()))
}
