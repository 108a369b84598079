//! Says what was found: on a terminal, and as Markdown, HTML, JSON and JUnit XML.

pub(crate) mod campaign;
pub(crate) mod exploration;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod mutants;
pub(crate) mod package;
pub(crate) mod shard_file;
pub(crate) mod summary;
pub(crate) mod terminal;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::game::files::{digest, write_whole};
use crate::game::text::file_name;
use crate::game::{Game, Result};
use crate::judge::{Outcome, Tally, Verdict, pattern};

/// An outcome, with what a report needs to say beside it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub outcome: Outcome,
    /// A specimen that the game's self-check must catch.
    pub is_hunted: bool,
    /// The words that choose the candidates on the command line, if any do.
    pub arguments: Option<Vec<String>>,
    /// Each candidate's source text, where it has one.
    pub texts: Vec<Option<String>>,
    /// The name of its report files, without an extension.
    pub stem: String,
    /// Its Markdown report, once that is written.
    #[serde(skip)]
    pub written: Option<PathBuf>,
}

/// How a result bears on the exit code, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Good,
    Undecided,
    Bad,
}

impl Checked {
    pub fn new(game: &Game, outcome: Outcome) -> Self {
        let stem = stem(game, &outcome.candidates, &outcome);
        let texts = vec![None; outcome.candidates.len()];
        Self { outcome, is_hunted: false, arguments: None, texts, stem, written: None }
    }

    pub fn is_diff(&self) -> bool {
        self.outcome.candidates.len() == 2
    }

    pub fn status(&self) -> Status {
        let has_a_find = self.outcome.findings.first_sought().is_some();
        match self.outcome.verdict(0) {
            _ if has_a_find && self.is_hunted => Status::Good,
            _ if has_a_find => Status::Bad,
            _ if self.outcome.shortfall.is_some() => Status::Undecided,
            Verdict::Agrees if self.is_hunted => Status::Bad,
            _ => Status::Good,
        }
    }

    fn pattern(&self, tally: &Tally) -> Option<String> {
        // Merged shards have only the game's name to go by, and only built-in games have landmarks.
        let game = crate::games::all().into_iter().find(|game| game.names == self.outcome.game);
        pattern::describe(tally, &self.outcome, game.and_then(|game| game.landmarks))
    }

    /// The judge input that fails, and the name of the file that holds it.
    fn failing_input(&self) -> Option<(String, &str)> {
        let first = self.outcome.first_wrong.last()?.as_ref().filter(|_| !self.is_hunted)?;
        Some((format!("{}.in", self.stem), &first.input_file))
    }
}

/// Runs that ask different things get different files.
pub(crate) fn stem(game: &Game, subjects: &[String], outcome: &Outcome) -> String {
    let mut words = vec![game.name.clone()];
    words.extend_from_slice(&game.selector[1..]);
    // Game files in other folders may share a name.
    if game.is_from_file() && game.selector[0].contains('/') {
        words.push(digest(&game.selector)[..6].to_owned());
    }
    words.extend_from_slice(subjects);
    if outcome.asked != game.judge_limits {
        words.extend(game.range_words(&outcome.asked));
    }
    file_name(&words.join("-"))
}

/// Writes one report on all these results, in each format, and each failing input beside it.
pub(crate) fn write(results: &mut [Checked], folder: &Path, stem: &str) -> Result<()> {
    let path = |extension| folder.join(format!("{stem}.{extension}"));
    write_whole(&path("md"), markdown::render(results))?;
    write_whole(&path("html"), html::render(results))?;
    write_whole(&path("json"), json::text(&json::document(results)))?;
    for checked in results {
        match checked.failing_input() {
            Some((name, input)) => write_whole(&folder.join(name), input)?,
            // The input that an earlier version failed on would mislead.
            None => drop(std::fs::remove_file(folder.join(format!("{}.in", checked.stem)))),
        }
        checked.written = Some(path("md"));
    }
    Ok(())
}

pub(crate) fn write_one(checked: &mut Checked, folder: &Path) -> Result<()> {
    let stem = checked.stem.clone();
    write(std::slice::from_mut(checked), folder, &stem)
}
