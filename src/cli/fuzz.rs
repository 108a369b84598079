//! `whowins fuzz`.

use anyhow::{Result, bail};

use crate::report::Status;

/// Fuzz for hours
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status> {
    bail!("not built yet")
}
