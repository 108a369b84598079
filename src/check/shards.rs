//! Puts what shards have stored into one record, and concludes from that as a single run does.

use super::conclude::conclude;
use super::record::{Coverage, Doubt, Entry, Examined, Question, Record, Scope, Settled};
use super::schedule::Stage;
use crate::engine::Stop;
use crate::judge::{Evidence, Outcome, Shard};
use crate::model::Note;

/// `parts` are distinct shards of one run, and at least one. Others may be missing.
pub(crate) fn merge_shards(parts: &[(Shard, &Outcome)]) -> Outcome {
    let (shard, any) = parts[0];
    let mut record = Record::new(Question {
        game: any.game.clone(),
        candidates: any.candidates.clone(),
        functions: any.functions.clone(),
        asked: any.asked,
        asked_lengths: any.asked_lengths.clone(),
        asked_longest: any.asked_longest,
        // Each shard has held its own evidence to that.
        require: None,
        scope: Scope::Shards(shard.count),
    });
    for (shard, outcome) in parts {
        any.game.verdicts.texts.absorb(&outcome.game.verdicts.texts);
        let stage = match outcome.shard_evidence {
            Some(Evidence::Proved) => Stage::Prove,
            Some(Evidence::Sampled) => Stage::Sample,
            Some(Evidence::Exhausted) | None => Stage::Sweep,
        };
        // A count or a range in a note speaks of that shard alone.
        let label = |note: &Note| {
            if parts.iter().all(|(_, it)| it.notes.contains(note)) {
                note.clone()
            } else {
                note.topic.note(format!("shard {shard}: {}", note.text))
            }
        };
        let notes = outcome.notes.iter().map(label).collect();
        record.add(shard.index, stage, Entry { notes, ..entry(outcome) });
    }
    conclude(&record)
}

fn entry(outcome: &Outcome) -> Entry {
    let mut entry = Entry::new(outcome.findings.emptied());
    let mut findings = outcome.findings.clone();
    if findings.compared > 0 {
        findings.extent.get_or_insert(outcome.over);
    }
    match outcome.shard_evidence {
        Some(evidence @ (Evidence::Proved | Evidence::Exhausted)) => {
            entry.settled = Some(Settled {
                evidence,
                over: outcome.over,
                coverage: Coverage::Share,
                cases: outcome.cases.clone(),
                findings,
                argument: outcome.argument.clone(),
            });
        }
        Some(Evidence::Sampled) => (entry.judged, entry.seed) = (findings, outcome.seed),
        None => (entry.judged, entry.stop) = (findings, Stop::OutOfTime),
    }
    if !outcome.is_an_idle_shard() {
        entry.doubts.extend(outcome.shortfall.clone().map(Doubt::ShardUndecided));
    }

    entry.examined = Some(Examined {
        first_wrong: outcome.first_wrong.clone(),
        window: outcome.window.clone(),
        least: outcome.game.is_box().then(|| outcome.asked.low().into()),
    });
    entry
}
