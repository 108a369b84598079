//! Bounds `&`, `|` and `^` by the bits that all of a set's values share.

use super::Interval;
use crate::ir::{Binary, Type};

/// The bits that differ somewhere in the set: below the ends' common prefix, above the stride's zeros.
fn changing(a: Interval) -> i128 {
    let below_prefix = u128::MAX.checked_shr((a.low ^ a.high).leading_zeros()).unwrap_or(0);
    (below_prefix & u128::MAX.checked_shl(a.stride.trailing_zeros()).unwrap_or(0)) as i128
}

pub fn bitwise(op: Binary, ty: Type, a: Interval, b: Interval) -> Option<Interval> {
    let (a, b) = if a.constant().is_some() { (b, a) } else { (a, b) };
    let (in_a, in_b) = (changing(a), changing(b));
    let (sample, changes) = match op {
        Binary::And => (a.low & b.low, (in_a | in_b) & (a.low | in_a) & (b.low | in_b)),
        Binary::Or => (a.low | b.low, (in_a | in_b) & (!a.low | in_a) & (!b.low | in_b)),
        _ => (a.low ^ b.low, in_a | in_b),
    };
    let disturbed = if op == Binary::And { !b.low } else { b.low };
    if in_b == 0 && in_a & disturbed == 0 {
        return a.moved_to(sample);
    }
    if changes == 0 {
        return Some(Interval::between(sample, sample));
    }
    let (low, high) = match changes {
        0.. => (sample & !changes, sample | changes),
        _ => (ty.min(), ty.max() as i128),
    };
    Some(Interval::congruent(low, high, sample, 1 << changes.trailing_zeros()))
}
