//! The search for a failing river, stage by stage, and what is made of one.

use std::{sync::atomic::Ordering, time::Duration};

use stonehop::{Options, Puzzle};

use super::{
    Got, Report, Stage, Verdict, pace,
    pool::Job,
    probe::{Cause, Failure, Prober},
};
use crate::{
    cases::{self, Case},
    mistakes,
    run::{Outcome, Runner, Stop},
    shrink,
};

/// How many of the smallest rivers are timed for the cost of a call.
const TIMED_RIVERS: usize = 4;
/// At this cost a call, even the fewest rivers would take minutes.
const MAX_OVERHEAD: Duration = Duration::from_secs(1);
/// The CPU time that shrinking may use.
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// What a crash is taken to cost in shrinking, since it needs a new process.
const RESTART_TIME: Duration = Duration::from_millis(40);

struct Search<'a> {
    puzzle: Puzzle,
    seed: u64,
    prober: Prober<'a>,
    small: Vec<Case>,
    overhead: Duration,
}

/// Judges the solution behind `runner`, and fills in the report.
pub(super) fn run(
    puzzle: Puzzle,
    runner: &mut dyn Runner,
    job: Job,
    report: &mut Report,
) -> Result<(), Stop> {
    let prober = Prober::new(runner, job.settings.time_limit);
    let (seed, small) = (job.settings.seed, cases::small(puzzle));
    let mut search = Search { puzzle, seed, prober, small, overhead: Duration::ZERO };
    for (index, stage) in Stage::ALL.into_iter().enumerate() {
        match search.stage(stage)? {
            None => report.passed.push(stage),
            Some(failure) if report.verdict == Verdict::Pass => {
                search.explain(failure, stage, report)?;
            }
            Some(_) => {}
        }
        job.stages_done.store(index + 1, Ordering::Relaxed);
        if report.verdict != Verdict::Pass {
            if !job.settings.every_stage {
                break;
            }
            search.prober.restart();
        }
    }
    if report.verdict == Verdict::Pass {
        report.cases = Stage::ALL.iter().map(|&stage| search.cases(stage).len()).sum();
        report.notes = search.notes()?;
    }
    Ok(())
}

impl Search<'_> {
    fn ration(&self) -> Option<usize> {
        pace::ration(self.overhead, self.prober.runner.is_batched())
    }

    /// The rivers of a stage, as many as the solution can afford.
    fn cases(&self, stage: Stage) -> Vec<Case> {
        let mut all = match stage {
            Stage::Small => self.small.clone(),
            Stage::NearMisses => cases::near_misses(self.puzzle, self.seed),
            Stage::Limits => {
                [cases::growth(self.puzzle), cases::limits(self.puzzle, self.seed)].concat()
            }
        };
        if let Some(ration) = self.ration() {
            let (mut index, stride) = (0, (all.len() * 3).div_ceil(ration));
            all.retain(|case| {
                index += 1;
                match stage {
                    Stage::Small => index <= ration * 2 / 3 || index % stride == 0,
                    Stage::NearMisses => index <= ration || case.kind == "witness",
                    Stage::Limits => case.kind != "near-miss" || index % stride == 0,
                }
            });
        }
        all
    }

    fn stage(&mut self, stage: Stage) -> Result<Option<Failure>, Stop> {
        if stage == Stage::Small {
            // An endless loop is found first, so that the timing does not wait for it too.
            let smallest = &self.small[..TIMED_RIVERS];
            let failure = self.prober.first_failure(smallest)?;
            if failure.as_ref().is_none_or(|failure| failure.outcome.returned()) {
                self.overhead = pace::overhead(&mut self.prober, smallest)?;
            }
            if failure.is_some() {
                return Ok(failure);
            }
        }
        if self.overhead >= MAX_OVERHEAD {
            let (case, cause) = (self.small[0].clone(), Cause::Overhead(self.overhead));
            return Ok(Some(Failure { case, outcome: Outcome::Timeout { asleep: false }, cause }));
        }
        if stage == Stage::Limits {
            let failure = pace::exponential(&mut self.prober, self.puzzle, self.overhead)?;
            if failure.is_some() {
                return Ok(failure);
            }
        }
        let cases = self.cases(stage);
        self.prober.first_failure(&cases)
    }

    fn explain(
        &mut self,
        mut failure: Failure,
        stage: Stage,
        report: &mut Report,
    ) -> Result<(), Stop> {
        let is_shrinkable =
            matches!(failure.outcome, Outcome::Answer(_) | Outcome::Value(_) | Outcome::Crash(_));
        let smaller_passed = |search: &Self, case: &Case| {
            let mut smaller = search.small.iter().take_while(|small| small.river != case.river);
            smaller.all(|small| search.passed(small))
        };
        let is_smallest = stage == Stage::Small && smaller_passed(self, &failure.case);
        if failure.cause == Cause::River && is_shrinkable && !is_smallest {
            failure = self.shrink(failure)?;
        }
        let river = &failure.case.river;
        report.minimal = failure.cause == Cause::River
            && cases::is_minimal(self.puzzle, river)
            && self.small.iter().filter(|c| c.river.len() < river.len()).all(|c| self.passed(c));

        (report.verdict, report.got, report.message) = self.describe(&failure);
        match failure.cause {
            Cause::Leak(after) => {
                report.after = after.into_iter().map(|case| case.river).collect();
                report.mistake = Some(&mistakes::LEAKED_STATE);
            }
            Cause::Growth => report.mistake = Some(&mistakes::NO_MEMO),
            Cause::Chance => report.notes.push(
                "It does not fail this way every time: its answers depend on chance or on the clock."
                    .into(),
            ),
            Cause::River if !is_shrinkable || self.overhead >= MAX_OVERHEAD => {}
            Cause::River if self.counts_jumps()? => report.notes.push(
                "It counts jumps, as LeetCode 45 asks. This puzzle asks only whether the river can \
                 be crossed: return true or false."
                    .into(),
            ),
            Cause::River if matches!(failure.outcome, Outcome::Answer(_)) => {
                report.mistake = self.diagnose(stage)?;
                if self.prober.seen.values().all(|trial| trial.outcome == failure.outcome) {
                    report.notes.push(format!(
                        "It answers {} on every river. Trace it by hand from its first step.",
                        !failure.case.expected
                    ));
                }
            }
            Cause::River | Cause::Overhead(_) => {}
        }
        (report.cases, report.failing) = (self.prober.seen.len(), Some(failure.case));
        Ok(())
    }

    fn passed(&self, case: &Case) -> bool {
        self.prober.seen.get(&case.river).is_some_and(|trial| trial.is_right(case))
    }

    fn describe(&self, failure: &Failure) -> (Verdict, Option<Got>, Option<String>) {
        let limit = self.prober.time_limit.as_secs_f64();
        let slow = |message| (Verdict::Slow, None, Some(message));
        match (&failure.cause, failure.outcome.clone()) {
            (Cause::Growth, _) => slow(format!(
                "It was stopped early: at the rate that its time grows, this river would take far \
                 more than {limit} s."
            )),
            (Cause::Overhead(time), _) => slow(format!(
                "Every call takes about {:.0} s, even on the smallest rivers, and hundreds are needed.",
                time.as_secs_f64()
            )),
            (_, Outcome::Answer(answer)) => (Verdict::Wrong, Some(Got::Answer(answer)), None),
            (_, Outcome::Value(text)) => {
                let advice = match text.as_str() {
                    "None" | "undefined" => "Some path through it ends without a return.",
                    _ => "The answer must be true or false.",
                };
                (Verdict::Wrong, Some(Got::Text(text)), Some(advice.into()))
            }
            (_, Outcome::Crash(cause) | Outcome::OutOfMemory(cause)) => {
                (Verdict::Crash, None, Some(cause))
            }
            (_, Outcome::Timeout { asleep: false }) => {
                slow(format!("It did not finish in {limit} s of CPU time."))
            }
            (_, Outcome::Timeout { asleep: true }) => {
                slow(format!("It did not finish in {limit} s: it is sleeping or waiting."))
            }
        }
    }

    /// A smaller river that fails in the same way, also in a new process.
    fn shrink(&mut self, failure: Failure) -> Result<Failure, Stop> {
        let mut spent = Duration::ZERO;
        let smaller = shrink::shrink(self.puzzle, failure.case.clone(), |batch| {
            if spent > SHRINK_TIME {
                return Ok(None);
            }
            let mut fails = false;
            let found = self.prober.find(batch, |case, trial| {
                spent += trial.time
                    + if trial.outcome.returned() { Duration::ZERO } else { RESTART_TIME };
                fails = !trial.is_right(case)
                    && std::mem::discriminant(&trial.outcome)
                        == std::mem::discriminant(&failure.outcome);
                fails || spent > SHRINK_TIME
            })?;
            Ok::<_, Stop>(found.filter(|_| fails).map(|(index, ..)| index))
        })?;
        if smaller == failure.case {
            return Ok(failure);
        }
        let again = self.prober.alone(&smaller, self.prober.time_limit)?;
        Ok(match again.is_right(&smaller) {
            true => failure,
            false => Failure { case: smaller, outcome: again.outcome, ..failure },
        })
    }

    /// Whether it returns the fewest jumps on rivers where that is no truth value.
    fn counts_jumps(&mut self) -> Result<bool, Stop> {
        let rivers: [&[i64]; 3] = match self.puzzle {
            Puzzle::Frog => [&[0, 1, 3], &[0, 1, 3, 6], &[0, 1, 3, 6, 10]],
            Puzzle::Jump => [&[2, 3, 1, 1, 4], &[1, 1, 1, 1], &[1, 2, 1, 1, 1, 1]],
        };
        let cases = rivers.map(|river| Case::new(self.puzzle, "count", river.to_vec()));
        let fewest = |case: &Case| {
            let answer = self.puzzle.fewest(&case.river, &Options::default()).ok()?;
            Some(Outcome::Value((answer.route()?.len() - 1).to_string()))
        };
        let differs = self
            .prober
            .find(&cases, |case, trial| fewest(case).as_ref() != Some(&trial.outcome))?;
        Ok(differs.is_none())
    }

    /// Runs the rest of the rivers, since one wrong answer fits many mistakes, and names the mistake
    /// that fits them all. A solution that also crashes, or returns other values, fits none.
    fn diagnose(&mut self, failed: Stage) -> Result<Option<&'static mistakes::Mistake>, Stop> {
        let stages = if failed == Stage::Limits { &Stage::ALL[..] } else { &Stage::ALL[..2] };
        let mut rest: Vec<_> = stages.iter().flat_map(|&stage| self.cases(stage)).collect();
        rest.retain(|case| !self.prober.seen.contains_key(&case.river));
        self.prober.find(&rest, |_, trial| !matches!(trial.outcome, Outcome::Answer(_)))?;
        let mut answers = Vec::new();
        for (river, trial) in &self.prober.seen {
            match trial.outcome {
                Outcome::Answer(answer) => answers.push((river.as_slice(), answer)),
                Outcome::Timeout { .. } | Outcome::OutOfMemory(_) if failed == Stage::Limits => {}
                _ => return Ok(None),
            }
        }
        Ok(mistakes::identify(self.puzzle, answers))
    }

    /// What is worth saying about a solution that passed.
    fn notes(&mut self) -> Result<Vec<String>, Stop> {
        let limits = self.cases(Stage::Limits);
        let mut notes = Vec::from_iter(pace::stack_note(&mut self.prober, &limits)?);
        if self.puzzle == Puzzle::Jump && pace::is_quadratic(&mut self.prober, self.overhead)? {
            notes.push("Its time is quadratic in the number of stones. Linear is possible.");
        }
        if self.ration().is_some() && self.prober.runner.is_batched() {
            notes.push(
                "Each call is costly even on a tiny river, so it got a sample of the rivers.",
            );
        }
        Ok(notes.into_iter().map(String::from).collect())
    }
}
