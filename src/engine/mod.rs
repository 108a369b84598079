//! Engines choose the inputs; the judge below them compares.

pub(crate) mod cover;
pub(crate) mod prove;
pub(crate) mod sample;
pub(crate) mod stand_ins;
mod stop;
pub(crate) mod sweep;

pub(crate) use stop::{Progress, Stop};
