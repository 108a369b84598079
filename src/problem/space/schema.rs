//! The kinds and lengths of the parameters, and the conditions on them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::field::Field;
use super::quantity::Quantity;
use crate::model::{Biases, Budget, Input, List, Point};
use crate::support::text::is_name;

/// The most integers and letters in one case.
pub(crate) const MAX_ITEMS: u64 = 10_000_000;

#[derive(Clone)]
pub(crate) struct Schema {
    pub fields: Vec<Field>,
    /// A condition on the integer parameters.
    pub condition: Option<Quantity>,
    /// Says of each input whether the rules call it legal.
    pub filter: Option<Arc<Filter>>,
}

pub(crate) type Filter = dyn Fn(&[Input], &Budget) -> Vec<bool> + Send + Sync;

/// One parameter of an input that is being made: an integer alone, or a list's items row after row.
/// A letter is its place among the parameter's letters. A graph has two labels in each row: an edge,
/// or a vertex and one of its neighbours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Part {
    pub items: Vec<u64>,
    /// 1, unless it is a grid or a graph.
    pub rows: usize,
}

impl Part {
    pub fn row(items: Vec<u64>) -> Self {
        Self { items, rows: 1 }
    }

    /// Each integer in its place, for the limits and lengths of later parameters.
    pub fn integers(parts: &[Self]) -> Vec<u64> {
        parts.iter().map(|part| part.items.first().copied().unwrap_or(0)).collect()
    }

    pub fn pairs(items: Vec<u64>) -> Self {
        Self { rows: items.len() / 2, items }
    }

    /// Of each vertex's neighbours in turn.
    pub fn of_neighbours<'a>(rows: impl Iterator<Item = &'a [u64]>, first_label: u64) -> Self {
        let arcs = |(row, from): (&'a [u64], u64)| row.iter().flat_map(move |&to| [from, to]);
        Self::pairs(rows.zip(first_label..).flat_map(arcs).collect())
    }

    /// The reverse, for a graph with these labels.
    fn neighbours(&self, labels: RangeInclusive<u64>) -> List {
        // A file may give any number as the size, and is refused for that afterwards.
        let labels = *labels.start()..=labels.start().saturating_add(MAX_ITEMS).min(*labels.end());
        let mut arcs = Vec::from_iter(self.items.chunks(2).filter(|arc| labels.contains(&arc[0])));
        arcs.sort_by_key(|arc| arc[0]);
        let ends = Vec::from_iter(labels.map(|from| arcs.partition_point(|arc| arc[0] <= from)));
        let items = arcs.iter().map(|arc| arc[1]).collect();
        List { items, rows: Some(ends.len()), row_ends: Some(ends.into()), is_text: false }
    }

    pub fn width(&self) -> usize {
        self.items.len() / self.rows.max(1)
    }
}

impl Schema {
    /// The one under which any integers are legal.
    pub fn of_integers(parameters: usize) -> Self {
        Self {
            fields: vec![Field::integer(0..=u64::MAX); parameters],
            condition: None,
            filter: None,
        }
    }

    pub fn biases(&self) -> Biases {
        self.fields.iter().map(Field::bias).collect()
    }

    /// Whether it has only integers, and asks nothing of them but their limits.
    pub fn has_only_plain_limits(&self) -> bool {
        let is_plain = |field: &Field| !field.is_list() && field.limits.is_constant();
        self.condition.is_none() && self.filter.is_none() && self.fields.iter().all(is_plain)
    }

    /// The same, and none is signed, so that the smallest cases are the lowest.
    pub fn is_box(&self) -> bool {
        self.has_only_plain_limits() && !self.biases().has_signed()
    }

    /// Whether a later parameter's length or limits depend on this one.
    pub fn is_relied_on(&self, at: usize) -> bool {
        self.fields.iter().any(|field| field.limits.uses(at)) || self.is_a_length(at)
    }

    pub fn is_a_length(&self, at: usize) -> bool {
        self.fields.iter().any(|field| {
            field.edge_count == Some(at) || field.lengths.iter().any(|length| length.uses(at))
        })
    }

    /// Whether it gives a list's length, or the number of a graph's vertices.
    pub fn is_a_size(&self, at: usize) -> bool {
        self.is_a_length(at) || self.graphs().any(|graph| self.fields[graph].limits.uses(at))
    }

    /// The parameters that are graphs.
    pub fn graphs(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&at| self.fields[at].graph().is_some())
    }

    /// The parameter that is the number of a graph's edges, if one is nothing else.
    pub fn edge_count_of(&self, graph: usize) -> Option<usize> {
        let field = &self.fields[graph];
        if field.has_neighbours() {
            return field.edge_count;
        }
        let length = &field.lengths[0];
        let &[count] = &length.low.uses[..] else { return None };
        let is_plain = length.is_given() && is_name(&length.low.text);
        (is_plain && !field.limits.uses(count)).then_some(count)
    }

    pub fn has_lists(&self) -> bool {
        self.fields.iter().any(Field::is_list)
    }

    /// Whether an input has more than one length, or without lists more than one integer.
    pub fn has_several_sizes(&self) -> bool {
        if !self.has_lists() {
            return self.fields.len() > 1;
        }
        let free = self.fields.iter().flat_map(|it| &it.lengths).filter(|it| !it.is_given());
        (0..self.fields.len()).filter(|&at| self.is_a_size(at)).count() + free.count() > 1
    }

    pub fn input(&self, parts: &[Part]) -> Input {
        let word = |(field, part): (&Field, &Part)| match part.items.iter().max() {
            None => field.least,
            Some(_) if field.is_text() => part.width() as u64,
            Some(&largest) => largest,
        };
        let pairs = || self.fields.iter().zip(parts);
        let point: Point = pairs().map(word).collect();
        let list = |(field, part): (&Field, &Part)| {
            if field.has_neighbours() {
                return Some(part.neighbours(field.limits.at(&point)));
            }
            let is_text = field.is_text();
            let item =
                |&item: &u64| if is_text { field.letters[item as usize].into() } else { item };
            let rows = field.is_grid().then_some(part.rows);
            field.is_list().then(|| List {
                items: part.items.iter().map(item).collect(),
                rows,
                row_ends: None,
                is_text,
            })
        };
        Input::with_lists(point, pairs().map(list).collect())
    }

    /// The reverse of [`Self::input`], for an input of this schema.
    pub fn parts(&self, input: &Input) -> Vec<Part> {
        let part = |(at, field): (usize, &Field)| {
            if let Some(list) = input.list(at).filter(|list| list.row_ends.is_some()) {
                return Part::of_neighbours(list.each_row(), field.first_label(&input.point()));
            }
            let place = |&item: &u64| field.place_of(item).unwrap_or(item);
            let rows = input.list(at).and_then(|list| list.rows).unwrap_or(1);
            Part { items: input.items(at).iter().map(place).collect(), rows }
        };
        self.fields.iter().enumerate().map(part).collect()
    }
}
