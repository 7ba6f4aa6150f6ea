//! Stages a solution's file beside its harness, and compiles it once.

use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind, Read},
    path::{self, Path, PathBuf},
    sync::{OnceLock, atomic::AtomicBool},
    time::Duration,
};

use encoding_rs_io::DecodeReaderBytes;

use super::{
    Stop,
    excerpt::Source,
    process::{Ending, Pipes, Process},
    workspace::Workspace,
};
use crate::language::{
    LANGUAGES, Language,
    entries::{self, Entry, Wanted},
};

const MAX_SOURCE_BYTES: u64 = 1 << 20;
const OVER_LIMIT: &str = "The compiler needed more than 60 s or 1 GiB.";
const COMPILE_TIME: Duration = Duration::from_secs(60);

/// Where each language's interpreter is, found when it is first needed.
pub(crate) struct Toolchains([OnceLock<Result<OsString, Stop>>; LANGUAGES.len()]);

impl Toolchains {
    pub(crate) fn new(python: Option<&Path>) -> Self {
        Self(LANGUAGES.each_ref().map(|language| match python {
            Some(python) if language.extensions.contains(&"py") => Ok(python.into()).into(),
            _ => OnceLock::new(),
        }))
    }

    fn tool(&self, language: &Language, cancelled: &AtomicBool) -> Result<OsString, Stop> {
        let index = LANGUAGES.iter().position(|known| known.source == language.source);
        let locate = || {
            let Some(program) = language.locate.first() else { return Ok(OsString::new()) };
            let words: Vec<_> = language.locate.iter().map(OsString::from).collect();
            match run_tool(&Workspace::new()?, &words, language, cancelled)? {
                Ok(path) => Ok(path.trim_end().into()),
                Err(_) => Err(missing(program.as_ref(), language)),
            }
        };
        self.0[index.expect("every language is in the table")].get_or_init(locate).clone()
    }
}

/// A file that is ready to run.
pub(crate) struct Build<'a> {
    pub(super) language: &'static Language,
    pub(super) workspace: Workspace,
    pub(super) source: Source,
    /// The folder that the file came from.
    pub(super) origin: PathBuf,
    pub(super) cancelled: &'a AtomicBool,
    /// The solutions, if the text alone tells them.
    pub(super) entries: Option<Vec<Entry>>,
    tool: OsString,
}

impl<'a> Build<'a> {
    pub(crate) fn new(
        file: &Path,
        language: &'static Language,
        wanted: Wanted,
        toolchains: &Toolchains,
        cancelled: &'a AtomicBool,
    ) -> Result<Self, Stop> {
        let text = read_source(file)?;
        let (staged, entries) = (language.adapt)(&text, &|all| entries::choose(all, &text, wanted));
        let name = file.file_name().unwrap_or_default().to_string_lossy().replace('\n', "\\n");
        let build = Self {
            tool: toolchains.tool(language, cancelled)?,
            language,
            workspace: Workspace::new()?,
            source: Source { staged_name: language.source, name, text },
            origin: path::absolute(file)?.with_file_name(""),
            cancelled,
            entries,
        };
        fs::write(build.workspace.path().join(language.source), staged)?;
        fs::write(build.workspace.path().join(language.harness.0), language.harness.1)?;
        build.compile()?;
        Ok(build)
    }

    /// A command from the language's table, with its blanks filled in.
    pub(super) fn words(&self, template: &[&str]) -> Vec<OsString> {
        let word = |&word: &&str| match word {
            "{tool}" => self.tool.clone(),
            "{origin}" => self.origin.clone().into(),
            _ => word.into(),
        };
        template.iter().map(word).collect()
    }

    fn compile(&self) -> Result<(), Stop> {
        let mut words = self.words(self.language.compile);
        let mut remedies = self.language.remedies.to_vec();
        while !words.is_empty() {
            let Err(output) = run_tool(&self.workspace, &words, self.language, self.cancelled)?
            else {
                break;
            };
            let Some(at) = remedies.iter().position(|(sign, _)| output.contains(sign)) else {
                return Err(self.blame(&output, &words[0]));
            };
            let flag = remedies.remove(at).1;
            match words.iter().position(|word| word == flag) {
                Some(at) => drop(words.remove(at)),
                None => words.push(flag.into()),
            }
        }
        Ok(())
    }

    /// A compiler that fails without naming any of the files is itself broken or too old.
    fn blame(&self, output: &str, compiler: &OsString) -> Stop {
        let errors = self.source.compiler_errors(output);
        let names = [self.language.source, self.language.harness.0, "stonehop:", "ld returned"];
        match output == OVER_LIMIT || names.iter().any(|name| output.contains(name)) {
            true => Stop::Invalid(format!("It does not compile.\n{errors}").trim_end().into()),
            false => Stop::Unchecked(format!(
                "{} does not work. Install {}.\n{errors}",
                compiler.display(),
                self.language.toolchain
            )),
        }
    }
}

/// The file's text, without what editors and web pages add to it.
fn read_source(file: &Path) -> Result<String, Stop> {
    let mut bytes = Vec::new();
    let read = fs::File::open(file).and_then(|file| {
        DecodeReaderBytes::new(file.take(MAX_SOURCE_BYTES + 1)).read_to_end(&mut bytes)
    });
    read.map_err(|error| Stop::Unchecked(format!("Cannot read it: {error}.")))?;
    if fs::metadata(file)?.len() > MAX_SOURCE_BYTES {
        return Err(Stop::Invalid("It is larger than the limit of 1 MiB.".into()));
    }
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], ""))
}

/// What the tool printed: its output if it succeeded, and its errors if it failed.
fn run_tool(
    workspace: &Workspace,
    words: &[OsString],
    language: &Language,
    cancelled: &AtomicBool,
) -> Result<Result<String, String>, Stop> {
    let (mut command, (output, child_output)) = (workspace.tool(words), io::pipe()?);
    command.stdout(child_output);
    let pipes = Pipes { input: None, output, inherited: Vec::new() };
    let spawned = Process::spawn(command, pipes, false, cancelled);
    let mut process = spawned.map_err(|error| cannot_start(error, &words[0], language))?;
    Ok(match process.finish(COMPILE_TIME)? {
        (output, Ending::Exited(status)) if status.success() => Ok(output),
        (_, Ending::Exited(status)) => Err(format!("{}\n{status}", process.errors())),
        (_, Ending::Stopped(_)) => Err(OVER_LIMIT.into()),
    })
}

pub(super) fn cannot_start(error: io::Error, program: &OsString, language: &Language) -> Stop {
    match error.kind() {
        ErrorKind::NotFound => missing(program.as_ref(), language),
        _ => error.into(),
    }
}

fn missing(program: &Path, language: &Language) -> Stop {
    let (program, toolchain) = (program.display(), language.toolchain);
    Stop::Unchecked(format!("No usable {program} is on the PATH. Install {toolchain}."))
}
