//! A proptest strategy that favours small values, changes of verdict and powers of two.

use std::ops::RangeInclusive;

use proptest::prelude::*;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::model::Landmarks;

pub(super) fn value(
    range: RangeInclusive<u64>,
    landmarks: Option<Landmarks>,
) -> impl Strategy<Value = u64> {
    let (low, high) = range.into_inner();
    let room = high - low;
    // As many values of each length in bits: a uniform draw is almost never small.
    let log_uniform = (0..=room, 0..=room.checked_ilog2().unwrap_or(0))
        .prop_map(move |(offset, halvings)| low + (offset >> halvings));
    let run_end = move |value| landmarks.map_or(value, |marks| (marks.run_end)(value));
    let near = |centre: BoxedStrategy<u64>| {
        (centre, -1..=1i64).prop_map(|(centre, by)| centre.saturating_add_signed(by))
    };
    let power_of_two = log_uniform.clone().prop_map(|value| 1 << value.max(1).ilog2());
    prop_oneof![
        2 => low..=low + room.min(16),
        1 => high - room.min(16)..=high,
        1 => low..=high,
        1 => near(power_of_two.boxed()),
        2 => log_uniform.clone(),
        4 => near(log_uniform.prop_map(run_end).boxed()),
    ]
    .prop_map(move |value| value.clamp(low, high))
}

pub(super) fn runner(seed: u64) -> TestRunner {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let config = Config { failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &key))
}
