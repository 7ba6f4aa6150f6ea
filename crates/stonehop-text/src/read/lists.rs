//! A list in brackets: numbers, more lists, or a JSON object. Each innermost list is a river.
//!
//! Python's and JavaScript's ways to write an object, with single quotes or none, are read too.

use super::{
    collector::Collector,
    gap::{Gap, SEMICOLON},
    source::{Place, Source},
    word::{closer, first_word, is_break, is_one_of, key},
};
use crate::{
    error::{Cause, Result},
    layout::Layout,
    reading::Content,
};

const MAX_DEPTH: usize = 8;

/// Passes the brackets at the cursor, which are inside `depth` others. If they are `wanted`, what
/// they hold is read as rivers.
pub(super) fn read(river: &mut Collector, depth: usize, wanted: bool) -> Result<()> {
    if matches!(river.reading.layout, Some(Layout::Counted | Layout::Cases)) {
        return river.source.refuse_word(|_| Cause::StrayBracket);
    }
    let (opener, place) = (river.source.peek()?.unwrap_or(0), river.source.place(1));
    let expected = char::from(closer(opener).unwrap_or(0));
    river.source.check((depth == MAX_DEPTH).then_some((place, Cause::TooDeep)))?;
    river.source.skip(1);
    river.skip_gap()?;
    if wanted && opener == b'{' && key(river.source.near()?).is_some() {
        object(river, place, depth + 1)?;
    } else if wanted && !opens(&river.gap) {
        numbers(river, opener, place)?;
    } else {
        while !closes(&river.gap) && (!wanted || opens(&river.gap)) {
            value(river, depth + 1, wanted)?;
        }
    }
    match river.source.peek()? {
        Some(byte) if char::from(byte) == expected => Ok(river.source.step()?),
        Some(_) => river.source.refuse_word(|found| Cause::Expected(expected, found)),
        None => river.source.refuse(place, Cause::Unclosed(opener.into(), expected)),
    }
}

fn opens(gap: &Gap) -> bool {
    gap.next.and_then(closer).is_some()
}

fn closes(gap: &Gap) -> bool {
    matches!(gap.next, None | Some(b']' | b')' | b'}'))
}

fn numbers(river: &mut Collector, opener: u8, place: Place) -> Result<()> {
    let joins = river.reading.layout == Some(Layout::List);
    if !joins || river.length == 0 {
        river.begin(place)?;
    }
    if closes(&river.gap) {
        let needs_stones = !river.gap.ends_text() && river.reading.content != Content::Route;
        return river.source.check(needs_stones.then_some((place, Cause::NoStones)));
    } else if river.gap.stops > 0 || river.gap.blank_cell {
        return river.source.refuse_word(|_| Cause::EmptyCell);
    } else if !joins && river.take_whole(|_, next| Some(next) == closer(opener))? {
        return Ok(());
    }
    // What follows the opening bracket does not separate two numbers, even in joined lists.
    (river.gap.kinds, river.gap.length) = (0, 0);
    let before = river.length;
    river.extend(u64::MAX, |gap| !closes(gap))?;
    // A semicolon repeats in Rust's `[0; 5]`, and ends a row in MATLAB's `[1 2; 3 4]`.
    let separators = std::mem::take(&mut river.doubts.separators);
    if river.gap.blank_cell {
        river.source.refuse_word(|_| Cause::EmptyCell)
    } else if separators & SEMICOLON != 0 && river.length == before + 2 && opener == b'[' {
        river.source.refuse(place.through(river.source.place(1)), Cause::Repeat)
    } else if separators & SEMICOLON != 0 && separators != SEMICOLON && !joins {
        river.source.refuse(place, Cause::Matrix)
    } else {
        Ok(())
    }
}

fn object(river: &mut Collector, place: Place, depth: usize) -> Result<()> {
    let (keys, names) = match river.reading.content {
        Content::Route => ("route", "`route`"),
        _ => ("stones nums", "`stones` or `nums`"),
    };
    let mut found = false;
    while let Some((name, length)) = key(river.source.near()?) {
        let wanted = is_one_of(name, keys);
        river.source.skip_text(length);
        // The colon and the spaces around it. An empty string after them is a value, not a gap.
        while river.source.peek()?.is_some_and(|byte| byte == b':' || byte.is_ascii_whitespace()) {
            river.source.step()?;
        }
        // A count may have the same name, as in {"stones": 5, "nums": [...]}.
        let wanted = wanted && river.source.peek()? == Some(b'[');
        if wanted && std::mem::replace(&mut found, true) {
            return river.source.refuse_word(|_| Cause::WrongKeys(names));
        }
        value(river, depth, wanted)?;
    }
    let lacks_river = !found && river.source.peek()? == Some(b'}');
    river.source.check(lacks_river.then_some((place, Cause::WrongKeys(names))))
}

/// Passes the value at the cursor, which may be of any length, and the gap after it.
fn value(river: &mut Collector, depth: usize, wanted: bool) -> Result<()> {
    match river.source.near()? {
        [b'[' | b'(' | b'{', ..] => read(river, depth, wanted)?,
        &[mark @ (b'"' | b'\''), ..] => skip_string(&mut river.source, mark)?,
        // A colon stands alone, so that a string straight after it is seen as one.
        [b':', ..] => river.source.skip(1),
        ahead => {
            let length = first_word(ahead).len();
            river.source.skip_text(length);
        }
    }
    river.skip_gap()
}

fn skip_string(source: &mut Source, mark: u8) -> Result<()> {
    let place = source.place(1);
    source.skip(1);
    while let Some(stop) = source.skip_until(&[mark, b'\\'])?.filter(|&stop| !is_break(stop)) {
        source.skip(1);
        if stop == mark {
            return Ok(());
        }
        source.step()?;
    }
    source.refuse(place, Cause::Unclosed(mark.into(), mark.into()))
}
