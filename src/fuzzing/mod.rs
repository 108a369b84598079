//! What the fuzz targets call. Each takes any bytes, and panics on a fault.

mod stones;

use std::sync::LazyLock;

use arbitrary::Unstructured;

use crate::engine::fuzz::differential::{beyond_reach, probe};
use crate::engine::fuzz::find::attempt;
use crate::engine::fuzz::log::Log;
use crate::engine::prove::crosscheck::prover_against_cases;
use crate::engine::regressions::Regression;
use crate::formula::{Expression, Formula};
use crate::game::files::digest;
use crate::game::judge_io::{lines, read_cases};
use crate::game::number::{parse_number, parse_range, short};
use crate::game::text::decode;
use crate::game::{Game, Input, Source, Syntax};
use crate::games;
use crate::report::shard_file::ShardFile;

/// Mutants are read anew, one by one, which is too slow for a long text.
const LONGEST_TEXT_TO_MUTATE: usize = 120;

/// Runs one input of the target that has this name in `fuzz/fuzz_targets`.
pub fn run(target: &str, bytes: &[u8]) {
    if let Some(game) = built_in(target) {
        let probe = if target == "stones" { stones::probe } else { probe };
        return attempt(bytes, &|bytes| probe(game, bytes));
    }
    let check: fn(&[u8]) = match target {
        "numbers" => |bytes| numbers(&decode(bytes)),
        "judge_input" => |bytes| judge_input(&decode(bytes)),
        "formula_bare" => |bytes| formula(Syntax::Bare, &decode(bytes)),
        "formula_c" => |bytes| formula(Syntax::C, &decode(bytes)),
        "formula_cpp" => |bytes| formula(Syntax::Cpp, &decode(bytes)),
        "formula_java" => |bytes| formula(Syntax::Java, &decode(bytes)),
        "formula_rust" => |bytes| formula(Syntax::Rust, &decode(bytes)),
        "expression" => |bytes| expression(&decode(bytes)),
        "game_file" => |bytes| drop(games::custom::parse(&decode(bytes), None)),
        "stored" => |bytes| stored(&decode(bytes)),
        "prover" => prover,
        _ => panic!("there is no fuzz target {target}"),
    };
    attempt(bytes, &|bytes| {
        check(bytes);
        None
    });
}

/// The game whose differential target has this name.
pub(crate) fn built_in(name: &str) -> Option<&'static Game> {
    static GAMES: LazyLock<Vec<Game>> = LazyLock::new(games::all);
    GAMES.iter().find(|game| game.name == name)
}

/// What the differential target of this name never tries.
pub(crate) fn game_limits(target: &str) -> Option<Vec<String>> {
    let game = built_in(target)?;
    let entries = game.implementations.iter();
    let limits = entries.filter_map(|entry| beyond_reach(game, &*entry.solver, &game.full_limits));
    Some(limits.chain((target == "stones").then(stones::limit)).collect())
}

fn all_games() -> [&'static Game; 3] {
    ["brick", "stones", "towers"].map(|name| built_in(name).expect("a built-in game"))
}

/// Whatever is accepted reads back the same from the way that reports write it.
fn numbers(text: &str) {
    if let Ok(number) = parse_number(text) {
        assert_eq!(parse_number(&short(number)), Ok(number));
        assert_eq!(parse_range(text), Ok(number..=number));
    }
    let _ = games::parse_moves(text);
    let _ = text.parse::<crate::judge::Shard>();
    for game in all_games() {
        if let Ok(domain) = game.domain(&text.lines().collect::<Vec<_>>()) {
            assert!(game.full_limits.covers(&domain));
            assert_eq!(game.domain(&game.range_words(&domain)), Ok(domain));
        }
    }
}

/// Whatever is accepted reads back the same from the way that a judge writes it.
fn judge_input(text: &str) {
    let cases = |game: &Game, lines: &[_]| -> Option<Vec<Input>> {
        Some(read_cases(game, lines).ok()?.into_iter().map(|(_, case)| case).collect())
    };
    let all = lines(text);
    let generalised = games::read_stones_file(&all).ok().flatten();
    let generalised = generalised.as_ref().map(|(game, rest)| (game, *rest));
    for (game, given) in all_games().map(|game| (game, &all[..])).into_iter().chain(generalised) {
        let Some(read) = cases(game, given) else { continue };
        assert!(read.iter().all(|case| game.full_limits.contains(case)));
        let written = game.layout.write(&read);
        let again = read_cases(game, &lines(&written)).expect("a written file is read");
        assert!(again.iter().map(|(_, case)| case).eq(&read));
    }
}

/// A formula that is accepted can be run, written as SMT-LIB and mutated.
fn formula(syntax: Syntax, text: &str) {
    let [brick, stones, towers] = all_games();
    let is_meant = |game: &&Game| text.contains(&game.verdicts[0]);
    let game = [brick, stones].into_iter().find(is_meant).unwrap_or(towers);
    let source = Source { syntax, ..Source::bare("fuzz", text) };
    let Ok(formula) = Formula::read(&source, game) else { return };
    let solver = formula.solver("fuzz", game.full_limits);
    for input in [game.full_limits.low(), game.samples[0], game.full_limits.high()] {
        if solver.answer_one(&input).winner().is_none() {
            solver.account(&input);
        }
    }
    if let Some(regions) = &game.regions {
        let _ = formula.smt(game, regions, &game.judge_limits);
    }
    if text.len() <= LONGEST_TEXT_TO_MUTATE {
        formula.mutants();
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
}
