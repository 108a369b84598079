//! Reads a game file's rules: its state, its moves, and who wins when there are none.

use super::document::{Item, TomlTable};
use super::items::{NamedItems, item_variables};
use super::numerals::spelled_out;
use super::parameters::declare;
use crate::model::Biases;
use crate::problem::Schema;
use crate::rules::written::{
    Choice, Clause, Halves, ListItem, MAX_EACH, MAX_STATE, Rule, RuleBook,
};
use crate::source::Expression;
use crate::support::number::parse_limit;
use crate::support::text::quote;
use crate::support::{Error, Result};

const MAX_MOVES: usize = 200;
/// About this much text takes as long to evaluate as a simple move.
const BYTES_PER_WORK: usize = 24;

pub fn read(file: &TomlTable<'_>, parameters: &[String], schema: &Schema) -> Result<RuleBook> {
    let (mut variables, mut state) = (parameters.to_vec(), Vec::new());
    let biases = schema.biases();
    let summed = file.read("sum", |item| heaps(&item, parameters))?.unwrap_or_default();
    for (at, name) in summed.iter() {
        variables[*at] = name.clone();
    }
    let summed: Vec<usize> = summed.into_iter().map(|(at, _)| at).collect();
    for item in file.read("state", |it| at_most(MAX_STATE, it.items()?))?.unwrap_or_default() {
        let no_items = &mut NamedItems { lists: &[], biases, first_variable: 0, named: Vec::new() };
        state.push(clause(&item, &item.text()?, &variables, no_items)?);
        declare(&item, item.key, &mut variables)?;
    }
    let listed = file.require("move")?;
    let moves = at_most(MAX_MOVES, listed.list())?;
    if moves.is_empty() {
        return Err(listed.must_be("a list of one move or more"));
    }
    let is_on_a_list = summed.is_empty() && schema.has_lists();
    let fixed = |at: usize| match schema.fields.get(at) {
        // All heaps see the other parameters.
        Some(_) if !summed.is_empty() && !summed.contains(&at) => {
            Some("under `sum` a move changes one heap")
        }
        Some(field) if is_on_a_list && field.is_list() => {
            Some("a move changes items, such as `a[i]`")
        }
        Some(_) if is_on_a_list && schema.is_a_length(at) => Some("a list's length never changes"),
        _ => None,
    };
    let fixed = Vec::from_iter((0..variables.len()).map(fixed));
    let free = Vec::from_iter((0..variables.len()).filter(|&at| fixed[at].is_none()));
    let has_numbers = |&at: &usize| schema.fields[at].depth() == 1 && !schema.fields[at].is_text();
    let lists = Vec::from_iter((0..parameters.len()).filter(|_| is_on_a_list).filter(has_numbers));
    variables.extend(item_variables().filter(|_| is_on_a_list));
    let moves = moves
        .iter()
        .map(|item| rule(item, &variables, &fixed, (&lists, biases)))
        .collect::<Result<Vec<_>>>()?;
    if let Some(splitting) = moves.iter().find(|rule| rule.split.is_some()) {
        let mut changes = moves.iter().flat_map(|rule| &rule.to);
        if is_on_a_list {
            return Err(Error::on_line(
                splitting.to_line,
                "`split` is for heaps, so a list needs `sum`",
            ));
        }
        if summed.len() > 1 || !state.is_empty() || changes.any(|it| it.0 != free[0]) {
            let cause =
                format!("`split` is for a heap of one variable, here `{}`", variables[free[0]]);
            return Err(Error::on_line(splitting.to_line, cause));
        }
    }
    let play = file.read("play", |it| it.choice([("normal", false), ("misere", true)]))?;
    let is_misere = play.unwrap_or(false);
    Ok(RuleBook { variables, biases, state, moves, is_misere, summed, is_on_a_list })
}

/// Each list that `sum` names, and what the moves call an item of it.
fn heaps(sum: &Item<'_>, parameters: &[String]) -> Result<Vec<(usize, String)>> {
    let (mut heaps, mut names) = (Vec::<(usize, String)>::new(), parameters.to_vec());
    for item in sum.items()? {
        declare(&item, item.key, &mut names)?;
        let list = item.text()?;
        let at = parameters.iter().position(|name| *name == list);
        let at = at.filter(|at| heaps.iter().all(|heap| heap.0 != *at));
        heaps.push((
            at.ok_or_else(|| item.must_be("a list parameter of its own"))?,
            item.key.into(),
        ));
    }
    if heaps.is_empty() { Err(sum.must_be("a table such as { h = \"s\" }")) } else { Ok(heaps) }
}

fn at_most(most: usize, items: Vec<Item<'_>>) -> Result<Vec<Item<'_>>> {
    match items.get(most) {
        Some(extra) => {
            Err(extra.error(format!("{} is past the limit of {most}", quote(extra.key))))
        }
        None => Ok(items),
    }
}

/// `fixed` says of each parameter and state variable why no move may change it, if none may.
fn rule(
    item: &Item<'_>,
    in_position: &[String],
    fixed: &[Option<&str>],
    (lists, biases): (&[usize], Biases),
) -> Result<Rule> {
    let section = item.section(&["each", "when", "to", "split", "unequal"])?;
    let (mut variables, mut each) = (in_position.to_vec(), Vec::new());
    let mut items = NamedItems { lists, biases, first_variable: fixed.len(), named: Vec::new() };
    for item in section.read("each", |it| at_most(MAX_EACH, it.items()?))?.unwrap_or_default() {
        each.push(choice(&item, &variables, &mut items)?);
        declare(&item, item.key, &mut variables)?;
    }
    let (mut when, mut guards) = (None, Default::default());
    if let Some(item) = section.get("when") {
        let condition = clause(&item, &item.text()?, &variables, &mut items)?;
        let text = items.replaced(&item, &condition.text, &variables)?;
        guards = guards_of(&text, &variables, in_position.len(), &items.named)?;
        when = Some(condition);
    }
    let split = halves(&section)?;
    let written = section.get("split").map_or_else(|| section.require("to"), Ok)?;
    let mut to = Vec::new();
    if split.is_some() {
        let heap = fixed.iter().position(Option::is_none).unwrap_or(0);
        to.push((heap, clause(&written, &written.text()?, &variables, &mut items)?));
    } else {
        for item in written.items()? {
            let changed = match items.of_key(&item, &variables)? {
                Some(variable) => variable,
                None => changed_variable(&item, &in_position[..fixed.len()], fixed)?,
            };
            to.push((changed, clause(&item, &item.text()?, &variables, &mut items)?));
        }
    }
    let bounds = each.iter().filter(|it| !matches!(it, Choice::List(_))).flat_map(Choice::clauses);
    let clauses = to.iter().map(|(_, clause)| clause).chain(&when).chain(bounds);
    let work = 1 + (clauses.map(|it| it.text.len()).sum::<usize>() / BYTES_PER_WORK) as u64;
    let each_names = variables.split_off(in_position.len());
    Ok(Rule {
        each,
        each_names,
        items: items.named,
        when,
        guards,
        to,
        to_line: written.line,
        split,
        work,
    })
}

/// The parts of `when` that can be tested before each of the rule's own variables is chosen. Those
/// follow the first `in_position`.
fn guards_of(
    when: &str,
    variables: &[String],
    in_position: usize,
    items: &[ListItem],
) -> Result<[Vec<Expression>; MAX_EACH]> {
    let mut guards: [Vec<Expression>; MAX_EACH] = Default::default();
    let own = in_position..variables.len();
    for part in Expression::conjuncts(when, variables)? {
        let needed = own.clone().rposition(|at| part.mentions(at)).map_or(0, |last| last + 1);
        let read = items.iter().filter(|item| part.mentions(item.variable));
        let needed = read.map(|item| item.chosen).fold(needed, usize::max);
        if needed < own.len() {
            guards[needed].push(part);
        }
    }
    Ok(guards)
}

/// How a move splits a heap, if it has `split`.
fn halves(section: &TomlTable<'_>) -> Result<Option<Halves>> {
    let is_unequal = section.read("unequal", |item| item.truth())? == Some(true);
    match (section.get("split"), section.get("to"), section.get("unequal")) {
        (Some(split), Some(_), _) => Err(split.must_be("given in place of `to`, not beside it")),
        (Some(_), None, _) => Ok(Some(if is_unequal { Halves::Unequal } else { Halves::Any })),
        (None, to, Some(unequal)) => Err(to.unwrap_or(unequal).error("`unequal` needs `split`")),
        (None, _, None) => Ok(None),
    }
}

/// The place of the variable that an entry of `to` names.
fn changed_variable(
    item: &Item<'_>,
    in_position: &[String],
    fixed: &[Option<&str>],
) -> Result<usize> {
    let known: Vec<&str> = in_position.iter().map(String::as_str).collect();
    match known.iter().position(|&name| name == item.key) {
        Some(at) => match fixed[at] {
            None => Ok(at),
            Some(why) => Err(item.must_be(&format!("left as it is, since {why}"))),
        },
        None => Err(item.unknown("variable", &known)),
    }
}

fn choice(item: &Item<'_>, variables: &[String], items: &mut NamedItems<'_>) -> Result<Choice> {
    let refusal = || {
        item.must_be("a range such as \"1..n\" or \"divisors(n)\", or a list such as [2, \"k\"]")
    };
    // `10^6` means a million in a range or a list, here as everywhere else.
    let mut end = |text: &str| match parse_limit(text) {
        Ok(number) => clause(item, &number.to_string(), variables, items),
        Err(_) => clause(item, text.trim(), variables, items),
    };
    if item.is_list() {
        let value = |item: &Item<'_>| end(&item.text().map_err(|_| refusal())?);
        return item.list().iter().map(value).collect::<Result<_>>().map(Choice::List);
    }
    let text = item.text()?;
    if let Some(number) =
        text.strip_prefix("divisors").filter(|it| it.trim_start().starts_with('('))
    {
        let number = number.trim_start()[1..].strip_suffix(')').ok_or_else(refusal)?;
        return end(number).map(Choice::Divisors);
    }
    let (first, last) = text.split_once("..").ok_or_else(refusal)?;
    Ok(Choice::Range(end(first)?, end(last.strip_prefix('=').unwrap_or(last))?))
}

fn clause(
    item: &Item<'_>,
    text: &str,
    variables: &[String],
    items: &mut NamedItems<'_>,
) -> Result<Clause> {
    let text = spelled_out(text).map_err(|error| item.error(error))?;
    let plain = items.replaced(item, &text, variables)?;
    let expression = Expression::read(&plain, variables).map_err(|error| item.error(error))?;
    Ok(Clause { expression, text, line: item.line })
}
