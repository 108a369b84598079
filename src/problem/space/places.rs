//! Changes chosen numbers of an input, and mends what that breaks of its lengths and its order.

use super::field::Arrangement;
use super::forest::Forest;
use super::legal::Space;
use super::patterns::add_to_the_sum;
use super::schema::{MAX_ITEMS, Part};
use crate::model::{Bias, Input};

/// One of the numbers that a program may compute with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberPlace {
    /// An integer, an item, or the code point of a letter.
    Item {
        parameter: usize,
        index: usize,
    },
    /// Of a list whose length no parameter gives.
    Length {
        parameter: usize,
    },
    Sum {
        parameter: usize,
    },
}

impl Space {
    /// As a program sees it.
    pub fn number_at(&self, place: NumberPlace, input: &Input) -> i128 {
        let value = |parameter: usize, item: u64| self.schema.fields[parameter].bias().value(item);
        match place {
            NumberPlace::Item { parameter, index } => {
                input.items(parameter).get(index).map_or(0, |&item| value(parameter, item))
            }
            NumberPlace::Length { parameter } => input.lengths()[parameter].into(),
            NumberPlace::Sum { parameter } => {
                input.items(parameter).iter().map(|&item| value(parameter, item)).sum()
            }
        }
    }

    /// The integers, lengths and sums of an input, and then the items of its lists.
    pub fn places(&self, input: &Input) -> [Vec<NumberPlace>; 2] {
        let (mut few, mut items) = (Vec::new(), Vec::new());
        for (parameter, field) in self.schema.fields.iter().enumerate() {
            if field.has_neighbours() {
                continue;
            }
            let own = (0..input.items(parameter).len())
                .map(|index| NumberPlace::Item { parameter, index });
            if field.is_list() { &mut items } else { &mut few }.extend(own);
            if field.has_a_free_length() {
                few.push(NumberPlace::Length { parameter });
            }
            if field.is_list() && !field.is_text() && !field.has_labels() {
                few.push(NumberPlace::Sum { parameter });
            }
        }
        [few, items]
    }

    /// With that number as near to `value` as its limits allow. The result may be illegal.
    pub fn with_number(&self, input: &Input, place: NumberPlace, value: i128) -> Option<Input> {
        let mut parts = self.schema.parts(input);
        match place {
            NumberPlace::Item { parameter, index } => {
                let field = &self.schema.fields[parameter];
                let nearest = field.bias().nearest(value);
                let item = if field.is_text() { field.place_of(nearest)? } else { nearest };
                parts[parameter].items[index] = item;
            }
            NumberPlace::Length { parameter } => {
                self.resize(&mut parts, parameter, Bias::NONE.nearest(value), input)?
            }
            NumberPlace::Sum { parameter } => {
                let values = self.room(parameter, &input.point()).values;
                let amount = value.saturating_sub(self.number_at(place, input));
                add_to_the_sum(&mut parts[parameter].items, amount, &values);
            }
        }
        self.mended(parts)
    }

    /// Sets the length of a list, or the rows of a grid.
    pub(super) fn resize(
        &self,
        parts: &mut [Part],
        at: usize,
        len: u64,
        input: &Input,
    ) -> Option<()> {
        let (room, part) = (self.room(at, &input.point()), &mut parts[at]);
        *part = if self.schema.fields[at].is_grid() {
            part.resized(len.min(*room.rows.end()), part.width() as u64)?
        } else {
            part.resized(1, len.min(*room.width.end()))?
        };
        Some(())
    }

    /// The nearest input whose lengths, values and arrangements keep to their limits.
    pub(super) fn mended(&self, parts: Vec<Part>) -> Option<Input> {
        Some(self.schema.input(&self.mended_parts(parts)?))
    }

    pub(super) fn mended_parts(&self, mut parts: Vec<Part>) -> Option<Vec<Part>> {
        let mut earlier = Vec::new();
        for (at, (field, part)) in self.schema.fields.iter().zip(&mut parts).enumerate() {
            let room = self.room(at, &earlier);
            if room.rows.is_empty() || room.width.is_empty() || room.values.is_empty() {
                return None;
            }
            if let Some(labelling) = field.labelling(&earlier) {
                let edges = labelling.edges(part);
                let count = (edges.len() as u64).clamp(*room.rows.start(), *room.rows.end());
                *part = labelling.part(&labelling.kind.mended(
                    labelling.vertices,
                    count as usize,
                    &edges,
                ));
                earlier.push(0);
                continue;
            }
            let rows = (part.rows as u64).clamp(*room.rows.start(), *room.rows.end());
            let width = (part.width() as u64).clamp(*room.width.start(), *room.width.end());
            if (rows, width) != (part.rows as u64, part.width() as u64) {
                *part = part.resized(rows, width)?;
            }
            let (low, high) = room.values.into_inner();
            part.items.iter_mut().for_each(|item| *item = (*item).clamp(low, high));
            rearrange(&mut part.items, field.items, low, high);
            earlier.push(part.items.first().copied().unwrap_or(0));
        }
        Some(parts)
    }

    /// An input between two of the same lengths: with half of the items in which they differ, or
    /// with the middle of the only one. Nothing if they are neighbours. It may be illegal.
    pub fn halfway(&self, one: &Input, other: &Input) -> Option<Input> {
        let (mut ours, theirs) = (self.schema.parts(one), self.schema.parts(other));
        let longest = ours.iter().map(|part| part.items.len()).max()?;
        // Lists that stand side by side are cut at one index.
        let places = (0..longest).flat_map(|index| (0..theirs.len()).map(move |at| (at, index)));
        let differing = Vec::from_iter(
            places.filter(|&(at, index)| ours[at].items.get(index) != theirs[at].items.get(index)),
        );
        if let [(at, index)] = differing[..] {
            let (item, their_item) = (&mut ours[at].items[index], theirs[at].items[index]);
            if item.abs_diff(their_item) == 1 {
                return None;
            }
            *item = item.midpoint(their_item);
        }
        for &(at, index) in &differing[..differing.len() / 2] {
            ours[at].items[index] = theirs[at].items[index];
        }
        (!differing.is_empty()).then(|| self.schema.input(&ours))
    }
}

impl Part {
    /// Cut off at the end, or repeated.
    fn resized(&self, rows: u64, width: u64) -> Option<Self> {
        rows.checked_mul(width).filter(|&len| len <= MAX_ITEMS)?;
        let (rows, width, old_width) = (rows as usize, width as usize, self.width());
        let item = |at: usize| match old_width {
            0 => 0,
            _ => self.items[at / width % self.rows * old_width + at % width % old_width],
        };
        Some(Self { items: (0..rows * width).map(item).collect(), rows })
    }
}

fn rearrange(items: &mut [u64], arrangement: Arrangement, low: u64, high: u64) {
    match arrangement {
        Arrangement::Any | Arrangement::Graph(_) => {}
        Arrangement::Increasing => {
            items.sort_unstable();
            set_apart(items, high);
        }
        Arrangement::Distinct => set_apart(items, high),
        Arrangement::Permutation => set_apart(items, (low + items.len() as u64).saturating_sub(1)),
        Arrangement::Tree => reconnect(items, low),
    }
}

/// Makes the items all differ, and keeps their order.
fn set_apart(items: &mut [u64], high: u64) {
    let mut ascending = Vec::from_iter(0..items.len());
    ascending.sort_by_key(|&at| items[at]);
    for pair in ascending.windows(2) {
        items[pair[1]] = items[pair[1]].max(items[pair[0]].saturating_add(1));
    }
    for (&at, below) in ascending.iter().rev().zip(0..) {
        items[at] = items[at].min(high.saturating_sub(below));
    }
}

/// Uses each edge that closes a cycle to join a part that has come loose.
fn reconnect(ends: &mut [u64], first_label: u64) {
    let nodes = ends.len() / 2 + 1;
    let node = |label: u64| (label - first_label) as usize % nodes;
    let (mut forest, mut spare) = (Forest::new(nodes), Vec::new());
    for edge in ends.chunks_mut(2) {
        edge.iter_mut().for_each(|label| *label = first_label + node(*label) as u64);
        if !forest.join(node(edge[0]), node(edge[1])) {
            spare.push(edge);
        }
    }
    let loose = Vec::from_iter((1..nodes).filter(|&it| forest.root(it) == it));
    for (edge, root) in spare.into_iter().zip(loose) {
        // Every smaller node is joined to the first by now.
        let parent = node(edge[0]) % root;
        edge.copy_from_slice(&[parent, root].map(|it| first_label + it as u64));
    }
}
