//! What a user may choose about building and running a program.

use std::time::Duration;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// The function to drive, in place of the file's `main`.
    pub function: Option<String>,
    /// The compiler's or interpreter's flags, in place of the language's usual ones.
    pub build_flags: Option<Vec<String>>,
    pub limits: Limits,
    /// Starts a fresh process for every input file.
    pub plain: bool,
}

/// What one run on one input file may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Limits {
    /// Processor time.
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory_bytes: 512 << 20, output_bytes: 1 << 20 }
    }
}
