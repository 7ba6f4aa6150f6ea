//! `stonehop solve`.

use std::{
    io::{self, IsTerminal, Write},
    mem,
};

use anyhow::{Result, ensure};
use stonehop::{Answer, Error, Method, Options, Outcome, Puzzle, jump};
use stonehop_text::write_numbers;

use crate::{Status, args, input::RiverArgs, output, progress::Progress};

const EXAMPLES: &str = "\
Examples:
  stonehop solve frog 0 1 3 4 5 6 8 9 13
  stonehop solve jump \"[2,3,1,1,4]\" --json
  stonehop solve frog -f survey.csv --column position --sort
  stonehop solve jump -f rivers.txt --layout lines --brief
  stonehop gen frog --stones 1000000 | stonehop solve frog";

/// Say whether a river can be crossed, with the route or the place where every route ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The puzzle
    #[arg(value_parser = args::puzzle(), ignore_case = true)]
    puzzle: Puzzle,

    /// Give a route with the fewest jumps, as jump always does
    #[arg(long)]
    fewest: bool,

    /// Solve by a textbook method instead
    #[arg(long, default_value = "fast", value_parser = args::method(), ignore_case = true)]
    method: Method,

    /// Print only true or false, a line a river
    #[arg(long, conflicts_with = "json")]
    brief: bool,

    /// Print a JSON object a line, with the whole route
    #[arg(long)]
    json: bool,

    /// Exit with 1 if a river cannot be crossed
    #[arg(long)]
    exit_status: bool,

    #[command(flatten)]
    river: RiverArgs,

    #[command(flatten)]
    budget: args::Budget,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let Args { puzzle, method, .. } = *args;
    ensure!(puzzle.methods().contains(&method), Error::NoSuchMethod { puzzle, method });
    ensure!(
        !args.fewest || method == Method::Fast,
        "--fewest needs --method fast: {method} finds some route, not the shortest"
    );
    let progress = Progress::new();
    let all_crossed = if args.brief || args.json {
        Printer::new(args, &progress, output::plain()).print_all()?
    } else {
        Printer::new(args, &progress, output::styled()).print_all()?
    };
    Ok(if args.exit_status && !all_crossed { Status::Failure } else { Status::Success })
}

/// Prints the answer to each river as soon as that river is over.
struct Printer<'a, W> {
    args: &'a Args,
    progress: &'a Progress,
    out: W,
    on_terminal: bool,
    width: usize,
    printed_any: bool,
    all_crossed: bool,
}

impl<'a, W: Write> Printer<'a, W> {
    fn new(args: &'a Args, progress: &'a Progress, out: W) -> Self {
        let (on_terminal, width) = (io::stdout().is_terminal(), output::width());
        Self { args, progress, out, on_terminal, width, printed_any: false, all_crossed: true }
    }

    /// Returns whether every river can be crossed.
    fn print_all(mut self) -> Result<bool> {
        let callback = self.progress.callback("solving");
        let mut options = self.args.budget.options();
        options.progress = Some(&callback);
        match (self.args.puzzle, self.args.method) {
            (Puzzle::Jump, Method::Fast) => self.solve_streaming(&options)?,
            _ => self.solve_whole(&options)?,
        }
        self.out.flush()?;
        Ok(self.all_crossed)
    }

    fn solve_streaming(&mut self, options: &Options) -> Result<()> {
        let Self { args, progress, .. } = *self;
        if args.brief {
            let mut scan = jump::Scan::new();
            return args.river.stream(progress, |piece| {
                scan.feed(piece.numbers)?;
                if piece.ends_river {
                    self.print_brief(mem::take(&mut scan).finish()?)?;
                }
                Ok(())
            });
        }
        let mut scan = jump::RouteScan::new(options);
        args.river.stream(progress, |piece| {
            scan.feed(piece.numbers)?;
            if piece.ends_river {
                self.print(&mem::replace(&mut scan, jump::RouteScan::new(options)).finish()?)?;
            }
            Ok(())
        })
    }

    fn solve_whole(&mut self, options: &Options) -> Result<()> {
        let Self { args, progress, .. } = *self;
        let Args { puzzle, method, .. } = *args;
        args.river.each(puzzle, options.max_memory, progress, |river| {
            if args.brief && method == Method::Fast {
                self.print_brief(puzzle.can_cross(river, options)?)
            } else if args.fewest {
                self.print(&puzzle.fewest(river, options)?)
            } else {
                self.print(&puzzle.solve_by(method, river, options)?)
            }
        })
    }

    fn print_brief(&mut self, crossable: bool) -> Result<()> {
        self.report(crossable, |out| out.write_all(if crossable { b"true\n" } else { b"false\n" }))
    }

    fn print(&mut self, answer: &Answer) -> Result<()> {
        let Args { puzzle, brief, json, .. } = *self.args;
        if brief {
            self.print_brief(answer.crossable())
        } else if json {
            self.report(answer.crossable(), |out| write_json(out, puzzle, answer))
        } else {
            let spacing = if self.printed_any { "\n" } else { "" };
            let summary = stonehop_draw::summary(puzzle, answer, self.width);
            self.report(answer.crossable(), |out| write!(out, "{spacing}{summary}"))
        }
    }

    fn report(
        &mut self,
        crossable: bool,
        write: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> Result<()> {
        self.printed_any = true;
        self.all_crossed &= crossable;
        if self.on_terminal {
            self.progress.restart();
        }
        write(&mut self.out)?;
        if self.on_terminal {
            self.out.flush()?;
        }
        Ok(())
    }
}

/// Written by hand, since it holds no text to escape and may hold millions of numbers.
fn write_json(out: &mut impl Write, puzzle: Puzzle, answer: &Answer) -> io::Result<()> {
    let (count, crossable) = (answer.stone_count, answer.crossable());
    write!(out, r#"{{"puzzle":"{puzzle}","stone_count":{count},"crossable":{crossable},"#)?;
    let list = match &answer.outcome {
        Outcome::Crossed { route } => {
            out.write_all(br#""route":["#)?;
            route
        }
        Outcome::Stranded { farthest, .. } if puzzle == Puzzle::Jump => {
            return writeln!(out, r#""farthest":{farthest}}}"#);
        }
        Outcome::Stranded { farthest, last_jumps } => {
            write!(out, r#""farthest":{farthest},"last_jumps":["#)?;
            last_jumps
        }
    };
    write_numbers(out, list, b',')?;
    out.write_all(b"]}\n")
}
