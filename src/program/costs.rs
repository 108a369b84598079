//! Remembers the cases on which a program took the most time and the most memory.

use std::cmp::Reverse;
use std::time::Duration;

use super::options::Limits;
use super::process::Run;
use crate::model::{Input, Names, Note, Topic};
use crate::support::number::grouped;

/// Several of each are kept, since a busy machine makes any run slow once.
const CASES_KEPT: usize = 4;
/// A run that takes this much longer than the quickest owes that to its input.
const TELLING_TIME: Duration = Duration::from_millis(60);

#[derive(Default)]
pub(super) struct Costs {
    /// Of cases that ran alone, the dearest first.
    slowest: Vec<(Duration, Input)>,
    hungriest: Vec<(u64, Input)>,
    quickest_run: Option<Duration>,
    /// Of any file: its time, its first case and how many it had.
    slowest_run: Option<(Duration, Input, usize)>,
    most_bytes: u64,
}

impl Costs {
    /// Takes a run that ended well, on a file that a judge might send.
    pub fn add(&mut self, cases: &[Input], run: &Run) {
        let Some(first) = cases.first() else { return };
        self.quickest_run = Some(self.quickest_run.unwrap_or(run.spent).min(run.spent));
        self.most_bytes = self.most_bytes.max(run.peak_bytes);
        if self.slowest_run.as_ref().is_none_or(|(slowest, ..)| run.spent > *slowest) {
            self.slowest_run = Some((run.spent, first.clone(), cases.len()));
        }
        if cases.len() == 1 {
            rank(&mut self.slowest, run.spent, first);
            rank(&mut self.hungriest, run.peak_bytes, first);
        }
    }

    /// The slowest cases, and then the one that took the most memory.
    pub fn dearest(&self) -> Vec<Input> {
        let hungriest = self.hungriest.first().filter(|(bytes, _)| *bytes > 0).map(|it| &it.1);
        self.slowest.iter().map(|it| &it.1).chain(hungriest).cloned().collect()
    }

    /// The slowest case, if its time stands out from the noise.
    pub fn slowest(&self) -> Option<&Input> {
        self.slowest.first().filter(|(time, _)| self.is_telling(*time)).map(|it| &it.1)
    }

    /// Of the slowest case, past the time that any run takes.
    pub fn slowest_time(&self) -> Duration {
        let slowest = self.slowest.first().map_or(Duration::ZERO, |it| it.0);
        slowest.saturating_sub(self.quickest_run.unwrap_or_default())
    }

    fn is_telling(&self, time: Duration) -> bool {
        time > self.quickest_run.unwrap_or_default() + TELLING_TIME
    }

    pub fn note(&self, names: &Names, limits: &Limits) -> Option<Note> {
        let (time, first, cases) = self.slowest_run.as_ref()?;
        // A run is ended by the stopwatch, and its time here is rounded up.
        let (seconds, allowed) = (limits.time.min(*time).as_secs_f64(), limits.time.as_secs_f64());
        let mut note = format!("its slowest run took {seconds:.2} s of the {allowed} s allowed");
        if self.is_telling(*time) {
            let first = names.show_input(first);
            note += &match cases {
                1 => format!(", at {first}"),
                _ => format!(", on {} cases that begin with {first}", grouped(*cases as u128)),
            };
        }
        let is_hungry = self.most_bytes > limits.memory_bytes / 4;
        if is_hungry {
            let [used, allowed] = [self.most_bytes, limits.memory_bytes].map(|it| it >> 20);
            note += &format!("; it used up to {used} MiB of {allowed}");
        }
        let is_near_a_limit = is_hungry || *time > limits.time / 4;
        Some(if is_near_a_limit { Topic::Risk } else { Topic::Method }.note(note))
    }
}

/// A case that has run again stands at its latest cost.
fn rank<Cost: Ord + Copy>(dearest: &mut Vec<(Cost, Input)>, cost: Cost, case: &Input) {
    dearest.retain(|(_, known)| known != case);
    dearest.push((cost, case.clone()));
    dearest.sort_by_key(|(cost, _)| Reverse(*cost));
    dearest.truncate(CASES_KEPT);
}
