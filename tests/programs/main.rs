//! People's programs, checked through the binary.

mod batches;
#[path = "../common/mod.rs"]
mod common;
mod countdown;
mod desk;
mod formats;
mod functions;
mod languages;
mod limits;
mod warm;
