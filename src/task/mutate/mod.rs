//! Settles which mutants, specimens and programs are wrong, and where.

pub(crate) mod audit;
mod judge_files;
pub(crate) mod report;

use std::collections::{HashMap, HashSet};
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
/// The references are asked about this many at once, and Ctrl-C is heeded in between.
const CASES_IN_A_QUESTION: usize = 4096;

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
    /// It agrees on the part of the domain that was tried.
    Sampled,
    /// Its check fell short, for this reason.
    Undecided(String),
}

/// What came of running a suspect on some files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum FileRun {
    Passed,
    Failed {
        file: String,
        got: Answer,
    },
    /// It failed no case, but left some unanswered.
    Unfinished,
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
        let references = game.oracle.references.for_tests();
        let answer = references.answer_list(std::slice::from_ref(&input), budget).0[0];
        answer.is_result().then_some(Self { input, answer })
    }

    fn is_missed_by(&self, got: Answer) -> bool {
        got != self.answer && got != Answer::Unanswered
    }

    /// Those of the inputs that a reference reaches in time, in order.
    pub fn those_judged(game: &Game, inputs: &[Input], budget: &Budget) -> Vec<Self> {
        let mut seen = HashSet::new();
        let distinct = Vec::from_iter(inputs.iter().filter(|&it| seen.insert(it)).cloned());
        let (references, mut answers) = (game.oracle.references.for_tests(), HashMap::new());
        for some in distinct.chunks(CASES_IN_A_QUESTION).take_while(|_| !budget.is_spent()) {
            answers.extend(some.iter().zip(references.answer_list(some, budget).0));
        }
        let case = |input: &Input| {
            let answer = *answers.get(input)?;
            answer.is_result().then(|| Self { input: input.clone(), answer })
        };
        inputs.iter().filter_map(case).collect()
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
            return Ok(Self {
                role,
                candidate,
                fate: Fate::Undecided("it was interrupted".into()),
            });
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

    /// A program that is right may still be slow.
    pub fn cannot_fail(&self) -> bool {
        matches!(self.fate, Fate::Right(_)) && !self.candidate.is_program()
    }

    fn reaches(&self, input: &Input) -> bool {
        input.has_lists() || self.candidate.reach().contains(&input.point())
    }

    /// Its answer to each case, run as one file.
    fn answers(&self, cases: &[&Case], budget: &Budget) -> Vec<Answer> {
        if budget.is_interrupted() {
            return vec![Answer::Unanswered; cases.len()];
        }
        let inputs = cases.iter().map(|case| &case.input).filter(|input| self.reaches(input));
        let mut answers =
            self.candidate.answer_list(&Vec::from_iter(inputs.cloned()), budget).into_iter();
        let answer = |case: &&Case| if self.reaches(&case.input) { answers.next() } else { None };
        // A program asks the references itself, and may have been told another right answer.
        let judged = |(case, got): (&&Case, Option<Answer>)| match (&self.candidate.program, got) {
            (Some(it), Some(got)) => {
                it.references().reconciled(&case.input, case.answer, got, budget)
            }
            _ => got.unwrap_or(Answer::Unanswered),
        };
        cases.iter().zip(cases.iter().map(answer)).map(judged).collect()
    }

    /// What it answers in place of each case's answer, run as one file.
    pub fn misses(&self, cases: &[Case], budget: &Budget) -> Vec<Option<Answer>> {
        let answers = self.answers(&Vec::from_iter(cases), budget);
        cases.iter().zip(answers).map(|(case, got)| case.is_missed_by(got).then_some(got)).collect()
    }

    /// As a judge would: each file once, up to the first that it fails.
    pub fn run<'a>(&self, files: impl Iterator<Item = &'a TestFile>, budget: &Budget) -> FileRun {
        let mut run = FileRun::Passed;
        for file in files {
            if budget.is_interrupted() {
                return FileRun::Unfinished;
            }
            let mut cases = Vec::from_iter(&file.cases);
            let answers = if let Some(program) = &self.candidate.program {
                let inputs = Vec::from_iter(cases.iter().map(|case| case.input.clone()));
                program.answer_afresh(
                    &inputs,
                    &Vec::from_iter(cases.iter().map(|it| it.answer)),
                    budget,
                )
            } else {
                // It keeps no state, so a case that comes again tells nothing.
                let mut seen = HashSet::new();
                cases.retain(|&case| seen.insert(&case.input));
                self.answers(&cases, budget)
            };
            if let Some((_, &got)) = cases.iter().zip(&answers).find(|it| it.0.is_missed_by(*it.1))
            {
                return FileRun::Failed { file: file.name.clone(), got };
            }
            if answers.contains(&Answer::Unanswered) {
                run = FileRun::Unfinished;
            }
        }
        run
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
        return Ok(match &outcome.shortfall {
            Some(why) => Fate::Undecided(why.clone()),
            None if outcome.verdict(0) != Verdict::Agrees => {
                Fate::Undecided("it failed, but on no input that can be named".to_owned())
            }
            None if is_whole => Fate::Right(outcome.evidence),
            None => Fate::Sampled,
        });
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

/// Settles every mutant. Each is named by `prefix` and its change. After an interrupt, the last is
/// undecided and the rest are missing.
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
    let (mutants, mut settled) = (formula.mutants(), Vec::new());
    let most = mutants.size_hint().1.unwrap_or(usize::MAX);
    for mutant in mutants {
        (request.progress)("settling mutants", settled.len() as f64 / most as f64);
        let is_the_last = request.budget.is_interrupted();
        let name = format!("{prefix}{}", mutant.change);
        let candidate = Candidate::of_formula(mutant.formula, &name, game.full_limits);
        settled.push(Suspect::settle(game, Role::Mutant, candidate, request)?);
        if is_the_last {
            break;
        }
    }
    Ok(settled)
}

pub(crate) fn specimens(game: &Game, request: &Request) -> Result<Vec<Suspect>> {
    let solvers = game.specimens.iter().map(|entry| entry.candidate.clone());
    solvers.map(|candidate| Suspect::settle(game, Role::Specimen, candidate, request)).collect()
}
