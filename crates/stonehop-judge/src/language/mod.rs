//! The languages that solutions come in. Each is a row here and a file under `harness/`.

mod cpp;
pub(crate) mod entries;
mod java;
mod outline;
mod rust;

use std::path::Path;

use entries::Entry;

/// How to turn a file into a process that speaks the harness protocol.
///
/// Commands run in a temporary folder that holds the harness and the solution as `source`. The
/// word `{tool}` in them stands for the program that `locate` prints, and `{origin}` for the folder
/// that the file came from.
pub(crate) struct Language {
    pub(crate) extensions: &'static [&'static str],
    /// What to install when a program is missing.
    pub(crate) toolchain: &'static str,
    pub(crate) source: &'static str,
    /// The harness's file name and text.
    pub(crate) harness: (&'static str, &'static str),
    /// Prints the path of the interpreter, so that a version manager's slow shim runs only once.
    pub(crate) locate: &'static [&'static str],
    /// Fits the text to the harness, keeping every line where it is. A language that cannot list its
    /// functions at run time also picks its entries here, with the given chooser.
    pub(crate) adapt: fn(&str, &Chooser) -> Adapted,
    pub(crate) compile: &'static [&'static str],
    /// If the compiler's complaint holds the first word, it gets another try with the second added,
    /// or taken out if it was there.
    pub(crate) remedies: &'static [(&'static str, &'static str)],
    pub(crate) run: &'static [&'static str],
    /// Whether the runtime starts under a limit on address space.
    pub(crate) fits_address_limit: bool,
    /// What the harness reports when it is run on the default stack and outgrows it, and the note
    /// that this earns.
    pub(crate) shallow_stack: Option<(&'static str, &'static str)>,
}

/// Picks the solutions among a file's functions.
pub(crate) type Chooser<'a> = dyn Fn(Vec<Entry>) -> Vec<Entry> + 'a;

/// The text to stage, and its entries if they are known without running it.
pub(crate) type Adapted = (String, Option<Vec<Entry>>);

const PLAIN: Language = Language {
    extensions: &[],
    toolchain: "",
    source: "",
    harness: ("", ""),
    locate: &[],
    adapt: |text, _| (text.to_owned(), None),
    compile: &[],
    remedies: &[],
    run: &[],
    fits_address_limit: false,
    shallow_stack: None,
};

#[rustfmt::skip]
pub(crate) static LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["py"],
        toolchain: "Python 3.8 or later",
        source: "submission.py",
        harness: ("harness.py", include_str!("../../harness/harness.py")),
        locate: &["python3", "-c", "import sys; assert sys.version_info >= (3, 8); print(sys.executable)"],
        run: &["{tool}", "-B", "harness.py"],
        fits_address_limit: true,
        shallow_stack: Some((
            "RecursionError",
            "It recurses deeper than Python's default recursion limit allows. Online judges raise \
             the limit; elsewhere, call sys.setrecursionlimit or use a loop.",
        )),
        ..PLAIN
    },
    Language {
        extensions: &["js", "mjs", "cjs"],
        toolchain: "Node.js 16 or later",
        source: "submission.js",
        harness: ("harness.cjs", include_str!("../../harness/harness.cjs")),
        locate: &["node", "-p", "process.execPath"],
        run: &["{tool}", "--stack-size=30000", "--max-old-space-size=768", "--v8-pool-size=1", "harness.cjs"],
        ..PLAIN
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++", "hpp"],
        toolchain: "g++ 10 or later",
        source: "submission.cpp",
        harness: ("harness.cpp", include_str!("../../harness/harness.cpp")),
        adapt: cpp::adapt,
        // Older sanitizers fail at random in a position-independent program on newer kernels.
        // Unset variables get a pattern: what an earlier call left in them would pass for leaked state.
        compile: &[
            "g++", "-std=gnu++20", "-O1", "-g1", "-w", "-pthread", "-no-pie", "-fno-access-control",
            "-fsanitize=address,undefined", "-fno-sanitize=vptr,alignment", "-fno-sanitize-recover=all",
            "-ftrivial-auto-var-init=pattern", "-iquote", "{origin}", "harness.cpp", "-o", "submission",
        ],
        remedies: &[
            ("trivial-auto-var-init", "-ftrivial-auto-var-init=pattern"),
            ("ambiguous", "-DSTONEHOP_KEEP_STD_APART"),
            ("c++23", "-std=gnu++23"),
            ("asan", "-fno-sanitize=all"),
            ("ubsan", "-fno-sanitize=address,undefined"),
        ],
        run: &["./submission"],
        ..PLAIN
    },
    Language {
        extensions: &["java"],
        toolchain: "a JDK, version 11 or later",
        source: "submission.java",
        harness: ("Harness.java", include_str!("../../harness/Harness.java")),
        adapt: java::adapt,
        compile: &[
            "javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx512m",
            "-encoding", "UTF-8", "-g", "-parameters", "-proc:none", "-nowarn", "-d", ".",
            "submission.java", "Harness.java",
        ],
        run: &[
            "java", "-Xmx640m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow",
            "-Djava.io.tmpdir=.", "-cp", ".", "stonehop.Harness",
        ],
        ..PLAIN
    },
    Language {
        extensions: &["rs"],
        toolchain: "Rust 1.82 or later",
        source: "submission.rs",
        harness: ("stonehop_harness.rs", include_str!("../../harness/harness.rs")),
        adapt: rust::adapt,
        compile: &[
            "rustc", "--edition=2021", "-Copt-level=1", "-Coverflow-checks=on", "-Cdebug-assertions=on",
            "--cap-lints=allow", "--error-format=short", "submission.rs", "-o", "submission",
        ],
        run: &["./submission"],
        fits_address_limit: true,
        ..PLAIN
    },
];

impl Language {
    /// The language that the file's extension names, in any letter case.
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}
