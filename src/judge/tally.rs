//! A set of wrong inputs in bounded memory: its exact size, its smallest members and its hull.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_integer::Integer;

use crate::model::{Answer, Biases, Cell, Domain, Input, Kind, Point};

pub(crate) const MAX_LISTED: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Miss {
    pub expected: Answer,
    pub got: Answer,
}

/// The same whatever the order and the pieces in which the inputs were recorded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tally {
    pub counts: BTreeMap<Miss, BigUint>,
    /// By their [ranked](Biases::ranked) inputs.
    listed: BTreeMap<Input, Miss>,
    pub hull: Option<Hull>,
    biases: Biases,
}

/// For each parameter: the extremes, and the gcd of all differences, which is 0 if there are none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hull {
    pub low: Point,
    pub high: Point,
    pub stride: Point,
}

/// Inputs of any shape, known as far as a tally needs.
pub(crate) struct Members {
    pub count: BigUint,
    /// In ascending order: all, or [`MAX_LISTED`].
    pub smallest: Vec<Point>,
    pub hull: Hull,
}

impl Miss {
    /// What it is counted as: all numbers and texts alike, since they are without end.
    fn class(self) -> Self {
        let class = |answer| match answer {
            Answer::Number(_) | Answer::Text(_) => Answer::Number(0),
            other => other,
        };
        Self { expected: class(self.expected), got: class(self.got) }
    }
}

impl Tally {
    pub fn new(biases: Biases) -> Self {
        Self { counts: BTreeMap::new(), listed: BTreeMap::new(), hull: None, biases }
    }

    pub fn biases(&self) -> Biases {
        self.biases
    }

    /// No input may be recorded twice.
    pub fn record(&mut self, cell: Cell, miss: Miss) {
        *self.counts.entry(miss.class()).or_default() += cell.cases();
        let stride = |at: usize| if cell.low[at] == cell.high[at] { 0 } else { cell.step[at] };
        let stride = (0..cell.low.len()).map(stride).collect();
        self.widen(Hull { low: cell.low, high: cell.high, stride });
        self.list(cell.inputs().map(|input| (input, miss)));
    }

    pub fn record_one(&mut self, input: &Input, miss: Miss) {
        *self.counts.entry(miss.class()).or_default() += 1u8;
        let (point, stride) = (input.point(), input.point().iter().map(|_| 0).collect());
        self.widen(Hull { low: point, high: point, stride });
        self.list(std::iter::once((input.clone(), miss)));
    }

    pub fn record_members(&mut self, members: &Members, miss: Miss) {
        *self.counts.entry(miss.class()).or_default() += &members.count;
        self.widen(members.hull);
        self.list(members.smallest.iter().map(|&point| (point.into(), miss)));
    }

    pub fn merge(&mut self, other: &Self) {
        for (&miss, count) in &other.counts {
            *self.counts.entry(miss).or_default() += count;
        }
        other.hull.into_iter().for_each(|hull| self.widen(hull));
        self.list(other.listed());
    }

    pub fn list(&mut self, ascending: impl Iterator<Item = (Input, Miss)>) {
        for (input, miss) in ascending {
            let input = self.biases.ranked(&input);
            if self.is_past_the_list(&input) {
                return;
            }
            self.listed.insert(input, miss);
            if self.listed.len() > MAX_LISTED {
                self.listed.pop_last();
            }
        }
    }

    fn is_past_the_list(&self, input: &Input) -> bool {
        self.listed.len() == MAX_LISTED && self.listed.keys().next_back() < Some(input)
    }

    fn widen(&mut self, other: Hull) {
        let hull = self.hull.get_or_insert(other);
        for at in 0..other.low.len() {
            let apart = hull.low[at].abs_diff(other.low[at]);
            if hull.stride[at] != 1 {
                hull.stride[at] = hull.stride[at].gcd(&other.stride[at]).gcd(&apart);
            }
            hull.low[at] = hull.low[at].min(other.low[at]);
            hull.high[at] = hull.high[at].max(other.high[at]);
        }
    }

    /// At most `u128::MAX`.
    pub fn count(&self) -> u128 {
        let each = self.counts.values().map(|count| count.try_into().unwrap_or(u128::MAX));
        each.fold(0, u128::saturating_add)
    }

    pub fn exact_count(&self) -> BigUint {
        self.counts.values().sum()
    }

    pub fn kinds(&self) -> BTreeMap<Kind, BigUint> {
        let mut kinds = BTreeMap::new();
        for (kind, count) in
            self.counts.iter().filter_map(|(miss, count)| Some((miss.got.kind()?, count)))
        {
            *kinds.entry(kind).or_default() += count;
        }
        kinds
    }

    pub fn hit_a_limit(&self) -> bool {
        self.counts.keys().any(|miss| miss.got.kind().is_some_and(Kind::is_costly))
    }

    pub fn first(&self) -> Option<(Input, Miss)> {
        self.listed().next()
    }

    /// The smallest inputs, in ascending order.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = (Input, Miss)> {
        self.listed.iter().map(|(input, &miss)| (self.biases.of_ranked(input), miss))
    }

    /// Whether the input was recorded, if the list reaches far enough to tell.
    pub fn holds(&self, input: &Input) -> Option<bool> {
        let input = &self.biases.ranked(input);
        (!self.is_past_the_list(input)).then(|| self.listed.contains_key(input))
    }

    /// The listed inputs, with neighbours in the last parameter joined.
    pub fn ranges(&self) -> Vec<Domain> {
        let mut ranges: Vec<Domain> = Vec::new();
        for input in BTreeSet::from_iter(self.listed().map(|(input, _)| input.point())) {
            let previous = input.last().checked_sub(1).map(|value| input.with_last(value));
            match ranges.last_mut() {
                Some(range) if Some(range.high()) == previous => {
                    *range = Domain::between(range.low(), input);
                }
                _ => ranges.push(Domain::between(input, input)),
            }
        }
        ranges
    }

    /// The smallest that holds every input.
    pub fn enclosing_cell(&self) -> Option<Cell> {
        let Hull { low, high, stride } = self.hull?;
        Some(Cell { low, high, step: stride.iter().map(|&stride| stride.max(1)).collect() })
    }
}
