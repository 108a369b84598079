//! Holds every built-in implementation against the others, for `cargo test`.

use std::path::Path;
use std::time::Duration;

use crate::catalog::{Game, Implementation};
use crate::check::regressions::{self, Regression};
use crate::check::{Engine, Request, check};
use crate::engine::prove::obstacle::obstacle;
use crate::games;
use crate::judge::{Candidate, Evidence, Outcome};
use crate::model::{Answer, Biases, Budget, Domain, Input};
use crate::report::summary::Summary;
use crate::report::{self, Checked, Status, terminal};
use crate::support::Result;
use crate::support::text::quote;
use crate::task::fuzz::differential::blamed;

/// Only a guard: a sweep or a proof that is cut short fails.
const AMPLE: Duration = Duration::from_secs(3600);
const CASES_AT_A_GLANCE: u128 = 10_000;
const CASES_SWEPT: u128 = 1_000_000;
const TIME_FOR_SAMPLES: Duration = Duration::from_millis(500);
/// For a loop that cannot be proved, which is tried at each change of verdict.
const TIME_FOR_LANDMARKS: Duration = Duration::from_secs(20);

/// For an implementation that can be read, but whose proof does not finish.
fn obstacle_in(game: &Game, solver: &Candidate<'_>) -> Option<String> {
    let formula = solver.formula(game).ok()?;
    let span = obstacle(formula.ssa(), game.oracle.regions.as_ref()?)?;
    let (origin, text) = (&formula.source().origin, &formula.source().text);
    let (line, code) = (span.line(text), quote(span.of(text)));
    Some(format!("{origin}, line {line}: the prover loses track of it at or just after {code}"))
}

/// Where reports and regressions go, and how a reader runs whowins.
pub struct Equivalence<'a> {
    /// The root of the checkout.
    pub root: &'a Path,
    /// The path of its binary.
    pub program: &'a str,
}

/// A table of what held, or else the reports of the implementations at fault.
pub type Told = std::result::Result<String, String>;

impl Equivalence<'_> {
    /// A glance at every implementation, so that most mistakes are reported at once; then a sweep
    /// of its smallest cases; then a proof, or else samples, on all that it reaches.
    pub fn implementations_agree(&self) -> Result<Told> {
        let (games, mut results) = (games::all(), Vec::<Checked>::new());
        for pass in [glance, sweep, widest] {
            for game in &games {
                let mut own = self.run(game, pass)?;
                if let Some(reports) = self.failures(game, &mut own)? {
                    return Ok(Err(reports));
                }
                results.extend(own);
            }
        }
        let glanced: usize = games.iter().map(|game| game.implementations.len()).sum();
        results.drain(..glanced);
        let order = Vec::from_iter(games.iter().flat_map(|game| {
            game.implementations().map(move |name| (game.name.clone(), name.to_owned()))
        }));
        results.sort_by_key(|Checked { outcome, .. }| {
            order
                .iter()
                .position(|it| (&it.0, &it.1) == (&outcome.game.name, &outcome.candidates[0]))
        });
        report::write(&mut results, &self.root.join("reports"), "equivalence")?;
        let table = terminal::table(&Vec::from_iter(results.iter().map(Summary::of)), false);
        Ok(Ok(table + "The same table is in reports/equivalence.md\n"))
    }

    /// The reports for ranges on which the implementations do not [`agree_on`] every case.
    pub fn tell_fault(&self, game: &Game, ranges: &[String]) -> Result<Told> {
        let over = game.domain(ranges)?;
        let mut results = self.run(game, |_, _, reach| Some(sweeping(reach.intersect(&over)?)))?;
        Ok(Err(self.failures(game, &mut results)?.unwrap_or("a fault that did not recur".into())))
    }

    /// Inputs that once failed with other moves than the judge's, each with its game.
    pub fn regressions_of_variants(&self) -> Result<Vec<(Game, String)>> {
        let mut found = Vec::new();
        for Regression { game, input, .. } in
            regressions::load(&self.root.join(regressions::FOLDER))?
        {
            if let [_, _, moves] = &game[..] {
                let game = games::stones_with_moves(&games::parse_moves(moves)?)?;
                found.push((game, format!("n={}", input[0])));
            }
        }
        Ok(found)
    }

    /// Why each implementation that is listed as `provable` has no proof, right or wrong.
    pub fn missing_proofs(&self) -> Result<Vec<String>> {
        let mut missing = Vec::new();
        for game in games::all() {
            for solver in game.implementations.iter().map(|it| &it.candidate) {
                if solver.source().is_none() {
                    continue;
                }
                let request = Request {
                    engine: Some(Engine::Prove),
                    first: true,
                    picture: false,
                    time: TIME_FOR_LANDMARKS,
                    ..Request::new(solver.proof_reach())
                };
                let why = match check(&game, &[solver], &request) {
                    Ok(outcome) if outcome.evidence == Evidence::Proved => continue,
                    Ok(outcome) => {
                        obstacle_in(&game, solver).unwrap_or(outcome.note_texts().join("; "))
                    }
                    Err(refusal) => refusal.to_string(),
                };
                missing.push(format!("{} · {} is not proved: {why}", game.name, solver.name()));
            }
        }
        Ok(missing)
    }

    fn run(
        &self,
        game: &Game,
        ask: impl Fn(&Game, &Candidate<'_>, Domain) -> Option<Request>,
    ) -> Result<Vec<Checked>> {
        let replay = regressions::inputs(&self.root.join(regressions::FOLDER), game)?;
        let mut results = Vec::new();
        for solver in game.implementations.iter().map(|it| &it.candidate) {
            let judge = game.judge(&[solver]);
            let reach = judge.reach(&game.full_limits).unwrap_or(solver.reach());
            let Some(request) = ask(game, solver, reach) else { continue };
            let mut outcome =
                check(game, &[solver], &Request { replay: replay.clone(), ..request })?;
            // A proof speaks of the text, so the compiled code is run on what once failed.
            let recurs = |input: &&Input| {
                judge.compare_one(input, &Budget::unlimited()).first_sought().is_some()
            };
            if let Some(input) = replay.iter().find(recurs)
                && outcome.wrong(0).count() == 0
            {
                outcome = check(game, &[solver], &sweeping(Domain::single(&input.point())))?;
            }
            results.push(Checked {
                stem: report::stem(game, &outcome.candidates, &game.judge_limits),
                arguments: Some(outcome.candidates.clone()),
                program: Some(self.program.to_owned()),
                ..Checked::new(game, outcome)
            });
        }
        Ok(results)
    }

    /// Writes and tells what went wrong. A broken reference makes the others look wrong too, so
    /// they are left out if any is to blame.
    fn failures(&self, game: &Game, results: &mut Vec<Checked>) -> Result<Option<String>> {
        if results.iter().all(|checked| checked.status() == Status::Good) {
            return Ok(None);
        }
        let is_to_blame = |Checked { outcome, .. }: &Checked| {
            let first = outcome.findings.first_sought();
            first.is_some_and(|input| blamed(game, &outcome.candidates[0], &input).is_some())
        };
        let has_a_culprit = results.iter().any(is_to_blame);
        results.retain(|it| it.status() != Status::Good && (!has_a_culprit || is_to_blame(it)));
        for checked in results.iter_mut() {
            checked.source_file = suspected_files(game, &checked.outcome, has_a_culprit);
        }
        // The table of an earlier run no longer holds.
        report::write(results, &self.root.join("reports"), "equivalence")?;
        let mut reports = Vec::new();
        for checked in results {
            if let Some(input) = checked.outcome.findings.first_sought() {
                let candidate = checked.outcome.candidates[0].clone();
                Regression {
                    game: game.selector.clone(),
                    candidate,
                    input,
                    biases: game.biases,
                    seed: checked.outcome.seed,
                }
                .save(&self.root.join(regressions::FOLDER))?;
            }
            report::write_one(checked, &self.root.join("reports"))?;
            reports.push(terminal::render(checked, false));
        }
        Ok(Some(reports.join("\n")))
    }
}

/// Unless the implementation is known to be at fault, one of its references may be.
fn suspected_files(game: &Game, outcome: &Outcome, is_to_blame: bool) -> Option<String> {
    let path = |name: &String| Some(&game.entry(name).ok()?.file.as_ref()?.path);
    let mut files = path(&outcome.candidates[0])?.clone();
    if !is_to_blame && outcome.findings.first_sought().is_some() {
        for reference in outcome.findings.references.iter().filter_map(path) {
            files += &format!("\nor its reference, {reference}");
        }
    }
    Some(files)
}

/// Whether a game's implementations agree on every case of these ranges. A whole check has threads
/// to start, and thousands of variants come through here.
pub fn agree_on(game: &Game, ranges: &[String]) -> bool {
    let Ok(over) = game.domain(ranges) else { return false };
    let all_agree = |first: u128| {
        let ranks = first..over.cases().min(first + CASES_AT_A_GLANCE);
        let inputs: Vec<Input> = ranks.map(|rank| over.case(rank).into()).collect();
        let expected = game.oracle.references.answer_list(&inputs, &Budget::unlimited()).0;
        game.implementations.iter().all(|Implementation { candidate: solver, .. }| {
            let (reach, cases) = (solver.reach(), inputs.iter().zip(&expected));
            let reached = cases.filter(|(input, _)| reach.contains(&input.point()));
            let (inputs, expected): (Vec<_>, Vec<Answer>) =
                reached.map(|(input, expected)| (input.clone(), *expected)).unzip();
            solver.answer_list(&inputs, &Budget::unlimited()) == expected
        })
    };
    (0..over.cases()).step_by(CASES_AT_A_GLANCE as usize).all(all_agree)
}

/// The Grundy value that `explore` would show.
pub fn grundy_value(game: &Game, input: &[u64]) -> Option<u32> {
    game.oracle.grundy.as_ref()?(&Input::new(input), &Budget::unlimited())
}

fn sweeping(over: Domain) -> Request {
    let (engine, require) = (Some(Engine::Sweep), Some(Evidence::Exhausted));
    Request { engine, require, time: AMPLE, ..Request::new(over) }
}

fn glance(_: &Game, _: &Candidate<'_>, reach: Domain) -> Option<Request> {
    Some(sweeping(Biases::NONE.corner(&reach, CASES_AT_A_GLANCE)))
}

fn sweep(game: &Game, solver: &Candidate<'_>, reach: Domain) -> Option<Request> {
    // Its short reach shows that it is slow, and a proof covers the rest.
    let is_a_proved_loop =
        solver.source().is_some() && reach != game.full_limits && reach.cases() > CASES_SWEPT;
    Some(sweeping(
        Biases::NONE.corner(&reach, if is_a_proved_loop { CASES_SWEPT / 10 } else { CASES_SWEPT }),
    ))
}

fn widest(game: &Game, solver: &Candidate<'_>, reach: Domain) -> Option<Request> {
    let is_provable = solver.source().is_some();
    let has_few_landmarks = game.landmarks.is_some() && reach != game.full_limits;
    let time = if is_provable || has_few_landmarks { TIME_FOR_LANDMARKS } else { TIME_FOR_SAMPLES };
    // Past its references it is still run at its limits, where a fault needs none.
    let over = solver.proof_reach();
    let request = Request { time, may_sweep: false, may_finish: true, ..Request::new(over) };
    (over.cases() > CASES_SWEPT || !reach.covers(&over)).then_some(request)
}

#[test]
fn an_implementation_is_run_at_its_limits_where_no_reference_reaches() {
    use crate::model::{Player, References, RustFunction};

    let mut game = games::stones();
    let (near, all) = (Domain::new(&[0..=1000]), Domain::new(&[0..=u64::MAX]));
    let table = RustFunction::new("table", near).plain(|n| Player::first_if(n[0] % 7 > 1));
    game.oracle.references = References::new(vec![table]);
    let shifted = |n: &[u64]| Player::first_if(n[0].checked_add(5).expect("no room") % 7 < 5);
    let solver = Candidate::new(RustFunction::new("shifted", all).plain(shifted));
    let outcome = check(&game, &[&solver], &widest(&game, &solver, near).unwrap()).unwrap();
    assert_eq!(outcome.findings.first_sought(), Some(Input::new(&[u64::MAX - 4])));
}
