//! Reads a game file's rules: its state, its moves, and who wins when there are none.

use super::document::{Item, Section};
use super::header::declare;
use crate::formula::Expression;
use crate::game::number::parse_number;
use crate::game::text::quote;
use crate::game::{MAX_PARAMETERS, Result};

const MAX_STATE: usize = 4;
const MAX_MOVES: usize = 200;
pub const MAX_EACH: usize = 3;
pub const MAX_IN_POSITION: usize = MAX_PARAMETERS + MAX_STATE;
pub const MAX_VARIABLES: usize = MAX_IN_POSITION + MAX_EACH;
/// About this much text takes as long to evaluate as a simple move.
const BYTES_PER_WORK: usize = 24;

pub struct RuleBook {
    /// The parameters, then the state.
    pub variables: Vec<String>,
    /// The starting value of each state variable.
    pub state: Vec<Clause>,
    pub moves: Vec<Rule>,
    pub is_misere: bool,
}

/// One `[[move]]`. Its own variables follow those of the position.
pub struct Rule {
    pub each: Vec<Choice>,
    pub each_names: Vec<String>,
    pub when: Option<Clause>,
    /// The variables that change, and their new values.
    pub to: Vec<(usize, Clause)>,
    pub to_line: usize,
    /// What trying it once costs.
    pub work: u64,
}

pub enum Choice {
    Range(Clause, Clause),
    List(Vec<i64>),
}

/// An expression, and where it is written.
pub struct Clause {
    pub expression: Expression,
    pub text: String,
    pub line: usize,
}

pub fn read(file: &Section<'_>, parameters: &[String]) -> Result<RuleBook> {
    let (mut variables, mut state) = (parameters.to_vec(), Vec::new());
    for item in file.read("state", |it| at_most(MAX_STATE, it.items()?))?.unwrap_or_default() {
        state.push(clause(&item, &item.text()?, &variables)?);
        declare(&item, item.key, &mut variables)?;
    }
    let listed = file.require("move")?;
    let moves = at_most(MAX_MOVES, listed.list())?;
    if moves.is_empty() {
        return Err(listed.must_be("a list of one move or more"));
    }
    let moves = moves.iter().map(|item| rule(item, &variables)).collect::<Result<_>>()?;
    let play = file.read("play", |it| it.choice([("normal", false), ("misere", true)]))?;
    Ok(RuleBook { variables, state, moves, is_misere: play.unwrap_or(false) })
}

fn at_most(most: usize, items: Vec<Item<'_>>) -> Result<Vec<Item<'_>>> {
    match items.get(most) {
        Some(extra) => {
            Err(extra.error(format!("{} is past the limit of {most}", quote(extra.key))))
        }
        None => Ok(items),
    }
}

fn rule(item: &Item<'_>, in_position: &[String]) -> Result<Rule> {
    let section = item.section(&["each", "when", "to"])?;
    let (mut variables, mut each) = (in_position.to_vec(), Vec::new());
    for item in section.read("each", |it| at_most(MAX_EACH, it.items()?))?.unwrap_or_default() {
        each.push(choice(&item, &variables)?);
        declare(&item, item.key, &mut variables)?;
    }
    let when = section.read("when", |item| clause(&item, &item.text()?, &variables))?;
    let changes = section.require("to")?;
    let change = |item: &Item<'_>| {
        let known: Vec<&str> = in_position.iter().map(String::as_str).collect();
        let at = known.iter().position(|&name| name == item.key);
        let at = at.ok_or_else(|| item.unknown("variable", &known))?;
        Ok((at, clause(item, &item.text()?, &variables)?))
    };
    let to = changes.items()?.iter().map(change).collect::<Result<Vec<_>>>()?;
    let bounds = each.iter().flat_map(|choice| match choice {
        Choice::Range(first, last) => vec![first, last],
        Choice::List(_) => Vec::new(),
    });
    let clauses = to.iter().map(|(_, clause)| clause).chain(&when).chain(bounds);
    let work = 1 + (clauses.map(|it| it.text.len()).sum::<usize>() / BYTES_PER_WORK) as u64;
    let each_names = variables.split_off(in_position.len());
    Ok(Rule { each, each_names, when, to, to_line: changes.line, work })
}

fn choice(item: &Item<'_>, variables: &[String]) -> Result<Choice> {
    let refusal = || item.must_be("a range such as \"1..n\", or a list of numbers such as [2, 3]");
    if item.is_list() {
        let value = |item: &Item<'_>| item.text()?.parse().map_err(|_| refusal());
        return item.list().iter().map(value).collect::<Result<_>>().map(Choice::List);
    }
    let text = item.text()?;
    let (first, last) = text.split_once("..").ok_or_else(refusal)?;
    // `10^6` means a million in a range, here as everywhere else.
    let end = |text: &str| match parse_number(text) {
        Ok(number) => clause(item, &number.to_string(), variables),
        Err(_) => clause(item, text.trim(), variables),
    };
    Ok(Choice::Range(end(first)?, end(last.strip_prefix('=').unwrap_or(last))?))
}

fn clause(item: &Item<'_>, text: &str, variables: &[String]) -> Result<Clause> {
    if looks_like_a_power(text) {
        return Err(item.error(format!(
            "`^` in {} would be XOR, not a power: write `k * k`, `1 << k` or `1000000`; \
             for XOR, put the number in brackets",
            quote(text)
        )));
    }
    let expression = Expression::read(text, variables).map_err(|error| item.error(error))?;
    Ok(Clause { expression, text: text.to_owned(), line: item.line })
}

/// Limits are written `10^6`, so `k^2` and `2^k` are likelier slips than XOR. `turn ^ 1` is not.
fn looks_like_a_power(text: &str) -> bool {
    let ends_a_word = |c: char| !c.is_alphanumeric() && c != '_';
    let is_a_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    text.match_indices('^').any(|(at, _)| {
        let base = text[..at].trim_end().rsplit(ends_a_word).next().unwrap_or_default();
        let exponent = text[at + 1..].trim_start().split(ends_a_word).next().unwrap_or_default();
        is_a_number(base) || is_a_number(exponent) && exponent != "1"
    })
}
