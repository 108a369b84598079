//! Exact results by instructions that vectors have, and that are quick.

/// The magnitude below which integers are converted and divided in doubles.
pub const SMALL: u128 = 1 << 50;
/// In the doubles around this one, the last bit counts ones.
const PIVOT: f64 = (3u64 << 51) as f64;

/// The divisors that [`divided_by`] takes.
pub const SHORT_DIVISORS: std::ops::Range<f64> = 1.0..1e6;

#[inline(always)]
pub fn shifted(a: i64, count: u32) -> i64 {
    (a as u64).wrapping_shr(count) as i64
}

#[inline(always)]
pub fn small_to_float(a: i64) -> f64 {
    float(a.wrapping_add(bits(PIVOT))) - PIVOT
}

#[inline(always)]
pub fn small_to_int(a: f64) -> i64 {
    whole_to_int(a.trunc())
}

#[inline(always)]
fn whole_to_int(a: f64) -> i64 {
    bits(a + PIVOT).wrapping_sub(bits(PIVOT))
}

#[inline(always)]
pub fn small_div(a: i64, b: i64) -> i64 {
    small_to_int(small_to_float(a) / small_to_float(b))
}

/// The root in doubles is never too small, and at most one too great.
#[inline(always)]
pub fn isqrt(a: i64) -> i64 {
    let root = small_to_int((a as f64).sqrt());
    root.wrapping_sub((root.wrapping_mul(root) > a).into())
}

#[inline(always)]
pub fn float(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

#[inline(always)]
pub fn bits(float: f64) -> i64 {
    float.to_bits() as i64
}

/// For `a` that is [`SMALL`] and not negative. Adding a half puts the true quotient `1/2b` from any
/// integer, and two roundings move it by half of that at most.
#[inline(always)]
pub fn small_div_by(a: i64, b: i64) -> i64 {
    small_to_int((small_to_float(a) + 0.5) * (1.0 / b as f64))
}

/// For the same `a`. The product and the difference are whole and small, and so exact.
#[inline(always)]
pub fn small_rem_by(a: i64, b: i64) -> i64 {
    let (a, b) = (small_to_float(a), b as f64);
    whole_to_int(a - ((a + 0.5) * (1.0 / b)).trunc() * b)
}

/// `a / b`, rounded as division rounds it, for a whole short `b` and an `a` far from zero and
/// infinity. The remainder of the guess is exact, so the corrected sum is within 2^-51 last places
/// of the quotient, and that is at least `1/2b` last places from any tie.
#[inline(always)]
pub fn divided_by(a: f64, b: f64) -> f64 {
    let reciprocal = 1.0 / b;
    let guess = a * reciprocal;
    guess.mul_add(-b, a).mul_add(reciprocal, guess)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selftest::random_ir::for_each_seed;

    #[test]
    fn each_shortcut_equals_the_plain_operation_where_rounding_is_closest() {
        for_each_seed(100_000, |_, bytes| {
            let mut up_to = |most: i64| {
                let bits = bytes.int_in_range(0..=most.ilog2()).unwrap();
                bytes.int_in_range(1..=most >> bits).unwrap()
            };
            let (small, short) = (SMALL as i64 - 2, up_to(SHORT_DIVISORS.end as i64 - 1));
            let (root, divisor) = (up_to(i64::MAX.isqrt()), up_to(small));
            let multiple = up_to(small / divisor) * divisor;
            let tie = (i128::from(up_to(1 << 52)) * 2 + (1 << 53) - 1) * i128::from(short);
            for near in -1..=1 {
                assert_eq!(isqrt(root * root + near), (root * root + near).isqrt());
                assert_eq!(small_div(-multiple - near, divisor), (-multiple - near) / divisor);
                assert_eq!(small_div_by(multiple + near, divisor), (multiple + near) / divisor);
                assert_eq!(small_rem_by(multiple + near, divisor), (multiple + near) % divisor);
                let a = float(bits(tie as f64) + near);
                assert_eq!(divided_by(a, short as f64), a / short as f64);
            }
        });
    }
}
