//! The languages that can be built: a file for each that whowins reads, and a row for each other.

mod c;
mod c_arguments;
mod c_facts;
mod java;
mod javascript;
mod language;
mod native;
mod python;
mod row;
mod row_file;
mod rust;
mod template;

use std::path::Path;
use std::sync::LazyLock;

use crate::support::{Error, Result};
pub(super) use language::Language;

const READ: [&Language; 6] =
    [&c::C, &c::CPP, &java::JAVA, &python::PYTHON, &javascript::JAVASCRIPT, &rust::RUST];
/// The extensions of formulas and game files.
const NO_PROGRAMS: [&str; 3] = ["formula", "txt", "toml"];

static ROWS: LazyLock<Result<Vec<Language>>> = LazyLock::new(|| {
    let taken = READ.iter().flat_map(|it| it.extensions).chain(&NO_PROGRAMS);
    let rows = row_file::all(&Vec::from_iter(taken.copied()))?;
    Ok(rows.into_iter().map(Language::of_row).collect())
});

/// Fails if the user's file of languages is at fault.
pub(crate) fn read_languages() -> Result<()> {
    all().map(drop)
}

fn all() -> Result<impl Iterator<Item = &'static Language>> {
    Ok(READ.into_iter().chain(ROWS.as_ref().map_err(Error::clone)?))
}

/// For a file that is in none of them.
pub(super) fn unknown() -> Error {
    let rows = all().into_iter().flatten().filter_map(Language::row);
    let names: String = rows.map(|row| format!(", {}", row.name)).collect();
    Error::new(format!(
        "not a C, C++, Java, Python, JavaScript, Rust{names} or .formula file; \
         to run anything else, use --command or add a row to {}",
        row_file::usual_place().unwrap_or(row_file::NAME.into()).display()
    ))
}

impl Language {
    pub fn of(path: &Path) -> Result<Option<&'static Self>> {
        let Some(extension) = path.extension() else { return Ok(None) };
        Ok(all()?.find(|it| it.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it))))
    }
}
