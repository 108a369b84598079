//! Lists a space in order: a box of integers by rank, and else a box for each length, the shortest
//! first.

use std::ops::{Range, RangeInclusive};

use super::legal::Space;
use super::schema::Part;
use super::signs::Signed;
use crate::model::{Bias, Block, Budget, Input};

/// A space that needs more boxes than this counts as too large to number.
const MAX_BOXES: usize = 1 << 16;
/// Small enough that the answers to a run stay in the processor's cache.
const LONGEST_RUN: u128 = 1 << 17;
/// Shorter runs are not worth a call each.
const SHORTEST_RUN: u128 = 64;

/// A number may stand for no legal case, as where a list must be increasing.
pub(crate) struct Numbering {
    space: Space,
    /// How far past its least a length may go, where the input does not give it.
    slack: u64,
    /// Each with the number of its first case.
    boxes: Vec<(u128, Vec<Frame>)>,
    count: u128,
}

/// One parameter within a box.
#[derive(Clone)]
struct Frame {
    rows: usize,
    items: usize,
    values: RangeInclusive<u64>,
    bias: Bias,
    /// Whether each item is a row of neighbours: any of the other values, in any order.
    has_neighbours: bool,
}

impl Frame {
    /// For each item. It is `u128::MAX` where they are more.
    fn choices(&self) -> u128 {
        if self.has_neighbours {
            let count = |longer: u128, left| longer.saturating_mul(left as u128).saturating_add(1);
            return (1..self.items.min(u128::BITS as usize)).fold(1, count);
        }
        (u128::from(*self.values.end()) + 1).saturating_sub((*self.values.start()).into())
    }

    /// `choices` has one for each item.
    fn part(&self, choices: &[u128]) -> Part {
        if !self.has_neighbours {
            let range = Signed { values: self.values.clone(), bias: self.bias };
            let items = choices.iter().map(|&choice| range.nth(choice as u64)).collect();
            return Part { items, rows: self.rows };
        }
        let row = |(own, &(mut choice)): (u64, &u128)| {
            let mut others = Vec::from_iter(self.values.clone().filter(|&label| label != own));
            let mut row = Vec::new();
            while let Some(rest) = choice.checked_sub(1) {
                let left = others.len() as u128;
                row.push(others.remove((rest % left) as usize));
                choice = rest / left;
            }
            row
        };
        let rows = Vec::from_iter(self.values.clone().zip(choices).map(row));
        Part::of_neighbours(rows.iter().map(Vec::as_slice), *self.values.start())
    }
}

impl Space {
    /// Nothing if it needs more than `most` numbers.
    pub fn numbering(&self, most: u128) -> Option<Numbering> {
        Numbering::new(self.clone(), u64::MAX, most)
    }

    /// How many inputs keep to its limits and lengths, whatever else is asked of them. It is
    /// `u128::MAX` where they are too many to number.
    pub fn spanned(&self) -> u128 {
        self.numbering(u128::MAX).map_or(u128::MAX, |numbering| numbering.count)
    }
}

impl Numbering {
    pub(super) fn new(space: Space, slack: u64, most: u128) -> Option<Self> {
        let mut numbering = Self { space, slack, boxes: Vec::new(), count: 0 };
        match numbering.space.as_box() {
            Some(domain) => numbering.count = domain.cases(),
            None => numbering.add_boxes(&mut Vec::new(), most, &mut (0..MAX_BOXES))?,
        }
        (numbering.count <= most).then_some(numbering)
    }

    fn add_boxes(
        &mut self,
        frames: &mut Vec<Frame>,
        most: u128,
        tries: &mut Range<usize>,
    ) -> Option<()> {
        let (at, schema) = (frames.len(), self.space.schema.clone());
        tries.next()?;
        if at == schema.fields.len() {
            let cases = frames.iter().try_fold(1u128, |cases, frame| {
                cases.checked_mul(frame.choices().checked_pow(frame.items.try_into().ok()?)?)
            })?;
            if cases > 0 {
                self.boxes.push((self.count, frames.clone()));
            }
            self.count = self.count.checked_add(cases).filter(|&count| count <= most)?;
            return Some(());
        }
        let earlier: Vec<u64> = frames.iter().map(|frame| *frame.values.start()).collect();
        let room = self.space.room(at, &earlier);
        let slack = self.slack;
        let within = |range: &RangeInclusive<u64>| {
            *range.start()..=range.start().saturating_add(slack).min(*range.end())
        };
        let (field, bias) = (&schema.fields[at], schema.fields[at].bias());
        let mut add = |this: &mut Self, rows: u64, width: u64, values| {
            let (items, has_neighbours) = ((rows * width) as usize, field.has_neighbours());
            frames.push(Frame { rows: rows as usize, items, values, bias, has_neighbours });
            this.add_boxes(frames, most, tries)?;
            frames.pop().map(drop)
        };
        if schema.is_relied_on(at) {
            let range = Signed { values: room.values.clone(), bias };
            let mut values = room.values.zip(0..).map(|(_, place)| range.nth(place));
            return values.try_for_each(|value| add(self, 1, 1, value..=value));
        }
        if let Some(labelling) = field.labelling(&earlier).filter(|_| field.has_neighbours()) {
            return add(self, labelling.vertices as u64, 1, field.limits.at(&earlier));
        }
        for rows in within(&room.rows) {
            // Grids without rows are all alike.
            for width in within(&room.width).take(if rows == 0 { 1 } else { usize::MAX }) {
                add(self, rows, width, room.values.clone())?;
            }
        }
        Some(())
    }

    pub fn count(&self) -> u128 {
        self.count
    }

    /// The legal cases that have these numbers.
    pub fn inputs(&self, numbers: Range<u128>, budget: &Budget) -> Vec<Input> {
        if let Some(domain) = self.space.as_box() {
            return numbers.map(|rank| domain.case(rank).into()).collect();
        }
        let inputs = numbers.map(|number| self.space.schema.input(&self.parts(number)));
        self.space.legal_among(inputs.collect(), budget)
    }

    /// The first of these numbers as a run, which solvers answer far quicker than a list. Only a box
    /// whose last parameter is wide has runs.
    pub fn run(&self, numbers: Range<u128>) -> Option<Block<'static>> {
        let domain = self.space.as_box()?;
        let width = domain.width(domain.parameters() - 1);
        if width < SHORTEST_RUN {
            return None;
        }
        let left_in_the_row = width - numbers.start % width;
        let len = (numbers.end - numbers.start).min(left_in_the_row).min(LONGEST_RUN) as usize;
        Some(Block::Run { start: domain.case(numbers.start), len })
    }

    fn parts(&self, number: u128) -> Vec<Part> {
        let (first, frames) = &self.boxes[self.boxes.partition_point(|it| it.0 <= number) - 1];
        let mut rest = number - first;
        let part = |frame: &Frame| {
            let (mut choices, count) = (vec![0; frame.items], frame.choices());
            for choice in choices.iter_mut().rev() {
                (*choice, rest) = (rest % count, rest / count);
            }
            frame.part(&choices)
        };
        let mut parts: Vec<Part> = frames.iter().rev().map(part).collect();
        parts.reverse();
        parts
    }
}
