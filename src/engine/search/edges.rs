//! The inputs that are worth trying before any random one.

use std::collections::BTreeSet;

use crate::model::{Cell, Domain, Input, Landmarks, Point};
use crate::problem::Space;
use crate::support::primes::{awkward_multiples, hardest_to_factor};

const MOST_BESIDE_THE_LARGEST: usize = 8;
const MOST_NUMBERS: usize = 300;
const MOST_COMBINATIONS: usize = 4096;

/// The same few places in every parameter: each limit and its neighbour.
fn anchors(over: &Domain) -> [Point; 4] {
    let nudged = |corner: Point, by: i64| {
        over.clamp(
            &corner.iter().map(|value| value.saturating_add_signed(by)).collect::<Input>().point(),
        )
    };
    [over.low(), nudged(over.low(), 1), nudged(over.high(), -1), over.high()]
}

/// Sets one parameter at a time to each of its `values`, with the others at an anchor or at 0.
fn crossed(space: &Space, values: impl Fn(usize) -> Vec<u64>) -> Vec<Input> {
    let (over, mut inputs) = (&space.over, Vec::new());
    let anchors = [&anchors(over)[..], &[space.schema.biases().simplest(over)]].concat();
    for at in 0..over.parameters() {
        for value in values(at).into_iter().filter(|value| over.range(at).contains(value)) {
            inputs.extend(anchors.iter().map(|anchor| Input::from(anchor.with(at, value))));
        }
    }
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

/// Every parameter at one limit or the other, the smallest first.
pub(crate) fn limits(over: &Domain) -> Vec<Input> {
    let step = (0..over.parameters()).map(|at| (over.high()[at] - over.low()[at]).max(1)).collect();
    Cell { low: over.low(), high: over.high(), step }.inputs().collect()
}

/// The largest case first, then those with a parameter one lower or hard to factor. A shortcut
/// that makes one of them quick is unlikely to serve them all.
pub(crate) fn largest_of_each_kind(over: &Domain) -> Vec<Input> {
    let [_, _, below, high] = anchors(over);
    let mut inputs = limits(&Domain::between(below, high));
    inputs.reverse();
    inputs.truncate(MOST_BESIDE_THE_LARGEST);
    for at in 0..over.parameters() {
        let primes =
            hardest_to_factor(high[at]).into_iter().filter(|it| over.range(at).contains(it));
        inputs.extend(
            primes.flat_map(|prime| [high, below].map(|it| Input::from(it.with(at, prime)))),
        );
    }
    let mut seen = BTreeSet::new();
    inputs.retain(|input| seen.insert(input.clone()));
    inputs
}

/// So many cases from the largest down, which differ in every parameter if the limits allow.
pub(crate) fn downwards(over: &Domain, count: usize) -> Vec<Input> {
    // Each parameter falls at its own pace, so that all parities meet.
    let value = |step: u128, at: usize| {
        over.high()[at] - ((step + if at > 0 { step >> at } else { 0 }) % over.width(at)) as u64
    };
    (0..count as u128)
        .map(|step| (0..over.parameters()).map(|at| value(step, at)).collect())
        .collect()
}

pub(super) fn corners(space: &Space) -> Vec<Input> {
    let limits = |at: usize| anchors(&space.over).map(|anchor| anchor[at]);
    crossed(space, |at| [&limits(at)[..], &space.with_either_sign(at, [0, 1])].concat())
}

/// Powers of two and of ten, their neighbours, and the next change of verdict after each.
pub(super) fn round_numbers(space: &Space) -> Vec<Input> {
    let powers = (0..64).map(|bits| 1 << bits).chain((0..20).map(|digits| 10u64.pow(digits)));
    let run_end = |value| space.landmarks.map(|marks| (marks.run_end)(value));
    let centres = powers.flat_map(|power| [Some(power), run_end(power)]).flatten();
    let values: Vec<u64> =
        centres.flat_map(|centre| [-1, 0, 1].map(|by| centre.saturating_add_signed(by))).collect();
    crossed(space, |at| space.with_either_sign(at, values.clone()))
}

/// Each parameter at the values that are hardest to factor, also once a small factor is taken out.
pub(super) fn hard_to_factor(space: &Space) -> Vec<Input> {
    crossed(space, |at| {
        let most = space.schema.fields[at].bias().magnitude(space.over.high()[at]);
        space.with_either_sign(at, (1..=4).flat_map(|factor| awkward_multiples(factor, most)))
    })
}

/// Each of these numbers and its neighbours, and then the numbers in several parameters at once.
pub(super) fn around(space: &Space, numbers: &BTreeSet<u64>) -> Vec<Input> {
    let near = |number: &u64| [-1, 0, 1].map(|by| number.saturating_add_signed(by));
    // The largest are the least likely to be tried by chance.
    let values: Vec<u64> = numbers.iter().rev().take(MOST_NUMBERS).flat_map(near).collect();
    let mut together = vec![space.schema.biases().simplest(&space.over)];
    for at in 0..space.over.parameters() {
        let within = space.with_either_sign(at, values.clone()).into_iter();
        let each = MOST_COMBINATIONS.isqrt().min(MOST_COMBINATIONS / together.len());
        let longer =
            within.take(each).flat_map(|it| together.iter().map(move |to| to.with(at, it)));
        together = longer.chain(together.first().copied()).collect();
    }
    crossed(space, |at| space.with_either_sign(at, values.clone()))
        .into_iter()
        .chain(together.into_iter().map(Input::from))
        .collect()
}

/// The inputs on both sides of each change of verdict, in ascending order.
pub(super) fn changes(over: &Domain, landmarks: Landmarks) -> impl Iterator<Item = Input> + use<> {
    let high = over.high()[0];
    let next = move |&value: &u64| match (landmarks.run_end)(value) {
        end if end > value => Some(end),
        end => end.checked_add(1),
    };
    let values = std::iter::successors(Some(over.low()[0]), next);
    values.take_while(move |&value| value <= high).map(|value| Input::new(&[value]))
}
