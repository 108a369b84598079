//! What each operator means on numbers that have types.

use super::properties::Wrapping;
use super::state::Lowering;
use crate::ir::{Binary, Builder, Compare, Id, Overflow, Unary};
use crate::source::syntax::{Operator, Prefix, Reading, Span, Type};

impl Lowering<'_> {
    pub fn overflow_of(&self, value: Id) -> Overflow {
        let wraps = match self.language.wrapping {
            Wrapping::Never => false,
            Wrapping::Unsigned => !self.build.ty(value).is_signed(),
            Wrapping::Always => !self.is_strict,
        };
        if wraps { Overflow::Wrap } else { Overflow::Fault }
    }

    pub fn typed_prefix(&mut self, prefix: Prefix, operand: Id, span: Span) -> Reading<Id> {
        let flips_bits = self.language.not_flips_bits && self.build.ty(operand).is_int();
        if prefix == Prefix::Not && !flips_bits {
            let truth = self.implicitly(operand, Type::Bool, span)?;
            return Ok(self.build.not(truth));
        }
        let number = self.promoted(operand, span)?;
        Ok(match prefix {
            Prefix::Plus => number,
            Prefix::Minus => self.build.unary(Unary::Neg, self.overflow_of(number), number, span),
            Prefix::Not | Prefix::Complement => {
                self.build.unary(Unary::Not, Overflow::Wrap, self.require_int(number, span)?, span)
            }
        })
    }

    pub fn operate(&mut self, operator: Operator, a: Id, b: Id, span: Span) -> Reading<Id> {
        self.semantics.operate(self, operator, a, b, span)
    }

    /// What the operator does where variables have types, and elsewhere once the types agree.
    pub fn typed_operator(&mut self, operator: Operator, a: Id, b: Id, span: Span) -> Reading<Id> {
        let operation = match operator {
            Operator::Add => Binary::Add,
            Operator::Subtract => Binary::Sub,
            Operator::Multiply => Binary::Mul,
            Operator::Divide => Binary::Div,
            Operator::Remainder => Binary::Rem,
            Operator::BitAnd => return self.bitwise(Binary::And, a, b, span),
            Operator::BitOr => return self.bitwise(Binary::Or, a, b, span),
            Operator::BitXor => return self.bitwise(Binary::Xor, a, b, span),
            Operator::Less => return self.comparison(Compare::Lt, a, b, span),
            Operator::AtMost => return self.comparison(Compare::Le, a, b, span),
            Operator::Greater => return self.comparison(Compare::Gt, a, b, span),
            Operator::AtLeast => return self.comparison(Compare::Ge, a, b, span),
            Operator::Equal => return self.comparison(Compare::Eq, a, b, span),
            Operator::Unequal => return self.comparison(Compare::Ne, a, b, span),
            Operator::ShiftLeft | Operator::ShiftRight | Operator::ShiftZerosIn => {
                return self.shift(operator, a, b, span);
            }
            _ => return span.outside("this operator"),
        };
        let (a, b) = self.balanced(a, b, span)?;
        if operation == Binary::Rem && !self.language.has_float_remainder {
            self.require_int(a, span)?;
        }
        let always_fits = operation == Binary::Rem && self.language.remainder_always_fits;
        let overflow = if always_fits { Overflow::Wrap } else { self.overflow_of(a) };
        Ok(self.build.binary(operation, overflow, a, b, span))
    }

    pub fn are_booleans(&self, a: Id, b: Id) -> bool {
        (self.build.ty(a), self.build.ty(b)) == (Type::Bool, Type::Bool)
    }

    fn bitwise(&mut self, operation: Binary, mut a: Id, mut b: Id, span: Span) -> Reading<Id> {
        if !self.are_booleans(a, b) || self.language.promotes_boolean_bits {
            (a, b) = self.balanced(a, b, span)?;
            self.require_int(a, span)?;
        }
        Ok(self.build.binary(operation, Overflow::Wrap, a, b, span))
    }

    fn comparison(&mut self, order: Compare, a: Id, b: Id, span: Span) -> Reading<Id> {
        let (a, b) = if self.are_booleans(a, b) { (a, b) } else { self.balanced(a, b, span)? };
        Ok(self.build.compare(order, a, b))
    }

    fn shift(&mut self, operator: Operator, value: Id, count: Id, span: Span) -> Reading<Id> {
        let (value, count) = (self.promoted(value, span)?, self.promoted(count, span)?);
        let (value, count) = (self.require_int(value, span)?, self.require_int(count, span)?);
        let ty = self.build.ty(value);
        let masks_count = self.language.masks_shift_count && ty.bits() < 128;
        let overflow = if masks_count { Overflow::Wrap } else { Overflow::Fault };
        let drops_bits = !ty.is_signed() || masks_count || self.language.shift_left_drops_bits;
        let operation = match operator {
            Operator::ShiftLeft if !drops_bits => Binary::ShlExact,
            Operator::ShiftLeft => Binary::Shl,
            _ => Binary::Shr,
        };
        let shifted_as = match (operator, ty) {
            (Operator::ShiftZerosIn, Type::Int { bits, .. }) => Type::unsigned(bits),
            _ => ty,
        };
        let value = self.cast(value, shifted_as, span)?;
        let shift = |build: &mut Builder, it| build.binary(operation, overflow, it, count, span);
        // Where integers have no width, a negative one may be shifted left too.
        let may_be_negative = self.is_dynamic() && self.names.biases.has_signed();
        let shifted = match operation {
            Binary::ShlExact if may_be_negative => self.by_magnitude(value, span, shift),
            _ => shift(&mut self.build, value),
        };
        self.cast(shifted, ty, span)
    }

    /// What `change` makes of a value's magnitude, with the value's sign.
    pub fn by_magnitude(
        &mut self,
        value: Id,
        span: Span,
        change: impl Fn(&mut Builder, Id) -> Id,
    ) -> Id {
        let magnitude = self.build.unary(Unary::Abs, Overflow::Fault, value, span);
        let changed = change(&mut self.build, magnitude);
        let negated = self.build.unary(Unary::Neg, Overflow::Wrap, changed, span);
        let is_negative = self.compare_with_zero(Compare::Lt, value);
        self.build.select(is_negative, negated, changed)
    }

    pub fn compare_with_zero(&mut self, order: Compare, value: Id) -> Id {
        let zero = self.placeholder(self.build.ty(value));
        self.build.compare(order, value, zero)
    }
}
