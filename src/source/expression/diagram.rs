//! Evaluates an expression on every position at once.

use super::tree::{Compound, Expr, Expression};
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};
use crate::ir::{Compare, Type};
use crate::source::number_functions::NumberFunction;
use crate::source::syntax::Operator;

struct Evaluation<'a> {
    diagrams: &'a Diagrams,
    variables: &'a [Word],
    undefined: Set,
}

impl Expression {
    /// Its value, or `None` if it is undefined anywhere in `reached`. Elsewhere it means nothing.
    pub fn word(
        &self,
        diagrams: &Diagrams,
        variables: &[Word],
        reached: &Set,
    ) -> DiagramResult<Option<Word>> {
        let mut evaluation = Evaluation { diagrams, variables, undefined: Set::all_if(false) };
        let word = evaluation.value(&self.0, reached)?;
        Ok(evaluation.undefined.is_empty().then_some(word))
    }
}

impl Evaluation<'_> {
    fn value(&mut self, term: &Expr, reached: &Set) -> DiagramResult<Word> {
        let diagrams = self.diagrams;
        let compound = match term {
            Expr::Constant(value) => return Ok(Word::constant(*value)),
            Expr::Variable(at) => return Ok(self.variables[*at].clone()),
            Expr::Compound(compound) => &**compound,
        };
        let exact = match compound {
            Compound::Operation(Operator::And, left, right) => {
                let left = self.truth(left, reached)?;
                let right = self.truth(right, &diagrams.and(reached, &left)?)?;
                Word::truth(diagrams.and(&left, &right)?)
            }
            Compound::Operation(Operator::Or, left, right) => {
                let left = self.truth(left, reached)?;
                let right = self.truth(right, &diagrams.without(reached, &left)?)?;
                Word::truth(diagrams.or(&left, &right)?)
            }
            Compound::Operation(operator, left, right) => {
                let (a, b) = (self.value(left, reached)?, self.value(right, reached)?);
                self.operate(*operator, &a, &b, reached)?
            }
            Compound::Choice(condition, then, otherwise) => {
                let holds = self.truth(condition, reached)?;
                let then = self.value(then, &diagrams.and(reached, &holds)?)?;
                let otherwise = self.value(otherwise, &diagrams.without(reached, &holds)?)?;
                diagrams.select(&holds, &then, &otherwise)?
            }
            Compound::Abs(of) => diagrams.abs(&self.value(of, reached)?)?,
            Compound::Min(a, b) => {
                diagrams.min(&self.value(a, reached)?, &self.value(b, reached)?)?
            }
            Compound::Max(a, b) => {
                diagrams.max(&self.value(a, reached)?, &self.value(b, reached)?)?
            }
            Compound::Apply(NumberFunction::Popcount, of, _) => {
                let number = self.value(of, reached)?;
                self.fail(number.negative(), reached)?;
                diagrams.count_ones(&number)?
            }
            _ => return Err(DiagramError::Unsupported("roots, primes or common divisors")),
        };
        self.fail(&diagrams.overflows(&exact, Type::I64)?, reached)?;
        Ok(exact.wrapped(Type::I64))
    }

    fn truth(&mut self, term: &Expr, reached: &Set) -> DiagramResult<Set> {
        self.diagrams.nonzero(&self.value(term, reached)?)
    }

    fn fail(&mut self, there: &Set, reached: &Set) -> DiagramResult<()> {
        self.undefined = self.diagrams.or(&self.undefined, &self.diagrams.and(there, reached)?)?;
        Ok(())
    }

    fn operate(
        &mut self,
        operator: Operator,
        a: &Word,
        b: &Word,
        reached: &Set,
    ) -> DiagramResult<Word> {
        let diagrams = self.diagrams;
        let compare = |order| diagrams.compare(order, a, b).map(Word::truth);
        match operator {
            Operator::Add => diagrams.add(a, b),
            Operator::Subtract => diagrams.subtract(a, b),
            Operator::Multiply => diagrams.multiply(a, b),
            Operator::Divide | Operator::Remainder => {
                self.fail(&diagrams.nonzero(b)?.complement(), reached)?;
                self.fail(&diagrams.quotient_overflows(a, b, Type::I64)?, reached)?;
                match operator {
                    Operator::Divide => diagrams.quotient(a, b),
                    _ => diagrams.remainder(a, b),
                }
            }
            Operator::BitAnd => diagrams.bitwise(a, b, Diagrams::and),
            Operator::BitOr => diagrams.bitwise(a, b, Diagrams::or),
            Operator::BitXor => diagrams.bitwise(a, b, Diagrams::xor),
            Operator::ShiftLeft | Operator::ShiftRight | Operator::ShiftZerosIn => {
                self.fail(&diagrams.is_bad_count(b, i64::BITS)?, reached)?;
                diagrams.shift(a, b, i64::BITS, operator == Operator::ShiftLeft)
            }
            Operator::Less => compare(Compare::Lt),
            Operator::AtMost => compare(Compare::Le),
            Operator::Greater => compare(Compare::Gt),
            Operator::AtLeast => compare(Compare::Ge),
            Operator::Equal => compare(Compare::Eq),
            Operator::Unequal => compare(Compare::Ne),
            Operator::FloorDivide
            | Operator::Power
            | Operator::Identical
            | Operator::NotIdentical => {
                unreachable!("C has no such operator")
            }
            Operator::And | Operator::Or => unreachable!("their right side may not be reached"),
        }
    }
}
