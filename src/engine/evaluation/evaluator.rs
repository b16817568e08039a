//! Works an estimate out, in whole numbers, so that it is the same on every machine.

use std::sync::{Arc, OnceLock};

use super::{
    inputs::{ARRANGEMENTS, Inputs, LANES, Windows},
    layer::{self, Values},
    weights::{FIRST, ONE, SECOND, SECOND_CEILING, Weights},
};
use crate::{
    engine::score::{MAN, MOST_ESTIMATED, Score},
    rules::{Position, RULE_SETS, RuleSet, Rules},
};

macro_rules! embedded {
    ($($name:literal),+) => {
        [$(($name, include_bytes!(concat!("../../../data/weights/", $name, ".bin")))),+]
    };
}

static EMBEDDED: [(&str, &[u8]); RULE_SETS.len()] = embedded![
    "slovak",
    "czech",
    "english",
    "russian",
    "brazilian",
    "pool",
    "italian",
    "spanish",
    "international",
    "giveaway",
    "antidraughts",
    "breakthrough"
];

/// A rule set's weights, ready for use.
#[derive(Debug)]
pub struct Model {
    weights: Weights<i16>,
    windows: Windows,
}

impl Model {
    pub fn new(set: &RuleSet, weights: Weights<i16>) -> Arc<Self> {
        Arc::new(Self {
            weights,
            windows: Windows::new(set),
        })
    }

    /// It is unpacked when it is first wanted.
    pub fn built_in(set: &RuleSet) -> Arc<Self> {
        static UNPACKED: [OnceLock<Arc<Model>>; RULE_SETS.len()] =
            [const { OnceLock::new() }; RULE_SETS.len()];
        let unpack = || Self::new(set, Weights::from_bytes(set, Self::embedded(set)));
        UNPACKED[set.index()].get_or_init(unpack).clone()
    }

    pub fn embedded(set: &RuleSet) -> &'static [u8] {
        let found = EMBEDDED.iter().find(|(name, _)| *name == set.name);
        found.map_or(&[], |(_, bytes)| bytes)
    }

    /// A score as the share of the points that it brought in the games that were learnt from.
    pub fn share(&self, score: Score) -> f32 {
        let logit = (score * Score::from(self.weights.man[0])) as f32 / (MAN * ONE) as f32;
        1.0 / (1.0 + (-logit).exp())
    }
}

/// The sums for the last position that was evaluated. The next one differs by only a few pieces.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums {
    first: [i16; FIRST],
    arrangements: [u16; LANES],
    inputs: Inputs,
}

pub struct Evaluator {
    rules: Rules,
    model: Arc<Model>,
    /// One for each side to move.
    sums: [Sums; 2],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Evaluator {
    pub fn new(rules: Rules, model: Arc<Model>) -> Self {
        let empty = Sums {
            first: [0; FIRST],
            arrangements: [0; LANES],
            inputs: Inputs::default(),
        };
        Self {
            rules,
            model,
            sums: [empty; 2],
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
        }
    }

    /// For the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor has been asked whether it has these instructions.
            return unsafe { self.compute_with_avx2(position) };
        }
        self.compute(position, layer::products)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn compute_with_avx2(&mut self, position: &Position) -> Score {
        self.compute(position, |values, weights| {
            layer::products_with_avx2(values, weights)
        })
    }

    #[inline(always)]
    fn compute(
        &mut self,
        position: &Position,
        products: impl Fn(&Values, &[Values; SECOND]) -> [i32; SECOND],
    ) -> Score {
        let Model { weights, windows } = &*self.model;
        let inputs = Inputs::of(&self.rules, position);
        let sums = &mut self.sums[position.turn().index()];
        sums.change_to(inputs, weights, windows);
        // Early, so that the wait for these scattered weights passes during the products.
        let patterns = sums.patterns(weights, windows);

        let head = &weights.heads[inputs.head()];
        let mut first = sums.first;
        for value in &mut first {
            *value = (*value).clamp(0, ONE as i16);
        }
        let second = products(&first, &head.second);
        let mut logit = 0;
        for ((sum, bias), output) in second.into_iter().zip(head.bias).zip(head.output) {
            let value = (sum >> ONE.ilog2()) + i32::from(bias);
            logit += value.clamp(0, SECOND_CEILING * ONE) * i32::from(output);
        }
        logit += patterns * i32::from(head.patterns[0]);

        let learnt = logit / ONE * MAN / i32::from(weights.man[0]).max(1);
        (inputs.material(self.rules.set) + learnt).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }
}

impl Sums {
    /// A set-up with more pieces than any game has may overflow a sum. That only spoils its estimate.
    #[inline(always)]
    fn change_to(&mut self, inputs: Inputs, weights: &Weights<i16>, windows: &Windows) {
        // Listing the changes first leaves two short loops, in which the sums stay in registers.
        let (mut on, mut off) = (Changes::default(), Changes::default());
        for plane in 0..inputs.0.len() {
            let mut changed = inputs.0[plane] ^ self.inputs.0[plane];
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize % 64;
                let is_on = inputs.0[plane] >> bit & 1 != 0;
                on.push_if(is_on, plane * 64 + bit);
                off.push_if(!is_on, plane * 64 + bit);
                changed &= changed - 1;
            }
        }
        let (mut first, mut arrangements) = (self.first, self.arrangements);
        for input in on.iter() {
            combine(&mut first, &weights.first[input], i16::wrapping_add);
            combine(&mut arrangements, &windows.terms[input], u16::wrapping_add);
        }
        for input in off.iter() {
            combine(&mut first, &weights.first[input], i16::wrapping_sub);
            combine(&mut arrangements, &windows.terms[input], u16::wrapping_sub);
        }
        *self = Self {
            first,
            arrangements,
            inputs,
        };
    }

    #[inline(always)]
    fn patterns(&self, weights: &Weights<i16>, windows: &Windows) -> i32 {
        let (mut early, mut late) = (0, 0);
        let tables = weights.patterns.as_chunks::<ARRANGEMENTS>().0;
        for (table, &[ours, theirs]) in tables.iter().zip(self.arrangements.as_chunks().0) {
            let (ours, theirs) = (table[usize::from(ours)], table[usize::from(theirs)]);
            early += i32::from(ours[0]) - i32::from(theirs[0]);
            late += i32::from(ours[1]) - i32::from(theirs[1]);
        }
        let men = self.inputs.men().min(windows.full_board) as i32;
        late + (early - late) * men / windows.full_board as i32
    }
}

#[inline(always)]
fn combine<T: Copy, const N: usize>(
    sums: &mut [T; N],
    terms: &[T; N],
    operation: impl Fn(T, T) -> T,
) {
    for index in 0..N {
        sums[index] = operation(sums[index], terms[index]);
    }
}

/// Inputs, of which at most one is on for each bit of a board.
struct Changes {
    inputs: [u8; 64],
    count: usize,
}

impl Default for Changes {
    #[inline(always)]
    fn default() -> Self {
        Self {
            inputs: [0; 64],
            count: 0,
        }
    }
}

impl Changes {
    /// Without a branch, which the processor would guess wrongly half the time.
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, input: usize) {
        self.inputs[self.count % 64] = input as u8;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.inputs[..self.count].iter().map(|&input| input.into())
    }
}
