//! A tower is a nim heap of its prime factors; the sum of the towers is their XOR.

use crate::game::Player;

pub fn winner(towers: u64, height: u64) -> Player {
    Player::first_if(nim_value(towers, height) != 0)
}

pub fn nim_value(towers: u64, height: u64) -> u32 {
    xor_of_copies(prime_factors(height), towers)
}

/// Counted with repeats.
pub fn prime_factors(height: u64) -> u32 {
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

/// By doubling, since there may be 2^64 - 1 towers.
fn xor_of_copies(value: u32, copies: u64) -> u32 {
    let mut total = 0;
    let mut group = value;
    for bit in 0..u64::BITS {
        if copies >> bit & 1 == 1 {
            total ^= group;
        }
        group ^= group;
    }
    total
}
