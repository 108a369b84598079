//! A tower is a nim heap of its prime factors; the sum of the towers is their XOR.

use crate::model::Player;

/// So many heights are sieved at once.
const SEGMENT: u64 = 1 << 20;
/// A sweep asks about a segment this often in a row, and samples do not.
const ASKS_BEFORE_SIEVING: u32 = 1000;

#[derive(Default)]
pub struct Sieve {
    /// The counts of prime factors in one segment, from its first height.
    counts: Vec<u8>,
    first: u64,
    /// The first height of the last segment that was not at hand, and how often in a row it was not.
    wanted: (u64, u32),
}

pub fn winner(sieve: &mut Sieve, towers: u64, height: u64) -> Player {
    Player::first_if(nim_value(sieve, towers, height) != 0)
}

pub fn nim_value(sieve: &mut Sieve, towers: u64, height: u64) -> u32 {
    let sieved = sieve.counts.get(height.wrapping_sub(sieve.first) as usize).copied();
    let value = sieved.map_or_else(|| sieve.missed(height), u32::from);
    xor_of_copies(value, towers)
}

/// By doubling, since there may be 2^64 - 1 towers.
fn xor_of_copies(value: u32, copies: u64) -> u32 {
    let (mut total, mut group, mut groups) = (0, value, copies);
    while groups > 0 && group != 0 {
        if groups & 1 == 1 {
            total ^= group;
        }
        group ^= group;
        groups >>= 1;
    }
    total
}

impl Sieve {
    #[cold]
    fn missed(&mut self, height: u64) -> u32 {
        let first = height - height % SEGMENT;
        self.wanted = (first, if self.wanted.0 == first { self.wanted.1 + 1 } else { 1 });
        if self.wanted.1 == ASKS_BEFORE_SIEVING {
            (self.first, self.counts) = (first, counts_from(first));
        }
        prime_factors(height)
    }
}

fn counts_from(first: u64) -> Vec<u8> {
    let end = first + SEGMENT;
    let (mut counts, mut products) = (vec![0; SEGMENT as usize], vec![1; SEGMENT as usize]);
    for prime in (2..=end.isqrt()).filter(|&number| prime_factors(number) == 1) {
        let mut power = prime;
        while power < end {
            let mut at = (first.max(1).next_multiple_of(power) - first) as usize;
            while at < counts.len() {
                counts[at] += 1;
                products[at] *= prime;
                at += power as usize;
            }
            power *= prime;
        }
    }
    // What the small primes leave of a height is one large prime.
    for (at, product) in products.into_iter().enumerate() {
        counts[at] += u8::from(product < first + at as u64);
    }
    counts
}

/// Counted with repeats.
fn prime_factors(height: u64) -> u32 {
    let mut rest = height;
    let mut factors = 0;
    let mut divisor = 2;
    while divisor * divisor <= rest {
        if rest.is_multiple_of(divisor) {
            rest /= divisor;
            factors += 1;
        } else {
            divisor += 1;
        }
    }
    factors + u32::from(rest > 1)
}
