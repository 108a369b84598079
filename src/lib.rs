//! Checks solutions to "who wins this game?" problems: it proves them right, or names the smallest
//! input on which they are wrong, and says exactly what it covered.
//!
//! ```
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
// Much of the crate is reached only from the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod formula;
#[doc(hidden)]
pub mod fuzzing;
mod game;
pub mod games;
mod harness;
mod judge;
mod program;
mod report;

pub use game::{Error, Game, Player};
pub use harness::{Check, Report};
pub use judge::{Evidence, Verdict};
