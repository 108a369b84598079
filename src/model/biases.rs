//! The bias of each parameter of a game, by which its inputs have values and an order.

use std::ops::Index;

use super::{Bias, Domain, Input, MAX_PARAMETERS, Point};

/// One for each parameter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Biases([Bias; MAX_PARAMETERS]);

impl Biases {
    pub const NONE: Self = Self([Bias::NONE; MAX_PARAMETERS]);

    pub fn has_signed(&self) -> bool {
        *self != Self::NONE
    }

    /// The input with each number as its [`Bias::rank`]. Such inputs compare as "smallest" means.
    pub fn ranked(&self, input: &Input) -> Input {
        self.changed(input, Bias::rank)
    }

    pub fn of_ranked(&self, ranked: &Input) -> Input {
        self.changed(ranked, Bias::of_rank)
    }

    /// The parameters in order, each list as all its items, and a negative number in two's
    /// complement: what a Rust function is given.
    pub fn words(&self, input: &Input) -> Vec<u64> {
        self.changed(input, |bias, held| bias.value(held) as u64).words().into_owned()
    }

    fn changed(&self, input: &Input, change: fn(Bias, u64) -> u64) -> Input {
        if !self.has_signed() {
            return input.clone();
        }
        input.mapped(
            |at, number| if self[at].is_signed() { change(self[at], number) } else { number },
        )
    }

    pub fn simplest(&self, domain: &Domain) -> Point {
        (0..domain.parameters()).map(|at| self[at].simplest(&domain.range(at))).collect()
    }

    /// The cases that are at most `side` from the simplest in each parameter.
    pub fn cube(&self, domain: &Domain, side: u64) -> Domain {
        let ranges = (0..domain.parameters()).map(|at| self[at].near_zero(&domain.range(at), side));
        Domain::new(&Vec::from_iter(ranges))
    }

    /// The largest [`cube`](Self::cube) that has at most `most` cases.
    pub fn corner(&self, domain: &Domain, most: u128) -> Domain {
        let grow = |side: u64, bit: u32| match side | 1 << bit {
            longer if self.cube(domain, longer).cases() <= most => longer,
            _ => side,
        };
        self.cube(domain, (0..u64::BITS).rev().fold(0, grow))
    }
}

impl FromIterator<Bias> for Biases {
    fn from_iter<I: IntoIterator<Item = Bias>>(biases: I) -> Self {
        let mut biases = biases.into_iter();
        Self(std::array::from_fn(|_| biases.next().unwrap_or_default()))
    }
}

/// Past the parameters, as for a game's state, there is none.
impl Index<usize> for Biases {
    type Output = Bias;

    #[inline]
    fn index(&self, parameter: usize) -> &Bias {
        self.0.get(parameter).unwrap_or(&Bias::NONE)
    }
}
