//! One run shared among machines.

mod controller;
pub(crate) mod shard_file;
pub(crate) mod slurm;
