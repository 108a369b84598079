//! What is checked: a solver, with its source and its process if it has them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::model::{Answer, Budget, Domain, Input, Note, Solver, Source, Syntax};
use crate::problem::Problem;
use crate::program::Program;
use crate::source::{Formula, Unread};
use crate::support::{Error, Result};

#[derive(Clone)]
pub(crate) struct Candidate<'a> {
    pub solver: Arc<dyn Solver + 'a>,
    /// Its source text, provable or not, whose numbers are worth trying as inputs.
    pub text: Option<Arc<str>>,
    pub provable: Option<Provable>,
    /// The same as `solver`, where that is a user's program.
    pub program: Option<Arc<Program>>,
    /// The implementation of which it is another version, and which therefore cannot judge it.
    pub version_of: Option<String>,
    /// What a reader of the result should know of it.
    pub notes: Vec<Note>,
    /// Keeps the files of an older revision, which it may import as it runs.
    pub folder: Option<Arc<tempfile::TempDir>>,
}

/// The text that decides a candidate's answers, about which a prover may reason in its place.
#[derive(Clone)]
pub(crate) struct Provable {
    pub source: Source,
    pub form: SourceForm,
    /// The inputs on which it may be proved, which may be more than it can be run on.
    pub reach: Domain,
    /// Whether the candidate merely evaluates its formula, so that the two cannot differ.
    pub is_evaluated: bool,
    formula: Arc<OnceLock<Result<Formula, Unread>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SourceForm {
    /// A function that is compiled into whowins.
    BuiltIn,
    Function,
    /// With its input and output.
    WholeProgram,
}

impl<'a> Candidate<'a> {
    /// With nothing known of it but its answers.
    pub fn new(solver: Arc<dyn Solver + 'a>) -> Self {
        let (notes, folder) = Default::default();
        Self { solver, text: None, provable: None, program: None, version_of: None, notes, folder }
    }

    pub fn of_formula(formula: Formula, name: &str, reach: Domain) -> Self {
        let is_whole = formula.is_whole_program();
        let form = if is_whole { SourceForm::WholeProgram } else { SourceForm::Function };
        let mut candidate =
            Self::new(formula.solver(name, reach)).with_source(formula.source().clone(), form);

        if let Some(provable) = &mut candidate.provable {
            provable.formula = Arc::new(OnceLock::from(Ok(formula)));
            provable.is_evaluated = true;
        }
        candidate
    }

    pub fn of_program(program: Arc<Program>) -> Self {
        let mut candidate = Self::new(program.clone());
        if let Some(source) = program.source() {
            let is_whole = program.function().is_none();
            let form = if is_whole { SourceForm::WholeProgram } else { SourceForm::Function };
            candidate = candidate.with_source(source.clone(), form);
        }
        Self { text: program.text().map(Arc::from), program: Some(program), ..candidate }
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub fn with_source(self, source: Source, form: SourceForm) -> Self {
        let (text, reach) = (Some((*source.text).into()), self.reach());
        let provable =
            Provable { source, form, reach, is_evaluated: false, formula: Arc::default() };
        Self { text, provable: Some(provable), ..self }
    }

    /// Offers the prover the function `winner` in the file that it is compiled from.
    pub fn written_in(self, path: &str, text: &str) -> Self {
        let source = Source {
            syntax: Syntax::Rust,
            origin: path.to_owned(),
            text: text.into(),
            function: Some("winner".to_owned()),
        };
        self.with_source(source, SourceForm::BuiltIn)
    }

    pub fn source(&self) -> Option<&Source> {
        self.provable.as_ref().map(|provable| &provable.source)
    }

    pub fn source_form(&self) -> Option<SourceForm> {
        self.provable.as_ref().map(|provable| provable.form)
    }

    pub fn proof_reach(&self) -> Domain {
        self.provable.as_ref().map_or(self.reach(), |provable| provable.reach)
    }

    /// What its source says, read once.
    pub fn formula(&self, problem: &Problem) -> Result<&Formula> {
        let formula = self.formula_of_one_case(problem, &Budget::unlimited())?;
        formula.require_cases_apart().map(|()| formula)
    }

    /// The same, even where other cases of a file may change the answer.
    pub fn formula_of_one_case(
        &self,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<&Formula, Unread> {
        let Some(Provable { source, form, formula, .. }) = &self.provable else {
            return Err(Error::new(format!("{} is not a formula", self.name())).into());
        };
        let layout = (*form == SourceForm::WholeProgram).then_some(&problem.layout);
        let read = || {
            Formula::read_one_case(source, problem, problem.list_shapes().as_ref(), layout, budget)
        };
        formula.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// Answers as on a judge: a program gets the cases in this order, in fresh processes.
    pub fn answer_afresh(
        &self,
        cases: &[Input],
        expected: &[Answer],
        budget: &Budget,
    ) -> Vec<Answer> {
        match &self.program {
            Some(program) => program.answer_afresh(cases, expected, budget),
            None => self.answer_list(cases, budget),
        }
    }

    /// The function of a program that is called for each case, in place of its `main`.
    pub fn function(&self) -> Option<&str> {
        self.program.as_ref()?.function()
    }

    /// Whether it calls a function on many cases in one process, though a judge would send one.
    pub fn shares_processes(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.shares_processes())
    }
}

impl<'a> Deref for Candidate<'a> {
    type Target = dyn Solver + 'a;

    fn deref(&self) -> &Self::Target {
        &*self.solver
    }
}
