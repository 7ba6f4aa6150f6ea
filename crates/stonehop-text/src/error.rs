//! Why a text was not read: the place, the cause and the fix.

use std::{fmt, io};

/// Why reading stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a river, or may be more than one thing.
    #[error(transparent)]
    Refused(#[from] Box<Refusal>),
}

/// A fault in the text. It displays as several lines, with no control character from the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Refusal {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    pub(crate) cause: Cause,
    /// Absent if the place has long since streamed by.
    pub(crate) excerpt: Option<Excerpt>,
}

/// Part of a line, divided at the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) before: String,
    pub(crate) fault: String,
    pub(crate) after: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)?;
        if let Some(Excerpt { before, fault, after }) = &self.excerpt {
            let number = self.line.to_string();
            let margin = " ".repeat(number.len());
            let indent = " ".repeat(before.chars().count());
            let carets = "^".repeat(fault.chars().count().max(1));
            write!(f, "\n  {number} | {before}{fault}{after}\n  {margin} | {indent}{carets}")?;
        }
        write!(f, "\nhelp: {}", self.cause.fix())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    // One value.
    #[error("`{0}` is not a number")]
    Word(String),
    #[error("`{0}` is not a whole number")]
    Fraction(String),
    #[error("`{0}` is out of range")]
    OutOfRange(String),
    #[error("`{0}` may have been rounded: its last digits are not written")]
    Rounded(String),
    #[error("`{0}` stands for a missing value")]
    Missing(String),
    #[error("`{0}` may be one number with a thousands mark")]
    Thousands(String),
    #[error("`{0}` may be one number with a decimal comma")]
    DecimalComma(String),
    #[error("a number follows an empty cell")]
    EmptyCell,
    #[error("this runs past the limit of 4 KiB for one token")]
    LongToken,
    #[error("this is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    NotText,

    // The puzzles' rules.
    #[error("stone {position} comes after stone {previous}, but positions must ascend")]
    Unsorted { position: i64, previous: i64 },
    #[error("the reach {0} is negative")]
    NegativeReach(i64),
    #[error("there are no stones")]
    NoStones,
    #[error("there are no stones: `{0}` is not a number, so its line was taken for a title")]
    OnlyTitle(String),
    #[error("a second list begins here, but only one river or route can be given")]
    SecondRiver,

    // Rows.
    #[error("there are several rows, and some have several numbers")]
    SeveralRows,
    #[error("the lone {count} looks like a count, but the next line has {found} numbers")]
    CountOrStone { count: i64, found: u64 },
    #[error("the first number, {0}, may be a stone or the count of the rest")]
    CountAboveColumn(i64),
    #[error("the count is {count}, but {found} follow")]
    WrongCount { count: i64, found: String },
    #[error("a count must be at least 1, and this one is {0}")]
    BadCount(i64),

    // Brackets.
    #[error("this `{0}` has no closing `{1}`")]
    Unclosed(char, char),
    #[error("expected `{expected}` but found `{found}`")]
    Expected { expected: char, found: String },
    #[error("brackets are nested past the limit of 8")]
    TooDeep,
    #[error("`{0}` stands outside the brackets of a list")]
    OutsideList(String),
    #[error("bare numbers and brackets are mixed")]
    StrayBracket,
    #[error("--layout json needs a bracketed list")]
    NotJson,
    #[error("this object must have exactly one array named {0}")]
    WrongKeys(&'static str),

    // Tables.
    #[error("no header has the column `{name}`; the header seems to be `{header}`")]
    NoSuchName { name: String, header: String },
    #[error("no row has a number in column {0}")]
    NoSuchColumn(usize),
    #[error("more than one column is named `{0}`")]
    RepeatedName(String),
    #[error("this row has more cells than the first row's {0}")]
    WideRow(usize),
    #[error("this looks like a total, not a stone")]
    TotalRow,
    #[error("this line runs past the limit of 64 KiB for a table's first lines")]
    LongHeader,
}

impl Cause {
    fn fix(&self) -> &'static str {
        match self {
            Self::Word(_) => "remove it, or put # before a comment; for a table, use --column",
            Self::Fraction(_) => "stones are whole numbers, written without thousands marks",
            Self::OutOfRange(_) => "numbers run from -9223372036854775808 to 9223372036854775807",
            Self::Rounded(_) => "write every digit; in a spreadsheet, format the cells as numbers",
            Self::Missing(_) | Self::EmptyCell => "fill in the value, or remove the cell",
            Self::Thousands(_) | Self::DecimalComma(_) => {
                "write whole numbers in plain digits, with the same separator between them all"
            }
            Self::LongToken => "put spaces or commas between the numbers",
            Self::NotText => "save the file as plain text or CSV, in UTF-8",
            Self::Unsorted { .. } => "correct the position, or use --sort",
            Self::NegativeReach(_) => "a reach is 0 or more; positions belong to the frog puzzle",
            Self::NoStones => "give at least one number, as in 0 1 3 or [0, 1, 3]",
            Self::OnlyTitle(_) => "remove the word; for a table, use --column",
            Self::SecondRiver => "keep just one; only `solve` takes several rivers",
            Self::SeveralRows => {
                "use --layout lines for a river a line, --layout list for one river, \
                 --layout counted or cases\n      if there are counts, or --column for a table"
            }
            Self::CountOrStone { .. } => {
                "correct the count, or use --layout list if it is a stone, --layout lines for a \
                 river a line,\n      or --column for a table"
            }
            Self::CountAboveColumn(_) => {
                "use --layout list if it is a stone, or --layout counted if it is a count"
            }
            Self::WrongCount { .. } | Self::BadCount(_) => {
                "correct the count, or choose another --layout"
            }
            Self::Unclosed(..) => "close it; if the text was cut short, copy it again",
            Self::Expected { .. } => "correct the brackets or the JSON",
            Self::TooDeep => "give a list of numbers, or a list of such lists",
            Self::OutsideList(_) => "move it inside, remove it, or put # before a comment",
            Self::StrayBracket => "put every river in brackets of its own, or use none",
            Self::NotJson => "put the numbers in brackets, or choose another --layout",
            Self::WrongKeys(_) => "rename the array, or give the list alone",
            Self::NoSuchName { .. } | Self::NoSuchColumn(_) | Self::RepeatedName(_) => {
                "give --column a header's name, or a column's number from 1"
            }
            Self::TotalRow => "remove the row, or rename it if it is a stone",
            Self::LongHeader => "save fewer columns; for a river on one line, leave out --column",
            Self::WideRow(_) => "remove thousands marks, and quote any cell that holds a separator",
        }
    }
}

/// Someone's bytes as one line of text, with what a terminal would hide or obey made visible.
pub(crate) fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for c in String::from_utf8_lossy(bytes).chars() {
        match c {
            '\t' | '\u{a0}' => text.push(' '),
            '"' | '\'' | '\\' => text.push(c),
            _ => text.extend(c.escape_debug()),
        }
    }
    text
}

/// As [`visible`], and short enough to quote in a sentence.
pub(crate) fn quote(bytes: &[u8]) -> String {
    let mut text = visible(bytes);
    if let Some((cut, _)) = text.char_indices().nth(60) {
        text.replace_range(cut.., "…");
    }
    text
}
