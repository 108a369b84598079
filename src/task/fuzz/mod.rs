//! Fuzzing: what runs inside a target, and the campaign that drives the targets for hours.

pub(crate) mod attempt;
pub(crate) mod cases;
pub(crate) mod differential;
pub(crate) mod find;

#[cfg(feature = "cli")]
pub(crate) mod campaign;
#[cfg(feature = "cli")]
pub(crate) mod cargo_fuzz;
#[cfg(feature = "cli")]
mod corpus;
#[cfg(feature = "cli")]
mod libfuzzer;
#[cfg(feature = "cli")]
pub(crate) mod log;
#[cfg(feature = "cli")]
mod log_file;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
pub(crate) mod report;
#[cfg(feature = "cli")]
pub(crate) mod rounds;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod workspace;
