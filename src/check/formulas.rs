//! Reads the candidates' formulas for the prover, and holds its claims against what really runs.

use super::Request;
use super::conclusion::{Attempt, conclude};
use crate::catalog::Game;
use crate::engine::prove::Prover;
use crate::engine::sample;
use crate::ir::{Scratch, Ssa};
use crate::judge::{Candidate, Findings, Judge, Outcome};
use crate::model::{Answer, Budget, Domain, Input};
use crate::problem::Problem;
use crate::source::Formula;
use crate::support::{Error, Result};

/// In iterations.
const LONG_LOOP: u64 = 100_000;
const LISTED_RERUN: usize = 8;
/// For all the cases that one formula is checked on. They go to the smallest first.
const MOST_ITERATIONS_RUN: u64 = 1 << 18;

pub(super) struct Formulas {
    formulas: Vec<Formula>,
    /// Each formula, evaluated a case at a time.
    readings: Vec<Candidate<'static>>,
    pub method: ProofMethod,
    argument: String,
}

pub(super) enum ProofMethod {
    /// Region by region, in pieces.
    Cells(Prover),
    /// Decision diagrams have settled every case already.
    Diagrams(Box<Findings>),
}

impl Formulas {
    pub fn read(
        game: &Game,
        judge: &Judge<'_>,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        if game.oracle.regions.is_none() && game.oracle.induction.is_none() {
            return Err(no_regions(game));
        }
        let (mut formulas, mut readings) = (Vec::new(), Vec::new());
        for solver in &judge.candidates {
            let formula = solver.formula(game)?.clone();
            readings.push(Candidate::of_formula(
                formula.clone(),
                solver.name(),
                solver.proof_reach(),
            ));
            formulas.push(formula);
        }
        let ssas: Vec<&Ssa> = formulas.iter().map(Formula::ssa).collect();
        let (method, argument) =
            Self::method(game, judge, request, &ssas, reach(&readings, &request.over), budget)?;
        Ok(Self { formulas, readings, method, argument })
    }

    /// The part of the domain that a proof speaks of.
    pub fn reach(&self, over: &Domain) -> Option<Domain> {
        reach(&self.readings, over)
    }

    /// Regions where the game has them, and else induction on its rules.
    fn method(
        game: &Game,
        judge: &Judge<'_>,
        request: &Request,
        formulas: &[&Ssa],
        over: Option<Domain>,
        budget: &Budget,
    ) -> Result<(ProofMethod, String)> {
        if let Some(regions) = &game.oracle.regions {
            if let Some(over) = over.filter(|_| request.shard.is_none())
                && let Some(findings) =
                    super::at_once::against_regions(formulas, regions, &game.space(over), budget)
            {
                return Ok((ProofMethod::Diagrams(findings.into()), regions.argument.clone()));
            }
            return Ok((
                ProofMethod::Cells(Prover::new(formulas, regions)),
                regions.argument.clone(),
            ));
        }
        if let Some(proved) = over.and_then(|over| {
            super::at_once::by_induction(game, judge, request, formulas, &over, budget)
        }) {
            return proved
                .map(|(findings, argument)| (ProofMethod::Diagrams(findings.into()), argument));
        }
        Err(no_regions(game))
    }

    /// Why a case that the prover met has no known answer.
    pub fn why_unsettled(&self, game: &Problem, input: &[u64]) -> Option<String> {
        let is_open =
            |it: &&Formula| it.ssa().answer(input, &mut Scratch::default()) == Answer::Unanswered;
        let cause = self.formulas.iter().find(is_open)?.diagnose(input).detail?;
        Some(format!("not proved at {}: {cause}", game.show_input(Input::new(input))))
    }

    /// Runs the candidates and the references on a few cases. Any surprise voids the proof.
    pub fn cross_check(
        &self,
        judge: &Judge<'_>,
        request: &Request,
        attempt: &Attempt,
        budget: &Budget,
    ) -> Result<()> {
        let (game, claims) = (judge.problem, attempt.unbroken());
        let spots = sample::spot_checks(&game.space(attempt.over), request.seed, budget);
        let mut inputs = spots.clone();
        for tally in &attempt.findings.wrong {
            inputs.extend(tally.listed().take(LISTED_RERUN).map(|(input, _)| input));
        }
        inputs.sort();
        let surprise = |input: &Input, what: &str| {
            Err(Error::new(format!("at {}, {what}", game.show_input(input))))
        };
        for (at, (candidate, formula)) in judge.candidates.iter().zip(&self.formulas).enumerate() {
            let mut to_run = Vec::new();
            for ((input, read), interpreted) in
                inputs.iter().zip(evaluate(formula, &inputs)).zip(formula.interpret(&inputs))
            {
                let is_settled = attempt.over.rank(input) < attempt.settled;
                let claimed_wrong =
                    claims.wrong[at].holds(input).filter(|&wrong| wrong || is_settled);
                let expected = judge.expected(input, budget);
                if read == Answer::Unanswered {
                    // Its loop is long, and a judge would have the program get through that in time.
                    let is_due = candidate.is_program() && game.judge_limits.contains(input);
                    let claim = expected.filter(|_| is_due && claimed_wrong == Some(false));
                    to_run.extend(claim.map(|(expected, _)| (input.clone(), expected)));
                    continue;
                }
                if ![read, Answer::Unanswered].contains(&interpreted) {
                    return surprise(input, "what was proved is not what the text says");
                }
                if let Some((expected, reference)) = expected
                    && claimed_wrong.is_some_and(|wrong| wrong != (read != expected))
                {
                    return surprise(input, &format!("it contradicts {reference}"));
                }
                // A fault that is this common is found by running, which tells more of it.
                if formula.is_whole_program()
                    && !read.is_result()
                    && read != Answer::Overflow
                    && spots.contains(input)
                {
                    return surprise(input, "the program gives no verdict, and so it is run");
                }
                // After a fault such as a signed overflow, a compiled program may do anything.
                if read.is_result() && candidate.reach().contains(input) {
                    to_run.push((input.clone(), read));
                }
            }
            let (inputs, claimed): (Vec<Input>, Vec<Answer>) = to_run.into_iter().unzip();
            for ((input, claimed), ran) in
                inputs.iter().zip(claimed).zip(candidate.answer_list(&inputs, budget))
            {
                if ran != claimed && !budget.is_interrupted() {
                    let what = match ran.kind() {
                        Some(kind) if kind.is_costly() => {
                            "the program passes a limit when it is run"
                        }
                        _ => "the compiled code does not do what its text says",
                    };
                    return surprise(input, what);
                }
            }
        }
        Ok(())
    }

    pub fn conclude(
        &self,
        game: &Game,
        judge: &Judge<'_>,
        request: &Request,
        mut attempt: Attempt,
        budget: &Budget,
    ) -> Outcome {
        for (program, tally) in judge.candidates.iter().zip(&attempt.findings.wrong) {
            let Some((input, miss)) = tally.first().filter(|_| program.is_program()) else {
                continue;
            };
            attempt.notes.push(match program.answer_one(&input, budget) {
                Answer::Unanswered => continue,
                ran if ran == miss.expected => {
                    "the compiled program happens to be right there, despite the fault".to_owned()
                }
                _ => "the compiled program confirms the smallest wrong input".to_owned(),
            });
        }
        for formula in &self.formulas {
            let (source, scratch) = (formula.source(), &mut Scratch::default());
            formula.ssa().answer_within(LONG_LOOP, &attempt.over.high(), scratch);
            attempt.notes.extend(formula.ssa().first_loop().filter(|_| scratch.iterations > LONG_LOOP).map(|span| {
                let (origin, line) = (&source.origin, span.line(&source.text));
                format!("a proof says nothing of running time, and the loop of {origin}, line {line}, is long")
            }));
        }
        // A picture would run such a loop for hundreds of cases.
        let is_long = |formula: &Formula| {
            let (first, scratch) = (attempt.findings.first_sought(), &mut Scratch::default());
            first.is_some_and(|it| {
                formula.ssa().answer_within(LONG_LOOP / 50, &it, scratch) == Answer::Unanswered
            })
        };
        let request = &Request {
            picture: request.picture && !self.formulas.iter().any(is_long),
            ..request.clone()
        };
        let readings: Vec<&Candidate<'_>> = self.readings.iter().collect();
        let outcome = conclude(game, judge, &game.judge(&readings), request, attempt, budget);
        Outcome { argument: Some(self.argument.clone()), ..outcome }
    }
}

fn no_regions(game: &Problem) -> Error {
    Error::new(format!("{} has no known regions of constant verdict", game.name))
}

fn reach(readings: &[Candidate<'_>], over: &Domain) -> Option<Domain> {
    readings.iter().try_fold(*over, |over, reading| over.intersect(&reading.reach()))
}

/// Leaves a case unanswered if its loops need more than is left.
fn evaluate(formula: &Formula, inputs: &[Input]) -> Vec<Answer> {
    let (mut scratch, mut left) = (Scratch::default(), MOST_ITERATIONS_RUN);
    let answer = |input: &Input| {
        let answer = formula.ssa().answer_within(left, input, &mut scratch);
        left = left.saturating_sub(scratch.iterations);
        answer
    };
    inputs.iter().map(answer).collect()
}
