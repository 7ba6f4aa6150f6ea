//! What lies between two numbers: spaces, separators, line breaks, comments and empty cells.

use super::{Result, number, source::Source};

pub(super) const SPACE: u8 = 1;
pub(super) const NO_BREAK_SPACE: u8 = 2;
pub(super) const TAB: u8 = 4;
pub(super) const COMMA: u8 = 8;
pub(super) const SEMICOLON: u8 = 16;
pub(super) const LINE_BREAK: u8 = 32;

/// A summary of one gap, of constant size however long the gap is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    /// The kinds of character in it, as a set of the constants above.
    pub(super) kinds: u8,
    /// Its length in bytes.
    pub(super) length: u64,
    /// Its commas and semicolons.
    pub(super) stops: u64,
    /// Those of them on its last line, and the tabs there.
    pub(super) last_line_stops: u64,
    pub(super) last_line_tabs: u64,
    /// It holds a `""` in a number's place: between two on a line, or on a line of its own.
    pub(super) blank_cell: bool,
    /// The byte after it, unless the text ends.
    pub(super) next: Option<u8>,
}

impl Gap {
    /// Moves the source over a gap, which may be empty.
    #[inline(always)]
    pub(super) fn skip(source: &mut Source) -> Result<Self> {
        // The commonest gaps, which are much of the work on a file of many short rivers.
        let (kinds, next) = match *source.ahead(2)? {
            [b' ', next @ b'0'..=b'9', ..] => (SPACE, next),
            [b',', next @ b'0'..=b'9', ..] => (COMMA, next),
            [b'\n', next @ (b'0'..=b'9' | b'['), ..] => (LINE_BREAK, next),
            _ => return Self::skip_any(source),
        };
        source.skip(1);
        if kinds == LINE_BREAK {
            source.count_lines(1);
        }
        let (stops, next) = (u64::from(kinds == COMMA), Some(next));
        Ok(Self { kinds, length: 1, stops, last_line_stops: stops, next, ..Self::default() })
    }

    fn skip_any(source: &mut Source) -> Result<Self> {
        let start = source.offset();
        let mut gap = Self::default();
        let mut blank_on_line = false;
        loop {
            let ahead = source.ahead(3)?;
            let (kind, length) = match *ahead {
                [b'0'..=b'9' | b'[' | b']', ..] | [] => break,
                [b' ', ..] => (SPACE, 1),
                [b',', ..] => (COMMA, 1),
                [b';', ..] => (SEMICOLON, 1),
                [b'\t', ..] => (TAB, 1),
                [b'\n' | b'\r', ..] => {
                    gap.blank_cell |= blank_on_line && gap.breaks() && gap.last_line_stops == 0;
                    (gap.last_line_stops, gap.last_line_tabs, blank_on_line) = (0, 0, false);
                    gap.kinds |= LINE_BREAK;
                    source.skip_break()?;
                    continue;
                }
                [b'"', b'"', ..] | [b'\'', b'\'', ..] => {
                    blank_on_line = true;
                    (0, 2)
                }
                // The fence of a code block, copied along with what it holds.
                [b'`', b'`', b'`', ..] => {
                    let name = source.line()?[3..].iter().take_while(|b| b.is_ascii_alphabetic());
                    (0, 3 + name.count())
                }
                [b'#', ..] | [b'/', b'/', ..] => {
                    if !at_comment(source)? {
                        break;
                    }
                    source.skip_line()?;
                    continue;
                }
                _ => match wide_space(ahead) {
                    Some(length) => (NO_BREAK_SPACE, length),
                    None => break,
                },
            };
            let stop = u64::from(kind & (COMMA | SEMICOLON) != 0);
            gap.kinds |= kind;
            gap.stops += stop;
            gap.last_line_stops += stop;
            gap.last_line_tabs += u64::from(kind == TAB);
            if length == 1 { source.skip(1) } else { source.skip_text(length) }
        }
        gap.blank_cell |= blank_on_line && !gap.breaks();
        gap.length = source.offset() - start;
        gap.next = source.peek()?;
        Ok(gap)
    }

    pub(super) fn breaks(&self) -> bool {
        self.kinds & LINE_BREAK != 0
    }

    pub(super) fn ends_text(&self) -> bool {
        self.next.is_none()
    }
}

/// The length of the non-ASCII space that `text` begins with: a no-break space in any of its
/// widths, a thin or ideographic one, or the byte-order mark where two files were joined.
pub(super) fn wide_space(text: &[u8]) -> Option<usize> {
    let spaces = ["\u{a0}", "\u{202f}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{feff}"];
    text.first().filter(|byte| !byte.is_ascii())?;
    spaces.into_iter().find(|space| text.starts_with(space.as_bytes())).map(str::len)
}

/// Whether the `#` or `//` at the cursor begins a comment, rather than a cell such as `#N/A`.
pub(super) fn at_comment(source: &mut Source) -> Result<bool> {
    let line = source.line()?;
    let word = &line[..number::word_length(line)];
    let (missing, alone) = (number::is_missing(word), word.len() == 1);
    let (window, cursor) = source.window();
    let begins_cell = matches!(window[cursor - 1..], [b',' | b';', b'#', ..]) && !alone;
    Ok(!missing && !begins_cell)
}
