//! Bounds the operations on an integer type, faults included. `None` is "nothing is known".

use super::table::{Bound, Bounded, Risk, always};
use super::{Interval, bits, floats};
use crate::ir::{Binary, Overflow, Type, Unary};
use crate::model::Answer;

fn safe(interval: Interval) -> Option<Bounded> {
    Some((interval.into(), Risk::Never))
}

/// For an operation that may fault, and otherwise has a result from `low` to `high`.
fn risky(low: i128, high: i128, ty: Type) -> Option<Bounded> {
    let with_zero = Interval::between(low.clamp(ty.min(), 0), high.clamp(0, greatest(ty)));
    Some((with_zero.into(), Risk::Maybe))
}

fn greatest(ty: Type) -> i128 {
    i128::try_from(ty.max()).unwrap_or(i128::MAX)
}

pub(super) fn cast(a: Interval, to: Type, overflow: Overflow) -> Bounded {
    let rounded = |a: i128| if to == Type::F32 { f64::from(a as f32) } else { a as f64 };
    if to.is_float() {
        return (floats::between(rounded(a.low), rounded(a.high)), Risk::Never);
    }
    fit(a, to, overflow)
}

pub(super) fn unary(op: Unary, overflow: Overflow, ty: Type, a: Interval) -> Option<Bounded> {
    let result = match op {
        Unary::Abs if a.low >= 0 => a,
        Unary::Abs if a.high > 0 => {
            let both = a.hull(a.negated()?);
            Interval::congruent(0, both.high, both.low, both.stride)
        }
        Unary::Neg | Unary::Abs => a.negated()?,
        Unary::Not if ty == Type::U128 => return None,
        Unary::Not => Interval::between(ty.wrap(-1).0, ty.wrap(-1).0).minus(a)?,
        Unary::Isqrt | Unary::Popcount if a.high < 0 => return Some(always(Answer::Crash)),
        Unary::Isqrt if a.low < 0 => return risky(0, a.high.isqrt(), ty),
        Unary::Isqrt => Interval::between(a.low.isqrt(), a.high.isqrt()),
        Unary::Popcount if a.low < 0 => return risky(0, bit_length(a.high), ty),
        Unary::Popcount => Interval::between(0, bit_length(a.high)),
        Unary::Log2 if a.high < 1 => return Some(always(Answer::Crash)),
        Unary::Log2 if a.low < 1 => return risky(0, a.high.ilog2().into(), ty),
        Unary::Log2 => Interval::between(a.low.ilog2().into(), a.high.ilog2().into()),
        Unary::IsPrime => Interval::between(0, 1),
        _ => return None,
    };
    Some(fit(result, ty, overflow))
}

fn bit_length(natural: i128) -> i128 {
    (i128::BITS - natural.leading_zeros()).into()
}

pub(super) fn binary(
    op: Binary,
    overflow: Overflow,
    ty: Type,
    a: Interval,
    b: Interval,
) -> Option<Bounded> {
    let result = match op {
        Binary::Add => a.plus(b)?,
        Binary::Sub => a.minus(b)?,
        Binary::Mul => match a.times(b) {
            Some(product) => product,
            None => return huge_product(overflow, ty, a, b),
        },
        Binary::Div | Binary::Rem if b.constant() == Some(0) => return Some(always(Answer::Crash)),
        Binary::Div if b.straddles(0) => {
            let most = i128::try_from(a.magnitude()).ok()?;
            return risky(-most, most, ty);
        }
        Binary::Div => a.divided(b)?,
        Binary::Rem if b.straddles(0) || (a.low == ty.min() && b.straddles(-1)) => {
            let most = (b.magnitude() - 1) as i128;
            return risky(a.low.max(-most), a.high.min(most), ty);
        }
        Binary::Rem => a.remainder(b)?,
        Binary::Min | Binary::Max => extreme(op == Binary::Min, a, b),
        Binary::And | Binary::Or | Binary::Xor => return safe(bits::bitwise(op, ty, a, b)?),
        Binary::Shl | Binary::ShlExact | Binary::Shr | Binary::MulPow2 => {
            return shift(op, overflow, ty, a, b);
        }
        Binary::Gcd => return risky(0, a.magnitude().max(b.magnitude()).try_into().ok()?, ty),
    };
    Some(fit(result, ty, overflow))
}

/// What the type makes of these mathematical results.
fn fit(result: Interval, ty: Type, overflow: Overflow) -> Bounded {
    let (min, max) = (ty.min(), greatest(ty));
    let (low, high) = (result.low.clamp(min, max), result.high.clamp(min, max));
    match overflow {
        _ if (low, high) == (result.low, result.high) => (result.into(), Risk::Never),
        Overflow::Fault if result.high < min || result.low > max => always(Answer::Overflow),
        Overflow::Fault => (Interval::between(low.min(0), high.max(0)).into(), Risk::Maybe),
        Overflow::Saturate => (Interval::between(low, high).into(), Risk::Never),
        Overflow::Wrap if ty == Type::U128 => (Bound::Unknown, Risk::Never),
        Overflow::Wrap => {
            let in_one_piece = result.moved_to(ty.wrap(result.low).0).filter(|all| all.high <= max);
            let scattered = || with_low_bits(ty, result.low, result.stride.trailing_zeros());
            (in_one_piece.unwrap_or_else(scattered).into(), Risk::Never)
        }
    }
}

/// The values of a type narrower than 128 bits that share their `count` lowest bits with `sample`.
fn with_low_bits(ty: Type, sample: i128, count: u32) -> Interval {
    Interval::congruent(ty.min(), greatest(ty), sample, 1 << count.min(ty.bits()))
}

/// A product that passes `i128` somewhere.
fn huge_product(overflow: Overflow, ty: Type, a: Interval, b: Interval) -> Option<Bounded> {
    let least = |a: Interval| 0.clamp(a.low, a.high).unsigned_abs();
    let never_fits = least(a).checked_mul(least(b)).is_none_or(|least| least > ty.max() | 1 << 127);
    match overflow {
        Overflow::Fault if never_fits => Some(always(Answer::Overflow)),
        Overflow::Wrap if ty.bits() < 128 => {
            let zeros = |a: Interval| a.low.trailing_zeros().min(a.stride.trailing_zeros());
            let kept = |a: Interval, b: Interval| a.stride.trailing_zeros() + zeros(b);
            safe(with_low_bits(ty, a.low.wrapping_mul(b.low), kept(a, b).min(kept(b, a))))
        }
        _ => None,
    }
}

fn extreme(least: bool, a: Interval, b: Interval) -> Interval {
    let (lower, upper) = if a.low <= b.low { (a, b) } else { (b, a) };
    if lower.high <= upper.low {
        return if least { lower } else { upper };
    }
    if least {
        Interval::between(lower.low, a.high.min(b.high))
    } else {
        Interval::between(upper.low, a.high.max(b.high))
    }
}

fn shift(
    op: Binary,
    overflow: Overflow,
    ty: Type,
    a: Interval,
    count: Interval,
) -> Option<Bounded> {
    let bits = i128::from(ty.bits());
    let count = match overflow {
        _ if count.low >= 0 && count.high < bits => count,
        Overflow::Fault if count.high < 0 || count.low >= bits => {
            return Some(always(Answer::Overflow));
        }
        Overflow::Fault => {
            let good = Interval::between(count.low.max(0), count.high.min(bits - 1));
            let results = match op {
                Binary::Shr => a.shifted_right(good)?,
                Binary::MulPow2 => a.corners(good, |a, count| Some(a << count))?,
                _ => return None,
            };
            return risky(results.low, results.high, ty);
        }
        _ => bits::bitwise(Binary::And, Type::I128, count, Interval::between(bits - 1, bits - 1))?,
    };
    let power = |count: i128| 2i128.checked_pow(count as u32);
    let doubled = || a.times(Interval::between(power(count.low)?, power(count.high)?));
    match op {
        Binary::Shr => safe(a.shifted_right(count)?),
        Binary::Shl => Some(fit(doubled()?, ty, Overflow::Wrap)),
        Binary::MulPow2 => Some(fit(doubled()?, ty, Overflow::Fault)),
        _ if a.high < 0 => Some(always(Answer::Overflow)),
        _ if a.low < 0 => None,
        _ => Some(fit(doubled()?, ty, Overflow::Fault)),
    }
}
