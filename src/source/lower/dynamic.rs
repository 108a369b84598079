//! What the languages whose variables have no types share.

use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Id, Overflow, Unary};
use crate::source::syntax::{Library, Reading, Span, Type};

impl Lowering<'_> {
    pub fn dynamic_truth(&mut self, datum: &Datum, span: Span) -> Reading<Id> {
        match *datum {
            Datum::Nothing => Ok(self.build.boolean(false)),
            _ if self.is_text(datum) => {
                let empty = self.text("");
                let is_empty = self.texts_are_equal(datum, &empty, span)?;
                Ok(self.build.not(is_empty))
            }
            _ => {
                let value = self.scalar(datum, span)?;
                Ok(self.build.cast(Type::Bool, Overflow::Wrap, value, span))
            }
        }
    }

    pub fn is_float(&self, value: Id) -> bool {
        self.build.ty(value).is_float()
    }

    pub fn as_float(&mut self, value: Id, span: Span) -> Id {
        self.build.cast(Type::F64, Overflow::Wrap, value, span)
    }

    /// Rounding gives an integer, and halves go up.
    pub fn dynamic_arithmetic(
        &mut self,
        library: Library,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        let (a, b) = (
            self.promoted(arguments[0], span)?,
            self.promoted(arguments[arguments.len() - 1], span)?,
        );
        let rounding = match library {
            Library::Floor => Unary::Floor,
            Library::Ceil => Unary::Ceil,
            Library::Trunc => Unary::Trunc,
            Library::Round => Unary::RoundHalfUp,
            _ => return self.typed_arithmetic(library, &[a, b], span),
        };
        if !self.is_float(a) {
            return Ok(a);
        }
        let rounded = self.build.unary(rounding, Overflow::Wrap, a, span);
        Ok(self.build.cast(self.language.usual_integer, Overflow::Fault, rounded, span))
    }
}
