//! The integer expressions of game files: C's syntax, with every value a signed 64-bit integer.

mod lower;
mod read;
#[cfg(test)]
mod tests;
