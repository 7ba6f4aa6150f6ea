//! Rivers from text.
//!
//! The first line that is no title decides among three grammars: bare [`rows`], bracketed [`lists`]
//! or, on request, a column of a [`table`]. Each pulls gaps and numbers from the [`source`] and adds
//! them to the [`river`], which checks them and hands them on in pieces. Wherever one separator
//! repeats, [`run`] takes over at vector speed.

mod doubt;
mod gap;
mod header;
mod line;
mod lists;
mod number;
mod object;
mod river;
mod rows;
mod run;
mod source;
mod table;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use fearless_simd::Level;

use self::{gap::Gap, line::Line, river::River, source::Source};
use crate::{Error, Layout, error::Cause};

type Result<T, E = Error> = std::result::Result<T, E>;

/// What the numbers are, which decides the rule that they must follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    /// A river of any numbers, in any order.
    #[default]
    Numbers,
    /// Frog positions, which never descend.
    Positions,
    /// Jump reaches, which are never negative.
    Reaches,
    /// A route, which may be empty and is never counted. In a JSON object it is the array named `route`.
    Route,
}

/// What is known about a text beforehand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading<'a> {
    /// What the numbers are.
    pub content: Content,
    /// How they divide into rivers. Without it, text that leaves this open is refused.
    pub layout: Option<Layout>,
    /// The text is a table, and this is the river's column: a header, or a number from 1.
    pub column: Option<&'a str>,
    /// Refuse a second river.
    pub only_one: bool,
}

/// The next numbers of a river, few enough to stay in the processor's cache.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// The numbers. There may be none in the piece that ends a river.
    pub numbers: &'a [i64],
    /// The river is complete and sound. For the last river, so is the whole text.
    pub ends_river: bool,
}

/// Reads `text` to its end, in linear time and constant memory, and gives `take` each river in
/// pieces. The first error, of the text or from `take`, ends the call.
///
/// ```
/// use stonehop_text::{Error, Reading, read};
///
/// let mut stones = Vec::new();
/// read("Input: stones = [0, 1, 3]".as_bytes(), &Reading::default(), |piece| {
///     stones.extend_from_slice(piece.numbers);
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(stones, [0, 1, 3]);
/// # Ok::<(), Error>(())
/// ```
pub fn read<E: From<Error>>(
    text: impl Read,
    reading: &Reading,
    mut take: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text);
    // The grammars are compiled once, whatever `E` is, so the caller's error waits here.
    let mut callers_error = None;
    let mut take = |piece: Piece| {
        take(piece).map_err(|error| {
            callers_error = Some(error);
            Error::Io(io::ErrorKind::Other.into())
        })
    };
    let river = River::new(reading, Some(Level::new()), &mut take);
    let result = read_rivers(&mut Source::new(&mut text, source::CHUNK), reading, river);
    result.map_err(|error| callers_error.unwrap_or_else(|| error.into()))
}

fn read_rivers(source: &mut Source, reading: &Reading, mut river: River) -> Result<()> {
    if let Some(column) = reading.column {
        table::read(source, column, &mut river)?;
        return river.finish(source);
    }
    let start = source.place(0);
    let (mut titled, mut below_header) = (false, false);
    let mut none_found = source.refuse(start, Cause::NoStones);
    loop {
        let gap = Gap::skip(source)?;
        match line::classify(source.line()?) {
            Line::End => return Err(none_found),
            Line::Title => {
                let title = source.line()?;
                if below_header && line::is_damaged_number(title) {
                    return Err(source.refuse_word(Cause::Word));
                }
                below_header = !title.contains(&b' ');
                if title.iter().any(u8::is_ascii_digit) {
                    none_found = source.refuse_word(Cause::OnlyTitle);
                }
                titled = true;
                source.skip_line()?;
            }
            Line::List { label } => {
                source.skip_text(label);
                lists::read(source, reading, &mut river)?;
                return river.finish(source);
            }
            Line::Numbers { label } => {
                source.skip_text(label);
                let is_route = reading.content == Content::Route;
                let layout = if is_route { Some(Layout::List) } else { reading.layout };
                rows::read(source, layout, gap, titled, &mut river)?;
                return river.finish(source);
            }
        }
    }
}
