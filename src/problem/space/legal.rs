//! The inputs of a schema that lie within given ranges.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::field::{Arrangement, Field};
use super::schema::{MAX_ITEMS, Schema};
use crate::model::{Budget, Domain, Input, Landmarks, List};

const FILTERED_AT_FIRST: usize = 16;
/// A filter that answers in this time is asked about more at once.
const QUICK: Duration = Duration::from_millis(50);

/// A set of legal inputs. Sweeping, sampling, shrinking and proving all go through it.
#[derive(Clone)]
pub(crate) struct Space {
    pub schema: Arc<Schema>,
    /// The range of each integer, of each list's items, and of each string's length.
    pub over: Domain,
    pub landmarks: Option<Landmarks>,
}

/// What one parameter may be, given those before it. Any of the ranges may be empty.
#[derive(Debug, Clone)]
pub(super) struct Room {
    /// Of a graph in either form, its edges.
    pub rows: RangeInclusive<u64>,
    pub width: RangeInclusive<u64>,
    pub values: RangeInclusive<u64>,
}

impl Space {
    /// Its ranges, if every case of them is legal. Ranks then number its inputs from the smallest.
    pub fn as_box(&self) -> Option<&Domain> {
        self.schema.is_box().then_some(&self.over)
    }

    pub fn holds(&self, input: &Input, budget: &Budget) -> bool {
        !self.legal_among(vec![input.clone()], budget).is_empty()
    }

    /// Those of the inputs that it holds. The rules' filter may be slow, so once the budget is spent
    /// the later ones are dropped: whoever needs them all must look at the budget afterwards.
    pub fn legal_among(&self, mut inputs: Vec<Input>, budget: &Budget) -> Vec<Input> {
        inputs.retain(|input| self.flaw(input).is_none());
        let Some(filter) = &self.schema.filter else { return inputs };
        let (mut verdicts, mut at_once) = (Vec::new(), FILTERED_AT_FIRST);
        let mut rest = &inputs[..];
        while !rest.is_empty() && (verdicts.is_empty() || !budget.is_spent()) {
            let (now, later) = rest.split_at(at_once.min(rest.len()));
            let (started, asked) = (Instant::now(), verdicts.len() + now.len());
            verdicts.extend(filter(now, budget));
            verdicts.resize(asked, false);
            if started.elapsed() < QUICK {
                at_once *= 4;
            }
            rest = later;
        }
        let mut verdicts = verdicts.into_iter();
        inputs.retain(|_| verdicts.next() == Some(true));
        inputs
    }

    /// A number that tells one of its inputs from the others, and how many such numbers there are.
    /// It is the input's rank where there is one, and else a hash.
    pub fn key(&self, input: &Input) -> (u128, u128) {
        if let Some(domain) = self.as_box().filter(|domain| domain.is_countable()) {
            return (domain.rank(input.integers()), domain.cases());
        }
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        (hasher.finish().into(), 1 << u64::BITS)
    }

    /// The lists whose length no parameter gives, each with the lengths that it may have.
    pub fn free_lengths(&self) -> Vec<(usize, RangeInclusive<u64>)> {
        let free = |(at, field): (usize, &Field)| {
            // The range of a string is its length already.
            let length = field.lengths.first().filter(|it| !it.is_given())?;
            (field.is_grid() || !field.is_text()).then(|| (at, length.at(&self.over.high())))
        };
        self.schema.fields.iter().enumerate().filter_map(free).collect()
    }

    /// The least and the most that [`Input::greatest_length`] may be. Nothing without lists.
    pub fn greatest_lengths(&self) -> Option<[u64; 2]> {
        let ranges = self.over.ranges();
        let lengths = |(field, asked): (&Field, &RangeInclusive<u64>)| {
            let [least, most] =
                field.lengths.first()?.bounds(&ranges)?.map(|end| end.min(MAX_ITEMS.into()) as u64);
            let is_a_string = field.is_text() && !field.is_grid();
            Some(if is_a_string {
                [least.max(*asked.start()), most.min(*asked.end())]
            } else {
                [least, most]
            })
        };
        let all = self.schema.fields.iter().zip(&ranges).filter_map(lengths);
        all.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])
    }

    /// Its ranges, cut off where a parameter or a string is longer than this input's list.
    pub fn as_long_as(&self, input: &Input) -> Domain {
        let (fields, mut high) = (&self.schema.fields, self.over.high());
        let sizes = Vec::from_iter((0..fields.len()).filter(|&at| self.schema.is_a_length(at)));
        let length = input.greatest_length();
        for at in (0..fields.len())
            .filter(|&at| fields[at].is_text() || sizes == [at] && input[at] == length)
        {
            high[at] = length;
        }
        Domain::between(self.over.low(), high)
    }

    /// `earlier` holds the integers before this parameter, each in its place.
    pub(super) fn room(&self, at: usize, earlier: &[u64]) -> Room {
        let (field, asked) = (&self.schema.fields[at], self.over.range(at));
        let length = |back: usize| field.lengths.iter().nth_back(back).map(|it| it.at(earlier));
        let (mut rows, mut width) = (length(1).unwrap_or(1..=1), length(0).unwrap_or(1..=1));
        if field.is_text() {
            let letters = field.letters.len() as u64;
            return Room { rows, width: common(width, asked), values: 0..=letters - 1 };
        }
        if field.has_neighbours() {
            (rows, width) =
                (field.edge_count.map_or(0..=u64::MAX, |it| earlier[it]..=earlier[it]), 2..=2);
        }
        let mut values = common(field.limits.at(earlier), asked);
        if let Some(counts) = self.edge_counts(at, earlier) {
            rows = common(rows, counts);
        } else if let Some(counts) = self.edges_counted_by(at, earlier) {
            values = common(values, counts);
        }
        Room { rows, width, values }
    }

    /// How many edges a parameter may have, if it is a graph.
    fn edge_counts(&self, at: usize, earlier: &[u64]) -> Option<RangeInclusive<u64>> {
        let field = &self.schema.fields[at];
        let labelling = field.labelling(earlier)?;
        let most = field.total.map_or(u64::MAX, |total| total / labelling.listings());
        Some(common(labelling.kind.edge_counts(labelling.vertices), 0..=most.min(MAX_ITEMS / 2)))
    }

    /// The graph whose edges a parameter counts.
    pub(super) fn graph_counted_by(&self, at: usize) -> Option<usize> {
        self.schema.graphs().find(|&graph| self.schema.edge_count_of(graph) == Some(at))
    }

    fn edges_counted_by(&self, at: usize, earlier: &[u64]) -> Option<RangeInclusive<u64>> {
        self.edge_counts(self.graph_counted_by(at)?, earlier)
    }

    /// The parameter at fault, if one is, and what is wrong. The rules' filter is not asked.
    pub fn flaw(&self, input: &Input) -> Option<(Option<usize>, &'static str)> {
        if input.parameters() != self.schema.fields.len() {
            return Some((None, "has other parameters"));
        }
        let of_a_field =
            (0..input.parameters()).find_map(|at| Some((Some(at), self.flaw_in(at, input)?)));
        if of_a_field.is_some() {
            return of_a_field;
        }
        let (condition, point) = (self.schema.condition.as_ref()?, input.point());
        match condition.at(&point) {
            None if condition.may_overflow(&Domain::single(&point)) => {
                Some((None, "makes `valid` overflow"))
            }
            None | Some(0) => Some((None, "is not `valid`")),
            Some(_) => None,
        }
    }

    fn flaw_in(&self, at: usize, input: &Input) -> Option<&'static str> {
        let (field, room, items) =
            (&self.schema.fields[at], self.room(at, &input.point()), input.items(at));
        let shape = |list: &List| {
            (1 + usize::from(list.rows.is_some()), list.is_text, list.row_ends.is_some())
        };
        if input.list(at).map(shape).unwrap_or_default()
            != (field.depth(), field.is_text(), field.has_neighbours())
        {
            return Some("is of another kind");
        }
        let rows = input.list(at).and_then(|list| list.rows).unwrap_or(1);
        let is_of_its_length = match field.graph() {
            Some(_) => field.lengths[0].at(&input.point()).contains(&(rows as u64)),
            None => room.rows.contains(&(rows as u64)),
        };
        let width = items.len().checked_div(rows).filter(|_| !field.has_neighbours());
        if !is_of_its_length || width.is_some_and(|it| !room.width.contains(&(it as u64))) {
            return Some("has the wrong length");
        }
        if self.edges_counted_by(at, &input.point()).is_some_and(|it| !it.contains(&input[at])) {
            return Some("is a number of edges that no such graph has");
        }
        let is_allowed = |item: &u64| {
            if field.is_text() {
                field.place_of(*item).is_some()
            } else {
                room.values.contains(item)
            }
        };
        if !items.iter().all(is_allowed) {
            return Some("is outside its limits");
        }
        if field.total.is_some_and(|most| input.amount(at) > most.into()) {
            return Some("is past its total");
        }
        if field.items == Arrangement::Any {
            return None;
        }
        if let Some(labelling) = field.labelling(&input.point()) {
            let is_miscounted =
                |&count: &usize| input[count] * labelling.listings() != items.len() as u64;
            let miscount = field
                .edge_count
                .filter(is_miscounted)
                .map(|_| "has another number of edges than the input says");
            return labelling.flaw(&self.schema.parts(input)[at]).or(miscount);
        }
        field.items.flaw(items, field.first_label(&input.point()))
    }
}

fn common(a: RangeInclusive<u64>, b: RangeInclusive<u64>) -> RangeInclusive<u64> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}
