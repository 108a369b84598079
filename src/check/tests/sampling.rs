//! Which inputs the property engine tries.

use std::collections::BTreeSet;

use super::*;
use crate::engine::Stop;
use crate::engine::search::{Sampler, search, spot_checks};

/// Every input that a right candidate is asked about, in a run of one batch of draws.
fn tried(game: &Game, over: &[&str], seed: u64) -> Vec<Input> {
    let (right, tried) = (wrong_where(game, |_| false), Mutex::new(Vec::new()));
    let candidate = function("recorded", game.full_limits, |values| {
        tried.lock().unwrap().push(Input::new(values));
        right.answer_one(&Input::new(values), &Budget::unlimited()).winner().unwrap()
    });
    let request = request(game, over, Some(Engine::Property));
    let request = Request { seed, time: Duration::from_millis(400), ..request };
    // The budget sets the number of draws, and this deadline leaves time for them all.
    let budget = &request.budget.lasting(Duration::from_secs(600));
    let judge = game.judge(&[&candidate]);
    let space = game.space(request.over);
    let mut sampler = Sampler::new(&judge, request.sampling(), &space, &|_| true);
    let (stop, findings) = (search(&mut sampler, budget), sampler.findings);
    let tried = tried.lock().unwrap().clone();
    assert_eq!((findings.compared, stop), (tried.len() as u128, Stop::Finished));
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
    assert_eq!(
        spot_checks(&game.space(over), 1, &Budget::unlimited()),
        spot_checks(&game.space(over), 1, &Budget::unlimited())
    );
    assert_ne!(
        spot_checks(&game.space(over), 1, &Budget::unlimited()),
        spot_checks(&game.space(over), 2, &Budget::unlimited())
    );
}

#[test]
fn spot_checks_hold_a_small_square_and_each_limit_with_its_neighbour() {
    let inputs = spot_checks(
        &games::towers().space(Domain::new(&[100..=900_000, 7..=50_000])),
        0,
        &Budget::unlimited(),
    );
    let square = Domain::new(&[100..=105, 7..=12]).inputs();
    assert_eq!(inputs[..36], Vec::from_iter(square));
    let ends = |n| [7, 8, 49_999, 50_000].map(|m| Input::new(&[n, m]));
    assert_eq!(inputs[36..52], [100, 101, 899_999, 900_000].map(ends).concat());
}

#[test]
fn shrinking_keeps_to_the_shard() {
    let game = games::stones();
    let shard = Some(Shard { index: 2, count: 2 });
    let request = Request { shard, ..request(&game, &[], Some(Engine::Property)) };
    let outcome = run(&game, &wrong_where(&game, |_| true), &request);
    assert_eq!((first(&outcome), outcome.note_texts()), (vec![2], Vec::new()));
}

#[test]
fn the_numbers_in_a_candidates_text_are_tried_alone_and_together() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v == [999_983, 524_288])
        .with_text("if n == 999_983 && m > 524287 && m < 524289");
    let outcome = run(&game, &candidate, &request(&game, &[], Some(Engine::Property)));
    assert_eq!(first(&outcome), [999_983, 524_288]);
}

#[test]
fn the_values_that_are_hardest_to_factor_are_tried() {
    let inputs = tried(&games::stones(), &["n=1..10^9"], 1);
    for n in [999_999_937, 31_607 * 31_607, 31_601 * 31_607, 31_601 * 31_601] {
        let place = inputs.iter().position(|input| input[0] == n);
        // They are slow to factor, so the 4,096 smallest cases and some draws come first.
        assert!(place > Some(4096 + 500), "{n} at {place:?}");
    }
}

#[test]
fn what_cannot_be_swept_is_tried_at_each_change_of_verdict_in_order() {
    let game = games::brick();
    let right = game.candidate("simulation").unwrap();
    // Patlu's turn in round 30,001 begins after 3k(k+1)/2 bricks, with k = 30,000.
    let turn = 1_350_045_001..=1_350_075_001;
    let tried = |turn: std::ops::RangeInclusive<u64>, over| {
        let candidate = function("planted", game.full_limits, |n| {
            let winner = right.answer_one(&Input::new(n), &Budget::unlimited()).winner().unwrap();
            if turn.contains(&n[0]) { !winner } else { winner }
        });
        let request = Request { may_sweep: false, ..request(&game, &[over], None) };
        let judge = game.judge(&[&candidate]);
        let space = game.space(request.over);
        let mut sampler = Sampler::new(&judge, request.sampling(), &space, &|_| true);
        let budget = &request.budget.lasting(request.time);
        (sampler.walk_landmarks(game.landmarks.unwrap(), budget).1, sampler.findings)
    };
    let (stop, findings) = tried(turn, "n=1349000000..10^10");
    assert_eq!((stop, findings.first_sought()), (Stop::Found, Some(Input::new(&[1_350_045_001]))));
    // 1, 2-3, 4-5, 6-9, 10-12, and 13 of 13-18.
    assert_eq!(tried(0..=0, "n=1..14").1.compared, 10);
    let request = Request { may_sweep: false, ..request(&game, &["n=1..14"], None) };
    let notes = run(&game, &right, &request).note_texts();
    assert_eq!(notes, ["tried on both sides of every change of verdict up to n = 14"]);
}
