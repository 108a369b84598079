//! What runs inside a target: the inputs that bytes make, and whom a difference blames.

use std::collections::BTreeSet;

use arbitrary::Unstructured;

use crate::catalog::Game;
use crate::games;
use crate::judge::Candidate;
use crate::model::{Answer, Budget, Domain, Input, Player, References, RustFunction};
use crate::support::files::digest;
use crate::support::panics;
use crate::task::fuzz::attempt::attempt;
use crate::task::fuzz::cases;
use crate::task::fuzz::differential::{beyond_reach, compare, probe};

/// Gives the other verdict where `is_wrong`, as an implementation and as a reference.
fn plant(game: &mut Game, name: &str, is_wrong: fn(&[u64]) -> bool) {
    let right = game.candidate(name).unwrap();
    let wrong = RustFunction::new(name, right.reach()).plain(move |values| {
        let says_first =
            right.answer_one(&Input::new(values), &Budget::unlimited()) == Answer::First;
        Player::first_if(says_first != is_wrong(values))
    });
    let solvers = game.implementations.iter_mut().map(|entry| &mut entry.candidate.solver);
    let mut references = Vec::from_iter(game.oracle.references.trusted().cloned());
    for solver in solvers.chain(&mut references).filter(|solver| solver.name() == name) {
        *solver = wrong.clone();
    }
    game.oracle.references = References::new(references);
}

/// Each cause that some fixed inputs show, with its smallest input.
fn causes(game: &Game) -> Vec<(String, Vec<u64>)> {
    let mut causes = std::collections::BTreeMap::new();
    for number in 0..1500u32 {
        let hexadecimal = digest([number.to_le_bytes()]);
        let bytes = u128::from_str_radix(&hexadecimal, 16).unwrap().to_le_bytes().repeat(3);
        let Some(accusation) = probe(game, &bytes) else { continue };
        causes.entry(accusation.cause()).or_insert_with(|| {
            accusation
                .examine(&bytes)
                .outcome
                .unwrap()
                .wrong(0)
                .first()
                .unwrap()
                .0
                .integers()
                .to_vec()
        });
    }
    causes.into_iter().collect()
}

fn cause(name: &str, smallest: &[u64]) -> (String, Vec<u64>) {
    (name.to_owned(), smallest.to_vec())
}

#[test]
fn a_faulty_reference_is_one_cause() {
    let mut game = games::brick();
    plant(&mut game, "simulation", |n| n[0] % 100 == 37);
    assert_eq!(causes(&game), [cause("brick · simulation", &[37])]);
}

#[test]
fn faults_that_outvote_the_truth_are_told_apart() {
    let mut game = games::brick();
    plant(&mut game, "simulation", |n| n[0] < 50);
    plant(&mut game, "binary-search", |n| (20..50).contains(&n[0]));
    plant(&mut game, "closed-form", |n| n[0] >= 30);
    let expected = [
        cause("brick · binary-search", &[20]),
        cause("brick · closed-form", &[30]),
        cause("brick · simulation", &[1]),
    ];
    assert_eq!(causes(&game), expected);
}

#[test]
fn a_fault_is_placed_where_only_two_implementations_reach() {
    let mut game = games::towers();
    plant(&mut game, "grundy", |case| case[0] > 2 && case[1] > 5000);
    assert_eq!(causes(&game), [cause("towers · grundy", &[3, 5001])]);
}

#[test]
fn bytes_lead_to_every_kind_of_number_and_to_its_neighbours() {
    let game = games::stones();
    let made = |kind: u8, nudge: u8, payload: &[u8]| {
        // The derived choice among six variants reads the top of a 32-bit number.
        let bytes = [&[0, nudge, 0, 0, 0, kind * 43][..], payload].concat();
        cases::input(&game, &game.full_limits, &mut Unstructured::new(&bytes)).unwrap()[0]
    };
    assert_eq!([0, 1, 2, 4, 5].map(|nudge| made(0, nudge, &[100])), [100, 101, 99, 102, 98]);
    assert_eq!(made(1, 0, &777_777_777_777u64.to_le_bytes()), 777_777_777_777);
    assert_eq!(made(2, 0, &[64 + 4, 0xff, 1]), 0x1f);
    assert_eq!([made(3, 0, &[64 + 53]), made(4, 0, &[20 + 18])], [1 << 53, 10u64.pow(18)]);
    assert_eq!(made(5, 0, &[]), u64::MAX);
}

#[test]
fn each_of_several_culprits_can_be_named_by_the_same_comparison() {
    let mut game = games::brick();
    plant(&mut game, "binary-search", |_| true);
    plant(&mut game, "closed-form", |_| true);
    let count = game.implementations.len();
    let judged = game.implementations().position(|name| name == "closed-form").unwrap();
    let cause = |lap| compare(&game, judged + lap * count, &Input::new(&[7])).unwrap().cause();
    let expected = ["brick · binary-search", "brick · closed-form"].map(str::to_owned);
    assert_eq!(BTreeSet::from([0, 1].map(cause)), expected.into());
}

#[test]
fn what_an_implementation_is_never_compared_on_is_named() {
    let game = games::stones();
    let near = RustFunction::new("near", Domain::new(&[0..=40])).plain(|_| Player::First);
    let beyond = |over| beyond_reach(&game, &Candidate::new(near.clone()), &Domain::new(&[over]));
    assert_eq!(beyond(1..=40), None);
    assert_eq!(beyond(1..=41).unwrap(), "near outside n = 1..40");
    assert_eq!(beyond(41..=50).unwrap(), "near anywhere");
}

#[test]
fn run_by_hand_a_target_panics_with_the_least_that_panics_in_the_same_place() {
    let target = |bytes: &[u8]| {
        assert!(!bytes.is_empty(), "another fault");
        assert!(!bytes.contains(&b'!'), "planted");
        None
    };
    attempt(b"calm", &target);
    let message = panics::catch(|| attempt(b"a loud! text", &target)).unwrap_err();
    assert!(message.starts_with("planted") && message.contains("on \"!\""), "{message}");
}
