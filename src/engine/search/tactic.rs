//! One way of choosing inputs, which works in short turns.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::sampler::{Flow, Sampler};
use crate::engine::Stop;
use crate::model::{Budget, Input};

pub(super) const MOST_IN_A_BATCH: usize = 4096;
const LEAST_TIME_FOR_A_CASE: Duration = Duration::from_millis(10);

pub(super) trait Tactic {
    /// Work that is not part of the search's time, such as a build. Says whether it can go on.
    fn prepare(&mut self, _budget: &Budget) -> bool {
        true
    }

    /// Breaks with the reason to end the whole search.
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise>;

    /// Whether the search must go on for its sake.
    fn has_work_left(&self) -> bool {
        true
    }
}

/// What a turn says of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Promise {
    High,
    Usual,
    Low,
    /// It has nothing more to try.
    Spent,
}

/// How many inputs make a turn.
pub(super) struct Stride(pub usize);

impl Stride {
    /// Takes the time of a turn of that many.
    pub fn learn(&mut self, took: Duration, sampler: &Sampler<'_>) {
        if let Some(wanted) = sampler.time_for_a_turn() {
            let factor = wanted.div_duration_f64(took).clamp(0.1, 4.0);
            self.0 = ((self.0 as f64 * factor).round() as usize).clamp(1, MOST_IN_A_BATCH);
        }
    }
}

/// What the rules may spend on one case of a tactic. It starts low, so that cases past their reach
/// cost little, and starts afresh each time that the tactic's own time has doubled.
#[derive(Default)]
pub(super) struct RulesTime {
    limit: Option<Budget>,
    spent: Duration,
    renewal: Duration,
    /// Since the last renewal.
    pub has_judged: bool,
}

impl RulesTime {
    /// Adds time that the tactic has spent without the rules.
    pub fn count(&mut self, time: Duration) {
        self.spent += time;
    }

    fn budget(&mut self, budget: &Budget) -> Budget {
        if self.spent >= self.renewal {
            self.limit = None;
        }
        let limit = self.limit.get_or_insert_with(|| {
            // Where nothing has been judged, a long try is all that can help.
            let time = self.spent / if std::mem::take(&mut self.has_judged) { 8 } else { 2 };
            self.renewal = 2 * self.spent.max(2 * LEAST_TIME_FOR_A_CASE);
            budget.anew_per_case(time.max(LEAST_TIME_FOR_A_CASE))
        });
        budget.per_case_as(limit)
    }

    /// `choose` may ask the rules too.
    pub fn try_batch(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
        choose: impl FnOnce(&Sampler<'_>, &Budget) -> Vec<Input>,
    ) -> Flow {
        let (started, before) = (Instant::now(), sampler.judged_by_the_rules());
        let budget = &self.budget(budget);
        let flow = sampler.try_batch(choose(sampler, budget), budget);
        self.has_judged |= sampler.judged_by_the_rules() > before;
        self.spent += started.elapsed();
        flow
    }
}
