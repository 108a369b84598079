//! A game's words: its name, its parameters and its verdicts.

use std::ops::RangeInclusive;

use super::{Answer, Bias, Biases, Domain, Input, List, Player, Vocabulary};
use crate::support::number::{grouped, short_signed};
use crate::support::text::excerpt;

const ITEMS_SHOWN: usize = 24;
const LETTERS_SHOWN: usize = 60;

/// The words that are needed to write about a game. Results carry a copy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Names {
    pub(crate) name: String,
    /// The words that choose this game on the command line, such as `stones --moves 2,3`.
    pub(crate) selector: Vec<String>,
    pub(crate) parameters: Vec<String>,
    /// One for each parameter, or none if every case of a domain is legal and has only integers.
    pub(crate) shapes: Vec<ValueShape>,
    pub(crate) biases: Biases,
    pub(crate) verdicts: Vocabulary,
}

/// What a domain's range says of a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueShape {
    Integer,
    /// It limits each item.
    List,
    /// It limits a string's length.
    Text,
    /// It says nothing new: the other parameters set a graph's labels, or a string's length.
    Implied,
}

impl Names {
    pub(crate) fn new(name: &str, parameters: &[&str], verdicts: [&str; 2]) -> Self {
        Self {
            name: name.to_owned(),
            selector: vec![name.to_owned()],
            parameters: parameters.iter().map(|&name| name.to_owned()).collect(),
            shapes: Vec::new(),
            biases: Biases::NONE,
            verdicts: Vocabulary::new(verdicts.map(str::to_owned)),
        }
    }

    pub(crate) fn has_lists(&self) -> bool {
        self.shapes.iter().any(|&shape| shape != ValueShape::Integer)
    }

    /// Whether every case within the limits is legal, and has only integers.
    pub(crate) fn is_box(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Its name and its variant, as in `stones --moves 2,3`.
    pub(crate) fn title(&self) -> String {
        [std::slice::from_ref(&self.name), &self.selector[1..]].concat().join(" ")
    }

    pub(crate) fn word(&self, winner: Player) -> &str {
        self.verdicts.word(winner)
    }

    /// A result as the judge prints it, or the kind of fault.
    pub(crate) fn show_answer(&self, answer: Answer) -> String {
        match (self.verdicts.spell(answer), answer.kind()) {
            (Some(result), _) => result,
            (None, _) if answer.is_result() => "a long text".to_owned(),
            (None, Some(kind)) => kind.to_string(),
            (None, None) => "no answer".to_owned(),
        }
    }

    /// The same, cut short for a message.
    pub(crate) fn show_briefly(&self, answer: Answer) -> String {
        excerpt(&self.show_answer(answer), 120)
    }

    /// `n = 2, s = [1, 5]`. Of a long list, only the start.
    pub(crate) fn show_input(&self, input: impl Into<Input>) -> String {
        let input = input.into();
        let pair = |(at, name): (usize, &String)| match input.list(at) {
            Some(list) => format!("{name} = {}", show_list(list, self.biases[at])),
            None => format!("{name} = {}", self.biases[at].value(input[at])),
        };
        self.parameters
            .iter()
            .take(input.parameters())
            .enumerate()
            .map(pair)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// `n = 1..10^6, m = 2`
    pub(crate) fn show_domain(&self, domain: &Domain) -> String {
        let ranges = (0..self.parameters.len()).filter_map(|at| self.show_range(domain, at));
        ranges.collect::<Vec<_>>().join(", ")
    }

    /// `n = 1..6 of 1..100, m = 2`
    pub(crate) fn show_part(&self, part: &Domain, whole: &Domain) -> String {
        let show = |at: usize| {
            Some(
                self.show_range(part, at)? + &out_of(self.values(part, at), self.values(whole, at)),
            )
        };
        (0..self.parameters.len()).filter_map(show).collect::<Vec<_>>().join(", ")
    }

    /// `|s| = 1..6 of 1..100`
    pub(crate) fn show_lengths(&self, at: usize, lengths: [RangeInclusive<u64>; 2]) -> String {
        let [part, whole] = lengths.map(|it| Bias::NONE.values(&it));
        format!("|{}| = {}{}", self.parameters[at], range_text(part.clone()), out_of(part, whole))
    }

    /// A parameter's range without its bias.
    pub(crate) fn values(&self, domain: &Domain, at: usize) -> RangeInclusive<i128> {
        self.biases[at].values(&domain.range(at))
    }

    pub(crate) fn show_range(&self, domain: &Domain, at: usize) -> Option<String> {
        let (name, range) = (&self.parameters[at], range_text(self.values(domain, at)));
        match self.shapes.get(at) {
            Some(ValueShape::Implied)
                if self.shapes.iter().any(|&it| it != ValueShape::Implied) =>
            {
                None
            }
            Some(ValueShape::Text) => Some(format!("|{name}| = {range}")),
            _ => Some(format!("{name} = {range}")),
        }
    }

    /// `n=1..10^6` for each parameter, as `--over` takes them.
    pub(crate) fn range_words(&self, domain: &Domain) -> Vec<String> {
        let shown = (0..self.parameters.len())
            .filter(|&at| self.shapes.get(at) != Some(&ValueShape::Implied));
        shown
            .map(|at| format!("{}={}", self.parameters[at], range_text(self.values(domain, at))))
            .collect()
    }
}

fn out_of(part: RangeInclusive<i128>, whole: RangeInclusive<i128>) -> String {
    if part == whole { String::new() } else { format!(" of {}", range_text(whole)) }
}

fn range_text(range: RangeInclusive<i128>) -> String {
    match range.into_inner() {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{}..{}", short_signed(low), short_signed(high)),
    }
}

fn show_list(list: &List, bias: Bias) -> String {
    let most = if list.is_text { LETTERS_SHOWN } else { ITEMS_SHOWN };
    let row = |row: &[u64]| {
        let text = list.spell(&row[..row.len().min(most)], bias);
        let more = if row.len() > most { "…" } else { "" };
        if list.is_text {
            format!("\"{text}{more}\"")
        } else {
            format!("[{}{more}]", text.replace(' ', ", "))
        }
    };
    // A graph's rows are known by their places, so a few more items are worth showing.
    let items_shown = if list.row_ends.is_some() { 3 * most } else { most };
    let rows: Vec<String> =
        list.each_row().take(items_shown.div_ceil(list.width().max(1))).map(row).collect();
    let shown = match list.rows {
        Some(all) => format!("[{}{}]", rows.join(", "), if all > rows.len() { ", …" } else { "" }),
        None => rows.concat(),
    };
    let noun = if list.is_text { "letters" } else { "items" };
    if shown.contains('…') {
        format!("{shown} ({} {noun})", grouped(list.items.len() as u128))
    } else {
        shown
    }
}
