use std::collections::HashSet;

use stonehop::Puzzle;
use stonehop_judge::{cases::within_constraints, mistakes::catalogue, suite::Suite};

use crate::faults;

#[test]
fn a_suite_is_balanced_and_catches_every_model_and_other_faults() {
    let mut missed = Vec::new();
    for puzzle in Puzzle::ALL {
        let mut seen = HashSet::new();
        for seed in 0..3 {
            let suite = Suite::new(puzzle, seed);
            let cases = || suite.tests.iter().map(|test| &test.case);
            let rivers: HashSet<_> = cases().map(|case| case.river.clone()).collect();
            assert_eq!((suite.tests.len(), rivers.len()), (60, 60));
            assert_eq!(cases().filter(|case| case.expected).count(), 30);
            assert!(rivers.iter().all(|river| within_constraints(puzzle, river)));
            assert!(rivers.difference(&seen).count() >= 40, "seed {seed} gives few new tests");
            seen.extend(rivers);

            assert!(suite.coverage().iter().all(|(_, tests)| !tests.is_empty()));
            for mistake in catalogue(puzzle) {
                let answers: Vec<_> = cases().map(|case| mistake.answers(&case.river)).collect();
                for model in 0..answers[0].len() {
                    assert!(cases().zip(&answers).any(|(case, got)| got[model] != case.expected));
                }
            }
            for (name, solver) in faults::uncatalogued(puzzle) {
                if cases().all(|case| solver(&case.river) == case.expected) {
                    missed.push(format!("{puzzle}, seed {seed}: {name}"));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
