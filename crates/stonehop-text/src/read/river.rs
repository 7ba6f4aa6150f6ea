//! The river being read: its numbers are checked, gathered and handed on in pieces.

use fearless_simd::Level;

use super::{
    Content, Piece, Reading, Result,
    doubt::Doubts,
    gap::Gap,
    number::{Form, Number},
    run::{OVERSHOOT, Run, Separator},
    source::{Place, Source},
};
use crate::{Error, error::Cause};

/// Numbers in a piece: 16 KiB, so that it is still in the first-level cache when it is used.
const PIECE: usize = 2048;

pub(super) struct River<'a> {
    content: Content,
    only_one: bool,
    /// The vector instructions for runs. Without any, there are no runs: tests compare the two.
    level: Option<Level>,
    take: &'a mut dyn FnMut(Piece) -> Result<()>,
    piece: Vec<i64>,
    filled: usize,
    begun: bool,
    length: u64,
    last: Number,
    doubts: Doubts,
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
            piece: vec![0; PIECE + OVERSHOOT],
            filled: 0,
            begun: false,
            length: 0,
            last: Number::default(),
            doubts: Doubts::default(),
            unsorted: None,
        }
    }

    /// How many numbers it has so far.
    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// Begins a river at `place`. Only now does the one before it end, so that a lone river with
    /// a damaged tail gets no answer.
    pub(super) fn begin(&mut self, source: &Source, place: Place) -> Result<()> {
        if self.begun {
            if self.only_one {
                return Err(source.refuse(place, Cause::SecondRiver));
            }
            self.finish(source)?;
            (self.length, self.doubts) = (0, Doubts::default());
        }
        self.begun = true;
        Ok(())
    }

    /// Ends the river.
    pub(super) fn finish(&mut self, source: &Source) -> Result<()> {
        self.resolve_doubts(source)?;
        self.unsorted.take().map_or(Ok(()), Err)?;
        let numbers = &self.piece[..std::mem::take(&mut self.filled)];
        (self.take)(Piece { numbers, ends_river: true })
    }

    fn resolve_doubts(&self, source: &Source) -> Result<()> {
        self.doubts.resolve(self.length).map_err(|(place, cause)| source.refuse(place, cause))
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
        self.piece[self.filled] = number.value;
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
                && self.doubts.settled()
            {
                self.take_run(source, separator, level, limit)?;
            }
            gap = Gap::skip(source)?;
        }
        Ok(gap)
    }

    /// Adds the plain numbers that follow, each after `separator`.
    #[inline(always)]
    fn take_run(
        &mut self,
        source: &mut Source,
        separator: Separator,
        level: Level,
        limit: u64,
    ) -> Result<()> {
        loop {
            self.make_room()?;
            let (floor, ascends, eager) = (self.floor(), self.ascends(), self.length > 64);
            let run = Run { separator, level, floor, ascends, eager };
            let wanted = PIECE - self.filled;
            let allowed = (limit - self.length).min((wanted + OVERSHOOT) as u64) as usize;
            let room = &mut self.piece[self.filled..][..allowed];
            let Some((count, last)) = run.take(source, room, wanted)? else { return Ok(()) };
            self.filled += count;
            self.length += count as u64;
            self.last = last;
            if count < wanted {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, source: &Source, gap: &Gap, number: &Number) -> Result<()> {
        self.doubts.note_number(number);
        if self.length == 0 {
            return Ok(());
        }
        let noted = self.doubts.note_gap(&self.last, gap, number);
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
            (self.take)(Piece { numbers: &self.piece[..PIECE], ends_river: false })?;
            self.piece.copy_within(PIECE..self.filled, 0);
            self.filled -= PIECE;
        }
        Ok(())
    }
}
