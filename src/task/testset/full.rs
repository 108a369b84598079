//! Files with the largest and the most cases that a judge allows, which a slow solution fails.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::catalog::Game;
use crate::check::Request;
use crate::engine::search::{balanced, spot_checks};
use crate::model::{Budget, Input};
use crate::problem::Space;
use crate::support::files::digest;
use crate::task::mutate::{Case, Suspect, TestFile};

/// A longer file repeats its cases, since a reference may be slow.
const MOST_DISTINCT: usize = 1000;
const RANDOM_FILES: usize = 3;

pub(super) struct FullFiles {
    /// No two are alike, which verifiers warn of or refuse.
    pub files: Vec<TestFile>,
    /// Whether a reference reaches one of the largest inputs.
    pub has_the_largest: bool,
}

impl FullFiles {
    pub fn new(game: &Game, request: &Request, suspects: &[Suspect]) -> Self {
        let mut full =
            if game.is_box() { of_integers(game, request) } else { of_lists(game, request) };
        full.files.extend(slowest(game, request, suspects));
        let most = with_the_most_cases(game, request);
        let longest = full.files.iter().map(|file| file.cases.len()).max().unwrap_or(1);
        full.files.extend(most.filter(|file| file.cases.len() > longest));
        let mut kept = Vec::<TestFile>::new();
        for file in full.files {
            if kept.iter().all(|other| other.cases != file.cases) {
                kept.push(file);
            }
        }
        Self { files: kept, ..full }
    }
}

/// Of the case that a program has found much the slowest, or else of the largest integers that
/// differ, which no memo helps with.
fn slowest(game: &Game, request: &Request, suspects: &[Suspect]) -> Option<TestFile> {
    let (over, most) = (request.over, game.layout.batch());
    let found =
        suspects.iter().find_map(|suspect| suspect.candidate.program.as_ref()?.slowest_case());
    let largest = (0..over.cases()).rev().take(most.min(MOST_DISTINCT));
    let inputs = match found {
        Some(case) => vec![case],
        None if game.is_box() && most > 1 => largest.map(|rank| over.case(rank).into()).collect(),
        None => return None,
    };
    filled(game, "slowest", &Case::those_judged(game, &inputs, &for_one_file(game, request)))
}

/// Of the largest case, and of random ones.
fn of_integers(game: &Game, request: &Request) -> FullFiles {
    let (over, most) = (request.over, game.layout.batch());
    let has_the_largest = Case::judged(game, over.high().into(), &request.budget).is_some();
    if most == 1 {
        return FullFiles { files: Vec::new(), has_the_largest };
    }
    let distinct = most.min(MOST_DISTINCT);
    let draw = |at: usize| {
        let bits = u128::from_str_radix(&digest([format!("{} {at}", request.seed)]), 16);
        over.case(bits.expect("a digest is hexadecimal") % over.cases()).into()
    };
    let random = if has_the_largest {
        (0..distinct).map(draw).collect()
    } else {
        spot_checks(&game.space(over), request.seed, &request.budget)
    };
    let inputs = [("largest", vec![over.high().into()]), ("random", random)];
    let file = |(name, inputs): (_, Vec<Input>)| {
        filled(game, name, &Case::those_judged(game, &inputs, &for_one_file(game, request)))
    };
    FullFiles { files: inputs.into_iter().filter_map(file).collect(), has_the_largest }
}

/// The longest input of each pattern, and then short random ones, of both verdicts.
fn of_lists(game: &Game, request: &Request) -> FullFiles {
    let (space, references) = (game.space(request.over), &game.oracle.references);
    let mut generator = space.generator(request.seed);
    let random = (1..=RANDOM_FILES).filter_map(|at| {
        let budget = &for_one_file(game, request);
        let batch = generator.batch(game.layout.batch().clamp(8, MOST_DISTINCT), budget);
        let mut batch = balanced(&mut generator, &space, batch, references, budget);
        batch.reverse();
        filled(game, &format!("random-{at}"), &Case::those_judged(game, &batch, budget))
    });
    let random: Vec<TestFile> = random.collect();
    let longest = longest(&space, request.seed, &for_one_file(game, request));
    let full_size = longest.first().map(Input::size);
    let mut budget = for_one_file(game, request);
    if references.solution().is_none() {
        // Only the rules can answer, so they get all the time, even for one case.
        budget = budget.per_case(request.time);
        budget.forget_too_large();
    }
    let judged = Case::those_judged(game, &longest, &budget);
    let mut files = Vec::new();
    let mut rest = &judged[..];
    while !rest.is_empty() && !budget.is_interrupted() {
        let file;
        (file, rest) = rest.split_at(game.layout.fitting(rest.iter().map(|case| &case.input)));
        let name = if Some(file[0].input.size()) == full_size { "longest" } else { "long" };
        files.extend(filled(game, &format!("{name}-{:02}", files.len() + 1), file));
    }
    files.extend(random);
    let has_the_largest = judged.first().is_some_and(|case| Some(case.input.size()) == full_size);
    FullFiles { files, has_the_largest }
}

/// The longest first.
fn longest(space: &Space, seed: u64, budget: &Budget) -> Vec<Input> {
    // Of the two, this one tries harder to satisfy `valid`.
    let mut inputs = Vec::from_iter(space.generator(seed).largest(budget).take(1));
    inputs.extend(space.longest(seed, budget));
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(input.clone()));
    inputs.sort_by_key(|input| Reverse(input.size()));
    inputs
}

/// Of the cases that take up the least of a file, for programs that pay a fixed price for each.
fn with_the_most_cases(game: &Game, request: &Request) -> Option<TestFile> {
    let (space, budget) = (game.space(request.over), &for_one_file(game, request));
    let mut inputs = space.smallest(game.layout.batch().min(100), budget);
    inputs.extend(space.least(budget));
    let room = |input: &Input| {
        let amounts = game.layout.totals.iter().map(|&(at, _)| input.amount(at));
        (amounts.sum::<u128>(), input.size())
    };
    let least = inputs.iter().map(room).min()?;
    inputs.retain(|input| room(input) == least);
    filled(game, "most", &Case::those_judged(game, &inputs, budget))
}

/// The rules stop at its deadline. A solution must answer all, and is quick.
fn for_one_file(game: &Game, request: &Request) -> Budget {
    match game.oracle.references.solution() {
        Some(_) => request.budget.clone(),
        None => request.budget.lasting(request.time),
    }
}

fn filled(game: &Game, name: &str, cases: &[Case]) -> Option<TestFile> {
    let cases = game.layout.filled(cases, |case| &case.input);
    (!cases.is_empty()).then(|| TestFile { name: format!("secret/{name}"), cases })
}
