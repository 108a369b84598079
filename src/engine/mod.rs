//! Engines choose the inputs; the judge below them compares.

pub(crate) mod cover;
pub(crate) mod prove;
pub(crate) mod search;

mod stop;
pub(crate) mod sweep;
pub(crate) mod vectorised;

pub(crate) use stop::{Progress, Stop};
