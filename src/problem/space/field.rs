//! One parameter of a schema: its limits, its lengths, and how its items hang together.

use std::ops::RangeInclusive;

use super::forest::Forest;
use super::graphs::GraphKind;
use super::quantity::Extent;
use crate::model::Bias;
use crate::support::number::parse_integer;
use crate::support::text::quote;
use crate::support::{Error, Result};

#[derive(Clone)]
pub(crate) struct Field {
    /// Of an integer, or of each item.
    pub limits: Extent,
    /// None for an integer; one for a list, a string or rows of neighbours; for a grid, its rows and
    /// their length.
    pub lengths: Vec<Extent>,
    /// In ascending order. Empty unless it is a string.
    pub letters: Vec<char>,
    pub items: Arrangement,
    /// For rows of neighbours, the parameter that gives the number of edges.
    pub edge_count: Option<usize>,
    /// The most that it may add up to over a file.
    pub total: Option<u64>,
    /// The low end of its full limits, which an empty list stands as.
    pub least: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Any,
    Distinct,
    Increasing,
    Permutation,
    /// The edges of a tree, in a grid of two columns.
    Tree,
    Graph(GraphKind),
}

impl Field {
    pub fn integer(limits: RangeInclusive<u64>) -> Self {
        Self {
            least: *limits.start(),
            limits: Extent::constant(Bias::NONE.values(&limits)),
            lengths: Vec::new(),
            letters: Vec::new(),
            items: Arrangement::Any,
            edge_count: None,
            total: None,
        }
    }

    pub fn bias(&self) -> Bias {
        self.limits.bias
    }

    pub fn graph(&self) -> Option<GraphKind> {
        if let Arrangement::Graph(kind) = self.items { Some(kind) } else { None }
    }

    /// Whether it is a graph that has a row of neighbours for each vertex.
    pub fn has_neighbours(&self) -> bool {
        self.graph().is_some() && !self.is_grid()
    }

    /// How many indices lead to one of its items.
    pub fn depth(&self) -> usize {
        self.lengths.len() + usize::from(self.has_neighbours())
    }

    pub fn is_list(&self) -> bool {
        !self.lengths.is_empty()
    }

    /// Whether it is a string, or a grid of letters.
    pub fn is_text(&self) -> bool {
        !self.letters.is_empty()
    }

    pub fn is_grid(&self) -> bool {
        self.lengths.len() == 2
    }

    /// Whether the input does not give one of its lengths.
    pub fn has_a_free_length(&self) -> bool {
        self.lengths.iter().any(|length| !length.is_given())
    }

    /// A number, or the places of a word's letters.
    pub fn read_word(&self, word: &str, name: &str) -> Result<Vec<u64>> {
        if !self.is_text() {
            let value = word.parse::<i64>().map(i128::from).or_else(|_| parse_integer(word))?;
            let cause =
                if self.bias().is_signed() { "is outside the limits" } else { "is negative" };
            let held = self.bias().held(value).map(|held| vec![held]);
            return held.ok_or_else(|| Error::new(format!("{} {cause}", quote(word))));
        }
        let unknown = |letter: char| {
            Error::new(format!("{} is no letter of {name}", quote(&letter.to_string())))
        };
        word.chars()
            .map(|letter| self.place_of(letter.into()).ok_or_else(|| unknown(letter)))
            .collect()
    }

    /// Whether its items are the labels of a permutation, a tree or a graph, which its size sets.
    pub fn has_labels(&self) -> bool {
        matches!(self.items, Arrangement::Permutation | Arrangement::Tree | Arrangement::Graph(_))
    }

    pub fn first_label(&self, earlier: &[u64]) -> u64 {
        *self.limits.at(earlier).start()
    }

    /// The place of a code point among its letters.
    pub fn place_of(&self, code: u64) -> Option<u64> {
        self.letters.binary_search_by_key(&code, |&letter| letter.into()).ok().map(|at| at as u64)
    }
}

impl Arrangement {
    /// What is wrong with these items, none of which is below `first_label`. A graph has its own test.
    pub fn flaw(self, items: &[u64], first_label: u64) -> Option<&'static str> {
        let are_distinct = || {
            let mut sorted = items.to_vec();
            sorted.sort_unstable();
            sorted.is_sorted_by(|a, b| a < b)
        };
        let are_labels = |count: usize| items.iter().all(|item| item - first_label < count as u64);
        let has_no_cycle = || {
            let mut forest = Forest::new(items.len() / 2 + 1);
            let node = |label: u64| (label - first_label) as usize;
            items.chunks(2).all(|edge| forest.join(node(edge[0]), node(edge[1])))
        };
        match self {
            Self::Distinct if !are_distinct() => Some("has an item twice"),
            Self::Increasing if !items.is_sorted_by(|a, b| a < b) => Some("is not increasing"),
            Self::Permutation if !(are_labels(items.len()) && are_distinct()) => {
                Some("is not a permutation")
            }
            Self::Tree if !(are_labels(items.len() / 2 + 1) && has_no_cycle()) => {
                Some("is not a tree")
            }
            _ => None,
        }
    }
}
