//! Rust, as syn parses it.

mod calls;
mod code;
mod front_end;
mod items;
mod patterns;
mod reader;
