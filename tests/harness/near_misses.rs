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

/// It gathers each `answer` in `all`, and then prints with `ending`.
fn towers_in_javascript(answer: &str, ending: &str) -> Run {
    outside::require("node");
    let text = format!(
        "const lines = require('fs').readFileSync(0, 'utf8').split('\\n');\nconst all = [];\n\
         for (let i = 1; i <= Number(lines[0]); i++) {{\nconst [n, m] = lines[i].split(' ').map(Number);\n\
         const loses = n % 2 == 0 || m == 1;\n{answer};\n}}\n{ending};"
    );
    prove("towers", "a.js", &text)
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
fn node_prints_a_big_integer_with_its_n() {
    towers_in_javascript("console.log(loses ? 2 : 1)", "").exits(0);
    towers_in_javascript("console.log(loses ? 2n : 1n)", "")
        .exits(2)
        .says("printing a number of this type");
}

#[test]
#[ignore = "needs node"]
fn answers_that_are_joined_must_be_all_of_them() {
    let gathering = "all.push(loses ? '2' : '1')";
    towers_in_javascript(gathering, "console.log(all.join('\\n'))").exits(0);
    towers_in_javascript(gathering, "all.pop(); console.log(all.join('\\n'))")
        .exits(2)
        .says("line 8");
}

#[test]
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
