//! On random formulas, the evaluator gives the values that the compiled code gives.

use std::ops::Range;
use std::process::Command;

use super::{SYNTAXES, names, outcome, seeded, source};
use crate::ir::Scratch;
use crate::ir::{Type, spelled};
use crate::model::Syntax;
use crate::selftest::{random_loops, random_source};
use crate::source::Formula;
use crate::support::testing;

const INPUTS: [[u64; 2]; 10] = [
    [0, 0],
    [1, 2],
    [7, 3],
    [100, 1],
    [127, 31],
    [32_767, 255],
    [16_777_217, 46_341],
    [2_147_483_647, 5],
    [6_004_799_645_614_771, 4_294_967_296],
    [i64::MAX as u64, 63],
];

/// Each prints one line for each `show(call)` that replaces the `@`.
const C_DRIVER: &str = r#"
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
static sigjmp_buf back;
static void trapped(int number) { siglongjmp(back, 1); }
#define show(call) if (sigsetjmp(back, 1)) puts("fault"); else printf("%lld\n", call)
int main(void) {
    struct sigaction action = {0};
    action.sa_handler = trapped;
    sigaction(SIGILL, &action, 0), sigaction(SIGFPE, &action, 0), sigaction(SIGTRAP, &action, 0);
    @
}"#;
const RUST_DRIVER: &str = r#"
fn show(call: &dyn Fn() -> i64) {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)) {
        Ok(value) => println!("{value}"),
        Err(_) => println!("fault"),
    }
}
fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    @
}"#;
const JAVA_DRIVER: &str = r#"
class Main {
    static void show(java.util.function.LongSupplier call) {
        try { System.out.println(call.getAsLong()); }
        catch (ArithmeticException error) { System.out.println("fault"); }
    }
    public static void main(String[] arguments) { @ }
}"#;

struct RandomFormula {
    text: String,
    formula: Formula,
    parameters: [Type; 2],
}

fn case(syntax: Syntax, seed: u32) -> RandomFormula {
    let (name, names) = (format!("case{seed}"), names(&["n", "m"]));
    let text = seeded(seed, |bytes| {
        random_source::function(bytes, syntax, &name, &names.parameters, Type::I64)
    });
    let file = source(syntax, &random_source::in_a_file(syntax, &text).text);
    let formula = Formula::read(&file, &names).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let parameters = [0, 1].map(|at| formula.module.variables[at].declared.unwrap());
    RandomFormula { text, formula, parameters }
}

/// A loop that shows one function's value at every input.
fn calls(syntax: Syntax, seed: u32, case: &RandomFormula) -> String {
    let [n, m] = case.parameters.map(|ty| spelled(ty, syntax));
    match syntax {
        Syntax::Rust => {
            format!("for [n, m] in IN {{ show(&|| case{seed}(n as {n}, m as {m})); }}\n")
        }
        Syntax::Java => {
            format!(
                "for (long[] v : Random.IN) show(() -> Random.case{seed}(({n}) v[0], ({m}) v[1]));\n"
            )
        }
        _ => format!(
            "for (int i = 0; i < {}; i++) show(case{seed}(IN[i][0], IN[i][1]));\n",
            INPUTS.len()
        ),
    }
}

fn program(syntax: Syntax, cases: &[(u32, RandomFormula)]) -> String {
    let braced = INPUTS.map(|[n, m]| format!("{{{n}L, {m}L}}")).join(", ");
    let (driver, inputs) = match syntax {
        Syntax::Rust => {
            (RUST_DRIVER, format!("const IN: [[u64; 2]; {}] = {INPUTS:?};", INPUTS.len()))
        }
        Syntax::Java => (JAVA_DRIVER, format!("static long[][] IN = {{{braced}}};")),
        _ => (C_DRIVER, format!("long long IN[][2] = {{{braced}}};")),
    };
    let functions: String = cases.iter().map(|(_, case)| case.text.as_str()).collect();
    let calls: String = cases.iter().map(|(seed, case)| calls(syntax, *seed, case)).collect();
    random_source::in_a_file(syntax, &(functions + &inputs)).text.to_string()
        + &driver.replace('@', &calls)
}

fn compiled_answers(syntax: Syntax, program: &str) -> Vec<String> {
    let traps = "-w -ffp-contract=off -fsanitize=undefined,float-cast-overflow \
                 -fsanitize-undefined-trap-on-error -o main -lm";
    let (compiler, file, flags, run) = match syntax {
        Syntax::Rust => ("rustc", "main.rs", "--cap-lints allow -C overflow-checks", "./main"),
        Syntax::Java => ("javac", "Main.java", "-J-XX:TieredStopAtLevel=1", "java Main"),
        Syntax::Cpp => ("g++", "main.cpp", traps, "./main"),
        _ => ("gcc", "main.c", traps, "./main"),
    };
    let standard = if syntax == Syntax::Cpp { "-std=gnu++20" } else { "" };
    output_of(compiler, file, program, &format!("{compiler} {file} {flags} {standard} && {run}"))
}

/// The lines that a script prints, in a folder that holds the file.
fn output_of(tool: &str, file: &str, text: &str, script: &str) -> Vec<String> {
    testing::require(tool);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    let output = Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

fn compare_loops(syntax: Syntax, seeds: Range<u32>) {
    const PILES: [u64; 5] = [0, 1, 6, 37, 500];
    let (mut all, mut calls, mut ours) = (String::new(), String::new(), Vec::new());
    for seed in seeds {
        let name = format!("case{seed}");
        let text = seeded(seed, |bytes| random_loops::functions(bytes, syntax, &name, false));
        let formula = Formula::read(&random_loops::in_a_file(syntax, &name, &text), &names(&["n"]));
        let formula = formula.unwrap_or_else(|error| panic!("{error}\n{text}"));
        for n in PILES {
            // Faults are compared on the formulas without loops.
            let Ok(value) = outcome(&formula, &[n]).parse::<i128>() else { continue };
            ours.push((value.to_string(), n, text.clone()));
            calls += &match syntax {
                Syntax::Python => format!("print({name}({n}))\n"),
                Syntax::JavaScript => format!("console.log(`${{{name}({n})}}`);\n"),
                Syntax::Rust => format!("show(&|| {name}({n}));\n"),
                Syntax::Java => format!("show(() -> Random.{name}({n}));\n"),
                _ => format!("show((long long) {name}({n}));\n"),
            };
        }
        all += &text;
    }
    let all = random_loops::in_a_file(syntax, "", &all).text.to_string();
    let theirs = match syntax {
        Syntax::Python => output_of("python3", "main.py", &(all + &calls), "python3 main.py"),
        Syntax::JavaScript => output_of("node", "main.js", &(all + &calls), "node main.js"),
        Syntax::Rust => compiled_answers(syntax, &(all + &RUST_DRIVER.replace('@', &calls))),
        Syntax::Java => compiled_answers(syntax, &(all + &JAVA_DRIVER.replace('@', &calls))),
        _ => compiled_answers(syntax, &(all + &C_DRIVER.replace('@', &calls))),
    };
    assert!(ours.len() > 50 && ours.len() == theirs.len(), "{} values", ours.len());
    for ((ours, n, text), theirs) in ours.iter().zip(&theirs) {
        assert_eq!(ours, theirs, "at {n}:\n{text}");
    }
}

#[test]
fn loops_in_c_equal_gcc() {
    compare_loops(Syntax::C, 0..20);
}

#[test]
#[ignore = "needs g++, javac, python3 and node"]
fn loops_in_every_language_equal_their_compilers() {
    random_loops::LANGUAGES
        .into_iter()
        .zip(1..)
        .for_each(|(it, at)| compare_loops(it, at * 100..at * 100 + 60));
}

fn compare(syntax: Syntax, seeds: Range<u32>) {
    let cases: Vec<(u32, RandomFormula)> = seeds.map(|seed| (seed, case(syntax, seed))).collect();
    let answers = compiled_answers(syntax, &program(syntax, &cases));
    assert_eq!(answers.len(), cases.len() * INPUTS.len());
    let (mut values, mut faults, mut unconfirmed) = (0, 0, 0);
    let runs = cases.iter().flat_map(|(_, case)| INPUTS.map(|input| (case, input)));
    for ((case, input), compiled) in runs.zip(&answers) {
        if !(0..2).all(|at| case.parameters[at].holds(input[at].into())) {
            continue;
        }
        match (outcome(&case.formula, &input).as_str(), compiled.as_str(), syntax) {
            ("overflow" | "crash", "fault", _) => faults += 1,
            // gcc drops or rewrites some arithmetic before it checks.
            ("overflow" | "crash", _, Syntax::C | Syntax::Cpp) => unconfirmed += 1,
            (ours, compiled, _) => {
                assert_eq!(ours, compiled, "at {input:?}:\n{}", case.text);
                values += 1;
            }
        }
    }
    let counts = format!("{values} values, {faults} faults, {unconfirmed} unconfirmed");
    assert!(values > answers.len() / 4 && faults > unconfirmed, "{counts}");
    println!("{syntax:?}: {counts}");
}

#[test]
fn c_equals_gcc() {
    compare(Syntax::C, 0..150);
}

#[test]
#[ignore = "needs g++"]
fn cpp_equals_gxx() {
    compare(Syntax::Cpp, 0..100);
}

#[test]
#[ignore = "needs javac"]
fn java_equals_javac() {
    compare(Syntax::Java, 0..150);
}

#[test]
fn rust_equals_rustc() {
    compare(Syntax::Rust, 0..100);
}

/// The translation is compiled with traps, so it must also be free of undefined behaviour.
#[test]
#[ignore = "slow: builds many programs"]
fn formulas_of_every_language_translate_to_c() {
    let names = names(&["n", "m"]);
    let (mut functions, mut calls, mut expected) = (String::new(), String::new(), Vec::new());
    for (seed, syntax) in (0..100).zip(SYNTAXES.into_iter().cycle()) {
        let source = seeded(seed, |bytes| random_source::source(bytes, syntax, &names));
        let formula = Formula::read(&source, &names).unwrap();
        functions += &formula.in_c().replace("verdict(", &format!("case{seed}("));
        for input @ [n, m] in INPUTS {
            calls += &format!("show((long long)case{seed}((unsigned long long[]){{{n}, {m}}}));\n");
            let winner = formula.ssa().answer(&input[..], &mut Scratch::default()).winner();
            expected.push((
                winner.map_or(2, |winner| winner as u8),
                input,
                source.text.to_string(),
            ));
        }
    }
    let program = random_source::in_a_file(Syntax::C, &functions).text.to_string()
        + &C_DRIVER.replace('@', &calls);
    let answers = compiled_answers(Syntax::C, &program);
    assert_eq!(answers.len(), expected.len());
    for (answer, (expected, input, text)) in answers.iter().zip(expected) {
        assert_eq!(*answer, expected.to_string(), "at {input:?}:\n{text}");
    }
}

#[test]
#[ignore = "slow: compiles 6,000 formulas"]
fn many_more_formulas_equal_their_compilers() {
    for syntax in [Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Rust] {
        for batch in 1..4 {
            compare(syntax, batch * 500..(batch + 1) * 500);
        }
    }
}
