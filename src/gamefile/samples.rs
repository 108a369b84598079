//! Reads the judge's samples.

use super::document::Item;
use crate::model::{Answer, Budget, Input};
use crate::problem::{Problem, SampleAnswer, judge_io};
use crate::support::number::parse_integer;
use crate::support::text::quote;
use crate::support::{Error, Result};

/// Their inputs, and the answers of those that have one.
pub fn read(
    item: &Item<'_>,
    problem: &Problem,
    budget: &Budget,
) -> Result<(Vec<Input>, Vec<SampleAnswer>)> {
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for case in item.list() {
        let (input, answer) = sample(&case, problem, budget)?;
        if let Some(answer) = answer {
            answers.push(SampleAnswer { input: input.clone(), answer, line: case.line });
        }
        inputs.push(input);
    }
    if inputs.is_empty() { Err(refusal(item, problem)) } else { Ok((inputs, answers)) }
}

fn refusal(item: &Item<'_>, problem: &Problem) -> Error {
    item.must_be(if problem.has_lists() {
        "cases within the limits, such as [{ input = \"2\\n1 1\", answer = \"First\" }]"
    } else {
        "cases within the limits, such as [[1, 2], [3, 5]]"
    })
}

fn sample(case: &Item<'_>, problem: &Problem, budget: &Budget) -> Result<(Input, Option<Answer>)> {
    let (input, answer) = if case.items().is_ok() {
        let table = case.section(&["input", "answer"])?;
        let input = judge_io::read_case(problem, &table.require("input")?.text()?, budget);
        let input =
            input.map_err(|error| case.error(format!("in this sample's input, {error}")))?;
        let answer = table.read("answer", |item| {
            let text = item.text()?;
            problem
                .verdicts
                .read(&text)
                .ok_or_else(|| item.error(format!("{} is no answer of this game", quote(&text))))
        })?;
        (input, answer)
    } else {
        if problem.has_lists() || case.list().len() != problem.parameters.len() {
            return Err(refusal(case, problem));
        }
        let held = |(at, item): (usize, Item<'_>)| {
            let value = parse_integer(&item.text()?).map_err(|error| item.error(error))?;
            problem.biases[at].held(value).ok_or_else(|| refusal(case, problem))
        };
        (case.list().into_iter().enumerate().map(held).collect::<Result<_>>()?, None)
    };
    if !problem.judges_space().holds(&input, budget) {
        return Err(refusal(case, problem));
    }
    Ok((input, answer))
}
