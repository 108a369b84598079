//! A fast solution that judges beyond the rules' reach, and is not run twice on a case.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Answer, Budget, Input, KnownAnswers, Solver, Texts};

#[derive(Clone)]
pub(crate) struct Solution {
    pub solver: Arc<dyn Solver>,
    pub path: PathBuf,
    /// Its source, by which a candidate is known to be the same.
    text: Arc<str>,
    known: Arc<KnownAnswers>,
}

impl Solution {
    pub fn new(solver: Arc<dyn Solver>, path: PathBuf, text: &str, texts: Texts) -> Self {
        Self { solver, path, text: text.into(), known: Arc::new(KnownAnswers::new(texts)) }
    }

    pub fn is_written_as(&self, text: &str) -> bool {
        *text == *self.text
    }

    pub fn answers(&self, inputs: &[Input], budget: &Budget) -> Vec<Answer> {
        if !self.solver.is_program() {
            return self.solver.answer_list(inputs, budget);
        }
        self.known.recalled_or(inputs, |new| self.solver.answer_list(new, budget))
    }
}
