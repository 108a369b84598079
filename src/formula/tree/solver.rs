//! Makes a [`Solver`] of a tree.

use std::sync::Arc;

use super::{Scratch, Tree};
use crate::game::{Account, Answer, Block, Domain, Input, Solver, Source};

impl Tree {
    /// `source` is the text that this tree was read from.
    pub fn solver(&self, name: &str, reach: Domain, source: Source) -> Arc<dyn Solver> {
        Arc::new(Evaluating { tree: self.clone(), name: name.to_owned(), reach, source })
    }
}

struct Evaluating {
    tree: Tree,
    name: String,
    reach: Domain,
    source: Source,
}

impl Solver for Evaluating {
    fn name(&self) -> &str {
        &self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        let mut scratch = Scratch::default();
        for (input, answer) in block.cases().zip(answers) {
            *answer = self.tree.answer(&input, &mut scratch);
        }
    }

    fn account(&self, input: &Input) -> Account {
        let (got, detail) = match self.tree.printed(input) {
            Ok(text) => ((self.answer_one(input) == Answer::WrongFormat).then_some(text), None),
            Err((at, fault)) => {
                let got =
                    if fault.answer() == Answer::Overflow { "an overflow" } else { "a crash" };
                let (line, cause) = (self.tree.sites[at].line, self.tree.cause(at, fault));
                (
                    Some(got.to_owned()),
                    Some(format!("{}, line {line}: {cause}", self.source.origin)),
                )
            }
        };
        Account { got, detail, input_file: None }
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.source)
    }

    fn fingerprint(&self) -> Option<String> {
        Some(format!("{:?}", self.source))
    }
}
