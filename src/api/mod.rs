//! The library's public checks and their reports.

mod check;
mod game;
mod report;

pub use check::Check;
pub use report::Report;
