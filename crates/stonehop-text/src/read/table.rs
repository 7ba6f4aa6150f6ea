//! One column of a CSV or TSV table.

use super::{
    Result,
    gap::{self, Gap},
    header::{self, Column},
    number::{self, Number},
    river::River,
    source::{MAX_TOKEN, Place, Source, is_break},
};
use crate::error::Cause;

/// Reads `column`, a name or a number from 1, to the end of the text.
pub(super) fn read(source: &mut Source, column: &str, river: &mut River) -> Result<()> {
    let start = source.place(0);
    let column = header::find(source, column)?;
    river.begin(source, start)?;
    let mut cell = Vec::new();
    // A column may end above the others, so an empty cell is a fault only if a number follows.
    let mut hole = None;
    while source.peek()?.is_some() {
        let is_total = at_total(source.ahead(16)?, column.delimiter);
        if at_comment(source, column.delimiter)? {
            source.skip_line()?;
        } else if let Some(place) = take_row(source, &column, &mut cell)? {
            if cell.trim_ascii().is_empty() {
                hole.get_or_insert(place);
            } else if is_total {
                return Err(source.refuse(place, Cause::TotalRow));
            } else {
                let parsed = number::parse_cell(&cell);
                let (value, form) = parsed.map_err(|cause| source.refuse(place, cause))?;
                if let Some(hole) = hole {
                    return Err(source.refuse(hole, Cause::EmptyCell));
                }
                river.push(source, &Gap::default(), Number { value, form, place })?;
            }
        }
        if source.peek()?.is_some() {
            source.skip_break()?;
        }
    }
    if river.length() == 0 {
        return Err(source.refuse(start, Cause::NoStones));
    }
    Ok(())
}

/// Whether the line at the cursor is a comment. A row may begin with a cell such as `#7`.
pub(super) fn at_comment(source: &mut Source, delimiter: u8) -> Result<bool> {
    if source.peek()? != Some(b'#') || !gap::at_comment(source)? {
        return Ok(false);
    }
    let line = source.line()?;
    Ok(line.starts_with(b"# ") || !line.contains(&delimiter))
}

/// Whether `row` begins with a label that a spreadsheet gives to a sum.
fn at_total(row: &[u8], delimiter: u8) -> bool {
    let row = row.strip_prefix(b"\"").unwrap_or(row);
    ["total", "totals", "grand total", "sum"].iter().any(|label| {
        row.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label.as_bytes()))
            && row.get(label.len()).is_some_and(|next| [delimiter, b'"', b':'].contains(next))
    })
}

/// Moves to the end of a row and leaves the column's text in `kept`. Returns that cell's place,
/// unless the whole row is empty.
fn take_row(source: &mut Source, column: &Column, kept: &mut Vec<u8>) -> Result<Option<Place>> {
    kept.clear();
    let lone_blank = matches!(source.ahead(3)?, [b'"', b'"', b'\n' | b'\r', ..]);
    let (mut place, mut has_text) = (None, lone_blank);
    for index in 0.. {
        let start = source.place(0);
        let mut is_blank = true;
        take_cell(source, column.delimiter, |text| {
            is_blank &= text.trim_ascii().is_empty();
            if index == column.index {
                kept.extend_from_slice(text);
            }
            kept.len() <= MAX_TOKEN
        })?;
        let whole = start.through(source.place(0));
        has_text |= !is_blank;
        if kept.len() > MAX_TOKEN {
            return Err(source.refuse(whole, Cause::LongToken));
        }
        // A stray delimiter, as in an unquoted 1,500, shifts or cuts the cells after it.
        if index >= column.width && !is_blank {
            return Err(source.refuse(whole, Cause::WideRow(column.width)));
        }
        if index == column.index {
            place = Some(whole);
        }
        if source.peek()? != Some(column.delimiter) {
            break;
        }
        source.skip(1);
    }
    Ok(has_text.then(|| place.unwrap_or(source.place(0))))
}

/// Moves to the end of a cell, and gives `take` its text in parts, without the quoting, for as
/// long as it returns true.
fn take_cell(
    source: &mut Source,
    delimiter: u8,
    mut take: impl FnMut(&[u8]) -> bool,
) -> Result<()> {
    while source.peek()? == Some(b' ') {
        source.skip(1);
    }
    let opening = source.place(1);
    let mut quoted = source.peek()? == Some(b'"');
    source.skip(usize::from(quoted));
    let mut wants_more = true;
    while wants_more {
        let stop = if quoted { b'"' } else { delimiter };
        let ahead = source.ahead(2)?;
        let length = ahead.iter().take_while(|&&byte| byte != stop && !is_break(byte)).count();
        match ahead {
            _ if length > 0 => {
                wants_more = take(&ahead[..length]);
                source.skip_text(length);
            }
            _ if !quoted => break,
            [] => return Err(source.refuse(opening, Cause::Unclosed('"', '"'))),
            [b'"', b'"', ..] => {
                wants_more = take(b"\"");
                source.skip(2);
            }
            [b'"', ..] => {
                quoted = false;
                source.skip(1);
            }
            _ => {
                wants_more = take(b"\n");
                source.skip_break()?;
            }
        }
    }
    Ok(())
}
