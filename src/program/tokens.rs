//! Finds each case's share of an output in which only white space parts answers of many words.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::output::Judged;
use crate::model::{Answer, Budget, Input, Vocabulary};

/// A file may have as many lines as cases by chance, so the lines of this many are confirmed first.
const CASES_TO_TRUST_LINES: usize = 200;

/// What has been seen of how one program lays out its answers.
#[derive(Default)]
pub(super) struct Spacing {
    cases_on_own_lines: AtomicUsize,
    has_strayed: AtomicBool,
}

impl Spacing {
    /// Corrects the verdicts of a run that ended well, which so far are those of its lines.
    ///
    /// Where neither the expected answers nor the lines show where an answer ends, the program is
    /// run on each case `alone`. That only says where to cut: the words must be the whole file's.
    pub fn regroup(
        &self,
        ran: &mut Judged,
        (cases, expected): (&[Input], &[Answer]),
        vocabulary: &Vocabulary,
        alone: impl Fn(&Input) -> Answer,
        budget: &Budget,
    ) {
        if vocabulary.has_the_tokens_of(&ran.run.output, expected) {
            return self.settle(ran, expected.to_vec());
        }
        // With every answer known the file is wrong by now, however it is cut.
        let is_wrong = expected.iter().all(|it| it.is_result());
        let is_plain = ran.verdicts.is_ok() && (is_wrong || ran.first_failure(expected).is_none());
        if is_plain && self.keeps_to_lines() {
            return;
        }
        let (mut seen, mut answers) = (HashMap::new(), Vec::new());
        for case in cases {
            let run = || if budget.is_spent() { Answer::Unanswered } else { alone(case) };
            match *seen.entry(case).or_insert_with(run) {
                Answer::Unanswered if !is_wrong => {
                    ran.verdicts = Ok(vec![Answer::Unanswered; cases.len()]);
                    return;
                }
                answer if answer.is_result() => answers.push(answer),
                _ => return,
            }
        }
        if vocabulary.has_the_tokens_of(&ran.run.output, &answers) {
            self.settle(ran, answers);
        }
    }

    fn keeps_to_lines(&self) -> bool {
        self.cases_on_own_lines.load(Ordering::Relaxed) >= CASES_TO_TRUST_LINES
            && !self.has_strayed.load(Ordering::Relaxed)
    }

    fn settle(&self, ran: &mut Judged, answers: Vec<Answer>) {
        if ran.verdicts.as_ref() == Ok(&answers) {
            self.cases_on_own_lines.fetch_add(answers.len(), Ordering::Relaxed);
        } else {
            self.has_strayed.store(true, Ordering::Relaxed);
            ran.verdicts = Ok(answers);
        }
    }
}
