//! Takes a proof or a sweep through its cases: from a checkpoint, and for as long as it is worth.

use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::conclusion::Attempt;
use super::run::Checker;
use super::schedule::{Approach, Stage};
use crate::engine::Stop;
use crate::engine::cover::{Cover, Covered, Pace, Work};
use crate::judge::{Evidence, Findings, Shard};
use crate::model::Budget;

/// Where no budget was chosen, a sweep that should end within this time is finished.
const TIME_TO_FINISH: Duration = Duration::from_secs(30);

impl Checker<'_> {
    /// Covers the stage's cases from the smallest, or from a checkpoint, until the time is up.
    pub(super) fn advance(
        &self,
        evidence: Evidence,
        stage: Stage,
        total: u128,
        work: &Work<'_>,
        mut pace: Pace,
    ) -> Attempt {
        let (request, over) = (self.request, stage.over);
        let doing = if evidence == Evidence::Proved { "proving" } else { "sweeping" };
        let mut checkpoint =
            Checkpoint::new(&self.game.fingerprint, self.judge, request, &over, doing);
        let fresh = || Covered { next: 0, findings: Findings::new(self.judge.candidates.len()) };
        let mut covered = checkpoint.as_mut().and_then(Checkpoint::load).unwrap_or_else(fresh);
        let (resumed, begun) = (covered.next, Instant::now());
        let has_the_first =
            |covered: &Covered| request.first && covered.findings.first_sought().is_some();
        let done =
            |covered: &Covered| (covered.next - resumed) as f64 / (total - resumed).max(1) as f64;
        let watch = &mut |covered: &Covered| {
            (request.progress)(doing, covered.next as f64 / total as f64);
            checkpoint.iter_mut().for_each(|checkpoint| checkpoint.save_when_due(covered));
            let gives_up = stage.approach == Approach::Sweep { may_give_up: true }
                && self.is_hopeless(begun.elapsed(), done(covered));
            has_the_first(covered).then_some(Stop::Found).or(gives_up.then_some(Stop::OutOfTime))
        };
        let shard = request.shard.unwrap_or(Shard::WHOLE);
        let mut cover = |covered: &mut Covered, budget: &Budget| match has_the_first(covered) {
            true => (fresh().findings, Stop::Found),
            false => Cover { total, shard, work, budget, watch }.run(covered, &mut pace),
        };
        let (mut beyond, mut stop) = cover(&mut covered, &self.at(stage.until));
        let is_near_its_end = begun.elapsed() <= TIME_TO_FINISH.mul_f64(done(&covered));
        let may_finish = request.may_finish && evidence == Evidence::Exhausted;
        if stop == Stop::OutOfTime && may_finish && is_near_its_end {
            // Later cases may be slower than those so far.
            (beyond, stop) =
                cover(&mut covered, &self.budget.until(begun + TIME_TO_FINISH.mul_f64(1.25)));
        }
        let mut attempt = match self.judge.problem.is_box() {
            true => Attempt::covering(evidence, over, request, &covered, &beyond, stop),
            false => Attempt::numbering(over, &covered, &beyond, stop),
        };
        if resumed > 0 {
            let percent = 100.0 * resumed as f64 / total as f64;
            attempt.notes.push(format!("went on from a checkpoint at {percent:.1}%"));
        }
        if let Some(mut checkpoint) = checkpoint {
            attempt.checkpoint = checkpoint.close(&covered);
            attempt.notes.extend(checkpoint.trouble.map(|why| format!("no checkpoint: {why}")));
        }
        attempt
    }

    /// A program takes a while to warm up, so a sweep is given up only when it is far behind.
    fn is_hopeless(&self, spent: Duration, done: f64) -> bool {
        let warms_up = self.judge.candidates.iter().any(|solver| solver.is_program());
        let trial = (self.time / if warms_up { 2 } else { 5 }).min(Duration::from_secs(30));
        let budgets_needed = spent.as_secs_f64() / done / self.time.as_secs_f64();
        spent > trial && budgets_needed > 4.0
            || spent > trial / 2 && done > 0.0 && budgets_needed > 200.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Request;

    #[test]
    fn a_sweep_is_hopeless_after_a_trial_if_it_would_take_four_budgets() {
        let game = crate::games::stones();
        let (candidate, request) =
            (game.candidate("grundy").unwrap(), Request::new(game.judge_limits));
        let (judge, time) = (game.judge(&[&candidate]), Duration::from_secs(10));
        let run = Checker {
            game: &game,
            judge: &judge,
            request: &request,
            started: Instant::now(),
            time,
            budget: Budget::unlimited(),
            notes: vec![],
            unsettled: None,
        };
        let is_hopeless = |(seconds, done)| run.is_hopeless(Duration::from_secs(seconds), done);
        let cases = [(2, 0.0), (3, 0.0), (5, 0.12), (5, 0.125)];
        assert_eq!(cases.map(is_hopeless), [false, true, true, false]);
    }
}
