//! The calls of a [`Puzzle`]. Each one passes the river to the right solver.

use crate::{
    Answer, Error, Method, Options, Puzzle, Trace, Verdict, frog, jump, memory, meter::Meter,
};

impl Puzzle {
    /// Whether the river can be crossed, without the evidence.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate), and [`Error::MemoryBudget`], [`Error::OutOfMemory`]
    /// or [`Error::Cancelled`].
    pub fn can_cross(self, river: &[i64], options: &Options) -> Result<bool, Error> {
        match self {
            Self::Frog => frog::solver::can_cross(river, options),
            Self::Jump => {
                let mut scan = jump::Scan::new();
                feed_in_pieces(river, options, |piece| scan.feed(piece))?;
                scan.finish()
            }
        }
    }

    /// The answer with its evidence.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate), and [`Error::MemoryBudget`], [`Error::OutOfMemory`]
    /// or [`Error::Cancelled`].
    pub fn solve(self, river: &[i64], options: &Options) -> Result<Answer, Error> {
        match self {
            Self::Frog => frog::solver::solve(river, options),
            Self::Jump => self.fewest(river, options),
        }
    }

    /// Like [`solve`](Self::solve), but the route has the fewest jumps.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate), and [`Error::MemoryBudget`], [`Error::OutOfMemory`]
    /// or [`Error::Cancelled`].
    pub fn fewest(self, river: &[i64], options: &Options) -> Result<Answer, Error> {
        match self {
            Self::Frog => frog::solver::fewest(river, options),
            Self::Jump => {
                let mut scan = jump::RouteScan::new(options);
                feed_in_pieces(river, options, |piece| scan.feed(piece))?;
                scan.finish()
            }
        }
    }

    /// Every stone that some legal route lands on, in ascending order, including the first.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate), and [`Error::MemoryBudget`], [`Error::OutOfMemory`] or
    /// [`Error::Cancelled`].
    pub fn reachable(self, river: &[i64], options: &Options) -> Result<Vec<i64>, Error> {
        match self {
            Self::Frog => frog::solver::reachable(river, options),
            Self::Jump => {
                let mut scan = jump::Scan::new();
                feed_in_pieces(river, options, |piece| scan.feed(piece))?;
                let count = scan.reached()? as usize;
                options.afford(count * size_of::<i64>())?;
                memory::collect((0..count).map(|index| index as i64))
            }
        }
    }

    /// Checks that `river` is a river of this puzzle, without solving it.
    ///
    /// # Errors
    ///
    /// Those of [`frog::validate`] or [`jump::validate`].
    pub fn validate(self, river: &[i64]) -> Result<(), Error> {
        match self {
            Self::Frog => frog::validate(river),
            Self::Jump => jump::validate(river),
        }
    }

    /// Whether `route` is a legal crossing of `river`.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate). An illegal route is a [`Verdict`], not an error.
    pub fn verify(self, river: &[i64], route: &[i64]) -> Result<Verdict, Error> {
        match self {
            Self::Frog => frog::verify(river, route),
            Self::Jump => jump::verify(river, route),
        }
    }

    /// Like [`solve`](Self::solve), but with one of this puzzle's [`methods`](Self::methods).
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), and [`Error::NoSuchMethod`] or [`Error::StepBudget`].
    ///
    /// ```
    /// use stonehop::{Method, Options, Puzzle};
    ///
    /// let answer = Puzzle::Jump.solve_by(Method::Backtrack, &[2, 3, 1, 1, 4], &Options::default())?;
    /// assert_eq!(answer.route(), Some(&[0, 1, 2, 3, 4][..]));
    /// # Ok::<(), stonehop::Error>(())
    /// ```
    pub fn solve_by(
        self,
        method: Method,
        river: &[i64],
        options: &Options,
    ) -> Result<Answer, Error> {
        match method {
            Method::Fast => self.solve(river, options),
            _ => self.trace(method, river, 0, options)?.answer,
        }
    }

    /// Runs a textbook method and keeps its first `keep` steps and its last `keep`.
    ///
    /// A method that exceeds a budget still gives a trace, with the error as its
    /// [`answer`](Trace::answer).
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate), and [`Error::NoSuchMethod`], [`Error::OutOfMemory`]
    /// or [`Error::Cancelled`]. [`Method::Fast`] gives [`Error::NotTraced`].
    ///
    /// ```
    /// use stonehop::{Method, Options, Puzzle, Step};
    ///
    /// let trace = Puzzle::Jump.trace(Method::Greedy, &[2, 3, 1, 1, 4], 10, &Options::default())?;
    /// assert_eq!(trace.step_count, 2);
    /// assert!(matches!(trace.steps[1], (2, Step::Sweep { i: 1, farthest: 4, .. })));
    /// # Ok::<(), stonehop::Error>(())
    /// ```
    pub fn trace(
        self,
        method: Method,
        river: &[i64],
        keep: usize,
        options: &Options,
    ) -> Result<Trace, Error> {
        let run = match (self, method) {
            (_, Method::Fast) => return Err(Error::NotTraced),
            (Self::Frog, Method::Backtrack) => frog::search::backtrack,
            (Self::Frog, Method::Memo) => frog::search::memo,
            (Self::Frog, Method::Table) => frog::table::table,
            (Self::Jump, Method::Backtrack) => jump::backtrack::backtrack,
            (Self::Jump, Method::Table) => jump::table::table,
            (Self::Jump, Method::Greedy) => jump::greedy::greedy,
            _ => return Err(Error::NoSuchMethod { puzzle: self, method }),
        };
        let river = match self {
            Self::Frog => frog::distinct(river)?,
            Self::Jump => jump::validate(river).map(|()| river.into())?,
        };
        let mut meter = Meter::new(self, method, keep, options);
        match run(&river, &mut meter) {
            Err(error @ (Error::Cancelled | Error::OutOfMemory)) => Err(error),
            outcome => {
                meter.finish(outcome.map(|outcome| Answer { stone_count: river.len(), outcome }))
            }
        }
    }
}

/// Gives `river` to `feed` a few milliseconds' worth at a time, reporting progress in between.
fn feed_in_pieces(
    river: &[i64],
    options: &Options,
    mut feed: impl FnMut(&[i64]) -> Result<(), Error>,
) -> Result<(), Error> {
    const PIECE: usize = 1 << 21;
    for (index, piece) in river.chunks(PIECE).enumerate() {
        if index > 0 {
            options.report((index * PIECE) as f64 / river.len() as f64)?;
        }
        feed(piece)?;
    }
    Ok(())
}
