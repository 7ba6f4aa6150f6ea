//! Bracketed lists: each innermost one is a river.

use super::{
    Content, Reading, Result,
    gap::Gap,
    line::{self, Line, closer},
    number::Number,
    object,
    river::River,
    source::{Place, Source},
};
use crate::{Error, Layout, error::Cause};

pub(super) const MAX_DEPTH: usize = 8;

/// Reads to the end of the text from the bracket of its first list.
pub(super) fn read(source: &mut Source, reading: &Reading, river: &mut River) -> Result<()> {
    if matches!(reading.layout, Some(Layout::Counted | Layout::Cases)) {
        return Err(source.refuse_word(|_| Cause::StrayBracket));
    }
    let mut lists = Lists { source, reading, river };
    while let Some(next) = Gap::skip(lists.source)?.next {
        if closer(next).is_none() {
            let line = lists.source.line()?;
            match line::classify(line) {
                _ if line::is_commentary(line) => {
                    lists.source.skip_line()?;
                    continue;
                }
                Line::List { label } => lists.source.skip_text(label),
                _ => return Err(lists.source.refuse_word(Cause::OutsideList)),
            }
        }
        lists.list(0)?;
    }
    Ok(())
}

/// An opening bracket that has been passed.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    opener: u8,
    pub(super) closer: u8,
    pub(super) place: Place,
    /// Counted from 1.
    pub(super) depth: usize,
}

impl Bracket {
    /// Passes the opening bracket at the cursor, which is inside `depth` others.
    pub(super) fn open(source: &mut Source, depth: usize) -> Result<Self> {
        let opener = source.peek()?.unwrap_or(0);
        let Some(closer) = closer(opener) else {
            return Err(source.refuse_word(|found| Cause::Expected { expected: '[', found }));
        };
        let place = source.place(1);
        if depth == MAX_DEPTH {
            return Err(source.refuse(place, Cause::TooDeep));
        }
        source.skip(1);
        Ok(Self { opener, closer, place, depth: depth + 1 })
    }

    /// Passes its closing bracket, which must be at the cursor.
    pub(super) fn close(self, source: &mut Source) -> Result<()> {
        let expected = self.closer.into();
        match source.peek()? {
            Some(byte) if byte == self.closer => {
                source.skip(1);
                Ok(())
            }
            Some(_) => Err(source.refuse_word(|found| Cause::Expected { expected, found })),
            None => Err(source.refuse(self.place, Cause::Unclosed(self.opener.into(), expected))),
        }
    }
}

struct Lists<'a, 'text, 'take> {
    source: &'a mut Source<'text>,
    reading: &'a Reading<'a>,
    river: &'a mut River<'take>,
}

impl Lists<'_, '_, '_> {
    /// Reads the list of numbers, list of lists or object at the cursor.
    fn list(&mut self, depth: usize) -> Result<()> {
        let bracket = Bracket::open(self.source, depth)?;
        let mut gap = Gap::skip(self.source)?;
        if bracket.opener == b'{' && object::at_key(self.source)? {
            self.object(bracket)?;
        } else if gap.next.and_then(closer).is_some() {
            while gap.next.and_then(closer).is_some() {
                self.list(bracket.depth)?;
                gap = Gap::skip(self.source)?;
            }
        } else {
            self.numbers(bracket, gap)?;
        }
        bracket.close(self.source)
    }

    fn numbers(&mut self, bracket: Bracket, first_gap: Gap) -> Result<()> {
        let joins = self.reading.layout == Some(Layout::List);
        if !joins || self.river.length() == 0 {
            self.river.begin(self.source, bracket.place)?;
        }
        let closes = |gap: &Gap| matches!(gap.next, Some(b']' | b')' | b'}'));
        if closes(&first_gap) && self.reading.content != Content::Route {
            return Err(self.source.refuse(bracket.place, Cause::NoStones));
        }
        if closes(&first_gap) || first_gap.ends_text() {
            return Ok(());
        }
        if first_gap.stops > 0 || first_gap.blank_cell {
            return Err(self.empty_cell());
        }
        if !joins && self.river.take_whole(self.source, |_, next| next == bracket.closer)? {
            return Ok(());
        }
        let first = Number::take(self.source)?;
        self.river.push(self.source, &Gap::default(), first)?;
        let gap = Gap::skip(self.source)?;
        let belongs = |gap: &Gap| !closes(gap) && gap.stops <= 1 && !gap.blank_cell;
        let gap = self.river.extend(self.source, gap, u64::MAX, belongs)?;
        if gap.blank_cell || !closes(&gap) && !gap.ends_text() {
            return Err(self.empty_cell());
        }
        Ok(())
    }

    fn object(&mut self, bracket: Bracket) -> Result<()> {
        let (keys, names): (&[&str], _) = match self.reading.content {
            Content::Route => (&["route"], "`route`"),
            _ => (&["stones", "nums"], "`stones` or `nums`"),
        };
        let mut found = false;
        while let Some(wanted) = object::take_key(self.source, keys)? {
            // A count may go by the same name, as in {"stones": 5, "nums": [...]}.
            if wanted && self.source.peek()? == Some(b'[') {
                if std::mem::replace(&mut found, true) {
                    return Err(self.source.refuse_word(|_| Cause::WrongKeys(names)));
                }
                self.list(bracket.depth)?;
            } else {
                object::skip_value(self.source, bracket.depth)?;
            }
            Gap::skip(self.source)?;
        }
        if !found && self.source.peek()? == Some(bracket.closer) {
            return Err(self.source.refuse(bracket.place, Cause::WrongKeys(names)));
        }
        Ok(())
    }

    fn empty_cell(&mut self) -> Error {
        self.source.refuse_word(|_| Cause::EmptyCell)
    }
}
