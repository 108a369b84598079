//! The command line, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod check;
mod diff;
mod docs;
mod long_runs;
mod reports;
mod solve;
mod usage;
