//! The tasks, each on candidates whose wrong inputs are known.

#[cfg(feature = "parsers")]
mod audits;
#[cfg(feature = "cli")]
mod checkouts;
#[cfg(feature = "parsers")]
mod exploring;
#[cfg(feature = "parsers")]
mod packages;
mod sharding;
#[cfg(feature = "parsers")]
mod suspects;
