use stonehop::Puzzle;

use crate::stonehop;

#[test]
fn solve_reads_back_every_layout() {
    for puzzle in Puzzle::ALL {
        for layout in stonehop_text::Layout::ALL {
            for (stones, answer, brief) in
                [(1, "yes", "true\n"), (2, "no", "false\n"), (40, "yes", "true\n")]
            {
                let count = if layout.name() == "list" { 1 } else { 3 };
                let options = format!("--stones {stones} --answer {answer} --count {count}");
                let text = stonehop(&format!("gen {puzzle} {options} --layout {layout}")).ok();
                let solve = stonehop(&format!("solve {puzzle} --brief --layout {layout}"));
                assert_eq!(solve.stdin(&text).ok(), brief.repeat(count), "{layout}: {text}");
            }
        }
    }
}

#[test]
fn a_million_stones_pipe_into_solve() {
    let text = stonehop("gen frog --stones 1000000 --answer no").ok();
    let answer = stonehop("solve frog --json").stdin(text).json();
    assert_eq!((&answer["stone_count"], &answer["crossable"]), (&1_000_000.into(), &false.into()));
}

#[test]
fn help_gives_every_shape_a_line() {
    let help = stonehop("gen --help").ok();
    for shape in Puzzle::ALL.into_iter().flat_map(stonehop_gen::shapes) {
        let describes =
            |line: &str| line.trim().starts_with(shape.name) && line.ends_with(shape.about);
        assert!(help.lines().any(describes), "{}", shape.name);
    }
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    stonehop("gen frog --stones 1 --answer no").refused("already crossed");
    stonehop("gen jump --stones 0").refused("at least one stone");
    stonehop("gen frog --stones 100000001").refused("100 million");
    stonehop("gen jump --shape ladder").refused("its shapes are tight");
    stonehop("gen frog --count 2 --layout list").refused("only one river");
}
