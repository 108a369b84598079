//! The one result that every engine gives, and all that reports know.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Findings, Miss, Tally, Window};
use crate::model::play::Explanation;
use crate::model::{Diagnostic, Domain, Input, Kind, Names, Note};

const MOST_BYTES_QUOTED: usize = 1 << 16;

/// How a result is known, from the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// Some cases were run.
    Sampled,
    /// Every case was run.
    Exhausted,
    /// Every case is covered by an argument.
    Proved,
}

/// What a check concluded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No discrepancy, on evidence as strong as was required.
    Agrees,
    /// At least one discrepancy.
    Disagrees,
    /// No discrepancy, but less was covered than was asked for.
    Undecided,
}

impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// One run on one candidate, or on the two of a `diff`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub game: Names,
    pub candidates: Vec<String>,
    /// For each candidate, the function that was checked in place of a whole program.
    pub functions: Vec<Option<String>>,
    pub asked: Domain,
    /// The lists whose length no parameter gives, each with the lengths that were asked about.
    pub asked_lengths: Vec<(usize, RangeInclusive<u64>)>,
    /// The least and the most that the length of an input's longest list may be.
    pub asked_longest: Option<[u64; 2]>,
    /// A length and a magnitude, up to both of which a search has tried every input.
    pub all_tried: Option<[u64; 2]>,
    /// What the evidence speaks of. Of samples, the smallest ranges that hold them all.
    pub over: Domain,
    pub evidence: Evidence,
    /// Why finding nothing would not amount to agreement.
    pub shortfall: Option<String>,
    /// How many inputs were compared, which may be more than `findings` can count.
    pub cases: BigUint,
    pub findings: Findings,
    /// Each candidate's smallest wrong input.
    pub first_wrong: Vec<Option<Discrepancy>>,
    /// How many of the smallest cases of `over` were covered without a gap.
    pub settled: u128,
    /// Where not all is settled: the smallest input that is not, if that is known.
    pub first_open: Option<Input>,
    /// What a proof rests on.
    pub argument: Option<String>,
    pub notes: Vec<Note>,
    pub window: Option<Window>,
    /// The seed of a result that drew random cases.
    pub seed: Option<u64>,
    /// Of a shard that finished: the evidence that all the shards together have.
    pub shard_evidence: Option<Evidence>,
    /// Of a run that has ended. Whoever writes the report removes them afterwards.
    pub spent_checkpoints: Vec<PathBuf>,
    /// The inputs that a later search should trace first.
    pub corpus: Vec<Input>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Discrepancy {
    pub input: Input,
    pub miss: Miss,
    pub diagnostic: Diagnostic,
    pub explanation: Option<Explanation>,
    /// The judge input that shows it.
    pub input_file: String,
}

impl Outcome {
    pub const NOTHING_COMPARED: &str = "nothing was compared";

    /// Whether it is of a finished shard with nothing to do, as where shards outnumber cases.
    pub fn is_an_idle_shard(&self) -> bool {
        self.shard_evidence.is_some() && self.shortfall.as_deref() == Some(Self::NOTHING_COMPARED)
    }

    /// Each on one line.
    pub fn note_texts(&self) -> Vec<String> {
        self.notes.iter().map(|note| note.text.replace('\n', " ")).collect()
    }

    pub fn wrong(&self, candidate: usize) -> &Tally {
        &self.findings.wrong[candidate]
    }

    pub fn verdict(&self, candidate: usize) -> Verdict {
        if self.wrong(candidate).count() > 0 {
            Verdict::Disagrees
        } else if self.shortfall.is_some() {
            Verdict::Undecided
        } else {
            Verdict::Agrees
        }
    }

    /// For each of the `asked_lengths`: the list, and the lengths that were judged and asked about.
    pub fn lengths(&self) -> Vec<(usize, [RangeInclusive<u64>; 2])> {
        let Some(judged) = self.findings.lengths else { return Vec::new() };
        let known = self.asked_lengths.iter().filter(|(at, _)| *at < judged.parameters());
        known.map(|(at, asked)| (*at, [judged.range(*at), asked.clone()])).collect()
    }

    /// Of the wrong inputs, such a proof finds and counts only the shortest.
    pub fn is_a_proof_on_lists(&self) -> bool {
        // Such a proof is not divided, so a shard has all of it or none.
        self.shard_evidence.unwrap_or(self.evidence) == Evidence::Proved && self.game.has_lists()
    }

    /// Whether every case of `over` below this one was covered.
    pub fn is_settled_below(&self, input: &Input) -> bool {
        let ranked = |input| self.game.biases.ranked(input);
        self.evidence > Evidence::Sampled
            || self.first_open.as_ref().is_some_and(|open| ranked(input) <= ranked(open))
    }
}

impl Discrepancy {
    pub fn kind(&self) -> Kind {
        self.miss.got.kind().expect("an unanswered case is never recorded")
    }

    /// Whether its file is too long for a report, and so stands only on its own.
    pub fn is_long(&self) -> bool {
        self.input_file.len() > MOST_BYTES_QUOTED
    }

    /// No reference need know it where a candidate faults, or contradicts itself.
    pub fn expected(&self, game: &Names) -> String {
        if self.miss.expected.is_result() {
            game.show_answer(self.miss.expected)
        } else {
            "unknown".to_owned()
        }
    }

    /// What came in place of the expected verdict.
    pub fn got(&self, game: &Names) -> String {
        match &self.diagnostic.got {
            Some(own_words) if !self.miss.got.is_result() => own_words.clone(),
            _ => game.show_answer(self.miss.got),
        }
    }
}
