//! What is built on a check, each with its own report.

#[cfg(feature = "cli")]
pub(crate) mod checkout;
#[cfg(feature = "cli")]
pub(crate) mod cluster;
#[cfg(feature = "cli")]
pub(crate) mod explore;
pub(crate) mod fuzz;
#[cfg(feature = "cli")]
pub(crate) mod mutate;
#[cfg(feature = "cli")]
pub(crate) mod self_check;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
pub(crate) mod testset;
