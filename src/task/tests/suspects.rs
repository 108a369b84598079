//! The fates of suspects, and the tests that are chosen to catch them.

use crate::check::tests::*;
use crate::model::Budget;
use crate::task::mutate::{Fate, Role, Suspect, specimens};
use crate::task::testset::{Addition, Demands, TestSet};

fn settled(game: &Game, request: &Request, solver: Candidate<'static>) -> Suspect {
    Suspect::settle(game, Role::Mutant, solver, request).unwrap()
}

fn added(addition: &Addition) -> Vec<(u64, usize)> {
    Vec::from_iter(addition.cases.iter().map(|(case, catches)| (case.input[0], *catches)))
}

#[test]
fn a_suspect_is_called_right_only_if_all_that_was_asked_is_covered() {
    let game = games::stones();
    let fate = |reach: u64, engine| {
        let solver = function("right", Domain::new(&[0..=reach]), by_the_rules);
        let request = Request { time: Duration::from_secs(1), ..request(&game, &[], engine) };
        settled(&game, &request, solver).fate
    };
    assert_eq!(fate(100, None), Fate::Right(Evidence::Exhausted));
    assert_eq!(fate(100, Some(Engine::Property)), Fate::Sampled);
    assert!(matches!(fate(99, None), Fate::Sampled | Fate::Undecided(_)));
}

#[test]
fn each_mutant_of_a_formula_is_proved_right_or_has_its_smallest_witness() {
    use crate::source::Formula;
    use crate::task::mutate::mutants;

    let game = games::stones();
    let formula = Formula::read(&Source::bare("--formula", "n % 7 > 1 && n > 0"), &game).unwrap();
    let mutants = mutants(&game, &formula, "", &request(&game, &[], None)).unwrap();
    for mutant in &mutants {
        let is_wrong = |n: &Input| {
            mutant.candidate.answer_one(n, &Budget::unlimited())
                != by_the_rules(n.integers()).into()
        };
        let smallest = game.judge_limits.inputs().find(is_wrong);
        assert_eq!(
            mutant.witness().map(|it| (it.input.clone(), it.is_smallest)),
            smallest.clone().zip(Some(true))
        );
        assert_eq!(mutant.fate == Fate::Right(Evidence::Proved), smallest.is_none());
    }
    assert!(mutants.iter().any(|it| it.witness().is_none()) && mutants.len() > 10);
}

#[test]
fn the_fewest_cases_are_added_where_the_whole_domain_can_be_tried() {
    let game = games::stones();
    let wrong: [fn(&[u64]) -> bool; 3] = [|n| n[0] % 30 == 0, |n| n[0] % 20 == 0, |n| n[0] == 11];
    let addition = |over, as_program: bool| {
        let request = request(&game, &[over], None);
        let suspects = wrong.map(|is_wrong| match wrong_where(&game, is_wrong) {
            solver if as_program => settled(&game, &request, FakeProgram::of(solver, 1).0),
            solver => settled(&game, &request, solver),
        });
        Addition::catching(&game, &request, &suspects.each_ref())
    };
    let fewest = addition("n=1..100", false);
    assert_eq!((added(&fewest), fewest.is_fewest), (vec![(11, 1), (60, 2)], true));
    assert_eq!(Vec::from_iter(fewest.files(&game).iter().map(|file| &file.name)), ["01"]);
    for unsure in [addition("n=1..100", true), addition("n=1..10^6", false)] {
        assert!(!unsure.is_fewest && added(&unsure).contains(&(11, 1)));
    }
    assert!(Addition::catching(&game, &request(&game, &[], None), &[]).is_fewest);
}

#[test]
fn a_test_set_has_the_sample_each_corner_and_a_case_for_each_wrong_suspect() {
    let game = games::towers();
    let request = request(&game, &["n=1..9", "m=1..8"], None);
    let planted: [fn(&[u64]) -> bool; 3] = [|v| v == [4, 6], |v| v == [9, 8], |_| false];
    let suspects = planted.map(|is_wrong| settled(&game, &request, wrong_where(&game, is_wrong)));
    let set = TestSet::new(&game, &request, &suspects, Demands::default()).unwrap();
    let inputs = |name| {
        let cases = set.cases().filter(|(file, _)| file.name == name);
        Vec::from_iter(cases.map(|(_, case)| case.input))
    };
    assert_eq!(inputs("sample/01"), game.samples);
    let secret = [[1, 1], [1, 8], [4, 6], [9, 1], [9, 8]].map(|values| Input::new(&values));
    assert_eq!(inputs("secret/01"), secret);
    assert!(set.cases().all(|(_, case)| case.answer == by_the_rules(case.input.integers()).into()));
    assert_eq!([0, 1, 2].map(|suspect| set.catches(suspect)), [true, true, false]);
    assert_eq!(specimens(&game, &request).unwrap().len(), game.specimens.len());
}

#[test]
fn secret_tests_hold_both_verdicts_even_with_no_suspect() {
    let game = games::stones();
    let set =
        TestSet::new(&game, &request(&game, &["n=16..23"], None), &[], Demands::default()).unwrap();
    let secret = set.cases().filter(|(file, _)| file.name.starts_with("secret"));
    assert_eq!(Vec::from_iter(secret.map(|(_, case)| case.input[0])), [21, 23]);
}

#[test]
fn a_check_that_falls_short_is_no_agreement() {
    use crate::report::Status;
    use crate::task::testset::package::{Format, Package};

    let game = games::stones();
    let request = request(&game, &[], None);
    // A function has no source to prove.
    let demanding = Request { require: Some(Evidence::Proved), ..request.clone() };
    let right = function("right", game.judge_limits, by_the_rules);
    let suspects = [Suspect::settle(&game, Role::Candidate, right, &demanding).unwrap()];
    let mut package = Package {
        game: &game,
        folder: "unused".as_ref(),
        limits: game.judge_limits,
        format: Format::Legacy,
        options: &crate::program::Options::default(),
        time: request.time,
        set: &TestSet::new(&game, &request, &suspects, Demands::default()).unwrap(),
        suspects: &suspects,
        programs: &[],
        let_through: Vec::new(),
    };
    assert_eq!(package.status(), Status::Undecided);
    let (_, notes) = package.files(&request.budget).unwrap();
    assert!(notes[0].starts_with("right is not among the submissions: its check is undecided"));
}
