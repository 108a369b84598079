//! An expression, and what each evaluator says of it.

use std::fmt;
use std::sync::Arc;

use super::compiled::Compiled;
use super::line::{Ends, line};
use crate::ir::bounds::{Bounds, Interval};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};
use crate::ir::{Binary, Circuit, Fault, Id, Op, Ssa, StandIn, Unary, smt};

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("overflows a signed 64-bit integer")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("takes the root of a negative number")]
    NegativeRoot,
    #[error("gives a function a number for which it has no value")]
    OutsideDomain,
}

/// A function of signed 64-bit variables. A comparison gives 0 or 1, and any value but 0 is true.
#[derive(Clone)]
pub(crate) struct Expression {
    ssa: Arc<Ssa>,
    compiled: Arc<Compiled>,
}

impl Expression {
    pub(super) fn new(ssa: Ssa) -> Self {
        Self { compiled: Arc::new(Compiled::new(&ssa, ssa.returned)), ssa: Arc::new(ssa) }
    }

    /// `values` are those of the variables, in the order that they were named in.
    #[inline(always)]
    pub fn evaluate(&self, values: &[i64]) -> Result<i64, Undefined> {
        match self.compiled.evaluate(values) {
            Some(value) => Ok(value),
            None => self.evaluate_exactly(values),
        }
    }

    /// Slower than the compiled form, but it tells why there is no value.
    #[cold]
    pub fn evaluate_exactly(&self, values: &[i64]) -> Result<i64, Undefined> {
        match self.ssa.returns(|at| values[at].into()) {
            Ok(value) => Ok(value.0 as i64),
            Err(Fault::Overflow | Fault::ShiftCount) => Err(Undefined::Overflow),
            Err(Fault::DivisionByZero) => Err(Undefined::DivisionByZero),
            Err(Fault::NegativeRoot) => Err(Undefined::NegativeRoot),
            Err(Fault::OutsideDomain) => Err(Undefined::OutsideDomain),
            Err(
                Fault::Failed(_)
                | Fault::Endless
                | Fault::Unsettled(_)
                | Fault::Undefined(_)
                | Fault::Mark,
            ) => {
                unreachable!("an expression has no statements")
            }
        }
    }

    /// Its inputs are the numbers of its variables.
    pub fn circuit(&self) -> Circuit<usize> {
        self.ssa.circuit_on_parameters(&[self.ssa.returned], &[], StandIn::Input)
    }

    /// Whether it may read this variable.
    pub fn mentions(&self, variable: usize) -> bool {
        self.ssa.nodes().iter().any(|node| node.op == Op::Parameter(variable))
    }

    /// Holds every value that it has while each variable is between its two ends, and perhaps more.
    pub fn bounds(&self, variables: &[[i64; 2]]) -> [i64; 2] {
        let mut bounds = Bounds::new(&self.ssa);
        bounds.cover_ranges(variables);
        match bounds.interval(self.ssa.returned) {
            Some(Interval { low, high, .. }) => [low as i64, high as i64],
            None => [i64::MIN, i64::MAX],
        }
    }

    /// False only if it never overflows while each variable is between its two ends.
    pub fn may_overflow(&self, variables: &[[i64; 2]]) -> bool {
        let mut bounds = Bounds::new(&self.ssa);
        bounds.cover_ranges(variables);
        let may_be_least = |id| bounds.interval(id).is_none_or(|it| it.low == i64::MIN.into());
        self.ssa.nodes().iter().enumerate().any(|(at, node)| {
            let can_overflow = match node.op {
                Op::Unary(Unary::Isqrt | Unary::Popcount | Unary::Log2, ..) => false,
                Op::Binary(Binary::Div | Binary::Rem | Binary::Gcd, _, a, b) => {
                    may_be_least(a) || may_be_least(b)
                }
                _ => true,
            };
            can_overflow && bounds.live_guard(Id(at as u32)).is_some()
        })
    }

    /// As the variables move evenly from `ends[0]` to `ends[1]`: the expression's values at both
    /// ends, if it is sure to move evenly too, and to be defined all the way.
    pub fn line(&self, ends: [&[i64]; 2]) -> Option<Ends> {
        line(&self.ssa, self.ssa.returned, ends)
    }

    /// Its value, or `None` if it is undefined anywhere in `reached`. Elsewhere it means nothing.
    pub fn word(
        &self,
        diagrams: &Diagrams,
        variables: &[Word],
        reached: &Set,
    ) -> DiagramResult<Option<Word>> {
        diagrams.returned(&self.ssa, variables, reached)
    }

    /// For a package's validator, in Python or C++, with these names for its variables.
    pub fn written(&self, syntax: crate::model::Syntax, variables: &[String]) -> String {
        super::written::written(&self.ssa, self.ssa.returned, syntax, variables)
    }

    /// An SMT-LIB integer, for where it is known to have a value. Its variables are those of
    /// [`smt::input`]. `None` if it calls a function that has no term.
    pub fn smt(&self) -> Option<String> {
        smt::returned(&self.ssa)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ssa.fmt(out)
    }
}
