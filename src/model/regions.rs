//! Sets of inputs on which a game's rules give one verdict: what a proof starts from.

use super::{Cell, Domain, Player};

/// Splits a game's full limits, each case into exactly one region.
#[derive(Debug, Clone)]
pub(crate) struct Regions {
    /// Why each region has its verdict, naming any theorem that it rests on.
    pub argument: String,
    pub shape: Shape,
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    Classes(Vec<(Cell, Player)>),
    /// For one parameter: stretches that follow each other in this order, for `t` = 0, 1, 2, …
    Stretches(Vec<Stretch>),
}

/// The inputs `first(t)..=last(t)`. Each is `[c, b, a]` for `c + bt + at²`, and grows with `t`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch {
    pub first: [i128; 3],
    pub last: [i128; 3],
    pub winner: Player,
}

impl Stretch {
    pub fn ends(&self, t: u64) -> (i128, i128) {
        let t = i128::from(t);
        let value = |[c, b, a]: [i128; 3]| c + t * (b + t * a);
        (value(self.first), value(self.last))
    }
}

/// For one parameter: each verdict `from` here on follows from the `window` before it, always by
/// the same rule, and so does each Grundy value. Where a heap `splits`, a Grundy value follows from
/// all before it, and the `window` is the most that a move takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub from: usize,
    pub window: usize,
    pub splits: bool,
}

/// For a one-parameter game whose verdict holds for long runs of inputs.
#[derive(Clone, Copy)]
pub(crate) struct Landmarks {
    /// The last input of the run that holds the given one.
    pub run_end: fn(u64) -> u64,
    /// What the game calls the first and the last input of a run.
    pub names: [&'static str; 2],
}

/// The longest preperiod and period, together, that become regions.
const MAX_CLASSES: usize = 1 << 17;

impl Regions {
    /// For a one-parameter game whose `winners`, listed from `limits.low()`, are a preperiod
    /// followed by one `period` that repeats for ever.
    pub fn periodic(
        limits: &Domain,
        winners: &[Player],
        period: usize,
        argument: String,
    ) -> Option<Self> {
        if winners.len() > MAX_CLASSES {
            return None;
        }
        let preperiod = winners.len() - period;
        let classes = limits.points().zip(winners).enumerate().map(|(at, (first, &winner))| {
            let onwards = Cell::from(Domain::between(first, limits.high())).every(0, period as u64);
            (if at < preperiod { Cell::single(first) } else { onwards }, winner)
        });
        Some(Self { argument, shape: Shape::Classes(classes.collect()) })
    }
}
