//! The numbers that a candidate's source mentions, at which a slip is likelier than elsewhere.

use std::collections::BTreeSet;

use super::edges;
use super::lexemes::Lexeme::{Number, Sign};
use super::lexemes::{lexemes, power};
use crate::model::{Budget, Input, Point};
use crate::problem::Space;

/// The legal inputs that hold a number of the text, and those beside or among such numbers.
pub(crate) fn mentioned_inputs(text: &str, space: &Space, budget: &Budget) -> [Vec<Input>; 2] {
    let (numbers, over) = (mentioned(text), &space.over);
    let mut holding = Vec::new();
    for at in 0..over.parameters() {
        // Off the low limit, where a special case would hide the number.
        let others =
            (0..over.parameters()).map(|it| over.high()[it].min(over.low()[it].saturating_add(2)));
        let others: Point = others.collect();
        holding.extend(numbers.range(over.range(at)).map(|&it| Input::from(others.with(at, it))));
    }
    [holding, edges::around(over, &numbers)].map(|inputs| space.legal_among(inputs, budget))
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
