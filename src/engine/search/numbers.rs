//! The numbers that a candidate's source mentions, at which a slip is likelier than elsewhere.

use std::collections::BTreeSet;

use super::edges;
use super::lexemes::Lexeme::{Number, Sign};
use super::lexemes::{lexemes, power};
use crate::model::{Budget, Input};
use crate::problem::{Field, Space};

/// Of the smallest inputs, the last of each length is taken.
const HOSTS_TRIED: usize = 300;

/// The legal inputs that hold a number of the text, and those beside or among such numbers.
pub(crate) fn mentioned_inputs(text: &str, space: &Space, budget: &Budget) -> [Vec<Input>; 2] {
    let (numbers, over) = (mentioned(text), &space.over);
    if space.schema.has_lists() {
        return [Vec::new(), space.legal_among(planted(&numbers, space, budget), budget)];
    }
    let mut holding = Vec::new();
    for at in 0..over.parameters() {
        // Off the smallest value, where a special case would hide the number.
        let others = space.schema.biases().cube(over, 2).high();
        let values = space.with_either_sign(at, numbers.iter().copied());
        holding.extend(values.into_iter().map(|it| Input::from(others.with(at, it))));
    }
    [holding, edges::around(space, &numbers)].map(|inputs| space.legal_among(inputs, budget))
}

/// Short lists with one of the numbers at an end, in the middle or everywhere. The largest come first.
fn planted(numbers: &BTreeSet<u64>, space: &Space, budget: &Budget) -> Vec<Input> {
    let mut hosts = space.smallest(HOSTS_TRIED, budget);
    hosts.sort_by(|a, b| b.cmp(a));
    hosts.dedup_by_key(|host| host.lengths());
    let (fields, mut inputs) = (&space.schema.fields, Vec::new());
    let has_numbers =
        |field: &Field| field.is_list() && !field.is_text() && field.graph().is_none();
    for (&number, host) in
        numbers.iter().rev().flat_map(|it| hosts.iter().map(move |host| (it, host)))
    {
        let lists = (0..fields.len()).filter(|&at| has_numbers(&fields[at]));
        let values = |at| space.with_either_sign(at, [number]).into_iter().map(move |it| (at, it));
        for (at, number) in lists.flat_map(values) {
            let length = host.items(at).len();
            for places in
                [0..1, length / 2..length / 2 + 1, length.saturating_sub(1)..length, 0..length]
            {
                let mut parts = space.schema.parts(host);
                parts[at]
                    .items
                    .iter_mut()
                    .take(places.end)
                    .skip(places.start)
                    .for_each(|item| *item = number);
                inputs.push(space.schema.input(&parts));
            }
        }
    }
    inputs.dedup();
    inputs
}

/// Literals in any of the languages, and powers written `a ** b` or `a << b`.
pub(super) fn mentioned(text: &str) -> BTreeSet<u64> {
    let lexemes = lexemes(text);
    let literals = lexemes.iter().filter_map(|it| match *it {
        Number(number) => Some(number),
        _ => None,
    });
    let powers = lexemes.windows(3).filter_map(|it| match *it {
        [Number(a), Sign("**"), Number(b)] => power(a, b),
        [Number(a), Sign("<<"), Number(b)] => a.checked_mul(power(2, b)?),
        _ => None,
    });
    literals.chain(powers).collect()
}

#[test]
fn numbers_are_read_in_each_languages_spelling() {
    let text = "f(x1, 1_350u64, 7'777LL, 0xffn, 1e9, 0b101); 10 ** 12 + (3 << 40)";
    let expected = [3, 5, 10, 12, 40, 255, 1350, 7777, 1_000_000_000, 10u64.pow(12), 3 << 40];
    assert_eq!(Vec::from_iter(mentioned(text)), expected);
}
