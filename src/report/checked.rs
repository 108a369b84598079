//! An outcome as reports know it, and the name of its files.

use std::path::PathBuf;
use std::time::Duration;

use crate::catalog::Game;
use crate::judge::{Discrepancy, Miss, Outcome, Tally, Verdict, pattern};
use crate::model::{Domain, Input};
use crate::problem::Origin;
use crate::support::files::{digest, file_name};

/// An outcome, with what a report needs to say beside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Checked {
    pub outcome: Outcome,
    /// A specimen that the game's self-check must catch.
    pub is_hunted: bool,
    /// The words that choose the candidates on the command line, if any do.
    pub arguments: Option<Vec<String>>,
    /// Each candidate's source text, where it has one.
    pub texts: Vec<Option<String>>,
    /// The judge input on which two candidates differ, where no reference blames either.
    pub difference_file: Option<String>,
    /// The name of its report files, without an extension.
    pub stem: String,
    /// The file of a built-in implementation, for someone who has just edited one.
    pub source_file: Option<String>,
    /// How to start whowins, where it may not be on the PATH.
    pub program: Option<String>,
    /// Its Markdown report, once that is written.
    pub written: Option<PathBuf>,
    /// How long the check took, if it ran here.
    pub took: Duration,
}

/// How a result bears on the exit code, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Good,
    Undecided,
    Bad,
}

impl Status {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Undecided => "undecided",
            Self::Bad => "bad",
        }
    }
}

impl Checked {
    pub fn new(game: &Game, outcome: Outcome) -> Self {
        let stem = stem(game, &outcome.candidates, &outcome.asked);
        let texts = vec![None; outcome.candidates.len()];
        let is_blamed =
            |input: &Input| outcome.first_wrong.iter().flatten().any(|it| it.input == *input);
        let is_unjudged = |it: &(Input, Miss)| !it.1.expected.is_result() && !is_blamed(&it.0);
        let difference = outcome.findings.change.different.first().filter(is_unjudged);
        Self {
            difference_file: difference.map(|(input, _)| game.layout.write(&[input])),
            outcome,
            is_hunted: false,
            arguments: None,
            texts,
            stem,
            source_file: None,
            program: None,
            written: None,
            took: Duration::ZERO,
        }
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

    pub(super) fn pattern(&self, tally: &Tally) -> Option<String> {
        // Merged shards have only the game's name to go by, and only built-in games have landmarks.
        let game = crate::games::all().into_iter().find(|game| game.names == self.outcome.game);
        pattern::describe(tally, &self.outcome, game.and_then(|game| game.landmarks))
    }

    /// The one whose judge input is written beside the report.
    pub(super) fn saved_discrepancy(&self) -> Option<&Discrepancy> {
        if self.is_hunted || self.difference_file.is_some() {
            return None;
        }
        let (all, sought) =
            (self.outcome.first_wrong.iter().flatten(), self.outcome.findings.first_sought());
        all.max_by_key(|first| Some(&first.input) == sought.as_ref())
    }

    /// That input.
    pub(super) fn saved_file(&self) -> Option<&String> {
        self.difference_file.as_ref().or_else(|| Some(&self.saved_discrepancy()?.input_file))
    }

    pub(super) fn input_name(&self) -> String {
        format!("{}.in", self.stem)
    }

    /// Where that input is, once the report is written.
    pub(super) fn input_path(&self) -> Option<PathBuf> {
        self.saved_file()?;
        Some(self.written.as_ref()?.with_file_name(self.input_name()))
    }
}

/// Runs that ask different things get different files.
pub(crate) fn stem(game: &Game, subjects: &[String], asked: &Domain) -> String {
    let mut words = vec![game.name.clone()];
    words.extend_from_slice(&game.selector[1..]);
    // Game files in other folders may share a name.
    if game.origin == Origin::File && game.selector[0].contains('/') {
        words.push(digest(&game.selector)[..6].to_owned());
    }
    words.extend_from_slice(subjects);
    if *asked != game.judge_limits {
        words.extend(game.range_words(asked));
    }
    file_name(&words.join("-"))
}
