//! The equivalence proof: a game's independent implementations give the same verdicts.
//!
//! These are the only tests that run the live implementations. A failure prints the smallest wrong
//! input, writes its report to reports/ and keeps the input in proptest-regressions/.

mod known;
#[path = "../../src/support/testing.rs"]
mod outside;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use rayon::prelude::*;
use whowins::equivalence::{Equivalence, Told, agree_on};
use whowins::{Result, games};

fn here() -> Equivalence<'static> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    Equivalence { root, program: env!("CARGO_BIN_EXE_whowins") }
}

/// One test, which stops at the first fault, so that one mistake gives one report.
#[test]
fn the_implementations_agree() -> Result<ExitCode> {
    let told = match here().implementations_agree()? {
        Ok(table) => further_cases()?.map(|_| table),
        reports => reports,
    };
    match told {
        Ok(table) => {
            known::values_and_laws();
            replay_the_fuzzers_inputs();
            // Unlike `println!`, this is shown for a test that passes.
            write!(std::io::stdout(), "\n{table}\n").unwrap();
            Ok(ExitCode::SUCCESS)
        }
        Err(reports) => {
            print!("{reports}");
            Ok(ExitCode::FAILURE)
        }
    }
}

#[test]
fn each_implementation_that_is_listed_as_provable_is_proved() -> Result<ExitCode> {
    let missing = here().missing_proofs()?;
    for why in &missing {
        println!(
            "{why}\nIt may still be right. Rewrite that, or drop `provable` from its line in mod.rs."
        );
    }
    Ok(if missing.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn further_cases() -> Result<Told> {
    let every_height = (games::towers(), vec!["n=1..2".to_owned(), "m=1..10^6".to_owned()]);
    let every_set_of_moves = (1..1u32 << 12).map(|set| {
        let moves: Vec<u64> = (1..=12).filter(|taken| set >> (taken - 1) & 1 == 1).collect();
        (games::stones_with_moves(&moves).unwrap(), vec!["n=0..300".to_owned()])
    });
    let regressions =
        here().regressions_of_variants()?.into_iter().map(|(game, n)| (game, vec![n]));
    let all = Vec::from_iter(regressions.chain([every_height]).chain(every_set_of_moves));
    // Two faults at once would write two reports, so the first is looked for before it is told.
    let first_fault = all.par_iter().find_first(|(game, ranges)| !agree_on(game, ranges));
    first_fault.map_or(Ok(Ok(String::new())), |(game, ranges)| here().tell_fault(game, ranges))
}

fn replay_the_fuzzers_inputs() {
    for game in games::all() {
        let folders =
            ["seeds", "regressions"].map(|it| here().root.join("fuzz").join(it).join(game.name()));
        for file in folders.iter().flat_map(std::fs::read_dir).flatten() {
            whowins::fuzzing::run(game.name(), &std::fs::read(file.unwrap().path()).unwrap());
        }
    }
}
