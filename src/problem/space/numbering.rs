//! Lists a space in order: a box of integers by rank, and else a box for each length, the shortest
//! first.

use std::ops::{Range, RangeInclusive};

use super::legal::Space;
use super::schema::Part;
use crate::model::{Block, Budget, Input};

/// A space that needs more boxes than this counts as too large to number.
const MAX_BOXES: usize = 1 << 16;
/// Small enough that the answers to a run stay in the processor's cache.
const LONGEST_RUN: u128 = 1 << 16;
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
}

impl Frame {
    fn choices(&self) -> u128 {
        (u128::from(*self.values.end()) + 1).saturating_sub((*self.values.start()).into())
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
        let mut add = |this: &mut Self, rows: u64, width: u64, values| {
            frames.push(Frame { rows: rows as usize, items: (rows * width) as usize, values });
            this.add_boxes(frames, most, tries)?;
            frames.pop().map(drop)
        };
        if schema.is_relied_on(at) {
            return room.values.into_iter().try_for_each(|value| add(self, 1, 1, value..=value));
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
            let mut items = vec![*frame.values.start(); frame.items];
            for item in items.iter_mut().rev() {
                *item += (rest % frame.choices()) as u64;
                rest /= frame.choices();
            }
            Part { items, rows: frame.rows }
        };
        let mut parts: Vec<Part> = frames.iter().rev().map(part).collect();
        parts.reverse();
        parts
    }
}
