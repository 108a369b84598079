//! A formula as typed operations, with nothing of its language left in it.

mod assumptions;
pub(crate) mod bounds;
mod build;
mod cases;
mod circuit;
pub(crate) mod diagram;
pub(crate) mod exact;
mod expression;
mod facts;
mod finish;
pub(crate) mod in_c;
pub(crate) mod lanes;
mod linear;
mod ops;
mod sides;
pub(crate) mod smt;
mod ssa;

#[cfg(test)]
mod tests;
mod texts;
mod types;

pub(crate) use assumptions::SignTest;
pub(crate) use build::Builder;
pub(crate) use cases::CaseWork;
pub(crate) use circuit::{Circuit, StandIn};
pub(crate) use exact::Scratch;
pub(crate) use expression::{Expression, ExpressionBuilder, Undefined};
pub(crate) use linear::LinearForm;
pub(crate) use ops::{Binary, Compare, Fault, Id, Op, Overflow, Unary};
pub(crate) use sides::Side;
pub(crate) use ssa::{Branch, Loop, Node, Pass, Span, Ssa};

pub(crate) use types::spelled;
pub(crate) use types::{Type, Value};
