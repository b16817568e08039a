//! Clocks in PDN: the `TimeControl` tag, and `[%clk 0:04:51]` in comments.

use std::time::Duration;

use crate::{
    game::{Clock, NodeId, Note, Times, Tree},
    notation::Chart,
    rules::Color,
};

pub const TAG: &str = "TimeControl";

/// `None` for a time control that Dáma's clocks cannot follow. That stays an ordinary tag.
pub fn read_control(value: &str) -> Option<Clock> {
    let (seconds, increment) = value.trim().split_once('+').unwrap_or((value.trim(), "0"));
    let seconds: u32 = seconds.parse().ok()?;
    let minutes = u16::try_from(seconds / 60)
        .ok()
        .filter(|_| seconds > 0 && seconds.is_multiple_of(60))?;
    Some(Clock::new(minutes, increment.parse().ok()?))
}

pub fn write_control(clock: &Clock) -> String {
    let seconds = 60 * u32::from(clock.minutes);
    match clock.increment_seconds {
        0 => seconds.to_string(),
        increment => format!("{seconds}+{increment}"),
    }
}

/// Rounded up, as a clock shows it.
pub fn write_stamp(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    format!(
        "{{[%clk {}:{:02}:{:02}]}}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

/// Moves the times out of the comments into the nodes, and sets the clock as it stands at `present`.
pub fn take_stamps(tree: &mut Tree, clock: &mut Clock, present: NodeId, chart: Chart) {
    let mut waiting = vec![(NodeId::ROOT, clock.left)];
    while let Some((id, mut times)) = waiting.pop() {
        let mover = tree.before(id).standing().turn();
        let node = tree.annotate(id);
        let mut is_stamped = false;
        node.notes.retain_mut(|note| {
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

fn take_stamp(comment: &mut String, times: &mut Times, mover: Color, chart: Chart) -> Option<()> {
    let (before, rest) = comment
        .split_once("[%clk")
        .or_else(|| comment.split_once("[%clock"))?;
    let (values, after) = rest.split_once(']')?;
    let mut stamped = *times;
    values.split_whitespace().next()?;
    for value in values.split_whitespace() {
        let (side, time) = match (
            value.strip_prefix(['w', 'W']),
            value.strip_prefix(['b', 'B']),
        ) {
            (Some(time), _) => (chart.color(Color::White), time),
            (_, Some(time)) => (chart.color(Color::Black), time),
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
    let seconds = seconds
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.0..60.0).contains(seconds))?;
    Some(Duration::from_millis(
        60_000 * minutes + (1000.0 * seconds).round() as u64,
    ))
}
