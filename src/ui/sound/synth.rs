//! Each sound is a few knocks, and a knock is a few overtones that die away.

use std::f32::consts::TAU;

use dama::play::Sound;

pub const RATE: usize = 44_100;

/// A solid piece on a board. Each overtone has its multiple of the pitch, and its share.
const BLOCK: &[(f32, f32)] = &[(1.0, 0.55), (1.58, 0.25), (2.71, 0.13), (4.6, 0.07)];
/// A tuned wooden bar, as on a marimba.
const BAR: &[(f32, f32)] = &[(1.0, 0.85), (3.98, 0.12), (9.9, 0.03)];

/// When it is struck, what is struck, its pitch in hertz, the seconds that it rings, and its loudness.
struct Knock(f32, &'static [(f32, f32)], f32, f32, f32);

fn knocks(sound: Sound) -> &'static [Knock] {
    match sound {
        Sound::Step => &[Knock(0.0, BLOCK, 430.0, 0.08, 0.32)],
        Sound::Capture => &[
            Knock(0.0, BLOCK, 640.0, 0.06, 0.3),
            Knock(0.065, BLOCK, 330.0, 0.12, 0.4),
        ],
        Sound::Huff => &[
            Knock(0.0, BAR, 440.0, 0.16, 0.22),
            Knock(0.11, BAR, 311.1, 0.3, 0.24),
        ],
        Sound::Crowning => &[
            Knock(0.0, BAR, 587.3, 0.2, 0.2),
            Knock(0.09, BAR, 880.0, 0.36, 0.2),
        ],
        Sound::End => &[
            Knock(0.0, BAR, 392.0, 0.5, 0.18),
            Knock(0.14, BAR, 493.9, 0.5, 0.18),
            Knock(0.28, BAR, 587.3, 0.6, 0.18),
            Knock(0.46, BAR, 784.0, 1.0, 0.2),
        ],
        Sound::LowTime => &[
            Knock(0.0, BLOCK, 1150.0, 0.05, 0.22),
            Knock(0.2, BLOCK, 940.0, 0.05, 0.22),
            Knock(0.4, BLOCK, 1150.0, 0.05, 0.22),
        ],
    }
}

pub fn samples(sound: Sound) -> Vec<f32> {
    let mut samples = Vec::new();
    let count = |seconds: f32| (seconds * RATE as f32) as usize;
    for &Knock(at, overtones, pitch, rings, loudness) in knocks(sound) {
        let (first, length) = (count(at), count(rings));
        samples.resize(samples.len().max(first + length), 0.0);
        for (index, sample) in samples[first..first + length].iter_mut().enumerate() {
            let time = index as f32 / RATE as f32;
            // Higher overtones die sooner. The soft start keeps a knock from clicking.
            let overtone = |&(multiple, share): &(f32, f32)| {
                share
                    * (TAU * pitch * multiple * time).sin()
                    * (-6.5 * multiple.sqrt() * time / rings).exp()
            };
            *sample +=
                loudness * (time / 0.0008).min(1.0) * overtones.iter().map(overtone).sum::<f32>();
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_starts_at_once_stays_soft_and_dies_away() {
        for sound in [
            Sound::Step,
            Sound::Capture,
            Sound::Huff,
            Sound::Crowning,
            Sound::End,
            Sound::LowTime,
        ] {
            let samples = samples(sound);
            let peak = |part: &[f32]| {
                part.iter()
                    .fold(0.0_f32, |peak, sample| peak.max(sample.abs()))
            };
            assert!(peak(&samples[..RATE / 200]) > 0.1, "{sound:?}");
            assert!(peak(&samples) < 0.45, "{sound:?}");
            assert!(peak(&samples[samples.len() - 50..]) < 0.002, "{sound:?}");
        }
    }
}
