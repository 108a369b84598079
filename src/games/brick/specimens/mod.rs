//! Wrong solutions to Brick, of kinds that people write.

mod double_sqrt;
mod loops;
mod zero_remainder;

use super::{LOOP_REACH, up_to};
use crate::game::{Entry, Function, Reply};

pub fn all() -> Vec<Entry> {
    let looping = |name| Function::new(name, up_to(LOOP_REACH));
    let formula = |name, path, text| Function::new(name, up_to(u64::MAX)).written_in(path, text);
    let printing = |name, words| {
        looping(name).plain(move |n| Reply::Malformed(loops::printed_as(words, n[0])))
    };
    vec![
        Entry::new(
            "Motu lays before Patlu",
            looping("motu-first").plain(|n| loops::motu_first(n[0])),
        ),
        Entry::new(
            "`<` for `<=` at both turns",
            looping("strict-compare").plain(|n| loops::strict_compare(n[0])),
        ),
        Entry::new(
            "subtracts, and below 0 names the next player",
            looping("subtract-first").plain(|n| loops::subtract_first(n[0])),
        ),
        Entry::new("prints the name in lower case", printing("lower-case", ["patlu", "motu"])),
        Entry::new("prints the name in quotes", printing("quoted", ["\"Patlu\"", "\"Motu\""])),
        Entry::new(
            "gives a remainder of 0 to Patlu",
            formula(
                "zero-remainder",
                "src/games/brick/specimens/zero_remainder.rs",
                include_str!("zero_remainder.rs"),
            )
            .plain(|n| zero_remainder::winner(n[0])),
        ),
        Entry::new(
            "takes the square root in doubles",
            formula(
                "double-sqrt",
                "src/games/brick/specimens/double_sqrt.rs",
                include_str!("double_sqrt.rs"),
            )
            .plain(|n| double_sqrt::winner(n[0])),
        ),
    ]
}
