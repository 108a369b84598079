//! Inputs, domains and answers, each refused on reading unless it is valid.

use serde::{Deserialize, Serialize};

use crate::judge::Miss;
use crate::model::{Answer, Bias, Biases, Domain, Input, List, Point, Texts};
use crate::problem::MAX_ITEMS;
use crate::support::number::parse_integer;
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

/// A signed number keeps its bias, as in a domain.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    row_ends: Option<Vec<usize>>,
    is_text: bool,
}

impl StoredInput {
    pub fn of(input: &Input) -> Self {
        match StoredList::all_of(input, &Biases::NONE) {
            lists if lists.is_empty() => Self::Integers(input.integers().to_vec()),
            lists => Self::WithLists { point: input.point().to_vec(), lists },
        }
    }

    pub fn read(self) -> Result<Input> {
        let (point, lists) = match self {
            Self::Integers(point) => (point, Vec::new()),
            Self::WithLists { point, lists } => (point, lists),
        };
        StoredList::read_all(read_point(point)?, lists, &Biases::NONE)
    }
}

impl StoredList {
    /// A place for each parameter, or none if all are integers.
    pub fn all_of(input: &Input, biases: &Biases) -> Vec<Option<Self>> {
        if !input.has_lists() {
            return Vec::new();
        }
        let of = |at: usize| {
            let list @ List { items, rows, row_ends, is_text } = input.list(at)?;
            let (items, row_ends) = (list.spell(items, biases[at]), row_ends.as_deref());
            Some(Self { items, rows: *rows, row_ends: row_ends.map(Vec::from), is_text: *is_text })
        };
        (0..input.parameters()).map(of).collect()
    }

    pub fn has_a_negative_item(&self) -> bool {
        !self.is_text && self.items.contains('-')
    }

    pub fn read_all(point: Point, lists: Vec<Option<Self>>, biases: &Biases) -> Result<Input> {
        if !lists.is_empty() && lists.len() != point.len() {
            return Err(Error::new("an input's lists do not match its parameters"));
        }
        let read =
            |(at, list): (usize, Option<Self>)| list.map(|it| it.read(biases[at])).transpose();
        let lists = lists.into_iter().enumerate().map(read);
        Ok(Input::with_lists(point, lists.collect::<Result<_>>()?))
    }

    fn read(self, bias: Bias) -> Result<List> {
        let Self { items, rows, row_ends, is_text } = self;
        let items: Vec<u64> = match is_text {
            true => items.chars().map(u64::from).collect(),
            false => {
                items.split_whitespace().map(|it| read_number(it, bias)).collect::<Result<_>>()?
            }
        };
        let fills = |rows: usize| match &row_ends {
            Some(ends) => {
                ends.len() == rows && ends.is_sorted() && *ends.last().unwrap_or(&0) == items.len()
            }
            None => items.len().is_multiple_of(rows) && rows as u64 <= MAX_ITEMS,
        };
        if !rows.map_or(row_ends.is_none(), fills) {
            return Err(Error::new("a grid's items do not fill its rows"));
        }
        Ok(List { items: items.into(), rows, row_ends: row_ends.map(Into::into), is_text })
    }
}

pub(crate) fn read_number(text: &str, bias: Bias) -> Result<u64> {
    bias.held(parse_integer(text)?).ok_or_else(|| Error::new("a number is out of range"))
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
