//! `whowins tests`.

use anyhow::{Result, bail};

use crate::report::Status;

/// Write a small test set that fails every wrong solution
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status> {
    bail!("not built yet")
}
