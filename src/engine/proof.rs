//! Reads the candidates' formulas for the prover, and holds its claims against what really runs.

use std::sync::Arc;

use super::conclude::{Attempt, conclude};
use super::prove::Prover;
use super::{Plan, property};
use crate::formula::Formula;
use crate::game::{Answer, Error, Input, Regions, Result, Solver, interrupt};
use crate::judge::{Judge, Outcome};

const LISTED_RERUN: usize = 8;

pub(super) struct Proof {
    formulas: Vec<Formula>,
    /// Each formula, evaluated a case at a time.
    readings: Vec<Arc<dyn Solver>>,
    regions: Arc<Regions>,
}

impl Proof {
    pub fn new(judge: &Judge<'_>) -> Result<Self> {
        let game = judge.game;
        let (mut formulas, mut readings) = (Vec::new(), Vec::new());
        for solver in &judge.candidates {
            let hint = if solver.is_program() { "; --function can name one in it" } else { "" };
            let not_a_formula = || Error::new(format!("{} is not a formula{hint}", solver.name()));
            let formula = Formula::read(solver.source().ok_or_else(not_a_formula)?, game)?;
            readings.push(formula.solver(solver.name(), solver.reach()));
            formulas.push(formula);
        }
        let regions = game.regions.clone().ok_or_else(|| {
            Error::new(format!("{} has no known regions of constant verdict", game.name))
        })?;
        Ok(Self { formulas, readings, regions })
    }

    pub fn prover(&self) -> Prover {
        Prover::new(&self.formulas.iter().map(Formula::tree).collect::<Vec<_>>(), &self.regions)
    }

    /// Runs the candidates and the references on a few cases. Any surprise voids the proof.
    pub fn cross_check(&self, judge: &Judge<'_>, plan: &Plan, attempt: &Attempt) -> Result<()> {
        let (game, claims) = (judge.game, attempt.unbroken());
        let mut inputs = property::spot_checks(game, &attempt.over, plan.seed);
        for tally in &attempt.findings.wrong {
            inputs.extend(tally.listed().take(LISTED_RERUN).map(|(input, _)| input));
        }
        let surprise = |input: &Input, what: &str| {
            Err(Error::new(format!("at {}, {what}", game.show_input(input))))
        };
        for (at, (candidate, reading)) in judge.candidates.iter().zip(&self.readings).enumerate() {
            // After a fault such as a signed overflow, a compiled program may do anything.
            let mut sound = inputs.clone();
            sound.retain(|input| reading.answer_one(input).winner().is_some());
            for (input, ran) in sound.iter().zip(candidate.answer_list(&sound)) {
                if ran != reading.answer_one(input) && !interrupt::requested() {
                    return surprise(input, "the compiled code does not do what its text says");
                }
            }
            for (input, read) in inputs.iter().zip(reading.answer_list(&inputs)) {
                let Some((expected, reference)) = judge.expected(input) else { continue };
                let is_settled = attempt.over.rank(input) < attempt.settled;
                let claimed_wrong =
                    claims.wrong[at].holds(input).filter(|&wrong| wrong || is_settled);
                if claimed_wrong.is_some_and(|wrong| wrong != (read != expected)) {
                    return surprise(input, &format!("it contradicts {reference}"));
                }
            }
        }
        Ok(())
    }

    pub fn conclude(&self, judge: &Judge<'_>, plan: &Plan, mut attempt: Attempt) -> Outcome {
        for (program, tally) in judge.candidates.iter().zip(&attempt.findings.wrong) {
            let Some((input, miss)) = tally.first().filter(|_| program.is_program()) else {
                continue;
            };
            attempt.notes.push(match program.answer_one(&input) {
                Answer::Unanswered => continue,
                ran if ran == miss.expected.into() => {
                    "the compiled program happens to be right there, despite the fault".to_owned()
                }
                _ => "the compiled program confirms the smallest wrong input".to_owned(),
            });
        }
        let readings: Vec<&dyn Solver> =
            self.readings.iter().map(|solver| &**solver as _).collect();
        let outcome = conclude(judge, &Judge::new(judge.game, &readings), plan, attempt);
        Outcome { argument: Some(self.regions.argument.clone()), ..outcome }
    }
}
