//! A problem, its oracle, and the implementations that are set against each other.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::judge::{Candidate, Judge};
use crate::model::References;
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::support::text::{nearest, quote};
use crate::support::{Error, Result};

/// A two-player game: its limits, its verdicts and its implementations.
#[derive(Clone)]
pub struct Game {
    pub(crate) problem: Problem,
    pub(crate) oracle: Oracle,
    pub(crate) implementations: Vec<Implementation>,
    /// Wrong solutions, kept to show that a check still catches them.
    pub(crate) specimens: Vec<Implementation>,
    /// Text that changes whenever its rules do, within one build of whowins.
    pub(crate) fingerprint: String,
}

/// An implementation or a specimen, with the idea or the mistake behind it.
#[derive(Clone)]
pub(crate) struct Implementation {
    pub idea: String,
    pub candidate: Candidate<'static>,
    pub file: Option<OwnFile>,
}

/// The file of a built-in implementation, as it was when it was compiled.
#[derive(Clone)]
pub(crate) struct OwnFile {
    /// From the root of a checkout.
    pub path: String,
    pub text: &'static str,
    /// What its `winner` is given beside the input.
    pub moves: Arc<[u64]>,
    pub is_provable: bool,
}

impl Implementation {
    pub fn new(idea: &str, candidate: Candidate<'static>) -> Self {
        Self { idea: idea.to_owned(), candidate, file: None }
    }
}

impl Game {
    /// Its implementations are the oracle's own methods.
    pub(crate) fn new(problem: Problem, oracle: Oracle) -> Self {
        let mut implementations = Vec::new();
        for (idea, solver) in &oracle.methods {
            implementations.push(Implementation::new(idea, Candidate::new(solver.clone())));
        }
        let fingerprint = problem.name.clone();
        Self { problem, oracle, implementations, specimens: Vec::new(), fingerprint }
    }

    /// Its name, such as `brick`.
    pub fn name(&self) -> &str {
        &self.problem.name
    }

    /// The names of its independent implementations.
    pub fn implementations(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(|entry| entry.candidate.name())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Implementation> {
        self.implementations.iter().chain(&self.specimens)
    }

    /// The implementation or specimen of this name, in any letter case.
    pub(crate) fn entry(&self, name: &str) -> Result<&Implementation> {
        let names = || self.entries().map(|entry| entry.candidate.name());
        let found = self.entries().find(|entry| entry.candidate.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let hint = match nearest(name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            Error::new(format!("{} has no implementation {}; {hint}", self.name, quote(name)))
        })
    }

    pub(crate) fn candidate(&self, name: &str) -> Result<Candidate<'static>> {
        Ok(self.entry(name)?.candidate.clone())
    }

    pub(crate) fn judge<'a>(&'a self, candidates: &[&'a Candidate<'a>]) -> Judge<'a> {
        Judge::new(&self.problem, &self.oracle.references, candidates)
    }

    /// The same game with these references alone.
    pub(crate) fn judged_by(&self, references: References) -> Self {
        let oracle = Oracle { references, reference_proof: None, ..self.oracle.clone() };
        Self { oracle, ..self.clone() }
    }
}

#[doc(hidden)]
impl Deref for Game {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.problem
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Game").field(&self.selector.join(" ")).finish()
    }
}
