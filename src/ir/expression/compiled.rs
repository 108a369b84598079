//! An expression as a tree of closures, for the inner loop of a search.
//!
//! Each closure calls `exact.rs` with a constant operation and type, which leaves a few instructions.

use crate::ir::exact::{int_binary, int_unary};
use crate::ir::{Binary, Compare, Id, Op, Overflow, Ssa, Type, Unary};

type Closure = Box<dyn Fn(&[i64]) -> Option<i64> + Send + Sync>;

pub(super) enum Compiled {
    Constant(i64),
    Variable(usize),
    Operation(Closure),
}

impl Compiled {
    pub fn new(ssa: &Ssa, id: Id) -> Self {
        let (node, of) = (ssa.node(id), |operand| Self::new(ssa, operand));
        match node.op {
            Op::Constant(value) => Self::Constant(value.0 as i64),
            Op::Parameter(at) => Self::Variable(at),
            Op::Unary(op, _, a) => unary(op, of(a)),
            Op::Binary(op, _, a, b) => binary(op, of(a), of(b)),
            Op::Compare(op, a, b) => compare(op, of(a), of(b)),
            Op::Cast(_, a) if node.ty == Type::Bool => {
                compare(Compare::Ne, of(a), Self::Constant(0))
            }
            Op::Cast(_, a) => of(a),
            Op::Select(condition, a, b) => match ssa.node(condition).op {
                // The select tests for zero by itself.
                Op::Cast(_, number) => select(of(number), of(a), of(b)),
                _ => select(of(condition), of(a), of(b)),
            },
            Op::Item(..) | Op::Fail(_) | Op::Carried(_) | Op::Repeat(_) => {
                unreachable!("an expression has no statements")
            }
        }
    }

    /// `None` where it faults. Most operands are leaves, which are worth no call.
    #[inline(always)]
    pub fn evaluate(&self, values: &[i64]) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Variable(at) => Some(values[*at]),
            Self::Operation(closure) => (**closure)(values),
        }
    }
}

fn operation(closure: impl Fn(&[i64]) -> Option<i64> + Send + Sync + 'static) -> Compiled {
    Compiled::Operation(Box::new(closure))
}

/// A match with a closure of its own for each variant, in which `$constant` is that variant.
macro_rules! specialised {
    ($op:ident: $kind:ident { $($variant:ident)+ }, $constant:ident => $closure:expr) => {
        match $op {
            $($kind::$variant => {
                const $constant: $kind = $kind::$variant;
                operation($closure)
            })+
            #[allow(unreachable_patterns)]
            _ => unreachable!("an expression has no {:?}", $op),
        }
    };
}

fn unary(op: Unary, a: Compiled) -> Compiled {
    specialised!(op: Unary { Abs Isqrt Popcount Log2 IsPrime }, OP => move |values| {
        let result = int_unary(OP, Overflow::Fault, Type::I64, a.evaluate(values)?.into());
        Some(result.ok()?.0 as i64)
    })
}

fn binary(op: Binary, a: Compiled, b: Compiled) -> Compiled {
    specialised!(op: Binary { Add Sub Mul Div Rem Min Max And Or Xor MulPow2 Shr Gcd }, OP => {
        move |values| {
            let (a, b) = (a.evaluate(values)?, b.evaluate(values)?);
            let result = int_binary(OP, Overflow::Fault, Type::I64, a.into(), b.into());
            Some(result.ok()?.0 as i64)
        }
    })
}

fn compare(op: Compare, a: Compiled, b: Compiled) -> Compiled {
    specialised!(op: Compare { Eq Ne Lt Le Gt Ge }, OP => move |values| {
        let (a, b) = (a.evaluate(values)?, b.evaluate(values)?);
        Some(OP.holds(Some(a.cmp(&b))).into())
    })
}

fn select(condition: Compiled, then: Compiled, otherwise: Compiled) -> Compiled {
    operation(move |values| {
        let chosen = if condition.evaluate(values)? != 0 { &then } else { &otherwise };
        chosen.evaluate(values)
    })
}
