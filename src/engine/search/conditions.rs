//! The inputs that take each side of a program's conditions, for a text that no proof has covered.
//!
//! Each condition is cut out by its spelling, in any language, and read as a formula of its own.
//! That may mistake its meaning, which costs only a run: nothing is concluded from it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::lexemes::Lexeme::{self, End, Name, Number, Sign};
use super::lexemes::{lexemes, power};
use crate::engine::prove::witnesses::witnesses;
use crate::model::{Budget, Input, Names, Source};
use crate::problem::Space;
use crate::source::Formula;

const MOST_CONDITIONS: usize = 32;
const MOST_LEXEMES: usize = 64;
const COMPARISONS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];

pub(super) fn both_sides(text: &str, names: &Names, space: &Space, budget: &Budget) -> Vec<Input> {
    let mut formulas = formulas(text, &names.parameters);
    // A remainder may use up a busy machine's time, and the others are solved at once.
    formulas.sort_by_key(|formula| formula.contains('%'));
    let mut inputs = BTreeSet::new();
    for formula in formulas.iter().take_while(|_| !budget.is_spent()) {
        // One that is too hard must leave time for the others.
        let budget = &budget.lasting(budget.time_left() / 2);
        let read = Formula::read(&Source::bare("", formula), names);
        if let Ok(marked) = read.and_then(|it| it.with_sides(budget)) {
            inputs.extend(witnesses(&marked, space, &[], budget).inputs);
        }
    }
    Vec::from_iter(inputs)
}

/// The conditions with the largest numbers, which chance is the least likely to meet.
fn formulas(text: &str, parameters: &[String]) -> Vec<String> {
    let mut conditions = Vec::from_iter(conditions(&in_plain_c(text), parameters));
    conditions.extend(Vec::from_iter(conditions.iter().filter_map(|it| without_its_modulus(it))));
    conditions.retain(|it| largest_number(it).is_some());
    conditions.sort_by_key(|it| Reverse((largest_number(it), it.len())));
    let spelled = conditions.iter().flat_map(|it| spellings(it, parameters));
    spelled.take(MOST_CONDITIONS).collect()
}

/// A large modulus has too many residues to solve for, and `a == r` is one way to `a % m == r`.
fn without_its_modulus<'a>(condition: &[Lexeme<'a>]) -> Option<Vec<Lexeme<'a>>> {
    let [dividend @ .., Sign("%"), Number(_), Sign("=="), residue] = condition else { return None };
    Some([dividend, &[Sign("=="), *residue]].concat())
}

fn largest_number<'a>(lexemes: &[Lexeme<'a>]) -> Option<Lexeme<'a>> {
    lexemes.iter().copied().filter(|it| matches!(it, Number(_))).max()
}

/// The text's lexemes, with powers and `#define` rewritten, and an end between two expressions.
fn in_plain_c(text: &str) -> Vec<Lexeme<'_>> {
    let mut plain = Vec::new();
    for mut lexeme in lexemes(text) {
        match (&plain[..], lexeme) {
            (&[.., Number(base), Sign("**")], Number(exponent)) => {
                plain.truncate(plain.len() - 2);
                lexeme = power(base, exponent).map_or(End, Number);
            }
            (&[.., base @ Name(_), Sign("**")], Number(2)) => {
                plain.truncate(plain.len() - 2);
                plain.extend([Sign("("), base, Sign("*"), base]);
                lexeme = Sign(")");
            }
            ([.., Name("define"), End, Name(_)], _) => plain.push(Sign("=")),
            // Two operands in a row, as in `if n`, belong to two expressions.
            ([.., Name(_) | Number(_) | Sign(")")], Name(_) | Number(_) | Sign("(")) => {
                plain.push(End);
            }
            _ => {}
        }
        plain.push(lexeme);
    }
    plain
}

/// Each comparison and each chain of `&&`, as written and with its variables' last values put in.
fn conditions<'a>(lexemes: &[Lexeme<'a>], parameters: &[String]) -> BTreeSet<Vec<Lexeme<'a>>> {
    let (mut conditions, mut values) = (BTreeSet::new(), HashMap::new());
    let comparison_ends = [&COMPARISONS[..], &["&&", "||"]].concat();
    for (at, &lexeme) in lexemes.iter().enumerate() {
        let (before, after) = (&lexemes[..at], &lexemes[at + 1..]);
        let ends: &[&str] = match (before, lexeme) {
            (&[.., Name(name)], Sign("=")) if !parameters.iter().any(|it| it == name) => {
                let value = &after[..operand_length(after.iter(), "(", &[])];
                let value = [&[Sign("(")][..], &expanded(value, &values), &[Sign(")")]].concat();
                values.insert(Name(name), value);
                continue;
            }
            (_, Sign("&&")) => &["||"],
            (_, Sign(sign)) if COMPARISONS.contains(&sign) => &comparison_ends,
            _ => continue,
        };
        let start = at - operand_length(before.iter().rev(), ")", ends);
        let written = &lexemes[start..=at + operand_length(after.iter(), "(", ends)];
        conditions.extend([written.to_vec(), expanded(written, &values)]);
    }
    conditions
}

/// How many lexemes come before the end of the expression, or one of `ends` outside brackets.
/// `opening` is the bracket that opens in the direction in which they go.
fn operand_length<'a>(
    lexemes: impl Iterator<Item = &'a Lexeme<'a>>,
    opening: &str,
    ends: &[&str],
) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (at, &lexeme) in lexemes.enumerate().take(MOST_LEXEMES) {
        match lexeme {
            End | Sign("=") => break,
            Sign(sign) if sign == opening => depth += 1,
            Sign("(" | ")") if depth == 0 => break,
            Sign("(" | ")") => depth -= 1,
            Sign(sign) if depth == 0 && ends.contains(&sign) => break,
            _ => {}
        }
        if depth == 0 {
            length = at + 1;
        }
    }
    length
}

fn expanded<'a>(
    lexemes: &[Lexeme<'a>],
    values: &HashMap<Lexeme<'a>, Vec<Lexeme<'a>>>,
) -> Vec<Lexeme<'a>> {
    let value = |lexeme: &Lexeme<'a>| values.get(lexeme).cloned().unwrap_or_else(|| vec![*lexeme]);
    let expanded = Vec::from_iter(lexemes.iter().flat_map(value));
    if expanded.len() <= MOST_LEXEMES { expanded } else { lexemes.to_vec() }
}

/// A program may call the parameters anything, so each other name stands for each of them in turn.
fn spellings(condition: &[Lexeme<'_>], parameters: &[String]) -> BTreeSet<String> {
    let names = BTreeSet::from_iter(condition.iter().filter(|it| matches!(it, Name(_))));
    if !(1..=parameters.len()).contains(&names.len()) {
        return BTreeSet::new();
    }
    let spell = |lexeme: &Lexeme<'_>, turn: usize| match *lexeme {
        Name(name) if parameters.iter().any(|it| it == name) => name.to_owned(),
        Name(_) => {
            let place = names.iter().take_while(|name| **name != lexeme).count();
            parameters[(place + turn) % parameters.len()].clone()
        }
        Number(number) => number.to_string(),
        Sign(sign) => sign.to_owned(),
        End => String::new(),
    };
    let in_turn = |turn| Vec::from_iter(condition.iter().map(|it| spell(it, turn))).join(" ");
    (0..parameters.len()).map(in_turn).collect()
}

#[test]
fn conditions_are_cut_out_of_each_languages_spelling() {
    let parameters = ["n", "m"].map(String::from);
    for (text, condition) in [
        ("if(n * 3 == 1'000LL){ w = f(n); } // é", "n * 3 == 1000"),
        ("if (n % 9 === 4n) // rare\n", "n % 9 == 4"),
        ("if (n + 1) // 10**3 == 7 and m > 2:", "( n + 1 ) / 1000 == 7 && m > 2"),
        ("#define K 41\nif (f(a, b) || (b ^ 5) == K)", "( m ^ 5 ) == ( 41 )"),
        ("if ((n >>> 1) + 5) % 10007 == 77 {", "( ( n >> 1 ) + 5 ) == 77"),
        ("return n**2 != 49", "( n * n ) != 49"),
        ("let twice = x * 2; if twice - 1 == 99 {", "( m * 2 ) - 1 == 99"),
    ] {
        let found = formulas(text, &parameters);
        assert!(found.iter().any(|it| it == condition), "{text}: {found:?}");
    }
    assert_eq!(formulas("cin >> n; while (i < j) x = y = 1;", &parameters), [""; 0]);
}
