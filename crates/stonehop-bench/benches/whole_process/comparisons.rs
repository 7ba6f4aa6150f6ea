//! Which commands are compared on which rivers.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use stonehop_bench::{
    FROG_RIVERS,
    table::{self, Cost},
};

use crate::timing::best_of;

const PEER: &str = env!("CARGO_BIN_EXE_peer");

/// How long a peer may run. One that is stopped gives a ratio of "over".
const LIMIT: Duration = Duration::from_secs(15);

struct Bench {
    filter: String,
    river: PathBuf,
    output: PathBuf,
}

pub(crate) fn run() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let bench = Bench {
        filter: std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default(),
        river: folder.join("river.txt"),
        output: folder.join("output.txt"),
    };
    println!("{}", table::heading("Whole process: `solve frog --json`"));
    let (standard, all) = (&FROG_RIVERS[..6], &FROG_RIVERS[..]);
    for (stones, rivers) in
        [(2_000, standard), (100_000, standard), (1_000_000, all), (10_000_000, standard)]
    {
        rivers.iter().for_each(|&(shape, answer)| bench.frog(shape, answer, stones));
    }
    println!("{}", table::heading("Whole process: `solve frog --json --fewest`"));
    all.iter().filter(|river| river.1).for_each(|&(shape, _)| bench.fewest(shape));
    println!("{}", table::heading("Whole process: `solve jump --brief`"));
    for stones in [10_000, 100_000_000] {
        ["digit", "wide"].into_iter().for_each(|shape| bench.jump(shape, stones));
    }
    bench.many_small_rivers();
    fs::remove_file(&bench.river).ok();
}

fn stonehop(args: &str) -> Command {
    let mut command = Command::new(Path::new(PEER).with_file_name("stonehop"));
    command.args(args.split(' '));
    command
}

impl Bench {
    fn frog(&self, shape: &str, answer: bool, stones: usize) {
        let Some(label) = self.make("frog", "frog", shape, answer, stones) else { return };
        let ours = self.ours("solve frog --json", answer);
        // The faster peer sets the limit for the other. `memo` is either quick or hopeless, and on a
        // no it passes every state that `lists` does, with hashing on top.
        let quick = Duration::from_secs(2).max(ours.time * 20).min(LIMIT);
        let mut memo = self.peer("memo", answer, quick);
        let lists = self.peer("lists", answer, if memo.finished { memo.time } else { LIMIT });
        if answer && !memo.finished && lists.time > quick {
            memo = self.peer("memo", answer, lists.time);
        }
        let memo_wins = memo.finished && (!lists.finished || memo.time < lists.time);
        let (name, peer) = if memo_wins { ("memo", memo) } else { ("lists", lists) };
        println!("{}", table::row(&label, stones, ours, name, peer));
    }

    fn fewest(&self, shape: &str) {
        let stones = 100_000;
        let Some(label) = self.make("fewest", "frog", shape, true, stones) else { return };
        let ours = self.ours("solve frog --json --fewest", true);
        println!("{}", table::row(&label, stones, ours, "lists", self.peer("lists", true, LIMIT)));
    }

    fn jump(&self, shape: &str, stones: usize) {
        let Some(label) = self.make("jump", "jump", shape, true, stones) else { return };
        let ours = self.ours("solve jump --brief", true);
        println!(
            "{}",
            table::row(&label, stones, ours, "greedy", self.peer("greedy", true, LIMIT))
        );
        let reading = best_of(Command::new("wc").arg("-l").arg(&self.river), &self.output, LIMIT);
        println!("{}", table::row(&label, stones, ours, "`wc -l`", reading));
    }

    fn many_small_rivers(&self) {
        if !"jump lines".contains(&self.filter) {
            return;
        }
        self.generate("jump --shape tight --stones 12 --count 100000");
        let answers = |command: &mut Command| {
            let cost = best_of(command.arg(&self.river), &self.output, LIMIT);
            (cost, fs::read(&self.output).unwrap())
        };
        let (ours, our_answers) = answers(&mut stonehop("solve jump --brief --layout lines -f"));
        let (peer, peer_answers) = answers(Command::new(PEER).arg("greedy-lines"));
        assert!(our_answers == peer_answers, "the answers differ");
        println!("{}", table::row("100,000 rivers, a line each", 12, ours, "greedy", peer));
    }

    /// Writes the river and returns its label, unless the filter leaves it out.
    fn make(
        &self,
        table: &str,
        puzzle: &str,
        shape: &str,
        answer: bool,
        stones: usize,
    ) -> Option<String> {
        let label = table::label(shape, answer);
        format!("{table} {label} {stones}.").contains(&self.filter).then(|| {
            let answer = if answer { "yes" } else { "no" };
            self.generate(&format!("{puzzle} --shape {shape} --stones {stones} --answer {answer}"));
            label
        })
    }

    /// In another process, since a child's peak memory starts from its parent's.
    fn generate(&self, args: &str) {
        let mut command = stonehop(&format!("gen {args} --seed 1 --layout lines"));
        let river = File::create(&self.river).unwrap();
        assert!(
            command.stdout(river.try_clone().unwrap()).status().unwrap().success(),
            "{command:?}"
        );
        // So that writing it out does not overlap the measuring.
        river.sync_all().unwrap();
    }

    fn ours(&self, args: &str, answer: bool) -> Cost {
        self.measure(stonehop(args).arg("-f"), answer, Duration::MAX)
    }

    fn peer(&self, name: &str, answer: bool, limit: Duration) -> Cost {
        self.measure(Command::new(PEER).arg(name), answer, limit)
    }

    /// Measures a command on the river, and checks its answer.
    fn measure(&self, command: &mut Command, answer: bool, limit: Duration) -> Cost {
        let cost = best_of(command.arg(&self.river), &self.output, limit);
        let mut head = String::new();
        File::open(&self.output).unwrap().take(100).read_to_string(&mut head).unwrap();
        assert!(!cost.finished || head.contains(&answer.to_string()), "{command:?} printed {head}");
        cost
    }
}
