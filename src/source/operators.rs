//! The operators and arithmetic functions of the syntax tree.

use super::refusal::Reading;
use crate::ir::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefix {
    Plus,
    Minus,
    /// `!`, which on Rust's integers flips the bits.
    Not,
    Complement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Python's `//`.
    FloorDivide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    /// Java's `>>>`.
    ShiftZerosIn,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    /// `===` and `is`.
    Identical,
    NotIdentical,
    And,
    Or,
}

impl Operator {
    pub fn spelled(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "//" => Self::FloorDivide,
            "**" => Self::Power,
            "===" | "is" => Self::Identical,
            "!==" | "is not" => Self::NotIdentical,
            "%" => Self::Remainder,
            "&" | "bitand" => Self::BitAnd,
            "|" | "bitor" => Self::BitOr,
            "^" | "xor" => Self::BitXor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            ">>>" => Self::ShiftZerosIn,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            "==" => Self::Equal,
            "!=" | "not_eq" => Self::Unequal,
            "&&" | "and" => Self::And,
            "||" | "or" => Self::Or,
            _ => return None,
        })
    }

    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(
            self,
            Less | AtMost | Greater | AtLeast | Equal | Unequal | Identical | NotIdentical
        )
    }

    pub fn orders(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast)
    }

    pub fn tests_equality(self) -> bool {
        self.compares() && !self.orders()
    }

    pub fn tests_identity(self) -> bool {
        matches!(self, Self::Identical | Self::NotIdentical)
    }

    /// Of an operator that tests for equality or its lack.
    pub fn is_true_of_equals(self) -> bool {
        matches!(self, Self::Equal | Self::Identical)
    }

    pub fn shifts(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftZerosIn)
    }
}

/// The arithmetic functions that every language has in some form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Library {
    Sqrt,
    Isqrt,
    Floor,
    Ceil,
    Trunc,
    /// Halves go away from zero, except in Java and JavaScript.
    Round,
    Abs,
    Fabs,
    Min,
    Max,
    IsMultipleOf,
    DivCeil,
}

impl Library {
    /// The functions that have one name in every language.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "sqrt" => Self::Sqrt,
            "floor" => Self::Floor,
            "ceil" => Self::Ceil,
            "trunc" => Self::Trunc,
            "round" => Self::Round,
            "abs" => Self::Abs,
            "min" => Self::Min,
            "max" => Self::Max,
            _ => return None,
        })
    }

    pub fn is_a_test(self) -> bool {
        self == Self::IsMultipleOf
    }

    pub fn require_operands(self, found: usize, name: Span) -> Reading<()> {
        let wanted = match self {
            Self::Min | Self::Max | Self::IsMultipleOf | Self::DivCeil => 2,
            _ => 1,
        };
        if found != wanted {
            return name.refuse(format!("expected {wanted} operands, found {found}"));
        }
        Ok(())
    }
}
