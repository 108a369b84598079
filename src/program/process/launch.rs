//! What to run, and what came of it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

/// A command line, and where it runs.
#[derive(Debug, Clone, Default)]
pub(in crate::program) struct Launch {
    pub words: Vec<OsString>,
    /// In place of the scratch folder.
    pub folder: Option<PathBuf>,
    /// Whether it goes without a judge's `ONLINE_JUDGE` and `OUTPUT_PATH`.
    pub is_bare: bool,
    /// Set over the usual environment.
    pub variables: &'static [(&'static str, &'static str)],
    pub stack_bytes: Option<u64>,
    pub address_bytes: Option<u64>,
}

impl Launch {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::program) enum End {
    Exited(ExitStatus),
    Timeout,
    Memory,
    OutputLimit,
    #[default]
    Interrupted,
}

impl End {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

/// What came of one input file.
#[derive(Debug, Clone, Default)]
pub(in crate::program) struct Run {
    pub end: End,
    /// The file named by `OUTPUT_PATH` if anything was written there, else stdout.
    pub output: String,
    pub stderr: String,
    /// Whether it took anything from its stdin.
    pub has_read: bool,
    pub took: Duration,
    /// The same without most of any wait for a processor.
    pub spent: Duration,
    /// The most resident memory that a look at it found. A quick run gets no look.
    pub peak_bytes: u64,
    /// Of a fresh process: the processor time that it used.
    pub processor: Duration,
    /// Why it may have been unable to write.
    pub disk_fault: Option<String>,
}
