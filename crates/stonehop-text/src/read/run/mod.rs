//! The fast path: a run of plain numbers, each after the same separator.
//!
//! It knows no grammar. Once the ordinary path has accepted `1, 2`, a further `, 3` can only be
//! accepted likewise, so a run takes exactly those bytes again, and stops, without complaint, before
//! anything else. The ordinary path then goes on from there, and alone reports faults.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;

use fearless_simd::Level;

use super::{
    Result,
    gap::Gap,
    number::{Form, Number, ends_word},
    source::{MAX_TOKEN, Source, is_break},
};

/// Numbers taken singly before each try at whole blocks, so that short rivers never pay for one.
const SINGLES: usize = 12;

/// A gap of one or two bytes, such as `,`, `, ` or CRLF. Only its end may be a line break.
#[derive(Clone, Copy)]
pub(super) struct Separator {
    /// The first and the last byte, which may be the same one.
    bytes: [u8; 2],
    length: usize,
}

impl Separator {
    /// The gap that the cursor has just passed, if it is of this sort.
    #[inline]
    pub(super) fn behind(source: &Source, gap: &Gap) -> Option<Self> {
        let length = matches!(gap.length, 1 | 2).then_some(gap.length as usize)?;
        let (window, cursor) = source.window();
        let bytes = [window[cursor - length], window[cursor - 1]];
        let fits = match bytes {
            [b' ' | b'\t' | b',' | b';', _] | [b'\r', b'\n'] => true,
            [first, _] => length == 1 && is_break(first),
        };
        fits.then_some(Self { bytes, length })
    }

    /// What follows it, if `text` begins with it.
    #[inline]
    fn strip(self, text: &[u8]) -> Option<&[u8]> {
        let (start, rest) = text.split_at_checked(self.length)?;
        (start[0] == self.bytes[0] && start[self.length - 1] == self.bytes[1]).then_some(rest)
    }
}

pub(super) struct Run {
    pub(super) separator: Separator,
    pub(super) level: Level,
    /// The run stops before a number below this.
    pub(super) floor: i64,
    /// Each number raises the floor to itself.
    pub(super) ascends: bool,
}

impl Run {
    /// Fills as much of `room` as it can, from a cursor just after a number. Returns how many
    /// numbers it took and the last of them.
    #[inline]
    pub(super) fn take(
        mut self,
        source: &mut Source,
        room: &mut [i64],
    ) -> Result<Option<(usize, Number)>> {
        source.ahead(MAX_TOKEN)?;
        let (window, start) = source.window();
        let (mut end, mut count, mut singles) = (start, 0, 0);
        while count < room.len()
            && let Some((value, length)) =
                self.separator.strip(&window[end..]).and_then(plain_number)
            && value >= self.floor
        {
            room[count] = value;
            count += 1;
            end += self.separator.length + length;
            singles += 1;
            if singles % SINGLES == 0 {
                let floor = if self.ascends { Some(value) } else { None };
                let taken = blocks::take(
                    self.level,
                    window,
                    end,
                    self.separator,
                    floor,
                    &mut room[count..],
                );
                (count, end) = (count + taken.count, taken.end);
            }
            if self.ascends {
                self.floor = room[count - 1];
            }
        }
        if count == 0 {
            return Ok(None);
        }

        let in_number = |byte: &&u8| byte.is_ascii_digit() || **byte == b'-';
        let length = window[..end].iter().rev().take_while(in_number).count();
        source.skip(end - start - length);
        if is_break(self.separator.bytes[1]) {
            source.count_lines(count);
        }
        let last =
            Number { value: room[count - 1], form: Form::Plain, place: source.place(length) };
        source.skip(length);
        Ok(Some((count, last)))
    }
}

/// The value and length of the word that `text` begins with, if it is a number of [`Form::Plain`]
/// that surely fits, and the byte that ends it is in sight.
#[inline]
pub(super) fn plain_number(text: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(text.first() == Some(&b'-'));
    let digits = text[sign..].first_chunk::<24>()?;
    let (mut value, mut length) = (0u64, 0);
    for &eight in digits.as_chunks::<8>().0 {
        let eight = u64::from_le_bytes(eight) ^ ZEROS;
        // Adding 0x76 carries into the top bit of each byte that is now above 9.
        let others = (eight.wrapping_add(0x7676_7676_7676_7676) | eight) & 0x8080_8080_8080_8080;
        let count = others.trailing_zeros() as usize / 8;
        let part = eight_digits(eight.unbounded_shl(64 - 8 * count as u32));
        value = value.wrapping_mul(POWERS_OF_TEN[count]).wrapping_add(part);
        length += count;
        if count < 8 {
            break;
        }
    }
    let plain = matches!(length, 1..=19) && (length == 1 || digits[0] != b'0');
    let value = i64::try_from(value).ok().filter(|_| plain && ends_word(digits[length]))?;
    Some((if sign == 1 { -value } else { value }, sign + length))
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The number whose digits are the bytes of `digits`, the lowest byte first. Each multiplication
/// joins neighbours: into pairs, fours, and then the whole.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
