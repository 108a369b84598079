//! Runs processes, fresh or warm, so that none passes its limits or is left behind.

mod keeper;
mod launch;
mod running;
mod server;
mod stopwatch;
mod streams;
mod usage;

pub(super) use launch::{End, Launch, Run};
pub(super) use server::{Served, Server};
