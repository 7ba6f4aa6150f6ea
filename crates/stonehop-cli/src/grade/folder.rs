//! The output folder. It replaces or removes a file only if it wrote those very bytes there.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};

use crate::output::{self, hex};

pub(super) const FEEDBACK: &str = "feedback";
/// Holds the ledger, and the result for each piece of work that has been graded.
const STATE: &str = ".stonehop-grade";
/// A line for each file ever written: the digest of its contents, and its name.
const LEDGER: &str = "written";

pub(super) struct Folder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    ledger: File,
    written: BTreeSet<(String, String)>,
}

/// Who last wrote a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Nobody,
    Grade,
    /// `grade` wrote it, and someone has changed it since.
    Editor,
    Stranger,
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path.join(FEEDBACK))?;
            fs::create_dir_all(path.join(STATE))?;
            File::options().read(true).append(true).create(true).open(path.join(STATE).join(LEDGER))
        };
        let mut ledger = open().with_context(|| format!("cannot write in {}", path.display()))?;
        // Some network file systems have no locks, and grading there is still worth doing.
        if let Err(TryLockError::WouldBlock) = ledger.try_lock() {
            bail!("another `stonehop grade` is writing in {}", path.display());
        }
        let mut lines = Vec::new();
        ledger.read_to_end(&mut lines)?;
        let entry = |(digest, name): (&str, &str)| (name.to_owned(), digest.to_owned());
        let lines = String::from_utf8_lossy(&lines);
        let written = lines.lines().filter_map(|line| line.split_once(' ').map(entry)).collect();
        Ok(Self { path: path.to_owned(), ledger, written })
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(super) fn author(&self, name: &str) -> Author {
        let path = self.path(name);
        let contents = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Author::Nobody,
            Ok(found) if found.is_file() => fs::read(path).ok(),
            _ => None,
        };
        match contents {
            Some(contents) if self.has_written(name, &contents) => Author::Grade,
            Some(_) if self.written.iter().any(|(written, _)| written == name) => Author::Editor,
            _ => Author::Stranger,
        }
    }

    /// Whether `grade` has ever written these contents to the file.
    pub(super) fn has_written(&self, name: &str, contents: &[u8]) -> bool {
        self.written.contains(&(name.to_owned(), hex(&Sha256::digest(contents))))
    }

    /// Refuses, and says what to do, unless the file is missing or is as `grade` left it.
    pub(super) fn claim(&self, name: &str) -> Result<()> {
        let why = match self.author(name) {
            Author::Nobody | Author::Grade => return Ok(()),
            Author::Editor => "has been changed since `grade` wrote it",
            Author::Stranger => "was not written by `grade`",
        };
        let path = self.path(name);
        bail!("{} {why}\nhelp: move it away, or give -o another folder", path.display())
    }

    pub(super) fn write(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.claim(name)?;
        let (path, digest) = (self.path(name), hex(&Sha256::digest(contents)));
        // The ledger comes first, so that a run killed in between still knows its own file.
        if self.written.insert((name.into(), digest.clone())) {
            self.ledger.write_all(format!("{digest} {name}\n").as_bytes())?;
        }
        match fs::read(&path).is_ok_and(|old| old == contents) {
            true => Ok(()),
            false => output::write_whole(&path, contents),
        }
    }

    /// Removes what earlier runs wrote and this one does not, such as feedback on withdrawn work.
    pub(super) fn remove_all_but(&self, names: &[String]) -> io::Result<()> {
        let is_inside = |name: &str| {
            let name = Path::new(name).strip_prefix(FEEDBACK).unwrap_or(Path::new(name));
            name.file_name() == Some(name.as_os_str())
        };
        for (name, _) in &self.written {
            if !names.contains(name) && is_inside(name) && self.author(name) == Author::Grade {
                fs::remove_file(self.path(name))?;
            }
        }
        Ok(())
    }

    /// Where results are kept between runs.
    pub(super) fn store(&self) -> PathBuf {
        self.path(STATE)
    }
}
