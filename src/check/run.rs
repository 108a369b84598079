//! Runs the stages of a check, and keeps the attempt that got furthest.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::beside_main::prove_function;
use super::conclusion::{Attempt, conclude};
use super::formulas::{Formulas, ProofMethod};
use super::schedule::{Approach, Stage, stages};
use super::stress::stress;
use super::{Engine, Request};
use crate::catalog::Game;
use crate::engine::Stop;
use crate::engine::cover::Pace;
use crate::engine::prove::Prover;
use crate::engine::sample::{Sampler, Sampling};
use crate::engine::sweep::sweep;
use crate::engine::vectorised::vectorised;
use crate::judge::{Candidate, Evidence, Findings, Judge, Outcome};
use crate::model::{Budget, Domain, Input};
use crate::support::{Error, Result};

/// To find the smallest wrong input, a piece with more wrong cells than this is better cut smaller.
const MOST_CELLS_FOR_FIRST: u64 = 1000;
/// The share of the budget that the rules may spend on one case: where the run can do without it,
/// and where a sweep ends at it.
const SHARE_FOR_A_CASE: [f64; 2] = [0.05, 0.5];
/// Recursive implementations run on these threads.
const STACK_BYTES: usize = 64 << 20;

/// Checks one candidate, or the two of a `diff`, against the game's references.
pub(crate) fn check(
    game: &Game,
    candidates: &[&Candidate<'_>],
    request: &Request,
) -> Result<Outcome> {
    if request.shard.is_some() && !request.over.is_countable() {
        return Err(Error::new("shards need fewer than 2^128 cases; `--over` can narrow them"));
    }
    // A pool of its own, so that checks in other threads cannot hold it up while its clock runs.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(request.jobs).stack_size(STACK_BYTES);

    let pool = pool.build().map_err(|error| Error::new(format!("no threads: {error}")))?;
    game.oracle.prove_reference(game, &request.budget)?;
    let judge = game.judge(candidates);
    let (started, time) = (Instant::now(), request.time.min(Request::MAX_TIME));
    let outcome = pool.install(|| {
        Checker {
            game,
            judge: &judge,
            request,
            started,
            time,
            budget: request.budget.clone(),
            notes: Vec::new(),
            unsettled: None,
        }
        .strongest()
    });
    candidates.iter().flat_map(|it| &it.program).for_each(|program| program.rest());
    let references = game.oracle.references.solvers().map(|it| &**it);
    for solver in candidates.iter().map(|it| &*it.solver).chain(references) {
        solver.breakdown().map_or(Ok(()), |cause| Err(Error::new(cause).in_file(solver.name())))?;
    }
    outcome
}

pub(super) struct Checker<'a> {
    pub game: &'a Game,
    pub judge: &'a Judge<'a>,
    pub request: &'a Request,
    pub started: Instant,
    pub time: Duration,
    pub budget: Budget,
    pub notes: Vec<String>,
    /// Where a proof could not follow a formula, which is where samples should look first.
    pub unsettled: Option<Input>,
}

impl Checker<'_> {
    fn strongest(mut self) -> Result<Outcome> {
        let (judge, request) = (self.judge, self.request);
        let [brief, long] = SHARE_FOR_A_CASE.map(|share| self.time.mul_f64(share));
        let proof = self.proof()?;
        let provable = proof.as_ref().and_then(|proof| proof.reach(&request.over));
        let mut best: Option<Attempt> = None;
        for stage in stages(judge.problem, request, provable, judge.reach(&request.over)) {
            if best.as_ref().is_some_and(|best| stage.is_fallback || !best.stop.leaves_work()) {
                continue;
            }
            let is_a_sweep = matches!(stage.approach, Approach::Sweep { .. });
            self.budget =
                self.budget.per_case(if is_a_sweep && judge.references().solution().is_none() {
                    long
                } else {
                    brief
                });
            best = match stage.approach {
                Approach::Prove => proof.as_ref().and_then(|proof| self.prove(proof, stage)),
                Approach::Sweep { .. } => Some(self.sweep(stage).or_further(best)),
                Approach::Sample { .. } => Some(self.sample(stage, best)),
            };
        }
        let mut attempt =
            best.unwrap_or_else(|| Attempt::nothing(request.over, judge.candidates.len()));
        self.budget = self.budget.per_case(brief);
        super::successors::hold_to_the_rules(
            self.game,
            judge,
            request,
            &mut attempt,
            &self.budget.lasting(brief),
        );
        stress(judge, &mut attempt, &self.at(1.0));
        let is_proof = attempt.evidence == Evidence::Proved;
        attempt.notes.splice(0..0, self.notes);
        Ok(match proof.filter(|_| is_proof) {
            Some(proof) => proof.conclude(self.game, judge, request, attempt, &self.budget),
            None => conclude(self.game, judge, judge, request, attempt, &self.budget),
        })
    }

    pub fn at(&self, share_of_time: f64) -> Budget {
        self.budget.until(self.started + self.time.mul_f64(share_of_time))
    }

    fn proof(&mut self) -> Result<Option<Formulas>> {
        let request = self.request;
        if request.engine.is_some_and(|engine| engine != Engine::Prove) {
            return Ok(None);
        }
        if !self.judge.problem.is_box() {
            let why = "proofs need integer parameters with plain limits";
            self.notes.extend(
                (request.require == Some(Evidence::Proved)).then(|| format!("no proof: {why}")),
            );
            return request.engine.map_or(Ok(None), |_| Err(Error::new(why)));
        }
        let has_source = self.judge.candidates.iter().all(|solver| solver.source().is_some());
        match Formulas::read(self.game, self.judge, request, &self.budget) {
            Ok(proof) => return Ok(Some(proof)),
            Err(why) if request.engine.is_some() => return Err(why),
            Err(why) if has_source || request.require == Some(Evidence::Proved) => {
                self.notes.push(format!("no proof: {why}"));
            }
            Err(_) => {}
        }
        Ok(None)
    }

    fn prove(&mut self, proof: &Formulas, stage: Stage) -> Option<Attempt> {
        let attempt = match &proof.method {
            ProofMethod::Cells(prover) => {
                let attempt = self.prove_by_cells(prover, stage)?;
                let unsettled = prover.unsettled();
                self.unsettled = unsettled.map(Input::from);
                self.notes
                    .extend(unsettled.and_then(|it| proof.why_unsettled(self.judge.problem, &it)));
                attempt
            }
            ProofMethod::Diagrams(findings) => {
                Attempt::proved_whole(stage.over, self.request, findings)
            }
        };
        match proof.cross_check(self.judge, self.request, &attempt, &self.budget) {
            Ok(()) => Some(attempt),
            Err(doubt) => {
                self.notes.push(format!("the proof was set aside: {doubt}"));
                None
            }
        }
    }

    fn prove_by_cells(&self, prover: &Prover, stage: Stage) -> Option<Attempt> {
        let (over, first) = (Some(stage.over).filter(Domain::is_countable)?, self.request.first);
        let work = |ranks: Range<u128>,
                    keep_going: &dyn Fn() -> bool,
                    findings: &mut Findings,
                    _: &Budget| {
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
        let pace = if prover.steps(&over) { Pace::ever_larger() } else { Pace::at_least(1) };
        Some(self.advance(Evidence::Proved, stage, over.cases(), &work, pace))
    }

    fn sweep(&self, stage: Stage) -> Attempt {
        let pace = Pace::of(self.judge);
        let over = stage.over;
        let cases = self.game.space(over).numbering(u128::MAX).expect("it was scheduled");
        let quicker: Vec<_> = self
            .judge
            .candidates
            .iter()
            .map(|it| vectorised(it, self.game, over.cases()))
            .collect();
        let candidates: Vec<_> = quicker
            .iter()
            .zip(&self.judge.candidates)
            .map(|(quicker, own)| quicker.as_ref().unwrap_or(own))
            .collect();
        let judge = self.game.judge(&candidates);
        let work =
            |ranks, keep_going: &dyn Fn() -> bool, findings: &mut Findings, budget: &Budget| {
                sweep(&judge, &cases, ranks, keep_going, findings, budget)
            };
        let mut attempt = self.advance(Evidence::Exhausted, stage, cases.count(), &work, pace);
        attempt.notes.extend(quicker.iter().flatten().flat_map(|it| it.notes.clone()));
        attempt
    }

    fn prove_beside_main(&self) -> Option<(String, Option<Findings>)> {
        let (judge, request) = (self.judge, self.request);
        let may_prove = request.engine.is_none() && request.shard.is_none();
        prove_function(
            judge,
            request,
            |function| {
                let (engine, time) = (Some(Engine::Prove), self.time / 4);
                let alone = Request {
                    engine,
                    time,
                    first: true,
                    picture: false,
                    budget: self.budget.clone(),
                    ..Request::new(request.over)
                };
                check(self.game, &[Some(function).filter(|_| may_prove)?], &alone).ok()
            },
            &self.budget,
        )
    }

    /// Samples what lies past a proof or a sweep that fell short, or else all that is in reach.
    fn sample(&self, stage: Stage, partial: Option<Attempt>) -> Attempt {
        let (judge, request) = (self.judge, self.request);
        let mut attempt =
            partial.unwrap_or_else(|| Attempt::nothing(stage.over, judge.candidates.len()));
        if attempt.findings.first_sought().is_some() {
            return attempt;
        }
        let was_out_of_reach = attempt.findings.reach.unreached > 0;
        attempt.drop_what_is_past_the_gap();
        if let Some((note, wrong)) = self.prove_beside_main() {
            attempt.notes.push(note);
            if let Some(findings) = wrong {
                attempt.findings.merge(&findings);
                attempt.stop = Stop::Found;
                return attempt;
            }
        }
        let grace = (self.time / 10).min(Duration::from_secs(10));
        let deadline = |until: f64| self.budget.lasting(self.at(until).time_left().max(grace));
        let is_open =
            |input: &Input| attempt.settled == 0 || attempt.over.rank(input) >= attempt.settled;
        let replay = [&request.replay, self.unsettled.as_slice()].concat();
        let sampling = Sampling { replay: &replay, ..request.sampling() };
        let space = self.game.space(stage.over);
        let mut sampler = Sampler::new(judge, sampling, &space, &is_open);
        let walks = stage.approach == Approach::Sample { walks_landmarks: true };
        let landmarks = judge.problem.landmarks.filter(|_| walks);
        let mut stop =
            sampler.search(&deadline(landmarks.map_or(stage.until, |_| stage.until / 4.0)));
        if let Some(failing) = sampler.findings.first_sought()
            && !sampler.findings.is_dead_end()
        {
            let left = if failing.has_lists() { self.at(1.0).time_left() } else { Duration::ZERO };
            let time = left.clamp(Duration::from_secs(3), Duration::from_secs(12));
            match sampler.shrink(&failing, &self.budget.lasting(time)) {
                Stop::Finished => {}
                other => stop = other,
            }
        }
        let mut reached = None;
        if let Some(landmarks) = landmarks.filter(|_| stop == Stop::Finished || stop.leaves_work())
        {
            let walked;
            (reached, walked) = sampler.walk_landmarks(landmarks, &deadline(stage.until));
            // The walk goes as far as its time does, so running out cuts nothing short.
            if ![Stop::Finished, Stop::Found, Stop::OutOfTime].contains(&walked) {
                stop = walked;
            }
        }
        let Sampler { findings, exhausted, .. } = sampler;
        // A sweep may have gone further.
        let is_news = attempt.settled == 0 || stage.over.parameters() > 1;
        let exhausted = exhausted.filter(|_| is_news && findings.compared > 0);
        attempt
            .notes
            .extend(exhausted.map(|corner| format!("every input with {corner} was tried")));
        attempt.notes.extend(reached.filter(|_| findings.left_out == 0).map(|last| {
            let last = judge.problem.show_input(&last);
            format!("tried on both sides of every change of verdict up to {last}")
        }));
        attempt.findings.merge(&findings);
        if was_out_of_reach && attempt.findings.reach.unreached == 0 {
            // The samples did not meet the case at which the sweep stopped.
            attempt.findings.reach.unreached += 1;
            attempt.findings.left_out += 1;
        }
        attempt.seed = Some(request.seed);
        // However the samples went, what came before them stays unfinished.
        if stop != Stop::Finished {
            attempt.stop = stop;
        }
        attempt
    }
}
