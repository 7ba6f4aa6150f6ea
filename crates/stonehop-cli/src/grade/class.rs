//! The students in an export, and what each handed in.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use super::{
    node::{Children, Node},
    platform::{self, GRADESCOPE_METADATA, Label, Platform},
    work::{Packing, Upload},
};

/// Loose files that are about the class, and not from a student.
const CLASS_EXTENSIONS: [&str; 8] = ["csv", "tsv", "xls", "xlsx", "ods", "json", "yml", "yaml"];
const CLASS_NAMES: [&str; 6] = ["readme", "license", "index", "roster", "notes", "submissions"];
const MAX_FEEDBACK_NAME_BYTES: usize = 240;

pub(super) struct Class {
    pub(super) platform: Platform,
    /// In order of name.
    pub(super) students: Vec<Student>,
    /// The names of the files that belong to no student.
    pub(super) strays: Vec<String>,
}

pub(super) struct Student {
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) is_late: bool,
    /// The name of the feedback file, which no other student has.
    pub(super) feedback: String,
    /// Sets of files that go together, the latest first.
    pub(super) attempts: Vec<Vec<Upload>>,
}

impl Class {
    /// Reads the folder or zip at `path`, leaving out the folders at the real paths `others`.
    pub(super) fn read(path: &Path, others: &[PathBuf]) -> Result<Self> {
        let entries =
            top(path, others).with_context(|| format!("cannot read {}", path.display()))?;
        let platform = recognise(&entries);
        let (mut by_student, mut strays) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut add = |label: Label, node: Node| {
            let name = &label.student;
            let key = (name.to_lowercase(), name.clone(), label.id.clone(), label.email.clone());
            by_student.entry(key).or_default().push((label, node));
        };
        let listed = match entries.get(GRADESCOPE_METADATA) {
            Some(file) => (file.read().map_err(Into::into))
                .and_then(|metadata| platform::gradescope(&metadata))
                .with_context(|| format!("cannot read {GRADESCOPE_METADATA}"))?,
            None => Vec::new(),
        };
        for (folder, label) in &listed {
            let empty = Node::PackedFolder(Default::default());
            add(label.clone(), entries.get(folder).cloned().unwrap_or(empty));
        }
        for (name, node) in entries {
            if name != GRADESCOPE_METADATA && listed.iter().all(|(folder, _)| *folder != name) {
                match label(platform, &name, &node) {
                    Some(label) => add(label, node),
                    None => strays.push(name),
                }
            }
        }
        if by_student.is_empty() {
            bail!("{} holds no student's work", path.display());
        }
        let mut taken = HashSet::new();
        let students = by_student.into_values().map(|files| student(platform, files, &mut taken));
        Ok(Self { platform, students: students.collect(), strays })
    }
}

/// The folder that has an entry for each student. Zipping and unzipping add folders around it.
fn top(path: &Path, others: &[PathBuf]) -> io::Result<Children> {
    let is_wanted = |node: &Node| !matches!(node, Node::DiskFolder(path) if others.contains(path));
    let list = |folder: &Node| {
        let children = folder.trusted_children()?;
        io::Result::Ok(children.into_iter().filter(|(_, node)| is_wanted(node)).collect())
    };
    let mut is_zip = !path.is_dir();
    let root = if is_zip { Node::zip(BufReader::new(File::open(path)?))? } else { Node::at(path)? };
    let mut entries: Children = list(&root)?;
    while let [(name, only)] = Vec::from_iter(&entries)[..] {
        let inside: Children = only.children().unwrap_or_default();
        // Otherwise it is the folder of a class's only student.
        let is_wrapper = recognise(&inside) != Platform::Plain
            || name.to_lowercase().ends_with("submissions")
            || is_zip && inside.len() > 1
            || inside.len() > 2 && inside.values().all(Node::is_folder);
        if !only.is_folder() || !is_wrapper || recognise(&entries) != Platform::Plain {
            break;
        }
        (entries, is_zip) = (list(only)?, false);
    }
    Ok(entries)
}

fn recognise(entries: &Children) -> Platform {
    let files = entries.iter().filter(|(_, node)| !node.is_folder());
    let from_canvas = files.filter(|(name, _)| platform::canvas(name).is_some()).count();
    if entries.contains_key(GRADESCOPE_METADATA) {
        Platform::Gradescope
    } else if entries.keys().any(|name| platform::moodle(name).is_some()) {
        Platform::Moodle
    } else if from_canvas > 0 && 2 * from_canvas >= entries.len() {
        Platform::Canvas
    } else {
        Platform::Plain
    }
}

/// Which student an entry belongs to. Work that was added to an export by hand gets a row too.
fn label(platform: Platform, name: &str, node: &Node) -> Option<Label> {
    let exported = match platform {
        Platform::Canvas => platform::canvas(name),
        Platform::Moodle => platform::moodle(name),
        Platform::Gradescope | Platform::Plain => None,
    };
    let lower = name.to_lowercase();
    let (stem, extension) = lower.rsplit_once('.').unwrap_or((&lower, ""));
    let is_about_class = CLASS_NAMES.contains(&stem) || CLASS_EXTENSIONS.contains(&extension);
    let is_code = stonehop_run::may_hold_code(name.as_ref()) || Packing::of(name).is_some();
    let is_work = node.is_folder() || !is_about_class && (is_code || platform == Platform::Plain);
    exported.or_else(|| is_work.then(|| platform::plain(name, node.is_folder())))
}

fn student(
    platform: Platform,
    mut files: Vec<(Label, Node)>,
    taken: &mut HashSet<String>,
) -> Student {
    files.sort_by_key(|(label, _)| Reverse(label.upload));
    let latest = files[0].0.clone();
    let is_late = files.iter().any(|(label, _)| label.is_late);
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    for (Label { file: shown, .. }, node) in files {
        let name = match platform {
            Platform::Canvas => platform::without_canvas_number(&shown),
            _ => shown.clone(),
        };
        versions.entry(name.clone()).or_default().push(Upload { name, shown, node });
    }
    // An attempt has one version of each file. A file with fewer versions gives its oldest.
    let attempt =
        |age: usize| versions.values().map(move |all| all[age.min(all.len() - 1)].clone());
    let count = versions.values().map(Vec::len).max().unwrap_or(0);
    Student {
        feedback: file_name(&latest.feedback, taken),
        name: latest.student,
        id: latest.id,
        is_late,
        attempts: (0..count).map(|age| attempt(age).collect()).collect(),
    }
}

/// A name for a text file that any system takes, and that is unique even if case is ignored.
fn file_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let plain = |(at, c): (usize, char)| {
        let is_special = c.is_control() || r#"/\:*?"<>|"#.contains(c) || at == 0 && c == '.';
        (at < MAX_FEEDBACK_NAME_BYTES).then_some(if is_special { '_' } else { c })
    };
    let stem: String = wanted.char_indices().filter_map(plain).collect();
    let numbered = (2..).map(|number| format!("{stem}-{number}.txt"));
    let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers never end")
}
