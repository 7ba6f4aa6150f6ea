//! The keys of a JSON object, and passing over the values that are no river.
//!
//! Python's and JavaScript's ways of writing one, with single quotes or none, are taken too.

use super::{
    Result,
    gap::Gap,
    line::closer,
    lists::Bracket,
    number::word_length,
    source::{Source, is_break},
};
use crate::error::Cause;

/// Whether a key and its colon are at the cursor.
pub(super) fn at_key(source: &mut Source) -> Result<bool> {
    Ok(key(source.token_ahead()?).is_some())
}

/// Moves from a key to its value, and says whether the key is among `wanted`.
pub(super) fn take_key(source: &mut Source, wanted: &[&str]) -> Result<Option<bool>> {
    let Some((name, length)) = key(source.token_ahead()?) else { return Ok(None) };
    let is_wanted = wanted.iter().any(|wanted| name.eq_ignore_ascii_case(wanted.as_bytes()));
    source.skip_text(length);
    Gap::skip(source)?;
    source.skip(1);
    while let Some(space) = source.peek()?.filter(u8::is_ascii_whitespace) {
        if is_break(space) { source.skip_break()? } else { source.skip(1) }
    }
    Ok(Some(is_wanted))
}

/// The name of the key that `text` begins with, and its length with any quotes.
fn key(text: &[u8]) -> Option<(&[u8], usize)> {
    let (name, length) = match *text {
        [mark @ (b'"' | b'\''), ref rest @ ..] => {
            let mut escaped = false;
            let length = rest.iter().take_while(|&&byte| !is_break(byte)).position(|&byte| {
                let ends = byte == mark && !escaped;
                escaped = byte == b'\\' && !escaped;
                ends
            })?;
            (&rest[..length], length + 2)
        }
        _ => {
            let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
            let length = text.iter().take_while(in_name).count();
            (&text[..length], length)
        }
    };
    let colon = text[length..].trim_ascii_start().starts_with(b":");
    (colon && !name.is_empty()).then_some((name, length))
}

/// Passes the value at the cursor, which is inside `depth` brackets and may be of any length.
pub(super) fn skip_value(source: &mut Source, depth: usize) -> Result<()> {
    match source.peek()? {
        Some(mark @ (b'"' | b'\'')) => skip_string(source, mark),
        Some(opener) if closer(opener).is_some() => {
            let bracket = Bracket::open(source, depth)?;
            while !matches!(Gap::skip(source)?.next, None | Some(b']' | b')' | b'}')) {
                skip_value(source, bracket.depth)?;
            }
            bracket.close(source)
        }
        _ => {
            let ahead = source.token_ahead()?;
            // A colon stands alone, so that a string straight after it is seen as one.
            let length = if ahead.starts_with(b":") { 1 } else { word_length(ahead) };
            source.skip_text(length);
            Ok(())
        }
    }
}

fn skip_string(source: &mut Source, mark: u8) -> Result<()> {
    let place = source.place(1);
    source.skip(1);
    loop {
        match source.skip_until(|byte| byte == mark || byte == b'\\')? {
            Some(b'\\') => {
                source.skip(1);
                if source.peek()?.is_some_and(|byte| byte == mark || byte == b'\\') {
                    source.skip(1);
                }
            }
            Some(byte) if byte == mark => {
                source.skip(1);
                return Ok(());
            }
            _ => return Err(source.refuse(place, Cause::Unclosed(mark.into(), mark.into()))),
        }
    }
}
