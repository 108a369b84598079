//! The inputs that are worth trying before any random one.

use crate::game::{Domain, Input, Landmarks};

/// The smallest cube at the domain's low corner that holds this many cases, or all of them.
pub(super) fn smallest(over: &Domain, cases: u128) -> Vec<Input> {
    let cube = |side: u64| {
        let far: Input = over.low().iter().map(|low| low.saturating_add(side)).collect();
        Domain::between(over.low(), over.clamp(&far))
    };
    let enough = (0..).map(cube).find(|cube| cube.cases() >= cases.min(over.cases()));
    enough.into_iter().flat_map(|cube| cube.inputs()).collect()
}

/// The same few places in every parameter: each limit and its neighbour.
fn anchors(over: &Domain) -> [Input; 4] {
    let nudged = |corner: Input, by: i64| {
        over.clamp(&corner.iter().map(|value| value.saturating_add_signed(by)).collect::<Input>())
    };
    [over.low(), nudged(over.low(), 1), nudged(over.high(), -1), over.high()]
}

/// Sets one parameter at a time to each of its `values`, with the others at an anchor.
fn crossed(over: &Domain, values: impl Fn(usize) -> Vec<u64>) -> Vec<Input> {
    let mut inputs = Vec::new();
    for at in 0..over.parameters() {
        for value in values(at).into_iter().filter(|value| over.range(at).contains(value)) {
            inputs.extend(anchors(over).map(|anchor| anchor.with(at, value)));
        }
    }
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

pub(super) fn corners(over: &Domain) -> Vec<Input> {
    crossed(over, |at| anchors(over).map(|anchor| anchor[at]).to_vec())
}

/// Powers of two and of ten, their neighbours, and the next change of verdict after each.
pub(super) fn round_numbers(over: &Domain, landmarks: Option<Landmarks>) -> Vec<Input> {
    let powers = (0..64).map(|bits| 1 << bits).chain((0..20).map(|digits| 10u64.pow(digits)));
    let run_end = |value| landmarks.map(|marks| (marks.run_end)(value));
    let centres = powers.flat_map(|power| [Some(power), run_end(power)]).flatten();
    let values: Vec<u64> =
        centres.flat_map(|centre| [-1, 0, 1].map(|by| centre.saturating_add_signed(by))).collect();
    crossed(over, |_| values.clone())
}
