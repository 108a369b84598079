//! `whowins solve`, `explain` and `list`.

use std::fs;

use crate::common::{Folder, Run, outside, whowins};

fn solve(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let folder = Folder::empty();
    folder.write("in.txt", input);
    folder.run(&format!("solve {arguments} in.txt"))
}

#[test]
#[ignore = "needs the judges' files"]
fn it_gives_the_judges_answers_to_the_judges_files() {
    let judge = outside::published("judge");
    for (game, number) in [("brick", "00"), ("towers", "00"), ("towers", "01"), ("stones", "01")] {
        let read =
            |stem| fs::read_to_string(judge.join(format!("{game}/{stem}{number}.txt"))).unwrap();
        let (ours, theirs) = (solve(game, read("input")).exits(0).stdout, read("output"));
        assert_eq!(Vec::from_iter(ours.lines()), Vec::from_iter(theirs.lines()), "{game} {number}");
    }
}

#[test]
fn it_reads_files_as_people_save_them() {
    assert_eq!(solve("towers", "\u{FEFF}2\r\n\r\n2\t2 \r\n 1 4").exits(0).stdout, "2\n1\n");
    assert_eq!(solve("brick", "18446744073709551615\n").exits(0).stdout, "Motu\n");
    let annotated = "4 // moves\n2 3 7 9\n3 // cases\n5\n6\n7\n";
    assert_eq!(solve("stones", annotated).exits(0).stdout, "Second\nSecond\nFirst\n");
    assert_eq!(solve("stones --moves 3,7,13", "1\n6\n").exits(0).stdout, "Second\n");
    assert_eq!(solve("brick --with lower-case", "13").exits(0).stdout, "motu\n");
}

#[test]
fn it_refuses_the_rest_by_line_and_cause_and_prints_no_answer() {
    let refused = [
        ("towers", "", "line 1: the input is empty"),
        ("towers", "3\n1 1\n", "line 1: too few cases"),
        ("towers", "1\n1 1\n2 2\n", "line 3: too many cases"),
        ("towers", "2\n1 1\n2 x\n", "line 3: `x`"),
        ("towers", "1\n0 5\n", "line 2: n = 0, m = 5 is outside the limits"),
        ("towers", "99999999999\n", "line 1: the number of cases is 99999999999, past the limit"),
        ("brick", "18446744073709551616", "line 1"),
        ("stones", "2\n0 3\n1\n5\n", "line 2: a move"),
        ("stones", "2\n3 99999999\n1\n5\n", "line 2: the move 99999999 is past the limit"),
        ("stones --moves 2,3", "2\n3 4\n1\n5\n", "line 2: these are not the moves"),
        (
            "towers --with minimax",
            "2\n1 1\n6 2\n",
            "line 3: n = 6, m = 2 is beyond the reach of minimax",
        ),
    ];
    for (game, input, cause) in refused {
        assert_eq!(solve(game, input).exits(2).says(&format!("in.txt, {cause}")).stdout, "");
    }
    whowins("solve brick absent.txt").exits(2).says("absent.txt");
}

#[test]
fn explain_tells_the_deciding_play() {
    whowins("explain brick n=13").exits(0).says("round 3: Motu's quota is 6 and 1 brick is left");
    whowins("explain brick n=2^64-1").exits(0).says("round 3506826112: Motu");
    assert_eq!(
        whowins("explain stones n=7 --json").exits(0).json()["explanation"]["verdict"],
        "Second"
    );
    whowins("explain towers n=3").exits(2).says("one value for each parameter");
}

#[test]
fn list_gives_each_implementation_with_its_reach() {
    whowins("list")
        .exits(0)
        .says("strict-compare")
        .says("n = 1..5, m = 1..36")
        .says("never-empties");
    let games = &whowins("list --moves 1,4 --json").exits(0).json()["games"];
    assert_eq!(games[0]["implementations"].as_array().unwrap().len(), 5);
}

#[test]
fn a_single_move_that_could_be_a_case_is_pointed_out() {
    let folder = Folder::empty();
    folder.write("in", "1\n5\n1\n7\n");
    assert_eq!(folder.run("solve stones in").says("this is stones --moves 5").stdout, "First\n");
}
