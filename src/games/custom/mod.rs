//! Games read from a file.

use std::path::Path;

use crate::game::{Error, Game, Result};

pub(crate) fn load(path: &Path) -> Result<Game> {
    Err(Error::new("game files cannot be read yet").in_file(path.display()))
}
