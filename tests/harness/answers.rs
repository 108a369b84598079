//! Endless play, several right answers, and output that is compared by its tokens.

use std::fs::File;
use std::process::Command;

use crate::common::{Folder, ROOT, Run, outside, python_game};

const RING_SIZES: usize = 24;
const RING: &str =
    "parameter = [{ name = 'm', limits = '1..24' }, { name = 'n', limits = '0..23' }]";
const RING_MOVES: &str = "[[move]]\nwhen = 'n % 7 != 0'\n\
    each = { k = ['n * n + 3', 'n - 1', '2 * n'] }\nto = { n = 'k % m' }";
const RING_RULES: &str = "def start(m, n): return m, n\ndef moves(p):\n    m, n = p\n    \
    return [(m, k % m) for k in (n * n + 3, n - 1, 2 * n) if n % 7]\n";

/// A game file `g.toml` with these keys.
fn game(keys: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("g.toml", format!("format = 1\nname = 'g'\n{keys}\n"));
    folder
}

/// For each position of the ring: whether the mover wins and in how many moves, unless it is drawn.
/// It looks one move further each time, and no win is longer than there are positions.
fn ring_fates(m: usize, at_the_end: impl Fn(usize) -> Option<bool>) -> Vec<Option<(bool, usize)>> {
    let mut fates: Vec<Option<(bool, usize)>> = vec![None; RING_SIZES];
    for depth in 0..=RING_SIZES {
        let deeper = |n: usize| {
            if n.is_multiple_of(7) {
                return at_the_end(n).map(|wins| (wins, 0));
            }
            let next = [n * n + 3, n - 1, 2 * n].map(|k| fates[k % m].map(|(wins, _)| wins));
            let is_won = next.contains(&Some(false));
            fates[n].or((is_won || next == [Some(true); 3]).then_some((is_won, depth)))
        };
        fates = (0..RING_SIZES).map(deeper).collect();
    }
    fates
}

/// Both methods must give every verdict, and the longest plays must be told at their length.
fn assert_solves_the_ring(folder: &Folder, at_the_end: fn(usize) -> Option<bool>) {
    let of_size = |m| ring_fates(m, at_the_end).into_iter().enumerate().map(move |it| (m, it));
    let mut cases = Vec::from_iter((1..=RING_SIZES).flat_map(of_size));
    let (mut input, mut expected) = (format!("{}\n", cases.len()), String::new());
    for (m, (n, fate)) in &cases {
        input += &format!("{m} {n}\n");
        expected += fate.map_or("Draw\n", |(wins, _)| if wins { "First\n" } else { "Second\n" });
    }
    assert!(["First", "Second", "Draw"].iter().all(|word| expected.contains(word)));
    folder.write("in.txt", input);
    for method in ["retrograde", "fixpoint"] {
        let run = folder.run(&format!("solve g.toml in.txt --with {method}")).exits(0);
        assert_eq!(run.stdout, expected, "{method}");
    }
    cases.sort_by_key(|(_, (_, fate))| fate.map(|(_, length)| length));
    for (m, (n, fate)) in cases.iter().rev().take(3) {
        let told = folder.run(&format!("explain g.toml m={m} n={n}")).exits(0).says("has no move");
        assert_eq!(told.stdout.matches(" player ").count() - 1, fate.unwrap().1, "{}", told.stdout);
    }
}

#[test]
fn written_moves_that_loop_are_solved_in_normal_and_in_misere_play() {
    let ring = |play| game(&format!("endless = 'draw'\ncases = 999\n{play}\n{RING}\n{RING_MOVES}"));
    assert_solves_the_ring(&ring(""), |_| Some(false));
    assert_solves_the_ring(&ring("play = 'misere'"), |_| Some(true));
}

#[test]
#[ignore = "needs python3"]
fn python_rules_that_loop_are_solved_with_any_end() {
    let keys = format!("endless = 'draw'\ncases = 999\n{RING}");
    assert_solves_the_ring(&python_game(&keys, RING_RULES), |_| Some(false));
    let misere = python_game(&format!("play = 'misere'\n{keys}"), RING_RULES);
    assert_solves_the_ring(&misere, |_| Some(true));
    let end = "from whowins import *\ndef end(p): return [LOSE, WIN, DRAW, LOSE][p[1] // 7]";
    let folder = python_game(&keys, format!("{RING_RULES}{end}"));
    assert_solves_the_ring(&folder, |n| [Some(false), Some(true), None, Some(false)][n / 7]);
    folder.run("explain g.toml m=24 n=14").says("has no move, and it is a draw");
}

/// Whoever does not like a pile of two or more may pass.
const PASSING: &str = "parameter = [{ name = 'n', limits = '0..50' }]\n\
    [[move]]\nwhen = 'n > 1'\nto = { n = 'n' }\n[[move]]\nwhen = 'n > 0'\nto = { n = 'n - 1' }";

#[test]
fn a_program_that_takes_a_draw_for_a_loss_is_told_that_play_goes_on() {
    let folder = game(&format!("endless = 'draw'\ninput = 'single'\n{PASSING}"));
    let check = |otherwise| {
        let script =
            format!("read n; case $n in 0) echo Second;; 1) echo First;; *) {otherwise};; esac");
        folder.run(&format!("check g.toml --over n=0..9 --command '{script}'"))
    };
    check("echo Draw").exits(0).says("all 10 inputs");
    check("echo Second").exits(1).says("n = 2: expected Draw, got Second").says("goes on for ever");
    folder.run("explain g.toml n=2").exits(0).says("and so on for ever");
    folder.run("explore g.toml").exits(2).says("explore needs two verdicts");
}

#[test]
fn moves_on_a_list_may_loop() {
    // A move takes a lone coin, or passes a coin on from a larger pile to any other.
    let folder = game(
        "endless = 'draw'\nlayout = ['n', 'a']\n\
         parameter = [{ name = 'n', limits = '1..3' }, { name = 'a', length = 'n', limits = '0..3' }]\n\
         [[move]]\neach = { i = '0..n - 1' }\nwhen = 'a[i] == 1'\nto = { 'a[i]' = '0' }\n\
         [[move]]\neach = { i = '0..n - 1', j = '0..n - 1' }\nwhen = 'i != j && a[i] > 1'\n\
         to = { 'a[i]' = 'a[i] - 1', 'a[j]' = 'a[j] + 1' }",
    );
    folder.write("in.txt", "4\n2\n1 1\n2\n2 0\n2\n2 2\n1\n3\n");
    // From 2 2 the mover leaves 1 3, and the other takes the lone coin, to leave 0 3. Then come
    // 1 2, and 0 2, which wins for its mover. So 1 2 is passed back and forth as 2 1.
    folder.run("solve g.toml in.txt").exits(0).says("Second\nFirst\nDraw\nSecond\n");
    folder.run("check g.toml").exits(0).says("2 of 2 implementations agree");
}

#[test]
fn what_cannot_go_with_endless_play_is_refused() {
    let pile = "parameter = [{ name = 'n', limits = '0..9' }]";
    let heaps = "parameter = [{ name = 's', length = '2', limits = '0..9' }]\nsum = { h = 's' }";
    for (keys, message) in [
        (PASSING.to_owned(), "if play may go on for ever, add `endless = \"draw\"`"),
        (format!("endless = true\n{PASSING}"), "line 3: `endless` must be \"draw\""),
        (
            format!("endless = 'draw'\nverdicts = ['A', 'B']\n{PASSING}"),
            "drawn at n = 2, but `verdicts` has no third word",
        ),
        (
            format!("endless = 'draw'\n{pile}\n[[move]]\nsplit = 'n'"),
            "line 6: `split` cannot go with `endless`",
        ),
        (
            format!("endless = 'draw'\n{heaps}\n[[move]]\nto = {{ h = 'h' }}"),
            "line 5: `sum` cannot go with `endless`",
        ),
        (
            format!("endless = 'draw'\nplay = 'score'\nrules = 'r.py'\n{pile}"),
            "line 3: `endless` must be left out of score play",
        ),
        (format!("endless = 'draw'\nreference = 'r.c'\n{pile}"), "line 3: `endless` must be left"),
    ] {
        game(&keys).run("check g.toml").exits(2).says(message);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_rules_are_told_of_the_key_and_of_what_it_rules_out() {
    let pile = "parameter = [{ name = 'n', limits = '0..9' }]";
    let passing = "def start(n): return n\ndef moves(n): return [n]";
    let summing = "from whowins import Sum\ndef start(n): return Sum([n])\ndef moves(n): return []";
    for (keys, rules, message) in [
        ("", passing, "add `endless = \"draw\"`"),
        ("endless = 'draw'\nverdicts = ['A', 'B']", passing, "`verdicts` has no third word"),
        ("endless = 'draw'", summing, "r.py: line 2: `Sum` cannot go with `endless`"),
    ] {
        python_game(&format!("{keys}\n{pile}"), rules).run("check g.toml").exits(2).says(message);
    }
    let folder = python_game(&format!("endless = 'draw'\n{pile}"), passing);
    folder.run("explain g.toml n=3").exits(0).says("and so on for ever");
}

/// Any amount from 1 to 3 that leaves a multiple of 4 wins, and so does that amount plus 4.
const TAKING: &str = "from whowins import LOSE\ndef start(n): return n\n\
    def moves(n): return [n - k for k in (1, 2, 3, 5, 6, 7) if k <= n]\n\
    def answer(solve, n):\n    \
    return next((f'take {n - left}' for left in moves(n) if solve(left) == LOSE), 'lose')\n";
const ACCEPTS: &str = "def accepts(solve, line, n):\n    \
    if line == 'lose': return solve(n) == LOSE\n    \
    word, amount = line.split()\n    \
    return word == 'take' and n - int(amount) in moves(n) and solve(n - int(amount)) == LOSE\n";
const LARGEST_MOVE: &str = "f'take {n % 4 + 4 * (n > 4)}' if n % 4 else 'lose'";

fn taking(keys: &str, limits: &str, accepts: &str) -> Folder {
    let pile = format!("parameter = [{{ name = 'n', limits = '{limits}' }}]");
    python_game(&format!("answer = 'text'\n{keys}\n{pile}"), format!("{TAKING}{accepts}"))
}

/// A program that prints this for each `n` of a counted file, and then `end`.
fn printing(answer: &str, end: &str) -> String {
    format!(
        "for _ in range(int(input())):\n    n = int(input())\n    print({answer}, end='{end}')\n"
    )
}

fn check_printing(folder: &Folder, answer: &str, end: &str) -> Run {
    folder.write("p.py", printing(answer, end));
    folder.run("check g.toml p.py")
}

#[test]
#[ignore = "needs python3"]
fn any_line_that_the_rules_accept_agrees_and_no_other() {
    let folder =
        taking("cases = 5\nsamples = [{ input = '5', answer = 'take 5' }]", "0..20", ACCEPTS);
    check_printing(&folder, LARGEST_MOVE, "\\n").exits(0).says("all 21 inputs");
    for (line, cause) in [
        ("take 4", "got take 4\n"),
        ("lose", "one right answer of several; `accepts` refuses this one"),
        ("take one", "`accepts` raised ValueError on line 9: invalid literal"),
        ("take", "`accepts` raised ValueError on line 8: not enough values"),
    ] {
        check_printing(&folder, &format!("'{line}' if n == 17 else {LARGEST_MOVE}"), "\\n")
            .exits(1)
            .says("WRONG on 1 of 21")
            .says("n = 17: expected take 1")
            .says(cause);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_broken_accepts_is_a_fault_in_the_rules() {
    let with = |body: &str| format!("def accepts(solve, line, n):\n    {body}\n");
    let own = "if line == answer(solve, n): return True\n    ";
    for (accepts, message) in [
        (with("return n != 3"), "`accepts` refuses the rules' own answer, 'take 3'"),
        (with("return 1"), "`accepts` must return True or False, not 1"),
        (with("return int(line) > 0"), "ValueError"),
        // These show only on a line that is not the rules' own.
        (with(&format!("{own}pass")), "for `take 5` at n = 5: r.py: `accepts` must return"),
        (with(&format!("{own}return misspelt")), "NameError"),
        (
            format!(
                "{}def moves(n, usual=moves): return usual(int(n))",
                with(&format!("{own}solve(line)"))
            ),
            "the rules failed, at the position 'take 5'",
        ),
    ] {
        let folder = taking("cases = 5", "0..5", &accepts);
        check_printing(&folder, LARGEST_MOVE, "\\n").exits(2).says(message);
    }
    let verdicts =
        python_game("parameter = [{ name = 'n', limits = '0..5' }]", format!("{TAKING}{ACCEPTS}"));
    verdicts.run("check g.toml").exits(2).says("line 3: rules with a function `accepts` need");
    let spaced = taking("compare = 'tokens'", "0..5", ACCEPTS);
    spaced.run("check g.toml").exits(2).says("line 5: `compare` must be \"lines\" where");
    let sample = taking("samples = [{ input = '5', answer = 'take 2' }]", "0..5", ACCEPTS);
    sample.run("check g.toml").exits(2).says("the sample says take 2 at n = 5");
}

#[test]
#[ignore = "needs python3"]
fn past_the_rules_a_line_other_than_the_solutions_is_left_out() {
    // From 9 up the time runs out at once, however fast the machine is. There `accepts` refuses
    // any move without solving anything.
    let far = "from rules_clock import OutOfTime\n\
        def moves(n, usual=moves):\n    if n > 8: raise OutOfTime(None)\n    return usual(n)\n\
        def accepts(solve, line, n, usual=accepts): return n < 9 and usual(solve, line, n)";
    let folder = taking("cases = 3\nsolution = 's.py'", "5..12", &format!("{ACCEPTS}{far}"));
    let check = |answer: &str| {
        folder.write("p.py", printing(answer, "\\n"));
        folder.run("check g.toml p.py --json")
    };
    folder.write("s.py", printing(LARGEST_MOVE, "\\n"));
    let run = check("f'take {n % 4}' if n % 4 else 'lose'").exits(0).says("the rules gave up on");
    let result = run.result();
    assert_eq!([&result["left_out"], &result["evidence"]], ["3", "sampled"], "{result}");
    folder.write("q.py", printing("f'take {n % 4 + 4}' if n % 4 else 'lose'", "\\n"));
    folder.write("alone.toml", folder.read("g.toml").replace("solution = 's.py'", ""));
    folder.write("in.txt", "2\n5\n9\n");
    folder.run("diff alone.toml p.py q.py --input in.txt").exits(3).says("1 case of the file");
    folder.write("s.py", printing("'take 2'", "\\n"));
    check(LARGEST_MOVE).exits(2).says("gives take 2 at n = 5, but the rules give take 1");
}

/// The Game of Stones, in which the first player loses where `n % 7 < 2`.
fn stones(keys: &str) -> Folder {
    game(&format!(
        "{keys}\ncases = 5\nparameter = [{{ name = 'n', limits = '1..30' }}]\n\
         [[move]]\neach = {{ k = [2, 3, 5] }}\nwhen = 'k <= n'\nto = {{ n = 'n - k' }}"
    ))
}

fn check_c(folder: &Folder, statement: &str, flags: &str) -> Run {
    let main = format!(
        "#include <stdio.h>\nint main(void) {{ int t, n; scanf(\"%d\", &t); \
         while (t--) {{ scanf(\"%d\", &n); {statement} }} }}"
    );
    folder.write("p.c", main);
    folder.run(&format!("check g.toml p.c {flags}"))
}

#[test]
#[ignore = "slow: builds several programs"]
fn by_tokens_any_white_space_parts_the_verdicts_for_the_runner_and_the_prover() {
    let spaced = r#"printf(n % 7 > 1 ? "First " : "\n\tSecond\n\n");"#;
    let folder = stones("compare = 'tokens'");
    check_c(&folder, spaced, "--require proved").exits(0).says("proved");
    for (statement, message) in [
        (r#"printf(n % 7 > 1 || n == 22 ? "First " : "Second ");"#, "n = 22: expected Second"),
        (r#"printf(n % 7 > 1 ? "First" : "Second ");"#, "should start, it printed `First"),
        (r#"printf(n % 7 > 1 ? "First " : "Second "); if (!t) puts("Bye");"#, "Bye"),
    ] {
        check_c(&folder, statement, "").exits(1).says(message);
    }
    let one_line = r#"printf(n % 7 > 1 ? "First " : "Second ");"#;
    check_c(&stones(""), one_line, "").exits(1).says("`compare = \"tokens\"`");
    let run = check_c(&stones(""), r#"printf("First\n");"#, "").exits(1);
    assert!(!run.stdout.contains("compare"), "{}", run.stdout);
    stones("compare = 'words'").run("check g.toml").exits(2).says("line 3: `compare` must be");
    let alike = stones("verdicts = ['A B', 'A  B']\ncompare = 'tokens'");
    alike.run("check g.toml").exits(2).says("differ only in their spaces");
}

#[test]
#[ignore = "slow: builds several programs"]
fn a_verdict_of_several_words_may_be_broken_anywhere_and_may_begin_another() {
    for (words, second) in [("'Al wins', 'Bo wins'", r"Bo\nwins "), ("'Al wins', 'Al'", "Al ")] {
        let folder = stones(&format!("compare = 'tokens'\nverdicts = [{words}]"));
        let print = |wins: &str| format!(r#"printf({wins} ? "Al   wins " : "{second}");"#);
        check_c(&folder, &print("n % 7 > 1"), "").exits(0);
        check_c(&folder, &print("n % 7 > 1 && n != 20"), "").exits(1).says("n = 20: expected Al");
    }
}

#[test]
#[ignore = "needs python3"]
fn by_tokens_texts_and_numbers_are_cut_into_cases_even_where_none_is_expected() {
    let smallest = "f'take\\n{n % 4}' if n % 4 else 'lose'";
    // Nothing is expected of a solution, so only its runs on single cases show where to cut.
    let folder = taking("compare = 'tokens'\ncases = 4\nsolution = 's.py'", "0..11", "");
    folder.write("s.py", printing(smallest, "  "));
    check_printing(&folder, smallest, " ").exits(0).says("all 12 inputs");
    check_printing(&folder, &format!("'take 2 more' if n == 6 else {smallest}"), " ")
        .exits(1)
        .says("WRONG on 1 of 12")
        .says("n = 6: expected take 2, got take 2 more");
    check_printing(&folder, smallest, "").exits(1).says("it passes alone");

    let doubling = "def start(n): pass\ndef moves(p): pass\ndef answer(solve, n): return 2 * n";
    let keys = "answer = 'number'\ncompare = 'tokens'\ncases = 4\n\
        parameter = [{ name = 'n', limits = '0..11' }]";
    let folder = python_game(keys, doubling);
    check_printing(&folder, "2 * n", " ").exits(0);
    check_printing(&folder, "2 * n + n // 11", " ").exits(1).says("n = 11: expected 22, got 23");
}

/// The exit status of a package's output validator.
fn validate(folder: &Folder, validator: &str, [input, answer, output]: [&str; 3]) -> i32 {
    let files = [folder.write("in", input), folder.write("ans", answer), folder.path().into()];
    let output = File::open(folder.write("out", output)).unwrap();
    let mut python = Command::new("python3");
    python.arg(folder.path().join(validator)).args(files).stdin(output);
    python.status().unwrap().code().unwrap()
}

#[test]
#[ignore = "needs python3"]
fn the_examples_package_takes_another_right_move_and_no_wrong_one() {
    outside::require("python3");
    let (folder, home) = (Folder::empty(), format!("{ROOT}/examples/games/winning-move"));
    let line = format!("tests '{home}/game.toml' '{home}/right.c' '{home}/wrong.c' --out set");
    folder.run(&format!("{line} --over s=1..7")).exits(0);
    assert!(folder.read("set/problem.yaml").contains("validation: custom"));
    assert!(folder.read("set/submissions/accepted/right.c").contains("last pile"));
    assert!(folder.read("set/submissions/wrong_answer/wrong.c").contains("Wrong"));
    for (output, status) in [
        ("First 1 1\nSecond\n", 42),
        ("First 3 1 \r\nSecond", 42),
        ("First 3 2\nSecond\n", 43),
        ("First 3 1\nFirst 1 1\n", 43),
        ("First 3 1 Second\n", 43),
        ("First 3 1\nSecond\nSecond\n", 43),
        ("", 43),
    ] {
        let files = ["2\n3\n3 5 7\n2\n4 4\n", "First 1 1\nSecond\n", output];
        let validator = "set/output_validators/answers/validate.py";
        assert_eq!(validate(&folder, validator, files), status, "{output:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_package_compares_as_the_game_file_says() {
    outside::require("python3");
    let folder = stones("compare = 'tokens'");
    folder.run("tests g.toml --out set").exits(0);
    assert!(folder.read("set/problem.yaml").contains("validator_flags: case_sensitive"));
    assert!(!folder.path().join("set/output_validators").exists());

    let folder = stones("compare = 'lines'\nletter_case = 'any'");
    folder.run("tests g.toml --format 2025-09 --out set").exits(0);
    assert!(folder.read("set/data/test_group.yaml").contains("[space_change_sensitive]"));
    for (output, status) in [("second \nFIRST\n\n", 42), ("Second First\n", 43)] {
        let files = ["2\n1\n2\n", "Second\nFirst\n", output];
        assert_eq!(validate(&folder, "set/output_validator/validate.py", files), status);
    }
}
