//! What a campaign has done and found. It is the checkpoint, the shard and the report's source.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use super::find::Find;
use crate::check::missing_shards;
use crate::judge::{Outcome, Shard};
use crate::model::Input;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Driver {
    LibFuzzer,
    Proptest,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Log {
    /// Equal for the shards of one command and one build, and for no others.
    pub run: String,
    pub shard: Shard,
    pub driver: Driver,
    pub seed: u64,
    /// Logs of the first release have neither of these.
    pub started: Option<SystemTime>,
    pub commit: Option<String>,
    pub targets: Vec<TargetLog>,
    pub causes: BTreeMap<String, Cause>,
    /// Why finding nothing would not amount to a clean run.
    pub doubts: BTreeSet<String>,
    pub notes: BTreeSet<String>,
    /// Whether it had all its time.
    pub is_finished: bool,
}

/// The work on one target.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TargetLog {
    pub name: String,
    pub turns: u64,
    pub time: Duration,
    pub executions: u128,
    /// The most that one turn covered: edges of the code, or under proptest distinct cases.
    pub coverage: u128,
    pub corpus_files: Option<u64>,
    pub peak_megabytes: Option<u64>,
    pub out_of_reach: Vec<String>,
    /// Under proptest, the result of the turn that covered the most.
    pub outcome: Option<Outcome>,
    /// The words that choose its candidate on the command line, where it has just one.
    pub arguments: Option<Vec<String>>,
    /// Whether more turns could show nothing new.
    pub is_spent: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Cause {
    pub target: String,
    pub find: Find,
    /// The file that replays it, or why there is none.
    pub regression: String,
}

impl Driver {
    pub fn name(self) -> &'static str {
        match self {
            Self::LibFuzzer => "libFuzzer",
            Self::Proptest => "proptest",
        }
    }
}

impl TargetLog {
    pub fn add(&mut self, other: &Self) {
        self.turns += other.turns;
        self.time += other.time;
        self.executions += other.executions;
        if other.coverage > self.coverage || self.outcome.is_none() {
            self.outcome.clone_from(&other.outcome);
        }
        self.coverage = self.coverage.max(other.coverage);
        self.corpus_files = other.corpus_files.or(self.corpus_files);
        self.peak_megabytes = self.peak_megabytes.max(other.peak_megabytes);
        self.is_spent |= other.is_spent;
    }
}

impl Cause {
    fn size(&self) -> (Option<Input>, usize) {
        let first = self.find.outcome.as_ref().and_then(|outcome| outcome.wrong(0).first());
        (first.map(|(input, _)| input), self.find.bytes.len())
    }
}

impl Log {
    /// `parts` are distinct shards of one run, of which `missing` names those absent or unfinished.
    pub fn join(parts: &[Self], missing: &[u32]) -> Self {
        let mut whole = parts[0].clone();
        for part in parts[1..].iter() {
            whole.add(part);
        }
        if !missing.is_empty() {
            whole.doubts.insert(missing_shards(missing));
        }
        whole
    }

    fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.targets.iter_mut().zip(&other.targets) {
            ours.add(theirs);
        }
        for (name, theirs) in &other.causes {
            if self.causes.get(name).is_none_or(|ours| theirs.size() < ours.size()) {
                self.causes.insert(name.clone(), theirs.clone());
            }
        }
        if other.seed != self.seed {
            self.notes.insert(format!("shard {} had seed {}", other.shard, other.seed));
        }
        self.doubts.extend(other.doubts.iter().cloned());
        self.notes.extend(other.notes.iter().cloned());
        self.is_finished &= other.is_finished;
    }
}
