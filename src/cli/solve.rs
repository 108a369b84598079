//! `whowins solve`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::arguments::{Variant, game_help};
use super::output::{say, warn};
use crate::catalog::Game;
use crate::games::read_stones_file;
use crate::model::{Answer, Budget, Input, Solver};
use crate::problem::judge_io::{MAX_FILE_BYTES, lines_of, read_cases};
use crate::report::Status;
use crate::support;
use crate::support::Error;
use crate::support::files::{read_stream, read_text};

const RULES_TIME_WITH_SOLUTION: Duration = Duration::from_millis(300);

/// Turn a judge's input into its output
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  echo 13 | whowins solve brick --with simulation")]
pub(super) struct SolveArguments {
    #[arg(help = game_help())]
    game: String,
    /// The judge's input [default: stdin]
    file: Option<PathBuf>,
    /// Use this implementation or specimen [default: the quickest reference]
    #[arg(long, value_name = "NAME")]
    with: Option<String>,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(arguments: &SolveArguments, budget: &Budget) -> Result<Status> {
    let game = arguments.variant.solved_game(&arguments.game, budget)?;
    let file = arguments.file.as_deref().filter(|&file| file != "-");
    let text = match file {
        Some(file) => read_text(file, MAX_FILE_BYTES),
        None => read_stream(std::io::stdin(), MAX_FILE_BYTES),
    };
    let answers = text.and_then(|text| answer(game, &text, arguments, budget));
    say(&answers.map_err(|error| error.in_file(file.unwrap_or(Path::new("stdin")).display()))?)?;
    Ok(Status::Good)
}

/// Nothing is printed unless every case can be answered.
fn answer(
    mut game: Game,
    text: &str,
    arguments: &SolveArguments,
    budget: &Budget,
) -> support::Result<String> {
    let lines = lines_of(&game, text);
    let mut case_lines = &lines[..];
    if game.selector[0] == "stones"
        && let Some((own, rest)) = read_stones_file(&lines)?
    {
        if arguments.variant.moves.is_some() && own.selector != game.selector {
            return Err(lines[1].error("these are not the moves that --moves gives"));
        }
        // The same lines could be plain cases under a wrong count.
        if arguments.variant.moves.is_none() && lines[0].text == "1" {
            warn(&format!("note: lines 1 and 2 name the moves, so this is {}", own.title()));
        }
        (game, case_lines) = (own, rest);
    }
    let chosen = arguments.with.as_ref().map(|name| game.candidate(name)).transpose()?;
    let cases = read_cases(&game, case_lines, budget)?;
    // One call for all, since a program may answer; only what it leaves open is asked again.
    let inputs: Vec<Input> = cases.iter().map(|(_, input)| input.clone()).collect();
    let (references, budget) =
        (game.oracle.references.quickest(), &budget_for_answers(&game, budget));
    let known = if chosen.is_none() && references.solvers().any(|it| it.is_program()) {
        match references.answer_list(&inputs, budget) {
            (_, Some(failure)) => return Err(Error::new(failure.describe(&game, budget))),
            (answers, None) => answers,
        }
    } else {
        vec![Answer::Unanswered; inputs.len()]
    };
    let answer = |((line, input), known): (&(usize, Input), Answer)| {
        let anew = || verdict(&game, chosen.as_deref(), input, budget);
        let word = game.verdicts.spell(known).map_or_else(anew, Ok);
        word.map(|word| word + "\n").map_err(|error| Error::on_line(*line, error))
    };
    cases.iter().zip(known).map(answer).collect()
}

/// Where a solution can answer instead, the rules are not waited for long.
pub(super) fn budget_for_answers(game: &Game, budget: &Budget) -> Budget {
    match game.oracle.references.solution() {
        Some(_) => budget.per_case(RULES_TIME_WITH_SOLUTION),
        None => budget.clone(),
    }
}

/// What the chosen solver would print, or else the quickest reference that reaches the case.
pub(super) fn verdict(
    game: &Game,
    chosen: Option<&dyn Solver>,
    input: &Input,
    budget: &Budget,
) -> support::Result<String> {
    let Some(solver) = chosen else {
        return Ok(
            game.show_answer(game.oracle.references.quickest().verdict(game, input, budget)?.0)
        );
    };
    let (name, case) = (solver.name(), || game.show_input(input));
    match solver.answer_one(input, budget) {
        answer if answer.is_result() => Ok(game.show_answer(answer)),
        Answer::Unanswered if !solver.reach().contains(&input.point()) => {
            let reach = game.show_domain(&solver.reach());
            Err(Error::new(format!("{} is beyond the reach of {name} ({reach})", case())))
        }
        fault => {
            let diagnostic = solver.diagnose(input, budget);
            match diagnostic.got {
                Some(printed) if fault == Answer::WrongFormat => Ok(printed),
                got => {
                    let cause =
                        diagnostic.detail.or(got).unwrap_or_else(|| game.show_answer(fault));
                    Err(Error::new(format!("{name} failed at {}: {cause}", case())))
                }
            }
        }
    }
}
