//! Fuzzes one candidate with a check's own search, a new seed each turn.

use std::time::{Duration, Instant};

use super::campaign::{Target, Turn};
use super::differential::beyond_reach;
use super::find::Find;
use super::log::TargetLog;
use crate::catalog::Game;
use crate::check::corpus::CorpusFile;
use crate::check::{Engine, Request, check, checkpoint};
use crate::judge::{Candidate, Outcome};
use crate::model::{Domain, Topic};
use crate::support::Result;

/// A round's budget sets its number of draws, which a quick candidate gets through far sooner.
const SHORTEST_ROUND: Duration = Duration::from_millis(200);

pub(crate) struct ProptestTarget<'a> {
    pub game: &'a Game,
    pub candidate: Candidate<'static>,
    pub arguments: Vec<String>,
    /// For its domain, and the inputs that once failed.
    pub request: Request,
    pub corpus: CorpusFile,
}

impl Target for ProptestTarget<'_> {
    fn record(&self) -> TargetLog {
        TargetLog {
            name: format!("{} · {}", self.game.title(), self.candidate.name()),
            out_of_reach: beyond_reach(self.game, &self.candidate, &self.request.over)
                .into_iter()
                .collect(),
            arguments: Some(self.arguments.clone()),
            ..TargetLog::default()
        }
    }

    fn fingerprint(&self) -> String {
        let Self { game, candidate, request, .. } = self;
        let parts =
            (checkpoint::build(), &game.fingerprint, candidate.name(), candidate.fingerprint());
        format!("{parts:?} {:?}", request.over)
    }

    fn take(&self, turn: &Turn<'_>) -> Result<TargetLog> {
        let (started, mut work) = (Instant::now(), TargetLog::default());
        for round in 0.. {
            let request = Request {
                time: turn.time.saturating_sub(started.elapsed()).max(SHORTEST_ROUND),
                seed: turn.seed.wrapping_add(round),
                budget: turn.budget.clone(),
                jobs: 1,
                engine: Some(Engine::Property),
                corpus: self.corpus.inputs(),
                ..self.request.clone()
            };
            work.add(&self.round(&request, turn)?);
            if work.is_spent || started.elapsed() >= turn.time || turn.budget.is_interrupted() {
                break;
            }
        }
        Ok(work)
    }
}

impl ProptestTarget<'_> {
    fn round(&self, request: &Request, turn: &Turn<'_>) -> Result<TargetLog> {
        let outcome = check(self.game, &[&self.candidate], request)?;
        let findings = &outcome.findings;
        let reach = self.game.judge(&[&self.candidate]).reach(&request.over);
        let is_spent = findings.first_sought().is_some()
            || findings.is_dead_end()
            || self.game.is_box() && findings.compared == reach.map_or(0, |reach| reach.cases());
        let (executions, coverage) = (findings.compared, findings.compared);
        if let Some(fault) = &findings.reference_fault {
            (turn.doubt)(fault.clone());
        }
        if findings.first_sought().is_none() {
            let kept = self.corpus.replace(&request.corpus, &outcome.corpus)? as u64;
            return Ok(TargetLog {
                corpus_files: (kept > 0).then_some(kept),
                executions,
                coverage,
                is_spent,
                outcome: Some(Outcome { corpus: Vec::new(), ..outcome }),
                ..TargetLog::default()
            });
        }
        let outcome = self.smallest(outcome, request, turn)?;
        let first = outcome.findings.first_sought().expect("it has a find");
        let detail = format!("wrong at {}", self.game.show_input(&first));
        (turn.found)(Find {
            cause: self.record().name,
            detail,
            bytes: Vec::new(),
            outcome: Some(outcome),
        });
        Ok(TargetLog { executions, coverage, is_spent, ..TargetLog::default() })
    }

    /// Runs the find again, and with it what lies below it.
    fn smallest(&self, found: Outcome, request: &Request, turn: &Turn<'_>) -> Result<Outcome> {
        let first = found.findings.first_sought().expect("it has a find");
        // The search has shrunk a list already, and no sweep could go through all that are smaller.
        if first.has_lists() {
            return Ok(found);
        }
        let request = Request {
            over: Domain::between(request.over.low(), first.point()),
            time: turn.time.min(Request::DEFAULT_TIME),
            engine: None,
            first: true,
            replay: vec![first],
            ..request.clone()
        };
        let again = check(self.game, &[&self.candidate], &request)?;
        if again.findings.first_sought().is_some() {
            return Ok(again);
        }
        let mut found = found;
        found
            .notes
            .push(Topic::Find.note("a second run did not show it: it may depend on earlier cases"));
        Ok(found)
    }
}
