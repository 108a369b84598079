//! How a judge writes cases into an input file.

use std::fmt::Write;

use super::{Biases, Input};

pub(crate) const MAX_CASES: u64 = 1_000_000;
/// Where no total is given: no judge sends more items of lists than this in a file of several cases.
const FILE_ITEMS: usize = 1_100_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Layout {
    pub framing: Framing,
    /// The lines of one case. Without any, all its parameters are on one line.
    pub lines: Vec<LayoutLine>,
    /// Parameters, each with the most that it may add up to over a file.
    pub totals: Vec<(usize, u64)>,
    pub biases: Biases,
}

/// How a file tells where its cases end. The judge's own files have at most `most` of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    Single,
    /// `t`, then `t` cases.
    Counted {
        most: usize,
    },
    UntilEof {
        most: usize,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LayoutLine {
    pub parameters: Vec<usize>,
    /// Whether it stands for a line for each index of these lists, as `x[i] y[i]` does.
    pub is_indexed: bool,
}

impl From<Framing> for Layout {
    fn from(framing: Framing) -> Self {
        Self { framing, lines: Vec::new(), totals: Vec::new(), biases: Biases::NONE }
    }
}

impl Layout {
    /// The most cases that the judge puts in one file.
    pub fn batch(&self) -> usize {
        match self.framing {
            Framing::Single => 1,
            Framing::Counted { most } | Framing::UntilEof { most } => most,
        }
    }

    /// Whether a file starts with the number of its cases.
    pub fn is_counted(&self) -> bool {
        matches!(self.framing, Framing::Counted { .. })
    }

    /// How many of these cases, from the first, one file may hold. At least one, if there are any.
    pub fn fitting<'a>(&self, cases: impl IntoIterator<Item = &'a Input>) -> usize {
        let (mut sums, mut items) = (vec![0u128; self.totals.len()], 0);
        let fits = |&(place, case): &(usize, &Input)| {
            items += if case.has_lists() { case.size() } else { 0 };
            let mut is_within =
                items <= FILE_ITEMS || !self.totals.is_empty() && items <= 10 * FILE_ITEMS;
            for (sum, &(parameter, most)) in sums.iter_mut().zip(&self.totals) {
                *sum += case.amount(parameter);
                is_within &= *sum <= most.into();
            }
            is_within || place == 0
        };
        cases.into_iter().take(self.batch()).enumerate().take_while(fits).count()
    }

    /// These cases over and over, for as long as one file may hold them.
    pub fn filled<T: Clone>(&self, cases: &[T], input: impl Fn(&T) -> &Input) -> Vec<T> {
        let len = self.fitting(cases.iter().cycle().map(input));
        cases.iter().cycle().take(len).cloned().collect()
    }

    pub fn lines_of(&self, parameters: usize) -> Vec<LayoutLine> {
        if !self.lines.is_empty() {
            return self.lines.clone();
        }
        vec![LayoutLine { parameters: (0..parameters).collect(), is_indexed: false }]
    }

    /// The file that the judge would feed a program: LF line ends, and a final one.
    pub fn write(&self, cases: &[Input]) -> String {
        let mut file = String::new();
        if self.is_counted() {
            let _ = writeln!(file, "{}", cases.len());
        }
        let lines = self.lines_of(cases.first().map_or(0, |case| case.parameters()));
        for case in cases {
            for line in lines.iter() {
                line.write(case, &self.biases, &mut file);
            }
        }
        file
    }
}

impl LayoutLine {
    fn write(&self, case: &Input, biases: &Biases, file: &mut String) {
        let indexed = if self.is_indexed { case.list(self.parameters[0]) } else { None };
        for index in 0..indexed.map_or(1, |list| list.rows.unwrap_or(list.items.len())) {
            let start = file.len();
            for &at in &self.parameters {
                let mut add = |word: &dyn std::fmt::Display| {
                    let _ = write!(file, "{}{word}", if file.len() > start { " " } else { "" });
                };
                let Some(list) = case.list(at) else {
                    add(&biases[at].value(case[at]));
                    continue;
                };
                let rows = match (self.is_indexed, list.rows) {
                    (false, _) => list.each_row().collect(),
                    (true, Some(_)) => vec![list.row(index)],
                    (true, None) => vec![&list.items[index..=index]],
                };
                for row in rows {
                    if list.row_ends.is_some() {
                        add(&row.len());
                    }
                    if !row.is_empty() {
                        add(&list.spell(row, biases[at]));
                    }
                }
            }
            file.push('\n');
        }
    }
}
