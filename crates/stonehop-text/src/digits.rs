//! Numbers to text, eight digits at a time. On an easy river, printing the route is much of the work.

use std::io::{self, Write};

/// Numbers in each write.
const BATCH: usize = 64;
/// Room for a separator, a sign and three groups of digits.
const ROOM: usize = 26;
const GROUP: u64 = 100_000_000;

/// Writes `numbers` with `separator` between them, in small writes: `out` should be buffered.
pub fn write_numbers(out: &mut impl Write, numbers: &[i64], separator: u8) -> io::Result<()> {
    let mut text = [0; BATCH * ROOM];
    for (index, batch) in numbers.chunks(BATCH).enumerate() {
        let length = format(&mut text, batch, separator);
        out.write_all(&text[usize::from(index == 0)..length])?;
    }
    Ok(())
}

/// Puts `separator` and then each number into `text`, and returns their length. Every store is of
/// a fixed size, and the next overwrites what was not needed.
fn format(text: &mut [u8; BATCH * ROOM], numbers: &[i64], separator: u8) -> usize {
    let mut length = 0;
    for &number in numbers {
        let room: &mut [u8; ROOM] = text[length..].first_chunk_mut().expect("each has its room");
        room[..2].copy_from_slice(&[separator, b'-']);
        let mut used = 1 + usize::from(number < 0);
        let mut put = |group: u64, leads: bool| {
            let digits = digits(group as u32);
            let zeros = if leads { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
            let ascii = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
            room[used..][..8].copy_from_slice(&ascii.to_le_bytes());
            used += 8 - zeros;
        };
        match number.unsigned_abs() {
            size @ ..GROUP => put(size, true),
            size if size < GROUP * GROUP => {
                put(size / GROUP, true);
                put(size % GROUP, false)
            }
            size => {
                put(size / (GROUP * GROUP), true);
                put(size / GROUP % GROUP, false);
                put(size % GROUP, false)
            }
        }
        length += used;
    }
    length
}

/// The eight digits of `group`, one in each byte, the first in the lowest.
#[inline]
fn digits(group: u32) -> u64 {
    static FOURS: [u32; 10_000] = {
        let (mut table, mut n) = ([0; 10_000], 0);
        while n < 10_000 {
            table[n as usize] =
                (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
            n += 1;
        }
        table
    };
    let four = |n: u32| u64::from(FOURS[n as usize]);
    four(group / 10_000) | four(group % 10_000) << 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_writes_what_the_standard_library_does() {
        let every_four_digits = (0..10_000).flat_map(|four| [four, four * 10_000 + 9_999 - four]);
        let near_powers = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
        let numbers: Vec<_> = (every_four_digits.chain(near_powers).flat_map(|n| [n, -n]))
            .chain([i64::MAX])
            .chain([i64::MIN; 2 * BATCH])
            .collect();
        let mut text = Vec::new();
        write_numbers(&mut text, &numbers, b',').unwrap();
        let expected: Vec<_> = numbers.iter().map(i64::to_string).collect();
        assert!(text == expected.join(",").as_bytes());
    }
}
