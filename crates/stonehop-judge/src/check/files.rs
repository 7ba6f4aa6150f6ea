//! Finds the solutions' files in folders.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::Error;
use crate::language::Language;

/// What tools leave in a folder of code.
const CLUTTER: [&str; 4] = ["__MACOSX", "__pycache__", "__init__.py", "node_modules"];
/// Files that mark their folder as a build cache or a virtual environment.
const CLUTTER_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

/// The files behind some paths.
#[derive(Debug, Default)]
pub struct Files {
    /// The files that were named, and those in a known language in the folders, in order of name.
    pub solutions: Vec<PathBuf>,
    /// The folders' other files.
    pub strays: Vec<PathBuf>,
}

impl Files {
    /// Looks through `paths`, and through folders to any depth. Links to folders are not followed.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut files = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => files.add_folder(path)?,
                Ok(_) => files.solutions.push(path.to_owned()),
                Err(cause) => return Err(Error::Unreadable { path: path.to_owned(), cause }),
            }
        }
        Ok(files)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let listed = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries =
            listed.map_err(|cause| Error::Unreadable { path: folder.into(), cause })?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name());
            let is_clutter = name.as_encoded_bytes().starts_with(b".")
                || CLUTTER.iter().any(|clutter| name == *clutter)
                || CLUTTER_MARKS.iter().any(|mark| path.join(mark).exists());
            if is_clutter {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // One locked folder must not stop the rest.
                if self.add_folder(&path).is_err() {
                    self.strays.push(path);
                }
            } else if path.is_file() && Language::of(&path).is_some() {
                self.solutions.push(path);
            } else {
                self.strays.push(path);
            }
        }
        Ok(())
    }
}
