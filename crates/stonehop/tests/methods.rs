//! The textbook methods, against the tuned solvers and against traces worked out from the rules.

use std::{cell::Cell, ops::ControlFlow};

use stonehop::{Error, Landing, Method, Options, Puzzle, Step, Trace, Verdict};

fn textbook() -> impl Iterator<Item = (Puzzle, Method)> {
    let all = Puzzle::ALL.into_iter().flat_map(|p| p.methods().iter().map(move |&m| (p, m)));
    all.filter(|&(_, method)| method != Method::Fast)
}

fn trace(puzzle: Puzzle, method: Method, river: &[i64]) -> Trace {
    puzzle.trace(method, river, 100, &Options::default()).unwrap()
}

fn assert_all_agree(puzzle: Puzzle, river: &[i64]) {
    let options = Options::default();
    let expected = puzzle.solve(river, &options).unwrap();
    for &method in puzzle.methods() {
        let answer = puzzle.solve_by(method, river, &options).unwrap();
        match answer.route() {
            Some(route) => {
                assert_eq!(puzzle.verify(river, route), Ok(Verdict::Legal), "{method} {river:?}");
                assert!(expected.crossable(), "{method} {river:?}");
                assert_eq!(answer.stone_count, expected.stone_count, "{method} {river:?}");
            }
            None => assert_eq!(answer, expected, "{method} {river:?}"),
        }
    }
}

/// A river on which a method that remembers nothing tries every route before the last gap.
fn wall(puzzle: Puzzle, stones: i64) -> Vec<i64> {
    match puzzle {
        Puzzle::Frog => (0..stones - 1).chain([10 * stones]).collect(),
        Puzzle::Jump => (0..stones - 1).rev().chain([0]).collect(),
    }
}

#[test]
fn every_small_frog_river_agrees_with_fast() {
    for mask in 0..1u32 << 14 {
        let stones: Vec<i64> = (0..15).filter(|&at| (mask << 1 | 1) >> at & 1 == 1).collect();
        assert_all_agree(Puzzle::Frog, &stones);
    }
}

#[test]
fn every_small_jump_river_agrees_with_fast() {
    for len in 1..=7 {
        for code in 0..1i64 << (2 * len) {
            let reaches: Vec<i64> = (0..len).map(|i| code >> (2 * i) & 3).collect();
            assert_all_agree(Puzzle::Jump, &reaches);
        }
    }
}

#[test]
fn extreme_values_and_repeats_agree_with_fast() {
    const MAX: i64 = i64::MAX;
    for start in [i64::MIN, -4, MAX - 7] {
        for offsets in [&[0, 1, 1, 3, 6, 7][..], &[0, 1, 2, 4, 7, 7], &[0, 0]] {
            let stones: Vec<i64> = offsets.iter().map(|offset| start + offset).collect();
            assert_all_agree(Puzzle::Frog, &stones);
        }
    }
    assert_all_agree(Puzzle::Frog, &[i64::MIN, i64::MIN + 1, MAX]);
    for reaches in [&[MAX][..], &[1, MAX, 0, 0], &[1, 0, MAX, MAX]] {
        assert_all_agree(Puzzle::Jump, reaches);
    }
}

#[test]
fn searches_survive_any_depth() {
    let (stones, reaches): (Vec<i64>, _) = ((0..500_000).collect(), vec![1; 500_000]);
    for (puzzle, method, river) in [
        (Puzzle::Frog, Method::Backtrack, &stones),
        (Puzzle::Frog, Method::Memo, &stones),
        (Puzzle::Jump, Method::Backtrack, &reaches),
    ] {
        let answer = puzzle.solve_by(method, river, &Options::default()).unwrap();
        assert_eq!(answer.route(), Some(&stones[..]));
    }
}

#[test]
fn greedy_sweeps_as_a_tutor_would() {
    let watch = |river| -> Vec<(usize, u64)> {
        let steps = trace(Puzzle::Jump, Method::Greedy, river).steps.into_iter();
        steps
            .map(|(_, step)| match step {
                Step::Sweep { i, farthest, .. } => (i, farthest),
                other => panic!("{other:?}"),
            })
            .collect()
    };
    assert_eq!(watch(&[2, 3, 1, 1, 4]), [(0, 2), (1, 4)]);
    assert_eq!(watch(&[3, 2, 1, 0, 4]), [(0, 3), (1, 3), (2, 3), (3, 3), (4, 3)]);
}

#[test]
fn searches_try_the_shortest_jump_first() {
    let tries: Vec<_> = (trace(Puzzle::Frog, Method::Backtrack, &[0, 1, 3, 6]).steps.into_iter())
        .filter_map(|(_, step)| match step {
            Step::Try { from, jump, landing, .. } => Some((from, jump, landing == Landing::Stone)),
            _ => None,
        })
        .collect();
    let expected =
        [(0, 1, true), (1, 1, false), (1, 2, true), (3, 1, false), (3, 2, false), (3, 3, true)];
    assert_eq!(tries, expected);
}

#[test]
fn memo_explores_each_state_of_the_table_once() {
    let river = wall(Puzzle::Frog, 20);
    let [backtrack, memo, table] = [Method::Backtrack, Method::Memo, Method::Table]
        .map(|method| trace(Puzzle::Frog, method, &river));
    assert_eq!(memo.state_count, table.state_count);
    assert_eq!(backtrack.state_count, 19);
    assert!(backtrack.step_count > 100 * memo.step_count);
}

#[test]
fn memo_and_table_agree_with_fast_on_a_longer_river() {
    let river: Vec<i64> = (0..400).filter(|at| at % 7 != 5).chain([999]).collect();
    let [memo, table] = [Method::Memo, Method::Table].map(|it| trace(Puzzle::Frog, it, &river));
    assert_eq!(memo.answer, Puzzle::Frog.solve(&river, &Options::default()));
    assert_eq!((memo.answer, memo.state_count), (table.answer, table.state_count));
}

#[test]
fn a_trace_keeps_both_ends() {
    for (puzzle, method) in textbook() {
        let river = wall(puzzle, 8);
        let whole = puzzle.trace(method, &river, usize::MAX, &Options::default()).unwrap();
        assert!(whole.steps.iter().map(|step| step.0).eq(1..=whole.step_count));
        let ends = puzzle.trace(method, &river, 3, &Options::default()).unwrap();
        assert_eq!(ends.steps, [&whole.steps[..3], &whole.steps[whole.steps.len() - 3..]].concat());
        assert_eq!((ends.step_count, ends.answer), (whole.step_count, whole.answer));
    }
}

#[test]
fn the_step_budget_is_exact_and_names_a_better_method() {
    for (puzzle, method) in textbook() {
        let river = wall(puzzle, 12);
        let mut options = Options::default();
        options.max_steps = trace(puzzle, method, &river).step_count;
        assert!(puzzle.solve_by(method, &river, &options).is_ok());
        options.max_steps -= 1;
        let Err(Error::StepBudget { better, .. }) = puzzle.solve_by(method, &river, &options)
        else {
            panic!("{puzzle} {method} passed its budget");
        };
        assert!(puzzle.solve_by(better, &river, &options).is_ok(), "{puzzle} {better}");
    }
}

#[test]
fn the_memory_budget_stops_every_method() {
    let mut options = Options::default();
    options.max_memory = 8000;
    for (puzzle, method) in textbook() {
        let river = if puzzle == Puzzle::Frog { (0..2000).collect() } else { vec![1; 2000] };
        let answer = puzzle.solve_by(method, &river, &options);
        assert_eq!(answer, Err(Error::MemoryBudget { limit: 8000 }), "{puzzle} {method}");
    }
}

#[test]
fn progress_rises_and_can_cancel() {
    for (puzzle, method) in textbook() {
        let calls = Cell::new(0);
        let report = |done: f64| {
            assert_eq!(done > 0.0, calls.replace(calls.get() + 1) > 0);
            if calls.get() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut options = Options::default();
        options.progress = Some(&report);
        let trace = puzzle.trace(method, &wall(puzzle, 100_000), 1, &options);
        assert_eq!(trace, Err(Error::Cancelled), "{puzzle} {method}");
    }
}

#[test]
fn bad_rivers_and_methods_are_refused() {
    let options = Options::default();
    for (puzzle, method) in textbook() {
        for river in [&[][..], &[1, 1, -1]] {
            let refusal = puzzle.solve(river, &options).unwrap_err();
            assert_eq!(puzzle.trace(method, river, 1, &options), Err(refusal));
        }
    }
    assert_eq!(Puzzle::Frog.trace(Method::Fast, &[0], 1, &options), Err(Error::NotTraced));
    assert_eq!(
        Puzzle::Jump.solve_by(Method::Memo, &[0], &options).unwrap_err().to_string(),
        "jump has no method memo; it has backtrack, table, greedy, fast"
    );
}
