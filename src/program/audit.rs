//! Decides which warm runs are repeated in a fresh process, and keeps count.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::game::number::grouped;
use crate::game::{Answer, Input};

/// Agreeing runs number 1, 4, 16 and so on are repeated, and then each multiple of this.
const SAMPLE_EVERY: u64 = 4096;
/// Repeating discrepancies that no report shows may take this long, and a tenth of the run.
const ALLOWANCE: Duration = Duration::from_secs(1);
const SHARE_OF_RUN: u32 = 10;

#[derive(Default)]
pub(super) struct Audit {
    agreeing: Tally,
    failing: Tally,
    /// The smallest confirmed failing input of each kind.
    smallest: BTreeMap<Answer, Input>,
    started: Option<Instant>,
    spent: Duration,
}

#[derive(Default)]
struct Tally {
    warm: u64,
    repeated: u64,
}

/// A run's smallest failing case, with the answer that it got.
pub(super) type Failure = (Input, Answer);

impl Audit {
    /// Counts a warm run, and says whether to repeat it.
    pub fn wants_repeat(&mut self, failure: Option<Failure>) -> bool {
        let allowance =
            ALLOWANCE + self.started.get_or_insert_with(Instant::now).elapsed() / SHARE_OF_RUN;
        let Some((input, answer)) = failure else {
            self.agreeing.warm += 1;
            let count = self.agreeing.warm;
            return count.is_multiple_of(SAMPLE_EVERY)
                || count.is_power_of_two() && count.ilog2().is_multiple_of(2);
        };
        self.failing.warm += 1;
        self.spent < allowance || self.smallest.get(&answer).is_none_or(|known| input < *known)
    }

    /// Records that a fresh process did as the warm run had.
    pub fn confirmed(&mut self, failure: Option<Failure>, took: Duration) {
        let Some((input, answer)) = failure else {
            self.agreeing.repeated += 1;
            return;
        };
        self.failing.repeated += 1;
        self.spent += took;
        let smallest = self.smallest.entry(answer).or_insert(input);
        *smallest = input.min(*smallest);
    }

    pub fn note(&self) -> Option<String> {
        let part = |tally: &Tally, what: &str| {
            let (repeated, warm) = (grouped(tally.repeated.into()), grouped(tally.warm.into()));
            (tally.warm > 0).then(|| format!("{repeated} of {warm} {what}"))
        };
        let parts = [part(&self.failing, "failing"), part(&self.agreeing, "agreeing")];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty())
            .then(|| format!("fresh processes confirmed {} warm runs", parts.join(" and ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_time_left_a_smaller_or_a_new_kind_of_failure_is_still_repeated() {
        let failure = |n, answer| Some((Input::new(&[n]), answer));
        let mut audit = Audit::default();
        audit.confirmed(failure(5, Answer::First), Duration::from_secs(3600));
        assert!(!audit.wants_repeat(failure(6, Answer::First)));
        assert!(audit.wants_repeat(failure(4, Answer::First)));
        assert!(audit.wants_repeat(failure(6, Answer::Crash)));
    }

    #[test]
    fn agreeing_runs_are_sampled_from_the_first_to_the_last() {
        let mut audit = Audit::default();
        let repeated: Vec<u32> = (1..=10_000).filter(|_| audit.wants_repeat(None)).collect();
        assert_eq!(repeated, [1, 4, 16, 64, 256, 1024, 4096, 8192]);
    }
}
