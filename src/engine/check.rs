//! Picks the strongest evidence that fits the budget: a proof, else a sweep, else samples.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::conclude::{Attempt, conclude};
use super::cover::{Cover, Covered, Pace, Work};
use super::proof::Proof;
use super::stand_ins::StandIns;
use super::sweep::sweep;
use super::{Engine, Plan, property};
use crate::game::{Domain, Error, Game, Result, Solver, interrupt};
use crate::judge::{Evidence, Findings, Judge, Outcome, Shard};

/// No machine sweeps faster. It does not depend on the threads, so that results do not either.
const MAX_SWEPT_PER_SECOND: f64 = 2e10;
/// To find the smallest wrong input, a piece with more wrong cells than this is better cut smaller.
const MOST_CELLS_FOR_FIRST: u64 = 1000;
/// Recursive implementations run on these threads.
const STACK_BYTES: usize = 64 << 20;

/// Checks one candidate, or the two of a `diff`, against the game's references.
pub(crate) fn check(game: &Game, candidates: &[&dyn Solver], plan: &Plan) -> Result<Outcome> {
    // A pool of its own, so that checks in other threads cannot hold it up while its clock runs.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(plan.jobs).stack_size(STACK_BYTES);
    let pool = pool.build().map_err(|error| Error::new(format!("no threads: {error}")))?;
    let judge = Judge::new(game, candidates);
    let (started, budget) = (Instant::now(), plan.budget.min(Plan::MAX_BUDGET));
    pool.install(|| Run { judge: &judge, plan, started, budget, notes: Vec::new() }.strongest())
}

struct Run<'a> {
    judge: &'a Judge<'a>,
    plan: &'a Plan,
    started: Instant,
    budget: Duration,
    notes: Vec<String>,
}

impl Run<'_> {
    fn strongest(mut self) -> Result<Outcome> {
        let (judge, plan) = (self.judge, self.plan);
        let reach = judge.reach(&plan.over);
        let can_sweep = reach.filter(|over| match plan.engine {
            Some(engine) => engine == Engine::Sweep,
            None => plan.shard.is_some() || self.might_sweep(over),
        });
        let proof = self.proof()?;
        let sweep_follows = can_sweep.is_some() && plan.require != Some(Evidence::Proved);
        let mut best = proof.as_ref().and_then(|proof| self.prove(proof, sweep_follows));
        let needs_sweep = best.as_ref().is_none_or(|proving| {
            sweep_follows && plan.shard.is_none() && !proving.is_final() && !interrupt::requested()
        });
        if let Some(over) = can_sweep.filter(|_| needs_sweep) {
            let swept = self.sweep(over);
            if best.as_ref().is_none_or(|best| swept.is_final() || swept.settled > best.settled) {
                best = Some(swept);
            }
        }
        let is_proof = best.as_ref().is_some_and(|best| best.evidence == Evidence::Proved);
        let mut attempt = match best {
            Some(attempt) if attempt.is_final() || plan.shard.is_some() => attempt,
            partial => self.sample(partial, reach),
        };
        attempt.notes.splice(0..0, self.notes);
        Ok(match proof.filter(|_| is_proof) {
            Some(proof) => proof.conclude(judge, plan, attempt),
            None => conclude(judge, judge, plan, attempt),
        })
    }

    fn at(&self, share_of_budget: f64) -> Instant {
        self.started + self.budget.mul_f64(share_of_budget)
    }

    fn might_sweep(&self, over: &Domain) -> bool {
        over.cases() as f64 <= MAX_SWEPT_PER_SECOND * self.budget.as_secs_f64()
    }

    fn proof(&mut self) -> Result<Option<Proof>> {
        let plan = self.plan;
        if plan.engine.is_some_and(|engine| engine != Engine::Prove) {
            return Ok(None);
        }
        let has_source = self.judge.candidates.iter().all(|solver| solver.source().is_some());
        match Proof::new(self.judge) {
            Ok(proof) => return Ok(Some(proof)),
            Err(why) if plan.engine.is_some() => return Err(why),
            Err(why) if has_source || plan.require == Some(Evidence::Proved) => {
                self.notes.push(format!("no proof: {why}"));
            }
            Err(_) => {}
        }
        Ok(None)
    }

    fn prove(&mut self, proof: &Proof, sweep_follows: bool) -> Option<Attempt> {
        let over = self.judge.candidates_reach(&self.plan.over)?;
        let (prover, first) = (proof.prover(), self.plan.first);
        let work = |ranks: Range<u128>, keep_going: &dyn Fn() -> bool, findings: &mut Findings| {
            let (mut found, cells) = (findings.clone(), std::cell::Cell::new(0));
            let keep_going = &|| keep_going() && !(first && cells.get() > MOST_CELLS_FOR_FIRST);
            let settled = over.slabs(ranks.clone()).iter().all(|slab| {
                prover.settle(slab, keep_going, &mut |cell, expected, answers| {
                    found.record(cell, expected, answers);
                    cells.set(cells.get() + 1);
                })
            });
            if settled {
                *findings = Findings { compared: ranks.end - ranks.start, ..found };
            }
            settled
        };
        let is_asked_for = self.plan.require.is_some() || self.plan.engine.is_some();
        let share = match () {
            () if self.plan.shard.is_some() => 1.0,
            () if sweep_follows => 0.5,
            () if is_asked_for || self.plan.first => 1.0,
            () => 0.7,
        };
        let attempt = self.advance(Evidence::Proved, over, &work, share);
        match proof.cross_check(self.judge, self.plan, &attempt) {
            Ok(()) => Some(attempt),
            Err(doubt) => {
                self.notes.push(format!("the proof was set aside: {doubt}"));
                None
            }
        }
    }

    fn sweep(&self, over: Domain) -> Attempt {
        let stand_ins = StandIns::new(self.judge, &over);
        let judge = stand_ins.judge(self.judge);
        let work = |ranks, keep_going: &dyn Fn() -> bool, findings: &mut Findings| {
            sweep(&judge, &over, ranks, keep_going, findings)
        };
        let mut attempt = self.advance(Evidence::Exhausted, over, &work, 1.0);
        attempt.notes.extend(stand_ins.notes());
        attempt
    }

    /// Covers `over` from its smallest case, or from a checkpoint, until the time is up.
    fn advance(&self, evidence: Evidence, over: Domain, work: &Work<'_>, share: f64) -> Attempt {
        let (plan, total) = (self.plan, over.cases());
        let doing = if evidence == Evidence::Proved { "proving" } else { "sweeping" };
        let mut checkpoint = Checkpoint::new(self.judge, plan, &over, doing);
        let fresh = || Covered { next: 0, findings: Findings::new(self.judge.candidates.len()) };
        let mut covered = checkpoint.as_mut().and_then(Checkpoint::load).unwrap_or_else(fresh);
        let (resumed, begun) = (covered.next, Instant::now());
        let has_the_first =
            |covered: &Covered| plan.first && covered.findings.first_sought().is_some();
        let may_give_up = evidence == Evidence::Exhausted
            && plan.engine.is_none()
            && plan.require.is_none()
            && plan.shard.is_none()
            && !plan.first;
        let watch = &mut |covered: &Covered| {
            (plan.progress)(doing, covered.next as f64 / total as f64);
            checkpoint.iter_mut().for_each(|checkpoint| checkpoint.save_when_due(covered));
            let done = (covered.next - resumed) as f64 / (total - resumed) as f64;
            !(has_the_first(covered) || may_give_up && self.is_hopeless(begun.elapsed(), done))
        };
        let (shard, deadline) = (plan.shard.unwrap_or(Shard::WHOLE), self.at(share));
        let beyond = if has_the_first(&covered) {
            fresh().findings
        } else {
            let least = if evidence == Evidence::Proved { 1 } else { self.judge.file_cases() };
            Cover { total, shard, work, deadline, watch }
                .run(&mut covered, &mut Pace::at_least(least))
        };
        let is_finished = covered.next == total || has_the_first(&covered);
        let mut attempt = Attempt::covering(evidence, over, plan, &covered, &beyond);
        if resumed > 0 {
            let percent = 100.0 * resumed as f64 / total as f64;
            attempt.notes.push(format!("went on from a checkpoint at {percent:.1}%"));
        }
        if let Some(mut checkpoint) = checkpoint {
            checkpoint.close(&covered, is_finished || beyond.is_dead_end());
            attempt.can_resume = checkpoint.is_kept();
            attempt.notes.extend(checkpoint.trouble.map(|why| format!("no checkpoint: {why}")));
        }
        attempt
    }

    /// A program takes a while to warm up, so a sweep is given up only when it is far behind.
    fn is_hopeless(&self, spent: Duration, done: f64) -> bool {
        let warms_up = self.judge.candidates.iter().any(|solver| solver.is_program());
        let trial = (self.budget / if warms_up { 2 } else { 5 }).min(Duration::from_secs(30));
        spent > trial && spent.as_secs_f64() > 4.0 * done * self.budget.as_secs_f64()
    }

    /// Samples what lies past a proof or a sweep that fell short, or else all that is in reach.
    fn sample(&self, partial: Option<Attempt>, reach: Option<Domain>) -> Attempt {
        let (judge, plan) = (self.judge, self.plan);
        let mut attempt = partial.unwrap_or_else(|| {
            Attempt::nothing(reach.unwrap_or(plan.over), judge.candidates.len())
        });
        let Some(reach) = reach.filter(|_| attempt.findings.first_sought().is_none()) else {
            return attempt;
        };
        attempt.drop_what_is_past_the_gap();
        let grace = (self.budget / 10).min(Duration::from_secs(10));
        let deadline = self.at(1.0).max(Instant::now() + grace);
        let is_open = |input: &_| attempt.over.rank(input) >= attempt.settled;
        let sampled = property::search(judge, plan, &reach, &|input| is_open(input), deadline);
        attempt.findings.merge(&sampled.findings);
        attempt.seed = Some(plan.seed);
        attempt.is_cut_short |= sampled.is_cut_short;
        attempt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_is_hopeless_after_a_trial_if_it_would_take_four_budgets() {
        let game = crate::games::stones();
        let (candidate, plan) = (game.solver("grundy").unwrap(), Plan::new(game.judge_limits));
        let (judge, budget) = (Judge::new(&game, &[&*candidate]), Duration::from_secs(10));
        let run =
            Run { judge: &judge, plan: &plan, started: Instant::now(), budget, notes: vec![] };
        let is_hopeless = |(seconds, done)| run.is_hopeless(Duration::from_secs(seconds), done);
        let cases = [(2, 0.0), (3, 0.0), (5, 0.12), (5, 0.125)];
        assert_eq!(cases.map(is_hopeless), [false, true, true, false]);
    }
}
