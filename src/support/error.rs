//! Why a request was refused, and where in the user's input.

use std::fmt::{self, Display};

/// Bad arguments or input, with the file and line where they are known.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
}

/// A result whose error is, by default, an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    /// `line` counts from 1.
    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Names the file, unless an inner step has named one already.
    pub(crate) fn in_file(mut self, file: impl Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Adds what the user can do about it.
    #[cfg(feature = "cli")]
    pub(crate) fn with_remedy(self, remedy: &str) -> Self {
        Self { cause: format!("{}; {remedy}", self.cause), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}, line {line}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.cause)
    }
}
