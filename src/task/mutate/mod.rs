//! Settles which mutants, specimens and programs are wrong, and where.

pub(crate) mod audit;
mod judge_files;
pub(crate) mod report;

use std::sync::Arc;

use crate::catalog::Game;
use crate::check::{Request, check};
use crate::judge::{Candidate, Evidence, Outcome, Verdict};
use crate::model::{Answer, Budget, Input};
use crate::problem::judge_io;
use crate::source::Formula;
use crate::support::{Error, Result};

/// Each part has a few mutants, and each mutant is read and checked whole.
pub(crate) const MAX_PARTS: usize = 1000;

/// A solution that may be wrong.
pub(crate) struct Suspect {
    pub role: Role,
    pub candidate: Candidate<'static>,
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Candidate,
    Specimen,
    Mutant,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fate {
    Wrong(Witness),
    /// On the whole domain: proved or exhausted.
    Right(Evidence),
    Undecided,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Witness {
    pub input: Input,
    pub got: Answer,
    pub is_smallest: bool,
    /// The cases of a file that fails. A program that keeps state may need more than `input`.
    pub file: Vec<Input>,
}

/// An input, and its answer by the game's references.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Case {
    pub input: Input,
    pub answer: Answer,
}

/// The cases that a judge gives to one run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestFile {
    pub name: String,
    pub cases: Vec<Case>,
}

impl Case {
    /// Nothing if no reference reaches the input.
    pub fn judged(game: &Game, input: Input, budget: &Budget) -> Option<Self> {
        let answer = game.oracle.references.answer_list(std::slice::from_ref(&input), budget).0[0];
        answer.is_result().then_some(Self { input, answer })
    }
}

impl Suspect {
    /// Looks for the smallest wrong input.
    pub fn settle(
        game: &Game,
        role: Role,
        candidate: Candidate<'static>,
        request: &Request,
    ) -> Result<Self> {
        if request.budget.is_interrupted() {
            return Ok(Self { role, candidate, fate: Fate::Undecided });
        }
        let request = Request {
            first: true,
            picture: false,
            progress: Arc::new(|_, _| {}),
            ..request.clone()
        };
        let outcome = check(game, &[&candidate], &request)?;
        if let Some(fault) = &outcome.findings.reference_fault {
            return Err(Error::new(fault).in_file(&game.selector[0]));
        }
        Ok(Self { role, fate: fate(game, &outcome, &request.budget)?, candidate })
    }

    pub fn witness(&self) -> Option<&Witness> {
        match &self.fate {
            Fate::Wrong(witness) => Some(witness),
            _ => None,
        }
    }

    /// What it answers in place of each case's answer, run as one file.
    pub fn misses(&self, cases: &[Case], budget: &Budget) -> Vec<Option<Answer>> {
        let reaches =
            |input: &Input| input.has_lists() || self.candidate.reach().contains(&input.point());
        let inputs = cases.iter().map(|case| case.input.clone()).filter(|input| reaches(input));
        let mut answers =
            self.candidate.answer_list(&inputs.collect::<Vec<_>>(), budget).into_iter();
        let miss = |case: &Case| {
            if !reaches(&case.input) {
                return None;
            }
            let got = answers.next()?;
            (got != case.answer && got != Answer::Unanswered).then_some(got)
        };
        cases.iter().map(miss).collect()
    }

    /// The first file that rejects it, and the case there.
    pub fn caught_by<'a>(
        &self,
        files: &'a [TestFile],
        budget: &Budget,
    ) -> Option<(&'a TestFile, Case)> {
        files.iter().find_map(|file| {
            Some((
                file,
                file.cases[self.misses(&file.cases, budget).iter().position(Option::is_some)?]
                    .clone(),
            ))
        })
    }
}

fn fate(game: &Game, outcome: &Outcome, budget: &Budget) -> Result<Fate> {
    let Some(first) = &outcome.first_wrong[0] else {
        let is_whole = outcome.evidence > Evidence::Sampled && outcome.over == outcome.asked;
        let is_right = is_whole && outcome.verdict(0) == Verdict::Agrees;
        return Ok(if is_right { Fate::Right(outcome.evidence) } else { Fate::Undecided });
    };
    let file = match &first.diagnostic.input_file {
        Some(file) => judge_io::read_cases(game, &judge_io::lines_of(game, file), budget)?,
        None => vec![(1, first.input.clone())],
    };
    Ok(Fate::Wrong(Witness {
        input: first.input.clone(),
        got: first.miss.got,
        is_smallest: outcome.is_settled_below(&first.input),
        file: file.into_iter().map(|(_, input)| input).collect(),
    }))
}

/// Settles every mutant. Each is named by `prefix` and its change.
pub(crate) fn mutants(
    game: &Game,
    formula: &Formula,
    prefix: &str,
    request: &Request,
) -> Result<Vec<Suspect>> {
    if formula.parts() > MAX_PARTS {
        let cause =
            format!("too large to mutate: the limit is {MAX_PARTS} operands and operations");
        return Err(Error::new(cause).in_file(&formula.source().origin));
    }
    let mutants = formula.mutants();
    let settled = mutants.iter().enumerate().map(|(at, mutant)| {
        (request.progress)("settling mutants", at as f64 / mutants.len() as f64);
        let candidate = Candidate::of_formula(
            mutant.formula.clone(),
            &format!("{prefix}{}", mutant.change),
            game.full_limits,
        );
        Suspect::settle(game, Role::Mutant, candidate, request)
    });
    settled.collect()
}

pub(crate) fn specimens(game: &Game, request: &Request) -> Result<Vec<Suspect>> {
    let solvers = game.specimens.iter().map(|entry| entry.candidate.clone());
    solvers.map(|candidate| Suspect::settle(game, Role::Specimen, candidate, request)).collect()
}
