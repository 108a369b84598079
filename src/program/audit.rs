//! Decides which warm runs are repeated in a fresh process, and keeps count.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use crate::model::{Answer, Budget, Input};
use crate::support::number::grouped;

/// Agreeing runs number 1, 4, 16 and so on are repeated at once, and then each multiple of this.
const SAMPLE_EVERY: u64 = 4096;
/// When a check is over, so many more are repeated: all of them, or the smallest.
const FEW_FILES: usize = 128;
/// Repeating runs that no report shows may take this long, and for failures a tenth of the run.
const ALLOWANCE: Duration = Duration::from_secs(1);
const SHARE_OF_RUN: u32 = 10;

#[derive(Default)]
pub(super) struct Repeats {
    agreeing: Counts,
    failing: Counts,
    /// The smallest confirmed failing input of each kind.
    smallest: BTreeMap<Answer, Input>,
    /// The smallest agreeing files that have not been repeated, and whether there were others.
    owed: BTreeSet<Vec<(Input, Answer)>>,
    owes_many: bool,
    /// The most cases of any agreeing file so far.
    fullest: usize,
    started: Option<Instant>,
    spent: Duration,
}

#[derive(Default)]
struct Counts {
    warm: u64,
    repeated: u64,
}

/// A run's smallest failing case, with the answer that it got.
pub(super) type Failure = (Input, Answer);

impl Repeats {
    /// Counts a warm run of these cases and their right answers, and says whether to repeat it now.
    pub fn wants_repeat(&mut self, file: Vec<(Input, Answer)>, failure: Option<Failure>) -> bool {
        let allowance =
            ALLOWANCE + self.started.get_or_insert_with(Instant::now).elapsed() / SHARE_OF_RUN;
        let Some((input, answer)) = failure else {
            self.agreeing.warm += 1;
            let count = self.agreeing.warm;
            let is_due = file.len() > self.fullest
                || count.is_multiple_of(SAMPLE_EVERY)
                || count.is_power_of_two() && count.ilog2().is_multiple_of(2);
            self.fullest = self.fullest.max(file.len());
            if !is_due && self.owed.insert(file) && self.owed.len() > FEW_FILES {
                self.owes_many = self.owed.pop_last().is_some();
            }
            return is_due;
        };
        self.failing.warm += 1;
        let is_new = |known: &Input| input < *known || input > *known && self.spent < allowance;
        self.smallest.get(&answer).is_none_or(is_new)
    }

    /// The files still to repeat, and the budget for them: all of it for a few, a moment for many.
    pub fn take_owed(&mut self, budget: &Budget) -> (Vec<Vec<(Input, Answer)>>, Budget) {
        let files = std::mem::take(&mut self.owed).into_iter().collect();
        let is_capped = self.owes_many && budget.time_left() > ALLOWANCE;
        (files, if is_capped { budget.lasting(ALLOWANCE) } else { budget.clone() })
    }

    /// Records that a fresh process did as the warm run had.
    pub fn confirmed(&mut self, failure: Option<Failure>, took: Duration) {
        let Some((input, answer)) = failure else {
            self.agreeing.repeated += 1;
            return;
        };
        self.failing.repeated += 1;
        self.spent += took;
        let smallest = self.smallest.entry(answer).or_insert(input.clone());
        *smallest = input.min(smallest.clone());
    }

    pub fn note(&self) -> Option<String> {
        let part = |tally: &Counts, what: &str| {
            let (repeated, warm) = (grouped(tally.repeated.into()), grouped(tally.warm.into()));
            (tally.warm > 0).then(|| format!("{repeated} of the {warm} {what}"))
        };
        let parts = [part(&self.failing, "failing"), part(&self.agreeing, "agreeing")];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| {
            format!(
                "{} runs were repeated in a new process, with the same output",
                parts.join(" and ")
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(n: u64, cases: usize) -> Vec<(Input, Answer)> {
        vec![(Input::new(&[n]), Answer::First); cases]
    }

    #[test]
    fn with_no_time_left_a_smaller_or_a_new_kind_of_failure_is_still_repeated() {
        let failure = |n, answer| Some((Input::new(&[n]), answer));
        let mut audit = Repeats::default();
        audit.confirmed(failure(5, Answer::First), Duration::from_secs(3600));
        assert!(!audit.wants_repeat(file(6, 1), failure(6, Answer::First)));
        assert!(audit.wants_repeat(file(4, 1), failure(4, Answer::First)));
        assert!(audit.wants_repeat(file(6, 1), failure(6, Answer::Crash)));
    }

    #[test]
    fn agreeing_runs_are_sampled_from_the_first_to_the_last_and_the_fullest() {
        let mut audit = Repeats::default();
        let is_repeated = |&n: &u64| audit.wants_repeat(file(n, if n < 50 { 1 } else { 9 }), None);
        let repeated: Vec<u64> = (1..=10_000).filter(is_repeated).collect();
        assert_eq!(repeated, [1, 4, 16, 50, 64, 256, 1024, 4096, 8192]);
        let (owed, _) = audit.take_owed(&Budget::unlimited());
        assert_eq!((owed.len(), &owed[0]), (FEW_FILES, &file(2, 1)));
    }
}
