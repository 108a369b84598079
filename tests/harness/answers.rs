//! Endless play, several right answers, and output that is compared by its tokens.

use crate::common::{Folder, outside};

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

fn python_game(keys: &str, rules: &str) -> Folder {
    outside::require("python3");
    let folder = game(&format!("rules = 'r.py'\n{keys}"));
    folder.write("r.py", rules);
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
        assert_eq!(told.stdout.matches("moves to").count(), fate.unwrap().1, "{}", told.stdout);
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
    let folder = python_game(&keys, &format!("{RING_RULES}{end}"));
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
