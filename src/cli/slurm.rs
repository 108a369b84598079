//! `--slurm N`: the same command as an array job of shards.

use anyhow::{Result, bail};

use super::output::Output;
use crate::report::Status;

pub(super) fn run(_shards: u32, _output: &Output) -> Result<Status> {
    bail!("not built yet")
}
