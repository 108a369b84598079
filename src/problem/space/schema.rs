//! What makes an input legal where a box of integers does not say it all.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::field::{Arrangement, Field, Quantity};
use crate::model::{Budget, Domain, Input, List, Point};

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

/// What one parameter may be, given those before it. Any of the ranges may be empty.
#[derive(Debug, Clone)]
pub(crate) struct Room {
    pub rows: RangeInclusive<u64>,
    pub width: RangeInclusive<u64>,
    pub values: RangeInclusive<u64>,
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
    /// The one under which every case of these limits is legal.
    pub fn of_integers(limits: &Domain) -> Self {
        let fields = limits.ranges().into_iter().map(Field::integer).collect();
        Self { fields, condition: None, filter: None }
    }

    /// `earlier` holds the integers before this parameter, each in its place.
    pub fn room(&self, at: usize, earlier: &[u64], over: &Domain) -> Room {
        let (field, asked) = (&self.fields[at], over.range(at));
        let length = |back: usize| field.lengths.iter().nth_back(back).map(|it| it.at(earlier));
        let (rows, width) = (length(1).unwrap_or(1..=1), length(0).unwrap_or(1..=1));
        match field.letters.len() as u64 {
            0 => Room { rows, width, values: common(field.limits.at(earlier), asked) },
            letters => Room { rows, width: common(width, asked), values: 0..=letters - 1 },
        }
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

    /// The parameter at fault, if one is, and what is wrong. The rules' filter is not asked.
    pub fn flaw(&self, input: &Input, over: &Domain) -> Option<(Option<usize>, &'static str)> {
        if input.len() != self.fields.len() {
            return Some((None, "has other parameters"));
        }
        let of_a_field =
            (0..input.len()).find_map(|at| Some((Some(at), self.flaw_in(at, input, over)?)));
        let fails = |condition: &Quantity| condition.at(input).is_none_or(|truth| truth == 0);
        of_a_field.or_else(|| {
            self.condition.as_ref().is_some_and(fails).then_some((None, "is not `valid`"))
        })
    }

    fn flaw_in(&self, at: usize, input: &Input, over: &Domain) -> Option<&'static str> {
        let (field, room, items) = (&self.fields[at], self.room(at, input, over), input.items(at));
        let shape = input.list(at).map(|list| (1 + usize::from(list.rows.is_some()), list.is_text));
        if shape.unwrap_or((0, false)) != (field.lengths.len(), field.is_text()) {
            return Some("is of another kind");
        }
        let rows = input.list(at).and_then(|list| list.rows).unwrap_or(1);
        let width = items.len().checked_div(rows);
        if !room.rows.contains(&(rows as u64))
            || width.is_some_and(|it| !room.width.contains(&(it as u64)))
        {
            return Some("has the wrong length");
        }
        let is_allowed = |item: &u64| match field.is_text() {
            true => field.place_of(*item).is_some(),
            false => room.values.contains(item),
        };
        if !items.iter().all(is_allowed) {
            return Some("is outside its limits");
        }
        if field.total.is_some_and(|most| input.amount(at) > most.into()) {
            return Some("is past its total");
        }
        (field.items != Arrangement::Any)
            .then(|| field.items.flaw(items, field.first_label(input)))?
    }

    /// Drops the inputs that are not legal cases of `over`.
    pub fn keep_legal(&self, inputs: &mut Vec<Input>, over: &Domain, budget: &Budget) {
        inputs.retain(|input| self.flaw(input, over).is_none());
        if let Some(filter) = self.filter.as_ref().filter(|_| !inputs.is_empty()) {
            let mut verdicts = filter(inputs, budget).into_iter();
            inputs.retain(|_| verdicts.next() == Some(true));
        }
    }

    pub fn admits(&self, input: &Input, over: &Domain, budget: &Budget) -> bool {
        let mut alone = vec![input.clone()];
        self.keep_legal(&mut alone, over, budget);
        !alone.is_empty()
    }
}

fn common(a: RangeInclusive<u64>, b: RangeInclusive<u64>) -> RangeInclusive<u64> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}
