//! A set of wrong inputs in bounded memory: its exact size, its smallest members and its outline.

use std::collections::BTreeMap;

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::game::{Answer, Cell, Domain, Input, Kind, Player};

const MAX_LISTED: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Miss {
    pub expected: Player,
    pub got: Answer,
}

/// The same whatever the order and the pieces in which the inputs were recorded.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    #[serde(with = "pairs")]
    counts: BTreeMap<Miss, u128>,
    #[serde(with = "pairs")]
    listed: BTreeMap<Input, Miss>,
    outline: Option<Outline>,
}

/// For each parameter: the extremes, and the gcd of all differences, which is 0 if there are none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Outline {
    low: Input,
    high: Input,
    stride: Input,
}

impl Tally {
    /// No input may be recorded twice.
    pub fn record(&mut self, cell: Cell, miss: Miss) {
        *self.counts.entry(miss).or_default() += cell.cases();
        let stride = |at: usize| if cell.low[at] == cell.high[at] { 0 } else { cell.step[at] };
        let stride = (0..cell.low.len()).map(stride).collect();
        self.widen(Outline { low: cell.low, high: cell.high, stride });
        self.list(cell.inputs().map(|input| (input, miss)));
    }

    pub fn merge(&mut self, other: &Self) {
        for (&miss, count) in &other.counts {
            *self.counts.entry(miss).or_default() += count;
        }
        other.outline.into_iter().for_each(|outline| self.widen(outline));
        self.list(other.listed());
    }

    fn list(&mut self, ascending: impl Iterator<Item = (Input, Miss)>) {
        for (input, miss) in ascending {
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

    fn widen(&mut self, other: Outline) {
        let outline = self.outline.get_or_insert(other);
        for at in 0..other.low.len() {
            let apart = outline.low[at].abs_diff(other.low[at]);
            if outline.stride[at] != 1 {
                outline.stride[at] = outline.stride[at].gcd(&other.stride[at]).gcd(&apart);
            }
            outline.low[at] = outline.low[at].min(other.low[at]);
            outline.high[at] = outline.high[at].max(other.high[at]);
        }
    }

    pub fn count(&self) -> u128 {
        self.counts.values().sum()
    }

    pub fn kinds(&self) -> BTreeMap<Kind, u128> {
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
        self.listed.iter().map(|(&input, &miss)| (input, miss))
    }

    /// Whether the input was recorded, if the list reaches far enough to tell.
    pub fn holds(&self, input: &Input) -> Option<bool> {
        (!self.is_past_the_list(input)).then(|| self.listed.contains_key(input))
    }

    /// The listed inputs, with neighbours in the last parameter joined.
    pub fn ranges(&self) -> Vec<Domain> {
        let mut ranges: Vec<Domain> = Vec::new();
        for &input in self.listed.keys() {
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

    /// The smallest cell that holds every input.
    pub fn outline(&self) -> Option<Cell> {
        let Outline { low, high, stride } = self.outline?;
        Some(Cell { low, high, step: stride.iter().map(|&stride| stride.max(1)).collect() })
    }
}

/// JSON has no maps whose keys are not strings.
mod pairs {
    use super::*;

    pub fn serialize<K: Serialize, V: Serialize, S: serde::Serializer>(
        map: &BTreeMap<K, V>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        out.collect_seq(map)
    }

    pub fn deserialize<
        'a,
        K: Deserialize<'a> + Ord,
        V: Deserialize<'a>,
        D: serde::Deserializer<'a>,
    >(
        from: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}
