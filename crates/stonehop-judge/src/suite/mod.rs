//! Test suites for other judges, with a table of which test catches which mistake.

mod choose;
mod folder;
mod format;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use format::Format;
use stonehop::{Method, Options, Puzzle};

use crate::{
    cases::Case,
    mistakes::{self, Mistake},
};

/// A test catches `no-memo` if plain backtracking is still searching after this many steps.
const NO_MEMO_STEPS: u64 = 5_000_000;

/// Tests from samples to limits, half of them crossable.
#[derive(Debug)]
pub struct Suite {
    puzzle: Puzzle,
    seed: u64,
    /// The samples, then the rest by length.
    pub tests: Vec<Test>,
}

/// One test of a [`Suite`].
#[derive(Debug)]
pub struct Test {
    /// Its number and kind, such as `07-near-miss`.
    pub name: String,
    /// The river and its answer.
    pub case: Case,
    /// The mistakes that it exposes, found by running their models.
    pub catches: Vec<Catch>,
}

/// A mistake that a test exposes.
#[derive(Debug)]
pub struct Catch {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// How many of its models fail the test.
    pub failing: usize,
    /// How many models it has.
    pub models: usize,
}

/// Why a suite was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The folder has something in it, and replacing was not asked for.
    #[error("{} is not empty", .0.display())]
    NotEmpty(PathBuf),
    /// The file system refused.
    #[error("cannot write {}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A sample could not be drawn.
    #[error(transparent)]
    Picture(#[from] stonehop::Error),
}

impl Suite {
    /// Chooses the tests and runs every catalogued mistake on each.
    pub fn new(puzzle: Puzzle, seed: u64) -> Self {
        let tests = (1..).zip(choose::cases(puzzle, seed)).map(|(number, case)| Test {
            name: format!("{number:02}-{}", case.kind),
            catches: catches(puzzle, &case),
            case,
        });
        Self { puzzle, seed, tests: tests.collect() }
    }

    /// Each mistake that a single run can show, with the numbers of the tests that catch it.
    pub fn coverage(&self) -> Vec<(&'static Mistake, Vec<usize>)> {
        let caught_by = |mistake: &'static Mistake| {
            let catches = |test: &Test| test.catches.iter().any(|c| c.mistake.name == mistake.name);
            let numbers = (1..).zip(&self.tests).filter(|(_, test)| catches(test));
            (mistake, numbers.map(|(number, _)| number).collect())
        };
        mistakes::catalogue(self.puzzle).iter().chain([&mistakes::NO_MEMO]).map(caught_by).collect()
    }

    /// Writes the suite into `folder`, whole or not at all.
    ///
    /// The folder must be missing or empty, unless `replace` is set. Then the files of an earlier
    /// suite go, as do files with this suite's names, and everything else stays.
    pub fn write(&self, folder: &Path, format: Format, replace: bool) -> Result<(), Error> {
        folder::write(folder, format::files(self, format)?, replace)
    }
}

fn catches(puzzle: Puzzle, case: &Case) -> Vec<Catch> {
    let by_answer = mistakes::catalogue(puzzle).iter().map(|mistake| {
        let answers = mistake.answers(&case.river);
        let failing = answers.iter().filter(|&&answer| answer != case.expected).count();
        Catch { mistake, failing, models: answers.len() }
    });
    let mut options = Options::default();
    options.max_steps = NO_MEMO_STEPS;
    let search = puzzle.solve_by(Method::Backtrack, &case.river, &options);
    let failing = usize::from(matches!(search, Err(stonehop::Error::StepBudget { .. })));
    let by_time = Catch { mistake: &mistakes::NO_MEMO, failing, models: 1 };
    by_answer.chain([by_time]).filter(|catch| catch.failing > 0).collect()
}
