//! Engines choose the inputs; the judge below them compares.

pub(crate) mod fuzz;
pub(crate) mod prove;
