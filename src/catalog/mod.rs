//! How built-in games and their implementations are listed.

#[cfg(feature = "selftest")]
pub(crate) mod frozen;
pub(crate) mod listing;
mod signature;
#[cfg(test)]
pub(crate) mod testing;
