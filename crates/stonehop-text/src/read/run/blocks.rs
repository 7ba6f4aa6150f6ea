//! A run, 64 bytes at a time.
//!
//! This equals calling [`plain_number`](super::plain_number) after each separator, for unsigned
//! numbers of up to 16 digits. Comparisons turn a block into bit sets; a few operations on those
//! show how far it holds nothing but such numbers and the separator, and give each number's end.
//! Blocks advance by a fixed step, so the processor overlaps one with the next.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Separator, Taken};
use crate::read::number::ends_word;

pub(super) const BLOCK: usize = 64;
/// The most numbers that can end in one block.
pub(super) const MOST: usize = BLOCK / 2;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Takes numbers into `room` from `window[end..]`, which begins with the separator. With a `floor`,
/// they must ascend from it.
#[inline(always)]
pub(super) fn take(
    level: Level,
    window: &[u8],
    end: usize,
    separator: Separator,
    floor: Option<i64>,
    room: &mut [i64],
) -> Taken {
    let taken = match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(avx512) => super::avx512::take(avx512, window, end, separator, room),
        _ => dispatch!(level, simd => take_portably(simd, window, end, separator, room)),
    };
    let numbers = &room[..taken.count];
    match floor {
        Some(floor) if !dispatch!(level, _simd => ascend(floor, numbers)) => {
            Taken { count: 0, end }
        }
        _ => taken,
    }
}

/// It never stops early, so that it vectorises.
#[inline(always)]
fn ascend(floor: i64, numbers: &[i64]) -> bool {
    let Some((&first, rest)) = numbers.split_first() else { return true };
    numbers.iter().zip(rest).fold(floor <= first, |sorted, (a, b)| sorted & (a <= b))
}

/// Finds the ends of numbers in one block after another, from the first digit of a number.
pub(super) struct Ends {
    separator: Separator,
    /// The last block's digits, ends of numbers, and zeros that begin one.
    digits: u64,
    ends: u64,
    first_zeros: u64,
    /// The run broke in the last block.
    over: bool,
}

impl Ends {
    #[inline(always)]
    pub(super) fn new(separator: Separator) -> Self {
        Self { separator, digits: 0, ends: 0, first_zeros: 0, over: false }
    }

    /// The set of bytes that come just after a number of the run, if there are any.
    #[inline(always)]
    pub(super) fn next<S: Simd>(&mut self, simd: S, text: &[u8; BLOCK]) -> Option<u64> {
        if self.over {
            return None;
        }
        let block = u8x64::from_slice(simd, text);
        let after = |set: u64, before: u64| set << 1 | before >> 63;
        let [first, last] = self.separator.bytes;
        let digits = (block - b'0').simd_lt(10).to_bitmask();
        let after_digit = after(digits, self.digits);
        let ends = after_digit & !digits;
        let first_zeros = block.simd_eq(b'0').to_bitmask() & !after_digit;

        let mut faults = ends & !block.simd_eq(first).to_bitmask();
        faults |= after(first_zeros, self.first_zeros) & digits;
        if self.separator.length == 1 {
            faults |= !(digits | ends);
        } else {
            let seconds = after(ends, self.ends);
            faults |= !(digits | ends | seconds) | seconds & !block.simd_eq(last).to_bitmask();
        }
        (self.digits, self.ends, self.first_zeros) = (digits, ends, first_zeros);
        if faults == 0 {
            return (ends != 0).then_some(ends);
        }
        // The run's last number may end at the first fault, if a word can end there.
        self.over = true;
        let stop = faults.trailing_zeros();
        let sound = ((1 << stop) - 1) | u64::from(ends_word(text[stop as usize])) << stop;
        Some(ends & sound).filter(|&ends| ends != 0)
    }
}

/// Converts the numbers one at a time, eight digits to a machine word.
#[inline(always)]
fn take_portably<S: Simd>(
    simd: S,
    window: &[u8],
    end: usize,
    separator: Separator,
    room: &mut [i64],
) -> Taken {
    let mut taken = Taken { count: 0, end };
    let mut finder = Ends::new(separator);
    let mut base = end + separator.length;
    // The block, after the 16 bytes in which a number that ends there may begin.
    while let Some(text) = window[base - 16..].first_chunk::<{ 16 + BLOCK }>()
        && let Some(block) = text.last_chunk()
        && let Some(out) = room[taken.count..].first_chunk_mut::<MOST>()
        && let Some(mut ends) = finder.next(simd, block)
    {
        let last_digits = |end: usize, count: usize| {
            let eight = text[end - 8..end].try_into().map_or(0, u64::from_le_bytes);
            eight_digits((eight ^ ZEROS) & u64::MAX << (64 - 8 * count))
        };
        for number in out {
            let offset = ends.trailing_zeros() as usize % BLOCK;
            let length = base + offset - taken.end - separator.length;
            *number = match length {
                1 => u64::from(text[offset + 15] ^ b'0'),
                2..=8 => last_digits(offset + 16, length),
                9..=16 => {
                    last_digits(offset + 8, length - 8) * 100_000_000 + last_digits(offset + 16, 8)
                }
                _ => return taken,
            } as i64;
            taken = Taken { count: taken.count + 1, end: base + offset };
            ends &= ends - 1;
            if ends == 0 {
                break;
            }
        }
        base += BLOCK;
    }
    taken
}

/// The number whose digits are the bytes of `digits`, the lowest byte first. Each multiplication
/// joins neighbours: into pairs, fours, and then the whole.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::tests::{join, levels};

    /// Giving up is always right, so comparing results cannot show that blocks are ever taken.
    #[test]
    fn blocks_take_a_clean_run_up_to_its_tail() {
        for (digits, text) in (1..=16).flat_map(|digits| [(digits, " "), (digits, "\r\n")]) {
            let spread = |index: i64| index * 7_654_321_987_654_323 % 10i64.pow(digits);
            let mut numbers: Vec<_> = (0..500).map(spread).collect();
            numbers.sort_unstable();
            let window = format!("{:16}{text}{}", 0, join(&numbers, text));
            let bytes = [text.as_bytes()[0], text.as_bytes()[text.len() - 1]];
            let separator = Separator { bytes, length: text.len() };
            for level in levels() {
                let mut room = [0; 600];
                let taken = take(level, window.as_bytes(), 16, separator, Some(0), &mut room);
                assert!(window.len() - taken.end < BLOCK + 20, "{level:?}, {digits} digits");
                assert_eq!(room[..taken.count], numbers[..taken.count]);
            }
        }
    }
}
