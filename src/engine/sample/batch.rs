//! Runs one batch of samples on every thread, and shrinks a find.

use std::ops::Range;

use crate::engine::Stop;
use crate::engine::cover::{Cover, Covered, Pace};
use crate::judge::{Findings, Judge, Shard, shrink, shrink_lists};
use crate::model::{Budget, Domain, Input};

/// Gives how many of the first inputs were all tried, and why it stopped.
pub(super) fn run(
    judge: &Judge<'_>,
    batch: &[Input],
    budget: &Budget,
    pace: &mut Pace,
    findings: &mut Findings,
) -> (usize, Stop) {
    let work = |ranks: Range<u128>,
                keep_going: &dyn Fn() -> bool,
                findings: &mut Findings,
                budget: &Budget| {
        judge.compare_list(
            &batch[ranks.start as usize..ranks.end as usize],
            keep_going,
            findings,
            budget,
        )
    };
    let total = batch.len() as u128;
    let mut covered = Covered { next: 0, findings: Findings::new(judge.candidates.len()) };
    let cover = Cover { total, shard: Shard::WHOLE, work: &work, budget, watch: &mut |_| None };
    let (beyond, stop) = cover.run(&mut covered, pace);
    findings.merge(&beyond);
    findings.merge(&covered.findings);
    (covered.next as usize, stop)
}

/// The findings on a smaller input, and whether shrinking had all the time that it wanted.
pub(super) fn shrunk(
    judge: &Judge<'_>,
    over: &Domain,
    failing: Input,
    is_ours: &dyn Fn(&Input) -> bool,
    budget: &Budget,
) -> (Option<Findings>, bool) {
    budget.forget_too_large();
    let is_in_time = || !budget.is_spent();
    let mut smallest: Option<Findings> = None;
    let mut fails = |input: &Input| {
        if !is_in_time() || smallest.as_ref().is_some_and(Findings::is_dead_end) {
            return None;
        }
        let found = is_ours(input).then(|| judge.compare_one(input, budget));
        Some(found.filter(|it| it.first_sought().is_some()).map(|it| smallest = Some(it)).is_some())
    };
    match &judge.problem.schema {
        Some(schema) => shrink_lists(&failing, schema, over, fails, budget),
        None => shrink(&failing, over, judge.problem.landmarks, |input| fails(input) == Some(true)),
    };
    (smallest, is_in_time())
}
