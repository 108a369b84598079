//! Inputs that once failed, kept as files so that they are tried first ever after.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored::{StoredList, read_number};
use crate::model::{Bias, Biases, Input, MAX_PARAMETERS, Names};
use crate::support::files::{digest, file_name, read_text, write_whole};
use crate::support::number::parse_number;
use crate::support::stored::parse_versioned;
use crate::support::{Error, Result};

pub(crate) const FOLDER: &str = "proptest-regressions";
const FORMAT: u32 = 1;
const MAX_BYTES: usize = 256 << 20;

/// Holds the input itself: a seed alone stops leading to it when a strategy changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Regression {
    /// The words that choose the game on the command line.
    pub game: Vec<String>,
    pub candidate: String,
    pub input: Input,
    /// Those that `input` has. The file holds plain values, since a game's limits may change.
    pub biases: Biases,
    pub seed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredRegression {
    format: u32,
    game: Vec<String>,
    candidate: String,
    input: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lists: Vec<Option<StoredList>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
}

impl Regression {
    /// One file for each, so that runs side by side cannot lose one another's.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let value = |(at, &held): (usize, &u64)| self.biases[at].value(held).to_string();
        let stored = StoredRegression {
            format: FORMAT,
            game: self.game.clone(),
            candidate: self.candidate.clone(),
            input: self.input.point().iter().enumerate().map(value).collect(),
            lists: StoredList::all_of(&self.input, &self.biases),
            seed: self.seed.map(|seed| seed.to_string()),
        };
        let name = file_name(&format!("{}-{}", self.game[0], self.candidate));
        let lists = self.input.has_lists().then(|| format!("{:?}", self.input));
        let case = digest(stored.game.iter().chain(&stored.input).chain(&lists));
        let path = folder.join(format!("{name}-{}.json", &case[..8]));
        write_whole(&path, serde_json::to_string_pretty(&stored).expect("plain data") + "\n")?;
        Ok(path)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let stored: StoredRegression = parse_versioned(text, FORMAT)?;
        if stored.game.is_empty() || !(1..=MAX_PARAMETERS).contains(&stored.input.len()) {
            return Err(Error::new(format!("it needs a game and 1 to {MAX_PARAMETERS} values")));
        }
        let bias = |(at, value): (usize, &String)| {
            let list = stored.lists.get(at).and_then(Option::as_ref);
            let is_signed =
                value.starts_with('-') || list.is_some_and(|it| it.has_a_negative_item());
            if is_signed { Bias::WIDEST } else { Bias::NONE }
        };
        let biases = Biases::from_iter(stored.input.iter().enumerate().map(bias));
        let point = stored.input.iter().enumerate().map(|(at, it)| read_number(it, biases[at]));
        Ok(Self {
            input: StoredList::read_all(point.collect::<Result<_>>()?, stored.lists, &biases)?,
            biases,
            seed: stored.seed.as_deref().map(parse_number).transpose()?,
            game: stored.game,
            candidate: stored.candidate,
        })
    }
}

/// Every `.json` file of the folder, which need not exist.
pub(crate) fn load(folder: &Path) -> Result<Vec<Regression>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    let read = |path: &PathBuf| {
        Regression::parse(&read_text(path, MAX_BYTES)?)
            .map_err(|error| error.in_file(path.display()))
    };
    paths.iter().map(read).collect()
}

/// The inputs on which any candidate for this game once failed.
pub(crate) fn inputs(folder: &Path, game: &Names) -> Result<Vec<Input>> {
    let ours = load(folder)?.into_iter().filter(|regression| regression.game == game.selector);
    let input = |Regression { input, biases, .. }| {
        input.mapped(|at, held| game.biases[at].nearest(biases[at].value(held)))
    };
    Ok(ours.map(input).collect())
}
