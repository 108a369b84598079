//! What a user may choose about building and running a program.

use std::time::Duration;

use crate::model::ValueKind;
use crate::problem::Problem;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// The function to drive, in place of the file's `main`.
    pub function: Option<String>,
    /// The compiler's or interpreter's flags, in place of the language's usual ones.
    pub build_flags: Option<Vec<String>>,
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub output_bytes: Option<u64>,
    /// For Java, Kotlin and JavaScript, whose runtimes set the stack's size themselves.
    pub stack_bytes: Option<u64>,
    /// Starts a fresh process for every input file.
    pub plain: bool,
    /// Where its headers and modules are, in place of the file's own folder.
    pub home: Option<std::path::PathBuf>,
}

/// What one run on one input file may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Limits {
    /// Processor time, and time asleep.
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

/// What judges allow a compiled language.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(2);
/// What DOMjudge and problemtools give.
pub(super) const JVM_STACK_BYTES: u64 = 64 << 20;

impl Options {
    pub fn memory_limit_bytes(&self) -> u64 {
        self.memory_bytes.unwrap_or(512 << 20)
    }

    pub(super) fn limits(&self, problem: &Problem, usual_time: Duration) -> Limits {
        // The right answers to a full file always fit, even with spaces and CRLF after them.
        let longest_line = problem.verdicts.longest_bytes() + 4;
        let least =
            if problem.verdicts.values == Some(ValueKind::Text) { 64 << 20 } else { 1 << 20 };
        let usual_output = least.max(problem.layout.batch() * longest_line) as u64;
        Limits {
            time: self.time.unwrap_or(usual_time),
            memory_bytes: self.memory_limit_bytes(),
            output_bytes: self.output_bytes.unwrap_or(usual_output),
        }
    }
}
