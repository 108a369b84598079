//! The functions of number theory that a game file's expressions may call.

use num_integer::Integer;

use crate::support::primes::is_prime;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberFunction {
    IsPrime,
    Gcd,
    Popcount,
    /// Rounded down.
    Log2,
}

impl NumberFunction {
    /// The function, and how many operands it takes.
    pub fn named(name: &str) -> Option<(Self, usize)> {
        Some(match name {
            "is_prime" => (Self::IsPrime, 1),
            "gcd" => (Self::Gcd, 2),
            "popcount" => (Self::Popcount, 1),
            "log2" => (Self::Log2, 1),
            _ => return None,
        })
    }

    /// `None` where it has no value. Only `gcd` reads `b`.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::IsPrime => Some(u64::try_from(a).is_ok_and(is_prime).into()),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Popcount => (a >= 0).then(|| a.count_ones().into()),
            Self::Log2 => a.checked_ilog2().map(i64::from),
        }
    }
}
