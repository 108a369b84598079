//! Solves `3k(k+1)/2 >= n` for the last round `k`.

use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    // 24n passes 64 bits well inside the full limits.
    let n = bricks as u128;
    let round = ((9 + 24 * (n - 1)).isqrt() - 3) / 6 + 1;
    let left = n - 3 * round * (round - 1) / 2;
    if left <= round { Player::First } else { Player::Second }
}
