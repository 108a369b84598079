//! Turns a fuzzer's bytes into inputs that lie where a game's verdict changes.

use std::ops::RangeInclusive;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::catalog::Game;
use crate::model::{Budget, Domain, Input, Point};

#[derive(Arbitrary)]
enum Number {
    Small(u8),
    /// Its bytes stand in the fuzzer's input as they are, so a traced comparison can fill them in.
    Exact(u64),
    OfAnyLength {
        halvings: u8,
        value: u64,
    },
    PowerOfTwo(u8),
    PowerOfTen(u8),
    Largest,
}

impl Number {
    fn value(&self) -> u64 {
        match *self {
            Self::Small(value) => value.into(),
            Self::Exact(value) => value,
            Self::OfAnyLength { halvings, value } => value >> (halvings % 64),
            Self::PowerOfTwo(power) => 1 << (power % 64),
            Self::PowerOfTen(power) => 10u64.pow(u32::from(power) % 20),
            Self::Largest => u64::MAX,
        }
    }
}

/// A number for each parameter, within no limits yet.
fn numbers(game: &Game, bytes: &mut Unstructured<'_>) -> Result<Point> {
    let value = |_| {
        let (at_the_runs_end, nudge) = (bytes.arbitrary()?, *bytes.choose(&[0, 1, -1, 0, 2, -2])?);
        let value = Number::arbitrary(bytes)?.value();
        let landmarks = if at_the_runs_end { game.landmarks } else { None };
        Ok(landmarks.map_or(value, |marks| (marks.run_end)(value)).saturating_add_signed(nudge))
    };
    game.parameters.iter().map(value).collect()
}

/// A number past the limits becomes the nearest limit. The library's `arbitrary_input` is this, and
/// its users' stored bytes must go on giving the same inputs, so it cannot fold as the next does.
pub(crate) fn input(game: &Game, over: &Domain, bytes: &mut Unstructured<'_>) -> Result<Input> {
    let mut values = numbers(game, bytes)?;
    for at in (0..values.len()).filter(|&at| game.biases[at].is_signed()) {
        let sign = if bytes.arbitrary()? { -1 } else { 1 };
        values[at] = game.biases[at].nearest(sign * i128::from(values[at]));
    }
    let values = over.clamp(&values);
    let seed = || bytes.arbitrary().unwrap_or_default();
    let input = game.space(*over).legal_or_drawn(values, seed, &Budget::unlimited());
    input.ok_or(arbitrary::Error::IncorrectFormat)
}

/// For whowins's own targets, within the full limits. Where those are narrow, most numbers are past
/// them; folded back in, they reach every case and not only the largest.
pub(crate) fn folded_input(game: &Game, bytes: &mut Unstructured<'_>) -> Result<Input> {
    let fold = |(&value, range): (&u64, RangeInclusive<u64>)| match range.into_inner() {
        (low, high) if high < value && value < u64::MAX => low + value % (high - low + 1),
        (low, high) => value.clamp(low, high),
    };
    Ok(numbers(game, bytes)?.iter().zip(game.full_limits.ranges()).map(fold).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::selftest::random_ir::for_each_seed;

    #[test]
    fn every_case_of_narrow_limits_is_soon_drawn() {
        let mut game = crate::games::stones();
        game.problem.full_limits = Domain::new(&[300..=499]);
        let mut drawn = BTreeSet::new();
        for_each_seed(10_000, |_, bytes| _ = drawn.insert(folded_input(&game, bytes).unwrap()[0]));
        assert_eq!(drawn, BTreeSet::from_iter(300..=499));
    }
}
