//! The sample solutions under tests/solutions, each with the verdict that its heading gives.

use std::{env, io::Write, process::Command};

use super::{RIGHT, check, folder, records};

/// Checks every solution in `samples` in one run.
pub(super) fn assert_verdicts(samples: &str, flags: &str) {
    let samples: Vec<_> = (samples.split("\n=== ").skip(1))
        .map(|sample| sample.split_once('\n').unwrap())
        .map(|(heading, text)| (heading.split(" | ").collect::<Vec<_>>(), text))
        .collect();
    let files: Vec<_> = samples.iter().map(|(heading, text)| (heading[0], *text)).collect();
    let folder = folder(&files);
    let records = records(check(&folder, &format!(". --json {flags}")));
    for (heading, _) in &samples {
        let own = records.iter().filter(|record| record["file"] == format!("./{}", heading[0]));
        let json: String = own.clone().map(|record| record.to_string()).collect();
        let words = own.flat_map(|record| [record["verdict"].as_str(), record["mistake"].as_str()]);
        let found = words.flatten().collect::<Vec<_>>().join(" ");
        match heading[1].strip_suffix(" ?") {
            Some(verdict) => assert!(found.starts_with(verdict), "{json}"),
            None => assert_eq!(found, heading[1], "{json}"),
        }
        assert!(heading.get(2).is_none_or(|text| json.contains(text)), "{heading:?}: {json}");
        assert!(!json.contains("harness") && !json.contains("submission."), "{json}");
    }
}

fn assert_verdicts_with(tool: &str, samples: &str) {
    if Command::new(tool).arg("--version").output().is_ok() {
        return assert_verdicts(samples, "");
    }
    assert!(env::var_os("CI").is_none(), "{tool} is not installed");
    // Unlike eprintln!, this is not captured.
    let _ = writeln!(std::io::stderr(), "SKIPPED: {tool} is not installed");
}

#[test]
fn python() {
    assert_verdicts(include_str!("../../solutions/python.txt"), "");
}

#[test]
fn javascript() {
    assert_verdicts_with("node", include_str!("../../solutions/javascript.txt"));
}

#[test]
fn cpp() {
    assert_verdicts_with("g++", include_str!("../../solutions/cpp.txt"));
}

#[test]
fn java() {
    assert_verdicts_with("javac", include_str!("../../solutions/java.txt"));
}

#[test]
fn rust() {
    assert_verdicts(include_str!("../../solutions/rust.txt"), "");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let folder = folder(&["a.py", "b.js", "c.cpp", "d.java", "e.rs"].map(|name| (name, RIGHT)));
    let ran = check(&folder, ".").env("PATH", folder.path()).run();
    assert_eq!((ran.code, ran.stdout.matches("  unchecked").count()), (2, 5), "{ran:?}");
    for toolchain in ["Python", "Node.js", "g++", "a JDK", "Rust"] {
        assert!(ran.stdout.contains(&format!("Install {toolchain}")), "{ran:?}");
    }
}
