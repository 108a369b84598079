//! The judge against sets and counts worked out case by case.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::catalog::Game;
use crate::check::tests::function;
use crate::games;
use crate::model::{
    Answer, Block, Budget, Cell, Domain, Input, Player, References, Reply, RustFunction,
};

const MISS: Miss = Miss { expected: Answer::First, got: Answer::Second };

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn judge_run(game: &Game, candidates: &[&Candidate<'_>], start: u64, len: usize) -> Findings {
    let mut findings = Findings::new(candidates.len(), Default::default());
    let block = Block::Run { start: Input::new(&[start]).point(), len };
    game.judge(candidates).compare(
        block,
        &mut AnswerBuffers::default(),
        &mut findings,
        &Budget::unlimited(),
    );
    findings
}

fn by_the_rules(stones: u64) -> Player {
    Player::first_if(stones % 7 > 1)
}

fn listed(tally: &Tally) -> Vec<u64> {
    tally.listed().map(|(input, _)| input[0]).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_tally_is_the_same_in_any_order_and_pieces(
        values in prop::collection::btree_set(0..3000u64, 1..1500),
        (offset, step, pieces) in (0..9u64, 1..9u64, 1..5usize),
    ) {
        let inputs: Vec<Input> = values.iter().map(|n| Input::new(&[offset + step * n])).collect();
        let mut parts = vec![Tally::new(Default::default()); pieces];
        for (at, input) in inputs.iter().enumerate().rev() {
            parts[at % pieces].record(Cell::single(input.point()), MISS);
        }
        let mut whole = Tally::new(Default::default());
        parts.iter().for_each(|part| whole.merge(part));

        prop_assert_eq!(whole.count(), inputs.len() as u128);
        let smallest = &inputs[..inputs.len().min(1000)];
        prop_assert_eq!(whole.listed().map(|(input, _)| input).collect::<Vec<_>>(), smallest);
        let joined = whole.ranges().into_iter().flat_map(|range| range.inputs());
        prop_assert_eq!(joined.collect::<Vec<_>>(), smallest);
        prop_assert!(whole.ranges().windows(2).all(|pair| pair[0].high()[0] + 1 < pair[1].low()[0]));
        let cell = whole.enclosing_cell().unwrap();
        prop_assert_eq!((cell.low, cell.high), (inputs[0].point(), inputs[inputs.len() - 1].point()));
        let gap = inputs.iter().fold(0, |gap, input| num_integer::gcd(gap, input[0] - inputs[0][0]));
        prop_assert_eq!(cell.step[0], gap.max(1));
    }

    #[test]
    fn every_case_is_in_exactly_one_shard(total in 1..5000u128, count in 1..9u32) {
        let mut seen = BTreeSet::new();
        for shard in (1..=count).map(|index| Shard { index, count }) {
            let stripes = std::iter::successors(shard.stripe(0, total), |done| shard.stripe(done.end, total));
            let ranks: Vec<u128> = stripes.flatten().collect();
            prop_assert!((ranks.len() as u128).abs_diff(total / u128::from(count)) <= 1 + total / 256);
            prop_assert!(ranks.into_iter().all(|rank| shard.holds(rank, total) && seen.insert(rank)));
        }
        prop_assert_eq!(seen.len() as u128, total);
    }
}

#[test]
fn stripes_do_not_overflow_at_the_largest_domain() {
    let last = Shard { index: 3, count: 3 }.stripe(u128::MAX - 1, u128::MAX);
    assert_eq!(last, Some(u128::MAX - 1..u128::MAX));
    assert_eq!(Shard { index: 1, count: 3 }.stripe(u128::MAX - 1, u128::MAX), None);
}

#[test]
fn a_strided_cell_is_counted_without_being_listed_whole() {
    let mut tally = Tally::new(Default::default());
    tally.record(Cell::from(Domain::new(&[1..=u64::MAX, 2..=2])).every(0, 2), MISS);
    assert_eq!((tally.count(), tally.listed().len()), (1 << 63, 1000));
    let holds = |n| tally.holds(&Input::new(&[n, 2]));
    assert_eq!([holds(1999), holds(1998), holds(2001)], [Some(true), Some(false), None]);
}

#[test]
fn an_unanswered_case_neither_agrees_nor_disagrees() {
    let game = games::stones();
    let shy = function("shy", game.full_limits, |n| match n[0] {
        3..=5 => Reply::OutOfReach,
        n => by_the_rules(n).into(),
    });
    let findings = judge_run(&game, &[&shy], 0, 10);
    assert_eq!((findings.compared, findings.left_out, findings.wrong[0].count()), (7, 3, 0));
}

#[test]
fn a_candidate_is_never_its_own_reference() {
    let mut game = games::stones();
    let minimax = game.candidate("minimax").unwrap();
    assert_eq!(Vec::from_iter(judge_run(&game, &[&minimax], 0, 10).references), ["simulation"]);
    game.oracle.references =
        References::new(game.oracle.references.trusted().take(1).cloned().collect());
    assert_eq!(game.judge(&[&minimax]).reach(&game.judge_limits), None);
}

#[test]
fn a_block_that_leaves_one_reference_goes_on_with_the_next() {
    let game = games::stones();
    let findings = judge_run(&game, &[&game.candidate("closed-form").unwrap()], 99_990, 20);
    assert_eq!((findings.compared, findings.wrong[0].count()), (20, 0));
    assert_eq!(Vec::from_iter(findings.references), ["minimax", "simulation"]);
}

#[test]
fn a_reference_that_fails_is_passed_over_and_if_it_is_the_last_is_named() {
    let mut game = games::stones();
    let candidate = game.candidate("closed-form").unwrap();
    let shaky = RustFunction::new("shaky", game.full_limits).plain(|n| {
        assert_ne!(n[0], 4, "planted");
        by_the_rules(n[0])
    });
    game.oracle.references = References::new(
        [shaky].into_iter().chain(game.oracle.references.trusted().cloned()).collect(),
    );
    let findings = judge_run(&game, &[&candidate], 0, 10);
    assert_eq!((findings.compared, findings.reference_fault), (10, None));

    game.oracle.references =
        References::new(game.oracle.references.trusted().take(1).cloned().collect());
    let findings = judge_run(&game, &[&candidate], 0, 10);
    assert_eq!((findings.compared, findings.left_out), (9, 1));
    assert!(findings.reference_fault.unwrap().starts_with("the reference shaky failed at n = 4"));
}

#[test]
fn a_change_sorts_inputs_into_fixed_broken_and_still_wrong() {
    let game = games::stones();
    let wrong_at = |name, wrong: [u64; 2], crash: u64| {
        function(name, game.full_limits, move |n| {
            assert_ne!(n[0], crash, "planted");
            if wrong.contains(&n[0]) { !by_the_rules(n[0]) } else { by_the_rules(n[0]) }
        })
    };
    let (old, new) = (wrong_at("old", [1, 2], 5), wrong_at("new", [2, 5], 7));
    let [mut findings, later] = [0, 5].map(|start| judge_run(&game, &[&old, &new], start, 5));
    findings.merge(&later);
    let change = findings.change;
    assert_eq!(listed(&change.fixed), [1]);
    assert_eq!(listed(&change.broken), [7]);
    assert_eq!(listed(&change.still_wrong), [2, 5]);
    assert_eq!(listed(&change.different), [1, 5, 7]);
}

#[test]
fn shrinking_finds_a_threshold_a_residue_and_a_turn_end() {
    let shrunk = |from: &[u64], game: Game, fails: &dyn Fn(&Input) -> bool| {
        game.space(game.full_limits)
            .shrink(&Input::new(from), &Budget::unlimited(), |it| Some(fails(it)))
            .integers()
            .to_vec()
    };
    assert_eq!(shrunk(&[u64::MAX], games::stones(), &|n| n[0] > 1 << 40), [(1 << 40) + 1]);
    assert_eq!(shrunk(&[7_000_005], games::stones(), &|n| n[0] > 999 && n[0] % 7 == 5), [1006]);
    assert_eq!(shrunk(&[999, 999], games::towers(), &|v| v[0] % 2 == 1 && v[1] > 500), [1, 501]);
    // Round k ends at brick 3k(k+1)/2.
    let ends_a_round =
        |n: &Input| n[0] > 1_000_000 && (9 + 24 * n[0]).isqrt().pow(2) == 9 + 24 * n[0];
    assert_eq!(shrunk(&[3 * 9000 * 9001 / 2], games::brick(), &ends_a_round), [3 * 816 * 817 / 2]);
}

#[test]
fn a_later_reference_answers_only_what_an_earlier_one_left_open() {
    let mut game = games::stones();
    let candidate = game.candidate("closed-form").unwrap();
    let far = RustFunction::new("far", game.full_limits).plain(|n| !by_the_rules(n[0]));
    for last in 0..7 {
        let near =
            RustFunction::new("near", Domain::new(&[0..=last])).plain(|n| by_the_rules(n[0]));
        game.oracle.references = References::new(vec![near, far.clone()]);
        let wrong = listed(&judge_run(&game, &[&candidate], 0, 8).wrong[0]);
        assert_eq!(wrong, Vec::from_iter(last + 1..8));
    }
}

#[test]
fn a_shard_is_numbered_from_one_up_to_a_limit() {
    assert_eq!(" 2/ 3".parse(), Ok(Shard { index: 2, count: 3 }));
    assert_eq!(Shard { index: 2, count: 3 }.to_string(), "2/3");
    for text in ["0/3", "4/3", "1/10001", "3", "a/b"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn cases_that_nobody_answers_never_count_as_compared() {
    let mut game = games::stones();
    for (gaps, left_out) in [(&[3][..], 1), (&[3, 4], 2), (&[0, 1, 2, 3, 4, 5], 6)] {
        let shy = |name| {
            function(name, game.full_limits, move |n| match n[0] {
                n if gaps.contains(&n) => Reply::OutOfReach,
                n => by_the_rules(n).into(),
            })
        };
        let candidate = shy("candidate");
        game.oracle.references = References::new(vec![shy("reference").solver]);
        let findings = judge_run(&game, &[&candidate], 0, 6);
        assert_eq!((findings.compared, findings.left_out), (6 - left_out, left_out));
    }
}
