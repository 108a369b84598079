//! Reads one case from the command line: `n=3 s=4,5,6`, `s=abc`, `grid=1,2;3,4`.

use super::{Field, Part, Problem, Schema};
use crate::model::{Budget, Input};
use crate::support::{Error, Result};

pub(crate) fn read(problem: &Problem, words: &[impl AsRef<str>], budget: &Budget) -> Result<Input> {
    if problem.is_box() {
        return of_integers(problem, words);
    }
    let schema = &problem.schema;
    let mut values = vec![None; schema.fields.len()];
    for word in words {
        let (at, value) = problem.split_assignment(word.as_ref())?;
        if values[at].replace(value).is_some() {
            return Err(Error::new(format!("{} is given twice", problem.parameters[at])));
        }
    }
    let mut parts = Vec::<Part>::new();
    for ((field, name), value) in schema.fields.iter().zip(&problem.parameters).zip(values) {
        let value = value.ok_or_else(|| one_for_each(&example(problem, schema)))?;
        parts.push(match field.has_neighbours() {
            true => neighbours(field, name, value, &Part::integers(&parts))?,
            false => part(field, name, value)?,
        });
    }
    let input = schema.input(&parts);
    problem.require_legal(&input, budget).map(|()| input)
}

fn of_integers(problem: &Problem, words: &[impl AsRef<str>]) -> Result<Input> {
    let domain = problem.domain(words)?;
    if words.len() != problem.parameters.len() || domain.cases() != 1 {
        return Err(one_for_each(
            &problem.range_words(&crate::model::Domain::single(&domain.low())).join(" "),
        ));
    }
    Ok(domain.low().into())
}

fn one_for_each(example: &str) -> Error {
    Error::new(format!("give one value for each parameter, as in `{example}`"))
}

fn example(problem: &Problem, schema: &Schema) -> String {
    let word = |(name, field): (&String, &Field)| {
        let row = match field.letters[..] {
            _ if !field.is_list() => "2".to_owned(),
            [first, .., last] => format!("{first}{last}"),
            [only] => format!("{only}{only}"),
            [] => "1,2".to_owned(),
        };
        format!("{name}={}", vec![row; field.depth().max(1)].join(";"))
    };
    problem.parameters.iter().zip(&schema.fields).map(word).collect::<Vec<_>>().join(" ")
}

/// `2,3;1;1` or `[[2, 3], [1], [1]]`, in which a row may be empty.
fn neighbours(field: &Field, name: &str, value: &str, earlier: &[u64]) -> Result<Part> {
    let rows = match value.trim().strip_prefix('[') {
        Some(inner) => Vec::from_iter(inner.split('[').skip(1)),
        None => Vec::from_iter(value.split(';')),
    };
    if !field.lengths[0].at(earlier).contains(&(rows.len() as u64)) {
        return Err(Error::new(format!("{name} needs a row for each vertex")));
    }
    let rows = rows.into_iter().map(|row| Ok(part(field, name, row)?.items));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    Ok(Part::of_neighbours(rows.iter().map(Vec::as_slice), field.first_label(earlier)))
}

fn part(field: &Field, name: &str, value: &str) -> Result<Part> {
    let is_a_mark =
        |c: char| (c.is_whitespace() || ",;[]\"".contains(c)) && !field.letters.contains(&c);
    let mut rows = Vec::new();
    let ends_a_row =
        |c: char| field.is_grid() && is_a_mark(c) && (";]".contains(c) || field.is_text());
    for row in value.split(ends_a_row) {
        let words = row.split(is_a_mark).filter(|word| !word.is_empty());
        rows.push(
            words.map(|word| field.read_word(word, name)).collect::<Result<Vec<_>>>()?.concat(),
        );
    }
    rows.retain(|row| !row.is_empty() || !field.is_grid());
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        return Err(Error::new(format!("the rows of {name} differ in length")));
    }
    if !field.is_list() && rows[0].len() != 1 {
        return Err(Error::new(format!("{name} is one number")));
    }
    Ok(Part { rows: rows.len(), items: rows.concat() })
}
