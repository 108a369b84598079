//! Searches for short conditions that hold on exactly the losing cases among those given.

use std::collections::HashMap;

use super::residue_pairs::residue_pairs;
use super::terms::{self, Term};
use super::wording::{joined, membership};
use crate::model::Point;

/// A longer condition explains nothing.
const MAX_TEXT_BYTES: usize = 600;
const MAX_EXCEPTIONS: usize = 12;
/// There must be this many cases for each exception, or a formula is just a list of them.
const CASES_PER_EXCEPTION: usize = 16;
/// For one parameter, and for several.
const MAX_MODULUS: [i64; 2] = [512, 32];
/// The constants and moduli of the tests that are joined in pairs.
const MAX_SMALL: i64 = 4;
const MAX_PAIRED: usize = 600;

/// One bit for each case.
type Bits = Vec<u64>;
type Join = fn(u64, u64) -> u64;

struct Test {
    text: String,
    holds: Bits,
}

struct Search<'a> {
    names: &'a [String],
    cases: &'a [Point],
    is_losing: &'a [bool],
    losing: Bits,
}

/// C conditions that fit, the shortest first.
pub(super) fn conditions(names: &[String], cases: &[Point], is_losing: &[bool]) -> Vec<String> {
    let search = Search { names, cases, is_losing, losing: bits(is_losing, |&it| it) };
    let terms = terms::all(names, cases);
    let mut tests: Vec<Test> = terms.iter().flat_map(small_tests).collect();
    tests.sort_by_key(|test| test.text.len());
    let constants =
        [false, true].map(|truth| Test { text: truth.to_string(), holds: bits(cases, |_| truth) });
    let classes = terms.iter().flat_map(|term| search.classes(term)).collect::<Vec<_>>();
    let singles = constants.iter().chain(&tests).chain(&classes);
    let mut found: Vec<String> = singles.filter_map(|test| search.with_exceptions(test)).collect();
    found.extend(search.pairs(&tests));
    found.extend(residue_pairs(names, cases, is_losing));
    found.retain(|text| text.len() <= MAX_TEXT_BYTES);
    found.sort_by_key(String::len);
    found
}

/// C expressions that have these values on the cases, the shortest first.
pub(super) fn quantities(names: &[String], cases: &[Point], values: &[u32]) -> Vec<String> {
    let modulus = values.iter().max().map_or(1, |&most| i64::from(most) + 1);
    let terms = [terms::all(names, cases), terms::lone_residues(names, cases)].concat();
    let fitting = terms.iter().flat_map(|term| terms::reshaped(term, modulus)).filter(|term| {
        term.values.iter().copied().eq(values.iter().map(|&value| i64::from(value)))
    });
    let mut found: Vec<String> = fitting.map(|term| term.text).collect();
    found.sort_by_key(String::len);
    found
}

fn bits<T>(cases: &[T], holds: impl Fn(&T) -> bool) -> Bits {
    let word =
        |cases: &[T]| cases.iter().rev().fold(0, |word, it| word << 1 | u64::from(holds(it)));
    cases.chunks(64).map(word).collect()
}

fn small_tests(term: &Term) -> Vec<Test> {
    let mut tests = Vec::new();
    for c in 0..=MAX_SMALL {
        tests.extend(both_ways(term, format!("== {c}"), format!("!= {c}"), |value| value == c));
        tests.extend(both_ways(term, format!("<= {c}"), format!("> {c}"), |value| value <= c));
        if c < 2 {
            continue;
        }
        let residues: Vec<i64> = term.values.iter().map(|value| value % c).collect();
        let residue = Term { text: format!("{} % {c}", term.text), values: residues };
        for r in 0..c {
            tests.extend(both_ways(&residue, format!("== {r}"), format!("!= {r}"), |it| it == r));
        }
    }
    tests
}

/// A test of the term, and its negation.
fn both_ways(term: &Term, holds: String, fails: String, truth: impl Fn(i64) -> bool) -> [Test; 2] {
    [(holds, true), (fails, false)].map(|(tail, wanted)| Test {
        text: format!("{} {tail}", term.text),
        holds: bits(&term.values, |&value| truth(value) == wanted),
    })
}

impl Search<'_> {
    fn most_exceptions(&self) -> usize {
        MAX_EXCEPTIONS.min(self.cases.len() / CASES_PER_EXCEPTION)
    }

    /// Tests of the term itself and of its residues, each value taking the verdict of most of its cases.
    fn classes(&self, term: &Term) -> Vec<Test> {
        let (least, most) = (term.values.iter().min(), term.values.iter().max());
        let (least, most) = (*least.unwrap_or(&0), *most.unwrap_or(&0));
        // A residue that comes once has shown no pattern.
        let moduli = 2..=MAX_MODULUS[usize::from(self.names.len() > 1)].min((most - least) / 2);
        let residues = moduli.filter_map(|modulus| {
            let text = format!("{} % {modulus}", term.text);
            self.by_class(&text, modulus, term.values.iter().map(|value| value % modulus))
        });
        // All values past the last change of verdict are one class.
        let final_verdict = term.values.iter().zip(self.is_losing).max().map(|(_, &it)| it);
        let others =
            term.values.iter().zip(self.is_losing).filter(|it| Some(*it.1) != final_verdict);
        let last_change = others.map(|(&value, _)| value).max();
        let whole = last_change.filter(|&at| at < (most / 2).min(1 << 16)).and_then(|at| {
            self.by_class(&term.text, at + 2, term.values.iter().map(|&value| value.min(at + 1)))
        });
        residues.chain(whole).collect()
    }

    fn by_class(
        &self,
        text: &str,
        classes: i64,
        of_case: impl Iterator<Item = i64> + Clone,
    ) -> Option<Test> {
        let (mut votes, mut outvoted) = (vec![[0; 2]; classes as usize], 0);
        for (class, &is_losing) in of_case.clone().zip(self.is_losing) {
            let (count, side) = (&mut votes[class as usize], usize::from(is_losing));
            count[side] += 1;
            outvoted += usize::from(count[side] <= count[1 - side]);
            if outvoted > self.most_exceptions() {
                return None;
            }
        }
        let is_in: Vec<bool> = votes.iter().map(|[won, lost]| lost > won).collect();
        let holds = bits(&Vec::from_iter(of_case), |&class| is_in[class as usize]);
        Some(Test { text: membership(text, &is_in)?, holds })
    }

    fn with_exceptions(&self, test: &Test) -> Option<String> {
        let differences = test.holds.iter().zip(&self.losing).map(|(a, b)| (a ^ b).count_ones());
        if differences.sum::<u32>() as usize > self.most_exceptions() {
            return None;
        }
        let holds = |at: usize| test.holds[at / 64] >> (at % 64) & 1 == 1;
        let exceptions = |are_losing: bool| {
            let is_one =
                move |&at: &usize| self.is_losing[at] == are_losing && holds(at) != are_losing;
            (0..self.cases.len()).filter(is_one)
        };
        let equal = |at: usize, relation: &str, joint: &str| {
            let sides = self.names.iter().zip(self.cases[at].iter());
            let parts: Vec<_> =
                sides.map(|(name, value)| format!("{name} {relation} {value}")).collect();
            parts.join(joint)
        };
        let all =
            joined(" && ", "true", &test.text, exceptions(false).map(|at| equal(at, "!=", " || ")));
        Some(joined(" || ", "false", &all, exceptions(true).map(|at| equal(at, "==", " && "))))
    }

    /// Two small tests, of which either, both or just one must hold.
    fn pairs(&self, tests: &[Test]) -> Vec<String> {
        let mut shortest: HashMap<&Bits, &Test> = HashMap::new();
        let distinct: Vec<&Test> = tests
            .iter()
            .filter(|test| std::ptr::eq(*shortest.entry(&test.holds).or_insert(test), *test))
            .collect();
        let mut found = Vec::new();
        for test in &distinct {
            let other: Bits = test.holds.iter().zip(&self.losing).map(|(a, b)| a ^ b).collect();
            found
                .extend(shortest.get(&other).map(|it| format!("({}) != ({})", test.text, it.text)));
        }
        let joints: [(&str, Join); 2] = [("||", |a, b| a | b), ("&&", |a, b| a & b)];
        for (symbol, join) in joints {
            let make = |a: &Bits, b: &Bits| {
                a.iter().zip(b).zip(&self.losing).all(|((&a, &b), &losing)| join(a, b) == losing)
            };
            let parts = distinct.iter().filter(|test| make(&test.holds, &self.losing));
            let parts: Vec<_> = parts.take(MAX_PAIRED).collect();
            for (at, a) in parts.iter().enumerate() {
                let b = parts[at + 1..].iter().find(|b| make(&a.holds, &b.holds));
                found.extend(b.map(|b| format!("{} {symbol} {}", a.text, b.text)));
            }
        }
        found
    }
}
