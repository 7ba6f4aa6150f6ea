//! A window that slides over the text, and knows its line and column.

use std::io::{self, Read};

use super::number;
use crate::{
    Error, Refusal,
    error::{Cause, Excerpt, quote, visible},
};

/// The longest number, word or title.
pub(super) const MAX_TOKEN: usize = 4096;
/// The farthest that anything looks ahead: a table's header.
pub(super) const MAX_AHEAD: usize = 64 << 10;
/// Bytes read at a time: few system calls, yet well inside the second-level cache.
pub(super) const CHUNK: usize = 128 << 10;
/// Bytes kept behind the cursor, for excerpts and for loads that end on a number's last digit.
pub(super) const BEHIND: usize = 128;
/// Bytes of an excerpt on either side of the fault.
const CONTEXT: usize = 36;

/// Where something stands in the text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    offset: u64,
    line: u64,
    column: u64,
    /// In bytes.
    length: usize,
}

impl Place {
    /// From the start of this place to the end of `last`.
    pub(super) fn through(self, last: Self) -> Self {
        Self { length: (last.offset - self.offset) as usize + last.length, ..self }
    }
}

/// The window is always refilled in full, so nothing depends on how the bytes arrive.
pub(super) struct Source<'a> {
    text: &'a mut dyn Read,
    chunk: usize,
    ended: bool,
    window: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// The offset of the window's first byte.
    window_offset: u64,
    line: u64,
    /// The offset of the line's start, moved on by one for each byte that begins no character.
    line_origin: u64,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a mut dyn Read, chunk: usize) -> Self {
        let mut window = vec![0; BEHIND + MAX_AHEAD + chunk];
        window[..BEHIND].fill(b'\n');
        Self {
            text,
            chunk,
            ended: false,
            window,
            cursor: BEHIND,
            filled: BEHIND,
            window_offset: 0,
            line: 1,
            line_origin: BEHIND as u64,
        }
    }

    /// What follows the cursor: at least `wanted` bytes, unless the text ends first.
    #[inline]
    pub(super) fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.filled - self.cursor < wanted && !self.ended {
            self.refill(wanted)?;
        }
        Ok(&self.window[self.cursor..self.filled])
    }

    #[cold]
    fn refill(&mut self, wanted: usize) -> io::Result<()> {
        let dropped = self.cursor - BEHIND;
        self.window.copy_within(dropped..self.filled, 0);
        self.window_offset += dropped as u64;
        self.cursor -= dropped;
        self.filled -= dropped;
        let full = self.filled.max(BEHIND + wanted - 1) + self.chunk;
        while self.filled < full && !self.ended {
            match self.text.read(&mut self.window[self.filled..full]) {
                Ok(count) => (self.filled, self.ended) = (self.filled + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// The next byte.
    #[inline]
    pub(super) fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    /// What follows the cursor, cut one byte past the longest token.
    #[inline]
    pub(super) fn token_ahead(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead(MAX_TOKEN + 1)?;
        Ok(&ahead[..ahead.len().min(MAX_TOKEN + 1)])
    }

    /// As [`token_ahead`](Self::token_ahead), and no farther than the end of the line.
    pub(super) fn line(&mut self) -> io::Result<&[u8]> {
        Ok(first_line(self.token_ahead()?))
    }

    /// The whole window, and the cursor's index in it, which is at least [`BEHIND`].
    pub(super) fn window(&self) -> (&[u8], usize) {
        (&self.window[..self.filled], self.cursor)
    }

    /// Moves over ASCII bytes within one line.
    #[inline]
    pub(super) fn skip(&mut self, count: usize) {
        self.cursor += count;
    }

    /// Moves over any bytes within one line.
    pub(super) fn skip_text(&mut self, count: usize) {
        let skipped = &self.window[self.cursor..][..count];
        self.line_origin += skipped.iter().filter(|&&byte| continues(byte)).count() as u64;
        self.cursor += count;
    }

    /// Moves to the first byte that `stops`, or else to the end of the line, however far that is.
    pub(super) fn skip_until(&mut self, stops: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let ahead = self.ahead(1)?;
            let stop = ahead.iter().position(|&byte| is_break(byte) || stops(byte));
            let (count, found) = (stop.unwrap_or(ahead.len()), stop.map(|index| ahead[index]));
            self.skip_text(count);
            if found.is_some() || count == 0 {
                return Ok(found);
            }
        }
    }

    /// Moves to the end of the line.
    pub(super) fn skip_line(&mut self) -> io::Result<()> {
        self.skip_until(|_| false).map(drop)
    }

    /// Moves over the LF, CR or CRLF at the cursor.
    #[inline]
    pub(super) fn skip_break(&mut self) -> io::Result<()> {
        self.cursor += if self.ahead(2)?.starts_with(b"\r\n") { 2 } else { 1 };
        self.count_lines(1);
        Ok(())
    }

    /// Notes that `count` lines have begun, the last of them at the cursor.
    #[inline]
    pub(super) fn count_lines(&mut self, count: usize) {
        self.line += count as u64;
        self.line_origin = self.offset();
    }

    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.window_offset + self.cursor as u64
    }

    /// The next `length` bytes.
    #[inline]
    pub(super) fn place(&self, length: usize) -> Place {
        let offset = self.offset();
        Place { offset, line: self.line, column: offset - self.line_origin + 1, length }
    }

    #[cold]
    pub(super) fn refuse(&self, place: Place, cause: Cause) -> Error {
        let Place { line, column, .. } = place;
        Box::new(Refusal { line, column, cause, excerpt: self.excerpt(place) }).into()
    }

    /// Refuses the word at the cursor, which `cause` quotes.
    #[cold]
    pub(super) fn refuse_word(&mut self, cause: impl FnOnce(String) -> Cause) -> Error {
        let (length, word) = match self.line() {
            Ok(line) => {
                let length = number::word_length(line).max(1).min(line.len());
                (length, quote(&line[..length]))
            }
            Err(error) => return error.into(),
        };
        self.refuse(self.place(length), cause(word))
    }

    fn excerpt(&self, place: Place) -> Option<Excerpt> {
        let start = place.offset.checked_sub(self.window_offset)? as usize;
        let (before, rest) = self.window[..self.filled].split_at(start);
        let before = before.rsplit(|&byte| is_break(byte)).next()?;
        let rest = first_line(rest);
        if before.is_empty() && rest.is_empty() {
            return None;
        }
        let boundary = |text: &[u8], wanted: usize| {
            let near = (wanted..text.len()).take(4).find(|&index| !continues(text[index]));
            near.unwrap_or(wanted.min(text.len()))
        };
        let from = boundary(before, before.len().saturating_sub(CONTEXT));
        let fault_end = boundary(rest, place.length.min(CONTEXT));
        let to = boundary(rest, fault_end + CONTEXT);
        let ellipsis = |cut| if cut { "…" } else { "" };
        Some(Excerpt {
            before: format!("{}{}", ellipsis(from > 0), visible(&before[from..])),
            fault: visible(&rest[..fault_end]),
            after: format!("{}{}", visible(&rest[fault_end..to]), ellipsis(to < rest.len())),
        })
    }
}

#[inline]
pub(super) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..text.iter().position(|&byte| is_break(byte)).unwrap_or(text.len())]
}

/// Whether `byte` is inside a UTF-8 character.
fn continues(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
