//! The command as a user runs it: a module for each subcommand.

mod run;
mod solve;

use run::stonehop;
