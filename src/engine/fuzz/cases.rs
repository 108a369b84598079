//! Turns a fuzzer's bytes into inputs that lie where a game's verdict changes.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::game::{Game, Input};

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

/// A case within the game's full limits.
pub(crate) fn input(game: &Game, bytes: &mut Unstructured<'_>) -> Result<Input> {
    let value = |_| {
        let (at_the_runs_end, nudge) = (bytes.arbitrary()?, *bytes.choose(&[0, 1, -1, 0, 2, -2])?);
        let value = Number::arbitrary(bytes)?.value();
        let landmarks = game.landmarks.filter(|_| at_the_runs_end);
        Ok(landmarks.map_or(value, |marks| (marks.run_end)(value)).saturating_add_signed(nudge))
    };
    let values: Input = game.parameters.iter().map(value).collect::<Result<_>>()?;
    Ok(game.full_limits.clamp(&values))
}
