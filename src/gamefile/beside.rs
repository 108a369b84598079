//! The files that a game file names: a trusted program, Python rules and a fast solution.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::document::{Item, TomlTable};
use crate::model::{Budget, Game, References, Solution, Source};
use crate::program::{self, Options};
use crate::rules::python::{self, Play};
use crate::source::Formula;
use crate::support::Result;
use crate::support::files::{digest, read_text};

const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// A solution that is late ends the run, so it gets more time than a judge gives.
const SOLUTION_TIME: Duration = Duration::from_secs(20);
/// Ends the name of each solver here. A reference never judges a candidate of its own name, and a
/// candidate may have any file's.
pub const TRUSTED: &str = " (trusted)";

struct Neighbour {
    /// Its path from the game file's folder.
    written: String,
    path: PathBuf,
    text: String,
}

impl Neighbour {
    /// Without a folder, no file is read.
    fn read(
        game: &mut Game,
        item: &Item<'_>,
        folder: Option<&Path>,
        fits: impl Fn(&Path) -> bool,
        what: &str,
    ) -> Result<Self> {
        let written = item.text()?.replace('\\', "/");
        if !fits(Path::new(&written)) {
            return Err(item.must_be(&format!("the path of {what}")));
        }
        let path = folder.ok_or_else(|| item.must_be("left out of a game that has no folder"))?;
        let path = path.join(&written);
        let text = read_text(&path, MAX_PROGRAM_BYTES).map_err(|error| item.error(error))?;
        game.fingerprint = digest([&game.fingerprint, &text]);
        Ok(Self { written, path, text })
    }

    fn name(&self) -> String {
        format!("{}{TRUSTED}", self.written)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn refuse_beside(file: &TomlTable<'_>, key: &str, rivals: &[&str]) -> Result<()> {
    match rivals.iter().find_map(|rival| file.get(rival)) {
        Some(rival) => Err(rival.must_be(&format!("left out where `{key}` gives the rules"))),
        None => Ok(()),
    }
}

pub fn add_reference(
    game: &mut Game,
    file: &TomlTable<'_>,
    item: &Item<'_>,
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<()> {
    refuse_beside(file, "reference", &["move", "state", "play", "rules", "sum"])?;
    let own = Neighbour::read(
        game,
        item,
        folder,
        program::is_source_file,
        "a source file, such as \"brute.cpp\"",
    )?;
    let solver =
        program::load(game, &own.name(), &own.path, &own.text, &Options::default(), budget)?;
    game.fingerprint = digest([&game.fingerprint, &solver.fingerprint().unwrap_or_default()]);
    game.references.add_quickest(solver);
    Ok(())
}

pub fn add_rules(
    game: &mut Game,
    file: &TomlTable<'_>,
    item: &Item<'_>,
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<()> {
    refuse_beside(file, "rules", &["move", "state", "sum"])?;
    let plays = [("normal", Play::Normal), ("misere", Play::Misere), ("score", Play::Score)];
    let play = file.read("play", |item| item.choice(plays))?.unwrap_or(Play::Normal);
    let own = Neighbour::read(
        game,
        item,
        folder,
        |it| has_extension(it, "py"),
        "a Python file, such as \"rules.py\"",
    )?;
    python::add(game, &own.path, &own.text, play, budget).map_err(|error| item.error(error))
}

pub fn add_solution(
    game: &mut Game,
    item: &Item<'_>,
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<()> {
    let fits = |path: &Path| program::is_source_file(path) || has_extension(path, "formula");
    let own = Neighbour::read(game, item, folder, fits, "a source file or a .formula file")?;
    let solver = if has_extension(&own.path, "formula") {
        let source = Source::bare(&own.path.display().to_string(), &own.text);
        Formula::read(&source, game)?.solver(&own.name(), game.full_limits)
    } else {
        // The references compare it, so it need not ask them itself.
        let alone = Game { references: References::default(), ..game.clone() };
        let options = Options { time: Some(SOLUTION_TIME), ..Options::default() };
        program::load(&alone, &own.name(), &own.path, &own.text, &options, budget)?
    };
    game.fingerprint = digest([&game.fingerprint, &solver.fingerprint().unwrap_or_default()]);
    game.references.add_solution(Solution::new(solver, own.path, &own.text));
    Ok(())
}
