//! Changes an input at random, as a fuzzer's mutator does, but within the limits of its space.

use std::ops::RangeInclusive;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::legal::Space;
use super::patterns::{Pattern, any_magnitude, place, round_number, shuffle, twist};
use super::signs::Signed;
use crate::model::Input;

/// With one, two or three changes. `numbers` are those that the candidates' texts mention.
pub(super) fn varied(
    space: &Space,
    input: &Input,
    numbers: &[u64],
    rng: &mut TestRng,
) -> Option<Input> {
    let (schema, mut parts) = (&space.schema, space.schema.parts(input));
    for _ in 0..[1, 1, 2, 3][rng.random_range(0..4)] {
        let at = rng.random_range(0..parts.len());
        let (field, values) = (&schema.fields[at], space.room(at, &input.point()).values);
        if field.graph().is_some() {
            space.vary_graph(&mut parts, at, rng)?;
        } else if field.bias().is_signed() && !values.is_empty() && rng.random_ratio(2, 3) {
            let range = Signed { values, bias: field.bias() };
            change_signed(&mut parts[at].items, &range, numbers, rng);
        } else if !field.is_list() {
            parts[at].items[0] = changed_integer(input, at, &values, numbers, rng);
        } else if field.has_a_free_length() && rng.random_ratio(1, 5) {
            space.resize(&mut parts, at, stepped(input.lengths()[at], rng), input)?;
        } else if !parts[at].items.is_empty() && !values.is_empty() {
            change_list(&mut parts[at].items, &values, numbers, rng);
        }
    }
    space.mended(parts)
}

/// Up or down, by any part of itself.
fn stepped(value: u64, rng: &mut TestRng) -> u64 {
    let step = any_magnitude(&(1..=value.max(2)), rng);
    if rng.random() { value.saturating_add(step) } else { value.saturating_sub(step) }
}

fn changed_integer(
    input: &Input,
    at: usize,
    values: &RangeInclusive<u64>,
    numbers: &[u64],
    rng: &mut TestRng,
) -> u64 {
    let other = rng.random_range(0..input.parameters());
    let (items, sum) = (input.items(other), input.amount(other).min(u64::MAX.into()) as u64);
    // A number beside a list is often measured against its sum, its length or an item.
    let related = match rng.random_range(0..12) {
        0 if other != at => sum,
        1 => sum / 2,
        2 if other != at && !items.is_empty() => items[place(items.len(), rng)],
        3 if input.has_lists() => items.len() as u64,
        4 => return round_number(values, numbers, rng),
        5 => *values.end(),
        _ => return stepped(input[at], rng),
    };
    related.saturating_add_signed(rng.random_range(-1..=1))
}

/// Changes magnitudes as if they were the items, or else the signs of a few.
fn change_signed(items: &mut [u64], range: &Signed, numbers: &[u64], rng: &mut TestRng) {
    if items.is_empty() {
        return;
    }
    if rng.random_ratio(2, 3) {
        let magnitudes = range.magnitudes();
        return range.change_magnitudes(items, |it| change_list(it, &magnitudes, numbers, rng));
    }
    let count = any_magnitude(&(1..=items.len() as u64), rng) as usize;
    let start = place(items.len() - count + 1, rng);
    for item in &mut items[start..start + count] {
        *item = range.held(range.bias.magnitude(*item), !range.is_negative(*item));
    }
}

fn change_list(
    items: &mut [u64],
    values: &RangeInclusive<u64>,
    numbers: &[u64],
    rng: &mut TestRng,
) {
    let len = items.len();
    let (one, other) = (place(len, rng), rng.random_range(0..len));
    let piece_len = any_magnitude(&(1..=len as u64), rng) as usize;
    let start = place(len - piece_len + 1, rng);
    let piece = start..start + piece_len;
    match rng.random_range(0..12) {
        0 | 1 => twist(items, values, rng),
        2 => items[one] = round_number(values, numbers, rng),
        3 | 4 => {
            let number = round_number(&(0..=values.end().saturating_mul(2)), numbers, rng);
            let item = items[other];
            let related = [item, item.saturating_add(number), item.abs_diff(number), item ^ number];
            items[one] = related[rng.random_range(0..related.len())];
        }
        5 => items.swap(one, other),
        6 => items.rotate_left(other),
        7 => items.copy_within(piece, rng.random_range(0..=len - piece_len)),
        8 => {
            let item = items[other];
            items[piece].fill(item);
        }
        9 => match rng.random_range(0..3) {
            0 => items[piece].sort_unstable(),
            1 => items[piece].reverse(),
            _ => shuffle(&mut items[piece], rng),
        },
        10 => {
            let factor = [0.5, 2.0, 1000.0][rng.random_range(0..3)];
            items[piece].iter_mut().for_each(|item| *item = (*item as f64 * factor) as u64);
        }
        _ => {
            items[piece].copy_from_slice(&Pattern::any(rng).items(piece_len, values, numbers, rng))
        }
    }
}
