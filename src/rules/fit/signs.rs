//! Fits formulas to cases with negative numbers, which no term takes.

use super::propose;
use crate::model::{Biases, Point};

/// The names of some variables, and how their numbers are held.
pub(crate) type Variables<'a> = (&'a [String], &'a Biases);

/// C conditions that hold just where the player to move loses, the shortest first.
pub(crate) fn conditions(
    variables: Variables<'_>,
    cases: &[Point],
    is_losing: &[bool],
) -> Vec<String> {
    on_naturals(variables, cases, |names, cases| propose::conditions(names, cases, is_losing))
}

/// C expressions that have these values on the cases, the shortest first.
pub(crate) fn quantities(variables: Variables<'_>, cases: &[Point], values: &[u32]) -> Vec<String> {
    on_naturals(variables, cases, |names, cases| propose::quantities(names, cases, values))
}

/// Gives `fit` each signed variable as its magnitude, and again as itself but no less than 0.
fn on_naturals(
    (names, biases): Variables<'_>,
    cases: &[Point],
    fit: impl Fn(&[String], &[Point]) -> Vec<String>,
) -> Vec<String> {
    if !biases.has_signed() {
        return fit(names, cases);
    }
    let with = |spelling: fn(&str) -> String, natural: fn(i128) -> i128| {
        let name = |(at, name): (usize, &String)| {
            if biases[at].is_signed() { spelling(name) } else { name.clone() }
        };
        let value = |(at, &held): (usize, &u64)| natural(biases[at].value(held)) as u64;
        let case = |case: &Point| case.iter().enumerate().map(value).collect();
        let names = Vec::from_iter(names.iter().enumerate().map(name));
        fit(&names, &Vec::from_iter(cases.iter().map(case)))
    };
    let mut found = with(|name| format!("abs({name})"), i128::abs);
    found.extend(with(|name| format!("max({name}, 0)"), |value| value.max(0)));
    found.sort_by_key(String::len);
    found
}
