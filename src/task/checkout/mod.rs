//! A checkout of whowins itself, whose implementations may differ from those in this binary.

mod git;
mod module;
mod root;

pub(crate) use git::{commit, file_at};
pub(crate) use module::load_module;
pub(crate) use root::{Checkout, Versions};
