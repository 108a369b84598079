//! Runs the inputs and the files without which nothing is said to agree.

use std::collections::HashSet;
use std::time::Duration;

use super::checker::Checker;
use crate::check::record::{Doubt, Entry, Record};
use crate::engine::Stop;
use crate::engine::search::{downwards, largest_of_each_kind, limits};
use crate::judge::Findings;
use crate::model::{Budget, Input};
use crate::problem::{SizeClass, Space};
use crate::support::number::counted;

/// A longer file repeats its cases, since a reference may be slow.
const MOST_DISTINCT: usize = 1000;
/// Of the check's time, for the references on one full file. What they leave is only run.
const SHARE_FOR_JUDGING: f64 = 0.1;
const SHARE_FOR_A_LONG_LIST: f64 = 0.005;
/// For each of the longest lists, where the rules have solved some of this class at once.
const SHARE_FOR_QUICK_RULES: f64 = 0.25;
const TRIAL_OF_THE_RULES: SizeClass = SizeClass { least: 500, most: 1000 };
/// A shorter check has time for only the first few kinds of long list, or it could never agree.
const TIME_FOR_EVERY_KIND: Duration = Duration::from_secs(5);
const FIRST_KINDS: usize = 3;

pub(super) fn run_inputs(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (judge, mut entry) = (&checker.judge, checker.empty_entry());
    let Some(space) = checker.reached() else { return entry };
    let mut leads = record.leads();
    leads.sort();
    let chosen =
        [space.smallest(1, budget), checker.game.samples.clone(), leads, limits(&space.over)];
    let chosen = space.legal_among(chosen.concat(), budget);
    let mut generator = space.generator(checker.request.seed);
    let drawn = space.as_box().is_none().then(|| generator.largest(budget).take(kinds(checker)));
    let shard = checker.request.sampling().shard;
    let (mut seen, mut longest) = (HashSet::new(), 0);
    let for_the_largest = &match rules_keep_pace(checker, &space, budget) {
        true => budget.per_case(checker.request.time.mul_f64(SHARE_FOR_QUICK_RULES)),
        false => hurried(checker, budget),
    };
    let drawn = drawn.into_iter().flatten().map(|input| (input, for_the_largest));
    for (input, budget) in chosen.into_iter().map(|input| (input, budget)).chain(drawn) {
        if budget.is_spent() {
            break;
        }
        longest = longest.max(input.size());
        let key = sampling_key(checker, &input);

        let is_ours = key.map_or(shard.index == 1, |(key, keys)| shard.holds(key, keys));
        if !is_ours || !seen.insert(space.key(&input).0) {
            continue;
        }
        let mut findings = judge.compare_one(&input, budget);
        let counts = |findings: &Findings| findings.compared > 0 || findings.is_dead_end();
        if !counts(&findings) && findings.references.is_empty() && !budget.is_spent() {
            findings = judge.run_unjudged(std::slice::from_ref(&input), budget);
            entry.ran_unjudged |= findings.compared + findings.left_out == 0;
            entry.judged.sizes.include(&findings.sizes);
        }
        // Sampling may try again what is left out here, and counts it then.
        if counts(&findings) {
            entry.taken.extend(key.map(|(key, _)| key));
            entry.judged.merge(&findings);
        }
        if entry.judged.hit_a_limit() && seen.len() == 1 {
            // No smaller input is to be found, and each further one might cost the limit again.
            entry.stop = Stop::LimitHit;
        }
        if entry.judged.first_sought().is_some() || entry.judged.is_dead_end() {
            return entry;
        }
    }
    if let Some(stop) = Stop::of(budget) {
        entry.stop = stop;
        entry.doubts.push(Doubt::OfSomeInput(too_late("the largest inputs")));
    } else if space.schema.filter.is_some()
        && let Some(most) = generator.most_items()
        && longest < most / 2
    {
        let items = counted(most as u128, "item");
        entry.doubts.push(Doubt::OfSomeInput(format!(
            "no long input was found that `valid` accepts, though the limits allow {items}; \
             add one to the `samples`, or lower the limits"
        )));
    }
    entry
}

/// Few rules reach the longest lists, and the search goes on to find out how far they do.
fn hurried(checker: &Checker<'_>, budget: &Budget) -> Budget {
    match checker.judge.references().solution() {
        _ if !checker.game.has_lists() => budget.clone(),
        Some(_) => budget.past_the_rules(),
        None => budget.per_case(checker.request.time.mul_f64(SHARE_FOR_A_LONG_LIST)),
    }
}

/// Whether the rules may well take linear time, as those of a token on a graph do.
fn rules_keep_pace(checker: &Checker<'_>, space: &Space, budget: &Budget) -> bool {
    let references = checker.judge.references();
    let has_longer = space.size_classes().iter().any(|it| it.least > TRIAL_OF_THE_RULES.most);
    if !checker.game.has_lists() || references.solution().is_some() || !has_longer {
        return false;
    }
    let trials = space.generator(checker.request.seed).sized(TRIAL_OF_THE_RULES, 4, budget);
    let hurried = &hurried(checker, budget);
    !trials.is_empty() && trials.iter().all(|it| checker.judge.expected(it, hurried).is_some())
}

/// Nothing for an input that sampling never takes, since no reference reaches it.
fn sampling_key(checker: &Checker<'_>, input: &Input) -> Option<(u128, u128)> {
    let over = checker.judge.reach(&checker.request.over)?;
    (input.has_lists() || over.contains(&input.point()))
        .then(|| checker.game.space(over).key(input))
}

pub(super) fn run_full_files(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (game, mut entry) = (checker.game, checker.empty_entry());
    // No judge sends a file that is full of cases beyond its limits.
    let over = checker.reached().and_then(|space| space.over.intersect(&game.judge_limits));
    let Some(space) = over.filter(|_| game.layout.batch() > 1).map(|over| game.space(over)) else {
        return entry;
    };

    let mut fillings = if record.is_proved_linear() {
        let longest = Vec::from_iter(space.generator(checker.request.seed).largest(budget).take(1));
        vec![longest, space.smallest(1, budget)]
    } else {
        fillings(checker, &space, budget)
    };
    fillings.dedup();
    for cases in fillings {
        if let Some(stop) = Stop::of(budget) {
            entry.stop = stop;
            entry.doubts.push(Doubt::OfSomeRun(too_late("the fullest files")));
            break;
        }
        if let Some(failed) = failure_when_full_of(checker, &cases, budget) {
            return failed;
        }
    }
    entry
}

/// For each full file, the cases that it has over and over.
fn fillings(checker: &Checker<'_>, space: &Space, budget: &Budget) -> Vec<Vec<Input>> {
    let (game, largest) = (checker.game, largest(checker, space, budget));
    let programs = checker.judge.programs();
    let mut fillings =
        Vec::from_iter(programs.map(|it| Vec::from_iter(it.slowest_of(&largest, budget))));
    // Cases that differ defeat a memo.
    let distinct = downwards(&space.over, game.layout.batch().min(MOST_DISTINCT));
    fillings.push([largest, space.legal_among(distinct, budget)].concat());
    let smallest = space.smallest(1, budget);
    fillings.push(smallest.clone());
    if game.has_lists() && checker.request.time >= TIME_FOR_EVERY_KIND {
        let mut generator = space.generator(checker.request.seed);
        // A hash table that one long case has grown may be cleared for each short one.
        if let Some(long) = generator.half_as_long(budget) {
            let short = smallest.into_iter().cycle().take(game.layout.batch());
            fillings.push([long].into_iter().chain(short).collect());
        }
        fillings.extend(generator.short_and_large(budget).map(|case| vec![case]));
    }
    fillings
}

pub(super) fn run_slowest_file(checker: &Checker<'_>, budget: &Budget) -> Entry {
    let mut entry = checker.empty_entry();
    for program in checker.judge.programs() {
        let slowest = program.slowest_passed(budget);
        // A case that is the slowest alone may have stood in no slow file.
        let climbed = || Vec::from_iter(program.slowest_case().filter(|it| !slowest.contains(it)));
        let failure =
            |cases: &[Input]| failure_when_full_of(checker, cases, &budget.without_deadline());
        if let Some(failed) = failure(&slowest).or_else(|| failure(&climbed())) {
            return failed;
        }
        if slowest.len() > 1 {
            entry.doubts.push(Doubt::OfSomeRun(too_late("files full of its slowest cases")));
        }
    }
    entry
}

/// Of a file that has these cases over and over.
fn failure_when_full_of(checker: &Checker<'_>, cases: &[Input], budget: &Budget) -> Option<Entry> {
    let file = checker.game.layout.filled(cases, |case| case);
    // A file of one case has been run already.
    if file.len() <= 1 {
        return None;
    }
    let judging = hurried(checker, budget).at_most(checker.request.time.mul_f64(SHARE_FOR_JUDGING));
    let findings = checker.judge.compare_file_within(&file, &judging, budget);
    (findings.focus().is_some() || findings.is_dead_end()).then(|| Entry {
        stop: Stop::dead_end(&findings).unwrap_or(Stop::Finished),
        judged: Findings { left_out: 0, reach: Default::default(), ..findings },
        ..checker.empty_entry()
    })
}

fn largest(checker: &Checker<'_>, space: &Space, budget: &Budget) -> Vec<Input> {
    let mut inputs = space.legal_among(largest_of_each_kind(&space.over), budget);
    if space.as_box().is_none() {
        inputs.extend(space.generator(checker.request.seed).largest(budget).take(kinds(checker)));
    }
    inputs
}

fn kinds(checker: &Checker<'_>) -> usize {
    if checker.request.time < TIME_FOR_EVERY_KIND { FIRST_KINDS } else { usize::MAX }
}

fn too_late(what: &str) -> String {
    format!("the time ran out before {what} were run; a longer --for would run them")
}
