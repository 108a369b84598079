//! Runs a one-parameter formula with loops on many inputs at once, cutting them apart at each test.
//!
//! In a countdown every value is the input plus a constant, so each test cuts off one end of the
//! inputs. Where the loop's variables are polynomials in the count of iterations, induction takes
//! all iterations at once.

mod exits;
mod forms;
mod induction;
mod paths;
mod stepper;

pub use exits::{settle_class, settle_stretches};
