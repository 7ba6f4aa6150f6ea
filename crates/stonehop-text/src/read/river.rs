//! The river being read: its numbers are checked, gathered and handed on in pieces.

use fearless_simd::Level;

use super::{
    Content, Piece, Reading, Result,
    doubt::Doubts,
    gap::Gap,
    number::{Form, Number},
    run::{OVERSHOOT, Run, Separator, plain_number},
    source::{MAX_TOKEN, Place, Source},
};
use crate::{Error, error::Cause};

/// Numbers in a piece: 16 KiB, so that it is still in the first-level cache when it is used.
const PIECE: usize = 2048;

/// Room for a piece, aligned so that no vector load straddles two cache lines.
#[repr(align(64))]
struct Aligned([i64; PIECE + OVERSHOOT]);

pub(super) struct River<'a> {
    content: Content,
    only_one: bool,
    /// The vector instructions for runs. Without any, there are no runs: tests compare the two.
    level: Option<Level>,
    take: &'a mut dyn FnMut(Piece) -> Result<()>,
    piece: Box<Aligned>,
    filled: usize,
    begun: bool,
    length: u64,
    last: Number,
    /// Absent until a number takes the ordinary path.
    doubts: Option<Doubts>,
    /// It waits for the river's end, since a misread layout or thousands mark may be its cause.
    unsorted: Option<Error>,
}

impl<'a> River<'a> {
    pub(super) fn new(
        reading: &Reading,
        level: Option<Level>,
        take: &'a mut dyn FnMut(Piece) -> Result<()>,
    ) -> Self {
        Self {
            content: reading.content,
            only_one: reading.only_one,
            level,
            take,
            piece: Box::new(Aligned([0; PIECE + OVERSHOOT])),
            filled: 0,
            begun: false,
            length: 0,
            last: Number::default(),
            doubts: None,
            unsorted: None,
        }
    }

    /// How many numbers it has so far.
    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// Begins a river at `place`. Only now does the one before it end, so that a lone river with
    /// a damaged tail gets no answer.
    #[inline(always)]
    pub(super) fn begin(&mut self, source: &Source, place: Place) -> Result<()> {
        if self.begun {
            if self.only_one {
                return Err(source.refuse(place, Cause::SecondRiver));
            }
            self.finish(source)?;
            (self.length, self.doubts) = (0, None);
        }
        self.begun = true;
        Ok(())
    }

    /// Ends the river.
    #[inline(always)]
    pub(super) fn finish(&mut self, source: &Source) -> Result<()> {
        self.resolve_doubts(source)?;
        self.unsorted.take().map_or(Ok(()), Err)?;
        let numbers = &self.piece.0[..std::mem::take(&mut self.filled)];
        (self.take)(Piece { numbers, ends_river: true })
    }

    #[inline(always)]
    fn resolve_doubts(&self, source: &Source) -> Result<()> {
        let Some(doubts) = &self.doubts else { return Ok(()) };
        doubts.resolve(self.length).map_err(|(place, cause)| source.refuse(place, cause))
    }

    /// Refuses the number at the cursor for `cause`, unless it has a fault that explains more.
    pub(super) fn refuse_next(&mut self, source: &mut Source, gap: &Gap, cause: Cause) -> Error {
        let mut look = || {
            let number = Number::take(source)?;
            self.note(source, gap, &number)?;
            self.resolve_doubts(source)?;
            Ok(source.refuse(number.place, cause.clone()))
        };
        look().unwrap_or_else(|fault| fault)
    }

    /// Adds a number, which came after `gap`.
    #[inline(always)]
    pub(super) fn push(&mut self, source: &Source, gap: &Gap, number: Number) -> Result<()> {
        self.note(source, gap, &number)?;
        if number.value < self.floor() {
            self.breach(source, &number)?;
        }
        self.make_room()?;
        self.piece.0[self.filled] = number.value;
        self.filled += 1;
        self.length += 1;
        self.last = number;
        Ok(())
    }

    /// Adds numbers, from the one after `gap`, for as long as the gap before each `belongs` and
    /// the river is shorter than `limit`. Returns the gap at which it stopped.
    ///
    /// `belongs` must judge equal gaps alike, for a run of them is taken without asking again.
    pub(super) fn extend(
        &mut self,
        source: &mut Source,
        mut gap: Gap,
        limit: u64,
        belongs: impl Fn(&Gap) -> bool,
    ) -> Result<Gap> {
        while !gap.ends_text() && self.length < limit && belongs(&gap) {
            let separator = Separator::behind(source, &gap);
            let number = Number::take(source)?;
            self.push(source, &gap, number)?;
            if let (Some(separator), Some(level)) = (separator, self.level)
                && self.length > 1
                && number.form == Form::Plain
                && self.doubts.as_ref().is_some_and(Doubts::settled)
            {
                self.take_run(source, separator, level, limit)?;
            }
            gap = Gap::skip(source)?;
        }
        Ok(gap)
    }

    /// Adds the plain numbers that follow, each after `separator`.
    fn take_run(
        &mut self,
        source: &mut Source,
        separator: Separator,
        level: Level,
        limit: u64,
    ) -> Result<()> {
        loop {
            self.make_room()?;
            let run = Run { separator, level, floor: self.floor(), ascends: self.ascends() };
            let wanted = PIECE - self.filled;
            let allowed = (limit - self.length).min((wanted + OVERSHOOT) as u64) as usize;
            source.ahead(MAX_TOKEN)?;
            let (window, cursor) = source.window();
            let taken =
                run.take(window, cursor, &mut self.piece.0[self.filled..][..allowed], wanted);
            if taken.count > 0 {
                self.filled += taken.count;
                self.length += taken.count as u64;
                self.last.value = self.piece.0[self.filled - 1];
                self.last.place = taken.pass(source, separator);
            }
            if taken.count < wanted {
                return Ok(());
            }
        }
    }

    /// Takes a whole river just begun, if it is one short run on one line, and `is_whole` given its
    /// length and the byte after it. Otherwise nothing changes. With one separator and only plain
    /// numbers it can raise no doubt, so a file of many short rivers is spared that bookkeeping.
    #[inline(always)]
    pub(super) fn take_whole(
        &mut self,
        source: &mut Source,
        is_whole: impl Fn(u64, u8) -> bool,
    ) -> Result<bool> {
        source.ahead(MAX_TOKEN)?;
        let (window, cursor) = source.window();
        let (Some(level), Some((first, length))) = (self.level, plain_number(&window[cursor..]))
        else {
            return Ok(false);
        };
        let (end, ascends) = (cursor + length, self.ascends());
        let (separator, floor) = (Separator::guess(&window[end..]), self.floor());
        let run = Run { separator, level, floor: if ascends { first } else { floor }, ascends };
        self.piece.0[0] = first;
        let taken = run.take(window, end, &mut self.piece.0[1..PIECE], PIECE);
        let whole = first >= floor && is_whole(1 + taken.count as u64, window[taken.end]);
        if whole {
            self.filled = 1 + taken.count;
            self.length = self.filled as u64;
            source.skip(taken.end - cursor);
        }
        Ok(whole)
    }

    #[inline(always)]
    fn note(&mut self, source: &Source, gap: &Gap, number: &Number) -> Result<()> {
        let doubts = self.doubts.get_or_insert_default();
        doubts.note_number(number);
        if self.length == 0 {
            return Ok(());
        }
        let noted = doubts.note_gap(&self.last, gap, number);
        noted.map_err(|(place, cause)| source.refuse(place, cause))
    }

    fn ascends(&self) -> bool {
        self.content == Content::Positions && self.unsorted.is_none()
    }

    /// The least that the next number may be.
    #[inline(always)]
    fn floor(&self) -> i64 {
        match self.content {
            Content::Reaches => 0,
            _ if self.ascends() && self.length > 0 => self.last.value,
            _ => i64::MIN,
        }
    }

    #[cold]
    fn breach(&mut self, source: &Source, number: &Number) -> Result<()> {
        if self.content == Content::Reaches {
            return Err(source.refuse(number.place, Cause::NegativeReach(number.value)));
        }
        let cause = Cause::Unsorted { position: number.value, previous: self.last.value };
        self.unsorted = Some(source.refuse(number.place, cause));
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<()> {
        if self.filled >= PIECE {
            (self.take)(Piece { numbers: &self.piece.0[..PIECE], ends_river: false })?;
            self.piece.0.copy_within(PIECE..self.filled, 0);
            self.filled -= PIECE;
        }
        Ok(())
    }
}
