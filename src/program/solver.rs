//! A built program as a [`Solver`]: cases go in as the judge's files, and failures are narrowed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::lock;
use super::narrow::{Failing, shortest_prefix};
use super::output::Outcome;
use super::trial::{Trials, fails};
use crate::game::{Account, Answer, Block, Domain, Input, Solver, Source, interrupt};

/// How long one file is searched for the cases to blame, once one is known.
const NARROWING_TIME: Duration = Duration::from_secs(3);
/// The smallest failures are remembered, as those are the ones that reports ask about.
const MOST_SIGHTINGS: usize = 10_000;

/// What is known of a program apart from how to run it.
pub(super) struct Label {
    pub name: String,
    /// The file's own name, for messages.
    pub origin: String,
    pub reach: Domain,
    pub source: Option<Source>,
    pub fingerprint: Option<String>,
    pub note: Option<String>,
}

pub(super) struct Program {
    label: Label,
    trials: Trials,
    sightings: Mutex<BTreeMap<Input, Sighting>>,
    has_finished_a_case: AtomicBool,
    ran_backwards: AtomicBool,
    /// Cases in the wrong format: those whose verdict was right all the same, and the others.
    misformatted: [AtomicU64; 2],
}

/// The file in which a case failed.
#[derive(Clone)]
struct Sighting {
    cases: Arc<[Input]>,
    blamed: usize,
    answer: Answer,
    /// A run that passed a limit, which is too dear to repeat.
    costly: Option<Arc<Outcome>>,
}

impl Program {
    pub fn new(label: Label, trials: Trials) -> Self {
        Self {
            label,
            trials,
            sightings: Mutex::default(),
            has_finished_a_case: AtomicBool::new(false),
            ran_backwards: AtomicBool::new(false),
            misformatted: Default::default(),
        }
    }

    /// Answers the cases of one file. Says whether more files are worth running.
    fn answer_file(&self, cases: &[Input], answers: &mut [Answer]) -> bool {
        let expected = self.trials.expected(cases);
        let mut first = 0;
        // A program that never finishes would cost one limit for the file and another for its case.
        if cases.len() > 1 && !self.has_finished_a_case.load(Ordering::Relaxed) {
            if !self.run_file(&cases[..1], &expected[..1], &mut answers[..1]) {
                return false;
            }
            self.has_finished_a_case.store(true, Ordering::Relaxed);
            // A failure alone stands, whatever the case would get in company.
            first = usize::from(fails(answers[0], expected[0]));
        }
        if !self.run_file(&cases[first..], &expected[first..], &mut answers[first..]) {
            return false;
        }
        if cases.len() == 1 || *answers != *expected {
            return true;
        }
        // Engines count upwards, which hides a program that leans on the cases before this one.
        let cases: Vec<Input> = cases.iter().rev().copied().collect();
        let expected: Vec<Answer> = expected.into_iter().rev().collect();
        self.ran_backwards.store(true, Ordering::Relaxed);
        answers.fill(Answer::Unanswered);
        let goes_on = self.run_file(&cases, &expected, answers);
        answers.reverse();
        goes_on
    }

    fn run_file(&self, cases: &[Input], expected: &[Answer], answers: &mut [Answer]) -> bool {
        let known = self.known_costly(cases);
        let outcome = known.unwrap_or_else(|| self.trials.run(cases, expected));
        match outcome.verdicts {
            Err(Answer::Unanswered) => false,
            Err(_) if cases.len() > 1 => self.apportion(cases, expected, &outcome, answers),
            _ => {
                self.record(cases, expected, &outcome, 0, answers);
                !outcome.is_costly()
            }
        }
    }

    fn known_costly(&self, cases: &[Input]) -> Option<Outcome> {
        let sightings = lock(&self.sightings);
        let sighting = sightings.get(&cases[0]).filter(|it| *it.cases == *cases)?;
        sighting.costly.as_deref().cloned()
    }

    /// Finds whom to blame for a fault of a whole file: the cases that fail alone, else the first
    /// that fails behind the others.
    fn apportion(
        &self,
        cases: &[Input],
        expected: &[Answer],
        whole: &Outcome,
        answers: &mut [Answer],
    ) -> bool {
        let started = Instant::now();
        let (mut explained, mut tried) = (false, 0);
        for at in 0..cases.len() {
            if (explained || whole.is_costly()) && started.elapsed() > NARROWING_TIME {
                break;
            }
            let (case, expected) = (&cases[at..=at], &expected[at..=at]);
            let alone = self.trials.run(case, expected);
            self.record(case, expected, &alone, 0, &mut answers[at..]);
            if alone.is_costly() || answers[at] == Answer::Unanswered {
                return false;
            }
            explained |= alone.verdicts.is_err();
            tried += 1;
        }
        if whole.is_costly() {
            self.record(cases, expected, whole, tried.max(1) - 1, &mut answers[..tried.max(1)]);
        } else if !explained {
            let mut outcome = whole.clone();
            let len = shortest_prefix(cases, |prefix| {
                let shorter = self.trials.run(prefix, &expected[..prefix.len()]);
                let same = shorter.verdicts == whole.verdicts;
                if same {
                    outcome = shorter;
                }
                same
            });
            self.record(&cases[..len], &expected[..len], &outcome, len - 1, answers);
        }
        !whole.is_costly()
    }

    /// Writes the answers to the cases from `first` on, and remembers the file of each failure.
    fn record(
        &self,
        cases: &[Input],
        expected: &[Answer],
        outcome: &Outcome,
        first: usize,
        answers: &mut [Answer],
    ) {
        let mut file = None;
        for at in first..cases.len().min(answers.len()) {
            let answer = outcome.answer(at);
            answers[at] = answer;
            if answer == Answer::WrongFormat {
                let fault = Fault { outcome, expected, names: &self.trials.runner.names };
                self.misformatted[usize::from(!fault.verdicts_are_right())]
                    .fetch_add(1, Ordering::Relaxed);
            }
            if fails(answer, expected[at]) {
                let file = Arc::clone(file.get_or_insert_with(|| Arc::from(cases)));
                let costly = outcome.is_costly().then(|| Arc::new(outcome.clone()));
                let mut sightings = lock(&self.sightings);
                if sightings.len() >= MOST_SIGHTINGS {
                    sightings.pop_last();
                }
                sightings.insert(cases[at], Sighting { cases: file, blamed: at, answer, costly });
            }
        }
    }

    /// The shortest file that fails in a fresh process as the sighting did, and that run.
    fn reproduce(&self, sighting: &Sighting) -> Option<(Failing, Outcome)> {
        let runner = &self.trials.runner;
        let whole = Failing { cases: sighting.cases.to_vec(), blamed: sighting.blamed };
        if let Some(outcome) = &sighting.costly {
            return Some((whole, Outcome::clone(outcome)));
        }
        let in_fresh_process = |file: Failing| {
            let outcome = runner.plain(&file.cases);
            (outcome.answer(file.blamed) == sighting.answer).then_some((file, outcome))
        };
        let alone = in_fresh_process(Failing { cases: vec![whole.cases[whole.blamed]], blamed: 0 });
        if alone.is_some() || whole.cases.len() == 1 {
            return alone;
        }
        let started = Instant::now();
        let short = whole.clone().shorten(|file| {
            started.elapsed() < NARROWING_TIME
                && runner.quickest(&file.cases).0.answer(file.blamed) == sighting.answer
        });
        in_fresh_process(short).or_else(|| in_fresh_process(whole))
    }

    fn describe(&self, file: &Failing, mut outcome: Outcome) -> Account {
        let runner = &self.trials.runner;
        if !runner.built.alias.is_empty() {
            outcome.run.stderr =
                outcome.run.stderr.replace(&runner.built.alias, &self.label.origin);
        }
        let expected = self.trials.expected(&file.cases);
        let fault = Fault { outcome: &outcome, expected: &expected, names: &runner.names };
        let mut account = fault.account(&runner.limits);
        if file.cases.len() > 1 {
            let (place, cases) = (file.blamed + 1, file.cases.len());
            let company =
                format!("it passes alone, and fails as case {place} in a file of {cases} cases");
            account.detail = Some(match account.detail {
                Some(detail) => format!("{company}: {detail}"),
                None => format!("{company}: something is left over between cases"),
            });
            account.input_file = Some(runner.layout.write(&file.cases));
        }
        account
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        &self.label.name
    }

    fn reach(&self) -> Domain {
        self.label.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        answers.fill(Answer::Unanswered);
        let batch = self.trials.runner.layout.batch();
        for (start, answers) in (0..).step_by(batch).zip(answers.chunks_mut(batch)) {
            let cases: Vec<Input> =
                (start..start + answers.len()).map(|at| block.case(at)).collect();
            if !self.answer_file(&cases, answers) {
                return;
            }
        }
    }

    fn account(&self, input: &Input) -> Account {
        let sighting = lock(&self.sightings).get(input).cloned();
        let Some(sighting) = sighting else {
            let alone = Failing { cases: vec![*input], blamed: 0 };
            return self.describe(&alone, self.trials.runner.plain(&alone.cases));
        };
        match self.reproduce(&sighting) {
            Some((file, outcome)) => self.describe(&file, outcome),
            None => Account {
                got: None,
                detail: (!interrupt::requested()).then(|| {
                    "it did not fail in the same way when run again: its answers vary from run to run".to_owned()
                }),
                input_file: Some(self.trials.runner.layout.write(&sighting.cases)),
            },
        }
    }

    fn file_cases(&self) -> usize {
        self.trials.runner.layout.batch()
    }

    fn is_program(&self) -> bool {
        true
    }

    fn source(&self) -> Option<&Source> {
        self.label.source.as_ref()
    }

    fn fingerprint(&self) -> Option<String> {
        self.label.fingerprint.clone()
    }

    fn notes(&self) -> Vec<String> {
        // Notes are read when a check is over, and a table of many files must not hoard servers.
        self.trials.runner.rest();
        let [right, wrong] =
            self.misformatted.each_ref().map(|count| count.load(Ordering::Relaxed));
        let format = (right > 0 && wrong == 0)
            .then(|| "wherever the format is wrong, the verdicts themselves are right".to_owned());
        let order = self.ran_backwards.load(Ordering::Relaxed).then(|| {
            "files that passed were also run backwards; other orders of the cases were not"
                .to_owned()
        });
        self.label
            .note
            .clone()
            .into_iter()
            .chain(format)
            .chain(order)
            .chain(self.trials.notes())
            .collect()
    }
}
