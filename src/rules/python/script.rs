//! Puts questions to the Python process that holds a rules file.

use std::path::{self, Path};
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::model::{Answer, Budget, Input, Vocabulary};
use crate::program::Service;
use crate::support::text::{printable, quote};
use crate::support::{Error, Result};

const SOLVER: &str = include_str!("../../program/support/solve_rules.py");
/// For one case, in processor time.
const MOST_TIME: Duration = Duration::from_secs(20);
/// Its timer ticks only every few milliseconds.
const LEAST_TIME: Duration = Duration::from_millis(10);
/// After its own timers have run out, it is killed this much later.
const GRACE: Duration = Duration::from_secs(1);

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
    Play,
}

pub(crate) struct RulesFile {
    service: Service,
    name: String,
    pub(super) play: Play,
    vocabulary: Vocabulary,
    /// The optional functions that it has, and `neighbours` if it imports modules beside it.
    contents: Vec<Value>,
    /// A fault in `valid`, which only a solver can report.
    pub broken: OnceLock<String>,
}

/// Results for the first cases, and why there are no more.
#[derive(Default, Deserialize)]
pub(super) struct Response {
    pub results: Vec<Value>,
    pub stop: Option<Cutoff>,
    pub fault: Option<String>,
    /// What each case was allowed.
    #[serde(skip)]
    pub allowed: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cutoff {
    /// The next case needs more than one may have.
    Large,
    Late,
    /// Some case used up the memory, or could not be stopped.
    Killed,
}

impl RulesFile {
    pub fn load(path: &Path, play: Play, vocabulary: Vocabulary, budget: &Budget) -> Result<Self> {
        let service =
            Service::python(SOLVER, path::absolute(path).map_err(Error::new)?.as_os_str())?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (contents, broken) = Default::default();
        let script = Self { service, name, play, vocabulary, contents, broken };
        match script.ask(About::Contents, "", &[], budget) {
            Response { fault: Some(fault), .. } => Err(Error::new(fault)),
            Response { stop: Some(_), .. } => {
                Err(Error::new(format!("{} takes too long to load", script.name)))
            }
            Response { results, .. } => Ok(Self { contents: results, ..script }),
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.contents.contains(&json!(part))
    }

    /// After a fault every input passes, so that a solver meets one and reports it.
    pub fn are_valid(&self, inputs: &[Input], budget: &Budget) -> Vec<bool> {
        let response = self.ask(About::Valid, "table", inputs, budget);
        let too_slow = || format!("{}: `valid` takes too long", self.name);
        if response.results.len() < inputs.len() && !budget.is_interrupted() {
            self.broken.get_or_init(|| response.fault.unwrap_or_else(too_slow));
        }
        (0..inputs.len()).map(|at| response.results.get(at) != Some(&json!(false))).collect()
    }

    pub(super) fn ask(
        &self,
        about: About,
        method: &str,
        cases: &[Input],
        budget: &Budget,
    ) -> Response {
        // Only a search may be cut short: without an answer to any other question, nothing can go on.
        let (for_a_case, left) = match about {
            About::Result | About::Play => (budget.time_for_a_case(), budget.time_left()),
            About::Contents | About::Valid => (MOST_TIME, Duration::MAX),
        };
        let allowed = for_a_case.clamp(LEAST_TIME, MOST_TIME);
        // Room for a case that starts late, on a busy machine.
        let time = left.min(4 * allowed + GRACE);
        let question = json!({
            "about": about,
            "method": method,
            "play": self.play,
            "case_seconds": allowed.as_secs_f64(),
            "all_seconds": time.as_secs_f64(),
            "cases": cases.iter().map(arguments).collect::<Value>(),
        });
        let failed = |fault: String| Response { fault: Some(fault), ..Response::default() };
        let mut response = match self.service.ask(&question.to_string(), time + GRACE, budget) {
            Ok(Some(text)) => {
                serde_json::from_str(&text).unwrap_or_else(|_| failed("it ended Python".to_owned()))
            }
            Ok(None) => Response { stop: Some(Cutoff::Killed), ..Response::default() },
            Err(error) => failed(error.to_string()),
        };
        response.fault = response.fault.map(|fault| printable(&format!("{}: {fault}", self.name)));
        Response { allowed, ..response }
    }

    /// A result is 1, 0 or -1 for an outcome, and text for a lead or for what `answer` returned.
    pub fn read(&self, result: &Value) -> Result<Answer, String> {
        let vocabulary = &self.vocabulary;
        let lead =
            || if self.play == Play::Score { result.as_str()?.parse::<i128>().ok() } else { None };
        let outcome = if vocabulary.values.is_none() {
            result.as_i64().map(i128::from).or_else(lead)
        } else {
            None
        };
        let refusal = match (outcome.map(i128::signum), result.as_str()) {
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

fn arguments(input: &Input) -> Value {
    let value = |at: usize| {
        let Some(list) = input.list(at) else { return json!(input[at]) };
        let row = |row: &[u64]| if list.is_text { json!(list.spell(row)) } else { json!(row) };
        if list.rows.is_some() { list.each_row().map(row).collect() } else { row(&list.items) }
    };
    (0..input.parameters()).map(value).collect()
}
