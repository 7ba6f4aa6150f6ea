//! `stonehop solve`.

use std::io::Write;

use anyhow::Result;
use stonehop::Puzzle;

use crate::{Status, args, input::RiverArgs, output, progress::Progress};

/// Say whether a river can be crossed, with the route or the place where every route ends
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The puzzle
    #[arg(value_parser = args::puzzle(), ignore_case = true)]
    puzzle: Puzzle,

    #[command(flatten)]
    river: RiverArgs,

    #[command(flatten)]
    budget: args::Budget,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let river = args.river.one(args.puzzle)?;
    let progress = Progress::new();
    let callback = progress.callback("solving");
    let mut options = args.budget.options();
    options.progress = Some(&callback);
    let crossable = args.puzzle.can_cross(&river, &options)?;
    let mut out = output::plain();
    writeln!(out, "{crossable}")?;
    out.flush()?;
    Ok(Status::Success)
}
