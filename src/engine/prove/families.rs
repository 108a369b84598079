//! Bounds a formula on a stretch at every index at once, by polynomials in the index.
//!
//! It speaks only of results that fit their types, and leaves every fault to the other methods.

use super::polynomial::{Indices, Polynomial};
use crate::ir::exact::VERDICTS;
use crate::ir::{Binary, Compare, Id, Node, Op, Ssa, Type, Unary};
use crate::model::Answer;

/// How many nodes are taken apart by their values, and how far apart those may lie.
const MOST_ASSUMPTIONS: usize = 2;
const WIDEST_GUESS: i128 = 3;

/// At index `t`, the values `low(t)..=high(t)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Band {
    pub low: Polynomial,
    pub high: Polynomial,
}

/// The inputs of a band, at each of these indices.
#[derive(Debug, Clone, Copy)]
pub struct Family {
    pub inputs: Band,
    pub indices: Indices,
}

impl Band {
    pub fn exactly(value: impl Into<Polynomial>) -> Self {
        let value = value.into();
        Self { low: value, high: value }
    }

    fn between(low: i128, high: i128) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    fn exact(self) -> Option<Polynomial> {
        (self.low == self.high).then_some(self.low)
    }

    fn constant(self) -> Option<i128> {
        self.exact()?.constant()
    }

    /// Its least value and its width, if it grows with the index and holds only a few values.
    fn few_values(self) -> Option<(Polynomial, i128)> {
        let width = self.high.minus(self.low)?.constant()?;
        ((1..=WIDEST_GUESS).contains(&width) && self.low.constant().is_none())
            .then_some((self.low, width))
    }

    fn minus(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.minus(other.high)?, high: self.high.minus(other.low)? })
    }

    /// Rounds down, which is safe term by term because `t` is never negative.
    fn divided(self, by: i128) -> Option<Self> {
        let up = |term: i128| num_integer::div_ceil(term, by);
        let [c, b, a] = self.high.0;
        (by > 0).then(|| Self {
            low: Polynomial(self.low.0.map(|term| term.div_euclid(by))),
            high: Polynomial([c.div_euclid(by), up(b), up(a)]),
        })
    }

    /// Never negative.
    fn remainder(self, by: i128) -> Option<Self> {
        match self.divided(by)?.exact() {
            Some(quotient) => self.minus(Self::exactly(quotient.times(by)?)),
            None => Some(Self::between(0, by - 1)),
        }
    }
}

impl Family {
    pub fn cases(&self) -> Option<u128> {
        let Band { low, high } = self.inputs;
        high.minus(low)?.plus(1)?.sum(self.indices)?.try_into().ok()
    }

    /// The answer to all of its inputs, if the bands show that there is one.
    pub fn answer(&self, ssa: &Ssa) -> Option<Answer> {
        self.answer_assuming(ssa, &[])
    }

    /// A guess that is corrected afterwards takes a few values within one stretch. Each is tried.
    fn answer_assuming(&self, ssa: &Ssa, assumed: &[(usize, Polynomial)]) -> Option<Answer> {
        let bands = self.bands_before_a_fault(ssa, assumed);
        if bands.len() == ssa.nodes().len()
            && let Some(verdict) = bands[ssa.verdict().index()].and_then(Band::constant)
        {
            return Some(VERDICTS[verdict as usize]);
        }
        if assumed.len() == MOST_ASSUMPTIONS {
            return None;
        }
        let (at, (low, width)) =
            bands.iter().enumerate().find_map(|(at, band)| Some((at, (*band)?.few_values()?)))?;
        let answer = |offset: i128| {
            self.answer_assuming(ssa, &[assumed, &[(at, low.plus(offset)?)]].concat())
        };
        let first = answer(0)?;
        (1..=width).all(|offset| answer(offset) == Some(first)).then_some(first)
    }

    /// Each node's band where it has one; nothing at all if a fault may count.
    #[cfg(test)]
    pub fn bands(&self, ssa: &Ssa) -> Option<Vec<Option<Band>>> {
        let bands = self.bands_before_a_fault(ssa, &[]);
        (bands.len() == ssa.nodes().len()).then_some(bands)
    }

    /// The first node of which the bands say nothing.
    #[cfg(feature = "selftest")]
    pub fn first_lost(&self, ssa: &Ssa) -> Option<Id> {
        let bands = self.bands_before_a_fault(ssa, &[]);
        let is_lost = |band: &Option<Band>| band.is_none_or(|it| it == Band::between(0, 1));
        ssa.id_at(bands.iter().position(is_lost).unwrap_or(bands.len()))
    }

    /// Of the inputs at which the `assumed` nodes have those values.
    fn bands_before_a_fault(
        &self,
        ssa: &Ssa,
        assumed: &[(usize, Polynomial)],
    ) -> Vec<Option<Band>> {
        let mut bands: Vec<Option<Band>> = Vec::with_capacity(ssa.nodes().len());
        for (at, node) in ssa.nodes().iter().enumerate() {
            let of = |id: Id| bands[id.index()];
            let band = self.band(node, of).filter(|&band| self.fits(band, node.ty));
            let unreached = |guard| of(guard) == Some(Band::exactly(0));
            if band.is_none() && !node.guard.is_none_or(unreached) {
                break;
            }
            bands.push(match (band, assumed.iter().find(|it| it.0 == at)) {
                (_, Some(&(_, value))) => Some(Band::exactly(value)),
                (None, _) if node.ty == Type::Bool => Some(Band::between(0, 1)),
                _ => band,
            });
        }
        bands
    }

    fn extremes(&self, band: Band) -> Option<(i128, i128)> {
        Some((band.low.extremes(self.indices)?.0, band.high.extremes(self.indices)?.1))
    }

    fn fits(&self, band: Band, ty: Type) -> bool {
        self.extremes(band).is_some_and(|(least, greatest)| ty.holds(least) && ty.holds(greatest))
    }

    fn natural(&self, band: Band) -> Option<Band> {
        (band.low.extremes(self.indices)?.0 >= 0).then_some(band)
    }

    /// The mathematical result, where nothing but its size could make the operation fault.
    fn band(&self, node: &Node, of: impl Fn(Id) -> Option<Band>) -> Option<Band> {
        match node.op {
            _ if node.ty.is_float() => None,
            Op::Constant(value) => Some(Band::exactly(value.0)),
            Op::Parameter(_) => Some(self.inputs),
            Op::Unary(Unary::Not, _, a) if node.ty == Type::Bool => Band::exactly(1).minus(of(a)?),
            Op::Unary(Unary::Neg, _, a) => Band::exactly(0).minus(of(a)?),
            Op::Unary(Unary::Abs, _, a) => self.natural(of(a)?),
            Op::Unary(Unary::Isqrt, _, a) => self.isqrt(self.natural(of(a)?)?),
            Op::Binary(Binary::And, _, a, b) if node.ty == Type::Bool => self.min(of(a)?, of(b)?),
            Op::Binary(Binary::Or, _, a, b) if node.ty == Type::Bool => self.max(of(a)?, of(b)?),
            Op::Binary(op, _, a, b) => self.binary(op, node.ty, of(a)?, of(b)?),
            Op::Compare(op, a, b) => self.compare(op, of(a)?.minus(of(b)?)?),
            Op::Cast(_, a) if node.ty == Type::Bool => self.compare(Compare::Ne, of(a)?),
            Op::Cast(_, a) | Op::Carried(a) => of(a),
            Op::Item(..) => None,
            Op::Select(condition, a, b) => match of(condition)?.constant() {
                Some(truth) => of(if truth == 0 { b } else { a }),
                None => Some(Band {
                    low: self.ordered(of(a)?.low, of(b)?.low)?.0,
                    high: self.ordered(of(a)?.high, of(b)?.high)?.1,
                }),
            },
            Op::Unary(..) | Op::Fail(_) | Op::Repeat(_) => None,
        }
    }

    fn binary(&self, op: Binary, ty: Type, a: Band, b: Band) -> Option<Band> {
        let count = b.constant().filter(|count| (0..ty.bits().min(127).into()).contains(count));
        match op {
            Binary::Add => Some(Band { low: a.low.plus(b.low)?, high: a.high.plus(b.high)? }),
            Binary::Sub => a.minus(b),
            Binary::Mul => self.times(a, b).or_else(|| self.times(b, a)),
            Binary::Div => self.natural(a)?.divided(b.constant()?),
            Binary::Rem => self.natural(a)?.remainder(b.constant()?),
            Binary::Min => self.min(a, b),
            Binary::Max => self.max(a, b),
            Binary::And => {
                let modulus = b.constant()?.checked_add(1).filter(|sum| sum.count_ones() == 1)?;
                a.remainder(modulus)
            }
            Binary::Shl | Binary::ShlExact => {
                self.times(self.natural(a)?, Band::exactly(1 << count?))
            }
            Binary::Shr => a.divided(1 << count?),
            Binary::Or | Binary::Xor | Binary::MulPow2 | Binary::Gcd => None,
        }
    }

    fn times(&self, a: Band, b: Band) -> Option<Band> {
        if let Some(factor @ ..0) = b.constant() {
            return Some(Band { low: a.high.times(factor)?, high: a.low.times(factor)? });
        }
        self.natural(b)?;
        if b.exact().is_none() {
            self.natural(a)?;
        }
        Some(Band { low: a.low.times(b.low)?, high: a.high.times(b.high)? })
    }

    /// Guesses a line on either side from the ends of the indices, and checks it by squaring.
    fn isqrt(&self, a: Band) -> Option<Band> {
        let lines = |square: Polynomial| {
            let slope = square.0[2].checked_isqrt()?;
            let offset =
                |t: u64| square.at(t)?.checked_isqrt()?.checked_sub(slope.checked_mul(t.into())?);
            let [first, last] = [offset(self.indices[0])?, offset(self.indices[1])?];
            Some([first.min(last), first.max(last)].map(|offset| Polynomial([offset, slope, 0])))
        };
        let (low, high) = (lines(a.low)?[0], lines(a.high)?[1]);
        let above = self.natural(Band::exactly(high.plus(1)?))?.low;
        let checked = low.times(low)?.at_most(a.low, self.indices)
            && a.high.plus(1)?.at_most(above.times(above)?, self.indices);
        checked.then_some(Band { low, high })
    }

    fn compare(&self, op: Compare, gap: Band) -> Option<Band> {
        let (least, greatest) = self.extremes(gap)?;
        let truth = op.decided(least < 0, least <= 0 && greatest >= 0, greatest > 0)?;
        Some(Band::exactly(i128::from(truth)))
    }

    fn min(&self, a: Band, b: Band) -> Option<Band> {
        Some(Band { low: self.ordered(a.low, b.low)?.0, high: self.ordered(a.high, b.high)?.0 })
    }

    fn max(&self, a: Band, b: Band) -> Option<Band> {
        Some(Band { low: self.ordered(a.low, b.low)?.1, high: self.ordered(a.high, b.high)?.1 })
    }

    /// The lesser and the greater, if they do not cross.
    fn ordered(&self, a: Polynomial, b: Polynomial) -> Option<(Polynomial, Polynomial)> {
        [(a, b), (b, a)].into_iter().find(|(a, b)| a.at_most(*b, self.indices))
    }
}
