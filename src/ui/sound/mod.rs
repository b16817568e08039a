//! Soft wooden sounds, made on the spot and played through PulseAudio or PipeWire.

mod player;
mod synth;

pub use player::Player;
