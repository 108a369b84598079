//! The kinds and lengths of the parameters, and the conditions on them.

use std::sync::Arc;

use super::field::Field;
use super::quantity::Quantity;
use crate::model::{Budget, Input, List, Point};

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
/// A letter is its place among the parameter's letters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Part {
    pub items: Vec<u64>,
    /// 1, unless it is a grid.
    pub rows: usize,
}

impl Part {
    pub fn row(items: Vec<u64>) -> Self {
        Self { items, rows: 1 }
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

    /// Whether it has only integers, and asks nothing of them but their limits.
    pub fn is_box(&self) -> bool {
        let is_plain = |field: &Field| !field.is_list() && field.limits.is_constant();
        self.condition.is_none() && self.filter.is_none() && self.fields.iter().all(is_plain)
    }

    /// Whether a later parameter's length or limits depend on this one.
    pub fn is_relied_on(&self, at: usize) -> bool {
        self.fields.iter().any(|field| field.limits.uses(at)) || self.is_a_length(at)
    }

    pub fn is_a_length(&self, at: usize) -> bool {
        self.fields.iter().flat_map(|field| &field.lengths).any(|length| length.uses(at))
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
        (0..self.fields.len()).filter(|&at| self.is_a_length(at)).count() + free.count() > 1
    }

    pub fn input(&self, parts: &[Part]) -> Input {
        let list = |(field, part): (&Field, &Part)| {
            let is_text = field.is_text();
            let item =
                |&item: &u64| if is_text { field.letters[item as usize].into() } else { item };
            let rows = field.is_grid().then_some(part.rows);
            field.is_list().then(|| List {
                items: part.items.iter().map(item).collect(),
                rows,
                is_text,
            })
        };
        let word = |(field, part): (&Field, &Part)| match part.items.iter().max() {
            None => field.least,
            Some(_) if field.is_text() => part.width() as u64,
            Some(&largest) => largest,
        };
        let pairs = || self.fields.iter().zip(parts);
        Input::with_lists(pairs().map(word).collect::<Point>(), pairs().map(list).collect())
    }

    /// The reverse of [`Self::input`], for an input of this schema.
    pub fn parts(&self, input: &Input) -> Vec<Part> {
        let part = |(at, field): (usize, &Field)| {
            let place = |&item: &u64| field.place_of(item).unwrap_or(item);
            let rows = input.list(at).and_then(|list| list.rows).unwrap_or(1);
            Part { items: input.items(at).iter().map(place).collect(), rows }
        };
        self.fields.iter().enumerate().map(part).collect()
    }
}
