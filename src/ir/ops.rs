//! The operations of a formula, and the ways in which they fail.

use std::cmp::Ordering;

use super::Value;
use crate::model::Answer;

/// A node's place in its formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(Value),
    /// An overflow if the input does not fit an integer type. A float type rounds it. A list stands
    /// as its length.
    Parameter(usize),
    /// Of the list that is this parameter, as an `i128`. Outside the list it is 0.
    Item(usize, Id),
    Unary(Unary, Overflow, Id),
    Binary(Binary, Overflow, Id, Id),
    Compare(Compare, Id, Id),
    /// To the node's type. To a boolean it means "is not zero". A float loses its fraction, and
    /// unless the cast faults it saturates, with 0 for NaN.
    Cast(Overflow, Id),
    /// The condition, the value if it holds, and the value if not.
    Select(Id, Id, Id),
    /// This fault, wherever the guard holds.
    Fail(Fault),
    /// A loop's variable, with its value in the first iteration.
    Carried(Id),
    /// Where the guard holds, the loop with this number goes round again. To an evaluator that
    /// does not follow loops it is a `Fail` that leaves the case unsettled.
    Repeat(usize),
}

/// What an integer operation does with a result that its type cannot hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Overflow {
    Fault,
    Wrap,
    Saturate,
}

/// The result has the operand's type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Neg,
    Abs,
    /// Of a boolean, or of each bit of an integer.
    Not,
    /// Of an integer. A crash below zero.
    Isqrt,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    /// Halves go away from zero, as in C and Rust.
    Round,
    /// Halves go up, as in Java and JavaScript.
    RoundHalfUp,
    /// Only in expressions, like the two that follow. Undefined below zero.
    Popcount,
    /// Rounded down. Undefined below one.
    Log2,
    /// 1 or 0.
    IsPrime,
}

/// The operands and the result have one type, but a shift's count may be any integer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    /// Integers round towards zero, and a divisor of zero is a crash.
    Div,
    /// Has the dividend's sign. It overflows where the quotient would.
    Rem,
    /// Of floats, NaN only if both are; -0 is less than +0.
    Min,
    Max,
    And,
    Or,
    Xor,
    /// Drops the bits that leave. A count outside `0..bits` faults, or else is masked.
    Shl,
    /// C's `<<` on a signed type: also an overflow if the value is negative or does not fit after.
    ShlExact,
    /// Keeps the sign. The count is treated as by `Shl`.
    Shr,
    /// Only in expressions: `ShlExact`, but the value may be negative.
    MulPow2,
    /// Only in expressions. Never negative, and undefined if it does not fit.
    Gcd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Compare {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Compare {
    /// As C and Python write it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }

    /// `order` is `None` beside a NaN.
    #[inline(always)]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::Ne, |order| match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Lt => order.is_lt(),
            Self::Le => order.is_le(),
            Self::Gt => order.is_gt(),
            Self::Ge => order.is_ge(),
        })
    }

    /// Its truth, if that is the same for each order that the operands may be in.
    pub fn decided(self, less: bool, equal: bool, greater: bool) -> Option<bool> {
        let orders =
            [(less, Ordering::Less), (equal, Ordering::Equal), (greater, Ordering::Greater)];
        let may_be =
            |truth| orders.iter().any(|&(may, order)| may && self.holds(Some(order)) == truth);
        (may_be(true) != may_be(false)).then(|| may_be(true))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    Overflow,
    ShiftCount,
    DivisionByZero,
    NegativeRoot,
    /// A function of number theory has no value there.
    OutsideDomain,
    /// A crash. The cause follows the expression's text in a sentence.
    Failed(&'static str),
    /// A loop has come back to the state that it was in.
    Endless,
    /// No fault of the program's: what it does here is not known.
    Unsettled(&'static str),
    /// The language lets the program do anything here, and so its answer is not known.
    Undefined(&'static str),
    /// No fault at all: a side of a branch is taken.
    Mark,
}

impl Fault {
    pub fn answer(self) -> Answer {
        match self {
            Self::Overflow | Self::ShiftCount => Answer::Overflow,
            Self::DivisionByZero | Self::NegativeRoot | Self::OutsideDomain | Self::Failed(_) => {
                Answer::Crash
            }
            Self::Endless => Answer::Timeout,
            Self::Unsettled(_) | Self::Undefined(_) | Self::Mark => Answer::Unanswered,
        }
    }
}

impl Op {
    pub fn operands(self) -> impl Iterator<Item = Id> {
        let operands = match self {
            Self::Constant(_) | Self::Parameter(_) | Self::Fail(_) | Self::Repeat(_) => [None; 3],
            Self::Unary(_, _, a) | Self::Cast(_, a) => [Some(a), None, None],
            Self::Item(_, a) | Self::Carried(a) => [Some(a), None, None],
            Self::Binary(_, _, a, b) | Self::Compare(_, a, b) => [Some(a), Some(b), None],
            Self::Select(condition, a, b) => [Some(condition), Some(a), Some(b)],
        };
        operands.into_iter().flatten()
    }

    /// The same with no fault where its result does not fit.
    pub(super) fn wrapping(self) -> Self {
        match self {
            Self::Unary(op, _, a) => Self::Unary(op, Overflow::Wrap, a),
            Self::Binary(op, _, a, b) => Self::Binary(op, Overflow::Wrap, a, b),
            Self::Cast(_, a) => Self::Cast(Overflow::Wrap, a),
            other => other,
        }
    }

    pub(super) fn renumbered(self, mut new: impl FnMut(Id) -> Id) -> Self {
        match self {
            Self::Constant(_) | Self::Parameter(_) | Self::Fail(_) | Self::Repeat(_) => self,
            Self::Unary(op, overflow, a) => Self::Unary(op, overflow, new(a)),
            Self::Binary(op, overflow, a, b) => Self::Binary(op, overflow, new(a), new(b)),
            Self::Compare(op, a, b) => Self::Compare(op, new(a), new(b)),
            Self::Cast(overflow, a) => Self::Cast(overflow, new(a)),
            Self::Item(list, index) => Self::Item(list, new(index)),
            Self::Carried(first) => Self::Carried(new(first)),
            Self::Select(condition, a, b) => Self::Select(new(condition), new(a), new(b)),
        }
    }
}
