//! The command line: one file a subcommand.

mod arguments;
mod candidates;
mod check;
mod diff;
mod duel;
mod explain;
mod explore;
mod fuzz;
mod list;
mod merge;
mod mutate;
mod output;
mod output_file;
mod programs;
mod reading;
mod slurm;
mod solve;
mod testset;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::model::Budget;
use crate::report::Status;
use crate::support::text::printable;

const AFTER_HELP: &str = "\
With no command, checks every built-in game.

Exit codes:
  0  no discrepancy
  1  a discrepancy
  2  bad arguments or input, or a candidate that does not build
  3  undecided: no discrepancy, but a doubt is left, or less was covered than was required";

/// Proves a solution to a "who wins?" problem right, or names its smallest wrong input
#[derive(Parser)]
#[command(name = "whowins", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::ListArguments),
    Solve(solve::SolveArguments),
    Explain(explain::ExplainArguments),
    Check(check::CheckArguments),
    Diff(diff::DiffArguments),
    Mutate(mutate::MutateArguments),
    Fuzz(fuzz::FuzzArguments),
    Tests(testset::TestsetArguments),
    Explore(explore::ExploreArguments),
    Merge(merge::MergeArguments),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  whowins completions bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // A write past `ulimit -f` then fails like any other, and is reported.
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let (matches, budget) = (parse(), &Budget::unlimited());
    let ended = Cli::from_arg_matches(&matches)
        .map_err(Into::into)
        .and_then(|cli| run(cli.command, &matches, budget));
    if let Err(error) = &ended {
        output::fail_junit(&matches, error);
    }
    if budget.is_interrupted() {
        output::warn("interrupted");
    }
    match ended {
        // Solvers stop answering on Ctrl-C, and what then goes wrong is no fault of the input.
        Err(_) if budget.is_interrupted() => ExitCode::from(3),
        Ok(Status::Good) => ExitCode::SUCCESS,
        Ok(Status::Bad) => ExitCode::from(1),
        Ok(Status::Undecided) => ExitCode::from(3),
        Err(error) => {
            output::warn(&format!("error: {}", printable(&format!("{error:#}"))));
            ExitCode::from(2)
        }
    }
}

/// `whowins` with nothing, or with only the options of `check`, is `whowins check`.
fn parse() -> ArgMatches {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_own = |word: &str| matches!(word, "-h" | "--help" | "-V" | "--version");
    let second = words.get(1).map(|word| word.to_string_lossy());
    if second.is_none_or(|word| word.starts_with('-') && !is_own(&word)) {
        words.insert(words.len().min(1), "check".into());
    }
    Cli::command().get_matches_from(words)
}

fn run(command: Command, matches: &ArgMatches, budget: &Budget) -> Result<Status> {
    if !matches!(command, Command::Solve(_) | Command::Explain(_)) {
        stop_gently_on_a_signal(budget)?;
    }
    match command {
        Command::List(arguments) => list::run(&arguments, budget),
        Command::Solve(arguments) => solve::run(&arguments, budget),
        Command::Explain(arguments) => explain::run(&arguments, budget),
        Command::Check(arguments) => check::run(&arguments, budget),
        Command::Diff(arguments) => diff::run(
            &arguments,
            matches.subcommand_matches("diff").expect("it was parsed"),
            budget,
        ),
        Command::Mutate(arguments) => mutate::run(&arguments, budget),
        Command::Fuzz(arguments) => fuzz::run(&arguments, budget),
        Command::Tests(arguments) => testset::run(&arguments, budget),
        Command::Explore(arguments) => explore::run(&arguments, budget),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "whowins", &mut script);
            output::say(&String::from_utf8_lossy(&script))?;
            Ok(Status::Good)
        }
    }
}

/// The first Ctrl-C ends the run with its report so far; a third ends it at once.
fn stop_gently_on_a_signal(budget: &Budget) -> Result<()> {
    let (budget, mut signals) = (budget.clone(), 0);
    // SAFETY: ignoring a signal runs no code.
    let ignore_hang_ups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let is_under_nohup = ignore_hang_ups() == libc::SIG_IGN;
    ctrlc::set_handler(move || {
        budget.interrupt();
        // A terminal and a wrapper such as `timeout` may each pass on the same one.
        signals += 1;
        if signals == 3 {
            std::process::exit(130);
        }
    })?;
    if is_under_nohup {
        ignore_hang_ups();
    }
    Ok(())
}
