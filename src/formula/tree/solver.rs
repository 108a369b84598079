//! Makes a [`Solver`] of a tree.

use std::sync::Arc;

use super::bounds::Bounds;
use super::lanes::{Isa, Lanes};
use super::{Scratch, Tree};
use crate::game::{Account, Answer, Block, Domain, Input, Solver, Source};

/// Below this, planning the lanes takes longer than they save.
const SHORTEST_IN_LANES: usize = 48;

impl Tree {
    /// Answers the cases that count up from `start`, unless a value may need more than 64 bits.
    pub fn answer_in_lanes(&self, isa: Isa, start: Input, answers: &mut [Answer]) -> bool {
        let end = start.with_last(start.last() + (answers.len() as u64 - 1));
        let mut bounds = Bounds::new(self);
        bounds.cover(&Domain::between(start, end).into());
        Lanes::new(&bounds).map(|mut lanes| lanes.answer_run(isa, start, answers)).is_some()
    }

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
        if let Block::Run { start, len: SHORTEST_IN_LANES.. } = block
            && self.tree.answer_in_lanes(Isa::best(), start, answers)
        {
            return;
        }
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
