//! What a check has done. Its conclusion is drawn from this alone.
//!
//! Each stage adds one entry and changes no other, so none can lose what another found. The records
//! of shards merge by putting their entries together.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use num_bigint::BigUint;

use super::schedule::{Stage, When};
use crate::engine::Stop;
use crate::judge::{Discrepancy, Evidence, Findings, Shard, Window};
use crate::model::{Answer, Domain, Input, Names, Note, Topic};

pub(super) const MOST_LEADS_OF_A_PROOF: usize = 64;

#[derive(Debug, Clone)]
pub(super) struct Record {
    pub question: Question,
    /// By shard and then by stage, whatever the order in which they were added.
    entries: BTreeMap<(u32, Stage), Entry>,
}

/// What was asked. It is no evidence of anything.
#[derive(Debug, Clone)]
pub(super) struct Question {
    pub game: Names,
    pub candidates: Vec<String>,
    /// For each candidate, the function that is checked in place of a whole program.
    pub functions: Vec<Option<String>>,
    pub asked: Domain,
    /// The lists whose length no parameter gives, each with the lengths that it may have.
    pub asked_lengths: Vec<(usize, RangeInclusive<u64>)>,
    /// The least and the most that the length of an input's longest list may be.
    pub asked_longest: Option<[u64; 2]>,
    pub require: Option<Evidence>,
    pub scope: Scope,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    OneRun,
    OneShard(Shard),
    /// All of so many shards, which share no input.
    Shards(u32),
}

/// What one stage did.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub stop: Stop,
    pub settled: Option<Settled>,
    /// The inputs that it judged beside those that it settled: how many, within which ranges, how
    /// many more it had to leave out, and the wrong ones.
    pub judged: Findings,
    /// The keys of the single inputs that it took up, so that later stages count none again.
    pub taken: HashSet<u128>,
    /// A position and the candidate's answer there, which does not fit its answers one move on. It
    /// is wrong there or at one of those; no reference can say which.
    pub contradiction: Option<(Input, Answer)>,
    /// Whether it has proved formulas on lists that do the same work for any item. The longest list is
    /// then the slowest.
    pub is_linear: bool,
    /// Whether it ran inputs that no reference answers, and saw no fault.
    pub ran_unjudged: bool,
    /// A length and a magnitude, up to both of which it has tried every input.
    pub all_tried: Option<[u64; 2]>,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<Note>,
    /// Of a stage that drew random inputs.
    pub seed: Option<u64>,
    /// Where its progress is saved.
    pub checkpoint: Option<PathBuf>,
    /// The inputs that a later search should trace first.
    pub corpus: Vec<Input>,
    pub examined: Option<Examined>,
}

/// Inputs that a proof or a sweep covered with none left out.
#[derive(Debug, Clone)]
pub(super) struct Settled {
    pub evidence: Evidence,
    pub over: Domain,
    pub coverage: Coverage,
    pub cases: BigUint,
    pub findings: Findings,
    /// What a proof rests on.
    pub argument: Option<String>,
}

/// Which legal inputs of a domain are settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Coverage {
    /// As many of the smallest as there are `cases`. Only a box of integers is settled in part.
    Smallest,
    /// All that belong to one of several shards.
    Share,
    Whole,
}

/// A reason not to rest content with what was found.
#[derive(Debug, Clone)]
pub(super) enum Doubt {
    /// Nothing that the proof claims counts. The inputs that it called wrong become essential.
    ProofSetAside(String),
    /// A proof could not follow a formula at this input, which becomes essential.
    NotProvedAt(Input, String),
    /// Some input may well be wrong, or an essential one was not run. Only running them all ends this.
    OfSomeInput(String),
    /// Some file, or some run, may well fail. That every input has passed once does not end this.
    OfSomeRun(String),
    /// Why a shard that has been merged did not agree. It keeps the whole from agreeing.
    ShardUndecided(String),
}

/// What a report tells of the smallest wrong inputs.
#[derive(Debug, Clone)]
pub(super) struct Examined {
    /// One for each candidate.
    pub first_wrong: Vec<Option<Discrepancy>>,
    pub window: Option<Window>,
    /// The smallest legal input that was asked about, if that is known.
    pub least: Option<Input>,
}

impl Record {
    pub fn new(question: Question) -> Self {
        Self { question, entries: BTreeMap::new() }
    }

    /// The number under which this run's entries stand.
    pub fn own_shard(&self) -> u32 {
        match self.question.scope {
            Scope::OneShard(shard) => shard.index,
            Scope::OneRun | Scope::Shards(_) => 1,
        }
    }

    pub fn add(&mut self, shard: u32, stage: Stage, entry: Entry) {
        let earlier = self.entries.insert((shard, stage), entry);
        assert!(earlier.is_none(), "{stage:?} ran twice");
    }

    pub fn entry(&self, stage: Stage) -> Option<&Entry> {
        self.entries.get(&(self.own_shard(), stage))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The entries of a shard that count: all but a proof that was set aside or did not start.
    pub fn standing(&self, shard: u32) -> Vec<(Stage, &Entry)> {
        let all = self.entries.range((shard, Stage::ProveReference)..=(shard, Stage::Annotate));
        let mut entries: Vec<(Stage, &Entry)> = all.map(|(key, entry)| (key.1, entry)).collect();
        if let Some(proof) = self.entries.get(&(shard, Stage::Prove))
            && (proof.stop == Stop::Declined || entries.iter().any(|it| it.1.refutes(proof)))
        {
            entries.retain(|(stage, _)| *stage != Stage::Prove);
        }
        entries
    }

    /// Of all that stands in a shard, what settles the most.
    pub fn furthest(&self, shard: u32) -> Option<&Settled> {
        let settled = self.standing(shard).into_iter().filter_map(|(_, it)| it.settled.as_ref());
        settled.max_by_key(|it| (it.coverage, &it.cases, it.evidence))
    }

    /// Why the work on a shard ended.
    pub fn stop(&self, shard: u32) -> Stop {
        let mut stop = Stop::Finished;
        for (stage, entry) in self.standing(shard) {
            // A sweep starts again where a proof fell short. No other stage makes up for an earlier.
            if entry.stop != Stop::Finished || stage == Stage::Sweep {
                stop = entry.stop;
            }
            if stop == Stop::Interrupted {
                break;
            }
        }
        stop
    }

    /// Inputs that a proof gave reason to suspect, and that no run may have tried.
    pub fn leads(&self) -> Vec<Input> {
        let mut leads = Vec::new();
        for doubt in self.entries().flat_map(|entry| &entry.doubts) {
            if let Doubt::NotProvedAt(input, _) = doubt {
                leads.push(input.clone());
            }
        }
        let claims = self.entry(Stage::Prove).into_iter().flat_map(Entry::findings);
        for tally in claims.flat_map(|findings| &findings.wrong) {
            leads.extend(tally.listed().take(MOST_LEADS_OF_A_PROOF).map(|(input, _)| input));
        }
        leads
    }

    /// The smallest early or sampled find, and whether a reference had judged it.
    pub fn single_find(&self) -> Option<(Input, bool)> {
        let entries = self.standing(self.own_shard());
        let single = entries.iter().filter(|(stage, _)| {
            stage.is_early() || matches!(stage, Stage::Sample | Stage::Prolong | Stage::Climb)
        });
        let finds = single.filter_map(|(_, entry)| entry.judged.sought().first());
        let finds = finds.map(|(input, miss)| (input, miss.expected.is_result()));
        finds.min_by_key(|(input, is_judged)| (self.question.game.biases.ranked(input), *is_judged))
    }

    pub fn is_proved_linear(&self) -> bool {
        self.standing(self.own_shard()).iter().any(|(_, entry)| entry.is_linear)
    }

    pub fn allows(&self, when: When) -> bool {
        let entries = self.standing(self.own_shard());
        let findings = || entries.iter().flat_map(|(_, entry)| entry.findings());
        let covering =
            || entries.iter().filter(|(it, _)| matches!(it, Stage::Prove | Stage::Sweep));
        let later = || entries.iter().filter(|it| !it.0.is_early()).flat_map(|it| it.1.findings());
        let is_halted = entries
            .iter()
            .any(|(_, entry)| matches!(entry.stop, Stop::Interrupted | Stop::LimitHit))
            || findings().any(|it| it.reference_fault.is_some())
            || later().any(Findings::hit_a_limit);
        let is_open = !is_halted && covering().all(|(_, entry)| entry.stop.leaves_work());
        let has_a_find = findings().any(|it| it.first_sought().is_some());
        match when {
            When::Always => true,
            When::AfterAProof => covering().any(|(stage, _)| *stage == Stage::Prove),
            When::Open => is_open,
            When::NothingCovered => is_open && covering().count() == 0,
            When::OpenWithoutAFind => is_open && !has_a_find,
            When::OpenWithoutASmallFind => is_open && later().all(|it| it.first_sought().is_none()),
            When::SampleFailed => {
                let is_cheap = !is_halted && !findings().any(Findings::hit_a_limit);
                is_cheap && self.entry(Stage::Sample).is_some() && self.single_find().is_some()
            }
            When::RulesFellShort => {
                let fell_short = findings().any(|it| it.reach.unreached + it.reach.on_trust > 0)
                    || entries.iter().any(|(_, entry)| entry.ran_unjudged)
                    || self.stop(self.own_shard()) == Stop::OutOfTime;
                fell_short && !is_halted && !has_a_find
            }
            When::MayBeSlow => self.allows(When::NothingWrong) && !self.is_proved_linear(),
            When::NothingWrong => {
                let is_consistent = entries.iter().all(|(_, it)| it.contradiction.is_none());
                let mut tallies = findings().flat_map(|it| &it.wrong);
                !is_halted && is_consistent && tallies.all(|tally| tally.count() == 0)
            }
        }
    }
}

impl Entry {
    /// Of a stage that has finished, and judged nothing.
    pub fn new(no_findings: Findings) -> Self {
        Self {
            stop: Stop::Finished,
            settled: None,
            judged: no_findings,
            taken: HashSet::new(),
            contradiction: None,
            is_linear: false,
            ran_unjudged: false,
            all_tried: None,
            doubts: Vec::new(),
            notes: Vec::new(),
            seed: None,
            checkpoint: None,
            corpus: Vec::new(),
            examined: None,
        }
    }

    /// On what it settled, and on what else it judged. The two share no input.
    pub fn findings(&self) -> impl Iterator<Item = &Findings> {
        self.settled.iter().map(|settled| &settled.findings).chain([&self.judged])
    }

    /// Whether it sets the proof aside, or found a candidate wrong where the proof has it right.
    fn refutes(&self, proof: &Self) -> bool {
        if self.doubts.iter().any(|doubt| matches!(doubt, Doubt::ProofSetAside(_))) {
            return true;
        }
        let Some(proved) = &proof.settled else { return false };
        let mut tallies =
            self.findings().flat_map(|it| it.wrong.iter().zip(&proved.findings.wrong));
        tallies.any(|(found, claimed)| {
            found.listed().any(|(it, _)| proved.covers(&it) && claimed.holds(&it) == Some(false))
        })
    }
}

impl Settled {
    /// Whether this legal input is known to be one of them.
    pub fn covers(&self, input: &Input) -> bool {
        let point = input.point();
        match self.coverage {
            Coverage::Whole => self.over.contains(&point),
            Coverage::Smallest => {
                self.over.contains(&point) && BigUint::from(self.over.rank(&point)) < self.cases
            }
            Coverage::Share => false,
        }
    }
}

impl Doubt {
    /// For one that does not stand.
    pub fn as_a_note(&self) -> Note {
        let is_of_a_proof = matches!(self, Self::ProofSetAside(_) | Self::NotProvedAt(..));
        if is_of_a_proof { Topic::NoProof } else { Topic::Find }.note(self.to_string())
    }

    /// Whether it keeps a result from agreeing. Once a wrong input is found, it is only a remark.
    pub fn stands(&self, is_all_settled: bool, findings: &Findings) -> bool {
        let is_run_down =
            findings.first_sought().is_some() && findings.wrong.iter().all(|it| it.count() > 0);
        match self {
            // These have only sent inputs to later stages.
            Self::ProofSetAside(_) | Self::NotProvedAt(..) => false,
            Self::OfSomeInput(_) => !is_run_down && !is_all_settled,
            Self::OfSomeRun(_) => !is_run_down,
            Self::ShardUndecided(_) => true,
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProofSetAside(why) => write!(out, "the proof was set aside: {why}"),
            Self::NotProvedAt(_, why)
            | Self::OfSomeInput(why)
            | Self::OfSomeRun(why)
            | Self::ShardUndecided(why) => out.write_str(why),
        }
    }
}
