//! Puts questions to the Python process that holds a rules file.

use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use num_bigint::BigInt;
use serde::Serialize;
use serde_json::{Value, json};

use super::hangs::{Hang, Hangs, Stall};
use super::response::{NoResult, Response};
use crate::model::{Answer, Budget, Input, Names};
use crate::program::Service;
use crate::support::text::{printable, quote};
use crate::support::{Error, Result, lock};

/// Each imports only those before it. The last is the server, and the others solve.
const MODULES: [[&str; 2]; 7] = [
    ["rules_clock", include_str!("../../program/support/rules_clock.py")],
    ["rules_state", include_str!("../../program/support/rules_state.py")],
    ["rules_contract", include_str!("../../program/support/rules_contract.py")],
    ["rules_endless", include_str!("../../program/support/rules_endless.py")],
    ["rules_search", include_str!("../../program/support/rules_search.py")],
    ["rules_words", include_str!("../../program/support/rules_words.py")],
    ["solve_rules", include_str!("../../program/support/solve_rules.py")],
];
/// For one case, in processor time and time asleep.
const MOST_TIME: Duration = Duration::from_secs(20);
/// Its timer ticks only every few milliseconds.
const LEAST_TIME: Duration = Duration::from_millis(10);
/// After this, it begins no further case of a question.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// After its own timers have run out, it is killed this much later.
const GRACE: Duration = Duration::from_secs(1);
/// For a second run to come back to where the first had stalled.
const TIME_TO_A_STALL: Duration = Duration::from_millis(200);
/// For another try at a case that has hung. If that was only a pause, this may outlast it.
const TIME_AFTER_A_HANG: Duration = Duration::from_secs(3);
/// For each of the cases that show whether the rules use `Sum`.
const TIME_TO_A_SUM: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Play {
    Normal,
    Misere,
    Score,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum About {
    Contents,
    Valid,
    Result,
    /// The same, but a stall is waited out until it is a long one.
    Stall,
    /// The same, but each position is told before the rules get it, in case they end Python.
    Trace,
    Play,
    /// Whether a line is a right answer.
    Accepts,
    /// How long its wins are, where play may be endless.
    Lengths,
}

pub(crate) struct RulesFile {
    pub path: PathBuf,
    service: Service,
    /// Asked in its place, until it first fails. Only CPython's faults count.
    pypy: Option<Service>,
    has_pypy_failed: AtomicBool,
    name: String,
    pub(super) play: Play,
    /// Whether positions may repeat.
    pub is_endless: bool,
    pub(super) names: Names,
    /// The optional functions that it has, and whether it is portable.
    contents: Value,
    /// The most that loading it, or one call of `valid`, may take. Nothing can go on without them.
    patience: Duration,
    /// Each new process spends this again.
    loading_time: Duration,
    /// Whether it has turned to another file or program so far.
    reads_more: AtomicBool,
    hangs: Mutex<Hangs>,
    /// A fault in `valid` or `accepts`, which only a solver can report.
    pub broken: OnceLock<String>,
}

impl RulesFile {
    pub fn load(
        path: &Path,
        (play, is_endless): (Play, bool),
        names: Names,
        patience: Duration,
        is_a_long_run: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let absolute = path::absolute(path).map_err(Error::new)?;
        let service = |names| Service::python(names, &MODULES, absolute.as_os_str());
        let script = Self {
            service: service(&["python3", "python"])?,
            // Its compiler takes some seconds to pay for itself.
            pypy: if is_a_long_run { service(&["pypy3"]).ok() } else { None },
            has_pypy_failed: AtomicBool::new(false),
            path: path.to_owned(),
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            play,
            is_endless,
            names,
            contents: Value::Null,
            patience,
            loading_time: Duration::ZERO,
            reads_more: AtomicBool::new(false),
            hangs: Mutex::default(),
            broken: OnceLock::new(),
        };
        let started = Instant::now();
        let mut response = script.ask(About::Contents, "", &[], budget);
        match (response.results.pop(), response.failure) {
            (_, Some(NoResult::Fault(fault))) => Err(Error::new(fault)),
            (Some((contents, _)), _) => {
                Ok(Self { contents, loading_time: started.elapsed(), ..script })
            }
            (None, _) => Err(Error::new(format!(
                "{} does not load within {patience:?} and 2 GiB; a short `--for` shortens that time",
                script.name
            ))),
        }
    }

    /// The name and the text of each module that another program needs to solve the rules.
    pub fn solving_modules() -> &'static [[&'static str; 2]] {
        &MODULES[..MODULES.len() - 1]
    }

    /// What Python is told of the game file.
    pub fn settings(&self) -> Value {
        json!({
            "play": self.play,
            "is_endless": self.is_endless,
            "is_any_case": self.names.verdicts.is_any_case,
            "is_by_tokens": self.names.verdicts.is_by_tokens(),
        })
    }

    pub fn has(&self, function: &str) -> bool {
        self.contents.as_array().is_some_and(|all| all.contains(&json!(function)))
    }

    /// Whether it uses only what is known to mean the same in any Python.
    fn is_portable(&self) -> bool {
        self.has("is portable")
    }

    pub fn reads_more(&self) -> bool {
        self.reads_more.load(Ordering::Relaxed)
    }

    /// Whether solving these cases meets a `Sum`. A hang among them is noted too.
    pub fn has_sums(&self, cases: &[Input], budget: &Budget) -> bool {
        let method = if self.is_endless { "retrograde" } else { "minimax" };
        self.solve(method, cases, &budget.per_case(TIME_TO_A_SUM)).has_sums
    }

    /// The smallest case at which it has hung.
    pub fn hang(&self) -> Option<Hang> {
        lock(&self.hangs).smallest.clone()
    }

    /// Whether the case is at least as large as one that has hung, and so is not worth a try.
    pub(super) fn is_past_a_hang(&self, case: &Input, budget: &Budget) -> bool {
        lock(&self.hangs).smallest.as_ref().is_some_and(|Hang { input, .. }| {
            if case == input {
                return budget.time_for_a_case() < TIME_AFTER_A_HANG;
            }
            let [ours, hung] = [case, input].map(|it| self.names.biases.ranked(it).point());
            case.size() >= input.size() && ours.iter().zip(hung.iter()).all(|(a, b)| a >= b)
        })
    }

    /// After a fault every input passes, so that a solver meets one and reports it.
    pub fn are_valid(&self, inputs: &[Input], budget: &Budget) -> Vec<bool> {
        let mut verdicts = Vec::new();
        while verdicts.len() < inputs.len() && self.broken.get().is_none() {
            let response = self.ask(About::Valid, "table", &inputs[verdicts.len()..], budget);
            verdicts.extend(response.results.iter().map(|(result, _)| *result != json!(false)));
            let cause = match response.failure {
                _ if budget.is_interrupted() => break,
                Some(NoResult::Fault(fault)) => fault,
                Some(NoResult::GivenUp(stall)) => {
                    format!("{} {}", self.name, stall.unwrap_or_default().describe())
                }
                None => continue,
            };
            if let Some(input) = inputs.get(verdicts.len()) {
                let input = self.names.show_input(input);
                self.broken.get_or_init(|| format!("`valid` gave no result at {input}: {cause}"));
            }
        }
        verdicts.resize(inputs.len(), true);
        verdicts
    }

    /// Asks for results, and notes whether a case that is given up has hung.
    pub(super) fn solve(&self, method: &str, cases: &[Input], budget: &Budget) -> Response {
        let response = self.ask(About::Result, method, cases, budget);
        let mut hangs = lock(&self.hangs);
        for (case, (_, is_brisk)) in cases.iter().zip(&response.results) {
            hangs.note_answer(&self.names.biases.ranked(case), *is_brisk);
        }
        if let Some(NoResult::GivenUp(Some(stall))) = &response.failure
            && let Some(case) = cases.get(response.results.len())
            && hangs.suspects(&self.names.biases.ranked(case), stall)
        {
            drop(hangs);
            self.confirm_hang(method, case, stall, budget);
        }
        response
    }

    /// It may take a second past the deadline, so that the result does not rest on the time left.
    fn confirm_hang(&self, method: &str, case: &Input, stall: &Stall, budget: &Budget) {
        let again = || self.ask(About::Stall, method, std::slice::from_ref(case), budget).failure;
        let stall = if stall.is_long {
            stall.clone()
        } else if let Some(NoResult::GivenUp(Some(stall))) = again()
            && (stall.is_long || stall.is_killed)
        {
            stall
        } else {
            return;
        };
        let (input, doing) = (self.names.show_input(case), stall.describe());
        let cause = printable(&format!("the rules hang at {input}: {} {doing}", self.name));
        let mut hangs = lock(&self.hangs);
        if hangs.smallest.as_ref().is_none_or(|hang| *case < hang.input) {
            hangs.smallest = Some(Hang { input: case.clone(), cause });
        }
    }

    /// The time that a search may spend on one case.
    pub(super) fn allowed(budget: &Budget) -> Duration {
        budget.time_for_a_case().clamp(LEAST_TIME, MOST_TIME)
    }

    pub(super) fn ask(
        &self,
        about: About,
        method: &str,
        cases: &[Input],
        budget: &Budget,
    ) -> Response {
        self.ask_of(about, method, cases, &[], budget)
    }

    /// The same, with a program's line for each case.
    pub(super) fn ask_of(
        &self,
        about: About,
        method: &str,
        cases: &[Input],
        lines: &[&str],
        budget: &Budget,
    ) -> Response {
        // Only a search may be cut short: without an answer to any other question, nothing can go on.
        let (allowed, left) = match about {
            About::Result | About::Play
                if self.hang().is_some_and(|it| cases.contains(&it.input)) =>
            {
                (Self::allowed(budget).min(TIME_AFTER_A_HANG), budget.time_left())
            }
            About::Result | About::Trace | About::Play | About::Accepts | About::Lengths => {
                (Self::allowed(budget), budget.time_left())
            }
            About::Stall => (TIME_TO_A_STALL.min(2 * Self::allowed(budget)), Duration::MAX),
            About::Contents | About::Valid => (self.patience.min(MOST_TIME), Duration::MAX),
        };
        let time = match about {
            About::Contents => self.patience,
            _ => left.min(2 * self.loading_time + BATCH_TIME + allowed + GRACE) + GRACE,
        };
        let question = json!({
            "about": about,
            "method": method,
            "game": self.settings(),
            "lines": lines,
            "case_seconds": allowed.as_secs_f64(),
            "batch_seconds": left.min(BATCH_TIME).as_secs_f64(),
            "seconds_left": left.as_secs_f64(),
            "cases": cases.iter().map(|case| arguments(case, &self.names)).collect::<Value>(),
        });
        let respond = |service: &Service| match service.ask(&question.to_string(), time, budget) {
            Ok(reply) => Response::of(&reply),
            Err(error) => Response {
                failure: Some(NoResult::Fault(error.to_string())),
                ..Response::default()
            },
        };
        let may_use_pypy = about == About::Result
            && self.is_portable()
            && !self.has_pypy_failed.load(Ordering::Relaxed);
        let pypy = if may_use_pypy { self.pypy.as_ref() } else { None };
        let mut response = respond(pypy.unwrap_or(&self.service));
        if pypy.is_some() && matches!(response.failure, Some(NoResult::Fault(_))) {
            self.has_pypy_failed.store(true, Ordering::Relaxed);
            response = respond(&self.service);
        }
        self.reads_more.fetch_or(response.reads_more, Ordering::Relaxed);
        if let Some(NoResult::Fault(fault)) = &mut response.failure {
            *fault = printable(&format!("{}: {fault}", self.name));
        }
        response
    }

    /// A result is 1, 0 or -1 for an outcome, and text for a lead or for what `answer` returned.
    pub fn read(&self, result: &Value) -> Result<Answer, String> {
        let vocabulary = &self.names.verdicts;
        let sign_of_the_lead = || {
            let lead: BigInt = result.as_str()?.parse().ok()?;
            (self.play == Play::Score).then(|| lead.cmp(&BigInt::ZERO) as i64)
        };
        let outcome = if vocabulary.values.is_none() {
            result.as_i64().or_else(sign_of_the_lead)
        } else {
            None
        };
        let refusal = match (outcome.map(i64::signum), result.as_str()) {
            (Some(1), _) => return Ok(Answer::First),
            (Some(-1), _) => return Ok(Answer::Second),
            (Some(_), _) if vocabulary.draw.is_some() => return Ok(Answer::Draw),
            (Some(_), _) => "the game is drawn, but `verdicts` has no third word".to_owned(),
            (None, Some(text)) => match vocabulary.read(text.trim_end()) {
                Some(answer) => return Ok(answer),
                None => format!("{} is no answer of this game", quote(text)),
            },
            (None, None) => {
                "`answer` gave an outcome, where a number or a text is wanted".to_owned()
            }
        };
        Err(format!("{}: {refusal}", self.name))
    }
}

fn arguments(input: &Input, names: &Names) -> Value {
    let value = |at: usize| {
        let bias = names.biases[at];
        let Some(list) = input.list(at) else { return json!(bias.value(input[at])) };
        let row = |row: &[u64]| match list.is_text {
            true => json!(list.spell(row, bias)),
            false => row.iter().map(|&item| json!(bias.value(item))).collect(),
        };
        if list.rows.is_some() { list.each_row().map(row).collect() } else { row(&list.items) }
    };
    (0..input.parameters()).map(value).collect()
}
