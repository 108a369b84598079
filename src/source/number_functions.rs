//! The functions of number theory that a game file's expressions may call.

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
}
