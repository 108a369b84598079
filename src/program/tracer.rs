//! Runs a second build of a program that tells which branches it takes, and what it compares.
//!
//! A *site* is a block of code, a line or a comparison. A question is some input files, each ended by
//! a zero byte. The reply has a line for each of the first files: `ended`, `failed` or `cut`, and after
//! a comma each visit as `site part times`. A comparison adds how often its left operand was less,
//! equal and greater, and its closest operands that differed.
//!
//! Nothing is concluded from these runs. They only choose inputs for the plain build.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::build::Built;
use super::process::Launch;
use super::service::Service;
use crate::model::{Budget, Note, Topic};
use crate::support::number::counted;
use crate::support::{Result, lock};

/// The servers hold each file to a much shorter time, so this only ends one that hangs.
const QUESTION_TIME: Duration = Duration::from_secs(2);
const MOST_LINES_NAMED: usize = 20;

/// Comparisons of a `switch`, or of two sequences, have a part for each case or item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CodeSite {
    site: u64,
    part: u64,
}

/// What one run did in the user's own file.
#[derive(Debug, Clone)]
pub(crate) struct Trace {
    pub visits: Vec<Visit>,
    pub has_failed: bool,
    pub is_cut_short: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Visit {
    pub site: CodeSite,
    pub times: u64,
    /// Of a comparison: how often its left operand was less, equal and greater.
    pub orders: [u64; 3],
    /// The closest operands that differed, or two zeros.
    pub operands: [i128; 2],
}

pub(super) type TracedBuild = dyn Fn(&Budget) -> Result<Built> + Send + Sync;

pub(super) struct Tracer {
    build: Box<TracedBuild>,
    /// Most wrong programs are caught before it is needed.
    server: OnceLock<Option<(Service, Built)>>,
    seen: Mutex<SitesSeen>,
}

#[derive(Default)]
struct SitesSeen {
    sites: HashSet<u64>,
    whole_runs: u128,
}

impl Tracer {
    pub fn new(build: Box<TracedBuild>) -> Self {
        Self { build, server: OnceLock::new(), seen: Mutex::default() }
    }

    /// Builds it, unless that has been tried. Says whether there is a build.
    pub fn prepare(&self, budget: &Budget) -> bool {
        let build = || {
            let built = (self.build)(budget).ok().filter(|it| !it.sites.is_empty())?;
            // What the program wrote to the judge's file would be taken for the reply.
            let variables = &[("OUTPUT_PATH", "/dev/null")];
            Some((Service::new(Launch { variables, ..built.plain.clone() }), built))
        };
        self.server.get_or_init(build).is_some()
    }

    /// For the first of the files. Slow runs leave the others out.
    pub fn trace(&self, files: impl Iterator<Item = String>, budget: &Budget) -> Vec<Trace> {
        let Some(Some((service, built))) = self.server.get() else { return Vec::new() };
        let question = String::from_iter(files.map(|file| file + "\0"));
        let Ok(reply) = service.ask(&question, QUESTION_TIME, budget) else { return Vec::new() };
        let lines = reply.output.lines().take_while(|line| !line.is_empty());
        let traces = Vec::from_iter(lines.map(|line| read_trace(line, &built.sites)));
        let mut seen = lock(&self.seen);
        seen.whole_runs += traces.iter().filter(|it| !it.is_cut_short).count() as u128;
        seen.sites.extend(traces.iter().flat_map(|it| &it.visits).map(|it| it.site.site));
        traces
    }

    pub fn rest(&self) {
        if let Some(Some((service, _))) = self.server.get() {
            service.rest();
        }
    }

    /// What the traces have shown of this text, if any were sought.
    pub fn note(&self, text: &str) -> Option<Note> {
        let Some((_, built)) = self.server.get()? else {
            return Some(
                Topic::Method
                    .note("it could not be built for tracing, so its branches guided no input"),
            );
        };
        let seen = lock(&self.seen);
        if seen.whole_runs == 0 {
            return Some(
                Topic::Method
                    .note("no traced run of it ended in time, so its branches guided no input"),
            );
        }
        let lines_of = |site| built.sites.get(site).into_iter().flatten();
        let reached = BTreeSet::from_iter(seen.sites.iter().flat_map(lines_of));
        let all = BTreeSet::from_iter(built.sites.values().flatten());
        // A closing brace may hold nothing but what an exception would run.
        let has_words = |line: &&&usize| {
            text.lines().nth(**line - 1).is_some_and(|it| it.contains(char::is_alphanumeric))
        };
        let unreached = Vec::from_iter(all.difference(&reached).filter(has_words));
        let mut named = Vec::from_iter(unreached.iter().map(|line| line.to_string()));
        if named.len() > MOST_LINES_NAMED {
            named.splice(MOST_LINES_NAMED.., ["…".to_owned()]);
        }
        let runs = counted(seen.whole_runs, "traced run");
        let topic = if named.is_empty() { Topic::Method } else { Topic::Risk };
        Some(topic.note(match &named[..] {
            [] => format!("{runs} on short inputs reached every line"),
            [line] => format!("{runs} on short inputs never reached line {line}"),
            lines => format!("{runs} on short inputs never reached lines {}", lines.join(", ")),
        }))
    }
}

fn read_trace(line: &str, own_sites: &HashMap<u64, Vec<usize>>) -> Trace {
    let mut parts = line.split(',');
    let end = parts.next();
    let visit = |text: &str| {
        let mut words = text.split(' ');
        let site = words.next()?.parse().ok().filter(|site| own_sites.contains_key(site))?;
        let mut number = || words.next().map_or(Some(0), |word| word.parse::<i128>().ok());
        let (part, times) = (number()? as u64, number()? as u64);
        let orders = [number()?, number()?, number()?].map(|count| count as u64);
        Some(Visit {
            site: CodeSite { site, part },
            times,
            orders,
            operands: [number()?, number()?],
        })
    };
    let visits = parts.filter_map(visit).collect();
    Trace { visits, has_failed: end == Some("failed"), is_cut_short: end == Some("cut") }
}

impl Trace {
    pub fn visit(&self, site: CodeSite) -> Option<&Visit> {
        self.visits.iter().find(|visit| visit.site == site)
    }
}

impl Visit {
    /// What its left operand lacked of the right one, where they came closest without being equal.
    pub fn gap(&self) -> i128 {
        self.operands[1].saturating_sub(self.operands[0])
    }
}
