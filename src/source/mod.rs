//! Reads a formula from the text that really runs.

#[cfg(feature = "parsers")]
mod expression;
#[cfg(feature = "parsers")]
mod formula;
#[cfg(feature = "parsers")]
mod lower;
#[cfg(feature = "cli")]
mod mutants;
#[cfg(feature = "parsers")]
mod number_functions;
#[cfg(feature = "parsers")]
mod operators;
pub(crate) mod outline;
#[cfg(feature = "parsers")]
mod parse;
#[cfg(feature = "parsers")]
mod refusal;
#[cfg(feature = "parsers")]
mod stack;
#[cfg(feature = "parsers")]
mod syntax;
#[cfg(all(test, feature = "parsers"))]
mod tests;
#[cfg(not(feature = "parsers"))]
mod unparsed;

#[cfg(not(feature = "parsers"))]
pub(crate) use unparsed::{Expression, Formula, Undefined};
#[cfg(feature = "parsers")]
pub(crate) use {
    expression::{Expression, Undefined},
    formula::Formula,
};
