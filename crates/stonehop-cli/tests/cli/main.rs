//! The command as a user runs it: a module for each subcommand.

mod input;
mod run;
mod solve;
mod verify;

use run::stonehop;
