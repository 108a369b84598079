//! The stages that choose single inputs: sampling, shrinking, and walking the changes of verdict.

use super::checker::Checker;
use crate::check::record::{Entry, Record, Settled};
use crate::check::schedule::Stage;
use crate::engine::Stop;
use crate::engine::search::{self, Sampler};
use crate::model::{Budget, Input, Topic};
use crate::problem::Space;

pub(super) fn search(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (mut corner, mut corpus) = Default::default();
    let mut entry = sampling(checker, record, &checker.runnable(), |sampler| {
        sampler.taken.extend(record.entry(Stage::Essentials).iter().flat_map(|it| &it.taken));
        sampler.earlier_find = record.single_find().map(|(input, _)| input);
        let stop = search::search(sampler, budget);
        (corner, corpus) = (sampler.exhausted.take(), std::mem::take(&mut sampler.corpus));
        stop
    });
    corpus.extend(checker.judge.programs().filter_map(|program| program.slowest_case()));
    entry.corpus = Vec::from_iter(corpus);
    entry.seed = Some(checker.request.seed);
    // In one parameter, a sweep has said as much already.
    let is_news =
        record.furthest(record.own_shard()).is_none() || checker.game.parameters.len() > 1;
    if let Some((corner, extent)) = corner
        && is_news
        && entry.judged.compared > 0
    {
        entry.all_tried = extent.filter(|_| checker.runnable().over == checker.request.over);
        entry.notes.push(Topic::Method.note(format!("every input with {corner} was tried")));
    }
    entry
}

pub(super) fn prolong(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let rules = checker.game.oracle.script.as_ref().expect("it is scheduled for Python rules");
    sampling(checker, record, &checker.runnable(), |sampler| {
        search::prolong(sampler, rules, budget)
    })
}

pub(super) fn climb(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    sampling(checker, record, &checker.runnable(), |sampler| search::climb_on(sampler, budget))
}

pub(super) fn shrink(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (failing, is_judged) = record.single_find().expect("it follows a find");
    let space = match checker.reached() {
        Some(reached) if !is_judged => reached,
        _ => checker.runnable(),
    };
    sampling(checker, record, &space, |sampler| sampler.shrink(&failing, !is_judged, budget))
}

pub(super) fn walk_landmarks(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let landmarks = checker.game.landmarks.expect("it is scheduled for a game that has them");
    let mut reached = None;
    let mut entry = sampling(checker, record, &checker.runnable(), |sampler| {
        let stop;
        (reached, stop) = sampler.walk_landmarks(landmarks, budget);
        // The walk goes as far as its time does, so running out cuts nothing short.
        if matches!(stop, Stop::OutOfTime | Stop::Found) { Stop::Finished } else { stop }
    });
    let samples = record.entry(Stage::Sample).map(|it| &it.judged);
    let has_gaps = samples.into_iter().chain([&entry.judged]).any(|it| it.left_out > 0);
    if let Some(last) = reached
        && !has_gaps
    {
        let last = checker.game.show_input(last);
        entry.notes.push(
            Topic::Method
                .note(format!("tried on both sides of every change of verdict up to {last}")),
        );
    }
    entry
}

/// Gives `work` a sampler that passes over all that is settled, or that was sampled before.
fn sampling(
    checker: &Checker<'_>,
    record: &Record,
    space: &Space,
    work: impl FnOnce(&mut Sampler<'_>) -> Stop,
) -> Entry {
    let entries = record.standing(record.own_shard());
    let settled: Vec<&Settled> = entries.iter().filter_map(|(_, it)| it.settled.as_ref()).collect();

    let is_open = |input: &Input| {
        let key = space.key(input).0;
        !settled.iter().any(|settled| settled.covers(input))
            && entries.iter().all(|(_, entry)| !entry.taken.contains(&key))
    };

    let mut sampler = Sampler::new(&checker.judge, checker.request.sampling(), space, &is_open);
    let stop = work(&mut sampler);
    Entry { stop, judged: sampler.findings, taken: sampler.taken, ..checker.empty_entry() }
}
