//! Programs that are a step away from one that is proved, where a careless reading would prove them too.

use crate::common::{Folder, ROOT, Run, outside};

fn prove(game: &str, file: &str, text: &str) -> Run {
    let folder = Folder::empty();
    folder.write(file, text);
    folder.run(&format!("check '{game}' {file} --engine prove --for 60s"))
}

fn towers_in_java(members: &str, statements: &str) -> Run {
    outside::require("javac");
    let text = format!(
        "import java.util.*;\npublic class Main {{ {members}\npublic static void main(String[] args) {{\n\
         Scanner in = new Scanner(System.in);\nfor (int t = in.nextInt(); t > 0; t--) {{\n\
         int n = in.nextInt(), m = in.nextInt(), winner = n % 2 == 0 || m == 1 ? 2 : 1;\n{statements}\n}} }} }}"
    );
    prove("towers", "Main.java", &text)
}

/// In a game that prints 1 if `n` is odd, and else 0.
fn parity(layout: &str, file: &str, text: &str) -> Run {
    let folder = Folder::empty();
    let rules = "parameter = [{ name = 'n', limits = '1..10^9' }]\n\
                 [[move]]\nwhen = 'n > 0'\nto = { n = 'n - 1' }";
    let head = "format = 1\nname = 'g'\nverdicts = ['1', '0']";
    let game = folder.write("g.toml", format!("{head}\n{layout}\n{rules}"));
    prove(game.to_str().unwrap(), file, text)
}

#[test]
#[ignore = "needs javac"]
fn java_prints_an_int_as_digits_and_a_char_as_a_letter() {
    towers_in_java("", "System.out.println(winner);").exits(0);
    towers_in_java("", "System.out.println((char) winner);").exits(2).says("line 7");
}

#[test]
#[ignore = "needs javac"]
fn two_boxes_from_a_method_of_ones_own_are_not_compared_by_value() {
    let compared = "System.out.println(same(m) == same(m) ? winner : 3 - winner);";
    towers_in_java("static int same(int x) { Integer y = x; return y; }", compared).exits(0);
    towers_in_java("static Integer same(int x) { return x; }", compared)
        .exits(2)
        .says("two boxed numbers");
}

#[test]
#[ignore = "needs node"]
fn node_prints_a_negative_zero_with_its_sign() {
    outside::require("node");
    let text = "const n = Number(require('fs').readFileSync(0, 'utf8'));\n\
                console.log(n % 2 == 1 ? 1 : -n % 2);";
    parity("input = 'single'", "a.js", text).exits(2).says("printing a number of this type");
}

#[test]
#[ignore = "needs python3"]
fn answers_that_are_joined_must_be_all_of_them_and_on_lines_of_their_own() {
    outside::require("python3");
    let gathering = "all = []\nfor _ in range(int(input())):\n    \
                     all.append('1' if int(input()) % 2 == 1 else '0')";
    for (joined, exit) in [(r"'\n'.join(all)", 0), ("' '.join(all)", 2), (r"'\n'.join(all[1:])", 2)]
    {
        parity("cases = 100000", "a.py", &format!("{gathering}\nprint({joined})")).exits(exit);
    }
}

#[test]
#[ignore = "slow: over a second"]
fn a_pass_that_starts_from_an_item_is_right_only_if_that_is_not_among_its_own() {
    let nim = |first: u32| {
        let text = format!(
            "_Bool wins(int n, int *a) {{ int x = a[0], most = a[0];\n\
             for (int i = {first}; i < n; i++) {{ x ^= a[i]; if (a[i] > most) most = a[i]; }}\n\
             return (x != 0) == (most > 1); }}"
        );
        prove(&format!("{ROOT}/examples/games/last-stone/game.toml"), "a.c", &text)
    };
    nim(1).exits(0);
    nim(0).exits(1).says("WRONG at 1 item");
    nim(2).exits(1).says("WRONG at 2 items");
}
