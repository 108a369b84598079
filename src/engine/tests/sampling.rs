//! Which inputs the property engine tries.

use std::collections::BTreeSet;

use super::*;
use crate::engine::property::spot_checks;

/// Every input that a right candidate is asked about, in a run of one batch of draws.
fn tried(game: &Game, over: &[&str], seed: u64) -> Vec<Input> {
    let program = Program::of(wrong_where(game, |_| false), 1);
    let plan = plan(game, over, Some(Engine::Property));
    let plan = Plan { seed, budget: Duration::from_millis(400), ..plan };
    // The budget sets the number of draws, and this deadline leaves time for them all.
    let deadline = Instant::now() + Duration::from_secs(600);
    let judge = crate::judge::Judge::new(game, &[&program]);
    let sampled = crate::engine::property::search(&judge, &plan, &plan.over, &|_| true, deadline);
    let tried = program.files().concat();
    assert_eq!((sampled.findings.compared, sampled.is_cut_short), (tried.len() as u128, false));
    tried
}

#[test]
fn samples_lie_within_the_domain_and_hold_each_kind_of_input_once() {
    let (game, low, high) = (games::stones(), 10u64.pow(9), 10u64.pow(18));
    let inputs = tried(&game, &["n=10^9..10^18"], 1);
    let values = BTreeSet::from_iter(inputs.iter().map(|input| input[0]));
    assert_eq!(values.len(), inputs.len());
    assert_eq!((values.first(), values.last()), (Some(&low), Some(&high)));
    let round = [1 << 40, 10u64.pow(13)].into_iter().flat_map(|it| it - 1..=it + 1);
    assert!((low..low + 4096).chain(high - 16..=high).chain(round).all(|n| values.contains(&n)));
    for bits in 14..59 {
        assert!(values.range(low + (1 << bits)..low + (2 << bits)).count() >= 10, "{bits} bits");
    }
}

#[test]
fn the_seed_alone_decides_the_draws() {
    let (game, over) = (games::towers(), games::towers().full_limits);
    assert_eq!(spot_checks(&game, &over, 1), spot_checks(&game, &over, 1));
    assert_ne!(spot_checks(&game, &over, 1), spot_checks(&game, &over, 2));
}

#[test]
fn spot_checks_hold_a_small_square_and_each_limit_with_its_neighbour() {
    let inputs = spot_checks(&games::towers(), &Domain::new(&[100..=900_000, 7..=50_000]), 0);
    let square = Domain::new(&[100..=105, 7..=12]).inputs();
    assert_eq!(inputs[..36], Vec::from_iter(square));
    let ends = |n| [7, 8, 49_999, 50_000].map(|m| Input::new(&[n, m]));
    assert_eq!(inputs[36..52], [100, 101, 899_999, 900_000].map(ends).concat());
}

#[test]
fn shrinking_keeps_to_the_shard() {
    let game = games::stones();
    let shard = Some(Shard { index: 2, count: 2 });
    let plan = Plan { shard, ..plan(&game, &[], Some(Engine::Property)) };
    let outcome = run(&game, &*wrong_where(&game, |_| true), &plan);
    assert_eq!((first(&outcome), outcome.notes), (vec![2], Vec::new()));
}
