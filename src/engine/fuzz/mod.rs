//! Fuzzing: what runs inside a target, and the campaign that drives the targets for hours.

pub(crate) mod campaign;
pub(crate) mod cases;
pub(crate) mod checkout;
mod corpus;
pub(crate) mod differential;
pub(crate) mod find;
mod libfuzzer;
pub(crate) mod log;
mod process;
pub(crate) mod rounds;
#[cfg(test)]
mod tests;
