//! Changes one number of an input so that the operands of a comparison meet.
//!
//! Nothing is known of how they depend on the input. So each number is first moved by the gap between
//! them, which closes it where they are sums or remainders. Where a move has changed the gap in
//! another way, the secant through the two gaps gives the next try.

use crate::model::Input;
use crate::problem::{Generator, NumberPlace, Space};
use crate::program::Visit;

/// Of a longer list, only so many items are moved, and any that stand in the comparison themselves.
const MOST_ITEMS_MOVED: usize = 32;
const MOST_OPERANDS_SOUGHT: usize = 8;
const FAR: i128 = 1_000_003;

pub(super) struct Approach<'a> {
    pub space: &'a Space,
    pub start: Input,
    pub visit: Visit,
    pub is_the_first: bool,
}

impl Approach<'_> {
    /// Each with the place of the number that was moved.
    pub fn first_tries(&self, generator: &mut Generator<'_>) -> Vec<(NumberPlace, Input)> {
        let [mut places, mut items] = self.space.places(&self.start);
        if items.len() > MOST_ITEMS_MOVED {
            let is_an_operand = |it: &&NumberPlace| {
                self.visit.operands.contains(&self.space.number_at(**it, &self.start))
            };
            places.extend(items.iter().filter(is_an_operand).take(MOST_OPERANDS_SOUGHT));
            items = (0..MOST_ITEMS_MOVED).map(|_| items[generator.index(items.len())]).collect();
        }
        // A quotient shows nothing of a small move.
        let is_exact = self.is_the_first || generator.chance(1, 2);
        let gap = if is_exact { self.visit.gap() } else { 1 << generator.index(28) };
        let moves = |place: NumberPlace| {
            let value = self.space.number_at(place, &self.start);
            self.moved(place, [gap, -gap].map(|by| value.saturating_add(by)))
        };
        places
            .into_iter()
            .chain(items)
            .flat_map(|place| moves(place).map(move |it| (place, it)))
            .collect()
    }

    /// What is worth a try at the same place, given how an earlier one visited the comparison.
    pub fn next_tries(&self, place: NumberPlace, tried: &Input, after: &Visit) -> Vec<Input> {
        let [old, new] = [&self.start, tried].map(|input| self.space.number_at(place, input));
        if after.orders[1] > self.visit.orders[1] {
            // An inequality may turn only one further on.
            return self.moved(place, [new - 1, new + 1]).collect();
        }
        let (gap, closed) = (self.visit.gap(), self.visit.gap().saturating_sub(after.gap()));
        let step = gap.checked_mul(new - old).and_then(|it| it.checked_div(closed)).unwrap_or(0);
        let secant =
            [0, step.signum()].map(|further| old.saturating_add(step).saturating_add(further));
        // A remainder may be met only from a larger number, and an XOR only by flipping bits.
        let [further, back] = [after.gap(), -after.gap()].map(|by| new.saturating_add(by));
        let (far, flipped) = (new.saturating_mul(FAR), new ^ after.operands[0] ^ after.operands[1]);
        self.moved(place, [secant[0], secant[1], further, back, far, flipped]).collect()
    }

    fn moved<const N: usize>(
        &self,
        place: NumberPlace,
        values: [i128; N],
    ) -> impl Iterator<Item = Input> {
        let inputs =
            values.into_iter().filter_map(move |it| self.space.with_number(&self.start, place, it));
        inputs.filter(|input| *input != self.start)
    }
}
