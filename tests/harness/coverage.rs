//! The picture of what a check on lists has covered claims no more than was done.

use std::collections::BTreeMap;

use crate::common::{Folder, ROOT};

/// A move takes one from an item, so the parity of the sum decides. `divisors` keeps proofs away.
const PARITY: &str = "[[move]]\neach = { i = '0..n - 1', k = 'divisors(1)' }\nwhen = 'a[i] > 0'\n\
    to = { 'a[i]' = 'a[i] - k' }";

/// For each square, its place and what it says.
fn squares(folder: &Folder, line: &str, exit: i32) -> BTreeMap<String, String> {
    let run = folder.run(line).exits(exit);
    let page = folder.read(&run.stdout.split_whitespace().last().unwrap().replace(".md", ".html"));
    let titles =
        page.split(" title=\"").skip(1).filter_map(|rest| rest.split('"').next()?.split_once(": "));
    titles.map(|(place, meaning)| (place.to_owned(), meaning.to_owned())).collect()
}

fn parity(layout: &str, parameters: &str, reads: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        format!("format = 1\nname = 'g'\nlayout = {layout}\nparameter = [{parameters}]\n{PARITY}"),
    );
    folder.write(
        "a.c",
        format!(
            "#include <stdio.h>\nint main(void) {{ int t, n, a; scanf(\"%d\", &t); while (t--) {{ int x = 0;\n\
             scanf(\"{reads}\", &n); while (n--) {{ scanf(\"%d\", &a); x ^= a % 2; }}\nputs(x ? \"First\" : \"Second\"); }} }}"
        ),
    );
    folder
}

#[test]
#[ignore = "needs g++"]
fn a_proof_covers_every_square_or_those_below_its_shortest_wrong_list() {
    let folder = Folder::empty();
    let check = |name: &str, exit| {
        let home = format!("{ROOT}/examples/games/last-stone");
        squares(&folder, &format!("check '{home}/game.toml' '{home}/{name}'"), exit)
    };
    let right = check("right.cpp", 0);
    assert!(right.len() > 100 && right.values().all(|it| it == "proved"), "{right:?}");
    let wrong = check("wrong.cpp", 1);
    for (place, meaning) in &wrong {
        assert_eq!(meaning == "proved", !place.starts_with("length 10001..100000,"), "{place}");
    }
    assert_eq!(wrong["length 10001..100000, largest item 1"], "failed");
}

#[test]
fn a_sweep_has_tried_all() {
    let list = "{ name = 'n', limits = '1..3' }, { name = 'a', length = 'n', limits = '0..5' }";
    let squares = squares(&parity("['n', 'a']", list, "%d"), "check g.toml a.c", 0);
    assert_eq!(squares.len(), 3 * 5);
    assert!(squares.values().all(|it| it == "all tried"), "{squares:?}");
}

#[test]
#[ignore = "slow: two whole searches"]
fn a_search_has_tried_all_of_a_square_only_if_no_other_parameter_is_left_out() {
    let list =
        "{ name = 'n', limits = '1..1000' }, { name = 'a', length = 'n', limits = '0..10^9' }";
    let plain = squares(&parity("['n', 'a']", list, "%d"), "check g.toml a.c", 0);
    assert_eq!(plain["length 1, largest item 0..1"], "all tried");
    assert_eq!(plain["length 101..1000, largest item 100000001..10^9"], "run without a judge");
    assert!(plain.values().any(|it| it == "sampled"), "{plain:?}");

    let with_more = format!("{{ name = 'm', limits = '1..10^9' }}, {list}");
    let other = squares(&parity("['m n', 'a']", &with_more, "%*d %d"), "check g.toml a.c", 0);
    assert_eq!(other["length 1, largest item 0..1"], "sampled");
    assert!(other.values().all(|it| it != "all tried"), "{other:?}");
}
