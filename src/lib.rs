//! Checks solutions to "who wins this game?" problems: it proves them right, or names the smallest
//! input on which they are wrong, and says exactly what it covered.
//!
//! ```no_run
//! use whowins::{Check, Evidence, Player, games};
//!
//! let check = Check::new(&games::stones()).over("n=0..10^5").require(Evidence::Exhausted);
//!
//! // Panics with the report unless every case agrees.
//! check.function("mod-seven", |n| Player::first_if(n[0] % 7 > 1))?.assert_agrees();
//!
//! let report = check.function("off-by-one", |n| Player::first_if(n[0] % 7 >= 1))?;
//! assert_eq!((report.wrong(), report.first_wrong()), (14_286, Some(&[1][..])));
//! # Ok::<(), whowins::Error>(())
//! ```

#![warn(missing_docs)]
// Some of the crate is reached only from the command line. The full build reports what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod catalog;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod gamefile;
pub mod games;
mod ir;
mod judge;
mod model;
mod oracle;
mod problem;
mod program;
mod report;
mod rules;
mod selftest;
mod source;
mod support;
mod task;

/// What the targets in `fuzz/` call.
#[doc(hidden)]
pub mod fuzzing {
    pub use crate::selftest::targets::{do_what_is_asked, run};
}

/// What `tests/equivalence` calls.
#[cfg(feature = "selftest")]
#[doc(hidden)]
pub use selftest::equivalence;

pub use api::{Check, Report};
pub use catalog::Game;
pub use judge::{Evidence, Verdict};
pub use model::Player;
pub use support::{Error, Result};
