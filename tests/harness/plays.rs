//! The play of a game on lists says what each move changed.

use crate::common::{ROOT, outside, whowins};
use crate::lists::scripted;

#[track_caller]
fn first_move(game: &str, input: &str) -> String {
    let run = whowins(&format!("explain '{ROOT}/examples/games/{game}' {input}")).exits(0);
    run.stdout.lines().nth(2).unwrap().trim().trim_start_matches("the first player ").to_owned()
}

#[test]
fn a_move_in_a_sum_names_its_heap() {
    assert_eq!(
        first_move("many-piles/game.toml", "n=4 s=1,1,2,5"),
        "turns the heap 5 into 2, leaving 1 + 1 + 2 + 2"
    );
    assert_eq!(
        first_move("many-piles/game.toml", "n=3 s=1,1,5"),
        "turns the heap 5 into 0, leaving 1 + 1"
    );
    assert_eq!(first_move("grundys-game.toml", "n=3"), "turns the heap 3 into 1 and 2");
}

#[test]
#[ignore = "needs python3"]
fn a_move_in_python_names_the_part_or_the_items_that_it_changes() {
    outside::require("python3");
    for (game, input, told) in [
        ("bowling-pins", "n=8 row=XXIIIXII", "turns the part 3 into 2, leaving 2 + 2"),
        ("misere-piles", "n=3 s=1,1,7", "changes item [2] from 7 to 1, leaving [1, 1, 1]"),
        ("misere-piles", "n=3 s=2,2,7", "replaces 7 with 0, leaving [0, 2, 2]"),
        ("both-ends", "n=3 a=1,2,9", "gains 9, and takes 9 off the end, leaving [1, 2]"),
    ] {
        assert_eq!(first_move(&format!("{game}/game.toml"), input), told);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_move_in_a_string_says_where_its_letters_were() {
    let folder = scripted(
        "",
        "{ name = 's', length = '1..6', letters = '01' }",
        "def start(s): return s\ndef moves(s): return [s.replace('10', '', 1)] * ('10' in s)",
    );
    folder.run("explain g.toml s=1100").exits(0).says("takes '10' out at [1], leaving '10'");
}

#[test]
#[ignore = "needs python3"]
fn a_move_in_a_named_tuple_names_its_fields() {
    let folder = scripted(
        "",
        "{ name = 'n', limits = '1..5' }",
        "from collections import namedtuple\nP = namedtuple('P', 'piles last')\n\
         def start(n): return P((4, n), 0)\n\
         def moves(p): return [P((4, p.piles[1] - 1), 1)] * (p.piles[1] > 0)",
    );
    folder
        .run("explain g.toml n=1")
        .exits(0)
        .says("changes piles[1] from 1 to 0 and changes last from 0 to 1");
}
