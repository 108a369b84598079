//! Numbers the cases of a domain under a schema: a box for each length, the shortest first.

use std::ops::{Range, RangeInclusive};

use super::schema::{Part, Schema};
use crate::model::{Budget, Domain, Input};

/// A domain that needs more boxes than this counts as too large to number.
const MAX_BOXES: usize = 1 << 16;

/// A number may stand for no legal case, as where a list must be increasing.
pub(crate) struct Numbering<'a> {
    /// Without one, the numbers are the domain's own ranks.
    schema: Option<&'a Schema>,
    over: Domain,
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

impl<'a> Numbering<'a> {
    /// Nothing if there are more than `most` numbers.
    pub fn new(schema: Option<&'a Schema>, over: &Domain, slack: u64, most: u128) -> Option<Self> {
        let mut numbering = Self { schema, over: *over, slack, boxes: Vec::new(), count: 0 };
        match schema {
            Some(_) => numbering.add_boxes(&mut Vec::new(), most, &mut (0..MAX_BOXES))?,
            None => numbering.count = Some(over.cases()).filter(|&count| count <= most)?,
        }
        Some(numbering)
    }

    fn add_boxes(
        &mut self,
        frames: &mut Vec<Frame>,
        most: u128,
        tries: &mut Range<usize>,
    ) -> Option<()> {
        let (at, schema) = (frames.len(), self.schema?);
        tries.next()?;
        if at == schema.fields.len() {
            let cases = frames.iter().try_fold(1u128, |cases, frame| {
                cases.checked_mul(frame.choices().checked_pow(frame.items.try_into().ok()?)?)
            })?;
            self.boxes.extend((cases > 0).then(|| (self.count, frames.clone())));
            self.count = self.count.checked_add(cases).filter(|&count| count <= most)?;
            return Some(());
        }
        let earlier: Vec<u64> = frames.iter().map(|frame| *frame.values.start()).collect();
        let room = schema.room(at, &earlier, &self.over);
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
        let Some(schema) = self.schema else {
            return numbers.map(|rank| self.over.case(rank).into()).collect();
        };
        let mut inputs = numbers.map(|number| schema.input(&self.parts(number))).collect();
        schema.keep_legal(&mut inputs, &self.over, budget);
        inputs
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
