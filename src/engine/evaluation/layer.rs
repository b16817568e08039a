//! The products of the second layer, which are most of an evaluation's work.

use super::weights::{FIRST, SECOND};

pub type Values = [i16; FIRST];

#[inline(always)]
pub fn products(values: &Values, weights: &[Values; SECOND]) -> [i32; SECOND] {
    let mut sums = [0_i32; SECOND];
    for (sum, weights) in sums.iter_mut().zip(weights) {
        for (&value, &weight) in values.iter().zip(weights) {
            *sum = sum.wrapping_add(i32::from(value) * i32::from(weight));
        }
    }
    sums
}

/// The same sums, several times as fast as the compiler makes them.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub fn products_with_avx2(values: &Values, weights: &[Values; SECOND]) -> [i32; SECOND] {
    use std::{
        arch::x86_64::{
            __m256i, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16,
            _mm256_permute2x128_si256, _mm256_setzero_si256,
        },
        mem::transmute,
    };

    // SAFETY: both types are plain numbers of the same size, and any bits are valid in either.
    let vectors = |row: &Values| unsafe { transmute::<Values, [__m256i; FIRST / 16]>(*row) };
    let values = vectors(values);
    let mut sums = [_mm256_setzero_si256(); SECOND / 8];
    for (sum, rows) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
        let mut parts = [_mm256_setzero_si256(); 8];
        for (part, row) in parts.iter_mut().zip(rows) {
            for (&value, weight) in values.iter().zip(vectors(row)) {
                *part = _mm256_add_epi32(*part, _mm256_madd_epi16(value, weight));
            }
        }
        // Adds up each of the eight vectors, into a lane of its own.
        let [a, b, c, d, e, f, g, h] = parts;
        let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        *sum = _mm256_add_epi32(
            _mm256_permute2x128_si256::<0x20>(low, high),
            _mm256_permute2x128_si256::<0x31>(low, high),
        );
    }
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn both_ways_give_the_same_sums() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut row = || std::array::from_fn(|_| random.random_range(-2000..2000));
        let (values, weights) = (row(), std::array::from_fn(|_| row()));
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the instructions.
            assert_eq!(
                unsafe { products_with_avx2(&values, &weights) },
                products(&values, &weights)
            );
        }
    }
}
