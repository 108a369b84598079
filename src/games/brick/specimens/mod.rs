//! Wrong solutions to Brick, of kinds that people write.

mod double_sqrt;
mod loops;
mod zero_remainder;

use crate::model::{Domain, Implementation, Reply, RustFunction};

pub fn all(loop_reach: Domain, full_limits: Domain) -> Vec<Implementation> {
    let looping = |name| RustFunction::new(name, loop_reach);
    let formula = |name, path, text| RustFunction::new(name, full_limits).written_in(path, text);
    let printing = |name, words| {
        looping(name).plain(move |n| Reply::Malformed(loops::printed_as(words, n[0])))
    };
    vec![
        Implementation::new(
            "Motu lays before Patlu",
            looping("motu-first").plain(|n| loops::motu_first(n[0])),
        ),
        Implementation::new(
            "`<` for `<=` at both turns",
            looping("strict-compare").plain(|n| loops::strict_compare(n[0])),
        ),
        Implementation::new(
            "subtracts, and below 0 names the next player",
            looping("subtract-first").plain(|n| loops::subtract_first(n[0])),
        ),
        Implementation::new(
            "prints the name in lower case",
            printing("lower-case", ["patlu", "motu"]),
        ),
        Implementation::new(
            "prints the name in quotes",
            printing("quoted", ["\"Patlu\"", "\"Motu\""]),
        ),
        Implementation::new(
            "gives a remainder of 0 to Patlu",
            formula(
                "zero-remainder",
                "src/games/brick/specimens/zero_remainder.rs",
                include_str!("zero_remainder.rs"),
            )
            .plain(|n| zero_remainder::winner(n[0])),
        ),
        Implementation::new(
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
