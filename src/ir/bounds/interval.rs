//! Strided intervals, and arithmetic on them that knows no type. `None` is "past `i128`".

use crate::ir::Compare;
use crate::model::Cell;

/// Some of `low`, `low + stride`, … `high`. The stride is 0 just if the ends are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
    pub stride: u128,
    pub affine: Option<Affine>,
}

/// The value goes from end to end, one stride for each step of this parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Affine {
    pub parameter: u8,
    rising: bool,
}

fn gcd(a: u128, b: u128) -> u128 {
    if a == 1 || b == 1 { 1 } else { num_integer::gcd(a, b) }
}

/// How far above `from` the next number lies that is congruent to `to`.
fn ascent(from: i128, to: i128, modulus: u128) -> u128 {
    let distance = from.abs_diff(to) % modulus;
    if from <= to || distance == 0 { distance } else { modulus - distance }
}

impl Interval {
    pub fn between(low: i128, high: i128) -> Self {
        Self::spaced(low, high, 1, None)
    }

    pub(super) fn parameter(cell: &Cell, at: usize) -> Self {
        let affine = Some(Affine { parameter: at as u8, rising: true });
        Self::spaced(cell.low[at].into(), cell.high[at].into(), cell.step[at].into(), affine)
    }

    /// Every value of a signed parameter between its two ends.
    pub(super) fn signed_parameter(at: usize, [low, high]: [i64; 2]) -> Self {
        Self::spaced(low.into(), high.into(), 1, Some(Affine { parameter: at as u8, rising: true }))
    }

    /// Those of `low..=high` that are congruent to `sample`. There must be one.
    pub(super) fn congruent(low: i128, high: i128, sample: i128, modulus: u128) -> Self {
        let low = low.wrapping_add_unsigned(ascent(low, sample, modulus));
        let high = high.wrapping_sub_unsigned(ascent(sample, high, modulus));
        Self::spaced(low, high, modulus, None)
    }

    fn spaced(low: i128, high: i128, stride: u128, affine: Option<Affine>) -> Self {
        debug_assert!(low == high || (low < high && low.abs_diff(high).is_multiple_of(stride)));
        let (stride, affine) = if low == high { (0, None) } else { (stride, affine) };
        Self { low, high, stride, affine }
    }

    pub fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn straddles(self, number: i128) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn contains(self, number: i128) -> bool {
        self.straddles(number) && self.low.abs_diff(number).is_multiple_of(self.stride)
    }

    pub fn magnitude(self) -> u128 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// The same steps, from another lowest value.
    pub(super) fn moved_to(self, low: i128) -> Option<Self> {
        Some(Self { low, high: low.checked_add_unsigned(self.low.abs_diff(self.high))?, ..self })
    }

    pub(super) fn hull(self, other: Self) -> Self {
        let stride = gcd(gcd(self.stride, other.stride), self.low.abs_diff(other.low));
        Self::spaced(self.low.min(other.low), self.high.max(other.high), stride, None)
    }

    /// For an operation whose least and greatest results lie at the operands' ends.
    pub fn corners(self, other: Self, op: impl Fn(i128, i128) -> Option<i128>) -> Option<Self> {
        let (a, b) = (op(self.low, other.low)?, op(self.high, other.high)?);
        let (c, d) = match other.constant() {
            Some(_) => (a, b),
            None => (op(self.low, other.high)?, op(self.high, other.low)?),
        };
        Some(Self::between(a.min(b).min(c).min(d), a.max(b).max(c).max(d)))
    }

    pub(super) fn negated(self) -> Option<Self> {
        let (low, high) = (self.high.checked_neg()?, self.low.checked_neg()?);
        Some(Self { low, high, stride: self.stride, affine: self.affine_times(-1) })
    }

    pub(super) fn plus(self, other: Self) -> Option<Self> {
        let ends = || Some((self.low.checked_add(other.low)?, self.high.checked_add(other.high)?));
        match (self.affine, other.affine) {
            (Some(a), Some(b)) if a == b => {
                let ((low, high), stride) = (ends()?, self.stride.checked_add(other.stride)?);
                Some(Self::spaced(low, high, stride, self.affine))
            }
            (Some(a), Some(b)) if a.parameter == b.parameter => {
                let (steep, flat) =
                    if self.stride > other.stride { (self, other) } else { (other, self) };
                let low = steep.low.checked_add(flat.high)?;
                let high = steep.high.checked_add(flat.low)?;
                Some(Self::spaced(low, high, steep.stride - flat.stride, steep.affine))
            }
            (a, b) => {
                let affine = if self.stride == 0 || other.stride == 0 { a.or(b) } else { None };
                let (low, high) = ends()?;
                Some(Self::spaced(low, high, gcd(self.stride, other.stride), affine))
            }
        }
    }

    pub(super) fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.negated()?)
    }

    pub(super) fn times(self, other: Self) -> Option<Self> {
        let Self { low, high, .. } = self.corners(other, i128::checked_mul)?;
        let product = |a: u128, b| a.checked_mul(b).unwrap_or(1);
        let stride = gcd(
            product(self.stride, gcd(other.low.unsigned_abs(), other.stride)),
            product(other.stride, self.low.unsigned_abs()),
        );
        let scaled = |a: Self, b: Self| a.affine_times(b.constant()?);
        Some(Self::spaced(low, high, stride, scaled(self, other).or(scaled(other, self))))
    }

    /// Rounds towards zero. The divisor must not straddle zero.
    pub(super) fn divided(self, divisor: Self) -> Option<Self> {
        let ends = self.corners(divisor, i128::checked_div)?;
        let rounds_alike = |by: &i128| {
            self.stride.is_multiple_of(by.unsigned_abs())
                && (self.low >= 0 || self.high <= 0 || self.low.wrapping_rem(*by) == 0)
        };
        Some(divisor.constant().filter(rounds_alike).map_or(ends, |by| {
            Self::spaced(
                ends.low,
                ends.high,
                self.stride / by.unsigned_abs(),
                self.affine_times(by),
            )
        }))
    }

    /// The divisor must not straddle zero.
    pub(super) fn remainder(self, divisor: Self) -> Option<Self> {
        let quotient = self.corners(divisor, i128::checked_div)?;
        if quotient.constant().is_some() {
            return self.minus(quotient.times(divisor)?);
        }
        let most = (divisor.magnitude() - 1) as i128;
        let modulus = gcd(self.stride, gcd(divisor.low.unsigned_abs(), divisor.stride));
        Some(Self::congruent(self.low.clamp(-most, 0), self.high.clamp(0, most), self.low, modulus))
    }

    /// The count must lie in `0..128`.
    pub(super) fn shifted_right(self, count: Self) -> Option<Self> {
        let ends = self.corners(count, |a, count| Some(a >> count))?;
        let keeps_steps = |count: &i128| i128::from(self.stride.trailing_zeros()) >= *count;
        Some(count.constant().filter(keeps_steps).map_or(ends, |count| {
            Self::spaced(ends.low, ends.high, self.stride >> count, self.affine)
        }))
    }

    pub(super) fn compare(self, op: Compare, other: Self) -> Option<bool> {
        let (below, equal, above) = match self.minus(other) {
            Some(gap) => (gap.low < 0, gap.contains(0), gap.high > 0),
            None => {
                let meet = self.low <= other.high && other.low <= self.high;
                (self.low < other.high, meet, self.high > other.low)
            }
        };
        op.decided(below, equal, above)
    }

    fn affine_times(self, factor: i128) -> Option<Affine> {
        self.affine.map(|affine| Affine { rising: affine.rising == (factor > 0), ..affine })
    }
}
