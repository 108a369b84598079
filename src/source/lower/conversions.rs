//! Literals, casts and promotions, as the language's properties have them.

use super::memory::Datum;
use super::properties::{Booleans, FloatToInteger, Typing};
use super::state::Lowering;
use crate::ir::{Id, Overflow};
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    fn literal_type(&self, stated: Option<Type>, span: Span) -> Type {
        stated.or_else(|| self.inferred.get(&span).copied()).unwrap_or(self.language.usual_integer)
    }

    pub fn is_dynamic(&self) -> bool {
        self.language.typing == Typing::Dynamic
    }

    pub fn truthiness(&mut self, datum: &Datum, span: Span) -> Reading<Id> {
        self.semantics.truth(self, datum, span)
    }

    pub fn number(&mut self, datum: &Datum, span: Span) -> Reading<Id> {
        self.semantics.number(self, datum, span)
    }

    pub fn integer(
        &mut self,
        magnitude: u128,
        is_negated: bool,
        ty: Option<Type>,
        span: Span,
    ) -> Reading<Id> {
        let ty = self.literal_type(ty, span);
        let greatest = if is_negated { ty.min().unsigned_abs() } else { ty.max() };
        if !ty.is_int() || magnitude > greatest {
            return span.refuse(format!("this literal is not {ty}"));
        }
        let bits = if is_negated { magnitude.wrapping_neg() } else { magnitude };
        Ok(self.build.integer(ty, bits as i128))
    }

    pub fn float(&mut self, digits: &str, ty: Option<Type>, span: Span) -> Reading<Id> {
        let ty = self.literal_type(ty, span);
        let number = match ty {
            Type::F32 => digits.parse::<f32>().ok().map(f64::from),
            Type::F64 => digits.parse().ok(),
            _ => None,
        };
        match number.filter(|number| number.is_finite()) {
            Some(number) => Ok(self.build.float(ty, number)),
            None => span.refuse(format!("this literal is not {ty}")),
        }
    }

    pub fn mismatch<T>(&self, found: Id, wanted: &str, span: Span) -> Reading<T> {
        span.refuse(format!("expected {wanted}, found {}", self.build.ty(found)))
    }

    pub fn require_type(&self, value: Id, ty: Type, span: Span) -> Reading<Id> {
        if self.build.ty(value) == ty {
            Ok(value)
        } else {
            self.mismatch(value, &ty.to_string(), span)
        }
    }

    pub fn require_int(&self, value: Id, span: Span) -> Reading<Id> {
        if self.build.ty(value).is_int() {
            Ok(value)
        } else {
            self.mismatch(value, "an integer", span)
        }
    }

    /// The conversion that an assignment, a condition or a `return` makes.
    pub fn implicitly(&mut self, value: Id, to: Type, span: Span) -> Reading<Id> {
        match self.language.typing {
            Typing::Exact => self.require_type(value, to, span),
            Typing::Coercing | Typing::Dynamic => self.cast(value, to, span),
        }
    }

    pub fn cast(&mut self, value: Id, to: Type, span: Span) -> Reading<Id> {
        let from = self.build.ty(value);
        let is_allowed = match (from, to) {
            (Type::Text, _) | (_, Type::Text) => false,
            (Type::Bool, Type::Int { .. }) => self.language.booleans != Booleans::NeverCast,
            (Type::Bool, _) | (_, Type::Bool) => self.language.booleans == Booleans::AreNumbers,
            _ => true,
        };
        if !is_allowed {
            return self.require_type(value, to, span);
        }
        if to == Type::ASCII && from != to {
            let number = self.cast(value, Type::I128, span)?;
            let is_odd = self.is_outside(number, [0, 127]);
            self.unsettle_if(is_odd, "is a `char` whose sign depends on the machine", span)?;
        }
        if !(from.is_float() && to.is_int()) {
            return Ok(self.build.cast(to, Overflow::Wrap, value, span));
        }
        Ok(match self.language.float_to_integer {
            FloatToInteger::SaturatesAsInt if to.bits() < 32 => {
                let int = self.build.cast(Type::I32, Overflow::Saturate, value, span);
                self.build.cast(to, Overflow::Wrap, int, span)
            }
            FloatToInteger::SaturatesAsInt | FloatToInteger::Saturates => {
                self.build.cast(to, Overflow::Saturate, value, span)
            }
            FloatToInteger::Overflows => self.build.cast(to, Overflow::Fault, value, span),
        })
    }

    /// A number as an operator takes it: unless types are exact, nothing is narrower than `int`.
    pub fn promoted(&mut self, value: Id, span: Span) -> Reading<Id> {
        match self.build.ty(value) {
            Type::Bool if self.language.booleans == Booleans::AreNumbers || self.is_dynamic() => {
                Ok(self.build.cast(self.language.usual_integer, Overflow::Wrap, value, span))
            }
            Type::Bool | Type::Text => self.mismatch(value, "a number", span),
            ty if ty.bits() < 32 && self.language.typing != Typing::Exact => {
                self.cast(value, Type::I32, span)
            }
            _ => Ok(value),
        }
    }

    /// Two numbers in the type that an operator works in.
    pub fn balanced(&mut self, a: Id, b: Id, span: Span) -> Reading<(Id, Id)> {
        let (a, b) = (self.promoted(a, span)?, self.promoted(b, span)?);
        let rank = |ty: Type| (ty.is_float(), ty.bits(), !ty.is_signed());
        let common = std::cmp::max_by_key(self.build.ty(a), self.build.ty(b), |&ty| rank(ty));
        Ok((self.implicitly(a, common, span)?, self.implicitly(b, common, span)?))
    }

    /// The two sides of a choice in one type.
    pub fn alike(&mut self, a: Id, b: Id, span: Span) -> Reading<(Id, Id)> {
        let types = [self.build.ty(a), self.build.ty(b)];
        if types[0] == types[1] {
            return Ok((a, b));
        }

        let is_narrow = |ty: &Type| ty.is_int() && ty.bits() < 32;
        if self.language.choice_depends_on_constants && types.iter().any(is_narrow) {
            return span.outside("a choice between a `short` or a `byte` and another type");
        }
        self.balanced(a, b, span)
    }
}
