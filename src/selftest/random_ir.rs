//! Random formulas and domains, on which the quick evaluators are compared with the exact one.

use arbitrary::{Result, Unstructured};

use crate::ir::exact::Scratch;
use crate::ir::{Binary, Builder, Compare, Fault, Id, Overflow, Span, Ssa, Type, Unary};
#[cfg(test)]
use crate::model::Cell;
use crate::model::{Domain, Point};

const TYPES: [Type; 16] = [
    Type::I64,
    Type::I64,
    Type::U64,
    Type::U64,
    Type::I128,
    Type::U128,
    Type::I32,
    Type::U32,
    Type::F64,
    Type::F64,
    Type::F32,
    Type::signed(8),
    Type::U8,
    Type::signed(16),
    Type::unsigned(16),
    Type::Bool,
];
const OVERFLOWS: [Overflow; 4] =
    [Overflow::Fault, Overflow::Wrap, Overflow::Fault, Overflow::Saturate];
const COMPARES: [Compare; 6] =
    [Compare::Lt, Compare::Le, Compare::Eq, Compare::Ne, Compare::Gt, Compare::Ge];
/// Where types end and where floats stop counting by ones.
const EDGES: [u32; 15] = [0, 0, 0, 7, 8, 16, 24, 31, 32, 51, 52, 53, 62, 63, 64];

/// A number that is small, or near the end of a type, or anything.
pub(crate) fn number(bytes: &mut Unstructured) -> Result<u64> {
    let centre = match bytes.int_in_range(0..=7)? {
        0 => i128::from(bytes.arbitrary::<u64>()? >> bytes.int_in_range(0..=63)?),
        1 => bytes.arbitrary::<u32>().map(|root| i128::from(root).pow(2))?,
        _ => 1 << bytes.choose(&EDGES)?,
    };
    Ok((centre + bytes.int_in_range(-40..=20)?).clamp(0, u64::MAX.into()) as u64)
}

/// A cell of at most `most` values for each parameter.
#[cfg(test)]
pub(crate) fn cell(bytes: &mut Unstructured, parameters: usize, most: u64) -> Result<Cell> {
    let mut cell = Cell::single(Point::new(&vec![0; parameters]));
    for at in 0..parameters {
        let step = if bytes.ratio(1, 8)? { number(bytes)?.max(1) } else { 1 };
        let step = step.saturating_mul(*bytes.choose(&[1, 1, 1, 2, 3, 4, 6, 7, 16])?);
        cell.low[at] = number(bytes)?;
        cell.high[at] =
            cell.low[at].saturating_add(step.saturating_mul(bytes.int_in_range(0..=most - 1)?));
        cell = cell.every(at, step);
    }
    Ok(cell)
}

/// A domain of at most `most` values for each parameter.
pub(crate) fn domain(bytes: &mut Unstructured, parameters: usize, most: u64) -> Result<Domain> {
    let mut range = |_| {
        let low = number(bytes)?;
        Ok(low..=low.saturating_add(bytes.int_in_range(0..=most - 1)?))
    };
    Ok(Domain::new(&(0..parameters).map(&mut range).collect::<Result<Vec<_>>>()?))
}

/// A formula under construction. Some of its constants are values that it reaches on the `samples`,
/// so that its comparisons change their truth there.
pub(crate) struct Grower<'a, 'b> {
    pub builder: Builder,
    /// The nodes that later ones are made from.
    pub grown: Vec<Id>,
    bytes: &'a mut Unstructured<'b>,
    samples: &'a [Point],
}

pub(crate) fn ssa(bytes: &mut Unstructured, samples: &[Point]) -> Result<Ssa> {
    let mut grower = Grower::new(bytes, samples)?;
    let is_short = grower.bytes.arbitrary()?;
    if is_short {
        grower.move_parameters_to_edges()?;
    }
    grower.grow(if is_short { 4 } else { 12 })?;
    grower.finish()
}

impl<'a, 'b> Grower<'a, 'b> {
    pub fn new(bytes: &'a mut Unstructured<'b>, samples: &'a [Point]) -> Result<Self> {
        let (mut builder, mut grown) = (Builder::default(), Vec::new());
        for index in 0..samples[0].len() {
            let types = if bytes.ratio(1, 6)? { &TYPES[..15] } else { &TYPES[2..6] };
            grown.push(builder.parameter(index, *bytes.choose(types)?, Span::default()));
        }
        Ok(Self { builder, grown, bytes, samples })
    }

    pub fn grow(&mut self, most_nodes: usize) -> Result<()> {
        for _ in 0..self.bytes.int_in_range(0..=most_nodes)? {
            let node = self.operation()?;
            self.grown.push(node);
        }
        Ok(())
    }

    /// Makes a verdict of the latest node.
    pub fn finish(mut self) -> Result<Ssa> {
        let latest = self.grown[self.grown.len() - 1];
        if self.bytes.ratio(1, 5)? {
            let verdicts = [self.reached(latest)?, self.reached(latest)?];
            return Ok(self.builder.finish(latest, verdicts));
        }
        let returned = self.condition(latest)?;
        let verdicts = [true, false].map(|truth| self.builder.boolean(truth));
        Ok(self.builder.finish(returned, verdicts))
    }

    /// Makes the parameters run through zero, or through an end of some type.
    fn move_parameters_to_edges(&mut self) -> Result<()> {
        let (ty, site) = (*self.bytes.choose(&TYPES[..15])?, Span::default());
        for at in 0..self.grown.len() {
            let ends = if ty.is_int() { [ty.min(), ty.max() as i128] } else { [-1 << 23, 1 << 23] };
            let edge = *self.bytes.choose(&[0, 0, ends[0], ends[1]])?;
            let passing = i128::from(self.bytes.choose(self.samples)?[at]);
            let offset = edge.wrapping_sub(passing).wrapping_add(self.bytes.int_in_range(-1..=1)?);
            let wide = self.builder.cast(Type::I128, Overflow::Wrap, self.grown[at], site);
            let offset = self.builder.integer(Type::I128, offset);
            let moved = self.builder.binary(Binary::Add, Overflow::Wrap, wide, offset, site);
            self.grown[at] = self.builder.cast(ty, Overflow::Wrap, moved, site);
            if ty.is_float() && edge != 0 {
                let bits = self.bytes.choose(&[31, 32, 51, 63, 64, 127, 128])?;
                let scale = self.builder.float(ty, 2f64.powi(bits - 23));
                self.grown[at] =
                    self.builder.binary(Binary::Mul, Overflow::Wrap, self.grown[at], scale, site);
            }
        }
        Ok(())
    }

    fn operation(&mut self) -> Result<Id> {
        let (a, site) = (self.earlier()?, Span::default());
        let (ty, overflow) = (self.builder.ty(a), *self.bytes.choose(&OVERFLOWS)?);
        Ok(match self.bytes.int_in_range(0..=19)? {
            0..=9 => self.binary(a, overflow)?,
            10..=12 => self.builder.unary(*self.bytes.choose(unaries(ty))?, overflow, a, site),
            13..=15 => self.builder.cast(*self.bytes.choose(&TYPES)?, overflow, a, site),
            16 => self.condition(a)?,
            17 | 18 => {
                let (tested, other) = (self.earlier()?, self.operand(a)?);
                let condition = self.condition(tested)?;
                self.builder.select(condition, a, other)
            }
            _ => {
                let condition = self.condition(a)?;
                self.builder.set_guard(condition);
                if self.bytes.ratio(1, 4)? {
                    self.builder.fail(Fault::Failed("fails"), site);
                }
                a
            }
        })
    }

    fn binary(&mut self, a: Id, overflow: Overflow) -> Result<Id> {
        let op = *self.bytes.choose(binaries(self.builder.ty(a)))?;
        let overflow = if op == Binary::ShlExact { Overflow::Fault } else { overflow };
        let b = self.operand(a)?;
        let (a, b) = if self.bytes.ratio(1, 4)? { (b, a) } else { (a, b) };
        Ok(self.builder.binary(op, overflow, a, b, Span::default()))
    }

    fn condition(&mut self, a: Id) -> Result<Id> {
        if self.builder.ty(a) == Type::Bool {
            return Ok(a);
        }
        let b = if self.bytes.ratio(3, 4)? { self.reached(a)? } else { self.operand(a)? };
        Ok(self.builder.compare(*self.bytes.choose(&COMPARES)?, a, b))
    }

    fn earlier(&mut self) -> Result<Id> {
        let from = if self.bytes.ratio(2, 3)? { self.grown.len() - 1 } else { 0 };
        self.bytes.choose(&self.grown[from..]).copied()
    }

    /// Something of the same type to combine `a` with.
    fn operand(&mut self, a: Id) -> Result<Id> {
        let (ty, site) = (self.builder.ty(a), Span::default());
        let other = match self.bytes.int_in_range(0..=9)? {
            0..=2 => *self.bytes.choose(&self.grown)?,
            3 | 4 => return self.reached(a),
            5 => {
                let sign = if self.bytes.arbitrary()? { -1 } else { 1 };
                self.builder.integer(Type::I128, sign * i128::from(number(self.bytes)?))
            }
            6 | 7 if ty.is_float() => {
                let odd = [0.5, -0.0, 0.1, 1e38, 1e300, 1e-320, f64::INFINITY, f64::NAN];
                self.builder.float(ty, *self.bytes.choose(&odd)?)
            }
            6 => self.builder.integer(Type::I128, 1 << self.bytes.int_in_range(0..=127)?),
            7 => self.builder.integer(Type::I32, *self.bytes.choose(&[-1, 2])?),
            _ => self.builder.integer(Type::I32, self.bytes.int_in_range(-3..=9)?),
        };
        Ok(self.builder.cast(ty, Overflow::Wrap, other, site))
    }

    /// A constant: the value of `a` on one of the samples.
    fn reached(&mut self, a: Id) -> Result<Id> {
        let mut values = Scratch::default();
        let sample = self.bytes.choose(self.samples)?;
        values.fill(self.builder.nodes(), sample);
        Ok(self.builder.constant(self.builder.ty(a), values.of(a)))
    }
}

fn unaries(ty: Type) -> &'static [Unary] {
    use Unary::*;
    match ty {
        Type::F32 | Type::F64 => &[Neg, Abs, Sqrt, Floor, Ceil, Trunc, Round, RoundHalfUp],
        Type::Int { .. } => &[Neg, Abs, Not, Isqrt],
        _ => &[Not],
    }
}

fn binaries(ty: Type) -> &'static [Binary] {
    use Binary::*;
    const ALL: [Binary; 18] = [
        Add, Sub, Mul, Div, Add, Sub, Mul, Div, Rem, Min, Max, Rem, Shl, ShlExact, Shr, And, Or,
        Xor,
    ];
    match ty {
        Type::F32 | Type::F64 => &ALL[..11],
        Type::Int { .. } => &ALL,
        _ => &ALL[15..],
    }
}

/// Runs a check on each of `count` strings of seeded random bytes.
#[cfg(test)]
pub(crate) fn for_each_seed(count: u64, mut check: impl FnMut(u64, &mut Unstructured)) {
    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};
    let mut bytes = [0; 512];
    let mut random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    for seed in 0..count {
        random.fill_bytes(&mut bytes);
        check(seed, &mut Unstructured::new(&bytes));
    }
}
