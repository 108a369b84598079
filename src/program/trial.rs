//! Runs a file of cases, and believes a warm server only as far as fresh processes bear it out.

use std::sync::{Mutex, OnceLock};

use super::audit::{Failure, Repeats};
use super::output::Judged;
use super::runner::Runner;
use super::tokens::Spacing;
use crate::model::{Answer, Block, Budget, Input, Note, References, Topic};
use crate::support::lock;

/// Before a failure that a fresh process did not show is put down to the warm runner.
const FRESH_TRIES: usize = 4;
const WARM_TRIES: usize = 3;

pub(super) struct Trials {
    pub runner: Runner,
    pub references: References,
    audit: Mutex<Repeats>,
    spacing: Spacing,
    /// A case that failed in some run. Unless a later run finds the program wrong, that stays a doubt.
    pub unsteady: OnceLock<Input>,
}

impl Trials {
    pub fn new(runner: Runner, references: &References) -> Self {
        Self {
            runner,
            references: references.clone(),
            audit: Mutex::default(),
            spacing: Spacing::default(),
            unsteady: OnceLock::new(),
        }
    }

    /// What the first reference that reaches each case says of it.
    pub fn expected(&self, cases: &[Input], budget: &Budget) -> Vec<Answer> {
        self.references.answer_list(cases, budget).0
    }

    /// A run in a fresh process.
    pub fn plain(&self, cases: &[Input], expected: &[Answer], budget: &Budget) -> Judged {
        self.against(self.runner.plain(cases, budget), cases, expected, budget)
    }

    /// A run, and whether it is a warm server's.
    pub fn quickest(
        &self,
        cases: &[Input],
        expected: &[Answer],
        budget: &Budget,
    ) -> (Judged, bool) {
        let (ran, is_warm) = self.runner.quickest(cases, budget);
        (self.against(ran, cases, expected, budget), is_warm)
    }

    /// Reads a run in the light of what is expected, so that a right answer is the expected one.
    fn against(
        &self,
        mut ran: Judged,
        cases: &[Input],
        expected: &[Answer],
        budget: &Budget,
    ) -> Judged {
        let vocabulary = &self.runner.names.verdicts;
        let has_printed_many = cases.len() > 1 && ran.run.end.is_success() && !ran.has_returned;
        if has_printed_many && vocabulary.is_by_tokens() && !vocabulary.is_prefix_free() {
            let alone =
                |case: &Input| self.runner.quickest(std::slice::from_ref(case), budget).0.answer(0);
            self.spacing.regroup(&mut ran, (cases, expected), vocabulary, alone, budget);
        }
        if let Ok(got) = &mut ran.verdicts {
            self.references.reconcile(Block::List(cases), expected, got, budget);
        }
        ran
    }

    pub fn run(&self, cases: &[Input], expected: &[Answer], budget: &Budget) -> Judged {
        match self.quickest(cases, expected, budget) {
            (outcome, true) => self.audited(outcome, cases, expected, budget),
            (outcome, false) => outcome,
        }
    }

    /// Runs cases for their time or their company. A pass adds to no count, and no failure is lost.
    pub fn run_again(&self, file: &[(Input, Answer)], budget: &Budget) -> Judged {
        let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
        let (mut outcome, warm) = self.quickest(&cases, &expected, budget);
        if warm && outcome.first_failure(&expected).is_some() {
            outcome = self.audited(outcome, &cases, &expected, budget);
        }
        // Whether a file is too dear is for the caller to judge.
        if !outcome.is_costly()
            && let Some(at) = outcome.first_failure(&expected)
        {
            self.unsteady.get_or_init(|| cases[at].clone());
        }
        outcome
    }

    /// The outcome of a warm run, or of the fresh one that repeats it.
    fn audited(
        &self,
        outcome: Judged,
        cases: &[Input],
        expected: &[Answer],
        budget: &Budget,
    ) -> Judged {
        let answers = (0..cases.len()).map(|at| (&cases[at], outcome.answer(at), expected[at]));
        let failure = answers.filter(|&(_, got, expected)| got.fails(expected)).min();
        let failure = failure.map(|(input, got, _)| (input.clone(), got));
        let file = cases.iter().cloned().zip(expected.iter().cloned()).collect();
        if !lock(&self.audit).wants_repeat(file, failure.clone()) {
            return outcome;
        }
        let has_failed = |ran: &Judged| ran.first_failure(expected).is_some();
        let mut plain = self.plain(cases, expected, budget);
        if let Some((input, _)) = &failure
            && !has_failed(&plain)
        {
            // Either the warm runner is at fault, and fails again, or the program's answers vary.
            let mut again = (0..FRESH_TRIES).map(|_| self.plain(cases, expected, budget));
            if let Some(failed) = again.find(has_failed) {
                plain = failed;
            } else if !(0..WARM_TRIES)
                .any(|_| has_failed(&self.quickest(cases, expected, budget).0))
                && self.runner.is_warm()
            {
                self.unsteady.get_or_init(|| input.clone());
            }
        }
        self.confirm(cases, |at| outcome.answer(at), failure, plain)
    }

    /// The agreeing files that are still to be repeated, and the budget for them.
    pub fn take_owed(&self, budget: &Budget) -> (Vec<Vec<(Input, Answer)>>, Budget) {
        lock(&self.audit).take_owed(budget)
    }

    /// Runs one of those in a fresh process.
    pub fn repeat(&self, cases: &[Input], expected: &[Answer], budget: &Budget) -> Judged {
        self.confirm(cases, |at| expected[at], None, self.plain(cases, expected, budget))
    }

    fn confirm(
        &self,
        cases: &[Input],
        warm: impl Fn(usize) -> Answer,
        failure: Option<Failure>,
        plain: Judged,
    ) -> Judged {
        let differs = |&at: &usize| {
            let both = [warm(at), plain.answer(at)];
            both[0] != both[1] && !both.contains(&Answer::Unanswered)
        };
        match (0..cases.len()).find(differs) {
            _ if plain.verdicts == Err(Answer::Unanswered) => {}
            None => lock(&self.audit).confirmed(failure, plain.run.took),
            Some(at) => self.runner.fall_back(Topic::Risk, &format!(
                "a warm run and a fresh process differed at {}; --plain-processes checks every case that way",
                self.runner.names.show_input(&cases[at])
            )),
        }
        plain
    }

    pub fn notes(&self) -> Vec<Note> {
        let repeats = lock(&self.audit).note().map(|it| Topic::Method.note(it));
        self.runner.notes().chain(repeats).collect()
    }
}
