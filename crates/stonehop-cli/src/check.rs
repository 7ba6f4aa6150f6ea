//! `stonehop check`: judge solutions, and report for a learner or a class.

mod class;
mod gradescope;
mod sheet;
mod words;

use std::{
    ffi::OsString,
    io::Write,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Result, bail};
use stonehop::Puzzle;
use stonehop_judge::check::{self, Event, Files, Report, Settings, Verdict};
use stonehop_text::Layout;

use crate::{Status, args, output, progress::Progress};

const EXAMPLES: &str = "\
Examples:
  stonehop check mine.py                      Find the smallest river that it fails on
  stonehop check mine.py --hints              Get a hint instead of the river
  stonehop check class/ --csv grades.csv      Grade a folder
  stonehop check --puzzle frog -- ./a.out     Any program: the river is on its standard input

Solutions run with your permissions. The limits on them are not a sandbox.";

/// Find the smallest river that a solution fails on, and name the mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Solutions in Python, JavaScript, C++, Java or Rust, or folders of them
    #[arg(value_name = "FILE|FOLDER", required_unless_present = "command")]
    paths: Vec<PathBuf>,

    /// A program that reads a river and prints true or false, yes or no, or 1 or 0
    #[arg(last = true, requires = "puzzle", conflicts_with_all = ["paths", "entry"])]
    command: Vec<OsString>,

    /// The puzzle [default: told by the function's name, or its parameter's]
    #[arg(long, value_parser = args::puzzle())]
    puzzle: Option<Puzzle>,

    /// The function or class to check, such as solve, Solution2 or Solution.canJump
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,

    /// How COMMAND is sent each river [default: counted]
    #[arg(long, value_parser = args::layout(), conflicts_with = "paths")]
    layout: Option<Layout>,

    /// Chooses the rivers after the small ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// CPU time allowed for one river
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// How many solutions run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Give a hint and keep the failing river back
    #[arg(long, help_heading = "Output")]
    hints: bool,

    /// Print a JSON object for each solution, a line each
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Also write a spreadsheet with a row for each solution
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,

    /// Also write Gradescope's results.json, taking all the files as one submission
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    gradescope: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim_end_matches('s').parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 86400, such as 2.5"),
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn run(args: &Args) -> Result<Status> {
    let files = Files::find(&args.paths)?;
    refuse_bad_outputs(args, &files)?;
    if files.solutions.is_empty() && args.command.is_empty() && args.gradescope.is_none() {
        bail!("no Python, JavaScript, C++, Java or Rust files to check");
    }
    // Solutions are out of the terminal's reach, so they must be ended from here.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;

    let (progress, mut out) = (Progress::new(), output::styled());
    let (mut reports, mut written) = (Vec::new(), Ok(()));
    let mut listen = |event| {
        match event {
            Event::Progress(done) => progress.show("Checking", done),
            Event::Report(mut report) => {
                if args.hints {
                    report.hide_river();
                }
                // A closed pipe must not cost the files that were asked for.
                if written.is_ok() {
                    let text = if args.json { json_line(&report) } else { words::report(&report) };
                    written = progress.suspend(|| write!(out, "{text}").and_then(|()| out.flush()));
                }
                reports.push(*report);
            }
        }
        let is_unheard = written.is_err() && args.csv.is_none() && args.gradescope.is_none();
        match is_unheard || INTERRUPTED.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let (settings, layout) = (settings(args), args.layout.unwrap_or(Layout::Counted));
    let checked = match args.command.is_empty() {
        true => check::files(&files.solutions, &settings, &mut listen),
        false => check::command(&args.command, layout, &settings, &mut listen),
    };
    drop(progress);
    if INTERRUPTED.load(Ordering::Relaxed) {
        bail!("interrupted");
    }
    if checked.is_ok() {
        if let Some(path) = &args.csv {
            output::write_whole(path, &sheet::csv(&reports)?)?;
        }
        if let Some(path) = &args.gradescope {
            output::write_whole(path, gradescope::results(&reports).as_bytes())?;
        }
    }
    written?;
    checked?;
    if !args.json && (args.paths.len() > 1 || args.paths.iter().any(|path| path.is_dir())) {
        write!(out, "{}", class::table(&reports, &files.strays))?;
        out.flush()?;
    }
    Ok(reports.iter().map(status).max().unwrap_or(Status::Failure))
}

fn settings(args: &Args) -> Settings {
    let defaults = Settings::default();
    Settings {
        puzzle: args.puzzle,
        entry: args.entry.clone(),
        seed: args.seed,
        time_limit: args.time_limit,
        jobs: args.jobs.unwrap_or(defaults.jobs),
        every_stage: args.gradescope.is_some(),
        ..defaults
    }
}

/// Says now, rather than after minutes of work, that a result cannot or should not be written.
fn refuse_bad_outputs(args: &Args, files: &Files) -> Result<()> {
    for path in [&args.csv, &args.gradescope].into_iter().flatten() {
        if path.is_dir() || !std::path::absolute(path)?.with_file_name("").is_dir() {
            bail!("cannot write {}: it is not a file in a folder that exists", path.display());
        }
        let real = path.canonicalize().ok();
        if real.is_some() && files.solutions.iter().any(|file| file.canonicalize().ok() == real) {
            bail!("{} is a solution, and would be overwritten", path.display());
        }
    }
    Ok(())
}

/// JSON escapes the lowest control characters only, and a terminal obeys some of the others.
fn json_line(report: &Report) -> String {
    let mut line = String::new();
    for c in report.to_json().to_string().chars() {
        match c.is_ascii_graphic() || output::harmless(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            true => line.push(c),
            false => line += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    line + "\n"
}

fn status(report: &Report) -> Status {
    match report.verdict {
        Verdict::Pass => Status::Success,
        Verdict::Unchecked => Status::Trouble,
        _ => Status::Failure,
    }
}
