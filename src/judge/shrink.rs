//! Walks a failing input down to a smaller one that also fails.

use crate::model::{Domain, Input, Landmarks};

const MAX_TRIES: usize = 20_000;
/// Failures often recur with a short period, which halving steps over.
const NEIGHBOURS: u64 = 64;

/// Asks `fails` only about smaller inputs of the domain. The result is small, not always smallest.
pub(crate) fn shrink(
    failing: &Input,
    domain: &Domain,
    landmarks: Option<Landmarks>,
    mut fails: impl FnMut(&Input) -> bool,
) -> Input {
    let mut failing = failing.point();
    let mut tries = 0..MAX_TRIES;
    loop {
        let current = failing;
        let smaller = (0..current.len()).flat_map(|at| {
            let values = smaller_values(current[at], domain.low()[at], landmarks);
            values.map(move |value| current.with(at, value))
        });
        match smaller.zip(&mut tries).find(|(input, _)| fails(&Input::from(*input))) {
            Some((input, _)) => failing = input,
            None => return failing.into(),
        }
    }
}

/// Values in `low..value`, the boldest first.
pub(super) fn smaller_values(
    value: u64,
    low: u64,
    landmarks: Option<Landmarks>,
) -> impl Iterator<Item = u64> {
    let room = value - low;
    let lowest = (0..room.min(8)).map(move |offset| low + offset);
    let halving = (1..u64::BITS).map(move |halvings| room >> halvings).take_while(|&step| step > 0);
    let jumps = halving.flat_map(move |step| {
        let landing = value - step;
        let run_end = landmarks.map(|marks| (marks.run_end)(landing));
        let edges = run_end.into_iter().flat_map(|end| [end, end.saturating_add(1)]);
        [landing, landing + 1].into_iter().chain(edges)
    });
    let neighbours = (1..=room.min(NEIGHBOURS)).rev().map(move |step| value - step);
    lowest.chain(jumps).chain(neighbours).filter(move |&smaller| smaller < value)
}
