//! One word as an exact whole number, never by way of a float.

use super::{
    Result,
    gap::wide_space,
    run,
    source::{MAX_TOKEN, Place, Source, first_line},
};
use crate::error::{Cause, quote};

/// A number as it stood in the text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Number {
    pub(super) value: i64,
    pub(super) form: Form,
    pub(super) place: Place,
}

/// How a number was written, as far as that bears on thousands marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Digits with no needless zero in front, perhaps after a minus.
    Plain,
    /// Three digits, the first of them 0, as in the tail of `1,000`.
    ZeroLed,
    /// Ending in `.000`.
    DotThousand,
    #[default]
    Other,
}

impl Number {
    /// Takes the word at the cursor, which may be quoted.
    #[inline(always)]
    pub(super) fn take(source: &mut Source) -> Result<Self> {
        let Some((value, length)) = run::plain_number(source.token_ahead()?) else {
            return Self::take_any(source);
        };
        let place = source.place(length);
        source.skip(length);
        Ok(Self { value, form: Form::Plain, place })
    }

    fn take_any(source: &mut Source) -> Result<Self> {
        let ahead = source.token_ahead()?;
        let quoted = quoted(ahead);
        let length = quoted.map_or_else(|| word_length(ahead), |inside| inside.len() + 2);
        let parsed = match quoted {
            _ if length > MAX_TOKEN && !ahead.contains(&0) => Err(Cause::LongToken),
            Some(cell) => parse_cell(cell),
            None if length == 0 => Err(Cause::StrayBracket),
            None => parse(&ahead[..length]),
        };
        let place = source.place(length);
        let (value, form) = parsed.map_err(|cause| source.refuse(place, cause))?;
        source.skip_text(length);
        Ok(Self { value, form, place })
    }
}

/// What is inside the quotes that `text` begins with, if they make a whole word on one line.
fn quoted(text: &[u8]) -> Option<&[u8]> {
    let (&mark, rest) = text.split_first().filter(|(mark, _)| matches!(mark, b'"' | b'\''))?;
    let length = rest.iter().position(|&byte| byte == mark)?;
    let (inside, after) = (&rest[..length], &rest[length + 1..]);
    let ends = after.first().is_none_or(|&byte| ends_word(byte)) || wide_space(after).is_some();
    (ends && first_line(inside) == inside).then_some(inside)
}

#[inline(always)]
pub(super) fn ends_word(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut rest) = ([false; 256], b" \t\n\r,;#[](){}".as_slice());
        while let [byte, others @ ..] = rest {
            (table[*byte as usize], rest) = (true, others);
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The length of the word that `text` begins with. A word may begin with `#`.
pub(super) fn word_length(text: &[u8]) -> usize {
    let start = usize::from(text.starts_with(b"#"));
    let ends = |&index: &usize| ends_word(text[index]) || wide_space(&text[index..]).is_some();
    (start..text.len()).find(ends).unwrap_or(text.len())
}

/// Whether `word` is what a spreadsheet, in any language, or a program writes for no value.
pub(super) fn is_missing(word: &[u8]) -> bool {
    let names = ["nan", "na", "n/a", "<na>", "null", "none", "inf", "-inf", "#na", "#nv", "#n/a"];
    let shouts = word.len() > 2 && !word.iter().any(u8::is_ascii_lowercase);
    names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        || word.starts_with(b"Err:")
        || word.starts_with(b"#")
            && (shouts && word.iter().any(|byte| b"/!?".contains(byte))
                || word.len() > 2 && word.ends_with(b"!") && word[1].is_ascii_alphabetic())
}

/// Parses a whole cell, which may have spaces around its number. A cell shows where its number
/// ends, so no gap beside it is a thousands mark.
pub(super) fn parse_cell(cell: &[u8]) -> Result<(i64, Form), Cause> {
    let word = str::from_utf8(cell).map_or(cell, |cell| cell.trim().as_bytes());
    let (value, form) = parse(word)?;
    Ok((value, if form == Form::DotThousand { form } else { Form::Other }))
}

fn parse(word: &[u8]) -> Result<(i64, Form), Cause> {
    let Some(parts) = Parts::split(word) else {
        return Err(why_no_number(word));
    };
    let value = parts.value().map_err(|cause| cause(quote(word)))?;
    let form = match parts {
        Parts { exponent: Some(_), .. } => Form::Other,
        Parts { fraction: b"000", .. } => Form::DotThousand,
        Parts { whole: [b'0', _, _], .. } if word.len() == 3 => Form::ZeroLed,
        Parts { whole: [b'0', _, ..], .. } => Form::Other,
        Parts { fraction: [], .. } => Form::Plain,
        _ => Form::Other,
    };
    Ok((value, form))
}

fn why_no_number(word: &[u8]) -> Cause {
    let Some(text) = str::from_utf8(word).ok().filter(|text| !text.contains('\0')) else {
        return Cause::NotText;
    };
    let groups: Vec<_> = text.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let numeric = groups.iter().all(|group| group.parse::<i64>().is_ok());
    match groups[..] {
        [""] => Cause::EmptyCell,
        _ if is_missing(word) => Cause::Missing(quote(word)),
        [_, second, ..] if numeric && second.len() == 3 => Cause::Thousands(quote(word)),
        [_, _] if numeric && text.contains(',') => Cause::DecimalComma(quote(word)),
        _ => Cause::Word(quote(word)),
    }
}

/// The digits of `-12.50e+3`.
#[derive(Clone, Copy)]
struct Parts<'a> {
    negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: Option<i32>,
}

impl<'a> Parts<'a> {
    fn split(word: &'a [u8]) -> Option<Self> {
        let digits = |text: &'a [u8]| {
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
        };
        let after_minus = word.strip_prefix(b"-").or_else(|| word.strip_prefix("−".as_bytes()));
        let (whole, rest) = digits(after_minus.or(word.strip_prefix(b"+")).unwrap_or(word));
        let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), digits);
        let exponent = match rest {
            [] => None,
            [b'e' | b'E', exponent @ ..] => Some(str::from_utf8(exponent).ok()?.parse().ok()?),
            _ => return None,
        };
        let negative = after_minus.is_some();
        (whole.len() + fraction.len() > 0).then_some(Self { negative, whole, fraction, exponent })
    }

    /// An exponent may only move the point among digits that are written. Had it to supply zeros,
    /// as in `1.23457E+11`, they could stand for any digits.
    fn value(self) -> Result<i64, fn(String) -> Cause> {
        let digits = || self.whole.iter().chain(self.fraction).map(|digit| i64::from(digit - b'0'));
        let point = self.whole.len() as i64 + i64::from(self.exponent.unwrap_or(0));
        let point = usize::try_from(point).unwrap_or(0);
        if digits().skip(point).any(|digit| digit != 0) {
            return Err(Cause::Fraction);
        }
        let sign = if self.negative { -1 } else { 1 };
        let value = digits()
            .take(point)
            .try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(sign * digit));
        match value {
            None => Err(Cause::OutOfRange),
            Some(value) if value != 0 && point > digits().count() => Err(Cause::Rounded),
            Some(value) => Ok(value),
        }
    }
}
