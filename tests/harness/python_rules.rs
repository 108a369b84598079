//! Rules in Python that hang, die, keep state or read other files.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::common::{Folder, Run, outside, python_game};

const THIRDS: &str = "check g.toml --formula 'n % 3 != 0'";

/// A game on `n` whose rules are `r.py`.
fn game(keys: &str, limits: &str, rules: impl AsRef<[u8]>) -> Folder {
    python_game(&format!("{keys}\nparameter = [{{ name = 'n', limits = '{limits}' }}]"), rules)
}

/// A move takes one stone or two, after this statement, which starts on line 4.
fn one_or_two(statement: &str) -> String {
    format!(
        "import os, time\ndef start(n): return n\ndef moves(n):\n    {statement}\n    \
         return [n - k for k in (1, 2) if k <= n]\n"
    )
}

#[test]
#[ignore = "needs python3"]
fn rules_that_hang_at_one_input_leave_the_check_undecided() {
    for (statement, cause) in [
        ("while n == 11: pass", "keeps running on line 4, at the position 11"),
        ("if n == 11: time.sleep(9999)", "sleeps or waits on line 4"),
        ("if n == 11: bytes(10**15)", "fills the memory on line 4"),
        // Neither of these lets Python's own timer stop it.
        ("if n == 11: sum(range(10**15))", "keeps running"),
        ("while n == 11:\n        try: time.sleep(1)\n        except: pass", "keeps running"),
    ] {
        let folder = game("", "0..25", one_or_two(statement));
        let run = folder.run(&format!("{THIRDS} --for 2s --json")).exits(3);
        let result = run.says(&format!("the rules hang at n = 11: r.py {cause}")).result();
        assert_eq!([&result["over"]["n"], &result["cases"]], [&json!(["0", "10"]), &json!("11")]);
        folder.run(&format!("{THIRDS} --over n=0..10")).exits(0).says("all 11 inputs");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_hang_is_an_error_where_no_result_could_tell_it() {
    let folder = game("", "0..25", one_or_two("while n == 11: pass"));
    for line in
        ["explore g.toml --for 1s", "tests g.toml --for 1s --out set", "explain g.toml n=11"]
    {
        folder.run(line).exits(2).says("the rules hang at n = 11");
    }
}

#[test]
#[ignore = "needs python3"]
fn rules_that_are_only_slow_on_large_piles_do_not_hang() {
    for moves in ["list(range(n))", "[n - a - b for a in range(n) for b in range(1, n - a + 1)]"] {
        let rules = format!("def start(n): return n\ndef moves(n): return {moves}");
        let run = game("", "0..10^9", rules).run("check g.toml --formula 'n > 0'");
        run.exits(0).says("sampled");
    }
}

#[test]
#[ignore = "needs python3"]
fn rules_that_end_python_are_told_with_their_own_input() {
    for (statement, cause) in [
        ("if n == 43: os._exit(0)", "with exit status: 0"),
        ("if n == 43: os.abort()", "SIGABRT"),
        ("if n == 43: raise KeyboardInterrupt", "KeyboardInterrupt"),
    ] {
        let run = game("", "0..90", one_or_two(statement)).run(&format!("{THIRDS} --jobs 1"));
        run.exits(2).says(", at the position 43").says(cause);
    }
    let early = game("", "0..90", one_or_two("if n == 13: os._exit(0)")).run(THIRDS);
    early.exits(2).says("failed at n = 13: r.py: the rules ended Python");
    for (statement, cause) in [("os._exit(4)", "exit status: 4"), ("time.sleep(9999)", "sleeps")] {
        let valid = format!("def valid(n):\n    if n == 43: {statement}\n    return True");
        let run = game("", "0..90", one_or_two("pass") + &valid).run(&format!("{THIRDS} --for 2s"));
        run.exits(2).says("`valid` gave no result at n = 43").says(cause);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_memo_serves_the_next_case_where_nothing_can_have_changed() {
    // Solved afresh, each case would ask for the moves of 0 again, and fail.
    let rules = "import enum, math\nfrom collections import namedtuple\nfrom math import gcd\n\
        Pile = namedtuple('Pile', 'stones kind')\nclass Kind(enum.Enum): PLAIN = (1, 2)\n\
        ONES = (1, frozenset([1]))\ndef same(n, one=1): return gcd(n, n) * math.isqrt(one)\n\
        def start(n): return Pile(same(n) * len(ONES[1]), Kind.PLAIN)\nasked = set()\n\
        def moves(pile):\n    assert pile not in asked\n    asked.add(pile)\n    \
        return [Pile(pile.stones - k, pile.kind) for k in pile.kind.value if k <= pile.stones]";
    let folder = game("", "0..20", rules);
    folder.write("in", "3\n18\n19\n20\n");
    assert_eq!(folder.run("solve g.toml in").exits(0).stdout, "Second\nFirst\nFirst\n");
}

#[test]
#[ignore = "needs python3"]
fn only_rules_that_make_a_sum_are_solved_by_the_table_first() {
    let named = "from whowins import Sum  # No Sum is made.\ndef start(n): return n\n";
    let made = "from whowins import *\nParts = globals()['S' + 'um']\n\
                def start(n): return Parts([n])\n";
    for (opening, reference) in [(named, "minimax"), (made, "table")] {
        let folder = game("", "0..20", format!("{opening}def moves(n): return range(n)"));
        let run = folder.run("check g.toml --formula 'n > 0' --json");
        assert_eq!(run.exits(0).result()["references"], serde_json::json!([reference]));
    }
}

#[test]
#[ignore = "needs python3"]
fn a_checkpoint_holds_nothing_that_rests_on_another_file() {
    for amount in ["__import__('extra').AMOUNT", "int(open(HERE + '/extra.py').read()[-1])"] {
        // The file is first needed after the game has been read.
        let rules = format!(
            "import os, time\nHERE = os.path.dirname(__file__)\ndef start(n):\n    \
             time.sleep(0.002)\n    return n\ndef moves(n): return [0] * min(n, n != 40 or {amount})"
        );
        let folder = game("", "0..10^6", rules);
        let sweep = "check g.toml --formula 'n > 0' --engine sweep --for 3s";
        folder.write("extra.py", "AMOUNT = 1");
        assert!(!folder.run(sweep).exits(0).stdout.contains("the same command goes on"));
        folder.write("extra.py", "AMOUNT = 0");
        folder.run(sweep).exits(1).says("n = 40: expected Second");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_solution_is_not_taken_for_a_candidate_that_is_indented_otherwise() {
    let solution = "for _ in range(int(input())):\n    n = int(input())\n    wins = n % 3 != 0\n    \
        if n > 10**12:\n        if n < 0:\n            pass\n            wins = False\n    \
        print('First' if wins else 'Second')\n";
    let folder = game("solution = 'fast.py'", "0..10^18", one_or_two("pass"));
    folder.write("fast.py", solution);
    folder.write("mine.py", solution.replace("            wins = False", "        wins = False"));
    folder.run("check g.toml mine.py --over n=10^15 --for 2s").exits(1).says("expected First");
}

#[test]
#[ignore = "needs python3"]
fn an_answer_and_a_lead_may_have_thousands_of_digits() {
    let rules = "def start(n): return n\ndef moves(n): return [(7 * 10**4999, 0)] * n\n";
    let number = game("play = 'score'\nanswer = 'number'", "1..2", rules);
    number.run("explain g.toml n=1").exits(0).says(&format!("7{}\n", "0".repeat(4999)));
    game("play = 'score'", "1..2", rules).run("check g.toml --formula true").exits(0);
}

#[test]
#[ignore = "needs python3"]
fn moves_in_a_set_give_one_play() {
    let set = "{word[:at] + word[at + 1:] for at in range(len(word))}";
    for moves in [set.to_owned(), format!("list({set})")] {
        let rules = format!("def start(n): return 'abcdefgh'[:n]\ndef moves(word): return {moves}");
        let folder = game("", "0..8", rules);
        let play = |seed: &str| {
            let mut command = folder.command("explain g.toml n=8");
            Run::from(command.env("PYTHONHASHSEED", seed).output().unwrap())
        };
        assert_eq!(play("1").exits(0).says("leaving ''").stdout, play("2").stdout);
    }
}

#[test]
#[ignore = "needs python3"]
fn rules_may_be_saved_as_utf_16() {
    let text = format!("\u{FEFF}# Übung\n{}", one_or_two("pass")).replace('\n', "\r\n");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
        game("", "0..20", saved).run(THIRDS).exits(0).says("all 21 inputs");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_short_time_also_ends_the_loading_of_the_rules() {
    let folder = game("", "0..9", "import time\ntime.sleep(10**6)");
    folder.run(&format!("{THIRDS} --for 1s")).exits(2).says("r.py does not load within 2s");
}

#[test]
#[ignore = "needs python3"]
fn ctrl_c_ends_every_command_whatever_the_rules_do() {
    let stay = "def stay():\n    open(__file__ + '.begun', 'w').close()\n    sum(range(10**15))\n";
    let on_loading = format!("{stay}stay()");
    let on_a_move = one_or_two("if n == 5: stay()") + stay;
    let lines = [THIRDS, "check g.toml", "explore g.toml", "explain g.toml n=9", "solve g.toml in"];
    for (rules, line) in
        [&on_loading, &on_a_move].into_iter().flat_map(|it| lines.map(|line| (it, line)))
    {
        let folder = game("", "0..9", rules);
        folder.write("in", "1\n9\n");
        let mut run =
            folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path().join("r.py.begun").exists() {
            assert!(run.try_wait().unwrap().is_none(), "{line} ended by itself");
            std::thread::sleep(Duration::from_millis(10));
        }
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(run.id() as libc::pid_t, libc::SIGINT) };
        let status = run.wait().unwrap();
        assert!(
            status.code() == Some(3) || status.signal() == Some(libc::SIGINT),
            "{line}: {status}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_slow_valid_is_cut_short_and_its_sweep_is_not_called_whole() {
    let folder = game("", "0..900", "");
    let (calls, moves) = (folder.write("calls.log", ""), one_or_two("pass"));
    folder.write("r.py", format!("{moves}def valid(n):\n    time.sleep(0.02)\n    return open({calls:?}, 'a').write('.') > 0\n"));
    let result = folder.run(&format!("{THIRDS} --for 1s --json")).result();
    assert_eq!(result["evidence"], "sampled");
    assert!(folder.read("calls.log").len() < 900);
}

#[test]
#[ignore = "needs python3"]
fn a_recursion_that_is_too_deep_is_a_fault_only_on_a_short_case() {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nrules = 'r.py'\ninput = 'single'\nlayout = ['n', 'a']\nparameter = [\
        { name = 'n', limits = '1..20000' }, { name = 'a', length = 'n', limits = '0..1' }]",
    );
    folder.write("a.py", "input(); print('First' if input().count('1') % 2 else 'Second')");
    for (step, code, said) in [("1", 0, "the rules gave up on"), ("0", 2, "RecursionError")] {
        let rules = format!(
            "def total(a, at): return a[at] + total(a, at + {step}) if at < len(a) else 0\n\
            def start(n, a): return total(a, 0)\ndef moves(n): return [n - 1] * (n > 0)"
        );
        folder.write("r.py", rules);
        folder.run("check g.toml a.py").exits(code).says(said);
    }
}
