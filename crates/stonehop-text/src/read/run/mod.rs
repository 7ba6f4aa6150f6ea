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
    gap::Gap,
    number::ends_word,
    source::{Place, Source, is_break},
};

/// Numbers taken singly between tries at blocks, which take none that are negative or very long.
const SINGLES: usize = 16;
/// How far past the numbers wanted a run may go.
pub(super) const OVERSHOOT: usize = blocks::MOST;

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

    /// The likeliest separator of a row whose first number is followed by `text`.
    #[inline]
    pub(super) fn guess(text: &[u8]) -> Self {
        match text {
            [b',', b' ', ..] => Self { bytes: *b", ", length: 2 },
            [b',', ..] => Self { bytes: *b",,", length: 1 },
            _ => Self { bytes: *b"  ", length: 1 },
        }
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
    /// Takes the numbers that follow one which ends at `window[end]`, until there are `wanted` in
    /// `room` or, as a block is taken whole, a few more.
    #[inline(always)]
    pub(super) fn take(
        mut self,
        window: &[u8],
        end: usize,
        room: &mut [i64],
        wanted: usize,
    ) -> Taken {
        let wanted = wanted.min(room.len());
        let (mut end, mut count) = (end, 0);
        let mut singles = 0;
        while count < wanted
            && let Some(rest) = self.separator.strip(&window[end..])
        {
            if singles == 0 {
                let (floor, rest) = (self.ascends.then_some(self.floor), &mut room[count..]);
                let taken = blocks::take(self.level, window, end, self.separator, floor, rest);
                (count, end, singles) = (count + taken.count, taken.end, SINGLES);
            } else if let Some((value, length)) = plain_number(rest)
                && value >= self.floor
            {
                room[count] = value;
                (count, end, singles) =
                    (count + 1, end + self.separator.length + length, singles - 1);
            } else {
                break;
            }
            if self.ascends && count > 0 {
                self.floor = room[count - 1];
            }
        }
        Taken { count, end }
    }
}

/// How far a run has come.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) count: usize,
    /// The index in the window just after the last number.
    pub(super) end: usize,
}

impl Taken {
    /// Moves the cursor over a run of at least one number, and returns the last one's place.
    pub(super) fn pass(self, source: &mut Source, separator: Separator) -> Place {
        let (window, start) = source.window();
        let in_number = |byte: &&u8| byte.is_ascii_digit() || **byte == b'-';
        let length = window[..self.end].iter().rev().take_while(in_number).count();
        source.skip(self.end - start - length);
        if is_break(separator.bytes[1]) {
            source.count_lines(self.count);
        }
        let place = source.place(length);
        source.skip(length);
        place
    }
}

/// The value and length of the word that `text` begins with, if it is a number in plain digits
/// and the byte that ends it is in sight.
#[inline(always)]
pub(super) fn plain_number(text: &[u8]) -> Option<(i64, usize)> {
    // A sign, the 19 digits that cannot overflow a `u64`, and one byte more.
    let (negative, digits): (bool, &[u8; 20]) = match text {
        [b'-', rest @ ..] => (true, rest.first_chunk()?),
        _ => (false, text.first_chunk()?),
    };
    let (mut value, mut length) = (0u64, 0);
    while length < 19 && digits[length].is_ascii_digit() {
        value = value * 10 + u64::from(digits[length] - b'0');
        length += 1;
    }
    let plain = length == 1 || length > 1 && digits[0] != b'0';
    if !plain || !ends_word(digits[length]) {
        return None;
    }
    let value = i64::try_from(value).ok()?;
    Some(if negative { (-value, length + 1) } else { (value, length) })
}
