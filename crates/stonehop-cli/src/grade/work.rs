//! One student's files, unpacked within limits.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, ErrorKind, Read},
};

use flate2::read::GzDecoder;
use stonehop_run::TOOL_MARKS;

use super::node::{Children, Node};

const MAX_BYTES: u64 = 100 << 20;
const MAX_ENTRIES: usize = 2_000;
const MAX_NESTING: usize = 3;
/// Leaves room for the temporary folder's own path.
const MAX_PATH_BYTES: usize = 900;

/// A file or a folder that a student handed in.
#[derive(Clone)]
pub(super) struct Upload {
    /// Its name when the student wrote it. It is empty for the student's whole folder.
    pub(super) name: String,
    /// Its name on the platform.
    pub(super) shown: String,
    pub(super) node: Node,
}

impl Upload {
    fn child(&self, name: &str, node: Node) -> Self {
        let join =
            |path: &str| if path.is_empty() { name.into() } else { format!("{path}/{name}") };
        Self { name: join(&self.name), shown: join(&self.shown), node }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Zip,
    Tar,
    GzippedTar,
    Other,
}

impl Packing {
    pub(super) fn of(name: &str) -> Option<Self> {
        match name.to_lowercase().rsplit_once('.')? {
            (_, "zip") => Some(Self::Zip),
            (_, "tar") => Some(Self::Tar),
            (_, "tgz") => Some(Self::GzippedTar),
            (stem, "gz") if stem.contains(".tar") => Some(Self::GzippedTar),
            (_, "7z" | "rar" | "bz2" | "xz" | "zst") => Some(Self::Other),
            _ => None,
        }
    }
}

#[derive(Hash)]
pub(super) struct WorkFile {
    pub(super) shown: String,
    pub(super) bytes: Vec<u8>,
}

/// Why something was left out.
#[derive(Hash, PartialEq, Eq)]
pub(super) struct Omission {
    pub(super) reason: String,
    /// Whether the cause lies with this machine or this program, and not with the student.
    pub(super) is_ours: bool,
}

#[derive(Default, Hash)]
pub(super) struct Work {
    /// By relative path, which begins with the number of the attempt.
    pub(super) files: BTreeMap<String, WorkFile>,
    pub(super) omissions: Vec<Omission>,
    bytes: u64,
    entries: usize,
}

impl Work {
    pub(super) fn unpack(attempts: &[Vec<Upload>]) -> Self {
        let mut work = Self::default();
        for (number, uploads) in attempts.iter().enumerate() {
            let numbered = |upload: &Upload| {
                let name = format!("{number:03}/{}", upload.name).trim_end_matches('/').into();
                Upload { name, ..upload.clone() }
            };
            work.add_all(uploads.iter().map(numbered).collect(), 0);
        }
        work
    }

    /// Small files come first, so that a video cannot use up the room that the code needs.
    fn add_all(&mut self, mut uploads: Vec<Upload>, nesting: usize) {
        uploads.sort_by_key(|upload| match upload.node {
            Node::File { size, .. } => size,
            _ => u64::MAX,
        });
        for upload in uploads {
            if self.entries > MAX_ENTRIES {
                break;
            }
            self.entries += 1;
            let Err(error) = self.add(&upload, nesting) else { continue };
            let name = if upload.shown.is_empty() { "The folder" } else { &upload.shown };
            let is_ours = match error.kind() {
                ErrorKind::Unsupported => true,
                ErrorKind::InvalidInput => false,
                _ => nesting == 0,
            };
            let omission = Omission { reason: format!("{name} was left out: {error}."), is_ours };
            if !self.omissions.contains(&omission) {
                self.omissions.push(omission);
            }
        }
    }

    fn add(&mut self, upload: &Upload, nesting: usize) -> io::Result<()> {
        if upload.name.len() > MAX_PATH_BYTES {
            return Err(refusal("its path is too long"));
        }
        match upload.node {
            Node::Special => Err(refusal("it is a link or a device, not a file")),
            Node::File { size, .. } => {
                self.admit(0, size)?;
                self.bytes += size;
                let bytes = upload.node.read()?;
                let Some(packing) = Packing::of(&upload.name) else {
                    self.files.insert(
                        upload.name.clone(),
                        WorkFile { shown: upload.shown.clone(), bytes },
                    );
                    return Ok(());
                };
                let archive =
                    self.open(packing, bytes, nesting).map_err(|error| match error.kind() {
                        ErrorKind::Unsupported => error,
                        _ => refusal(&error.to_string()),
                    })?;
                self.add_children(upload, archive, nesting + 1)
            }
            _ => self.add_children(upload, upload.node.children()?, nesting),
        }
    }

    fn add_children(
        &mut self,
        parent: &Upload,
        children: Children,
        nesting: usize,
    ) -> io::Result<()> {
        let is_whole_upload = parent.shown.is_empty() || !parent.node.is_folder();
        if is_whole_upload || !is_tool_folder(&children) {
            self.admit(0, 0)?;
            let children = children.into_iter().map(|(name, node)| parent.child(&name, node));
            self.add_all(children.collect(), nesting);
        }
        Ok(())
    }

    /// Lists an archive, and refuses it by the sizes that it states, before anything is unpacked.
    fn open(&mut self, packing: Packing, bytes: Vec<u8>, nesting: usize) -> io::Result<Children> {
        if nesting >= MAX_NESTING {
            return Err(refusal(&format!("archives are nested past the limit of {MAX_NESTING}")));
        }
        let archive = match packing {
            Packing::Zip => Node::zip(Cursor::new(bytes))?,
            Packing::Tar => Node::tar(bytes)?,
            Packing::GzippedTar => {
                let (mut tar, room) = (Vec::new(), MAX_BYTES - self.bytes);
                let unzipped =
                    GzDecoder::new(bytes.as_slice()).take(room + 1).read_to_end(&mut tar);
                let admitted = self.admit(0, tar.len() as u64);
                // A gzip does not state its size. What was unpacked counts even if it is refused.
                self.bytes += room.min(tar.len() as u64);
                admitted.and(unzipped)?;
                Node::tar(tar)?
            }
            Packing::Other => {
                let reason = "only zip, tar and tar.gz are opened, so unpack it by hand";
                return Err(io::Error::new(ErrorKind::Unsupported, reason));
            }
        };
        let children = archive.children()?;
        let (entries, bytes) = weigh(&children);
        self.admit(entries, bytes).map(|()| children)
    }

    fn admit(&self, entries: usize, bytes: u64) -> io::Result<()> {
        if self.entries + entries > MAX_ENTRIES {
            Err(refusal(&format!("the work is past the limit of {MAX_ENTRIES} files and folders")))
        } else if bytes > MAX_BYTES - self.bytes {
            Err(refusal(&format!("the work is past the limit of {} MiB unpacked", MAX_BYTES >> 20)))
        } else {
            Ok(())
        }
    }
}

/// An error that the student can fix.
fn refusal(reason: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, reason)
}

fn is_tool_folder(folder: &Children) -> bool {
    TOOL_MARKS.iter().any(|mark| folder.contains_key(*mark))
}

/// The entries and the bytes in a folder of an archive.
fn weigh(folder: &Children) -> (usize, u64) {
    let weights = folder.values().map(|node| match node {
        Node::File { size, .. } => (0, *size),
        Node::PackedFolder(children) if !is_tool_folder(children) => weigh(children),
        _ => (0, 0),
    });
    weights.fold((folder.len(), 0), |sum, one| (sum.0 + one.0, sum.1.saturating_add(one.1)))
}
