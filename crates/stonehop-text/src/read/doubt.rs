//! Whether a separator or a point may really be a thousands mark or a decimal comma.
//!
//! `1,500` is two numbers in `[2,1,500,4]` and may be one in `[2, 1,500, 4]`. The river as a whole
//! decides: a mark is in doubt if it *always* stands where it could be part of a number, while
//! something else separates numbers too.

use super::{
    gap::{COMMA, Gap, LINE_BREAK, NO_BREAK_SPACE, SEMICOLON, SPACE, TAB},
    number::{Form, Number},
    source::Place,
};
use crate::error::Cause;

/// The gaps that may be a thousands mark, each with the other kinds of gap that put it in doubt.
/// Spaces, tabs and line breaks mix freely in aligned text.
const MARKS: [(char, u8); 3] =
    [(',', u8::MAX), (' ', COMMA | SEMICOLON), ('\u{a0}', !NO_BREAK_SPACE)];
const TIGHT_COMMA: usize = 0;
/// An `i64` has no more thousands marks than this.
const MOST_MARKS: u8 = 6;

/// What has been seen of one use of one mark.
#[derive(Clone, Copy, Default)]
enum Evidence {
    #[default]
    Unseen,
    /// It could always have been inside a number, and first between these two.
    Suspect(i64, i64, Place),
    /// It has stood where it can only separate.
    Cleared,
}

impl Evidence {
    fn note(&mut self, plausible: bool, before: &Number, after: &Number) {
        match self {
            _ if !plausible => *self = Self::Cleared,
            Self::Unseen => {
                *self = Self::Suspect(before.value, after.value, before.place.through(after.place));
            }
            _ => {}
        }
    }
}

/// The evidence in one river.
#[derive(Default)]
pub(super) struct Doubts {
    thousands: [Evidence; 3],
    decimal_comma: Evidence,
    /// For each mark, the kinds of all the gaps that were something else.
    other_gaps: [u8; 3],
    /// The mark in the last gap, and how many gaps in a row it has filled.
    streak: (Option<usize>, u8),
    /// The first number such as `1.000`, and whether any number lacks that ending.
    dotted: Option<Number>,
    undotted: bool,
}

impl Doubts {
    /// Notes how one number is written.
    #[inline(always)]
    pub(super) fn note_number(&mut self, number: &Number) {
        if number.form != Form::DotThousand {
            self.undotted = true;
        } else if (1..1000).contains(&number.value.unsigned_abs()) {
            self.dotted.get_or_insert(*number);
        }
    }

    /// Notes a gap between two numbers. One as in `1,000` is refused at once.
    #[inline(always)]
    pub(super) fn note_gap(
        &mut self,
        before: &Number,
        gap: &Gap,
        after: &Number,
    ) -> Result<(), (Place, Cause)> {
        let mark = mark_of(gap);
        for (index, others) in self.other_gaps.iter_mut().enumerate() {
            *others |= if mark == Some(index) { 0 } else { gap.kinds };
        }
        let streak = if mark == self.streak.0 { self.streak.1.saturating_add(1) } else { 1 };
        self.streak = (mark, streak);
        let Some(mark) = mark else { return Ok(()) };

        let leads = before.form == Form::Plain && (1..1000).contains(&before.value.unsigned_abs());
        if leads && after.form == Form::ZeroLed {
            let text = format!("{}{}{:03}", before.value, MARKS[mark].0, after.value);
            return Err((before.place.through(after.place), Cause::Thousands(text)));
        }
        let follows = (100..1000).contains(&after.value);
        self.thousands[mark].note(leads && follows && streak <= MOST_MARKS, before, after);
        if mark == TIGHT_COMMA {
            self.decimal_comma.note(streak == 1 && after.value >= 0, before, after);
        }
        Ok(())
    }

    /// Whether more gaps like the last, between plain numbers, would add nothing to the evidence.
    #[inline(always)]
    pub(super) fn settled(&self) -> bool {
        let cleared = |evidence| matches!(evidence, Evidence::Cleared);
        self.streak.0.is_none_or(|mark| {
            cleared(self.thousands[mark]) && (mark != TIGHT_COMMA || cleared(self.decimal_comma))
        })
    }

    /// Fails if a doubt remains in a river of `length` numbers.
    pub(super) fn resolve(&self, length: u64) -> Result<(), (Place, Cause)> {
        if let Some(number) = self.dotted.filter(|_| self.undotted || length == 1) {
            return Err((number.place, Cause::Thousands(format!("{}.000", number.value))));
        }
        for (index, (mark, rivals)) in MARKS.into_iter().enumerate() {
            if let Evidence::Suspect(before, after, place) = self.thousands[index]
                && self.other_gaps[index] & rivals != 0
            {
                return Err((place, Cause::Thousands(format!("{before}{mark}{after}"))));
            }
        }
        // Where the comma is decimal, spreadsheets separate cells by semicolons or tabs alone.
        if let Evidence::Suspect(before, after, place) = self.decimal_comma
            && matches!(self.other_gaps[TIGHT_COMMA] & !LINE_BREAK, SEMICOLON | TAB)
        {
            return Err((place, Cause::DecimalComma(format!("{before},{after}"))));
        }
        Ok(())
    }
}

/// The index in [`MARKS`] of a gap that is one mark and nothing else.
#[inline(always)]
fn mark_of(gap: &Gap) -> Option<usize> {
    match (gap.kinds, gap.length) {
        (COMMA, 1) => Some(TIGHT_COMMA),
        (SPACE, 1) => Some(1),
        (NO_BREAK_SPACE, 2 | 3) => Some(2),
        _ => None,
    }
}
