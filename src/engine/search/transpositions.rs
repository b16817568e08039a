//! What searches have already learnt about positions. Threads share it without locks.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use crate::{engine::score::Score, rules::Position};

#[derive(Clone, Copy, Debug)]
pub struct Known {
    pub score: i16,
    /// The best move's place in the generator's list.
    pub best: Option<u16>,
    pub depth: u8,
    /// Both hold if the score is exact.
    pub is_at_least: bool,
    pub is_at_most: bool,
}

impl Known {
    #[inline]
    pub fn settles(&self, score: Score, beta: Score) -> bool {
        if score >= beta {
            self.is_at_least
        } else {
            self.is_at_most
        }
    }

    #[inline]
    fn pack(self, generation: u8) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.best.map_or(0, |place| place.wrapping_add(1))) << 16
            | u64::from(self.depth) << 32
            | u64::from(generation) << 40
            | u64::from(self.is_at_least) << 48
            | u64::from(self.is_at_most) << 49
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        Self {
            score: data as i16,
            best: ((data >> 16) as u16).checked_sub(1),
            depth: (data >> 32) as u8,
            is_at_least: data >> 48 & 1 != 0,
            is_at_most: data >> 49 & 1 != 0,
        }
    }
}

/// The key is stored mixed with the data, so an entry that two threads wrote at once fits no key.
#[derive(Debug, Default)]
struct Entry {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

#[derive(Debug)]
pub struct Transpositions {
    buckets: Vec<Bucket>,
    /// Counts searches. Entries of earlier ones make way first.
    generation: AtomicU8,
}

impl Transpositions {
    /// A table that suits searches of about this many nodes. The largest takes 16 MB.
    pub fn for_nodes(nodes: u64) -> Self {
        let count = (nodes / 16).clamp(1 << 8, 1 << 18).next_power_of_two() as usize;
        let mut buckets = Vec::with_capacity(count);
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Self {
            buckets,
            generation: AtomicU8::new(0),
        }
    }

    pub fn begin_search(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Entry; 4] {
        &self.buckets[key as usize & (self.buckets.len() - 1)].0
    }

    /// Starts fetching what `get` will need. Waiting for memory is otherwise a tenth of a search.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        let bucket = std::ptr::from_ref(self.bucket(key));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Known> {
        self.bucket(key).iter().find_map(|entry| {
            let data = entry.data.load(Relaxed);
            (entry.check.load(Relaxed) ^ data == key).then(|| Known::unpack(data))
        })
    }

    #[inline]
    pub fn put(&self, key: u64, known: Known) {
        let generation = self.generation.load(Relaxed);
        let bucket = self.bucket(key);
        let (mut place, mut least) = (0, i32::MAX);
        for (index, entry) in bucket.iter().enumerate() {
            let data = entry.data.load(Relaxed);
            let depth = Known::unpack(data).depth;
            let age = generation.wrapping_sub((data >> 40) as u8);
            if entry.check.load(Relaxed) ^ data == key {
                // The shallow look that comes before a full search must not wipe out a deep one.
                if age == 0 && depth > known.depth.saturating_add(1) {
                    return;
                }
                place = index;
                break;
            }
            let worth = i32::from(depth) - 3 * i32::from(age);
            if worth < least {
                (place, least) = (index, worth);
            }
        }
        let data = known.pack(generation);
        bucket[place].check.store(key ^ data, Relaxed);
        bucket[place].data.store(data, Relaxed);
    }
}

/// Look-ups land all over the table, and with small pages nearly each needs its address translated.
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice leaves its content as it is.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[inline]
pub fn mix(value: u64, odd: u64) -> u64 {
    let product = u128::from(value) * u128::from(odd);
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
pub fn key(position: &Position) -> u64 {
    let ours = mix(
        position.ours().0 ^ 0xa076_1d64_78bd_642f,
        0xe703_7ed1_a0b4_28db,
    );
    let both = mix(ours ^ position.theirs().0, 0x8ebc_6af0_9c88_c6e3);
    mix(
        both ^ position.kings().0 ^ (position.turn() as u64) << 63,
        0x5899_65cc_7537_4cc3,
    )
}
