//! The range that holds every value of limits which depend on earlier parameters.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use crate::problem::Extent;

/// The most boxes of earlier parameters that are halved in search of one end.
const MOST_HALVINGS: usize = 1 << 14;

/// Nothing if the extent is seen to be always empty. The range is never too narrow, which would
/// leave legal cases unchecked. It may be too wide, which only adds cases that are not legal.
pub fn hull(extent: &Extent, earlier: &[RangeInclusive<u64>]) -> Option<RangeInclusive<u64>> {
    let low = -greatest(extent, earlier, |[low, _]| -low)?;
    let high = greatest(extent, earlier, |[_, high]| high)?;
    Some(low as u64..=high as u64)
}

/// By branch and bound: the box with the greatest bound is halved until it is a single point.
fn greatest(
    extent: &Extent,
    earlier: &[RangeInclusive<u64>],
    score: fn([i128; 2]) -> i128,
) -> Option<i128> {
    // Of boxes with equal bounds, the one that was halved most often is the nearest to a point.
    let entry = |depth: usize, ends: Vec<[u64; 2]>| {
        let ranges = Vec::from_iter(ends.iter().map(|&[low, high]| low..=high));
        Some((score(extent.bounds(&ranges)?), depth, ends))
    };
    let whole = earlier.iter().map(|range| [*range.start(), *range.end()]).collect();
    let mut open = BinaryHeap::from_iter(entry(0, whole));
    for _ in 0..MOST_HALVINGS {
        let (bound, depth, ends) = open.pop()?;
        let Some(at) = widest(extent, &ends) else { return Some(bound) };
        let [low, high] = ends[at];
        for half in [[low, low.midpoint(high)], [low.midpoint(high) + 1, high]] {
            open.extend(entry(depth + 1, [&ends[..at], &[half], &ends[at + 1..]].concat()));
        }
    }
    open.pop().map(|(bound, ..)| bound)
}

/// Of the parameters that the extent names, unless each has a single value.
fn widest(extent: &Extent, ends: &[[u64; 2]]) -> Option<usize> {
    let varying = (0..ends.len()).filter(|&at| extent.uses(at) && ends[at][0] < ends[at][1]);
    varying.max_by_key(|&at| ends[at][1] - ends[at][0])
}
