//! Compares candidates' answers with the expected ones, a block at a time.

use std::collections::BTreeSet;

use super::blocks::{count, reset, split_judged};
use super::{Candidate, Findings, InputSize};
use crate::model::{Answer, Block, Budget, Domain, Input, Packed, Point, References};
use crate::problem::Problem;
use crate::program::Program;

/// Of a function that is called on many small cases at once.
const MOST_CALLS_IN_A_PROCESS: usize = 200;

/// Compares one candidate, or the two of a `diff`, with a game's references.
#[derive(Clone)]
pub(crate) struct Judge<'a> {
    pub problem: &'a Problem,
    pub candidates: Vec<&'a Candidate<'a>>,
    references: References,
    may_fall_short: bool,
    /// Whether the candidates are also run on cases that the references give up.
    runs_unjudged: bool,
}

/// Room for the answers to a block, kept between blocks.
#[derive(Default)]
pub(crate) struct AnswerBuffers {
    /// What is expected, then what each candidate gave.
    whole: [Vec<Answer>; 3],
    packed: [Vec<Packed>; 3],
}

impl<'a> Judge<'a> {
    pub fn new(
        problem: &'a Problem,
        references: &References,
        candidates: &[&'a Candidate<'a>],
    ) -> Self {
        assert!(matches!(candidates.len(), 1 | 2), "a judge takes one candidate or two");
        let mut references = references.clone();
        for candidate in candidates {
            let name = candidate.version_of.as_deref().unwrap_or(candidate.name());
            references = references.apart_from(name, candidate.text.as_deref());
        }
        let may_fall_short = references.may_fall_short(&problem.full_limits);
        Self {
            problem,
            candidates: candidates.to_vec(),
            references,
            may_fall_short,
            runs_unjudged: false,
        }
    }

    /// The same, which runs the candidates on the cases that it leaves out, since a fault needs no
    /// reference, and nor does a difference between two.
    pub fn running_all(&self) -> Self {
        Self { runs_unjudged: true, ..self.clone() }
    }

    pub fn references(&self) -> &References {
        &self.references
    }

    pub fn no_findings(&self) -> Findings {
        Findings::new(self.candidates.len(), self.problem.biases)
    }

    /// The candidates that are users' programs.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.candidates.iter().filter_map(|candidate| candidate.program.as_deref())
    }

    /// The most cases that a candidate or a reference answers in one run.
    pub fn file_cases(&self) -> usize {
        let references = self.references.solvers().map(|solver| solver.file_cases());
        references.chain(self.candidates.iter().map(|it| it.file_cases())).fold(1, usize::max)
    }

    /// The part of `domain` that every candidate reaches.
    pub fn candidates_reach(&self, domain: &Domain) -> Option<Domain> {
        self.candidates.iter().try_fold(*domain, |domain, solver| domain.intersect(&solver.reach()))
    }

    /// The largest part of `domain` that the candidates and some reference reach.
    pub fn reach(&self, domain: &Domain) -> Option<Domain> {
        self.references.reach(&self.candidates_reach(domain)?)
    }

    /// The expected verdict, and the reference that gives it.
    pub fn expected(&self, input: &Input, budget: &Budget) -> Option<(Answer, &str)> {
        self.references.verdict(self.problem, input, budget).ok()
    }

    /// Compares one case. Nothing is compared if it is out of reach.
    pub fn compare_one(&self, input: &Input, budget: &Budget) -> Findings {
        let mut findings = self.no_findings();
        if input.has_lists() || self.reach(&Domain::single(&input.point())).is_some() {
            self.compare(
                Block::List(std::slice::from_ref(input)),
                &mut AnswerBuffers::default(),
                &mut findings,
                budget,
            );
        }
        findings
    }

    /// Runs the candidates on cases that no reference answers, since a fault needs none. A case is
    /// left out only if one of them gives no answer at all.
    pub fn run_unjudged(&self, inputs: &[Input], budget: &Budget) -> Findings {
        let all = Vec::from_iter(self.candidates.iter().map(|it| it.answer_list(inputs, budget)));
        let mut findings = self.no_findings();
        for (at, input) in inputs.iter().enumerate() {
            let (answers, before) =
                (Vec::from_iter(all.iter().map(|it| it[at])), findings.compared);
            self.count_unjudged(input, &answers, &mut findings);
            let is_unanswered =
                findings.compared == before && answers.contains(&Answer::Unanswered);
            findings.left_out += u128::from(is_unanswered);
        }
        findings
    }

    /// Where several answers are right, two results that differ say nothing.
    fn count_unjudged(&self, input: &Input, answers: &[Answer], findings: &mut Findings) {
        let are_results = answers.iter().all(|it| it.is_result());
        if are_results && input.has_lists() {
            findings.sizes.only_run.insert(InputSize::of(input, &self.problem.biases));
        }
        if !self.references.has_several_answers() || !are_results {
            findings.count_unjudged(input, answers);
        }
    }

    /// Compares the cases of one file, which a program gets as they stand, in a fresh process. A case
    /// may come several times. It is run even where no reference answers it, and is then left out.
    pub fn compare_file(&self, file: &[Input], budget: &Budget) -> Findings {
        self.compare_file_within(file, budget, budget)
    }

    /// The same, with the references on a budget of their own.
    pub fn compare_file_within(
        &self,
        file: &[Input],
        judging: &Budget,
        budget: &Budget,
    ) -> Findings {
        let mut findings = self.no_findings();
        let distinct = Vec::from_iter(BTreeSet::from_iter(file).into_iter().cloned());
        let mut known = vec![Answer::Unanswered; distinct.len()];
        // A reference that is a program ends each run that it has begun, so the first are short.
        let mut asked = 0;
        while asked < distinct.len()
            && (asked == 0 || !judging.is_spent())
            && !findings.is_dead_end()
        {
            let next = asked..distinct.len().min(2 * asked + 1);
            self.expect(
                Block::List(&distinct[next.clone()]),
                &mut known[next.clone()],
                &mut findings,
                judging,
            );
            asked = next.end;
        }
        let place = |case| distinct.binary_search(case).expect("each case is among them");
        let places = Vec::from_iter(file.iter().map(place));
        let expected = Vec::from_iter(places.iter().map(|&at| known[at]));
        let mut got = vec![vec![Answer::Unanswered; self.candidates.len()]; distinct.len()];
        for (which, candidate) in self.candidates.iter().enumerate() {
            for (&at, answer) in places.iter().zip(candidate.answer_afresh(file, &expected, budget))
            {
                // A failure stands, whatever the same case gets elsewhere in the file.
                if answer != Answer::Unanswered && !got[at][which].fails(known[at]) {
                    got[at][which] = answer;
                }
            }
        }
        for ((input, expected), mut got) in distinct.iter().zip(known).zip(got) {
            let before = findings.compared;
            if !expected.is_result() {
                self.count_unjudged(input, &got, &mut findings);
                findings.reach.unreached += u128::from(findings.compared == before);
            } else if got.iter().any(|it| it.fails(expected)) || !got.contains(&Answer::Unanswered)
            {
                for (answer, candidate) in got.iter_mut().zip(&self.candidates) {
                    if *answer == Answer::Unanswered {
                        *answer = candidate.answer_one(input, budget);
                    }
                }
                if !got.contains(&Answer::Unanswered) {
                    findings.count_one(input, expected, &got);
                }
            }
            findings.left_out += u128::from(findings.compared == before);
        }
        findings
    }

    /// Compares any number of cases, and says whether it did all before it was told to stop. It asks
    /// whether to go on after `batch_size` cases, or after each of a program's files of lists.
    pub fn compare_list(
        &self,
        mut inputs: &[Input],
        batch_size: usize,
        keep_going: &dyn Fn() -> bool,
        findings: &mut Findings,
        budget: &Budget,
    ) -> bool {
        let mut buffers = AnswerBuffers::default();
        while !inputs.is_empty() {
            if !keep_going() || findings.is_dead_end() {
                return false;
            }
            let len = self.next_file(inputs).unwrap_or(batch_size);
            let (now, later) = inputs.split_at(len.min(inputs.len()));
            if !self.compare(Block::List(now), &mut buffers, findings, budget) {
                return false;
            }
            inputs = later;
        }
        true
    }

    /// How many of these cases make one run of a program, where they hold lists and there is one.
    fn next_file(&self, inputs: &[Input]) -> Option<usize> {
        let is_a_program_judging = self.references.solvers().any(|it| it.is_program());
        let has_a_program =
            is_a_program_judging || self.candidates.iter().any(|it| it.is_program());
        if !has_a_program || !self.problem.has_lists() {
            return None;
        }
        let fitting = self.problem.layout.fitting(inputs);
        if is_a_program_judging || !self.candidates.iter().all(|it| it.shares_processes()) {
            return Some(fitting);
        }
        let small = inputs.iter().take(MOST_CALLS_IN_A_PROCESS).take_while(|it| it.is_small());
        Some(fitting.max(small.count()))
    }

    /// Compares a block of cases within [`reach`](Self::reach). Says whether the budget lasted: the
    /// cases that it cut off were not tried, and so are not counted at all.
    pub fn compare(
        &self,
        block: Block<'_>,
        buffers: &mut AnswerBuffers,
        findings: &mut Findings,
        budget: &Budget,
    ) -> bool {
        let before = (findings.left_out, findings.reach.unreached);
        let is_done = match block {
            Block::Run { start, len } => {
                self.compare_winners(start, len, &mut buffers.packed, findings, budget)
            }
            Block::List(_) => false,
        };
        if !is_done {
            self.compare_answers(block, &mut buffers.whole, findings, budget);
        }
        let is_cut_off =
            findings.left_out > before.0 && budget.is_spent() && !findings.is_dead_end();
        if is_cut_off {
            (findings.left_out, findings.reach.unreached) = before;
        }
        !is_cut_off
    }

    fn compare_answers(
        &self,
        block: Block<'_>,
        [expected, got @ ..]: &mut [Vec<Answer>; 3],
        findings: &mut Findings,
        budget: &Budget,
    ) {
        let got = &mut got[..self.candidates.len()];
        reset(expected, block.len());
        let before = (findings.left_out, findings.reach.on_trust);
        self.expect(block, expected, findings, budget);
        let parts = self.may_fall_short.then(|| split_judged(block, expected));
        let block = parts.as_ref().map_or(block, |[judged, _]| Block::List(judged));
        for (candidate, answers) in self.candidates.iter().zip(got.iter_mut()) {
            reset(answers, block.len());
            if block.len() > 0 {
                candidate.answer(block, answers, budget);
                // A program asks the references itself, and may have been told another right answer.
                self.references.reconcile(block, expected, answers, budget);
            }
        }
        count(block, expected, got, findings);
        if self.references.has_several_answers() && !findings.is_dead_end() {
            // The rules could not judge these lines, and nor does a solution vouch for them.
            let unjudged = findings.left_out - before.0;
            findings.reach.unreached += unjudged;
            findings.reach.on_trust -= unjudged.min(findings.reach.on_trust - before.1);
        }
        if let Some([_, unjudged]) = &parts {
            self.leave_out(unjudged, findings, budget);
        }
    }

    fn leave_out(&self, unjudged: &[Input], findings: &mut Findings, budget: &Budget) {
        let mut left_out = unjudged.len() as u128;
        if self.runs_unjudged && !findings.is_dead_end() && !budget.is_spent() {
            let ran = self.run_unjudged(unjudged, budget);
            left_out -= ran.compared;
            findings.merge(&Findings { left_out: 0, ..ran });
        }
        findings.left_out += left_out;
        if findings.reference_fault.is_none() {
            findings.reach.unreached += left_out;
        }
    }

    /// Asks the references, and notes which answered or failed.
    fn expect(
        &self,
        block: Block<'_>,
        expected: &mut [Answer],
        findings: &mut Findings,
        budget: &Budget,
    ) {
        let solution = self.references.solution().map(|solution| solution.solver.name());
        let failure = self.references.expect(
            block,
            expected,
            |name, cases| {
                findings.judged_by(name);
                findings.reach.on_trust += if solution == Some(name) { cases as u128 } else { 0 };
            },
            budget,
        );
        if findings.reference_fault.is_none() {
            findings.reference_fault =
                failure.map(|failure| failure.describe(self.problem, budget));
        }
    }

    /// The quick way, a byte to an answer. Says whether it would do.
    fn compare_winners(
        &self,
        start: Point,
        len: usize,
        [expected, got @ ..]: &mut [Vec<Packed>; 3],
        findings: &mut Findings,
        budget: &Budget,
    ) -> bool {
        reset(expected, len);
        let Some(reference) = self.references.expect_winners(start, expected, budget) else {
            return false;
        };
        findings.judged_by(reference);

        let got = &mut got[..self.candidates.len()];
        for (candidate, answers) in self.candidates.iter().zip(got.iter_mut()) {
            reset(answers, len);
            candidate.answer_packed(start, answers, budget);
        }
        if got.iter().all(|answers| Packed::are_the_same(expected, answers)) {
            findings.count_all(&Domain::between(
                start,
                start.with_last(start.last() + (len as u64 - 1)),
            ));
        } else {
            count(Block::Run { start, len }, expected, got, findings);
        }
        true
    }
}
