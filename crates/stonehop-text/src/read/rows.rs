//! Numbers without brackets, and the layouts that divide them into rivers.

use super::{
    collector::Collector,
    gap::{COMMA, Gap, LINE_BREAK, SEMICOLON, SPACE},
    number::{Form, Number},
    word::is_break,
};
use crate::{
    error::{Cause, Result},
    layout::Layout,
    reading::Content,
};

const UNLIMITED: u64 = u64::MAX;

/// What stands before the first number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    Nothing,
    /// A title or header on an earlier line.
    Title,
    /// A label on the same line, such as `nums =`.
    Label,
    /// The `[1]` that R prints. Each further line begins with the index of its first number.
    Index,
}

/// Reads to the end of the text from its first number.
pub(super) fn read(river: &mut Collector, lead: Lead) -> Result<()> {
    let (start, reading) = (river.source.place(1), river.reading);
    // The start of the text is the start of a line.
    river.gap.kinds |= LINE_BREAK;
    river.indent = Some(river.gap.last_line_stops);
    match if reading.content == Content::Route { Some(Layout::List) } else { reading.layout } {
        None | Some(Layout::List) if lead == Lead::Index => indexed_lines(river),
        None => detect(river, lead),
        Some(Layout::List) => river.begin(start).and(river.extend(UNLIMITED, |_| true)),
        Some(Layout::Lines) => rivers(river, UNLIMITED, false).map(drop),
        Some(Layout::Counted) => rivers(river, UNLIMITED, true).map(drop),
        Some(Layout::Cases) => {
            let cases = count(river)?;
            let found = rivers(river, cases.value as u64, true)?;
            check_count(river, cases, found, !river.gap.ends_text(), "rivers")
        }
        Some(Layout::Json) => river.source.refuse_word(|_| Cause::NotJson),
    }
}

/// Reads the only three shapes that leave no doubt: one row, one column, or a count above a row.
/// The first two gaps tell them apart, so only two numbers are ever held back.
fn detect(river: &mut Collector, lead: Lead) -> Result<()> {
    // After a label, a comma at the end of a line continues the row.
    let in_row = |gap: &Gap| !gap.breaks() || lead == Lead::Label && gap.stops == 1;
    let (first, after_first) = (number(river)?, river.gap);
    river.begin(first.place)?;
    if after_first.ends_text() || in_row(&after_first) {
        river.push(&after_first, first)?;
        let lacks_cell = river.indent > Some(0) && !after_first.ends_text();
        river.source.check(lacks_cell.then_some((first.place, Cause::EmptyCell)))?;
        river.extend(UNLIMITED, in_row)?;
        expect_end(river)?;
        let has_rows = matches!(river.doubts.separators ^ SEMICOLON, COMMA | SPACE);
        return river.check(has_rows.then_some((first.place, Cause::Matrix)));
    } else if Some(after_first.last_line_stops) < river.indent {
        return expect_end(river);
    }
    let second = number(river)?;
    let is_column = river.gap.ends_text() || river.gap.breaks();
    if is_column {
        river.push(&after_first, first)?;
    }
    river.push(&after_first, second)?;
    river.extend(UNLIMITED, |gap| gap.breaks() == is_column)?;
    if is_column && !river.gap.ends_text() {
        let (gap, next) = (river.gap, Number::take(&mut river.source)?);
        river.push(&gap, next)?;
        return river.check(Some((next.place, Cause::SeveralRows)));
    }
    expect_end(river)?;
    let others = river.length - u64::from(is_column);
    let may_count = lead != Lead::Title && first.form != Form::DotThousand;
    let cause = match (is_column, u64::try_from(first.value) == Ok(others)) {
        (false, false) => Cause::CountOrStone(first.value, others),
        (true, true) if may_count => Cause::CountAboveColumn(first.value),
        _ => return Ok(()),
    };
    river.source.refuse(first.place, cause)
}

fn indexed_lines(river: &mut Collector) -> Result<()> {
    river.begin(river.source.place(1))?;
    while let index = format!("[{}]", river.length + 1)
        && river.source.near()?.starts_with(index.as_bytes())
    {
        river.source.skip(index.len());
        river.skip_gap()?;
        let first = number(river)?;
        river.push(&Gap { kinds: LINE_BREAK, ..Gap::default() }, first)?;
        river.extend(UNLIMITED, |gap| !gap.breaks())?;
    }
    expect_end(river)
}

/// Reads up to `limit` rivers, and returns how many there were. A river ends after as many numbers
/// as its count says if it is `counted`, and otherwise with its line.
#[inline(always)]
fn rivers(river: &mut Collector, limit: u64, counted: bool) -> Result<u64> {
    let mut rivers = 0;
    while !river.gap.ends_text() && rivers < limit {
        let count = if counted { Some(count(river)?) } else { None };
        let (length, has_own_line) = (count.map(|count| count.value as u64), river.gap.breaks());
        river.begin(count.map_or(river.source.place(1), |count| count.place))?;
        let is_whole = |found, next| is_break(next) && length.is_none_or(|length| length == found);
        if !river.gap.skips_cell(river.indent) && river.take_whole(is_whole)? {
            river.skip_gap()?;
        } else {
            river.extend(length.unwrap_or(UNLIMITED), |gap| counted || !gap.breaks())?;
        }
        // Otherwise the numbers left on the line would be read as another river.
        let overruns = has_own_line && !river.gap.ends_text() && !river.gap.breaks();
        if let Some(count) = count {
            check_count(river, count, river.length, overruns, "numbers")?;
        }
        rivers += 1;
    }
    Ok(rivers)
}

/// Takes one number and the gap after it.
#[inline(always)]
fn number(river: &mut Collector) -> Result<Number> {
    let number = river.number(river.gap)?;
    river.skip_gap().map(|()| number)
}

fn count(river: &mut Collector) -> Result<Number> {
    match number(river)? {
        count @ Number { value: 1.., .. } => Ok(count),
        count => river.source.refuse(count.place, Cause::BadCount(count.value)),
    }
}

fn check_count(river: &mut Collector, count: Number, got: u64, more: bool, of: &str) -> Result<()> {
    let found = match got {
        _ if more => Number::take(&mut river.source).map(|_| format!("more {of}"))?,
        _ if got < count.value as u64 => format!("only {got} of the {of}"),
        _ => return Ok(()),
    };
    river.source.refuse(count.place, Cause::WrongCount(count.value, found))
}

/// Refuses a further number as the start of another row. Any other word has a cause of its own.
fn expect_end(river: &mut Collector) -> Result<()> {
    if river.gap.ends_text() {
        return Ok(());
    }
    let next = Number::take(&mut river.source)?;
    river.source.refuse(next.place, Cause::SeveralRows)
}
