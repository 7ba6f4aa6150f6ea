//! Where words and lines end, and which words stand for numbers.

/// Separators outside ASCII, each with the ASCII one that it stands for: spaces of several widths,
/// the byte-order mark where two files were joined, and Chinese and Japanese punctuation.
const WIDE: [(&str, u8); 3] =
    [("\u{a0}\u{202f}\u{2007}\u{2009}\u{3000}\u{feff}", b' '), ("，、", b','), ("；", b';')];

/// The character that `text` begins with, if that is valid UTF-8.
pub(super) fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The meaning and the length of the wide separator that `text` begins with.
pub(super) fn wide_separator(text: &[u8]) -> Option<(u8, usize)> {
    let first = text.first().filter(|byte| !byte.is_ascii()).and_then(|_| first_char(text))?;
    WIDE.iter().find(|(wide, _)| wide.contains(first)).map(|&(_, ascii)| (ascii, first.len_utf8()))
}

pub(super) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes at the start of `text` pass `test`.
pub(super) fn span(text: &[u8], mut test: impl FnMut(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| test(byte)).count()
}

pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..span(text, |byte| !is_break(byte))]
}

/// The line after the one that `text` begins with. Blank lines do not count.
pub(super) fn next_line(text: &[u8]) -> &[u8] {
    first_line(text[first_line(text).len()..].trim_ascii_start())
}

/// The bracket that closes `opener`, if that is one.
pub(super) fn closer(opener: u8) -> Option<u8> {
    b"[({".iter().zip(b"])}").find_map(|(&open, &close)| (open == opener).then_some(close))
}

#[inline(always)]
pub(super) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b';' | b'#')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// The word that `text` begins with. A word may begin with `#`.
pub(super) fn first_word(text: &[u8]) -> &[u8] {
    let ends = |&index: &usize| ends_word(text[index]) || wide_separator(&text[index..]).is_some();
    &text[..(span(text, |byte| byte == b'#')..text.len()).find(ends).unwrap_or(text.len())]
}

/// The name of the object key that `text` begins with, and its length with any quotes.
pub(super) fn key(text: &[u8]) -> Option<(&[u8], usize)> {
    let (name, quotes) = match *text {
        [mark @ (b'"' | b'\''), ref rest @ ..] => {
            let mut escaped = false;
            let length = rest.iter().take_while(|&&byte| !is_break(byte)).position(|&byte| {
                let ends = byte == mark && !escaped;
                escaped = byte == b'\\' && !escaped;
                ends
            })?;
            (&rest[..length], 2)
        }
        _ => (&text[..span(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_')], 0),
    };
    let colon = text[name.len() + quotes..].trim_ascii_start().starts_with(b":");
    (colon && !name.is_empty()).then_some((name, name.len() + quotes))
}

/// Whether `word` is one of the space-separated `names`, in any letter case.
pub(super) fn is_one_of(word: &[u8], names: &str) -> bool {
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether `word` is what a spreadsheet, in any language, or a program writes for no value.
pub(super) fn is_missing(word: &[u8]) -> bool {
    let shouts = !word.iter().any(u8::is_ascii_lowercase);
    is_one_of(word, "nan na n/a <na> null none inf -inf #na #nv #n/a")
        || word.starts_with(b"Err:")
        || matches!(word, [b'#', second, _, ..] if *second != b'#')
            && (shouts && word.iter().any(|byte| b"/!?".contains(byte))
                || word.ends_with(b"!") && word[1].is_ascii_alphabetic())
}

/// Whether `text` begins with a number, even a damaged or missing one, before any word or bracket.
pub(super) fn is_numeric(text: &[u8]) -> bool {
    let unquoted = text.strip_prefix(b"\"").and_then(|rest| first_word(rest).strip_suffix(b"\""));
    let word = unquoted.unwrap_or_else(|| first_word(text));
    let decides = |c: &char| c.is_alphanumeric() || "[({".contains(*c);
    String::from_utf8_lossy(text).chars().find(decides).is_some_and(char::is_numeric)
        || is_missing(word)
        || word.starts_with(b"##")
}

/// How many numbers `text` begins with, and whether it has nothing else.
pub(super) fn count_numbers(text: &[u8]) -> (usize, bool) {
    let text = String::from_utf8_lossy(text);
    let separates = |c: char| c.is_whitespace() || ",;，、；\"'−".contains(c);
    let words = text.split(separates).filter(|word| !word.is_empty());
    let count = words.clone().take_while(|word| word.parse::<f64>().is_ok()).count();
    (count, count == words.count())
}

/// Whether a line or cell reads like `about 5` or `?`. Just below a header, that is not a title.
pub(super) fn is_damaged_number(text: &[u8]) -> bool {
    let unquoted = text.strip_prefix(b"\"").and_then(|rest| rest.split(|&c| c == b'"').next());
    let text = unquoted.unwrap_or(text);
    let word = span(text, |byte| byte.is_ascii_lowercase() || byte == b'.');
    word > 0 && count_numbers(&text[word..]) == (1, true)
        || is_one_of(text.trim_ascii(), "- – — ? true false")
}
