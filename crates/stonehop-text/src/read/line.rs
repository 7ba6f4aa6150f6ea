//! What a line is, told from its start: a title, a label and its list, or bare numbers.
//!
//! A title is skipped unread, so whatever may be a damaged line of numbers counts as numbers, and
//! is then refused at its fault.

use super::{
    number::{is_missing, word_length},
    source::MAX_TOKEN,
};

/// What may stand between a label and its list. Any name would not do: `range(5)` is not `[5]`.
const WRAPPERS: [&str; 7] = ["", "vec!", "array", "np.array", "new int[]", "new long[]", "[]int"];

pub(super) enum Line {
    /// The text is over.
    End,
    Title,
    /// An opening bracket follows `label` bytes.
    List {
        label: usize,
    },
    /// A number, or something in a number's place, follows `label` bytes.
    Numbers {
        label: usize,
    },
}

/// Judges a line from the end of a gap. The line may have been cut just past [`MAX_TOKEN`].
pub(super) fn classify(line: &[u8]) -> Line {
    if line.is_empty() {
        return Line::End;
    }
    if let Some(label) = wrapper(line) {
        return if is_bracketed_word(line) { Line::Title } else { Line::List { label } };
    }
    let text = String::from_utf8_lossy(line);
    let first_word = &line[..word_length(line)];
    let unquoted = first_word.strip_prefix(b"\"").and_then(|word| word.strip_suffix(b"\""));
    if text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric)
        || is_missing(unquoted.unwrap_or(first_word))
        || line.contains(&0)
    {
        return Line::Numbers { label: 0 };
    }
    for (index, &sign) in line.iter().enumerate().filter(|(_, sign)| matches!(sign, b'=' | b':')) {
        let rest = line[index + 1..].trim_ascii_start();
        let rest = rest.strip_prefix("\u{a0}".as_bytes()).unwrap_or(rest);
        let label = line.len() - rest.len();
        match wrapper(rest) {
            Some(_) if sign == b':' && is_bracketed_word(rest) => {}
            Some(wrapper) => return Line::List { label: label + wrapper },
            None if count_numbers(rest) >= 2 => return Line::Numbers { label },
            None => {}
        }
    }
    let mut bracketed = line.split(|byte| b"[]{}".contains(byte)).skip(1);
    if line.len() > MAX_TOKEN
        || count_numbers(&line[first_word.len()..]) >= 3
        || bracketed.any(|inside| count_numbers(inside) >= 2)
    {
        return Line::Numbers { label: 0 };
    }
    Line::Title
}

/// Whether a line or cell reads like `about 5` or `?`. Just below a header, that is no second title.
pub(super) fn is_damaged_number(text: &[u8]) -> bool {
    let word = text.iter().take_while(|&&byte| byte.is_ascii_lowercase() || byte == b'.').count();
    let stands_in = |mark: &str| text.trim_ascii().eq_ignore_ascii_case(mark.as_bytes());
    word > 0 && count_numbers(&text[word..]) == 1
        || ["-", "–", "—", "?", "true", "false"].into_iter().any(stands_in)
}

/// Whether a line after a list is one that LeetCode prints around it.
pub(super) fn is_commentary(line: &[u8]) -> bool {
    let begins = |word: &&str| {
        line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_title = || matches!(classify(line), Line::Title);
    ["Output:", "Explanation:"].iter().any(begins)
        || (begins(&"Example ") || line.trim_ascii_end().ends_with(b"=")) && is_title()
}

/// The bracket that closes `opener`, if that is one.
pub(super) fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

/// The length of the wrapper before the opening bracket that `text` begins with.
fn wrapper(text: &[u8]) -> Option<usize> {
    let opens = |name: &&str| {
        let bracket = text.strip_prefix(name.as_bytes()).and_then(|rest| rest.first());
        bracket.is_some_and(|&bracket| closer(bracket).is_some())
    };
    WRAPPERS.into_iter().rev().find(opens).map(str::len)
}

/// Whether `text` begins as `[draft]` or `(in metres)` does.
fn is_bracketed_word(text: &[u8]) -> bool {
    let [b'[' | b'(', rest @ ..] = text else { return false };
    let length =
        rest.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b' ').count();
    let words = rest[..length].trim_ascii();
    !words.is_empty() && !is_missing(words) && rest.get(length).copied() == closer(text[0])
}

/// How many numbers `text` has, or 0 if it has anything else.
fn count_numbers(text: &[u8]) -> usize {
    let is_number = |word: &[u8]| {
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
    };
    let mut words = text.split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty());
    words.try_fold(0, |count, word| is_number(word).then_some(count + 1)).unwrap_or(0)
}
