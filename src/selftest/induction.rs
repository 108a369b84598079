//! Compares decision diagrams with tables and with running every case, on random games and formulas.

use std::sync::Arc;

use arbitrary::{Result, Unstructured};

use super::against_table::against_table;
use super::random_ir;
use crate::engine::prove::diagrams::{Winners, settle};
use crate::ir::diagram::{Diagrams, Set, Word};
use crate::ir::{Scratch, Ssa};
use crate::judge::Findings;
use crate::model::{Answer, Budget, Cell, Domain, Player};
use crate::problem::{Schema, Space};
use crate::source::Expression;

const OPERATORS: [&str; 20] = [
    "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">=", "==", "!=",
    "&&", "||", "+",
];

/// Each of the three says whether there was a diagram to compare, and panics on a difference.
pub(crate) fn any(bytes: &mut Unstructured) -> Result<bool> {
    bytes.choose(&[game, formula, expression])?(bytes)
}

/// Its rules may loop, leave the limits or divide by zero.
pub(crate) fn game(bytes: &mut Unstructured) -> Result<bool> {
    let mut names = ["a", "b"][..bytes.int_in_range(1..=2)?].to_vec();
    let mut text =
        format!("format = 1\nname = 'g'\nplay = '{}'\n", bytes.choose(&["normal", "misere"])?);
    for name in &names {
        let (low, width) = (*bytes.choose(&[0, 0, 1, 3])?, bytes.int_in_range(0..=4)?);
        let high = low + width * if names.len() == 1 { 5 } else { 1 };
        text += &format!("[[parameter]]\nname = '{name}'\nlimits = '{low}..{high}'\n");
    }
    if bytes.ratio(1, 4)? {
        text += &format!("[state]\ns = '{}'\n", bytes.choose(&["0", "1", "a % 2", "min(a, 2)"])?);
        names.push("s");
    }
    for _ in 0..bytes.int_in_range(1..=3)? {
        text += &rule(bytes, &names)?;
    }
    Ok(against_table(&text, bytes.arbitrary::<u8>()?.into()))
}

fn rule(bytes: &mut Unstructured, position: &[&str]) -> Result<String> {
    let (pile, other) = (*bytes.choose(position)?, *bytes.choose(position)?);
    let any = term(bytes, position, 2)?;
    let each = [format!("'1..{pile}'"), "[1, 3]".into(), "'-1..2'".into(), format!("'1..{any}'")];
    let (each, names) = (bytes.choose(&each)?, [position, &["k"]].concat());
    let taken = if bytes.ratio(1, 5)? {
        term(bytes, &names, 2)?
    } else {
        (*bytes.choose(&["k", "k", "2 * k", "abs(k) + 1"])?).to_owned()
    };
    let mut when = format!("{taken} <= {pile}");
    if bytes.ratio(1, 2)? {
        when += &format!(" && {}", term(bytes, &names, 2)?);
    }
    let mut to = format!("{pile} = '{pile} - ({taken})'");
    if other != pile && bytes.ratio(1, 2)? {
        let changes =
            [format!("{other} + 1"), format!("!{other}"), "abs(k)".into(), term(bytes, &names, 1)?];
        to += &format!(", {other} = '{}'", bytes.choose(&changes)?);
    }
    Ok(format!("[[move]]\neach = {{ k = {each} }}\nwhen = '{when}'\nto = {{ {to} }}\n"))
}

fn term(bytes: &mut Unstructured, leaves: &[&str], depth: u32) -> Result<String> {
    if depth == 0 || bytes.ratio(1, 4)? {
        let all = [leaves, leaves, &["0", "1", "2", "3", "7"]].concat();
        return Ok(format!("({})", bytes.choose(&all)?));
    }
    let (a, b) = (term(bytes, leaves, depth - 1)?, term(bytes, leaves, depth - 1)?);
    Ok(match bytes.int_in_range(0..=15)? {
        0 => format!("({a} ? {b} : {})", term(bytes, leaves, depth - 1)?),
        1 => format!("{}({a}, {b})", bytes.choose(&["min", "max"])?),
        2 | 3 => format!("({}({a}))", bytes.choose(&["abs", "-", "~", "!"])?),
        _ => format!("({a} {} {b})", bytes.choose(&OPERATORS)?),
    })
}

pub(crate) fn expression(bytes: &mut Unstructured) -> Result<bool> {
    let text = term(bytes, &["a", "b", "(b - a)", "63", "9223372036854775807"], 3)?;
    let (expression, over) =
        (Expression::read(&text, &["a", "b"]).expect(&text), Domain::new(&[0..=6, 0..=3]));
    let (diagrams, words) =
        (&Diagrams::new(usize::MAX, &Budget::unlimited()), Word::parameters(&over));
    for case in over.points() {
        let there: Set = diagrams.within(&words, &Domain::single(&case)).expect(&text);
        let Ok(word) = expression.word(diagrams, &words, &there) else { return Ok(false) };
        let symbolic = word.map(|word| diagrams.extreme(&word, &there, true).expect(&text));
        let run = expression.evaluate(&[case[0] as i64, case[1] as i64]).ok();
        assert_eq!(symbolic, run.map(i128::from), "{text} at {case:?}");
    }
    Ok(true)
}

/// Counts, lists and hulls must all be those of a sweep.
pub(crate) fn formula(bytes: &mut Unstructured) -> Result<bool> {
    let parameters = bytes.int_in_range(1..=2)?;
    let most = if parameters == 1 { *bytes.choose(&[200, 200, 5000])? } else { 24 };
    let mut over = random_ir::domain(bytes, parameters, most)?;
    if bytes.ratio(2, 3)? {
        let ranges = over.ranges().into_iter().map(|it| (it.start() % 9, it.end() - it.start()));
        over = Domain::new(&Vec::from_iter(ranges.map(|(low, width)| low..=low + width)));
    }
    let modulus = bytes.int_in_range(1..=7)?.min(Cell::from(over).steps(0)).max(1);
    let class = |cell| Ok((cell, Player::first_if(bytes.arbitrary()?)));
    let classes =
        Cell::from(over).residue_classes(0, modulus).map(class).collect::<Result<Vec<_>>>()?;
    let count = *bytes.choose(&[1, 1, 2])?;
    let formulas = (0..count).map(|_| random_ir::ssa(bytes, &[over.low(), over.high()]));
    let formulas: Vec<Ssa> = formulas.collect::<Result<_>>()?;
    let space =
        Space { schema: Arc::new(Schema::of_integers(over.parameters())), over, landmarks: None };
    let Ok((symbolic, _)) = settle(
        &Vec::from_iter(&formulas),
        Winners::Classes(&classes),
        &space,
        &Budget::unlimited(),
    ) else {
        return Ok(false);
    };
    let (mut run, mut scratch) = (Findings::new(count, Default::default()), Scratch::default());
    for (class, winner) in &classes {
        for input in class.inputs() {
            let answers: Vec<Answer> =
                formulas.iter().map(|it| it.answer(input.integers(), &mut scratch)).collect();
            run.count_one(&input, (*winner).into(), &answers);
        }
    }
    assert!(
        symbolic == run,
        "over {over:?}, {formulas:?}\ndiagrams: {symbolic:?}\nrunning: {run:?}"
    );
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compared(seeds: u64, compare: fn(&mut Unstructured) -> Result<bool>) -> u64 {
        let mut compared = 0;
        random_ir::for_each_seed(seeds, |_, bytes| {
            compared += u64::from(compare(bytes) == Ok(true))
        });
        compared
    }

    #[test]
    fn induction_says_what_the_table_says() {
        assert!(compared(150, game) > 40);
    }

    #[test]
    fn diagrams_of_expressions_have_their_values() {
        assert!(compared(100, expression) > 80);
    }

    #[test]
    fn diagrams_of_formulas_find_what_a_sweep_finds() {
        assert!(compared(100, formula) > 25);
    }

    #[test]
    #[ignore = "slow: many more games and formulas"]
    fn diagrams_agree_on_many_games_and_formulas() {
        assert!(compared(1500, any) > 450);
    }
}
