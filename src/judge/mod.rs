//! The one oracle under every engine: it says what is expected, and keeps what differs.

mod findings;
mod outcome;
pub(crate) mod pattern;
mod shard;
mod shrink;
mod tally;
mod window;

pub(crate) use findings::Findings;
pub(crate) use outcome::{Discrepancy, Outcome};
pub use outcome::{Evidence, Verdict};
pub(crate) use shard::Shard;
pub(crate) use shrink::shrink;
pub(crate) use tally::{Miss, Tally};
pub(crate) use window::Window;

use crate::game::{Answer, Block, Cell, Domain, Game, Input, Solver};

/// Compares one candidate, or the two of a `diff`, with a game's references.
pub(crate) struct Judge<'a> {
    pub game: &'a Game,
    pub candidates: Vec<&'a dyn Solver>,
    references: Vec<(&'a dyn Solver, Domain)>,
}

/// Room for the answers to a block, kept between blocks.
#[derive(Default)]
pub(crate) struct Scratch {
    expected: Vec<Answer>,
    got: [Vec<Answer>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(game: &'a Game, candidates: &[&'a dyn Solver]) -> Self {
        assert!(matches!(candidates.len(), 1 | 2), "a judge takes one candidate or two");
        // An implementation that agrees with itself shows nothing.
        let references = game.references.iter().filter(|reference| {
            candidates.iter().all(|candidate| candidate.name() != reference.name())
        });
        let references = references.map(|solver| (&**solver as &dyn Solver, solver.reach()));
        Self { game, candidates: candidates.to_vec(), references: references.collect() }
    }

    /// The most cases that a candidate or a reference answers in one run.
    pub fn file_cases(&self) -> usize {
        let solvers = self.references.iter().map(|(solver, _)| solver).chain(&self.candidates);
        solvers.map(|solver| solver.file_cases()).fold(1, usize::max)
    }

    /// The part of `domain` that every candidate reaches.
    pub fn candidates_reach(&self, domain: &Domain) -> Option<Domain> {
        self.candidates.iter().try_fold(*domain, |domain, solver| domain.intersect(&solver.reach()))
    }

    /// The largest part of `domain` that the candidates and some reference reach.
    pub fn reach(&self, domain: &Domain) -> Option<Domain> {
        let domain = self.candidates_reach(domain)?;
        let parts = self.references.iter().filter_map(|(_, reach)| reach.intersect(&domain));
        parts.max_by_key(Domain::cases)
    }

    /// The expected verdict, and the reference that gives it.
    pub fn expected(&self, input: &Input) -> Option<(Answer, &'a str)> {
        self.references.iter().find_map(|(solver, _)| {
            let answer = solver.answer_one(input);
            answer.winner().map(|_| (answer, solver.name()))
        })
    }

    /// Compares one case. Nothing is compared if it is out of reach.
    pub fn compare_one(&self, input: &Input) -> Findings {
        let mut findings = Findings::new(self.candidates.len());
        if self.reach(&Domain::between(*input, *input)).is_some() {
            self.compare(Block::List(&[*input]), &mut Scratch::default(), &mut findings);
        }
        findings
    }

    /// Compares a block of cases within [`reach`](Self::reach).
    pub fn compare(&self, block: Block<'_>, scratch: &mut Scratch, findings: &mut Findings) {
        let Scratch { expected, got } = scratch;
        let got = &mut got[..self.candidates.len()];
        reset(expected, block.len());
        self.expect(block, expected, findings);
        for (candidate, answers) in self.candidates.iter().zip(got.iter_mut()) {
            reset(answers, block.len());
            candidate.answer(block, answers);
        }
        if all_verdicts(expected) && got.iter().all(|answers| same(expected, answers)) {
            findings.compared += block.len() as u128;
            return;
        }
        let row = |at: usize| [expected[at], got[0][at], got[got.len() - 1][at]];
        let mut at = 0;
        while at < block.len() {
            let answers = row(at);
            let alike = match block {
                Block::Run { .. } => (at..block.len()).take_while(|&at| row(at) == answers).count(),
                Block::List(_) => 1,
            };
            let cell = Cell::from(Domain::between(block.case(at), block.case(at + alike - 1)));
            match answers[0].winner() {
                Some(winner) if !answers.contains(&Answer::Unanswered) => {
                    findings.compared += alike as u128;
                    findings.record(cell, winner, &answers[1..=got.len()]);
                }
                _ => findings.left_out += alike as u128,
            }
            at += alike;
        }
    }

    /// Asks the first reference that reaches each case, and the next ones where that fails.
    fn expect(&self, block: Block<'_>, expected: &mut [Answer], findings: &mut Findings) {
        let mut fault = None;
        for (solver, reach) in &self.references {
            if let Block::Run { start, len } = block {
                let run = Domain::between(start, block.case(len - 1));
                if reach.intersect(&run).is_none() {
                    continue;
                }
                if reach.covers(&run) && none_answered(expected) {
                    solver.answer(block, expected);
                    if all_verdicts(expected) {
                        return findings.judged_by(solver.name());
                    }
                    note_answers(*solver, block, expected, findings, &mut fault);
                    continue;
                }
            }
            let is_open =
                |&at: &usize| expected[at] == Answer::Unanswered && reach.contains(&block.case(at));
            let open: Vec<usize> = (0..block.len()).filter(is_open).collect();
            if open.is_empty() {
                continue;
            }
            let inputs: Vec<Input> = open.iter().map(|&at| block.case(at)).collect();
            let mut answers = solver.answer_list(&inputs);
            note_answers(*solver, Block::List(&inputs), &mut answers, findings, &mut fault);
            open.into_iter().zip(answers).for_each(|(at, answer)| expected[at] = answer);
        }
        if !all_verdicts(expected) && findings.reference_fault.is_none() {
            findings.reference_fault = fault.map(|(solver, input): (&dyn Solver, Input)| {
                let account = solver.account(&input);
                let cause = account.detail.or(account.got).unwrap_or_else(|| "no verdict".into());
                let input = self.game.show_input(&input);
                format!("the reference {} failed at {input}: {cause}", solver.name())
            });
        }
    }
}

/// Credits a reference with its verdicts, and reopens the cases on which it failed.
fn note_answers<'a>(
    solver: &'a dyn Solver,
    block: Block<'_>,
    answers: &mut [Answer],
    findings: &mut Findings,
    fault: &mut Option<(&'a dyn Solver, Input)>,
) {
    if answers.iter().any(|answer| answer.winner().is_some()) {
        findings.judged_by(solver.name());
    }
    for (at, answer) in answers.iter_mut().enumerate() {
        if answer.winner().is_none() && *answer != Answer::Unanswered {
            fault.get_or_insert((solver, block.case(at)));
            *answer = Answer::Unanswered;
        }
    }
}

/// So that a solver which leaves an answer unwritten cannot agree by the last block's.
fn reset(answers: &mut Vec<Answer>, len: usize) {
    answers.clear();
    answers.resize(len, Answer::Unanswered);
}

// These three fold without stopping early, which lets them run on whole vectors.

fn all_verdicts(answers: &[Answer]) -> bool {
    answers.iter().fold(0, |bits, &answer| bits | answer as u8) <= Answer::Second as u8
}

fn none_answered(answers: &[Answer]) -> bool {
    answers.iter().fold(0, |bits, &answer| bits | (answer as u8 ^ Answer::Unanswered as u8)) == 0
}

fn same(left: &[Answer], right: &[Answer]) -> bool {
    left.iter().zip(right).fold(0, |bits, (&left, &right)| bits | (left as u8 ^ right as u8)) == 0
}

#[cfg(test)]
mod tests;
