//! Fits the weights to examples by gradient descent: Adam for the network, and Adagrad for the
//! patterns, most of which are seen only rarely.

use itertools::izip;
use rand::Rng;
use rand_pcg::Pcg64;

use super::self_play::Example;
use crate::{
    engine::{
        evaluation::{
            inputs::{ARRANGEMENTS, Inputs, LANES, Windows},
            weights::{FIRST, SECOND, SECOND_CEILING, Weights},
        },
        score::MAN,
    },
    rules::RuleSet,
};

const BATCH: usize = 512;
const NETWORK_RATE: f32 = 0.001;
const PATTERN_RATE: f32 = 0.03;
/// Pulls a pattern towards nothing, so that a rare one cannot learn its few games by heart.
const PATTERN_DECAY: f32 = 0.002;
/// Pulls the estimate towards the count of material, which then rules where the result is certain.
const MATERIAL_PULL: f32 = 0.002;
/// Within these, no sum of a game's position overflows once it is in whole numbers.
const FIRST_BOUND: f32 = 1.4;
const BOUND: f32 = 7.0;

pub struct Learner {
    set: &'static RuleSet,
    windows: Windows,
    weights: Weights<f32>,
    gradient: Weights<f32>,
    momentum: Weights<f32>,
    /// The squares of earlier gradients.
    squares: Weights<f32>,
    batches: i32,
}

/// The values of the forward pass that backpropagation needs.
struct Pass {
    first: [f32; FIRST],
    second: [f32; SECOND],
    arrangements: [u16; LANES],
    /// The parts that the early and the late weights have.
    blend: [f32; 2],
    patterns: f32,
    learnt: f32,
    logit: f32,
}

impl Learner {
    /// It starts out knowing only the count of material.
    pub fn new(set: &'static RuleSet, random: &mut Pcg64) -> Self {
        let mut weights = Weights {
            // Where a man has no worth, the unit is what `chances` takes one to bring.
            man: [if set.values_pieces() { 2.0 } else { 4_f32.ln() }],
            ..Weights::zero(set)
        };
        weights
            .first
            .as_flattened_mut()
            .fill_with(|| random.random_range(-0.08..0.1));
        for head in weights.heads.iter_mut() {
            head.second
                .as_flattened_mut()
                .fill_with(|| random.random_range(-0.15..0.15));
            head.bias.fill(0.2);
            head.output.fill_with(|| random.random_range(-0.1..0.1));
            head.patterns = [1.0];
        }
        Self::starting_at(set, weights)
    }

    pub fn starting_at(set: &'static RuleSet, weights: Weights<f32>) -> Self {
        let zero = Weights::zero(set);
        Self {
            set,
            windows: Windows::new(set),
            weights,
            gradient: zero.clone(),
            momentum: zero.clone(),
            squares: zero,
            batches: 0,
        }
    }

    pub fn rounded(&self) -> Weights<i16> {
        self.weights.rounded(self.set)
    }

    pub fn error(&self, examples: &[Example]) -> f32 {
        let squared = |example: &Example| {
            f64::from(share(self.forward(&example.inputs).logit) - example.label).powi(2)
        };
        (examples.iter().map(squared).sum::<f64>() / examples.len().max(1) as f64).sqrt() as f32
    }

    /// Moves the worth of a man towards what losing one costs in level positions without kings, so
    /// that scores stay in men.
    pub fn weigh_a_man(&mut self, examples: &[Example]) {
        let is_level = |example: &&Example| {
            example.inputs.head() == 0
                && example.inputs.material(self.set) == 0
                && (0.35..0.65).contains(&example.label)
        };
        let mut costs = Vec::new();
        for Example { inputs, .. } in examples.iter().filter(is_level).step_by(16) {
            let before = self.forward(inputs).logit;
            Inputs([inputs.0[0], 0, 0, 0]).for_each(|man| {
                let fewer = inputs.without(&Inputs([1 << man, 0, 0, 0]));
                costs.push(before - self.forward(&fewer).logit);
            });
        }
        if !costs.is_empty() && self.set.values_pieces() {
            let cost = costs.iter().sum::<f32>() / costs.len() as f32;
            self.weights.man[0] = f32::midpoint(self.weights.man[0], cost).clamp(1.0, 4.0);
        }
    }

    /// Learns from `count` examples drawn at random, in steps that go from one pace to the other.
    pub fn fit(
        &mut self,
        examples: &[Example],
        count: usize,
        [from, to]: [f32; 2],
        random: &mut Pcg64,
    ) {
        // The labels improve from round to round, so a pattern must stay able to change.
        for sum in self.squares.patterns.as_flattened_mut() {
            *sum *= 0.8;
        }
        let batches = count / BATCH;
        for batch in 0..batches {
            let pace = from + (to - from) * batch as f32 / batches as f32;
            let drawn: Vec<_> = (0..BATCH)
                .map(|_| examples[random.random_range(0..examples.len())])
                .collect();
            for example in &drawn {
                self.learn(example, pace);
            }
            self.step_network(pace);
        }
    }

    fn forward(&self, inputs: &Inputs) -> Pass {
        let (mut first, mut arrangements) = ([0.0; FIRST], [0; LANES]);
        inputs.for_each(|input| {
            add_scaled(&mut first, &self.weights.first[input], 1.0);
            arrangements
                .iter_mut()
                .zip(self.windows.terms[input])
                .for_each(|(sum, term)| *sum += term);
        });
        let first = first.map(|sum| sum.clamp(0.0, 1.0));
        let head = &self.weights.heads[inputs.head()];
        let second = std::array::from_fn(|unit| {
            (dot(&first, &head.second[unit]) + head.bias[unit]).clamp(0.0, SECOND_CEILING as f32)
        });
        let fullness = inputs.men() as f32 / self.windows.full_board as f32;
        let blend = [fullness, 1.0 - fullness];
        let weigh = |(place, sign): (usize, f32)| {
            let [early, late] = self.weights.patterns[place];
            sign * (early * blend[0] + late * blend[1])
        };
        let patterns: f32 = shown(&arrangements, self.weights.patterns.len())
            .map(weigh)
            .sum();
        let learnt = dot(&second, &head.output) + head.patterns[0] * patterns;
        let material = self.weights.man[0] * inputs.material(self.set) as f32 / MAN as f32;
        Pass {
            first,
            second,
            arrangements,
            blend,
            patterns,
            learnt,
            logit: material + learnt,
        }
    }

    /// Changes the patterns at once, and adds to the network's gradient.
    fn learn(&mut self, Example { inputs, label }: &Example, pace: f32) {
        let pass = self.forward(inputs);
        let error = share(pass.logit) - label + MATERIAL_PULL * pass.learnt;
        let head = &self.weights.heads[inputs.head()];
        let gradient = &mut self.gradient.heads[inputs.head()];
        add_scaled(&mut gradient.output, &pass.second, error);
        // With no king on the board the patterns count in full, which fixes their scale.
        if inputs.head() != 0 {
            gradient.patterns[0] += error * pass.patterns;
        }
        let mut back = [0.0; FIRST];
        for unit in 0..SECOND {
            if 0.0 < pass.second[unit] && pass.second[unit] < SECOND_CEILING as f32 {
                let blame = error * head.output[unit];
                gradient.bias[unit] += blame;
                add_scaled(&mut gradient.second[unit], &pass.first, blame);
                add_scaled(&mut back, &head.second[unit], blame);
            }
        }
        for (blame, value) in back.iter_mut().zip(pass.first) {
            *blame = if (0.0 < value) & (value < 1.0) {
                *blame
            } else {
                0.0
            };
        }
        inputs.for_each(|input| add_scaled(&mut self.gradient.first[input], &back, 1.0));

        let blame = error * head.patterns[0];
        for (place, sign) in shown(&pass.arrangements, self.weights.patterns.len()) {
            let squares = &mut self.squares.patterns[place][0];
            *squares += blame * blame;
            let rate = pace * PATTERN_RATE / (*squares + 1.0).sqrt();
            for (weight, part) in self.weights.patterns[place].iter_mut().zip(pass.blend) {
                *weight -= rate * (sign * blame * part + PATTERN_DECAY * *weight);
            }
        }
    }

    fn step_network(&mut self, pace: f32) {
        self.batches += 1;
        // The first gradients say little of how large the later ones are.
        let rate = pace * NETWORK_RATE * (self.batches as f32 / 200.0).min(1.0);
        let sections = izip!(
            self.weights.network(),
            self.gradient.network(),
            self.momentum.network(),
            self.squares.network()
        );
        for (section, (weights, gradient, momentum, squares)) in sections.enumerate() {
            let bound = if section == 0 { FIRST_BOUND } else { BOUND };
            for (weight, slope, momentum, square) in izip!(weights, &*gradient, momentum, squares) {
                // The tiny terms keep unused moments from sinking to where arithmetic is slow.
                *momentum = 0.9 * *momentum + 0.1 * slope + 1e-20;
                *square = 0.995 * *square + 0.005 * slope * slope + 1e-9;
                *weight = (*weight - rate * *momentum / square.sqrt()).clamp(-bound, bound);
            }
            gradient.fill(0.0);
        }
    }
}

/// The place of each window's weight among so many, and whether it counts for the mover or against.
fn shown(arrangements: &[u16; LANES], places: usize) -> impl Iterator<Item = (usize, f32)> {
    let lanes = arrangements.iter().take(2 * places / ARRANGEMENTS);
    lanes.enumerate().map(|(lane, &shown)| {
        let place = lane / 2 * ARRANGEMENTS + usize::from(shown);
        (place, [1.0, -1.0][lane % 2])
    })
}

fn share(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += factor * terms[index];
    }
}

/// Eight running sums, so that the processor can do them at once and the order is still fixed.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
