//! Finds the checkout, and reads its implementations as they are now or as they were.

use std::path::{Path, PathBuf};

use super::git;
use super::module::load_module;
use crate::catalog::{Game, Implementation};
use crate::judge::Candidate;
use crate::model::Budget;
use crate::program::Options;
use crate::support::files::read_text;
use crate::support::text::{decode, quote};
use crate::support::{Error, Result};

const MAX_FILE_BYTES: usize = 1 << 20;

pub(crate) struct Checkout {
    pub root: PathBuf,
}

/// The two texts of an implementation's file.
pub(crate) struct Versions {
    pub path: String,
    /// `None` if the file is new.
    pub old: Option<String>,
    pub new: String,
}

impl Checkout {
    /// The checkout of whowins that holds this folder.
    pub fn around(folder: &Path) -> Option<Self> {
        let is_root = |root: &&Path| {
            let manifest = read_text(&root.join("fuzz/Cargo.toml"), MAX_FILE_BYTES);
            manifest.is_ok_and(|text| text.contains("\"whowins-fuzz\""))
        };
        folder.ancestors().find(is_root).map(|root| Self { root: root.to_owned() })
    }

    pub fn here() -> Option<Self> {
        Self::around(&std::env::current_dir().ok()?)
    }

    /// The file's text on disk, if that is not what was compiled.
    fn edited(&self, path: &str, compiled: &str) -> Result<Option<String>> {
        let file = self.root.join(path);
        let text = if file.exists() { Some(read_text(&file, MAX_FILE_BYTES)?) } else { None };
        Ok(text.filter(|text| *text != decode(compiled.as_bytes())))
    }

    /// The implementation or specimen as it is on disk.
    pub fn current(
        &self,
        game: &Game,
        built_in: &Implementation,
        budget: &Budget,
    ) -> Result<Candidate<'static>> {
        let own = built_in.file.as_ref().map(|file| (&*file.path, file.text));
        let written_in = built_in.candidate.source().map(|source| (&*source.origin, &*source.text));
        let edit = own.or(written_in).map(|(path, text)| (path, self.edited(path, text)));
        match edit {
            Some((path, Ok(Some(text)))) => load_module(
                game,
                built_in.candidate.name(),
                Path::new(path),
                &text,
                &Options::default(),
                budget,
            ),
            Some((_, Err(error))) => Err(error),
            _ => Ok(built_in.candidate.clone()),
        }
    }

    /// Refuses to go on if one of these files, which count only as they were compiled, has changed.
    pub fn require_as_compiled(&self, files: &[(&str, &str)], command_line: &str) -> Result<()> {
        for (path, compiled) in files {
            if self.edited(path, compiled)?.is_some() {
                return Err(Error::new(format!(
                    "this whowins was built from another version, and may leave something out; \
                     run `cargo run --release -- {command_line}`"
                ))
                .in_file(path));
            }
        }
        Ok(())
    }

    /// Each implementation whose file differs from that of the revision, with both texts.
    pub fn edits<'a>(
        &self,
        game: &'a Game,
        since: &str,
    ) -> Result<Vec<(&'a Implementation, Versions)>> {
        let commit = git::resolve(&self.root, since).map_err(|error| {
            Error::new(format!("there is no revision {}; {error}", quote(since)))
        })?;
        let mut edits = Vec::new();
        for implementation in &game.implementations {
            let Some(path) = implementation.file.as_ref().map(|file| file.path.clone()) else {
                continue;
            };
            let existed = git::has_file(&self.root, &commit, &path)?;
            let old = if existed {
                Some(git::file_at(&self.root, &commit, &format!("./{path}"))?)
            } else {
                None
            };
            let new = read_text(&self.root.join(&path), MAX_FILE_BYTES)?;
            if old.as_ref() != Some(&new) {
                edits.push((implementation, Versions { path, old, new }));
            }
        }
        Ok(edits)
    }
}
