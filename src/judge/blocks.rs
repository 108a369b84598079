//! Counts the answers to a block of cases.

use super::Findings;
use crate::model::{Answer, Block, Domain, Input};

/// The cases that a reference has answered, and the others. Only the former keep their answers.
pub(super) fn split_judged(block: Block<'_>, expected: &mut Vec<Answer>) -> [Vec<Input>; 2] {
    let mut answers = expected.iter();
    let parts = block.cases().partition(|_| answers.next().is_some_and(|it| it.is_result()));
    expected.retain(|answer| answer.is_result());
    parts.into()
}

/// Adds a block to the findings, each stretch of like answers at once.
pub(super) fn count<A>(block: Block<'_>, expected: &[A], got: &[Vec<A>], findings: &mut Findings)
where
    A: Copy + Eq + Into<Answer>,
{
    let row = |at: usize| [expected[at], got[0][at], got[got.len() - 1][at]];
    let cases = |from: usize, to: usize| {
        Domain::between(block.case(from).point(), block.case(to - 1).point())
    };
    // The start of the cases of a run that are compared, and not yet counted.
    let (mut at, mut uncounted) = (0, 0);
    while at < block.len() {
        let first = row(at);
        let alike = match block {
            Block::Run { .. } => (at..block.len()).take_while(|&at| row(at) == first).count(),
            Block::List(_) => 1,
        };
        let answers: [Answer; 3] = first.map(Into::into);
        let is_compared = answers[0].is_result() && !answers.contains(&Answer::Unanswered);
        let (expected, got) = (answers[0], &answers[1..=got.len()]);
        match block {
            _ if !is_compared => {
                findings.left_out += alike as u128;
                if uncounted < at {
                    findings.count_all(&cases(uncounted, at));
                }
                uncounted = at + alike;
            }
            Block::List(inputs) => {
                findings.count_one(&inputs[at], expected, got);
                uncounted = at + 1;
            }
            Block::Run { .. } if answers == [expected; 3] => {}
            Block::Run { .. } => findings.record(cases(at, at + alike).into(), expected, got),
        }
        at += alike;
    }
    if uncounted < at {
        findings.count_all(&cases(uncounted, at));
    }
}

/// So that a solver which leaves an answer unwritten cannot agree by the last block's.
pub(super) fn reset<A: Clone + From<Answer>>(answers: &mut Vec<A>, len: usize) {
    answers.clear();
    answers.resize(len, Answer::Unanswered.into());
}
