//! The `stonehop` command.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    stonehop_cli::run(env::args_os()).into()
}
