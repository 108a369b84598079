//! Reads one case from the command line: `n=3 s=4,5,6`, `s=abc`, `grid=1,2;3,4`.

use super::{Field, Part, Problem, Schema};
use crate::model::{Budget, Input};
use crate::support::{Error, Result};

pub(crate) fn read(problem: &Problem, words: &[impl AsRef<str>], budget: &Budget) -> Result<Input> {
    if problem.is_box() {
        return of_integers(problem, words);
    }
    let schema = &problem.schema;
    let mut parts = vec![None; schema.fields.len()];
    for word in words {
        let (at, value) = problem.split_assignment(word.as_ref())?;
        let name = &problem.parameters[at];
        if parts[at].replace(part(&schema.fields[at], name, value)?).is_some() {
            return Err(Error::new(format!("{name} is given twice")));
        }
    }
    let parts = parts.into_iter().collect::<Option<Vec<_>>>();
    let input = schema.input(&parts.ok_or_else(|| one_for_each(&example(problem, schema)))?);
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
        format!("{name}={}", vec![row; field.lengths.len().max(1)].join(";"))
    };
    problem.parameters.iter().zip(&schema.fields).map(word).collect::<Vec<_>>().join(" ")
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
