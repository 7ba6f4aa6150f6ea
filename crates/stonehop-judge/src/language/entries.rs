//! Tells a file's solutions from its helpers, and which puzzle each solves, by their names.

use stonehop::Puzzle;

/// Names for a second parameter that takes the river's length.
pub(super) const LENGTH_NAMES: [&str; 3] = ["n", "size", "length"];

const FROG_PARAMETERS: [&str; 4] = ["stones", "positions", "rocks", "stonepositions"];
const JUMP_PARAMETERS: [&str; 4] = ["nums", "jumps", "reaches", "jumplengths"];
const LIST_PARAMETERS: [&str; 7] = ["a", "arr", "array", "river", "numbers", "values", "lst"];
const SCALAR_PARAMETERS: [&str; 11] =
    ["i", "j", "k", "n", "idx", "index", "pos", "position", "start", "state", "func"];
const CHORES: [&str; 9] =
    ["test", "print", "show", "main", "demo", "parse", "read", "display", "bench"];

/// A function that could take a river.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// With its class or module, as in `Solution.canJump`.
    pub(crate) name: String,
    parameter: String,
}

/// How surely a function is a solution, surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exact,
    Variant,
    Solve,
    Topical,
    Counting,
    ByParameter,
    Any,
}

/// Lower case, without underscores or a trailing number.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "").trim_end_matches(char::is_numeric).to_owned()
}

impl Entry {
    pub(crate) fn new(name: &str, parameter: &str) -> Self {
        Self { name: name.to_owned(), parameter: folded(parameter) }
    }

    /// The class or module, and the function.
    fn parts(&self) -> (&str, &str) {
        self.name.rsplit_once('.').unwrap_or(("", &self.name))
    }

    /// The puzzle that the function's name points to, or else its parameter's.
    pub(crate) fn puzzle(&self) -> Option<Puzzle> {
        let (name, parameter) = (folded(self.parts().1), self.parameter.as_str());
        let is_frog = name.contains("cross") || name.contains("frog");
        match (is_frog, name.contains("jump")) {
            (true, _) => Some(Puzzle::Frog),
            (_, true) => Some(Puzzle::Jump),
            _ if FROG_PARAMETERS.contains(&parameter) => Some(Puzzle::Frog),
            _ if JUMP_PARAMETERS.contains(&parameter) => Some(Puzzle::Jump),
            _ => None,
        }
    }

    fn rank(&self) -> Option<Rank> {
        let (owner, function) = self.parts();
        let (name, parameter) = (folded(function), self.parameter.as_str());
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_private = function.starts_with('_');
        let takes_list = [&FROG_PARAMETERS[..], &JUMP_PARAMETERS, &LIST_PARAMETERS].concat();
        Some(match name.as_str() {
            "canjump" | "cancross" | "cancrossriver" if !is_private => Rank::Exact,
            _ if SCALAR_PARAMETERS.contains(&parameter) => return None,
            _ if CHORES.iter().any(|chore| name.starts_with(chore)) => return None,
            _ if folded(owner).starts_with("test") => return None,
            _ if is_private => Rank::Any,
            _ if has(&["canjump", "cancross"]) => Rank::Variant,
            "solve" | "solution" | "solver" => Rank::Solve,
            _ if name == "jump" || has(&["min", "max", "fewest", "count"]) => Rank::Counting,
            _ if has(&["jump", "cross", "frog", "reach", "solve", "solution"]) => Rank::Topical,
            _ if takes_list.contains(&parameter) => Rank::ByParameter,
            _ => Rank::Any,
        })
    }

    /// Whether the function's body, taken by its indentation, calls `other`.
    fn calls(&self, other: &Self, source: &str) -> bool {
        let names = |line: &str, entry: &Self| {
            line.split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| word == entry.parts().1)
        };
        let indent = |line: &str| line.len() - line.trim_start().len();
        let lines: Vec<_> =
            source.lines().filter(|line| !matches!(line.trim(), "" | "{")).collect();
        let is_head = |line: &str| names(line, self) && folded(line).contains(&self.parameter);
        (0..lines.len()).filter(|&at| is_head(lines[at])).any(|at| {
            let mut body = lines[at + 1..].iter().take_while(|l| indent(l) > indent(lines[at]));
            body.any(|line| names(line, other) && line.contains('('))
        })
    }
}

/// What the user has said about the solutions to check.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// A function, a class or both.
    pub(crate) name: Option<&'a str>,
    pub(crate) puzzle: Option<Puzzle>,
}

/// The entries to check: the likeliest of those that are wanted.
pub(crate) fn choose(mut found: Vec<Entry>, source: &str, wanted: Wanted) -> Vec<Entry> {
    let Wanted { name: wanted, puzzle } = wanted;
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found.dedup_by(|a, b| a.name == b.name);
    if let Some(wanted) = wanted {
        let wanted = format!(".{}.", wanted.replace("::", ".").to_lowercase());
        found.retain(|entry| format!(".{}.", entry.name.to_lowercase()).contains(&wanted));
        if found.len() == 1 {
            return found;
        }
    }
    let rank = |entry: &Entry| entry.rank().or(wanted.map(|_| Rank::Any));
    found.retain(|entry| rank(entry).is_some());
    let is_solver = |entry: &Entry| rank(entry) <= Some(Rank::Topical);
    if found.iter().any(|entry| is_solver(entry) && puzzle.is_some() && entry.puzzle() == puzzle) {
        found.retain(|entry| entry.puzzle().is_none_or(|own| Some(own) == puzzle));
    }

    let all = found.clone();
    found.retain(|entry| {
        let uses = |user: &Entry| user.parts().1 != entry.parts().1 && user.calls(entry, source);
        // Even `canJump` is a helper when the `canCross` beside it calls it.
        let may_lead = |user: &Entry| {
            rank(user) <= rank(entry)
                && (rank(entry) != Some(Rank::Exact) || user.parts().0 == entry.parts().0)
        };
        !all.iter().any(|user| may_lead(user) && uses(user))
    });
    let best = |owner: Option<&str>| {
        let rivals = found.iter().filter(|entry| owner.is_none_or(|name| entry.parts().0 == name));
        rivals.filter_map(rank).min()
    };
    let is_chosen = |entry: &&Entry| {
        // Each of Solution1 and Solution2 has a solution, whatever the other calls its own.
        let owner = entry.parts().0;
        let stands_alone = folded(owner).ends_with("solution") && is_solver(entry);
        rank(entry) == best(Some(owner).filter(|_| stands_alone))
    };
    found.iter().filter(is_chosen).cloned().collect()
}
