//! A failure that a target found, and how it reaches whoever runs the target.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::check::stored::StoredOutcome;
use crate::judge::Outcome;
use crate::support::Result;

/// The target that fuzzes the game which [`GAME`] names.
pub(crate) const ANY_GAME: &str = "any_game";
pub(crate) const GAME: &str = "WHOWINS_FUZZ_GAME";
/// Has that target print each game's name and limits as JSON, and end.
pub(crate) const LIST_GAMES: &str = "WHOWINS_FUZZ_LIST_GAMES";
/// Has that target check each implementation, for so many milliseconds in all, and end.
pub(crate) const CHECK_FOR: &str = "WHOWINS_FUZZ_CHECK_FOR";
/// Names the folder for finds.
pub(super) const CAMPAIGN: &str = "WHOWINS_FUZZ_FINDS";
pub(super) const REPLAY: &str = "WHOWINS_FUZZ_REPLAY";
/// Begins the names of finds in their folder, and the lines of a replay that are for the campaign.
pub(super) const FOUND: &str = "found-";
pub(super) const DOING: &str = "doing-";

pub(super) const SHRINK_TIME: Duration = Duration::from_secs(10);

/// A failure that has been seen again and shrunk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Find {
    /// An implementation, or the place of a panic.
    pub cause: String,
    pub detail: String,
    /// The fuzzer's input.
    pub bytes: Vec<u8>,
    /// Of a discrepancy in a game.
    pub outcome: Option<Outcome>,
}

/// Format 1 of a find, as a replay prints it and a log holds it.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredFind {
    cause: String,
    detail: String,
    bytes: Vec<u8>,
    outcome: Option<StoredOutcome>,
}

impl StoredFind {
    pub fn of(Find { cause, detail, bytes, outcome }: Find) -> Self {
        Self { cause, detail, bytes, outcome: outcome.as_ref().map(StoredOutcome::of) }
    }

    /// For the campaign that has started this process.
    pub fn print(&self) {
        eprintln!("{FOUND}{}", serde_json::to_string(self).expect("plain data"));
    }

    pub fn read(self) -> Result<Find> {
        let Self { cause, detail, bytes, outcome } = self;
        Ok(Find { cause, detail, bytes, outcome: outcome.map(StoredOutcome::read).transpose()? })
    }
}

pub(super) enum Caller {
    Person,
    Campaign(PathBuf),
    Replay,
}

pub(super) static CALLER: LazyLock<Caller> = LazyLock::new(|| match env::var_os(CAMPAIGN) {
    Some(folder) => Caller::Campaign(folder.into()),
    None if env::var_os(REPLAY).is_some() => Caller::Replay,
    None => Caller::Person,
});

/// Says in a replay what is about to be done, in case the process does not live through it.
pub(super) fn last_words(doing: impl FnOnce() -> String) {
    if matches!(*CALLER, Caller::Replay) {
        eprintln!("{DOING}{}", doing());
    }
}
