//! The one trait that engines see: implementations, formulas and programs alike.

use serde::{Deserialize, Serialize};

use super::{Account, Answer, Domain, Input};

/// Cases that are answered in one call.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Block<'a> {
    /// Cases that count up from `start` in the last parameter.
    Run {
        start: Input,
        len: usize,
    },
    List(&'a [Input]),
}

impl Block<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Run { len, .. } => *len,
            Self::List(inputs) => inputs.len(),
        }
    }

    #[inline]
    pub fn case(&self, at: usize) -> Input {
        match self {
            Self::Run { start, .. } => start.with_last(start.last() + at as u64),
            Self::List(inputs) => inputs[at],
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = Input> {
        (0..self.len()).map(|at| self.case(at))
    }
}

pub(crate) trait Solver: Send + Sync {
    fn name(&self) -> &str;

    /// The inputs that it answers in reasonable time. No block holds any other.
    fn reach(&self) -> Domain;

    /// Writes one answer for each case of the block. Never panics.
    fn answer(&self, block: Block<'_>, answers: &mut [Answer]);

    /// Says more about a case that it got wrong.
    fn account(&self, input: &Input) -> Account;

    /// The text that decides its answers, if a prover may reason about that in its place.
    fn source(&self) -> Option<&Source> {
        None
    }

    /// Text that changes whenever its answers might, within one build of whowins.
    /// Without it, no checkpoint is kept.
    fn fingerprint(&self) -> Option<String> {
        None
    }

    /// How many cases it answers in one run. Blocks are no shorter where there are enough cases,
    /// so that state left between cases shows.
    fn file_cases(&self) -> usize {
        1
    }

    /// Whether it runs as a process of its own.
    fn is_program(&self) -> bool {
        false
    }

    /// What a reader of the result should know, such as a program's build flags.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The inputs must be within reach.
    fn answer_list(&self, inputs: &[Input]) -> Vec<Answer> {
        let mut answers = vec![Answer::Unanswered; inputs.len()];
        if !inputs.is_empty() {
            self.answer(Block::List(inputs), &mut answers);
        }
        answers
    }

    fn answer_one(&self, input: &Input) -> Answer {
        let mut answer = [Answer::Unanswered];
        if self.reach().contains(input) {
            self.answer(Block::List(&[*input]), &mut answer);
        }
        answer[0]
    }
}

/// Source text that holds a formula.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub syntax: Syntax,
    /// The file's name, or `--formula`, for messages.
    pub origin: String,
    pub text: String,
    /// The function to read, where the file has several.
    pub function: Option<String>,
}

impl Source {
    pub fn bare(origin: &str, text: &str) -> Self {
        Self {
            syntax: Syntax::Bare,
            origin: origin.to_owned(),
            text: text.to_owned(),
            function: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Syntax {
    /// A C expression, or C statements, whose parameters are `long long`.
    Bare,
    C,
    Cpp,
    Java,
    Rust,
}
