//! `conclude` on random records, held against the inputs from which each record was made.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::check::conclude::conclude;
use crate::check::merge_shards;
use crate::check::record::{Coverage, Doubt, Entry, Question, Record, Scope, Settled};
use crate::check::schedule::Stage;
use crate::engine::Stop;
use crate::judge::Findings;

const CASES: u128 = 24;

type Ranks = BTreeSet<u128>;

fn asked() -> Domain {
    Domain::new(&[3..=8, 10..=13])
}

/// What the stages of one shard got through, by rank.
#[derive(Debug, Clone)]
struct Run {
    proof: Option<Pass>,
    is_set_aside: bool,
    sweep: Option<Pass>,
    samples: Option<Ranks>,
    /// Those of the judged inputs that fail only in a judge's file.
    fail_in_a_file: Ranks,
    is_interrupted: bool,
}

/// A proof or a sweep, which did every case below `front` and some past it.
#[derive(Debug, Clone)]
struct Pass {
    front: u128,
    scattered: Ranks,
}

/// Entries, and the truth about them.
#[derive(Debug, Clone, Default)]
struct World {
    entries: Vec<(u32, Stage, Entry)>,
    settled: Ranks,
    judged: Ranks,
    found: Ranks,
}

fn ranks(most: usize) -> impl Strategy<Value = Ranks> {
    prop::collection::btree_set(0..CASES, 0..=most)
}

fn runs() -> impl Strategy<Value = Run> {
    let pass = || {
        let front = prop_oneof![Just(CASES), 0..CASES];
        prop::option::of((front, ranks(8)).prop_map(|(front, scattered)| Pass { front, scattered }))
    };
    let rarely = || prop::bool::weighted(0.15);
    let in_a_file = prop_oneof![4 => Just(Ranks::new()), 1 => ranks(3)];
    (pass(), rarely(), pass(), prop::option::of(ranks(12)), in_a_file, rarely()).prop_map(
        |(proof, is_set_aside, sweep, samples, fail_in_a_file, is_interrupted)| Run {
            proof,
            is_set_aside,
            sweep,
            samples,
            fail_in_a_file,
            is_interrupted,
        },
    )
}

/// The ranks at which the candidate is wrong, and a run for each of one to three shards.
fn plans() -> impl Strategy<Value = (Ranks, Vec<Run>)> {
    (prop_oneof![Just(Ranks::new()), ranks(5)], prop::collection::vec(runs(), 1..=3))
}

fn findings(ranks: &Ranks, wrong: &Ranks) -> Findings {
    let mut findings = Findings::new(1, Default::default());
    for rank in ranks {
        let got = if wrong.contains(rank) { Answer::Second } else { Answer::First };
        findings.count_one(&asked().case(*rank).into(), Answer::First, &[got]);
    }
    findings
}

impl World {
    fn new(wrong: &Ranks, runs: &[Run]) -> Self {
        let mut world = Self::default();
        for (index, run) in (1..).zip(runs) {
            world.add_shard(Shard { index, count: runs.len() as u32 }, run, wrong);
        }
        world
    }

    fn add_shard(&mut self, shard: Shard, run: &Run, wrong: &Ranks) {
        let own: Ranks = (0..CASES).filter(|&rank| shard.holds(rank, CASES)).collect();
        let (mut settled, mut judged) = (Ranks::new(), Ranks::new());
        let mut add = |stage, entry| self.entries.push((shard.index, stage, entry));
        let passes = [
            (Stage::Prove, Evidence::Proved, &run.proof),
            (Stage::Sweep, Evidence::Exhausted, &run.sweep),
        ];
        for (stage, evidence, pass) in passes {
            let Some(Pass { front, scattered }) = pass else { continue };
            let coverage = match (*front, shard.count) {
                (CASES, 1) => Some(Coverage::Whole),
                (CASES, _) => Some(Coverage::Share),
                (1.., 1) => Some(Coverage::Smallest),
                _ => None,
            };
            let done: Ranks =
                own.iter().copied().filter(|it| it < front || scattered.contains(it)).collect();
            let within: Ranks =
                done.iter().copied().filter(|it| coverage.is_some() && it < front).collect();
            let settling = |coverage| Settled {
                evidence,
                over: asked(),
                coverage,
                cases: within.len().into(),
                findings: findings(&within, wrong),
                argument: None,
            };
            let stop = if *front == CASES { Stop::Finished } else { Stop::OutOfTime };
            let beyond = findings(&(&done - &within), wrong);
            add(
                stage,
                Entry {
                    stop,
                    settled: coverage.map(settling),
                    judged: beyond,
                    ..Entry::new(findings(&Ranks::new(), &Ranks::new()))
                },
            );
            if stage == Stage::Prove && run.is_set_aside {
                let doubts = vec![Doubt::ProofSetAside("planted".to_owned())];
                add(
                    Stage::CrossCheck,
                    Entry { doubts, ..Entry::new(findings(&Ranks::new(), &Ranks::new())) },
                );
            } else {
                settled.extend(within);
                judged.extend(done);
            }
        }
        if let Some(samples) = &run.samples {
            let open = &(samples & &own) - &settled;
            add(
                Stage::Sample,
                Entry {
                    judged: findings(&open, wrong),
                    seed: Some(0),
                    ..Entry::new(findings(&Ranks::new(), &Ranks::new()))
                },
            );
            judged.extend(open);
        }
        // As in a check, a judge's files are sent only where nothing is wrong yet.
        let in_a_file =
            if judged.is_disjoint(wrong) { &run.fail_in_a_file & &judged } else { Ranks::new() };
        let stop = if run.is_interrupted { Stop::Interrupted } else { Stop::Finished };
        add(
            Stage::JudgesFiles,
            Entry {
                stop,
                judged: findings(&in_a_file, &in_a_file),
                ..Entry::new(findings(&Ranks::new(), &Ranks::new()))
            },
        );
        self.found.extend(&(&judged & wrong) | &in_a_file);
        self.settled.extend(settled);
        self.judged.extend(judged);
    }

    fn conclusion(&self, scope: Scope) -> Outcome {
        let mut record = Record::new(Question {
            game: games::towers().names.clone(),
            candidates: vec!["planted".to_owned()],
            functions: vec![None],
            asked: asked(),
            asked_lengths: Vec::new(),
            asked_longest: None,
            require: None,
            scope,
        });
        for (index, stage, entry) in self.entries.iter().cloned() {
            if !matches!(scope, Scope::OneShard(shard) if shard.index != index) {
                record.add(index, stage, entry);
            }
        }
        conclude(&record)
    }

    /// What the outcome claims that is not so.
    fn false_claim(&self, outcome: &Outcome) -> Option<&'static str> {
        let rank = |input: Input| asked().rank(&input.point());
        let is_settled = |input| self.settled.contains(&rank(input));
        let has_a_judged_input_at =
            |at: usize, end: u64| self.judged.iter().any(|&it| asked().case(it)[at] == end);
        let ends =
            (0..2).flat_map(|at| [(at, outcome.over.low()[at]), (at, outcome.over.high()[at])]);
        let wrong: Ranks = outcome.wrong(0).listed().map(|(input, _)| rank(input)).collect();
        let below_the_first_open = outcome.first_open.clone().map_or(0, rank);
        let claims = [
            (outcome.cases <= self.judged.len().into(), "more inputs than were judged"),
            (outcome.cases == outcome.findings.compared.into(), "two counts"),
            (outcome.wrong(0).count() == wrong.len() as u128, "a wrong input twice"),
            (wrong == self.found, "other wrong inputs than were found"),
            (
                outcome.evidence == Evidence::Sampled || outcome.over.inputs().all(is_settled),
                "a gap as settled",
            ),
            (
                outcome.over.inputs().take(outcome.settled as usize).all(is_settled),
                "a gap among the smallest",
            ),
            (
                (0..below_the_first_open).all(|it| self.settled.contains(&it)),
                "a gap below the first open input",
            ),
            (
                outcome.findings.compared == 0
                    || ends.into_iter().all(|(at, end)| has_a_judged_input_at(at, end)),
                "a wider range than was judged",
            ),
            (
                outcome.verdict(0) != Verdict::Agrees
                    || self.found.is_empty() && !self.judged.is_empty(),
                "agreement",
            ),
        ];
        claims.into_iter().find(|(is_true, _)| !is_true).map(|(_, claim)| claim)
    }
}

fn scope_of(runs: &[Run]) -> Scope {
    if runs.len() == 1 { Scope::OneRun } else { Scope::Shards(runs.len() as u32) }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_conclusion_claims_no_input_that_its_record_lacks_and_loses_no_find((wrong, runs) in plans()) {
        let world = World::new(&wrong, &runs);
        let outcome = world.conclusion(scope_of(&runs));
        prop_assert_eq!(world.false_claim(&outcome), None);
        if runs.iter().any(|run| run.is_interrupted) {
            prop_assert_ne!(outcome.verdict(0), Verdict::Agrees);
        }
    }

    #[test]
    fn the_order_in_which_stages_and_shards_are_recorded_does_not_matter(
        (wrong, runs) in plans(),
        order in Just(Vec::from_iter(0..15usize)).prop_shuffle(),
    ) {
        let world = World::new(&wrong, &runs);
        let entries = order.iter().filter_map(|&at| world.entries.get(at)).cloned().collect();
        let shuffled = World { entries, ..world.clone() };
        prop_assert_eq!(shuffled.conclusion(scope_of(&runs)), world.conclusion(scope_of(&runs)));
    }

    #[test]
    fn stored_shards_merge_in_any_order_to_what_their_records_give(
        (wrong, runs) in plans(),
        order in Just(vec![1, 2, 3]).prop_shuffle(),
    ) {
        let (world, count) = (World::new(&wrong, &runs), runs.len() as u32);
        let shards = order.into_iter().filter(|&index| index <= count).map(|index| Shard { index, count });
        let outcomes = Vec::from_iter(shards.map(|it| (it, world.conclusion(Scope::OneShard(it)))));
        let merged = merge_shards(&Vec::from_iter(outcomes.iter().map(|(shard, it)| (*shard, it))));
        prop_assert_eq!(world.false_claim(&merged), None);
        let direct = world.conclusion(Scope::Shards(count));
        prop_assert_eq!((&merged.findings, merged.over, merged.verdict(0)), (&direct.findings, direct.over, direct.verdict(0)));
    }
}

/// A sweep of the first ten cases that also did rank 17, where the candidate is wrong, and samples.
fn cut_short() -> World {
    let run = Run {
        proof: None,
        is_set_aside: false,
        sweep: Some(Pass { front: 10, scattered: Ranks::from([17]) }),
        samples: Some(Ranks::from([2, 12, 13, 14])),
        fail_in_a_file: Ranks::new(),
        is_interrupted: false,
    };
    World::new(&Ranks::from([17]), &[run])
}

#[test]
fn what_a_sweep_did_past_its_first_gap_is_not_counted_beside_samples_but_keeps_its_find() {
    let outcome = cut_short().conclusion(Scope::OneRun);
    assert_eq!((outcome.findings.compared, outcome.settled), (13, 10));
    assert_eq!(outcome.findings.first_sought(), Some(Input::new(&[7, 11])));
    assert_eq!(
        (outcome.evidence, outcome.over),
        (Evidence::Sampled, Domain::new(&[3..=7, 10..=13]))
    );
}

#[test]
fn each_planted_false_claim_is_noticed() {
    let world = cut_short();
    let honest = world.conclusion(Scope::OneRun);
    let mut counted = honest.clone();
    (counted.cases, counted.findings.compared) = (15u8.into(), 15);
    let mut forgetful = honest.clone();
    forgetful.findings.wrong = Findings::new(1, Default::default()).wrong;
    for (planted, claim) in [
        (counted, "more inputs than were judged"),
        (forgetful, "other wrong inputs than were found"),
        (Outcome { evidence: Evidence::Exhausted, ..honest.clone() }, "a gap as settled"),
        (Outcome { settled: 11, ..honest.clone() }, "a gap among the smallest"),
        (Outcome { over: asked(), ..honest.clone() }, "a wider range than was judged"),
    ] {
        assert_eq!(world.false_claim(&planted), Some(claim));
    }
}

#[test]
fn the_smallest_settled_cases_are_claimed_only_of_a_range_that_starts_with_them() {
    let game = games::stones();
    for (sample, settled_cases) in [(50, 5), (3, 0)] {
        let nothing = Findings::new(1, game.biases);
        let (mut swept, mut sampled) = (nothing.clone(), nothing.clone());
        swept.count_all(&Domain::new(&[10..=14]));
        sampled.count_all(&Domain::new(&[sample..=sample]));
        let settled = Settled {
            evidence: Evidence::Exhausted,
            over: Domain::new(&[10..=20]),
            coverage: Coverage::Smallest,
            cases: 5u8.into(),
            findings: swept,
            argument: None,
        };
        let mut record = Record::new(Question {
            game: game.names.clone(),
            candidates: vec!["planted".to_owned()],
            functions: vec![None],
            asked: Domain::new(&[0..=100]),
            asked_lengths: Vec::new(),
            asked_longest: None,
            require: None,
            scope: Scope::OneRun,
        });
        let sweep = Entry { settled: Some(settled), stop: Stop::OutOfTime, ..Entry::new(nothing) };
        record.add(1, Stage::Sweep, sweep);
        record.add(1, Stage::Sample, Entry::new(sampled));
        assert_eq!(conclude(&record).settled, settled_cases);
    }
}
