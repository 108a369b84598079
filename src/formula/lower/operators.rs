//! What each operator means in each language.

use super::Lowering;
use crate::formula::syntax::{Operator, Prefix, Reading, Span, Type};
use crate::formula::tree::{Binary, Compare, Id, Overflow, Unary};
use crate::game::Syntax;

impl Lowering<'_> {
    /// Only C's unsigned arithmetic is meant to wrap.
    pub(super) fn overflow_of(&self, value: Id) -> Overflow {
        let wraps = self.is_c() && !self.build.ty(value).is_signed();
        if wraps { Overflow::Wrap } else { Overflow::Fault }
    }

    pub(super) fn prefix(&mut self, prefix: Prefix, operand: Id, span: Span) -> Reading<Id> {
        let flips_bits = self.syntax == Syntax::Rust && self.build.ty(operand).is_int();
        if prefix == Prefix::Not && !flips_bits {
            let truth = self.implicitly(operand, Type::Bool, span)?;
            return Ok(self.build.not(truth));
        }
        let (number, site) = (self.promoted(operand, span)?, self.site(span));
        Ok(match prefix {
            Prefix::Plus => number,
            Prefix::Minus => self.build.unary(Unary::Neg, self.overflow_of(number), number, &site),
            Prefix::Not | Prefix::Complement => {
                self.build.unary(Unary::Not, Overflow::Wrap, self.require_int(number, span)?, &site)
            }
        })
    }

    pub(super) fn operate(&mut self, operator: Operator, a: Id, b: Id, span: Span) -> Reading<Id> {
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
            Operator::And | Operator::Or => return span.outside("this operator"),
        };
        let (a, b) = self.balanced(a, b, span)?;
        if operation == Binary::Rem && self.is_c() {
            self.require_int(a, span)?;
        }
        let overflow = match (operation, self.syntax) {
            // Java's `MIN_VALUE % -1` is 0, which is right.
            (Binary::Rem, Syntax::Java) => Overflow::Wrap,
            _ => self.overflow_of(a),
        };
        Ok(self.build.binary(operation, overflow, a, b, &self.site(span)))
    }

    fn are_booleans(&self, a: Id, b: Id) -> bool {
        (self.build.ty(a), self.build.ty(b)) == (Type::Bool, Type::Bool)
    }

    fn bitwise(&mut self, operation: Binary, mut a: Id, mut b: Id, span: Span) -> Reading<Id> {
        // Only C++'s `auto` can tell a boolean from an `int` that is 0 or 1.
        if !self.are_booleans(a, b) || self.syntax == Syntax::Cpp {
            (a, b) = self.balanced(a, b, span)?;
            self.require_int(a, span)?;
        }
        Ok(self.build.binary(operation, Overflow::Wrap, a, b, &self.site(span)))
    }

    fn comparison(&mut self, order: Compare, a: Id, b: Id, span: Span) -> Reading<Id> {
        let (a, b) = if self.are_booleans(a, b) { (a, b) } else { self.balanced(a, b, span)? };
        Ok(self.build.compare(order, a, b))
    }

    fn shift(&mut self, operator: Operator, value: Id, count: Id, span: Span) -> Reading<Id> {
        let (value, count) = (self.promoted(value, span)?, self.promoted(count, span)?);
        let (value, count) = (self.require_int(value, span)?, self.require_int(count, span)?);
        let (ty, site) = (self.build.ty(value), self.site(span));
        // Java masks the count.
        let overflow = if self.syntax == Syntax::Java { Overflow::Wrap } else { Overflow::Fault };
        let operation = match operator {
            Operator::ShiftLeft if self.is_c() && ty.is_signed() => Binary::ShlExact,
            Operator::ShiftLeft => Binary::Shl,
            _ => Binary::Shr,
        };
        let shifted_as = match (operator, ty) {
            (Operator::ShiftZerosIn, Type::Int { bits, .. }) => Type::unsigned(bits),
            _ => ty,
        };
        let value = self.cast(value, shifted_as, span)?;
        let shifted = self.build.binary(operation, overflow, value, count, &site);
        self.cast(shifted, ty, span)
    }
}
