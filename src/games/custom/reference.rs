//! Makes a trusted program the rules of a game file.

use std::path::Path;

use super::document::{Item, Section};
use crate::game::files::{digest, read_text};
use crate::game::{Game, Result};
use crate::program::{self, Options};

const MAX_PROGRAM_BYTES: usize = 1 << 20;

/// The program's path is relative to `folder`. Without a folder, no file is read.
pub fn add(
    game: &mut Game,
    file: &Section<'_>,
    item: &Item<'_>,
    folder: Option<&Path>,
) -> Result<()> {
    if let Some(rival) = ["move", "state", "play"].iter().find_map(|key| file.get(key)) {
        return Err(rival.must_be("left out where `reference` gives the rules"));
    }
    let written = item.text()?.replace('\\', "/");
    if !program::is_source_file(Path::new(&written)) {
        return Err(item.must_be("the path of a source file, such as \"brute.cpp\""));
    }
    let path = folder.ok_or_else(|| item.must_be("left out of a game that has no folder"))?;
    let path = path.join(&written);
    let text = read_text(&path, MAX_PROGRAM_BYTES).map_err(|error| item.error(error))?;
    // A reference never judges a candidate of its own name, and a candidate may have any file's.
    let name = format!("{written} (trusted)");
    let solver = program::load(game, &name, &path, &text, &Options::default())?;
    let built = solver.fingerprint().unwrap_or_default();
    game.fingerprint = digest([&game.fingerprint, &text, &built]);
    game.references.push(solver);
    Ok(())
}
