//! Finds the files that may hold solutions.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use stonehop_judge::Stop;

use crate::{
    language::{Language, Live},
    settings::Error,
    source::{self, Source},
};

const CLUTTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
/// Files that mark their folder as a build cache or a virtual environment.
pub const TOOL_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

/// Whether a file or folder with this name is hidden, or was left beside the code by a tool.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

/// A file to look for solutions in.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path, or `-` for standard input. A folder that cannot be listed stands here too, so that
    /// it gets a report.
    pub path: PathBuf,
    /// Whether the user named it. A file that only lies in a folder may be about something else.
    pub is_named: bool,
    /// The folder that its imports must lie in. Without one, that is the file's own folder in the
    /// sandbox, and any folder outside it.
    pub within: Option<PathBuf>,
    /// The solution, if it is in a running program. The path is then only a name.
    pub live: Option<Live>,
}

/// The files behind some paths.
#[derive(Debug, Default)]
pub struct Files {
    /// The files that were named, and those that may hold code in the folders, in order of name.
    pub sources: Vec<File>,
    /// The folders' other files.
    pub strays: Vec<PathBuf>,
}

impl File {
    /// A solution in a running program.
    pub fn live(live: Live) -> Self {
        Self { path: live.name.clone().into(), is_named: true, within: None, live: Some(live) }
    }

    /// Its code. `given` is the language that the user named, if any.
    pub(crate) fn sources(&self, given: Option<&'static Language>) -> Result<Vec<Source>, Stop> {
        match &self.live {
            Some(live) => Ok(vec![Source::live(live)]),
            None => source::read(&self.path, given),
        }
    }
}

impl Files {
    /// Looks through `paths`, and through folders to any depth. Links to folders are not followed.
    ///
    /// # Errors
    ///
    /// If one of the `paths` themselves cannot be read.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut files = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let unreadable = |cause| Error::Unreadable { path: path.to_owned(), cause };
            let is_stdin = path == Path::new(source::STANDARD_INPUT);
            if !is_stdin && fs::metadata(source::split_block(path).0).map_err(unreadable)?.is_dir()
            {
                files.add_folder(path).map_err(unreadable)?;
            } else {
                files.sources.push(File {
                    path: path.to_owned(),
                    is_named: true,
                    within: None,
                    live: None,
                });
            }
        }
        Ok(files)
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name());
            let is_tool_folder = || TOOL_MARKS.iter().any(|mark| path.join(mark).exists());
            if is_clutter(&name.to_string_lossy()) || is_tool_folder() {
                continue;
            }
            let is_source = match entry.file_type()?.is_dir() {
                true if self.add_folder(&path).is_ok() => continue,
                true => true,
                // A file that cannot even be looked at is reported, where a pipe is passed over.
                false => {
                    source::may_hold_code(&path) && path.metadata().map_or(true, |it| it.is_file())
                }
            };
            match is_source {
                true => self.sources.push(File { path, is_named: false, within: None, live: None }),
                false => self.strays.push(path),
            }
        }
        Ok(())
    }
}
