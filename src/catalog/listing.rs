//! Lets one line add an implementation, or a game.

use std::sync::Arc;

use super::signature::Winner;
use super::{Game, Implementation, OwnFile};
use crate::judge::Candidate;
use crate::model::{Domain, RustFunction, Solver};

/// Declares each implementation's module, and `implementations`, which lists them.
///
/// A line gives the file, the idea and the reach, which may be `None` for some of a game's `moves`.
/// `provable` has `cargo test` prove the implementation from its file: on its reach, or on the
/// domain in brackets after it, which may be more than it can be run on.
macro_rules! implementations {
    ($(|$moves:ident|)? $($file:ident: $idea:literal, $reach:expr $(, $provable:ident $(($proved:expr))?)?;)+) => {
        $(mod $file;)+

        /// The text of the file that lists them.
        pub(super) const LISTING: &str = include_str!("mod.rs");

        fn implementations(moves: &[u64]) -> Vec<$crate::catalog::Implementation> {
            $(let $moves = moves;)?
            let all = [$({
                let file = $crate::catalog::OwnFile {
                    path: file!().replace("mod.rs", concat!(stringify!($file), ".rs")),
                    text: include_str!(concat!(stringify!($file), ".rs")),
                    moves: moves.into(),
                    is_provable: stringify!($($provable)?) == "provable",
                };
                let name = stringify!($file).replace('_', "-");
                $crate::catalog::listing::listed(&name, $idea, [$reach.into(), None$($(.or(Some($proved)))?)?], file, $file::winner)
            }),+];
            all.into_iter().flatten().collect()
        }
    };
}

/// Declares each game's module, a public function of the same name, and `all`.
macro_rules! games {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        $(
            mod $name;

            #[doc = concat!("The built-in game `", stringify!($name), "`.")]
            $(#[$doc])*
            pub fn $name() -> $crate::catalog::Game {
                $crate::catalog::listing::as_built($name::game())
            }
        )+

        /// Every built-in game, with the judge's own rules.
        pub fn all() -> Vec<$crate::catalog::Game> {
            let all = vec![$($name()),+];
            #[cfg(feature = "selftest")]
            let all = all.into_iter().filter($crate::catalog::frozen::keeps).collect();
            all
        }

        /// The path and the text of each file that lists games or implementations.
        pub(crate) const LISTINGS: &[(&str, &str)] = &[
            ("src/games/mod.rs", include_str!("mod.rs")),
            $((concat!("src/games/", stringify!($name), "/mod.rs"), $name::LISTING)),+
        ];
    };
}

pub(crate) use {games, implementations};

pub(crate) fn listed<Form>(
    name: &str,
    idea: &str,
    [reach, proof_reach]: [Option<Domain>; 2],
    file: OwnFile,
    winner: impl Winner<Form> + Send + Sync + 'static,
) -> Option<Implementation> {
    let moves = file.moves.clone();
    let solver = RustFunction::new(name, reach?)
        .with_memory(move |memory, input| winner.of(memory, &moves, input));
    let mut candidate = Candidate::new(solver).with_text(file.text);
    if file.is_provable {
        candidate = candidate.written_in(&file.path, file.text);
    }
    if let (Some(provable), Some(proof_reach)) = (&mut candidate.provable, proof_reach) {
        provable.reach = proof_reach;
    }
    Some(Implementation { idea: idea.to_owned(), candidate, file: Some(file) })
}

/// The solvers of those of these names that are listed, in this order.
pub(crate) fn named(listed: &[Implementation], names: &[&str]) -> Vec<Arc<dyn Solver>> {
    let find = |name: &&str| listed.iter().find(|it| it.candidate.name() == *name);
    names.iter().filter_map(find).map(|it| it.candidate.solver.clone()).collect()
}

/// The game itself, except in the harness's own tests.
pub(crate) fn as_built(game: Game) -> Game {
    #[cfg(feature = "selftest")]
    let game = super::frozen::in_place_of(game);
    game
}
