//! Sweeps a built-in formula by running its source text in lanes, held against its compiled code.
//!
//! Overflow checks keep the compiler from vectorising the function itself.

use std::sync::Arc;

use crate::ir::Ssa;
use crate::ir::lanes::Isa;
use crate::judge::{Candidate, SourceForm};
use crate::model::{
    Answer, Block, Budget, Diagnostic, Domain, Input, Packed, Point, Solver, Topic,
};
use crate::problem::Problem;

/// A prime, so that the samples fall on every residue of a periodic formula.
const CASES_PER_SAMPLE: usize = 4093;

/// A shorter sweep takes a few seconds at most, and runs the compiled code on every case.
const FEWEST_CASES: u128 = 100_000_000;

struct Vectorised<'a> {
    ssa: Ssa,
    compiled: Arc<dyn Solver + 'a>,
}

/// The candidate with a far quicker solver, if it is a built-in formula and the sweep is long.
pub(crate) fn vectorised<'a>(
    candidate: &Candidate<'a>,
    problem: &Problem,
    cases: u128,
) -> Option<Candidate<'a>> {
    if cases < FEWEST_CASES || candidate.source_form() != Some(SourceForm::BuiltIn) {
        return None;
    }
    let ssa = candidate.formula(problem).ok()?.ssa();
    if !ssa.loops().is_empty() {
        return None;
    }
    let solver = Arc::new(Vectorised { ssa: ssa.clone(), compiled: candidate.solver.clone() });
    let note = format!(
        "{} ran from its source text, held against its compiled code once in \
         {CASES_PER_SAMPLE} cases and where the answer changes",
        candidate.name()
    );
    Some(Candidate { solver, notes: vec![Topic::Method.note(note)], ..candidate.clone() })
}

impl Vectorised<'_> {
    /// Tries the ends of each piece and, if their answers differ, both sides of a change between them.
    fn is_confirmed(&self, block: Block<'_>, answers: &[Packed], budget: &Budget) -> bool {
        let mut places = vec![answers.len() - 1];
        for start in (0..answers.len()).step_by(CASES_PER_SAMPLE) {
            places.push(start);
            let (mut before, mut after) =
                (start, (start + CASES_PER_SAMPLE).min(answers.len() - 1));
            if answers[before] != answers[after] {
                while before + 1 < after {
                    let middle = before.midpoint(after);
                    if answers[middle] == answers[start] {
                        before = middle;
                    } else {
                        after = middle;
                    }
                }
                places.extend([before, after]);
            }
        }
        let inputs: Vec<Input> = places.iter().map(|&at| block.case(at)).collect();
        self.compiled
            .answer_list(&inputs, budget)
            .into_iter()
            .eq(places.iter().map(|&at| answers[at].into()))
    }
}

impl Solver for Vectorised<'_> {
    fn name(&self) -> &str {
        self.compiled.name()
    }

    fn reach(&self) -> Domain {
        self.compiled.reach()
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        self.compiled.answer(block, answers, budget);
    }

    /// Where the two differ, the compiled code has the last word on the whole block.
    fn answer_packed(&self, start: Point, packed: &mut [Packed], budget: &Budget) {
        let len = packed.len();
        let done = len >= CASES_PER_SAMPLE && self.ssa.answer_in_lanes(Isa::best(), start, packed);
        if !(done && self.is_confirmed(Block::Run { start, len }, packed, budget)) {
            self.compiled.answer_packed(start, packed, budget);
        }
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        self.compiled.diagnose(input, budget)
    }

    fn fingerprint(&self) -> Option<String> {
        self.compiled.fingerprint()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::ir::{Builder, Compare, Span, Type};
    use crate::model::{Player, RustFunction};

    #[test]
    fn compiled_code_is_only_sampled_unless_it_differs_from_its_text() {
        let mut builder = Builder::default();
        let n = builder.parameter(0, Type::U64, Span::default());
        let limit = builder.integer(Type::U64, 700);
        let below = builder.compare(Compare::Lt, n, limit);
        let verdicts = [true, false].map(|truth| builder.boolean(truth));
        let ssa = builder.finish(below, verdicts);
        for limit in [699, 700, 701, 9000] {
            let calls = AtomicUsize::new(0);
            let compiled = RustFunction::new("below", Domain::new(&[0..=7999])).plain(|n| {
                calls.fetch_add(1, Ordering::Relaxed);
                Player::first_if(n[0] < limit)
            });
            let mut packed = [Answer::Unanswered.into(); 8000];
            Vectorised { ssa: ssa.clone(), compiled }.answer_packed(
                Point::new(&[0]),
                &mut packed,
                &Budget::unlimited(),
            );
            let answers = packed.map(Answer::from);
            assert!((0..).zip(answers).all(|(n, got)| got == Player::first_if(n < limit).into()));
            assert_eq!(calls.load(Ordering::Relaxed) < 10, limit == 700);
        }
    }
}
