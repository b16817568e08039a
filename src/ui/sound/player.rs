//! A thread that mixes the sounds. Its stream is open only around them, so silence costs nothing.

use std::{
    cell::OnceCell,
    collections::VecDeque,
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use dama::play::Sound;
use libpulse_binding::{
    def::BufferAttr,
    error::PAErr,
    sample::{Format, Spec},
    stream::Direction,
};
use libpulse_simple_binding::Simple;

use super::synth::{self, RATE};
use crate::ui::common::APP_NAME;

/// Samples in one write, and those that the server holds: 4 and 16 ms.
const CHUNK: usize = RATE / 250;
const AHEAD: usize = 4 * CHUNK;
/// The stream stays open for a second more, as the next sound often follows.
const LINGER: usize = RATE / CHUNK;
/// From the start of one sound to the start of the next that came with it.
const SPACING: usize = RATE / 6;
/// A sound that a slow server has held up for this long would only confuse.
const STALE: Duration = Duration::from_millis(300);

type Order = (Instant, Vec<Sound>);

#[derive(Default)]
pub struct Player {
    orders: OnceCell<Sender<Order>>,
}

impl Player {
    /// With no sounds it only opens the stream, so that the next one starts at once.
    pub fn play(&self, sounds: Vec<Sound>) {
        let orders = self.orders.get_or_init(|| {
            let (sender, receiver) = mpsc::channel();
            // Without a thread there is no sound, as there is none without a server.
            let _ = std::thread::Builder::new()
                .name("sound".into())
                .spawn(move || serve(&receiver));
            sender
        });
        let _ = orders.send((Instant::now(), sounds));
    }
}

fn open_stream() -> Result<Simple, PAErr> {
    let spec = Spec {
        format: Format::FLOAT32NE,
        rate: RATE as u32,
        channels: 1,
    };
    // In bytes. `u32::MAX` leaves the choice to the server.
    let buffer = BufferAttr {
        maxlength: u32::MAX,
        tlength: (AHEAD * size_of::<f32>()) as u32,
        prebuf: u32::MAX,
        minreq: u32::MAX,
        fragsize: u32::MAX,
    };
    let (direction, buffer) = (Direction::Playback, Some(&buffer));
    Simple::new(
        None, APP_NAME, direction, None, APP_NAME, &spec, None, buffer,
    )
}

fn serve(orders: &Receiver<Order>) {
    while let Ok(first) = orders.recv() {
        // With no sound server this sound is skipped, and the next one tries again.
        let Ok(stream) = open_stream() else {
            continue;
        };
        let mut mix = VecDeque::new();
        let (mut order, mut silent_chunks) = (Some(first), 0);
        while order.is_some() || silent_chunks < LINGER {
            if let Some((_, sounds)) = order.filter(|(sent, _)| sent.elapsed() < STALE) {
                add(&mut mix, &sounds);
                silent_chunks = 0;
            }
            silent_chunks += usize::from(mix.is_empty());
            let chunk: [f32; CHUNK] = std::array::from_fn(|_| mix.pop_front().unwrap_or(0.0));
            let bytes = chunk.map(f32::to_ne_bytes);
            if stream.write(bytes.as_flattened()).is_err() {
                break;
            }
            order = orders.try_recv().ok();
        }
    }
}

fn add(mix: &mut VecDeque<f32>, sounds: &[Sound]) {
    for (place, &sound) in sounds.iter().enumerate() {
        let samples = synth::samples(sound);
        let start = place * SPACING;
        mix.resize(mix.len().max(start + samples.len()), 0.0);
        for (sum, sample) in mix.range_mut(start..).zip(samples) {
            *sum = (*sum + sample).clamp(-1.0, 1.0);
        }
    }
}
