//! A temporary folder, and commands that run in it with a minimal environment.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// The variables by which version managers and toolchains find their own files.
const TOOLCHAIN_VARIABLES: [&str; 13] = [
    "HOME",
    "ASDF_DATA_DIR",
    "CARGO_HOME",
    "CLASSPATH",
    "DEVELOPER_DIR",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "SDKROOT",
    "VIRTUAL_ENV",
];

/// A table that every call builds anew then costs no page faults after the first.
const KEEP_FREED_MEMORY: &str = "glibc.malloc.arena_max=1:glibc.malloc.trim_threshold=134217728";

/// Removed, with all that it holds, when dropped.
pub(super) struct Workspace(TempDir);

impl Workspace {
    pub(super) fn new() -> io::Result<Self> {
        tempfile::Builder::new().prefix("stonehop-").tempdir().map(Self)
    }

    /// A workspace with a link to each thing in `folder`, so that relative paths still lead there.
    pub(super) fn mirroring(folder: &Path) -> io::Result<Self> {
        let workspace = Self::new()?;
        for entry in fs::read_dir(folder)?.flatten() {
            std::os::unix::fs::symlink(entry.path(), workspace.path().join(entry.file_name()))?;
        }
        Ok(workspace)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// A command for a solution, which sees nothing of the user's environment but where programs
    /// and libraries are.
    pub(super) fn command(&self, words: &[OsString]) -> Command {
        // Whether a relative program is found from the old folder or the new depends on the platform.
        let is_path = Path::new(&words[0]).components().nth(1).is_some();
        let program = if is_path { self.path().join(&words[0]).into() } else { words[0].clone() };
        let mut command = Command::new::<&OsStr>(&program);
        command.args(&words[1..]).current_dir(self.path()).stdin(Stdio::null()).env_clear();
        command.envs(inherited(&["PATH", "LD_LIBRARY_PATH"]));
        command.env("HOME", self.path()).env("TMPDIR", self.path());
        // The last two make Python's sets iterate alike on every run, and keep NumPy to one thread.
        command.envs([("LC_ALL", "C.UTF-8"), ("PYTHONHASHSEED", "0"), ("OMP_NUM_THREADS", "1")]);
        command.env("GLIBC_TUNABLES", KEEP_FREED_MEMORY);
        command
    }

    /// As [`command`](Self::command), for a program that may have to find its installation.
    pub(super) fn tool(&self, words: &[OsString]) -> Command {
        let mut command = self.command(words);
        command.envs(inherited(&TOOLCHAIN_VARIABLES));
        command
    }
}

fn inherited(names: &[&'static str]) -> impl Iterator<Item = (&'static str, OsString)> {
    names.iter().filter_map(|&name| Some((name, env::var_os(name)?)))
}
