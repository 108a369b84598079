//! The morning's report on a fuzzing campaign: the causes, each target's work, and what it left.

use std::path::Path;

use serde_json::{Value, json};

use super::log::{Cause, Driver, Log, TargetLog};
use crate::judge::{Outcome, Verdict};
use crate::report::summary::{Fact, Summary};
use crate::report::{Checked, Status, json, terminal};
use crate::support::files::{digest, file_name};
use crate::support::number::grouped;
use crate::support::text::{excerpt, printable};

const MAX_DOUBTS_SHOWN: usize = 20;

pub(crate) fn status(log: &Log) -> Status {
    match () {
        () if !log.causes.is_empty() => Status::Bad,
        () if !doubts(log).is_empty() => Status::Undecided,
        () => Status::Good,
    }
}

fn doubts(log: &Log) -> Vec<String> {
    let idle = log.targets.iter().filter(|record| record.coverage == 0);
    let idle = idle.map(|record| format!("{}: no new input was tried", record.name));
    let unfinished = (!log.is_finished).then(|| "it was interrupted".to_owned());
    unfinished.into_iter().chain(idle).chain(log.doubts.iter().cloned()).collect()
}

/// The campaign as a whole, then each cause.
pub(crate) fn summaries(log: &Log) -> Vec<Summary> {
    let causes = log.causes.values().map(|cause| of_cause(log, cause));
    std::iter::once(overview(log)).chain(causes).collect()
}

pub(crate) fn terminal(log: &Log, report: Option<&Path>) -> String {
    let mut summaries = summaries(log);
    summaries[0].facts.extend(report.map(|path| Fact::code("report", &path.display().to_string())));
    summaries.iter().map(|summary| terminal::block(summary, true)).collect::<Vec<_>>().join("\n")
}

fn date(log: &Log) -> Option<String> {
    log.started.map(|time| humantime::format_rfc3339_seconds(time).to_string())
}

/// Each campaign has files of its own, which it keeps if it is interrupted and goes on.
pub(crate) fn stem(log: &Log) -> String {
    match date(log) {
        Some(date) => {
            let campaign = digest([format!("{} {:?}", log.run, log.started)]);
            format!("fuzz-{}-{}", date[..16].replace(':', ""), &campaign[..6])
        }
        None => format!("fuzz-{}", &log.run[..8]),
    }
}

fn overview(log: &Log) -> Summary {
    let executions = grouped(log.targets.iter().map(|record| record.executions).sum());
    let headline = match (status(log), log.causes.len()) {
        (Status::Good, _) => format!("nothing found in {executions} executions"),
        (Status::Undecided, _) => format!("UNDECIDED after {executions} executions"),
        (Status::Bad, 1) => format!("1 CAUSE of failure in {executions} executions"),
        (Status::Bad, causes) => format!("{causes} CAUSES of failure in {executions} executions"),
    };
    let list = |label, lines: Vec<String>| {
        (!lines.is_empty()).then(|| Fact::new(label, &lines.join("\n")))
    };
    let found = log
        .causes
        .values()
        .map(|Cause { find, .. }| format!("{}: {}", find.cause, excerpt(&find.detail, 100)));
    let mut facts = Vec::from_iter(list("found", found.collect()));
    facts.extend(list("started", date(log).into_iter().collect()));
    facts.extend(list("commit", log.commit.iter().cloned().collect()));
    facts.push(Fact::code("targets", &work_table(log)));
    let mut doubts = doubts(log);
    doubts.truncate(MAX_DOUBTS_SHOWN);
    facts.extend(list("undecided", doubts));
    facts
        .extend(list("judged", log.targets.iter().filter_map(|it| judged_part(log, it)).collect()));
    facts.extend(list("not reached", not_reached(log)));
    facts.extend(list("note", log.notes.iter().cloned().collect()));
    Summary {
        title: "fuzz".to_owned(),
        status: status(log),
        headline,
        coverage: format!("sampled, by {} with seed {}", log.driver.name(), log.seed),
        facts,
        details: Vec::new(),
        picture: None,
    }
}

/// Where the rules gave inputs up, how far they got.
fn judged_part(log: &Log, record: &TargetLog) -> Option<String> {
    let outcome = record.outcome.as_ref().filter(|it| it.findings.reach.unreached > 0)?;
    let coverage = Summary::of(&checked(log, &record.name, outcome)).coverage;
    Some(format!(
        "{}: in its largest round, {coverage}; what the rules cannot solve was only run",
        record.name
    ))
}

/// A limit that several targets share is told once.
fn not_reached(log: &Log) -> Vec<String> {
    let mut limits: Vec<(&String, Vec<String>)> = Vec::new();
    for record in &log.targets {
        let name = record.outcome.as_ref().map_or(&record.name, |outcome| &outcome.game.name);
        for limit in &record.out_of_reach {
            match limits.iter_mut().find(|(known, _)| *known == limit) {
                Some((_, names)) => names.push(name.clone()),
                None => limits.push((limit, vec![name.clone()])),
            }
        }
    }
    let tell = |(limit, names): (&String, Vec<String>)| match &names[..] {
        [_, _, _, ..] => format!("{} targets: {limit}", names.len()),
        _ => format!("{}: {limit}", names.join(", ")),
    };
    limits.into_iter().map(tell).collect()
}

fn work_table(log: &Log) -> String {
    let row = |record: &TargetLog| {
        let or_dash = |figure: Option<u64>| figure.map_or("-".to_owned(), |it| grouped(it.into()));
        [
            excerpt(&record.name, 50),
            grouped(record.time.as_secs().into()),
            grouped(record.executions),
            grouped(record.coverage),
            or_dash(record.corpus_files),
            or_dash(record.peak_megabytes),
        ]
    };
    let header: &[&str] = match log.driver {
        Driver::LibFuzzer => &["target", "seconds", "executions", "edges", "corpus", "peak MB"],
        Driver::Proptest => &["target", "seconds", "executions", "distinct, at least"],
    };
    let mut rows: Vec<Vec<String>> = vec![header.iter().map(|&title| title.to_owned()).collect()];
    rows.extend(log.targets.iter().map(|record| row(record)[..header.len()].to_vec()));
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let figures = (1..row.len()).map(|at| format!("  {:>1$}", row[at], width(at)));
        format!("{:1$}{2}\n", row[0], width(0), figures.collect::<String>())
    };
    rows.iter().map(line).collect()
}

fn checked(log: &Log, target: &str, outcome: &Outcome) -> Checked {
    let record = log.targets.iter().find(|record| record.name == target);
    let chosen = record.and_then(|record| record.arguments.clone());
    Checked {
        difference_file: None,
        outcome: outcome.clone(),
        is_hunted: false,
        arguments: chosen.or_else(|| Some(outcome.candidates.clone())),
        texts: vec![None],
        stem: file_name(target),
        source_file: None,
        program: None,
        written: None,
        took: Default::default(),
    }
}

fn of_cause(log: &Log, Cause { target, find, regression }: &Cause) -> Summary {
    let mut summary = match &find.outcome {
        Some(outcome) => Summary::of(&checked(log, target, outcome)),
        None => Summary {
            title: printable(&find.cause),
            status: Status::Bad,
            headline: format!("FAILS on {} bytes", find.bytes.len()),
            coverage: printable(&format!("sampled, in the target {target}")),
            facts: vec![
                Fact::new("cause", &find.detail),
                Fact::code("shrunk", &format!("\"{}\"", excerpt(&escaped(&find.bytes), 500))),
            ],
            details: Vec::new(),
            picture: None,
        },
    };
    summary.facts.push(Fact::code("regression", regression));
    summary
}

fn escaped(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string()
}

pub(crate) fn document(log: &Log) -> Value {
    let found = log.causes.values().filter_map(|it| Some((&it.target, it.find.outcome.as_ref()?)));
    let clean = log.targets.iter().filter(|record| !log.causes.contains_key(&record.name));
    let clean = clean.filter_map(|record| Some((&record.name, record.outcome.as_ref()?)));
    let results = found.chain(clean).map(|(target, outcome)| checked(log, target, outcome));
    let mut document = json::document(&results.collect::<Vec<_>>());
    document["fuzz"] = json!({
        "engine": log.driver.name(),
        "outcome": match status(log) {
            Status::Good => Verdict::Agrees,
            Status::Undecided => Verdict::Undecided,
            Status::Bad => Verdict::Disagrees,
        },
        "evidence": "sampled",
        "seed": log.seed.to_string(),
        "started": date(log),
        "commit": log.commit,
        "causes": log.causes.values().map(cause_as_json).collect::<Vec<_>>(),
        "targets": log.targets.iter().map(record_as_json).collect::<Vec<_>>(),
        "undecided": doubts(log),
        "notes": log.notes,
    });
    document
}

fn cause_as_json(Cause { target, find, regression }: &Cause) -> Value {
    let first = find.outcome.as_ref().and_then(|outcome| {
        outcome.wrong(0).first().map(|(input, _)| json::input(&outcome.game, &input))
    });
    json!({
        "cause": find.cause,
        "target": target,
        "detail": find.detail,
        "input": first,
        "bytes": find.outcome.is_none().then(|| escaped(&find.bytes)),
        "regression": regression,
    })
}

fn record_as_json(record: &TargetLog) -> Value {
    json!({
        "name": record.name,
        "seconds": record.time.as_secs().to_string(),
        "executions": record.executions.to_string(),
        "coverage": record.coverage.to_string(),
        "corpus_files": record.corpus_files.map(|files| files.to_string()),
        "peak_megabytes": record.peak_megabytes.map(|peak| peak.to_string()),
        "not_reached": record.out_of_reach,
    })
}
