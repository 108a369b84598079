//! `whowins mutate`.

use anyhow::{Result, bail};

use crate::report::Status;

/// Try every off-by-one of a formula
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status> {
    bail!("not built yet")
}
