//! The equivalence proof: a game's independent implementations give the same verdicts.
//!
//! A failure prints the smallest wrong input, writes its report to reports/ and keeps the input in
//! proptest-regressions/.

use std::time::Duration;

use whowins::{Check, Evidence, Game, games};

fn check(game: &Game) -> Check {
    Check::new(game).keep_in(env!("CARGO_MANIFEST_DIR"))
}

/// The budget is only a guard: a sweep that is cut short fails.
fn every_case(game: &Game) -> Check {
    check(game).sweep().require(Evidence::Exhausted).budget(Duration::from_secs(3600))
}

#[test]
fn brick_up_to_a_million() {
    let brick = games::brick();
    for name in brick.implementations() {
        every_case(&brick).over("n=1..10^6").implementation(name).unwrap().assert_agrees();
    }
}

#[test]
fn stones_with_every_set_of_moves_within_twelve() {
    for set in 1..1u32 << 12 {
        let moves: Vec<u64> = (1..=12).filter(|taken| set >> (taken - 1) & 1 == 1).collect();
        let stones = games::stones_with_moves(&moves).unwrap();
        let check = every_case(&stones).over("n=0..300").against("minimax");
        for name in stones.implementations().filter(|&name| name != "minimax") {
            check.implementation(name).unwrap().assert_agrees();
        }
    }
}

#[test]
fn towers_wherever_each_pair_reaches() {
    let towers = games::towers();
    let pairs = [
        ("minimax", "grundy", "n=1..5", "m=1..36"),
        ("minimax", "simulation", "n=1..5", "m=1..36"),
        ("minimax", "closed-form", "n=1..5", "m=1..36"),
        ("simulation", "grundy", "n=1..100", "m=1..1000"),
        ("simulation", "closed-form", "n=1..100", "m=1..1000"),
        // These two share some 10^29 cases: here every height that the judge allows, and below samples.
        ("grundy", "closed-form", "n=1..2", "m=1..10^6"),
    ];
    let count = towers.implementations().count();
    assert_eq!(pairs.len(), count * (count - 1) / 2, "a pair is missing");
    for (reference, name, n, m) in pairs {
        let check = every_case(&towers).over(n).over(m).against(reference);
        check.implementation(name).unwrap().assert_agrees();
    }
}

#[test]
fn proptest_finds_no_disagreement_on_the_full_limits() {
    for game in games::all() {
        let check = check(&game).over("full").sample(1).budget(Duration::from_millis(400));
        for name in game.implementations() {
            check.implementation(name).unwrap().assert_agrees();
        }
    }
}

#[test]
fn a_broken_implementation_fails_with_its_smallest_input_and_leaves_a_report_and_a_regression() {
    let folder = tempfile::tempdir().unwrap();
    let brick = games::brick();
    let report = every_case(&brick).keep_in(&folder).implementation("zero-remainder").unwrap();
    let panic = std::panic::catch_unwind(|| report.assert_agrees()).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("n = 3: expected Motu, got Patlu"));
    assert!(folder.path().join("reports/brick-zero-remainder.md").exists());

    // No strategy would draw this input by itself.
    let stones = Check::new(&games::stones()).over("n=0..10^6").keep_in(&folder);
    let lone_slip = |n: &[u64]| whowins::Player::first_if(n[0] % 7 > 1 && n[0] != 777_779);
    let sampled = stones.clone().sample(0).budget(Duration::from_millis(400));
    assert_eq!(sampled.function("slip", lone_slip).unwrap().first_wrong(), None);
    assert_eq!(stones.sweep().function("slip", lone_slip).unwrap().wrong(), 1);
    assert_eq!(sampled.function("slip", lone_slip).unwrap().first_wrong(), Some(&[777_779][..]));
}
