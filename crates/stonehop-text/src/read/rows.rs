//! Numbers without brackets, and the layouts that divide them into rivers.

use super::{
    Result,
    gap::{Gap, LINE_BREAK},
    number::{Form, Number},
    river::River,
    source::{Source, is_break},
};
use crate::{Error, Layout, error::Cause};

const UNLIMITED: u64 = u64::MAX;

/// Reads to the end of the text from its first number, which came after `gap`.
pub(super) fn read(
    source: &mut Source,
    layout: Option<Layout>,
    gap: Gap,
    titled: bool,
    river: &mut River,
) -> Result<()> {
    // The start of the text is the start of a line.
    let gap = Gap { kinds: gap.kinds | LINE_BREAK, ..gap };
    let mut rows = Rows { source, river, gap, indent: gap.last_line_stops };
    match layout {
        None => rows.detect(titled),
        Some(Layout::List) => {
            rows.river.begin(rows.source, rows.source.place(1))?;
            rows.extend(UNLIMITED, |_| true)
        }
        Some(Layout::Lines) => {
            while !rows.gap.ends_text() {
                rows.river.begin(rows.source, rows.source.place(1))?;
                if !rows.take_whole_line(None)? {
                    rows.extend(1, |_| true)?;
                    rows.extend(UNLIMITED, same_line)?;
                }
            }
            Ok(())
        }
        Some(Layout::Counted) => rows.counted_rivers(UNLIMITED).map(drop),
        Some(Layout::Cases) => {
            let cases = rows.count()?;
            let found = rows.counted_rivers(cases.value as u64)?;
            rows.check_count(&cases, found, !rows.gap.ends_text(), "rivers")
        }
        Some(Layout::Json) => Err(rows.source.refuse_word(|_| Cause::NotJson)),
    }
}

fn same_line(gap: &Gap) -> bool {
    !gap.breaks()
}

struct Rows<'a, 'text, 'take> {
    source: &'a mut Source<'text>,
    river: &'a mut River<'take>,
    /// The gap just behind the cursor.
    gap: Gap,
    /// Empty cells before the first number: a spreadsheet's unused columns, if every row has them.
    indent: u64,
}

impl Rows<'_, '_, '_> {
    /// Reads the only three shapes that leave no doubt: one row, one column, or a count above a
    /// row. The first two gaps tell them apart, so only two numbers are ever held back.
    fn detect(&mut self, titled: bool) -> Result<()> {
        let first = self.number()?;
        self.river.begin(self.source, first.place)?;
        let after_first = self.gap;
        if after_first.ends_text() || same_line(&after_first) {
            self.river.push(self.source, &after_first, first)?;
            if self.indent > 0 && !after_first.ends_text() {
                return Err(self.source.refuse(first.place, Cause::EmptyCell));
            }
            self.extend(UNLIMITED, same_line)?;
            return self.expect_end();
        }

        if self.gap.last_line_stops < self.indent {
            return self.expect_end();
        }
        let second = self.number()?;
        if self.gap.ends_text() || self.gap.breaks() {
            self.river.push(self.source, &after_first, first)?;
            self.river.push(self.source, &after_first, second)?;
            self.extend(UNLIMITED, Gap::breaks)?;
            if !self.gap.ends_text() {
                return Err(self.river.refuse_next(self.source, &self.gap, Cause::SeveralRows));
            }
            let may_count = !titled && first.form != Form::DotThousand;
            if may_count && u64::try_from(first.value) == Ok(self.river.length() - 1) {
                return Err(self.source.refuse(first.place, Cause::CountAboveColumn(first.value)));
            }
            return Ok(());
        }

        self.river.push(self.source, &after_first, second)?;
        self.extend(UNLIMITED, same_line)?;
        self.expect_end()?;
        let (count, found) = (first.value, self.river.length());
        if u64::try_from(count) != Ok(found) {
            return Err(self.source.refuse(first.place, Cause::CountOrStone { count, found }));
        }
        Ok(())
    }

    /// Reads up to `limit` counted rivers, and returns how many there were.
    fn counted_rivers(&mut self, limit: u64) -> Result<u64> {
        let mut rivers = 0;
        while !self.gap.ends_text() && rivers < limit {
            let count = self.count()?;
            let has_own_line = self.gap.breaks();
            self.river.begin(self.source, count.place)?;
            if !self.take_whole_line(Some(count.value as u64))? {
                self.extend(count.value as u64, |_| true)?;
            }
            // Or the numbers left on the line would pass for another river.
            let overruns = has_own_line && !self.gap.ends_text() && same_line(&self.gap);
            self.check_count(&count, self.river.length(), overruns, "numbers")?;
            rivers += 1;
        }
        Ok(rivers)
    }

    fn count(&mut self) -> Result<Number> {
        let count = self.number()?;
        if count.value < 1 {
            return Err(self.source.refuse(count.place, Cause::BadCount(count.value)));
        }
        Ok(count)
    }

    fn check_count(&mut self, count: &Number, found: u64, more: bool, what: &str) -> Result<()> {
        let found = match found {
            _ if more => Number::take(self.source).map(|_| format!("more {what}"))?,
            _ if found < count.value as u64 => format!("only {found} of the {what}"),
            _ => return Ok(()),
        };
        Err(self.source.refuse(count.place, Cause::WrongCount { count: count.value, found }))
    }

    /// Takes the rest of the line as a whole river, of `length` if given, if that is quickly done.
    #[inline(always)]
    fn take_whole_line(&mut self, length: Option<u64>) -> Result<bool> {
        let is_whole = |found, next| is_break(next) && length.is_none_or(|length| length == found);
        let taken =
            !skips_cell(&self.gap, self.indent) && self.river.take_whole(self.source, is_whole)?;
        if taken {
            self.gap = Gap::skip(self.source)?;
        }
        Ok(taken)
    }

    /// Takes one number and the gap after it.
    fn number(&mut self) -> Result<Number> {
        if skips_cell(&self.gap, self.indent) {
            return Err(self.empty_cell());
        }
        let number = Number::take(self.source)?;
        self.gap = Gap::skip(self.source)?;
        Ok(number)
    }

    fn extend(&mut self, limit: u64, belongs: impl Fn(&Gap) -> bool) -> Result<()> {
        let indent = self.indent;
        let continues = |gap: &Gap| belongs(gap) && !skips_cell(gap, indent);
        self.gap = self.river.extend(self.source, self.gap, limit, continues)?;
        if !self.gap.ends_text() && self.river.length() < limit && belongs(&self.gap) {
            return Err(self.empty_cell());
        }
        Ok(())
    }

    fn expect_end(&mut self) -> Result<()> {
        if self.gap.ends_text() {
            return Ok(());
        }
        let next = Number::take(self.source)?;
        Err(self.source.refuse(next.place, Cause::SeveralRows))
    }

    fn empty_cell(&mut self) -> Error {
        match Number::take(self.source) {
            Ok(number) => self.source.refuse(number.place, Cause::EmptyCell),
            Err(no_number) => no_number,
        }
    }
}

/// Whether an empty cell lies in `gap`, in rows that begin with `indent` unused ones.
fn skips_cell(gap: &Gap, indent: u64) -> bool {
    let tabs_alone = gap.stops == 0 && gap.last_line_tabs > 1;
    gap.blank_cell
        || if gap.breaks() { gap.last_line_stops != indent } else { gap.stops > 1 || tabs_alone }
}
