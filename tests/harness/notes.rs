//! The terminal keeps the notes that change the reader's next step, and the reports keep all.

use crate::common::{Folder, Run};

/// The rules reach only short lists, and no `solution` judges the others.
const GAME: &str = "format = 1\nname = 'g'\nlayout = ['n', 'a']\n\
    parameter = [{ name = 'n', limits = '1..50' }, { name = 'a', length = 'n', limits = '1..10^9' }]\n\
    [[move]]\neach = { i = '0..n - 1', k = 'divisors(a[i])' }\nwhen = 'k < a[i]'\nto = { 'a[i]' = 'k' }";
/// It is right, cannot be read, has a plain `long`, and has a line that no input reaches.
const PROGRAM: &str = "#include <stdio.h>\n#include <unistd.h>\n\
    int main(void) { int t, n; scanf(\"%d\", &t); while (t--) { int x = 0; long a; scanf(\"%d\", &n);\n\
    if (getpid() < 0)\nputs(\"never\");\n\
    while (n--) { int f = 0; scanf(\"%ld\", &a); for (int p = 2; p * p <= a; p++) while (a % p == 0) a /= p, f++;\n\
    x ^= f + (a > 1); }\nputs(x ? \"First\" : \"Second\"); } }";

fn notes_shown(run: &Run) -> Vec<&str> {
    let is_a_note = |line: &&str| line.starts_with("  note ") || line.starts_with("  not judged ");
    run.stdout.lines().filter(is_a_note).collect()
}

#[test]
#[ignore = "slow: a whole search"]
fn a_program_that_agrees_gets_two_notes_and_the_first_is_what_was_not_judged() {
    let folder = Folder::empty();
    folder.write("g.toml", GAME);
    folder.write("a.c", PROGRAM);
    let run =
        folder.run("check g.toml a.c --over a=1..10^5").exits(0).says("Name a fast `solution`");
    let shown = notes_shown(&run);
    assert!(shown.len() == 2 && shown[0].starts_with("  not judged"), "{}", run.stdout);
    assert!(!run.stdout.contains("built with"), "{}", run.stdout);
    let report = run.stdout.split_whitespace().last().unwrap();
    for file in [report.to_owned(), report.replace(".md", ".json"), report.replace(".md", ".html")]
    {
        let text = folder.read(&file);
        for words in ["Name a fast", "64-bit", "no proof", "built with", "slowest run"] {
            assert!(text.contains(words), "no {words:?} in {file}:\n{text}");
        }
    }
}

#[test]
fn a_wrong_program_gets_no_note_on_how_it_was_run() {
    let folder = Folder::empty();
    folder.write("g.toml", GAME);
    folder.write("a.c", PROGRAM.replace("(a > 1)", "1"));
    let run = folder.run("check g.toml a.c --over n=1..2 --over a=1..4").exits(1);
    assert_eq!(notes_shown(&run), [""; 0]);
    assert!(folder.read(run.stdout.split_whitespace().last().unwrap()).contains("built with"));
}
