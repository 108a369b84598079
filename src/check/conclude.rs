//! Draws the evidence, the range, the counts and the verdict from a record, and from nothing else.

use std::collections::HashSet;

use num_bigint::BigUint;

use super::record::{Coverage, Doubt, Entry, Record, Scope, Settled};
use super::schedule::Stage;
use crate::engine::Stop;
use crate::judge::{Discrepancy, Evidence, Findings, Outcome, Window};
use crate::model::{Answer, Domain, Input, Note};
use crate::support::number::grouped;

/// What one shard adds up to. A run without shards has one share.
struct Share<'a> {
    index: u32,
    settled: Option<&'a Settled>,
    findings: Findings,
    /// Whether all its inputs are settled, by a stage that has every find.
    is_exact: bool,
    stop: Stop,
    /// How all its inputs are known, unless it is unfinished.
    evidence: Option<Evidence>,
}

pub(super) fn conclude(record: &Record) -> Outcome {
    let question = &record.question;
    let shares: Vec<Share<'_>> = match question.scope {
        Scope::Shards(count) => (1..=count).map(|index| Share::of(record, index)).collect(),
        Scope::OneRun | Scope::OneShard(_) => vec![Share::of(record, record.own_shard())],
    };
    let mut findings = Findings::new(question.candidates.len(), question.game.biases);
    for share in &shares {
        findings.merge(&share.findings);
    }
    let whole = whole(record, &shares, &findings);
    let evidence = whole.map_or(Evidence::Sampled, |(evidence, _)| evidence);
    let over = match (whole, &shares[..]) {
        (Some((_, over)), _) => over,
        // For the merge, a finished shard names the domain of which it has a share.
        (None, [only])
            if matches!(question.scope, Scope::OneShard(_))
                && let Some(all) = only.all() =>
        {
            all.over
        }
        (None, _) => judged_range(&question.asked, &findings),
    };
    let cases = match whole {
        Some(_) => shares.iter().filter_map(Share::all).map(|settled| &settled.cases).sum(),
        None => BigUint::from(findings.compared),
    };
    let (settled, first_open) = match whole {
        Some(_) if question.game.is_box() => (over.cases(), None),
        Some(_) => (0, None),
        None => smallest_settled(record, &shares, &over),
    };
    let is_cut_short = shares.iter().any(|share| share.stop.cuts_short());
    let checkpoints = record.entries().filter_map(|entry| entry.checkpoint.clone());
    Outcome {
        game: question.game.clone(),
        candidates: question.candidates.clone(),
        functions: question.functions.clone(),
        asked: question.asked,
        asked_lengths: question.asked_lengths.clone(),
        asked_longest: question.asked_longest,
        all_tried: record.entries().find_map(|entry| entry.all_tried),
        over,
        evidence,
        shortfall: shortfall(record, &shares, &findings, whole),
        cases,
        first_wrong: (0..findings.wrong.len())
            .map(|at| first_wrong(record, &findings, at))
            .collect(),
        window: window(record, &findings),
        settled,
        first_open,
        argument: shares.iter().find_map(|share| share.settled?.argument.clone()),
        notes: notes(record, &findings),
        seed: record.entries().find_map(|entry| entry.seed),
        shard_evidence: match question.scope {
            Scope::OneShard(_) => shares[0].evidence,
            Scope::OneRun | Scope::Shards(_) => None,
        },
        spent_checkpoints: if is_cut_short { Vec::new() } else { checkpoints.collect() },
        corpus: record.entries().flat_map(|entry| &entry.corpus).cloned().collect(),
        findings,
    }
}

impl<'a> Share<'a> {
    fn of(record: &'a Record, index: u32) -> Self {
        let (entries, settled) = (record.standing(index), record.furthest(index));
        let stop = record.stop(index);
        let all = settled.filter(|settled| settled.coverage > Coverage::Smallest);
        let mut findings = match all {
            Some(settled) => settled.findings.clone(),
            None => most_counted(record, &entries, settled),
        };
        // What is not counted, since it may be counted already, still keeps its finds.
        for (_, entry) in &entries {
            for other in entry.findings() {
                findings.include(other);
            }
            if let Some((input, got)) = &entry.contradiction {
                let mut found = findings.emptied();
                found.count_one(input, Answer::Unanswered, &[*got]);
                findings.include(&found);
            }
        }
        let has_sampled =
            entries.iter().any(|(stage, entry)| *stage == Stage::Sample || entry.seed.is_some());
        // A count of wrong inputs is exact only if no other stage has added to it.
        let is_exact = all.is_some_and(|settled| findings.wrong == settled.findings.wrong);
        let evidence = match all {
            _ if stop == Stop::Interrupted => None,
            Some(settled) if is_exact => Some(settled.evidence),
            Some(_) => Some(Evidence::Sampled),
            None => has_sampled.then_some(Evidence::Sampled),
        };
        Self { index, settled, findings, is_exact, stop, evidence }
    }

    /// What settles every input of the share, if anything does.
    fn all(&self) -> Option<&'a Settled> {
        self.settled.filter(|settled| settled.coverage > Coverage::Smallest)
    }
}

/// The findings on the most inputs that are known to be distinct. Those of one stage are, and so
/// are the settled ones together with the samples, which pass over them and each other.
fn most_counted(
    record: &Record,
    entries: &[(Stage, &Entry)],
    settled: Option<&Settled>,
) -> Findings {
    let nothing = Findings::new(record.question.candidates.len(), record.question.game.biases);
    let mut most = settled.map_or(nothing.clone(), |settled| settled.findings.clone());
    let mut others = Vec::new();
    for (stage, entry) in entries {
        match stage {
            // These came before whatever is settled, and may be among it.
            Stage::Essentials if settled.is_none() => most.merge(&entry.judged),
            Stage::ProveFunction
            | Stage::Sample
            | Stage::Prolong
            | Stage::Shrink
            | Stage::WalkLandmarks => {
                most.merge(&entry.judged);
            }
            _ => others.push(entry),
        }
    }
    for entry in others {
        let mut own = nothing.clone();
        entry.findings().for_each(|findings| own.merge(findings));
        if own.compared > most.compared {
            most = own;
        }
    }
    most
}

/// The domain of which every legal input is settled, and the weakest evidence for any of them.
fn whole(record: &Record, shares: &[Share<'_>], findings: &Findings) -> Option<(Evidence, Domain)> {
    let all: Vec<&Settled> = shares.iter().map(Share::all).collect::<Option<_>>()?;
    let over = all[0].over;
    let is_whole = match record.question.scope {
        Scope::OneRun | Scope::OneShard(_) => all[0].coverage == Coverage::Whole,
        Scope::Shards(_) => {
            let adds_up = !record.question.game.is_box() || findings.compared == over.cases();
            adds_up && all.iter().all(|settled| settled.over == over)
        }
    };
    let weakest = all.iter().map(|settled| settled.evidence).min()?;
    (is_whole && shares.iter().all(|share| share.is_exact)).then_some((weakest, over))
}

/// The smallest ranges that hold every judged input. Where there is none, nothing is claimed of any
/// range.
fn judged_range(asked: &Domain, findings: &Findings) -> Domain {
    match findings.extent {
        // An empty list stands as a value that it does not hold.
        Some(extent) => Domain::between(asked.clamp(&extent.low()), asked.clamp(&extent.high())),
        None => *asked,
    }
}

/// How many of the smallest cases of `over` are settled, and the smallest input that is not.
fn smallest_settled(record: &Record, shares: &[Share<'_>], over: &Domain) -> (u128, Option<Input>) {
    if let [Share { settled: Some(settled), .. }] = shares
        && settled.coverage == Coverage::Smallest
        && let Ok(cases) = u128::try_from(&settled.cases)
        // In wider ranges, other cases would come between these.
        && (settled.over.covers(over) || over.parameters() == 1 && settled.over.low() == over.low())
    {
        return (cases, Some(settled.over.case(cases).into()));
    }
    let least = record.entries().filter_map(|entry| entry.examined.as_ref()?.least.clone());
    (0, least.min_by_key(|input| record.question.game.biases.ranked(input)))
}

/// Why finding nothing would not amount to agreement.
fn shortfall(
    record: &Record,
    shares: &[Share<'_>],
    findings: &Findings,
    whole: Option<(Evidence, Domain)>,
) -> Option<String> {
    let question = &record.question;
    let unfinished = shares.iter().filter(|share| share.evidence.is_none());
    let unfinished: Vec<u32> = unfinished.map(|share| share.index).collect();
    let is_merged = matches!(question.scope, Scope::Shards(_));
    if is_merged && !unfinished.is_empty() {
        return Some(missing_shards(&unfinished));
    }
    if let Some(fault) = &findings.reference_fault {
        return Some(fault.clone());
    }
    if shares.iter().any(|share| share.stop == Stop::Interrupted) {
        return Some("it was interrupted".to_owned());
    }
    let settled = whole.map(|it| it.1).or(shares[0].all().filter(|_| !is_merged).map(|it| it.over));
    let mut doubts = record.entries().flat_map(|entry| &entry.doubts);
    if let Some(doubt) = doubts.find(|it| it.stands(settled == Some(question.asked), findings)) {
        return Some(doubt.to_string());
    }
    if findings.compared == 0 {
        return Some(Outcome::NOTHING_COMPARED.to_owned());
    }
    if is_merged && whole.is_none() && shares.iter().all(|share| share.all().is_some()) {
        let compared = grouped(findings.compared);
        return Some(format!("the shards add up to {compared} cases, not to the whole"));
    }

    if findings.hit_a_limit() {
        return Some("a limit stopped the run".to_owned());
    }
    let (reached, over) = match (question.scope, shares[0].all()) {
        (Scope::OneShard(_), _) if !unfinished.is_empty() => {
            return Some("the shard did not finish".to_owned());
        }
        (Scope::OneShard(_), Some(all)) => (all.evidence, all.over),
        _ => whole.unwrap_or((Evidence::Sampled, question.asked)),
    };
    let required = question.require?;
    if reached < required {
        return Some(format!("{reached}, but {required} is required"));
    }
    let is_partial = over != question.asked && findings.first_sought().is_none();
    is_partial.then(|| format!("only part of what was asked is {required}"))
}

/// What a merged result says of the shards that it lacks.
pub(crate) fn missing_shards(missing: &[u32]) -> String {
    let numbers: Vec<String> = missing.iter().map(u32::to_string).collect();
    format!("missing or unfinished shards: {}", numbers.join(", "))
}

fn first_wrong(record: &Record, findings: &Findings, candidate: usize) -> Option<Discrepancy> {
    let (smallest, _) = findings.wrong[candidate].first()?;
    let examined = record.entries().filter_map(|entry| entry.examined.as_ref());
    let mut told = examined.filter_map(|it| it.first_wrong[candidate].as_ref());
    told.find(|discrepancy| discrepancy.input == smallest).cloned()
}

fn window(record: &Record, findings: &Findings) -> Option<Window> {
    let focus = findings.focus()?.point();
    let mut windows = record.entries().filter_map(|entry| entry.examined.as_ref()?.window.as_ref());
    windows.find(|window| window.focus == focus).cloned()
}

/// Each once, in the order of the stages.
fn notes(record: &Record, findings: &Findings) -> Vec<Note> {
    let mut notes = Vec::new();
    for entry in record.entries() {
        let doubts = entry.doubts.iter().filter(|it| !it.stands(false, findings));
        notes.extend(doubts.map(Doubt::as_a_note));
        notes.extend(entry.notes.iter().cloned());
    }
    let mut told = HashSet::new();
    notes.retain(|note| told.insert(note.text.clone()));
    notes
}
