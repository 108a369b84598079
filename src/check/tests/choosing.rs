//! Which engine a check takes, and when it sets a proof aside.

use super::*;
use crate::model::{Regions, Shape};
use crate::source::Formula;

const RIGHT: &str = "n % 7 > 1";

fn formula(game: &Game, text: &str) -> Candidate<'static> {
    let formula = Formula::read(&Source::bare("--formula", text), game).unwrap();
    Candidate::of_formula(formula, "f", game.full_limits)
}

/// Code that is right by the rules, and this text as its source.
fn right_but_written(game: &Game, is_first: &str) -> Candidate<'static> {
    let text = format!("fn winner(n: u64) -> bool {{ {is_first} }}");
    function("f", game.full_limits, by_the_rules).written_in("f.rs", &text)
}

/// The outcome, and each kind of work with the last share of it that was reported.
fn watched(
    game: &Game,
    candidate: &Candidate<'_>,
    request: Request,
) -> (Outcome, Vec<(String, f64)>) {
    let heard = Arc::new(Mutex::new(Vec::<(String, f64)>::new()));
    let log = heard.clone();
    let progress = move |doing: &str, share| {
        let mut log = log.lock().unwrap();
        log.pop_if(|last| last.0 == doing);
        log.push((doing.to_owned(), share));
    };
    let outcome = run(game, candidate, &Request { progress: Arc::new(progress), ..request });
    (outcome, heard.lock().unwrap().clone())
}

fn with_classes(classes: &[(Domain, Player)]) -> Game {
    let shape = Shape::Classes(classes.iter().map(|&(class, to)| (class.into(), to)).collect());
    with_regions(Some(Regions { argument: "planted".into(), shape }))
}

fn with_regions(regions: Option<Regions>) -> Game {
    let mut game = games::stones();
    game.oracle.regions = regions.map(Arc::new);
    game
}

#[test]
fn a_formula_is_proved_unless_another_engine_is_asked_for() {
    let game = games::stones();
    for (engine, evidence, work) in [
        (None, Evidence::Proved, "proving"),
        (Some(Engine::Prove), Evidence::Proved, "proving"),
        (Some(Engine::Sweep), Evidence::Exhausted, "sweeping"),
    ] {
        let (outcome, heard) = watched(&game, &formula(&game, RIGHT), request(&game, &[], engine));
        assert_eq!((outcome.evidence, heard), (evidence, vec![(work.to_owned(), 1.0)]));
        assert_eq!((outcome.verdict(0), outcome.findings.compared), (Verdict::Agrees, 100));
        assert_eq!(
            (outcome.argument.is_some(), outcome.note_texts().len()),
            (work == "proving", 0)
        );
    }
}

#[test]
fn a_domain_that_no_machine_could_sweep_is_only_sampled() {
    let game = games::stones();
    let work = |over| {
        let request = Request { first: true, ..request(&game, &[over], None) };
        watched(&game, &wrong_where(&game, |_| true), request).1.remove(0).0
    };
    assert_eq!(["n=1..1200000000000", "n=0..1200000000000"].map(work), ["sweeping", "sampling"]);
}

#[test]
fn the_lack_of_a_proof_is_explained_where_one_was_to_be_expected() {
    let game = games::stones();
    let (closure, request) = (wrong_where(&game, |_| false), request(&game, &[], None));
    let required = Request { require: Some(Evidence::Proved), ..request.clone() };
    assert_eq!(
        run(&game, &closure, &required).note_texts(),
        ["no proof: planted is not a formula"]
    );
    let asked = Request { engine: Some(Engine::Prove), ..request.clone() };
    assert_eq!(
        check(&game, &[&closure], &asked).unwrap_err().to_string(),
        "planted is not a formula"
    );
    let outcome = run(&game, &right_but_written(&game, "loop {}"), &request);
    assert!(
        outcome.note_texts()[0].starts_with("no proof: f.rs, line 1"),
        "{:?}",
        outcome.note_texts()
    );
    assert_eq!(outcome.evidence, Evidence::Exhausted);
}

#[test]
fn a_proof_that_falls_short_is_followed_by_a_sweep_if_that_could_satisfy() {
    let game = with_classes(&[(Domain::new(&[1..=1]), Player::Second)]);
    let request = Request { time: Duration::from_secs(5), ..request(&game, &[], None) };
    let result = |request| {
        let outcome = run(&game, &formula(&game, RIGHT), &request);
        (outcome.verdict(0), outcome.evidence, outcome.settled, outcome.argument.is_some())
    };
    assert_eq!(result(request.clone()), (Verdict::Agrees, Evidence::Exhausted, 100, false));
    let only_a_proof = Request { require: Some(Evidence::Proved), jobs: 1, ..request.clone() };
    assert_eq!(result(only_a_proof), (Verdict::Undecided, Evidence::Sampled, 1, true));
    let shard = Request { shard: Some(Shard::WHOLE), jobs: 1, ..request };
    assert_eq!(result(shard), (Verdict::Undecided, Evidence::Sampled, 1, true));
}

#[test]
fn of_a_proof_and_a_sweep_that_both_fall_short_the_further_is_kept() {
    let winners = Vec::from_iter((0..7).map(|n| by_the_rules(&[n])));
    for (proved_to, is_kept) in [(6, false), (39_000_000_000, true)] {
        let regions = Regions::periodic(&Domain::new(&[0..=proved_to]), &winners, 7, String::new());
        let game = with_regions(regions);
        let request = request(&game, &["n=0..39999999999"], None);
        let request = Request { time: Duration::from_secs(2), jobs: 1, ..request };
        let outcome = run(&game, &formula(&game, RIGHT), &request);
        assert_eq!((outcome.evidence, outcome.argument.is_some()), (Evidence::Sampled, is_kept));
    }
}

#[test]
fn a_proof_is_set_aside_if_the_code_does_not_do_what_its_text_says() {
    let game = games::stones();
    for (text, at) in [("n % 7 > 1 && n != 9", 9), ("n % 7 > 1 && n != 7779", 7779)] {
        let outcome =
            run(&game, &right_but_written(&game, text), &request(&game, &["n=1..9999"], None));
        let note = format!(
            "the proof was set aside: at n = {at}, the compiled code does not do what its text says"
        );
        assert_eq!((outcome.verdict(0), outcome.evidence), (Verdict::Agrees, Evidence::Exhausted));
        assert_eq!(outcome.note_texts(), [note]);
    }
}

#[test]
fn a_proof_from_false_regions_is_set_aside_whichever_way_it_errs() {
    let game = with_classes(&[(Domain::new(&[0..=100]), Player::First)]);
    for (text, verdict) in [("n > 0", Verdict::Disagrees), (RIGHT, Verdict::Agrees)] {
        let outcome = run(&game, &formula(&game, text), &request(&game, &[], None));
        assert_eq!((outcome.verdict(0), outcome.evidence), (verdict, Evidence::Exhausted));
        assert_eq!(
            outcome.note_texts(),
            ["the proof was set aside: at n = 1, it contradicts minimax"]
        );
    }
}

#[test]
fn a_proved_program_is_run_on_its_smallest_wrong_input() {
    let game = games::stones();
    let notes =
        |candidate: &Candidate<'_>| run(&game, candidate, &request(&game, &[], None)).note_texts();
    let wrong = formula(&game, "n % 7 > 2");
    assert_eq!(notes(&wrong), [""; 0]);
    let confirms = "the compiled program confirms the smallest wrong input";
    assert_eq!(notes(&FakeProgram::of(wrong, 1).0), [confirms]);
    let lucky = FakeProgram::of(right_but_written(&game, "(n - 7) % 7 > 1"), 1).0;
    assert_eq!(
        notes(&lucky),
        ["the compiled program happens to be right there, despite the fault"]
    );
}

#[test]
fn first_is_found_by_proof_among_countless_wrong_inputs() {
    let game = games::stones();
    let erratic = "(n % 7 > 1) != (n >= 1000000 && isqrt(n) % 2 == 0)";
    let request = Request { first: true, ..request(&game, &["n=0..10^18"], None) };
    let outcome = run(&game, &formula(&game, erratic), &request);
    assert_eq!((outcome.evidence, first(&outcome)), (Evidence::Proved, vec![1_000_000]));
}

#[test]
fn a_proof_counts_many_thousands_of_scattered_wrong_inputs() {
    let game = games::brick();
    let request = request(&game, &["n=1..10^8"], Some(Engine::Prove));
    let outcome = run(&game, &game.candidate("zero-remainder").unwrap(), &request);
    // One for each round that ends within 10^8: 3k(k+1)/2 is 99988590 at k = 8164.
    assert_eq!((outcome.evidence, outcome.wrong(0).count()), (Evidence::Proved, 8164));
}

#[test]
#[ignore = "slow: waits for budgets to run out"]
fn a_proof_gets_all_the_time_if_it_is_asked_for_and_else_most_of_it() {
    let game = games::stones();
    let hopeless =
        formula(&game, "(n % 7 > 1) != ((n ^ n >> 7) % 1009 + (n ^ n >> 7) % 1009 == 7)");
    let request =
        Request { time: Duration::from_millis(200), ..request(&game, &["n=0..10^18"], None) };
    for (request, share) in [
        (Request { engine: Some(Engine::Prove), ..request.clone() }, 1.0),
        (Request { require: Some(Evidence::Proved), ..request.clone() }, 1.0),
        (Request { shard: Some(Shard::WHOLE), ..request.clone() }, 1.0),
        (Request { first: true, ..request.clone() }, 1.0),
        (request, 0.7),
    ] {
        assert!(time_before_sampling(&game, &hopeless, &request) >= request.time.mul_f64(share));
    }
}

#[test]
fn only_a_long_sweep_of_a_built_in_formula_runs_its_text() {
    let game = games::brick();
    let notes = |candidate: Candidate<'_>, over| {
        let request = Request { first: true, ..request(&game, &[over], Some(Engine::Sweep)) };
        run(&game, &candidate, &request).note_texts().concat()
    };
    let built_in = || game.candidate("zero-remainder").unwrap();
    assert!(notes(built_in(), "n=1..10^8").starts_with("zero-remainder ran from its source text"));
    assert_eq!(notes(built_in(), "n=2..10^8"), "");
    assert_eq!(notes(formula(&game, "n > 1"), "n=1..10^8"), "");
}
