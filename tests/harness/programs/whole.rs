//! A file that may be a whole program is run as one, and a result about a function says so.

use super::desk::{BRICK_BODY, Desk, check};
use super::warm::BRICK_JS;

const FEW: &str = "--over n=1..12";
const WINNER_PY: &str = "def winner(n, i=1):
    return winner(n - 3 * i, i + 1) if n > 3 * i else 'Patlu' if n <= i else 'Motu'
";

#[test]
#[ignore = "needs python3 and node"]
fn input_may_be_read_inside_a_string_or_by_any_other_name() {
    for main in [
        "print(f'It is {winner(int(input()))}')",
        "print('It is', winner(int(next(iter(input, '')))))",
    ] {
        check("brick", FEW, "a.py", &format!("{WINNER_PY}{main}\n"), |it| {
            it.fails("wrong-format", "1")
        });
    }
    for read in [r#"require("fs").readFileSync(0)"#, r#"require("fs")["readFile" + "Sync"](0)"#] {
        let text = format!("{BRICK_JS}\nconsole.log(`${{winner(+{read})}}`);");
        let result = Desk::with("a.js", text).check("brick", FEW).agrees().result;
        assert!(result["function"].is_null());
    }
}

#[test]
fn a_main_that_reads_through_a_header_is_run() {
    let text = format!(
        "#include \"fast.h\"\nconst char *winner(int n) {BRICK_BODY}\
         int main(void) {{ puts(winner(next() + 1)); }}"
    );
    let desk = Desk::with("a.c", text);
    desk.folder.write(
        "fast.h",
        "#include <stdio.h>\nint next(void) { int n; scanf(\"%d\", &n); return n; }",
    );
    desk.check("brick", FEW).fails("wrong-verdict", "1");
}

#[test]
#[ignore = "slow: builds Rust"]
fn an_import_from_its_own_crate_hides_neither_a_main_nor_a_function() {
    let function = "use crate::rules::PERIOD;\nmod rules { pub const PERIOD: u64 = 7; }
        fn wins(n: u64) -> bool { n % PERIOD > 1 }\n";
    let main = r#"fn main() { for line in std::io::stdin().lines().skip(1) {
        println!("{}", if wins(line.unwrap().parse().unwrap()) { "Second" } else { "First" }); } }"#;
    check("stones", "", "a.rs", &format!("{function}{main}"), |it| it.has("wrong", "100"));
    check("stones", "", "a.rs", function, |it| it.agrees().has("function", "wins"));
}

#[test]
#[ignore = "slow: builds each file twice"]
fn a_result_about_a_function_alone_says_so_in_its_first_line() {
    for main in ["puts(winner(13));", r#"FILE *file = fopen("n.txt", "r"); return getc(file);"#] {
        let text = format!(
            "#include <stdio.h>\nconst char *winner(int n) {BRICK_BODY}int main(void) {{ {main} }}"
        );
        let desk = Desk::with("a.c", text);
        desk.run(&format!("check brick a.c {FEW} --shard 1/1")).exits(0);
        for line in [&format!("check brick a.c {FEW}"), "merge reports"] {
            let stdout = desk.run(line).exits(0).stdout;
            assert!(
                stdout.lines().next().unwrap().contains("only the function winner"),
                "{stdout}"
            );
        }
    }
}
