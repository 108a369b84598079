//! Ever larger corners of a space, so that its shortest and smallest inputs come first.

use super::field::Field;
use super::legal::Space;
use super::numbering::Numbering;
use crate::model::{Biases, Budget, Domain, Input, Names};

/// No corner with longer lists could be tried whole.
const MOST_SLACK: u64 = 64;
const SMALLEST_SOUGHT_AMONG: u128 = 20_000;

/// The inputs of a space whose lengths are at most `slack` past their least, where the input does
/// not give them.
pub(crate) struct Corner {
    space: Space,
    slack: u64,
    pub cases: Numbering,
}

impl Space {
    /// Widens one parameter at a time by half, for as long as some corner has at most `most` numbers.
    pub fn corners(&self, most: u128) -> impl Iterator<Item = Corner> {
        let (fields, over) = (&self.schema.fields, self.over);
        let is_fixed = |at: usize| fields[at].has_labels() || fields[at].is_text();
        let simplest = self.schema.biases().simplest(&over);
        let room = |at: usize| match is_fixed(at) {
            true => 0,
            false => (over.high()[at] - simplest[at]).max(simplest[at] - over.low()[at]),
        };
        let slack = if fields.iter().any(Field::has_a_free_length) { MOST_SLACK } else { 0 };
        // The last of each is for the slack.
        let mut rooms: Vec<u64> = (0..over.parameters()).map(room).chain([slack]).collect();
        let mut sides = vec![0u64; rooms.len()];
        let corner = move |sides: &[u64]| {
            let over = self.near_zero(|at| if is_fixed(at) { u64::MAX } else { sides[at] });
            let (space, slack) = (Self { over, ..self.clone() }, sides[sides.len() - 1]);
            Some(Corner { cases: Numbering::new(space.clone(), slack, most)?, space, slack })
        };
        let (first, mut turns) = (corner(&sides), (0..sides.len()).cycle());
        first.into_iter().chain(std::iter::from_fn(move || {
            while sides != rooms {
                let at = turns.find(|&at| sides[at] < rooms[at])?;
                let before = sides[at];
                sides[at] = rooms[at].min(before + (before / 2).max(1));
                match corner(&sides) {
                    Some(wider) => return Some(wider),
                    None => (sides[at], rooms[at]) = (before, before),
                }
            }
            None
        }))
    }

    /// Its ranges, each cut off at so much from its simplest value.
    fn near_zero(&self, side: impl Fn(usize) -> u64) -> Domain {
        let fields = self.schema.fields.iter().enumerate();
        let ranges = fields.map(|(at, it)| it.bias().near_zero(&self.over.range(at), side(at)));
        Domain::new(&Vec::from_iter(ranges))
    }

    /// About this many of its shortest and smallest inputs. Of a box, they make a whole cube.
    pub fn smallest(&self, count: usize, budget: &Budget) -> Vec<Input> {
        if let Some(domain) = self.as_box() {
            let wanted = domain.cases().min(count as u128);
            let enough = (0..)
                .map(|side| Biases::NONE.cube(domain, side))
                .find(|cube| cube.cases() >= wanted);
            return enough.into_iter().flat_map(|cube| cube.inputs()).collect();
        }
        let mut inputs = Vec::new();
        for corner in self.corners(SMALLEST_SOUGHT_AMONG.max(count as u128)) {
            inputs = corner.cases.inputs(0..corner.cases.count(), budget);
            if inputs.len() >= count {
                break;
            }
        }
        // Even the smallest graphs may be too many to number.
        if inputs.is_empty() && self.schema.graphs().next().is_some() {
            inputs = self.generator(0).of_the_least_size(count, budget);
        }
        inputs.truncate(count);
        inputs
    }

    /// The smallest of all its inputs, if that has every value as near to 0 as may be.
    pub fn least(&self, budget: &Budget) -> Option<Input> {
        let over =
            self.near_zero(|at| if self.schema.fields[at].has_labels() { u64::MAX } else { 0 });
        let cases = Numbering::new(Self { over, ..self.clone() }, 0, u128::MAX)?;
        cases.inputs(0..cases.count().min(100), budget).into_iter().next()
    }
}

impl Corner {
    /// A length and a magnitude such that it holds every input of `whole` whose lists are no longer
    /// and whose items are no larger. Nothing if it also lacks some for another reason.
    pub fn extent(&self, whole: &Space) -> Option<[u64; 2]> {
        let (fields, [mut length, mut magnitude]) = (&whole.schema.fields, [u64::MAX; 2]);
        for (at, field) in fields.iter().enumerate() {
            if field.lengths.get(1).is_some_and(|width| !width.is_given()) {
                return None;
            }
            if let Some(free) = field.lengths.first().filter(|it| !it.is_given()) {
                let [least, _] = free.bounds(&whole.over.ranges())?;
                length = length.min(least as u64 + self.slack);
            }
            let (own, all) = (self.space.over.range(at), whole.over.range(at));
            let below = (own.start() > all.start()).then(|| *all.start()..=own.start() - 1);
            let above = (own.end() < all.end()).then(|| own.end() + 1..=*all.end());
            for lacking in below.into_iter().chain(above) {
                if field.is_list() {
                    let ends =
                        [*lacking.start(), *lacking.end()].map(|it| field.bias().magnitude(it));
                    magnitude = magnitude.min(ends[0].min(ends[1]).checked_sub(1)?);
                } else {
                    let mut ranges = whole.over.ranges();
                    ranges[at] = lacking;
                    let [least, _] =
                        Space { over: Domain::new(&ranges), ..whole.clone() }.greatest_lengths()?;
                    length = length.min(least.checked_sub(1)?);
                }
            }
        }
        Some([length, magnitude])
    }

    /// `n = 1..4, s = 1..6`
    pub fn show(&self, names: &Names) -> String {
        let (over, mut ranges) = (&self.space.over, Vec::new());
        for (at, (name, field)) in
            names.parameters.iter().zip(&self.space.schema.fields).enumerate()
        {
            if !field.is_text() {
                ranges.extend(names.show_range(over, at));
            }
            for (which, length) in field.lengths.iter().enumerate().filter(|(_, it)| !it.is_given())
            {
                let (least, most) = length.at(&over.high()).into_inner();
                let (row, most) = (["", "[i]"][which], most.min(least + self.slack));
                ranges.push(format!("|{name}{row}| <= {most}"));
            }
        }
        ranges.join(", ")
    }
}
