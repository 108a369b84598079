//! A function with no main gets a driver.

use crate::desk::{BRICK_BODY, Desk, brick_c, check};

const SMALL: &str = "--over n=1..20 --over m=1..20";

#[test]
#[ignore = "slow: searches the judge's limits three times"]
fn the_three_towers_loops_are_caught_on_the_judges_limits() {
    for per_tower in [
        "while (height % 2 == 0) { height /= 2; turn = 3 - turn; } turn = 3 - turn;",
        "while (height % 2 == 0) height /= 2; turn = 3 - turn;",
        "turn = 3 - turn;",
    ] {
        let text = format!(
            "int towerBreakers(int n, int m) {{
                vector<int> towers(n, m);
                int turn = 1;
                for (int &height : towers) if (height > 2) {{ {per_tower} }}
                return 3 - turn;
            }}"
        );
        let Some(desk) = Desk::with("loop.cpp", text) else { return };
        desk.run("check towers loop.cpp").exits(1).says("n = 1, m = 2: expected 1, got 2");
    }
}

#[test]
fn a_function_in_the_formula_subset_is_proved_or_refuted() {
    let right = "int towerBreakers(int n, int m) { return n % 2 == 0 || m == 1 ? 2 : 1; }";
    check("towers", "", "a.c", right, |it| it.agrees().has("evidence", "proved"));
    check("towers", "", "a.c", &right.replace("m == 1", "m == 1 || m == 765432"), |it| {
        it.fails("wrong-verdict", "1 765432").has("wrong", "500000")
    });
}

#[test]
fn an_authors_own_trial_calls_are_ignored() {
    let python = "def towerBreakers(n, m):\n    return 1 if n % 2 and m > 1 else 2\n\nprint(towerBreakers(2, 2))\n";
    let script =
        "const towerBreakers = (n, m) => n % 2 && m > 1 ? 1 : 2\nconsole.log(towerBreakers(2, 2))";
    let c = r#"int towerBreakers(int n, int m) { return n % 2 && m > 1 ? 1 : 2; }
        int main() { printf("%d\n", towerBreakers(2, 2)); }"#;
    for (file, text) in [("a.py", python), ("a.js", script), ("a.c", c)] {
        check("towers", &format!("{SMALL} --engine sweep"), file, text, |it| {
            it.agrees().says("called `towerBreakers`").stayed_warm()
        });
    }
}

#[test]
#[ignore = "slow: builds in every language"]
fn a_wrong_function_is_caught_however_it_is_written() {
    let choice = r#"n % 7 < 2 || n == 45 ? "Second" : "First""#;
    for (file, text) in [
        ("a.c", format!("char *gameOfStones(int n) {{ return {choice}; }}")),
        ("a.c", format!("void gameOfStones(int n) {{ puts({choice}); }}")),
        ("a.cpp", format!("#define int long long\nstring gameOfStones(int n) {{ return {choice}; }}")),
        ("a.cpp", "class Solution { public: bool canWin(int n) { return n % 7 > 1 && n != 45; } };".into()),
        ("a.java", format!("public static String gameOfStones(int n) {{ return {choice}; }}")),
        ("a.java", format!("package a.b; class Result {{ String gameOfStones(long n) {{ return {choice}; }} }}")),
        ("a.js", format!("export function gameOfStones(n) {{ return {choice}; }}")),
        ("a.py", "class Solution:\n  def canWin(self, n: int) -> bool:\n    return n % 7 > 1 and n != 45".into()),
        ("a.rs", r#"fn game_of_stones(n: i32) -> &'static str { if n % 7 < 2 || n == 45 { "Second" } else { "First" } }
            fn main() { println!("{}", game_of_stones(3)); }"#.into()),
    ] {
        check("stones", "--engine sweep", file, &text, |it| it.fails("wrong-verdict", "45").has("wrong", "1"));
    }
}

#[test]
fn a_main_that_reads_input_is_checked_unless_a_function_is_asked_for() {
    let Some(desk) = Desk::with("a.c", brick_c("puts(winner(n + 1));")) else { return };
    desk.check("brick", "--over n=1..20").fails("wrong-verdict", "1");
    desk.check("brick", "--over n=1..20 --function winner").agrees();
    desk.run("check brick a.c --function loser")
        .exits(2)
        .says("no function `loser` that takes (n)");
}

#[test]
fn a_choice_among_functions_is_left_to_the_user() {
    let text = format!("const char *slow(int n) {BRICK_BODY} const char *fast(int n) {BRICK_BODY}");
    let Some(desk) = Desk::with("a.c", text) else { return };
    desk.run("check brick a.c").exits(2).says("slow, fast").says("--function");
}

#[test]
fn a_function_that_is_defined_twice_is_not_guessed_at() {
    let text =
        "bool gameOfStones(int n) { return 0; }\nbool gameOfStones(long n) { return n % 7 > 1; }";
    let Some(desk) = Desk::with("a.cpp", text) else { return };
    desk.run("check stones a.cpp").exits(2).says("`gameOfStones` is defined twice");
}

#[test]
fn a_function_may_return_the_winners_number() {
    let text = "int winner(int n) { return n % 7 > 1 ? 1 : 2; }";
    check("stones", "", "a.c", text, |it| it.agrees().has("evidence", "proved"));
}
