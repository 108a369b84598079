//! Inputs, domains and answers, each refused on reading unless it is valid.

use serde::{Deserialize, Serialize};

use crate::judge::Miss;
use crate::model::{Answer, Domain, Input, List, Point, Texts};
use crate::problem::MAX_ITEMS;
use crate::support::number::parse_number;
use crate::support::{Error, Result};

const ANSWERS: [(&str, Answer); 10] = [
    ("First", Answer::First),
    ("Second", Answer::Second),
    ("Draw", Answer::Draw),
    ("WrongFormat", Answer::WrongFormat),
    ("Overflow", Answer::Overflow),
    ("Crash", Answer::Crash),
    ("Timeout", Answer::Timeout),
    ("Memory", Answer::Memory),
    ("OutputLimit", Answer::OutputLimit),
    ("Unanswered", Answer::Unanswered),
];

#[derive(Serialize, Deserialize)]
pub(super) struct StoredDomain {
    low: Vec<u64>,
    high: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMiss {
    expected: String,
    got: String,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum StoredInput {
    Integers(Vec<u64>),
    WithLists { point: Vec<u64>, lists: Vec<Option<StoredList>> },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredList {
    /// As a judge writes one row.
    items: String,
    rows: Option<usize>,
    is_text: bool,
}

impl StoredInput {
    pub fn of(input: &Input) -> Self {
        match StoredList::all_of(input) {
            lists if lists.is_empty() => Self::Integers(input.integers().to_vec()),
            lists => Self::WithLists { point: input.point().to_vec(), lists },
        }
    }

    pub fn read(self) -> Result<Input> {
        match self {
            Self::Integers(point) => StoredList::read_all(read_point(point)?, Vec::new()),
            Self::WithLists { point, lists } => StoredList::read_all(read_point(point)?, lists),
        }
    }
}

impl StoredList {
    /// A place for each parameter, or none if all are integers.
    pub fn all_of(input: &Input) -> Vec<Option<Self>> {
        if !input.has_lists() {
            return Vec::new();
        }
        let of =
            |it: &List| Self { items: it.spell(&it.items), rows: it.rows, is_text: it.is_text };
        (0..input.parameters()).map(|at| input.list(at).map(of)).collect()
    }

    pub fn read_all(point: Point, lists: Vec<Option<Self>>) -> Result<Input> {
        if !lists.is_empty() && lists.len() != point.len() {
            return Err(Error::new("an input's lists do not match its parameters"));
        }
        let lists = lists.into_iter().map(|list| list.map(Self::read).transpose());
        Ok(Input::with_lists(point, lists.collect::<Result<_>>()?))
    }

    fn read(self) -> Result<List> {
        let Self { items, rows, is_text } = self;
        let items: Vec<u64> = match is_text {
            true => items.chars().map(u64::from).collect(),
            false => items.split_whitespace().map(parse_number).collect::<Result<_>>()?,
        };
        if rows.is_some_and(|rows| !items.len().is_multiple_of(rows) || rows as u64 > MAX_ITEMS) {
            return Err(Error::new("a grid's items do not fill its rows"));
        }
        Ok(List { items: items.into(), rows, is_text })
    }
}

pub(super) fn read_point(values: Vec<u64>) -> Result<Point> {
    values.try_into().map_err(Error::new)
}

pub(super) fn write_answer(answer: Answer, texts: &Texts) -> String {
    match answer {
        Answer::Number(number) => format!("Number {number}"),
        Answer::Text(text) => format!("Text {}", texts.text(text).unwrap_or_else(|| "…".into())),
        _ => ANSWERS.iter().find(|it| it.1 == answer).expect("every other is listed").0.to_owned(),
    }
}

pub(super) fn read_answer(name: &str, texts: &Texts) -> Result<Answer> {
    match name.split_once(' ') {
        Some(("Number", number)) => return number.parse().map(Answer::Number).map_err(Error::new),
        Some(("Text", text)) => return Ok(Answer::Text(texts.answer(text))),
        _ => {}
    }
    let found = ANSWERS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, answer)| answer).ok_or_else(|| Error::new("an answer of an unknown kind"))
}

pub(super) fn read_result(name: &str, texts: &Texts) -> Result<Answer> {
    Some(read_answer(name, texts)?)
        .filter(|it| it.is_result())
        .ok_or_else(|| Error::new("a fault stands for a winner"))
}

impl StoredDomain {
    pub fn of(domain: &Domain) -> Self {
        Self { low: domain.low().to_vec(), high: domain.high().to_vec() }
    }

    pub fn read(self) -> Result<Domain> {
        let ends = self.low.into_iter().zip(self.high);
        Domain::try_new(&Vec::from_iter(ends.map(|(low, high)| low..=high)))
    }
}

impl StoredMiss {
    pub fn of(miss: Miss, texts: &Texts) -> Self {
        Self { expected: write_answer(miss.expected, texts), got: write_answer(miss.got, texts) }
    }

    pub fn read(self, texts: &Texts) -> Result<Miss> {
        let expected = match read_answer(&self.expected, texts)? {
            Answer::Unanswered => Answer::Unanswered,
            _ => read_result(&self.expected, texts)?,
        };
        Ok(Miss { expected, got: read_answer(&self.got, texts)? })
    }
}
