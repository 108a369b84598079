//! Who says what is expected of a problem's inputs, how far, and on what grounds.

mod endless;
mod grounds;
mod lists;
mod proved;
mod python;
mod samples;
mod searching;
mod sums;

pub(crate) use grounds::{Oracle, TRUSTED};
pub(crate) use searching::{explaining, probe};
pub(crate) use sums::{probe_parts, seek_a_quick_period};
