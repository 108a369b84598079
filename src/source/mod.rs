//! Reads a formula from the text that really runs.

mod expression;
mod formula;
mod intrinsics;
#[cfg(feature = "parsers")]
mod languages;
mod lower;
mod mutants;
mod number_functions;
mod operators;
pub(crate) mod outline;
#[cfg(feature = "parsers")]
mod parse;
mod refusal;
mod shapes;
mod spelling;
mod stack;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use formula::{Formula, Unread};
pub(crate) use shapes::{ListShape, ListShapes};

pub(crate) use crate::ir::Expression;

#[cfg(not(feature = "parsers"))]
mod languages {
    use super::lower::Semantics;
    use super::syntax::{Module, Reading, Refusal};
    use crate::model::{Names, Source};

    pub fn read(_: &Source, _: &Names) -> Reading<(Module, &'static dyn Semantics)> {
        Err(Refusal::of_all("reading a formula needs the `parsers` feature"))
    }
}
