//! The quantities that a proposed formula may speak of: parameters, and simple mixes of them.

use std::collections::HashSet;

use crate::model::Point;

/// Residues of each parameter are mixed up to this modulus.
const MAX_INNER_MODULUS: i64 = 12;
const MAX_DIVISOR: i64 = 4;

type Operation = fn(i64, i64) -> Option<i64>;

const XOR: (&str, Operation) = ("^", |a, b| Some(a ^ b));
const FOLDS: [(&str, Operation); 6] = [
    XOR,
    ("+", i64::checked_add),
    ("|", |a, b| Some(a | b)),
    ("&", |a, b| Some(a & b)),
    ("min", |a, b| Some(a.min(b))),
    ("max", |a, b| Some(a.max(b))),
];

/// C text that binds tighter than any operator, and its value on each case. None is negative.
#[derive(Clone)]
pub(super) struct Term {
    pub text: String,
    pub values: Vec<i64>,
}

/// The shortest first, and no two alike on these cases.
pub(super) fn all(names: &[String], cases: &[Point]) -> Vec<Term> {
    let parameters = parameters(names, cases);
    let mut terms = parameters.clone();
    terms.extend(parameters.iter().flat_map(shapes).flatten());
    for subset in (1..1u32 << parameters.len()).filter(|subset| subset.count_ones() > 1) {
        let chosen = (0..parameters.len()).filter(|at| subset >> at & 1 == 1);
        let chosen: Vec<Term> = chosen.map(|at| parameters[at].clone()).collect();
        terms.extend(FOLDS.iter().filter_map(|&operation| fold(operation, &chosen)));
        if let [a, b] = &chosen[..] {
            terms.extend(mix(a, b, "abs(# - @)", |a, b| Some((a - b).abs())));
            terms.extend(
                [(a, b), (b, a)].into_iter().flat_map(|(a, b)| ordered_mixes(a, b)).flatten(),
            );
        }
    }
    // Side by side, games that each have a period add up by XOR.
    if parameters.len() > 1 {
        for modulus in 2..=MAX_INNER_MODULUS {
            terms.extend(fold(XOR, &residues(&parameters, modulus)));
        }
    }
    terms.sort_by_key(|term| term.text.len());
    let mut seen = HashSet::new();
    terms.retain(|term| seen.insert(term.values.clone()));
    terms
}

/// Each parameter's own residues, of which a periodic Grundy value may be a function.
pub(super) fn lone_residues(names: &[String], cases: &[Point]) -> Vec<Term> {
    let parameters = parameters(names, cases);
    (2..=MAX_INNER_MODULUS).flat_map(|modulus| residues(&parameters, modulus)).collect()
}

/// A heap has 0 for each parameter that its moves do not read, so a formula that named one of those
/// would be false of the real input.
fn parameters(names: &[String], cases: &[Point]) -> Vec<Term> {
    let parameter = |(at, name): (usize, &String)| {
        let values: Vec<i64> =
            cases.iter().map(|case| case[at].try_into().ok()).collect::<Option<_>>()?;
        let is_telling = cases.len() == 1 || values.iter().any(|&value| value != 0);
        is_telling.then(|| Term { text: name.clone(), values })
    };
    names.iter().enumerate().filter_map(parameter).collect()
}

fn residues(terms: &[Term], modulus: i64) -> Vec<Term> {
    terms
        .iter()
        .filter_map(|it| map(it, &format!("(# % {modulus})"), |x| Some(x % modulus)))
        .collect()
}

/// What a Grundy value below `modulus` may be of a term.
pub(super) fn reshaped(term: &Term, modulus: i64) -> Vec<Term> {
    let mut all = vec![term.clone()];
    for by in 2..=MAX_DIVISOR {
        all.extend(map(term, &format!("# / {by}"), |x| Some(x / by)));
        all.extend(map(term, &format!("(# + 1) / {by}"), |x| Some(x.checked_add(1)? / by)));
    }
    all.extend(map(term, "max(# - 1, 0)", |x| Some((x - 1).max(0))));
    let residue = |it: &Term| map(it, &format!("# % {modulus}"), |x| Some(x % modulus));
    all.extend(all.iter().filter_map(residue).collect::<Vec<_>>());
    all
}

/// What is left of `a` by moves that `b` limits, and how far `a` is ahead.
fn ordered_mixes(a: &Term, b: &Term) -> [Option<Term>; 3] {
    [
        mix(a, b, "(# % (@ + 1))", |a, b| Some(a % b.checked_add(1)?)),
        mix(a, b, "(# % @)", i64::checked_rem),
        mix(a, b, "max(# - @, 0)", |a, b| Some((a - b).max(0))),
    ]
}

fn mix(a: &Term, b: &Term, pattern: &str, value: Operation) -> Option<Term> {
    let values =
        a.values.iter().zip(&b.values).map(|(&a, &b)| value(a, b)).collect::<Option<_>>()?;
    Some(Term { text: pattern.replace('#', &a.text).replace('@', &b.text), values })
}

/// Zero on powers of two, on the numbers before them, and on squares; the lowest bit that is set,
/// and how many are.
fn shapes(of: &Term) -> [Option<Term>; 5] {
    [
        map(of, "popcount(#)", |x| Some(x.count_ones().into())),
        map(of, "(# & -#)", |x| Some(x & -x)),
        map(of, "(# & (# - 1))", |x| Some(x & (x - 1))),
        map(of, "(# & (# + 1))", |x| Some(x & x.checked_add(1)?)),
        map(of, "(# - isqrt(#) * isqrt(#))", |x| Some(x - x.isqrt().pow(2))),
    ]
}

fn map(of: &Term, pattern: &str, value: impl Fn(i64) -> Option<i64>) -> Option<Term> {
    let values = of.values.iter().map(|&x| value(x)).collect::<Option<_>>()?;
    Some(Term { text: pattern.replace('#', &of.text), values })
}

fn fold((symbol, operation): (&str, Operation), operands: &[Term]) -> Option<Term> {
    let (first, rest) = operands.split_first()?;
    let value = |at: usize| {
        rest.iter().try_fold(first.values[at], |total, term| operation(total, term.values[at]))
    };
    let values = (0..first.values.len()).map(value).collect::<Option<_>>()?;
    let texts: Vec<String> = operands.iter().map(|term| term.text.clone()).collect();
    let text = match symbol.len() {
        1 => format!("({})", texts.join(&format!(" {symbol} "))),
        _ => texts.into_iter().reduce(|left, right| format!("{symbol}({left}, {right})"))?,
    };
    Some(Term { text, values })
}
