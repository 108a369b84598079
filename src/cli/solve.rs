//! `whowins solve`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::arguments::{GAME_HELP, Variant};
use super::output::{say, warn};
use crate::game::files::{read_stream, read_text};
use crate::game::judge_io::{MAX_FILE_BYTES, lines, read_cases};
use crate::game::{self, Answer, Error, Game, Input, Solver};
use crate::games::read_stones_file;
use crate::report::Status;

/// Turn a judge's input into its output
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  echo 13 | whowins solve brick --with simulation")]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The judge's input [default: stdin]
    file: Option<PathBuf>,
    /// Use this implementation or specimen [default: the quickest reference]
    #[arg(long, value_name = "NAME")]
    with: Option<String>,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let game = arguments.variant.game(&arguments.game)?;
    let file = arguments.file.as_deref().filter(|&file| file != "-");
    let text = match file {
        Some(file) => read_text(file, MAX_FILE_BYTES),
        None => read_stream(std::io::stdin(), MAX_FILE_BYTES),
    };
    let answers = text.and_then(|text| answer(game, &text, arguments));
    say(&answers.map_err(|error| error.in_file(file.unwrap_or(Path::new("stdin")).display()))?)?;
    Ok(Status::Good)
}

/// Nothing is printed unless every case can be answered.
fn answer(mut game: Game, text: &str, arguments: &Arguments) -> game::Result<String> {
    let lines = lines(text);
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
    let chosen = arguments.with.as_ref().map(|name| game.solver(name)).transpose()?;
    let cases = read_cases(&game, case_lines)?;
    let answer = |&(line, input): &(usize, Input)| {
        let word = verdict(&game, chosen.as_deref().map(|solver| solver as _), &input);
        word.map(|word| word + "\n").map_err(|error| Error::on_line(line, error))
    };
    cases.iter().map(answer).collect()
}

/// What the chosen solver would print, or else the quickest reference that reaches the case.
pub(super) fn verdict(
    game: &Game,
    chosen: Option<&dyn Solver>,
    input: &Input,
) -> game::Result<String> {
    let mut references = game.references.iter().rev();
    let widest = || game.references.iter().max_by_key(|solver| solver.reach().cases());
    let reference = references.find(|solver| solver.reach().contains(input)).or_else(widest);
    let solver = chosen.or(reference.map(|solver| &**solver as _)).expect("a game has a reference");
    let (name, case) = (solver.name(), || game.show_input(input));
    match solver.answer_one(input) {
        answer if answer.winner().is_some() => Ok(game.show_answer(answer)),
        Answer::Unanswered => {
            let reach = game.show_domain(&solver.reach());
            Err(Error::new(format!("{} is beyond the reach of {name} ({reach})", case())))
        }
        fault => {
            let account = solver.account(input);
            match account.got {
                Some(printed) if fault == Answer::WrongFormat && chosen.is_some() => Ok(printed),
                got => {
                    let cause = account.detail.or(got).unwrap_or_else(|| game.show_answer(fault));
                    Err(Error::new(format!("{name} failed at {}: {cause}", case())))
                }
            }
        }
    }
}
