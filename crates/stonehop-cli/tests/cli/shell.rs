//! `completions` and `man`.

use crate::stonehop;

/// Every command that `--help` lists, with its long flags.
fn commands() -> Vec<(String, Vec<String>)> {
    let help = stonehop("--help").ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    let flags = |name: &str| {
        let help = stonehop(&format!("{name} -h")).ok();
        let rows = help.lines().filter(|row| row.starts_with("  -") || row.starts_with("      --"));
        let flags =
            rows.filter_map(|row| row.split_whitespace().find_map(|it| it.strip_prefix("--")));
        flags.map(String::from).collect()
    };
    let commands: Vec<_> =
        names.filter(|&name| name != "help").map(|name| (name.to_owned(), flags(name))).collect();
    assert!(commands.len() >= 6, "{commands:?}");
    commands
}

#[test]
fn every_shell_completes_every_command_and_flag() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = stonehop("completions").arg(shell).ok();
        for word in commands.iter().flat_map(|(name, flags)| flags.iter().chain([name])) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    stonehop("completions csh").refused("bash");
}

#[test]
fn the_manual_has_each_flag_under_its_command() {
    let page = stonehop("man").ok().replace("\\-", "-");
    assert_eq!(page.matches("\n.TH STONEHOP 1 ").count(), 1);
    for (name, flags) in commands() {
        let heading = format!("\"STONEHOP {}\"", name.to_uppercase());
        let section = page.split(".SH ").find(|section| section.starts_with(&heading)).unwrap();
        for flag in flags {
            assert!(section.contains(&format!("--{flag}")), "{name} lacks --{flag}");
        }
    }
}
