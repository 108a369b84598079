//! Builds and runs outside programs.

mod options;

use std::path::Path;
use std::sync::Arc;

use crate::game::{Error, Game, Result, Solver};

pub(crate) use options::Options;

/// Whether the extension is that of a language that can be built.
pub(crate) fn is_source_file(path: &Path) -> bool {
    let known = ["c", "cpp", "cc", "cxx", "java", "py", "js", "rs"];
    path.extension().is_some_and(|found| known.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// Builds `text`, which is or was the file at `path`.
pub(crate) fn load(
    _game: &Game,
    _name: &str,
    path: &Path,
    _text: &str,
    _options: &Options,
) -> Result<Arc<dyn Solver>> {
    Err(Error::new("programs cannot be run yet").in_file(path.display()))
}

/// A shell command that reads the judge's input and prints its output.
pub(crate) fn command(_game: &Game, _command: &str, _options: &Options) -> Result<Arc<dyn Solver>> {
    Err(Error::new("commands cannot be run yet"))
}
