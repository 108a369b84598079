//! `whowins explore`.

use anyhow::{Result, bail};

use crate::report::Status;

/// Show a game's losing positions, and propose a formula
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status> {
    bail!("not built yet")
}
