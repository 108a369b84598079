//! Values as exact functions of the input `x` and the index `t`, and the operations on them.

use crate::engine::prove::families::Family;
use crate::engine::prove::polynomial::Polynomial;
use crate::ir::{Binary, Compare, Fault, Id, Node, Op, Overflow, Type, Unary, Value, exact};

/// A result that wraps round its type more often than this is not worth cutting up.
const MOST_WRAPS: u128 = 4;

/// The integer `slope·x + offset(t)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Linear {
    pub slope: i128,
    pub offset: Polynomial,
}

/// A node's value on every input of a family.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symbolic {
    Constant(Value),
    Linear(Linear),
    /// It waits for this node, which has no one form until the family is cut.
    Waiting(Id),
    Opaque,
}

/// Why an operation has no one form on a family.
pub enum Obstacle {
    Fault(Fault),
    /// It depends on whether this is positive.
    Sign(Linear),
    NotLinear,
    /// An operand is `Waiting` or `Opaque`.
    Operand(Symbolic),
}

type Formed<T = Symbolic> = Result<T, Obstacle>;

impl From<i128> for Linear {
    fn from(constant: i128) -> Self {
        Self { slope: 0, offset: constant.into() }
    }
}

impl Linear {
    fn constant(self) -> Option<i128> {
        if self.slope == 0 { self.offset.constant() } else { None }
    }

    fn plus(self, other: Self) -> Option<Self> {
        let slope = self.slope.checked_add(other.slope)?;
        Some(Self { slope, offset: self.offset.plus(other.offset)? })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        let slope = self.slope.checked_sub(other.slope)?;
        Some(Self { slope, offset: self.offset.minus(other.offset)? })
    }

    fn times(self, other: Self) -> Option<Self> {
        let scaled = |a: Self, by: i128| {
            Some(Self { slope: a.slope.checked_mul(by)?, offset: a.offset.scaled(by)? })
        };
        match (self.constant(), other.constant()) {
            (_, Some(by)) => scaled(self, by),
            (Some(by), _) => scaled(other, by),
            _ if (self.slope, other.slope) != (0, 0) => None,
            _ => Some(Self { slope: 0, offset: self.offset.times(other.offset)? }),
        }
    }

    /// Rounded down, if neither `x` nor `t` has a part in what is lost.
    fn divided(self, by: i128) -> Option<Self> {
        if by <= 0 || self.slope % by != 0 {
            return None;
        }
        Some(Self { slope: self.slope / by, offset: self.offset.divided(by)? })
    }

    /// The least and the greatest value.
    pub fn extremes(self, family: &Family) -> Option<(i128, i128)> {
        let at = |end: Polynomial| match (end.constant(), self.offset.constant()) {
            (Some(x), Some(offset)) => {
                let value = if self.slope == 1 { x } else { x.checked_mul(self.slope)? };
                value.checked_add(offset).map(|value| (value, value))
            }
            _ => end.scaled(self.slope)?.plus(self.offset)?.extremes(family.indices),
        };
        let (a, b) = (at(family.inputs.low)?, at(family.inputs.high)?);
        Some((a.0.min(b.0), a.1.max(b.1)))
    }
}

impl Symbolic {
    pub fn linear(self, ty: Type) -> Formed<Linear> {
        match self {
            Self::Constant(Value(number)) if !ty.is_float() && ty.holds(number) => {
                Ok(number.into())
            }
            Self::Constant(_) => Err(Obstacle::NotLinear),
            Self::Linear(linear) => Ok(linear),
            unknown => Err(Obstacle::Operand(unknown)),
        }
    }
}

impl From<Linear> for Symbolic {
    fn from(linear: Linear) -> Self {
        linear.constant().map_or(Self::Linear(linear), |number| Self::Constant(Value(number)))
    }
}

/// What one node is worked out from.
pub struct Operands<'a> {
    pub nodes: &'a [Node],
    pub values: &'a [Symbolic],
    pub family: &'a Family,
    pub parameter: Linear,
}

fn some<T>(value: Option<T>) -> Formed<T> {
    value.ok_or(Obstacle::NotLinear)
}

impl Operands<'_> {
    pub fn apply(&self, node: &Node) -> Formed {
        let constant = |id: Id| match self.values[id.index()] {
            Symbolic::Constant(value) => Some(value),
            _ => None,
        };
        match node.op {
            Op::Constant(value) => return Ok(Symbolic::Constant(value)),
            Op::Parameter(_) => return self.fit(self.parameter, node.ty, Overflow::Fault),
            Op::Carried(first) => return Ok(self.values[first.index()]),
            Op::Select(condition, a, b) => {
                let truth = constant(condition);
                let chosen = truth.map_or(condition, |truth| if truth.is_true() { a } else { b });
                return Ok(self.values[chosen.index()]);
            }
            Op::Binary(op @ (Binary::And | Binary::Or), _, a, b) if node.ty == Type::Bool => {
                let deciding = Value((op == Binary::Or).into());
                if constant(a) == Some(deciding) || constant(b) == Some(deciding) {
                    return Ok(Symbolic::Constant(deciding));
                }
            }
            _ => {}
        }
        let sole_value = |id| {
            constant(id).or_else(|| {
                let (least, greatest) = self.of(id).ok()?.extremes(self.family)?;
                (least == greatest).then_some(Value(least))
            })
        };
        self.exactly(node, constant).unwrap_or_else(|| match self.linearly(node) {
            Err(Obstacle::NotLinear) => some(self.exactly(node, sole_value))?,
            formed => formed,
        })
    }

    fn exactly(&self, node: &Node, constant: impl Fn(Id) -> Option<Value>) -> Option<Formed> {
        let is_known = match node.op {
            Op::Unary(_, _, a) | Op::Cast(_, a) => constant(a).is_some(),
            Op::Binary(_, _, a, b) | Op::Compare(_, a, b) => constant(a).and(constant(b)).is_some(),
            op => op.operands().next().is_none(),
        };
        if !is_known {
            return None;
        }
        let operand = |id: Id| (constant(id).unwrap_or_default(), self.nodes[id.index()].ty);
        let result = exact::apply(node, operand, |_| 0);
        Some(result.map(Symbolic::Constant).map_err(Obstacle::Fault))
    }

    fn of(&self, id: Id) -> Formed<Linear> {
        self.values[id.index()].linear(self.nodes[id.index()].ty)
    }

    fn linearly(&self, node: &Node) -> Formed {
        let zero = Linear::from(0);
        let (result, overflow) = match node.op {
            Op::Compare(op, a, b) => return self.compare(op, self.of(a)?, self.of(b)?),
            Op::Cast(_, a) if node.ty == Type::Bool => {
                return self.compare(Compare::Ne, self.of(a)?, zero);
            }
            Op::Cast(overflow, a) => (self.of(a)?, overflow),
            Op::Unary(op, overflow, a) => match (op, self.of(a)?) {
                (Unary::Abs, a) if self.at_most(zero, a)? => (a, overflow),
                (Unary::Abs | Unary::Neg, a) => (some(zero.minus(a))?, overflow),
                _ => return Err(Obstacle::NotLinear),
            },
            Op::Binary(op, overflow, a, b) => {
                (self.binary(op, node.ty, self.of(a)?, self.of(b)?)?, overflow)
            }
            _ => return Err(Obstacle::NotLinear),
        };
        self.fit(result, node.ty, overflow)
    }

    /// The mathematical result, where nothing but its size could make the operation fault.
    fn binary(&self, op: Binary, ty: Type, a: Linear, b: Linear) -> Formed<Linear> {
        let natural = || a.extremes(self.family).filter(|&(least, _)| least >= 0).map(|_| a);
        let power = || {
            let counts = 0..ty.bits().min(127).into();
            b.constant().filter(|count| counts.contains(count)).map(|count| 1 << count)
        };
        let remainder = |by: i128| a.minus(natural()?.divided(by)?.times(by.into())?);
        match op {
            Binary::Add => some(a.plus(b)),
            Binary::Sub => some(a.minus(b)),
            Binary::Mul => some(a.times(b)),
            Binary::Div => some(some(natural())?.divided(some(b.constant())?)),
            Binary::Rem => some(b.constant().and_then(remainder)),
            Binary::Min | Binary::Max => {
                Ok(if self.at_most(a, b)? == (op == Binary::Min) { a } else { b })
            }
            Binary::And => {
                let modulus = b.constant().and_then(|mask| mask.checked_add(1));
                some(modulus.filter(|modulus| modulus.count_ones() == 1).and_then(remainder))
            }
            Binary::Shl | Binary::ShlExact => {
                let doubled = some(some(natural())?.times(some(power())?.into()))?;
                let (_, greatest) = some(doubled.extremes(self.family))?;
                some(ty.holds(greatest).then_some(doubled))
            }
            Binary::Shr => some(a.divided(some(power())?)),
            Binary::Or | Binary::Xor | Binary::MulPow2 | Binary::Gcd => Err(Obstacle::NotLinear),
        }
    }

    fn at_most(&self, a: Linear, b: Linear) -> Formed<bool> {
        let gap = some(a.minus(b))?;
        let (least, greatest) = some(gap.extremes(self.family))?;
        if (least <= 0) == (greatest <= 0) { Ok(least <= 0) } else { Err(Obstacle::Sign(gap)) }
    }

    fn compare(&self, op: Compare, a: Linear, b: Linear) -> Formed {
        let truth = match op {
            Compare::Le => self.at_most(a, b)?,
            Compare::Gt => !self.at_most(a, b)?,
            Compare::Ge => self.at_most(b, a)?,
            Compare::Lt => !self.at_most(b, a)?,
            Compare::Eq | Compare::Ne => {
                (self.at_most(a, b)? && self.at_most(b, a)?) == (op == Compare::Eq)
            }
        };
        Ok(Symbolic::Constant(Value(truth.into())))
    }

    /// What the type makes of a mathematical result.
    fn fit(&self, result: Linear, ty: Type, overflow: Overflow) -> Formed {
        if !ty.is_int() {
            return Err(Obstacle::NotLinear);
        }
        let (least, greatest) = some(result.extremes(self.family))?;
        if ty.holds(least) && ty.holds(greatest) {
            return Ok(result.into());
        }
        let (min, max) = (ty.min(), i128::try_from(ty.max()).unwrap_or(i128::MAX));
        if overflow == Overflow::Wrap {
            let is_short = ty.bits() < 128 && least.abs_diff(greatest) >> ty.bits() < MOST_WRAPS;
            if !is_short {
                return Err(Obstacle::NotLinear);
            }
            let lost = some(least.checked_sub(ty.wrap(least).0))?;
            let wrapped = some(result.minus(lost.into()))?;
            return self.at_most(wrapped, max.into()).map(|_| wrapped.into());
        }
        let is_above = !self.at_most(result, max.into())?;
        self.at_most(min.into(), result)?;
        match overflow {
            Overflow::Fault => Err(Obstacle::Fault(Fault::Overflow)),
            _ => Ok(Symbolic::Constant(Value(if is_above { max } else { min }))),
        }
    }
}
