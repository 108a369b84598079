//! Reads the judge's samples, and holds the rules and the solution against them and each other.

use std::time::Duration;

use super::document::Item;
use crate::model::{Answer, Budget, Game, Input, judge_io};
use crate::support::text::quote;
use crate::support::{Error, Result};

/// The rules may not reach a sample, and every command would wait for them to give up.
const TIME_PER_CASE: Duration = Duration::from_millis(500);
const SMALLEST_TRIED: usize = 30;

pub struct Sample {
    pub input: Input,
    answer: Option<Answer>,
    line: usize,
}

pub fn read(item: &Item<'_>, game: &Game, budget: &Budget) -> Result<Vec<Sample>> {
    let samples =
        item.list().iter().map(|case| sample(case, game, budget)).collect::<Result<Vec<_>>>()?;
    if samples.is_empty() { Err(refusal(item, game)) } else { Ok(samples) }
}

fn refusal(item: &Item<'_>, game: &Game) -> Error {
    item.must_be(match game.has_lists() {
        true => "cases within the limits, such as [{ input = \"2\\n1 1\", answer = \"First\" }]",
        false => "cases within the limits, such as [[1, 2], [3, 5]]",
    })
}

fn sample(case: &Item<'_>, game: &Game, budget: &Budget) -> Result<Sample> {
    let (input, answer) = if case.items().is_ok() {
        let table = case.section(&["input", "answer"])?;
        let input = judge_io::read_case(game, &table.require("input")?.text()?, budget);
        let input =
            input.map_err(|error| case.error(format!("in this sample's input, {error}")))?;
        let answer = table.read("answer", |item| {
            let text = item.text()?;
            game.verdicts
                .read(&text)
                .ok_or_else(|| item.error(format!("{} is no answer of this game", quote(&text))))
        })?;
        (input, answer)
    } else {
        if game.has_lists() || case.list().len() != game.parameters.len() {
            return Err(refusal(case, game));
        }
        (case.list().iter().map(Item::number).collect::<Result<_>>()?, None)
    };
    if !game.admits(&input, &game.judge_limits, budget) {
        return Err(refusal(case, game));
    }
    Ok(Sample { input, answer, line: case.line })
}

/// Looks for a fault or a contradiction in the samples, and perhaps in the smallest cases too.
pub fn confirm(
    game: &Game,
    samples: &[Sample],
    tries_smallest: bool,
    budget: &Budget,
) -> Result<()> {
    let mut inputs = if tries_smallest {
        game.smallest(&game.judge_limits, SMALLEST_TRIED, budget)
    } else {
        Vec::new()
    };
    inputs.extend(samples.iter().filter(|it| it.answer.is_some()).map(|it| it.input.clone()));
    let budget = &budget.per_case(TIME_PER_CASE);
    samples.iter().try_for_each(|sample| sample.confirm(game, budget))?;
    let (_, failure) = game.references.answer_list(&inputs, budget);
    failure.map_or(Ok(()), |failure| Err(Error::new(failure.describe(game, budget))))
}

impl Sample {
    fn confirm(&self, game: &Game, budget: &Budget) -> Result<()> {
        let (Some(answer), input) = (self.answer, &self.input) else { return Ok(()) };
        let rules = game.references.without_solution();
        let of_the_rules =
            rules.verdict(game, input, budget).ok().map(|it| (it.0, "the rules give"));
        let of_the_solution = game.references.solution().map(|solution| {
            (solution.answers(std::slice::from_ref(input), budget)[0], "the solution gives")
        });
        let mut given = of_the_rules.into_iter().chain(of_the_solution);
        let Some((other, who)) = given.find(|(it, _)| it.is_result() && *it != answer) else {
            return Ok(());
        };
        let [answer, other] = [answer, other].map(|it| game.show_answer(it));
        let input = game.show_input(input);
        Err(Error::on_line(
            self.line,
            format!("the sample says {answer} at {input}, but {who} {other}"),
        ))
    }
}
