//! A whole result.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::findings::StoredFindings;
use super::values::{
    StoredDomain, StoredInput, StoredMiss, read_answer, read_point, read_result, write_answer,
};
use crate::judge::{Discrepancy, Evidence, Outcome, Window};
use crate::model::play::Explanation;
use crate::model::{
    Answer, Bias, Diagnostic, Names, Texts, Topic, ValueKind, ValueShape, Vocabulary,
};
use crate::support::{Error, Result};

const SHAPES: [(&str, ValueShape); 4] = [
    ("integer", ValueShape::Integer),
    ("list", ValueShape::List),
    ("text", ValueShape::Text),
    ("implied", ValueShape::Implied),
];
const VALUES: [(&str, ValueKind); 2] = [("number", ValueKind::Number), ("text", ValueKind::Text)];

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOutcome {
    game: StoredNames,
    candidates: Vec<String>,
    #[serde(default, skip_serializing_if = "are_absent")]
    functions: Vec<Option<String>>,
    asked: StoredDomain,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    asked_lengths: Vec<(usize, RangeInclusive<u64>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asked_longest: Option<[u64; 2]>,
    over: StoredDomain,
    evidence: Evidence,
    shortfall: Option<String>,
    findings: StoredFindings,
    first_wrong: Vec<Option<StoredDiscrepancy>>,
    settled: u128,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_open: Option<StoredInput>,
    argument: Option<String>,
    notes: Vec<String>,
    /// One for each note.
    #[serde(default)]
    topics: Vec<Topic>,
    window: Option<StoredWindow>,
    seed: Option<u64>,
    shard_evidence: Option<Evidence>,
}

#[derive(Serialize, Deserialize)]
struct StoredNames {
    name: String,
    selector: Vec<String>,
    parameters: Vec<String>,
    verdicts: [String; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<String>,
    /// What has been added to each parameter's numbers throughout the file, if any is signed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    biases: Vec<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draw: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredDiscrepancy {
    input: StoredInput,
    miss: StoredMiss,
    account: StoredDiagnostic,
    explanation: Option<StoredExplanation>,
    input_file: String,
}

#[derive(Serialize, Deserialize)]
struct StoredDiagnostic {
    got: Option<String>,
    detail: Option<String>,
    input_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredExplanation {
    winner: String,
    deciding: String,
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredWindow {
    focus: Vec<u64>,
    domain: StoredDomain,
    expected: Vec<String>,
    got: Vec<Vec<String>>,
}

fn are_absent(functions: &[Option<String>]) -> bool {
    functions.iter().all(Option::is_none)
}

impl StoredOutcome {
    pub fn of(outcome: &Outcome) -> Self {
        let texts = &outcome.game.verdicts.texts;
        let first_wrong = outcome.first_wrong.iter().cloned();
        Self {
            game: StoredNames::of(outcome.game.clone()),
            candidates: outcome.candidates.clone(),
            functions: outcome.functions.clone(),
            asked: StoredDomain::of(&outcome.asked),
            asked_lengths: outcome.asked_lengths.clone(),
            asked_longest: outcome.asked_longest,
            over: StoredDomain::of(&outcome.over),
            evidence: outcome.evidence,
            shortfall: outcome.shortfall.clone(),
            findings: StoredFindings::of(&outcome.findings, texts),
            first_wrong: first_wrong
                .map(|first| first.map(|it| StoredDiscrepancy::of(it, texts)))
                .collect(),
            settled: outcome.settled,
            first_open: outcome.first_open.as_ref().map(StoredInput::of),
            argument: outcome.argument.clone(),
            notes: outcome.notes.iter().map(|note| note.text.clone()).collect(),
            topics: outcome.notes.iter().map(|note| note.topic).collect(),
            window: outcome.window.as_ref().map(|it| StoredWindow::of(it, texts)),
            seed: outcome.seed,
            shard_evidence: outcome.shard_evidence,
        }
    }

    pub fn read(mut self) -> Result<Outcome> {
        self.functions.resize(self.candidates.len(), None);
        self.topics.resize(self.notes.len(), Topic::Scope);
        let game = self.game.read()?;
        let texts = &game.verdicts.texts.clone();
        let read_first =
            |first: Option<StoredDiscrepancy>| first.map(|it| it.read(texts)).transpose();
        let (over, findings) = (self.over.read()?, self.findings.read(&game)?);
        let first_open = match self.first_open {
            Some(input) => Some(input.read()?),
            // A file that has no `extent` has `over` as it was searched, so its ranks tell.
            None if game.is_box() && findings.extent.is_none() && self.settled < over.cases() => {
                Some(over.case(self.settled).into())
            }
            None => None,
        };
        let cases = match findings.compared {
            u128::MAX if !game.has_lists() => over.exact_cases(),
            count => count.into(),
        };
        Ok(Outcome {
            game,
            candidates: self.candidates,
            functions: self.functions,
            asked: self.asked.read()?,
            asked_lengths: self.asked_lengths,
            asked_longest: self.asked_longest,
            all_tried: None,
            over,
            evidence: self.evidence,
            shortfall: self.shortfall,
            cases,
            findings,
            first_wrong: self.first_wrong.into_iter().map(read_first).collect::<Result<_>>()?,
            settled: self.settled,
            first_open,
            argument: self.argument,
            notes: self
                .topics
                .into_iter()
                .zip(self.notes)
                .map(|(topic, text)| topic.note(text))
                .collect(),
            window: self.window.map(|it| it.read(texts)).transpose()?,
            seed: self.seed,
            shard_evidence: self.shard_evidence,
            spent_checkpoints: Vec::new(),
            corpus: Vec::new(),
        })
    }
}

impl StoredNames {
    fn of(Names { name, selector, parameters, shapes, biases, verdicts }: Names) -> Self {
        let stored = if biases.has_signed() { parameters.len() } else { 0 };
        let biases = (0..stored).map(|at| biases[at].zero()).collect();
        let shapes = shapes.into_iter().map(|shape| name_in(&SHAPES, shape)).collect();
        let (draw, values) =
            (verdicts.draw.clone(), verdicts.values.map(|it| name_in(&VALUES, it)));
        Self {
            name,
            selector,
            parameters,
            verdicts: verdicts.words().clone(),
            shapes,
            biases,
            draw,
            values,
        }
    }

    fn read(self) -> Result<Names> {
        let Self { name, selector, parameters, verdicts, shapes, biases, draw, values } = self;
        let biases = biases.into_iter().map(Bias::with_zero).collect::<Option<_>>();
        let biases = biases.ok_or_else(|| Error::new("a bias is no power of two"))?;
        let shapes = shapes.iter().map(|shape| named_in(&SHAPES, shape)).collect::<Result<_>>()?;
        let mut verdicts = Vocabulary::new(verdicts);
        (verdicts.draw, verdicts.values) =
            (draw, values.map(|it| named_in(&VALUES, &it)).transpose()?);
        Ok(Names { name, selector, parameters, shapes, biases, verdicts })
    }
}

fn name_in<T: PartialEq>(table: &[(&str, T)], value: T) -> String {
    table.iter().find(|it| it.1 == value).expect("each is listed").0.to_owned()
}

fn named_in<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T> {
    let found = table.iter().find(|it| it.0 == name);
    found.map(|it| it.1).ok_or_else(|| Error::new("a parameter or an answer of an unknown kind"))
}

impl StoredDiscrepancy {
    fn of(first: Discrepancy, texts: &Texts) -> Self {
        let Diagnostic { got, detail, input_file } = first.diagnostic;
        let explanation = first.explanation.map(|Explanation { answer, deciding, moves }| {
            StoredExplanation { winner: write_answer(answer, texts), deciding, moves }
        });
        Self {
            input: StoredInput::of(&first.input),
            miss: StoredMiss::of(first.miss, texts),
            account: StoredDiagnostic { got, detail, input_file },
            explanation,
            input_file: first.input_file,
        }
    }

    fn read(self, texts: &Texts) -> Result<Discrepancy> {
        let StoredDiagnostic { got, detail, input_file } = self.account;
        let explanation = self.explanation.map(|StoredExplanation { winner, deciding, moves }| {
            read_result(&winner, texts).map(|answer| Explanation { answer, deciding, moves })
        });
        Ok(Discrepancy {
            input: self.input.read()?,
            miss: self.miss.read(texts)?,
            diagnostic: Diagnostic { got, detail, input_file },
            explanation: explanation.transpose()?,
            input_file: self.input_file,
        })
    }
}

impl StoredWindow {
    fn of(window: &Window, texts: &Texts) -> Self {
        let row =
            |answers: &Vec<Answer>| answers.iter().map(|&it| write_answer(it, texts)).collect();
        Self {
            focus: window.focus.to_vec(),
            domain: StoredDomain::of(&window.domain),
            expected: row(&window.expected),
            got: window.got.iter().map(row).collect(),
        }
    }

    fn read(self, texts: &Texts) -> Result<Window> {
        let row = |names: Vec<String>| names.iter().map(|name| read_answer(name, texts)).collect();
        Ok(Window {
            focus: read_point(self.focus)?,
            domain: self.domain.read()?,
            expected: row(self.expected)?,
            got: self.got.into_iter().map(row).collect::<Result<_>>()?,
        })
    }
}
