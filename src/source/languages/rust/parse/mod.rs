//! Rust, as syn parses it.

mod calls;
mod code;
mod items;
mod patterns;
mod reader;

pub(crate) use reader::read;
