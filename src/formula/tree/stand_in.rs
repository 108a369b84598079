//! Sweeps a built-in formula by running its source text in lanes, held against its compiled code.
//!
//! Overflow checks keep the compiler from vectorising the function itself.

use super::Tree;
use super::lanes::Isa;
use crate::game::{Account, Answer, Block, Domain, Input, Solver, Source};

/// A prime, so that the samples fall on every residue of a periodic formula.
const CASES_PER_SAMPLE: usize = 1021;

pub(crate) struct StandIn<'a> {
    tree: Tree,
    compiled: &'a dyn Solver,
}

impl<'a> StandIn<'a> {
    /// `tree` was read from the source of `compiled`.
    pub fn new(tree: &Tree, compiled: &'a dyn Solver) -> Self {
        Self { tree: tree.clone(), compiled }
    }

    /// What a report must say of a sweep that used it.
    pub fn note(&self) -> String {
        format!(
            "{} ran from its source text, held against its compiled code once in \
             {CASES_PER_SAMPLE} cases and where the answer changes",
            self.name()
        )
    }

    /// Tries the ends of each piece, and one place within it where the answer changes.
    fn is_confirmed(&self, block: Block<'_>, answers: &[Answer]) -> bool {
        let mut places = vec![answers.len() - 1];
        for start in (0..answers.len()).step_by(CASES_PER_SAMPLE) {
            places.push(start);
            let piece = &answers[start..answers.len().min(start + CASES_PER_SAMPLE + 1)];
            if piece[1..].iter().fold(false, |differs, answer| differs | (*answer != piece[0])) {
                let change = start + piece.iter().take_while(|answer| **answer == piece[0]).count();
                places.extend([change - 1, change]);
            }
        }
        let inputs: Vec<Input> = places.iter().map(|&at| block.case(at)).collect();
        self.compiled.answer_list(&inputs).into_iter().eq(places.iter().map(|&at| answers[at]))
    }
}

impl Solver for StandIn<'_> {
    fn name(&self) -> &str {
        self.compiled.name()
    }

    fn reach(&self) -> Domain {
        self.compiled.reach()
    }

    /// Where the two differ, the compiled code has the last word on the whole block.
    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        let done = matches!(block, Block::Run { start, len: CASES_PER_SAMPLE.. }
            if self.tree.answer_in_lanes(Isa::best(), start, answers));
        if !(done && self.is_confirmed(block, answers)) {
            self.compiled.answer(block, answers);
        }
    }

    fn account(&self, input: &Input) -> Account {
        self.compiled.account(input)
    }

    fn source(&self) -> Option<&Source> {
        self.compiled.source()
    }

    fn fingerprint(&self) -> Option<String> {
        self.compiled.fingerprint()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::formula::tree::{Builder, Compare, Site, Type};
    use crate::game::{Function, Player};

    #[test]
    fn compiled_code_is_only_sampled_unless_it_differs_from_its_text() {
        let mut builder = Builder::default();
        let n = builder.parameter(0, Type::U64, &Site::default());
        let limit = builder.integer(Type::U64, 700);
        let below = builder.compare(Compare::Lt, n, limit);
        let verdicts = [true, false].map(|truth| builder.boolean(truth));
        let tree = builder.finish(below, verdicts);
        for limit in [699, 700, 701, 5000] {
            let calls = AtomicUsize::new(0);
            let compiled = Function::new("below", Domain::new(&[0..=1999])).plain(|n| {
                calls.fetch_add(1, Ordering::Relaxed);
                Player::first_if(n[0] < limit)
            });
            let mut answers = [Answer::Unanswered; 2000];
            let block = Block::Run { start: Input::new(&[0]), len: answers.len() };
            StandIn::new(&tree, &*compiled).answer(block, &mut answers);
            assert!((0..).zip(answers).all(|(n, got)| got == Player::first_if(n < limit).into()));
            assert_eq!(calls.load(Ordering::Relaxed) < 10, limit == 700);
        }
    }
}
