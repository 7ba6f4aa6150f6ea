//! The top of a table: its titles, its header, its delimiter and the column wanted.

use super::{
    Result,
    line::is_damaged_number,
    number::{is_missing, parse_cell},
    source::{MAX_AHEAD, Source, first_line, is_break},
    table,
};
use crate::error::{Cause, quote};

/// The rarer in ordinary text, the earlier.
const DELIMITERS: [u8; 3] = *b"\t;,";

pub(super) struct Column {
    pub(super) delimiter: u8,
    /// From 0.
    pub(super) index: usize,
    /// How many cells the header or the first row has.
    pub(super) width: usize,
}

/// Finds the column named or numbered `wanted`, and moves to the start of the first row of data.
pub(super) fn find(source: &mut Source, wanted: &str) -> Result<Column> {
    let wanted = wanted.trim();
    let Some(index) = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1)) else {
        return by_name(source, wanted);
    };
    // A header such as 2026 is a name, if the table is too narrow for it to be anything else.
    let (_, cells) = &splits(&row_ahead(source)?)[0];
    if index >= cells.len() && cells.iter().any(|cell| cell == wanted) {
        return by_name(source, wanted);
    }
    by_number(source, index)
}

fn by_name(source: &mut Source, name: &str) -> Result<Column> {
    let lowercase = name.to_lowercase();
    // NumPy writes its header as a comment.
    let matches = |cell: &String| {
        let cell = cell.to_lowercase();
        cell == lowercase || cell.trim_start_matches(['#', ' ']) == lowercase
    };
    let mut header = None;
    let mut likeliest = (source.place(0), 0, String::new());
    while source.peek()?.is_some() {
        let row = row_ahead(source)?;
        let place = source.place(row.len());
        let splits = splits(&row);
        // A title may hold the name too, so the last such line above the numbers is the header.
        if let Some((delimiter, cells)) = splits.iter().find(|(_, cells)| cells.iter().any(matches))
        {
            let mut indices = (0..cells.len()).filter(|&index| matches(&cells[index]));
            let (Some(index), None) = (indices.next(), indices.next()) else {
                return Err(source.refuse(place, Cause::RepeatedName(quote(name.as_bytes()))));
            };
            header = Some(Column { delimiter: *delimiter, index, width: cells.len() });
        } else if let Some(header) = header.take_if(|_| !is_empty(&splits[0].1)) {
            return Ok(header);
        } else if splits[0].1.len() > likeliest.1 {
            likeliest = (place, splits[0].1.len(), quote(&row));
        }
        skip_row(source, &row)?;
    }
    let (place, _, seen) = likeliest;
    let name = quote(name.as_bytes());
    header.ok_or_else(|| source.refuse(place, Cause::NoSuchName { name, header: seen }))
}

/// Data begins at the first row that has a number in the column, or ought to have one.
fn by_number(source: &mut Source, index: usize) -> Result<Column> {
    let start = source.place(0);
    let mut header_width = None;
    while source.peek()?.is_some() {
        let row = row_ahead(source)?;
        let splits = splits(&row);
        let is_numeric = |cell: &String| {
            let first = cell.chars().find(|c| c.is_alphanumeric());
            first.is_some_and(char::is_numeric) || is_missing(cell.as_bytes())
        };
        let has_number = splits.iter().find(|(_, cells)| cells.get(index).is_some_and(is_numeric));
        let (delimiter, cells) = has_number.unwrap_or(&splits[0]);
        let is_number = |cell: &String| parse_cell(cell.as_bytes()).is_ok();
        let below_header = header_width == Some(cells.len());
        let is_damaged = |cell: &String| cell.is_empty() || is_damaged_number(cell.as_bytes());
        let has_hole = cells.get(index).is_some_and(is_damaged) && !is_empty(cells);
        let is_data = has_number.is_some()
            || index < cells.len() && is_number(&cells[0])
            || below_header && (has_hole || cells.iter().any(is_number));
        if !table::at_comment(source, *delimiter)? {
            if is_data && !at_pandas_header(source)? {
                return Ok(Column { delimiter: *delimiter, index, width: cells.len() });
            }
            if cells.get(index).is_some_and(|cell| !cell.is_empty()) {
                header_width = Some(cells.len());
            }
        }
        skip_row(source, &row)?;
    }
    Err(source.refuse(start, Cause::NoSuchColumn(index + 1)))
}

/// Whether the line is how pandas heads unnamed columns, `,0` or `,0,1`, above its row 0.
fn at_pandas_header(source: &mut Source) -> Result<bool> {
    let ahead = source.token_ahead()?;
    let (line, rest) = ahead.split_at(first_line(ahead).len());
    Ok((line == b",0" || line.starts_with(b",0,1")) && rest.trim_ascii_start().starts_with(b"0,"))
}

/// The row at the cursor, which spans lines if a quoted cell does.
fn row_ahead(source: &mut Source) -> Result<Vec<u8>> {
    let ahead = source.ahead(MAX_AHEAD)?;
    let ahead = &ahead[..ahead.len().min(MAX_AHEAD)];
    let row = ahead.split(outside_quotes(is_break)).next().unwrap_or(ahead).to_vec();
    let cause = match row.len() {
        _ if row.contains(&0) => Cause::NotText,
        MAX_AHEAD => Cause::LongHeader,
        _ => return Ok(row),
    };
    Err(source.refuse(source.place(row.len()), cause))
}

fn skip_row(source: &mut Source, row: &[u8]) -> Result<()> {
    let end = source.offset() + row.len() as u64;
    while source.offset() <= end && source.skip_until(|_| false)?.is_some() {
        source.skip_break()?;
    }
    Ok(())
}

/// Applies `test` to the bytes of a row, in order, except those in a quoted cell.
fn outside_quotes(test: impl Fn(u8) -> bool) -> impl FnMut(&u8) -> bool {
    let (mut quoted, mut may_open) = (false, true);
    move |&byte| {
        let toggles = byte == b'"' && (quoted || may_open);
        quoted ^= toggles;
        may_open = toggles || DELIMITERS.contains(&byte) || may_open && byte == b' ';
        !quoted && test(byte)
    }
}

fn is_empty(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

/// The row's trimmed cells by each delimiter that divides it, or else as one cell of a CSV file.
fn splits(row: &[u8]) -> Vec<(u8, Vec<String>)> {
    let mut splits = DELIMITERS.map(|delimiter| (delimiter, cells(row, delimiter))).to_vec();
    let divided = splits.iter().any(|(_, cells)| cells.len() > 1);
    splits.retain(|(delimiter, cells)| if divided { cells.len() > 1 } else { *delimiter == b',' });
    splits
}

fn cells(row: &[u8], delimiter: u8) -> Vec<String> {
    let unquote = |cell: &[u8]| {
        let cell = String::from_utf8_lossy(cell.trim_ascii());
        let inside = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
        inside.unwrap_or(&cell).replace("\"\"", "\"").trim().to_owned()
    };
    row.split(outside_quotes(|byte| byte == delimiter)).map(unquote).collect()
}
