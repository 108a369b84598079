//! Files with the most cases that a judge allows, which a slow solution does not pass.

use std::collections::HashSet;

use crate::catalog::Game;
use crate::check::Request;
use crate::engine::sample::{balanced, spot_checks};
use crate::model::{Budget, Input};
use crate::support::files::digest;
use crate::task::mutate::{Case, Suspect, TestFile};

/// A longer file repeats its cases, since a reference may be slow.
const MOST_DISTINCT: usize = 1000;
const RANDOM_FILES: usize = 3;

/// No two are alike, which verifiers warn of or refuse.
pub(super) fn files(game: &Game, request: &Request, suspects: &[Suspect]) -> Vec<TestFile> {
    let mut files =
        if game.is_box() { of_integers(game, request, suspects) } else { of_lists(game, request) };
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(Vec::from_iter(file.cases.iter().map(|it| it.input.clone()))));
    files
}

/// Of the largest case, of random ones, and of the slowest: that of a program which has one, or
/// else the largest that differ, which no memo helps with.
fn of_integers(game: &Game, request: &Request, suspects: &[Suspect]) -> Vec<TestFile> {
    let (over, most) = (request.over, game.layout.batch());
    if most == 1 {
        return Vec::new();
    }
    let distinct = most.min(MOST_DISTINCT);
    let draw = |at: usize| {
        let bits = u128::from_str_radix(&digest([format!("{} {at}", request.seed)]), 16);
        over.case(bits.expect("a digest is hexadecimal") % over.cases()).into()
    };
    let largest =
        || (0..over.cases()).rev().take(distinct).map(|rank| over.case(rank).into()).collect();
    let slowest =
        suspects.iter().find_map(|suspect| suspect.candidate.program.as_ref()?.slowest_case());
    let is_past_the_rules = game.oracle.references.may_fall_short(&over)
        && game.oracle.references.solution().is_none()
        && Case::judged(game, over.high().into(), &request.budget).is_none();
    let random = if is_past_the_rules {
        spot_checks(&game.space(over), request.seed, &request.budget)
    } else {
        (0..distinct).map(draw).collect()
    };
    let inputs: [(&str, Vec<Input>); 3] = [
        ("largest", vec![over.high().into()]),
        ("random", random),
        ("slowest", slowest.map_or_else(largest, |case| vec![case])),
    ];
    inputs
        .into_iter()
        .filter_map(|(name, inputs)| filled(game, name, inputs, &request.budget))
        .collect()
}

/// The longest input of each pattern, and then short random ones, of both verdicts.
fn of_lists(game: &Game, request: &Request) -> Vec<TestFile> {
    let space = game.space(request.over);
    let mut generator = space.generator(request.seed);
    let short = (0..RANDOM_FILES).map(|_| {
        let batch = generator.batch(game.layout.batch().clamp(8, MOST_DISTINCT), &request.budget);
        let mut batch =
            balanced(&mut generator, &space, batch, &game.oracle.references, &request.budget);
        batch.reverse();
        batch
    });
    let short: Vec<Vec<Input>> = short.collect();
    let mut longest: Vec<Input> = generator.longest(&Budget::unlimited()).collect();
    longest.dedup();
    let mut files = Vec::new();
    let mut rest = &longest[..];
    while let Some(file) = rest.split_off(..game.layout.fitting(rest)).filter(|it| !it.is_empty()) {
        files.extend(filled(
            game,
            &format!("longest-{:02}", files.len() + 1),
            file.to_vec(),
            &request.budget,
        ));
    }
    let random = (1..)
        .zip(short)
        .filter_map(|(at, inputs)| filled(game, &format!("random-{at}"), inputs, &request.budget));
    files.extend(random);
    files
}

/// Those of the inputs that a reference reaches, over and over.
fn filled(game: &Game, name: &str, inputs: Vec<Input>, budget: &Budget) -> Option<TestFile> {
    let (answers, _) = game.oracle.references.answer_list(&inputs, budget);
    let judged = inputs.into_iter().zip(answers).filter(|(_, answer)| answer.is_result());
    let judged: Vec<Case> = judged.map(|(input, answer)| Case { input, answer }).collect();
    let len = game.layout.fitting(judged.iter().cycle().map(|case| &case.input));
    let cases: Vec<Case> = judged.into_iter().cycle().take(len).collect();
    (!cases.is_empty()).then(|| TestFile { name: format!("secret/{name}"), cases })
}
