//! Finds two cases that a program takes for each other, as it does if their keys in a memo collide.
//!
//! Legal files are too short to bring each pair of cases together, so it gets one far longer file.
//! That only points the way: a failure counts once it has been narrowed down to a legal file.

use std::time::Duration;

use super::output::Judged;
use super::passed::{Passed, Solved};
use super::trial::Trials;
use crate::model::{Answer, Budget, Input};

const GROWTH: usize = 4;
/// After a run that took this long beyond its start-up, the file grows no further.
const LONG_ENOUGH: Duration = Duration::from_millis(100);

/// A legal file of cases that it has passed, whose last it answers wrongly after the others.
pub(super) fn colliding_file(
    trials: &Trials,
    passed: &Passed,
    budget: &Budget,
) -> Option<Vec<Solved>> {
    let sample = passed.sample();
    let (mut earlier, rest) = sample.split_at(first_wrong(trials, &sample, passed, budget)?);
    let after = |earlier: &[Solved]| [earlier, &rest[..1]].concat();
    let misleads = |earlier: &&[Solved]| {
        let ran = run(trials, &after(earlier), budget);
        ran.verdicts.is_ok_and(|got| got[earlier.len()].fails(rest[0].1))
    };
    while earlier.len() > 1
        && let Some(half) = earlier.chunks(earlier.len().div_ceil(2)).find(misleads)
    {
        earlier = half;
    }
    let file = after(earlier);
    (trials.runner.layout.fitting(file.iter().map(|case| &case.0)) == file.len()).then_some(file)
}

/// Runs ever longer starts of the sample. A fault ends that, since the file is not legal.
fn first_wrong(
    trials: &Trials,
    sample: &[Solved],
    passed: &Passed,
    budget: &Budget,
) -> Option<usize> {
    let mut len = trials.runner.layout.batch().min(sample.len() / 2).max(1);
    while len < sample.len() && !budget.is_late() {
        len = sample.len().min(len * GROWTH);
        let ran = run(trials, &sample[..len], budget);
        let got = ran.verdicts.ok()?;
        let wrong = (0..len).find(|&at| got[at].fails(sample[at].1));
        if wrong.is_some() || ran.run.took > passed.start_up() + LONG_ENOUGH {
            return wrong;
        }
    }
    None
}

fn run(trials: &Trials, file: &[Solved], budget: &Budget) -> Judged {
    let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
    trials.quickest(&cases, &expected, budget).0
}
