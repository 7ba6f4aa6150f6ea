//! The RIVER arguments: numbers, a file, or standard input.

use std::{fs, io, path::PathBuf};

use anyhow::Result;
use stonehop::Puzzle;
use stonehop_text::Layout;

use crate::args;

/// Where the river comes from, and how to read it.
#[derive(clap::Args)]
pub(crate) struct RiverArgs {
    /// The river, as numbers or a list. Without it or --file, standard input is read
    #[arg(value_name = "RIVER", allow_negative_numbers = true)]
    numbers: Vec<String>,

    /// Read the river from FILE; - is standard input
    #[arg(short, long, conflicts_with = "numbers", help_heading = "Reading")]
    pub(crate) file: Option<PathBuf>,

    /// How the numbers divide into rivers, where the text leaves it open
    #[arg(long, value_parser = args::layout(), help_heading = "Reading")]
    layout: Option<Layout>,

    /// Read one column of a CSV or TSV table, by its header or its number from 1
    #[arg(long, value_name = "NAME|NUMBER", conflicts_with = "layout", help_heading = "Reading")]
    column: Option<String>,

    /// Put frog positions in ascending order first
    #[arg(long, help_heading = "Reading")]
    sort: bool,
}

impl RiverArgs {
    /// The one river given, valid for `puzzle` and with no repeated frog position.
    pub(crate) fn one(&self, puzzle: Puzzle) -> Result<Vec<i64>> {
        let text = match &self.file {
            Some(path) => fs::read_to_string(path)?,
            None if self.numbers.is_empty() => io::read_to_string(io::stdin())?,
            None => self.numbers.join(" "),
        };
        let words = text.split(|c: char| c.is_whitespace() || "[],".contains(c));
        let mut river: Vec<i64> =
            words.filter(|word| !word.is_empty()).map(str::parse).collect::<Result<_, _>>()?;
        if puzzle == Puzzle::Frog {
            river.dedup();
        }
        puzzle.verify(&river, &[])?;
        Ok(river)
    }
}
