//! Wrong solutions to Brick, of kinds that people write.

mod double_sqrt;
mod loops;
mod zero_remainder;

use crate::catalog::Implementation;
use crate::judge::Candidate;
use crate::model::{Domain, Player, Reply, RustFunction};

pub fn all(loop_reach: Domain, full_limits: Domain) -> Vec<Implementation> {
    let calling = |name, reach, winner: fn(u64) -> Player| {
        Candidate::new(RustFunction::new(name, reach).plain(move |n| winner(n[0])))
    };
    let printing = |name, words| {
        let print = move |n: &[u64]| Reply::Malformed(loops::printed_as(words, n[0]));
        Candidate::new(RustFunction::new(name, loop_reach).plain(print))
    };
    let zero_remainder = calling("zero-remainder", full_limits, zero_remainder::winner).written_in(
        "src/games/brick/specimens/zero_remainder.rs",
        include_str!("zero_remainder.rs"),
    );
    let double_sqrt = calling("double-sqrt", full_limits, double_sqrt::winner)
        .written_in("src/games/brick/specimens/double_sqrt.rs", include_str!("double_sqrt.rs"));
    let specimens = [
        ("Motu lays before Patlu", calling("motu-first", loop_reach, loops::motu_first)),
        (
            "`<` for `<=` at both turns",
            calling("strict-compare", loop_reach, loops::strict_compare),
        ),
        (
            "subtracts, and below 0 names the next player",
            calling("subtract-first", loop_reach, loops::subtract_first),
        ),
        ("prints the name in lower case", printing("lower-case", ["patlu", "motu"])),
        ("prints the name in quotes", printing("quoted", ["\"Patlu\"", "\"Motu\""])),
        ("gives a remainder of 0 to Patlu", zero_remainder),
        ("takes the square root in doubles", double_sqrt),
    ];
    specimens.map(|(mistake, candidate)| Implementation::new(mistake, candidate)).into()
}
