//! The targets that fuzz whowins itself. Each takes any bytes, and panics on a fault.

use std::sync::LazyLock;

use arbitrary::Unstructured;

use super::prover::prover_against_cases;
use crate::catalog::Game;
use crate::check::regressions::Regression;
use crate::games;
use crate::model::{Budget, Input, Source, Syntax};
use crate::problem::judge_io::{lines, read_cases};
use crate::source::{Expression, Formula};
use crate::support::files::digest;
use crate::support::number::{parse_number, parse_range, short};
use crate::support::text::decode;
use crate::task::cluster::shard_file::ShardFile;
use crate::task::fuzz::log::Log;

/// Mutants are read anew, one by one, which is too slow for a long text.
const LONGEST_TEXT_TO_MUTATE: usize = 120;

/// The body of the target of this name.
pub(super) fn named(target: &str) -> Option<fn(&[u8])> {
    Some(match target {
        "numbers" => |bytes| numbers(&decode(bytes)),
        "judge_input" => |bytes| judge_input(&decode(bytes)),
        "formula_bare" => |bytes| formula(Syntax::Bare, &decode(bytes)),
        "formula_c" => |bytes| formula(Syntax::C, &decode(bytes)),
        "formula_cpp" => |bytes| formula(Syntax::Cpp, &decode(bytes)),
        "formula_java" => |bytes| formula(Syntax::Java, &decode(bytes)),
        "formula_rust" => |bytes| formula(Syntax::Rust, &decode(bytes)),
        "expression" => |bytes| expression(&decode(bytes)),
        "game_file" => {
            |bytes| drop(crate::gamefile::parse(&decode(bytes), None, &Budget::unlimited()))
        }
        "stored" => |bytes| stored(&decode(bytes)),
        "induction" => |bytes| _ = super::induction::any(&mut Unstructured::new(bytes)),
        "folds" => |bytes| _ = super::folds::any(&mut Unstructured::new(bytes)),
        "prover" => prover,
        _ => return None,
    })
}

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(games::all);

/// Whatever is accepted reads back the same from the way that reports write it.
fn numbers(text: &str) {
    if let Ok(number) = parse_number(text) {
        assert_eq!(parse_number(&short(number)), Ok(number));
        assert_eq!(parse_range(text), Ok(number.into()..=number.into()));
    }
    let _ = games::parse_moves(text);
    let _ = text.parse::<crate::judge::Shard>();
    for game in GAMES.iter() {
        if let Ok(domain) = game.domain(&text.lines().collect::<Vec<_>>()) {
            assert!(game.full_limits.covers(&domain));
            assert_eq!(game.domain(&game.range_words(&domain)), Ok(domain));
        }
    }
}

/// Whatever is accepted reads back the same from the way that a judge writes it.
fn judge_input(text: &str) {
    let cases = |game: &Game, lines: &[_]| -> Option<Vec<Input>> {
        Some(
            read_cases(game, lines, &Budget::unlimited())
                .ok()?
                .into_iter()
                .map(|(_, case)| case)
                .collect(),
        )
    };
    let all = lines(text);
    let generalised = games::read_stones_file(&all).ok().flatten();
    let generalised = generalised.as_ref().map(|(game, rest)| (game, *rest));
    for (game, given) in GAMES.iter().map(|game| (game, &all[..])).chain(generalised) {
        let Some(read) = cases(game, given) else { continue };
        assert!(read.iter().all(|case| game.full_limits.contains(&case.point())));
        let written = game.layout.write(&read);
        let again = read_cases(game, &lines(&written), &Budget::unlimited())
            .expect("a written file is read");
        assert!(again.iter().map(|(_, case)| case).eq(&read));
    }
}

/// A formula that is accepted can be run, written as SMT-LIB and mutated.
fn formula(syntax: Syntax, text: &str) {
    let is_meant = |game: &&Game| text.contains(&format!("\"{}", game.verdicts.words()[0]));
    let widest = || GAMES.iter().max_by_key(|game| game.parameters.len());
    let game = GAMES.iter().find(is_meant).or_else(widest).expect("a built-in game");
    let source = Source { syntax, ..Source::bare("fuzz", text) };
    let Ok(formula) = Formula::read(&source, game) else { return };
    let solver = formula.solver("fuzz", game.full_limits);
    for input in
        [game.full_limits.low(), game.samples[0].point(), game.full_limits.high()].map(Input::from)
    {
        if solver.answer_one(&input, &Budget::unlimited()).winner().is_none() {
            solver.diagnose(&input, &Budget::unlimited());
        }
    }
    if let Some(regions) = &game.oracle.regions {
        let _ = formula.smt(game, regions, &game.judge_limits);
    }
    if text.len() <= LONGEST_TEXT_TO_MUTATE {
        formula.mutants().for_each(drop);
    }
}

fn expression(text: &str) {
    if let Ok(expression) = Expression::read(text, &["n", "k"]) {
        for values in [[0, 0], [13, -1], [i64::MAX, 2], [i64::MIN, -1]] {
            let _ = expression.evaluate(&values);
        }
    }
}

/// Every file that whowins writes and reads again.
fn stored(text: &str) {
    let _ = Regression::parse(text);
    // No fuzzer guesses a digest, so the text is also tried as the contents under a right one.
    let sealed = serde_json::json!({"format": 1, "digest": digest([text]), "contents": text});
    for text in [text, &sealed.to_string()] {
        let _ = ShardFile::parse(text);
        let _ = Log::parse(text);
    }
}

fn prover(bytes: &[u8]) {
    if let Some(difference) = prover_against_cases(&mut Unstructured::new(bytes)) {
        panic!("the prover differs from running every case: {difference}");
    }
    // Loops take far longer, so they get one input in sixteen.
    if let [0..16, rest @ ..] = bytes
        && let Some(difference) = super::prover::loops_against_cases(&mut Unstructured::new(rest))
    {
        panic!("the prover differs from running every case of a loop: {difference}");
    }
}
