//! Turns what an engine got through into a result that claims no more than that.

use super::Plan;
use super::cover::Covered;
use crate::game::number::grouped;
use crate::game::{Cell, Domain, Solver, interrupt};
use crate::judge::{Discrepancy, Evidence, Findings, Judge, Outcome, Window};

pub(super) struct Attempt {
    pub over: Domain,
    /// What the engine gives when it finishes.
    pub evidence: Evidence,
    pub findings: Findings,
    /// The findings on the smallest `settled` cases alone.
    unbroken: Findings,
    pub settled: u128,
    pub is_finished: bool,
    pub is_cut_short: bool,
    pub can_resume: bool,
    pub seed: Option<u64>,
    pub notes: Vec<String>,
}

impl Attempt {
    pub fn nothing(over: Domain, candidates: usize) -> Self {
        Self {
            over,
            evidence: Evidence::Sampled,
            findings: Findings::new(candidates),
            unbroken: Findings::new(candidates),
            settled: 0,
            is_finished: false,
            is_cut_short: false,
            can_resume: false,
            seed: None,
            notes: Vec::new(),
        }
    }

    pub fn covering(
        evidence: Evidence,
        mut over: Domain,
        plan: &Plan,
        covered: &Covered,
        beyond: &Findings,
    ) -> Self {
        let Covered { mut next, mut findings } = covered.clone();
        let unbroken = findings.clone();
        match findings.wrong[0].first().filter(|_| plan.first && findings.left_out == 0) {
            // No case of this box is larger than its far corner, so the corner alone is wrong.
            Some((first, miss)) => {
                over = Domain::between(over.low(), first);
                next = over.cases();
                findings = Findings {
                    compared: next,
                    references: findings.references,
                    ..Findings::new(1)
                };
                findings.record(Cell::single(first), miss.expected, &[miss.got]);
            }
            None => findings.merge(beyond),
        }
        let is_finished = next == over.cases();
        let has_gaps = unbroken.left_out > 0 || plan.shard.is_some_and(|shard| shard.count > 1);
        Self {
            evidence,
            is_cut_short: !is_finished && !findings.is_dead_end(),
            settled: if has_gaps { 0 } else { next },
            findings,
            unbroken,
            is_finished,
            ..Self::nothing(over, 1)
        }
    }

    /// Whether another engine could add nothing.
    pub fn is_final(&self) -> bool {
        self.is_finished || self.findings.is_dead_end()
    }

    /// So that samples from past the settled cases cannot be counted twice.
    pub fn drop_what_is_past_the_gap(&mut self) {
        let candidates = self.findings.wrong.len();
        self.findings =
            if self.settled > 0 { self.unbroken.clone() } else { Findings::new(candidates) };
    }

    /// The findings that leave no wrong input out below `settled`.
    pub fn unbroken(&self) -> &Findings {
        if self.is_finished { &self.findings } else { &self.unbroken }
    }
}

/// `answering` holds what gave the answers: for a proof, the formulas rather than their programs.
pub(super) fn conclude(
    judge: &Judge<'_>,
    answering: &Judge<'_>,
    plan: &Plan,
    attempt: Attempt,
) -> Outcome {
    let is_whole = attempt.is_finished && attempt.findings.left_out == 0;
    let reached = if is_whole { attempt.evidence } else { Evidence::Sampled };
    let shortfall = shortfall(plan, &attempt, reached);
    let first_wrong = answering.candidates.iter().enumerate();
    let first_wrong = first_wrong.map(|(at, solver)| discrepancy(judge, *solver, &attempt, at));
    let first_wrong: Vec<_> = first_wrong.collect();
    let focus =
        attempt.findings.first_sought().or(first_wrong[0].as_ref().map(|first| first.input));
    let window = focus
        .filter(|_| plan.picture && !attempt.findings.is_dead_end())
        .map(|focus| Window::around(focus, &attempt.over, answering));
    let is_a_share = plan.shard.is_some_and(|shard| shard.count > 1);
    let shard_is_done = is_whole || attempt.seed.is_some() && !interrupt::requested();
    Outcome {
        game: judge.game.names.clone(),
        candidates: judge.candidates.iter().map(|solver| solver.name().to_owned()).collect(),
        asked: plan.over,
        over: attempt.over,
        evidence: if is_a_share { Evidence::Sampled } else { reached },
        shard_evidence: (plan.shard.is_some() && shard_is_done).then_some(reached),
        shortfall,
        first_wrong,
        window,
        settled: attempt.settled,
        argument: None,
        seed: attempt.seed,
        notes: notes(judge, plan, &attempt),
        findings: attempt.findings,
    }
}

fn discrepancy(
    judge: &Judge<'_>,
    solver: &dyn Solver,
    attempt: &Attempt,
    candidate: usize,
) -> Option<Discrepancy> {
    let (input, miss) = attempt.findings.wrong[candidate].first()?;
    let account = solver.account(&input);
    let input_file =
        account.input_file.clone().unwrap_or_else(|| judge.game.layout.write(&[input]));
    // An explanation that names the other winner would only confuse.
    let explanation = judge.game.explain(&input).filter(|play| play.winner == miss.expected);
    Some(Discrepancy { input, miss, account, explanation, input_file })
}

fn shortfall(plan: &Plan, attempt: &Attempt, reached: Evidence) -> Option<String> {
    let findings = &attempt.findings;
    if let Some(fault) = &findings.reference_fault {
        return Some(fault.clone());
    }
    Some(match plan.require {
        _ if !attempt.is_finished && interrupt::requested() => "it was interrupted".to_owned(),
        _ if findings.compared == 0 => "nothing was compared".to_owned(),
        _ if findings.hit_a_limit() => "a limit stopped the run".to_owned(),
        _ if plan.shard.is_some() && attempt.seed.is_none() && !attempt.is_finished => {
            "the shard did not finish".to_owned()
        }
        Some(required) if reached < required => format!("{reached}, but {required} is required"),
        Some(required) if attempt.over != plan.over && findings.first_sought().is_none() => {
            format!("only part of what was asked is {required}")
        }
        _ => return None,
    })
}

fn notes(judge: &Judge<'_>, plan: &Plan, attempt: &Attempt) -> Vec<String> {
    let (game, findings) = (judge.game, &attempt.findings);
    let mut notes = attempt.notes.clone();
    for solver in &judge.candidates {
        if !solver.reach().covers(&plan.over) {
            let reach = game.show_domain(&solver.reach());
            notes.push(format!("{} reaches only {reach}; the rest is left out", solver.name()));
        }
    }
    let wanted = judge.candidates_reach(&plan.over);
    if attempt.evidence != Evidence::Proved && judge.reach(&plan.over) != wanted {
        notes.push("no reference reaches all of it; the rest is left out".to_owned());
    }
    if findings.hit_a_limit() {
        notes.push("stopped at the first case that hit a limit".to_owned());
    } else if findings.left_out > 0 && findings.reference_fault.is_none() {
        notes.push(format!("{} cases went unanswered", grouped(findings.left_out)));
    }
    if attempt.is_cut_short {
        let cause =
            if interrupt::requested() { "interrupted" } else { "cut short by the time budget" };
        let progress = attempt.settled.checked_sub(1).map(|last| {
            let last = game.show_input(&attempt.over.case(last));
            format!(": every case up to {last} is {}", attempt.evidence)
        });
        let resume = if attempt.can_resume { "; the same command goes on from there" } else { "" };
        notes.push(format!("{cause}{}{resume}", progress.unwrap_or_default()));
    }
    notes.extend(judge.candidates.iter().flat_map(|solver| solver.notes()));
    notes
}
