//! Rust, as syn parses it.

mod calls;
mod code;
mod items;
mod patterns;
mod reader;

pub(super) use reader::read;
