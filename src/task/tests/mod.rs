//! The tasks, each on candidates whose wrong inputs are known.

mod audits;
#[cfg(feature = "cli")]
mod checkouts;
mod exploring;
mod packages;
mod sharding;
mod suspects;
