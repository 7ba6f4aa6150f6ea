//! A run with AVX-512, whose byte permutations convert eight numbers at once.
//!
//! The ends of a block's numbers are packed into a vector of indices. From those, one permutation
//! of this block and the last puts each number's final eight bytes in a lane of their own, with the
//! bytes before its start zeroed, and three multiplications join the digits.

use std::arch::x86_64::*;

use fearless_simd::{i64x8, kernel, prelude::*, u8x64};

use super::{
    Separator, Taken,
    blocks::{BLOCK, Ends, MOST},
};

kernel!(
    /// As [`blocks::take`](super::blocks::take), with no floor.
    pub(super) fn take(
        simd: Avx512,
        window: &[u8],
        end: usize,
        separator: Separator,
        room: &mut [i64],
    ) -> Taken {
        let bytes = |byte_at: fn(usize) -> u8| -> __m512i { u8x64::from_fn(simd, byte_at).into() };
        // Indices below 64 are in the block before, and the others in this one.
        let indices = bytes(|byte| (BLOCK + byte) as u8);
        let one_back = bytes(|byte| byte.saturating_sub(1) as u8);
        let lane_of_byte = bytes(|byte| (byte / 8) as u8);
        let bytes_to_lane_end = bytes(|byte| (8 - byte % 8) as u8);
        let all = |byte: usize| _mm512_set1_epi8(byte as i8);

        let mut taken = Taken { count: 0, end };
        let mut finder = Ends::new(separator);
        let mut base = end + separator.length;
        let mut before = _mm512_setzero_si512();
        while let Some(text) = window[base..].first_chunk::<BLOCK>()
            && let Some(out) = room[taken.count..].first_chunk_mut::<MOST>()
            && let Some(end_set) = finder.next(simd, text)
        {
            let count = end_set.count_ones() as usize;
            let digits: __m512i = (u8x64::from_slice(simd, text) - b'0').into();
            let ends = _mm512_maskz_compress_epi8(end_set, indices);
            let last_end = all(taken.end + BLOCK - base);
            let earlier_ends = _mm512_mask_permutexvar_epi8(last_end, !1, one_back, ends);
            let starts = _mm512_add_epi8(earlier_ends, all(separator.length));
            // Past the last number the ends are 0, and so these are too.
            let lengths = _mm512_subs_epu8(ends, starts);
            let any_longer = |length| _mm512_cmpgt_epu8_mask(lengths, all(length)) != 0;

            let lanes_of = |group: usize| _mm512_add_epi8(lane_of_byte, all(8 * group));
            // For each number of a group of eight, the eight digits before its last `skipped`.
            let eight_digits = |group: usize, skipped: usize| {
                let ends = _mm512_permutexvar_epi8(lanes_of(group), ends);
                let starts = _mm512_permutexvar_epi8(lanes_of(group), starts);
                let from = _mm512_sub_epi8(ends, _mm512_add_epi8(bytes_to_lane_end, all(skipped)));
                let own = _mm512_cmpge_epu8_mask(from, starts);
                let ones = _mm512_maskz_permutex2var_epi8(own, before, from, digits);
                let pairs = _mm512_maddubs_epi16(ones, _mm512_set1_epi16(1 << 8 | 10));
                let fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
                let high = _mm512_mul_epu32(fours, _mm512_set1_epi64(10_000));
                _mm512_add_epi64(high, _mm512_srli_epi64::<32>(fours))
            };
            let mut store = |group: usize, numbers: __m512i| {
                i64x8::simd_from(simd, numbers).store_slice(&mut out[8 * group..][..8]);
            };

            if !any_longer(1) {
                let packed = _mm512_permutex2var_epi8(before, starts, digits);
                for group in 0..MOST / 8 {
                    let low_bytes = 0x0101_0101_0101_0101;
                    store(group, _mm512_maskz_permutexvar_epi8(low_bytes, lanes_of(group), packed));
                }
            } else if !any_longer(8) {
                for group in (0..MOST / 8).take_while(|group| 8 * group < count) {
                    store(group, eight_digits(group, 0));
                }
            } else if !any_longer(16) {
                for group in (0..MOST / 8).take_while(|group| 8 * group < count) {
                    let high =
                        _mm512_mul_epu32(eight_digits(group, 8), _mm512_set1_epi64(100_000_000));
                    store(group, _mm512_add_epi64(high, eight_digits(group, 0)));
                }
            } else {
                break;
            }
            taken = Taken { count: taken.count + count, end: base + end_set.ilog2() as usize };
            before = digits;
            base += BLOCK;
        }
        taken
    }
);
