//! What the fuzz targets call.

use std::env;
use std::sync::LazyLock;

use super::stones;
use crate::catalog::Game;
use crate::games;
use crate::task::fuzz::attempt::attempt;
use crate::task::fuzz::differential::{beyond_reach, probe};
use crate::task::fuzz::find::{ANY_GAME, GAME, LIST_GAMES};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(games::all);

/// Runs one input of a game's target, or of another in `fuzz/fuzz_targets`, and panics on a fault.
pub fn run(target: &str, bytes: &[u8]) {
    if let Some(game) = built_in(target) {
        let probe = if game.name == "stones" { stones::probe } else { probe };
        return attempt(bytes, &|bytes| probe(game, bytes));
    }
    #[cfg(feature = "selftest")]
    if let Some(body) = super::own_targets::named(target) {
        return attempt(bytes, &|bytes| {
            body(bytes);
            None
        });
    }
    panic!("there is no fuzz target {target}, or it needs the `selftest` feature");
}

fn built_in(name: &str) -> Option<&'static Game> {
    static CHOSEN: LazyLock<String> =
        LazyLock::new(|| env::var(GAME).unwrap_or_else(|_| GAMES[0].name.clone()));
    GAMES.iter().find(|game| game.name == if name == ANY_GAME { &CHOSEN } else { name })
}

/// If a campaign asks, prints each game with what its target never tries, and ends the process.
pub fn list_games_if_asked() {
    let limits = |game: &Game| {
        let entries = game.implementations.iter();
        let limits = entries.filter_map(|it| beyond_reach(game, &it.candidate, &game.full_limits));
        let mut limits: Vec<_> = limits.collect();
        if game.name == "stones" {
            limits.push(stones::limit());
        }
        serde_json::json!([game.name, limits])
    };
    if env::var_os(LIST_GAMES).is_some() {
        println!("{}", serde_json::Value::from_iter(GAMES.iter().map(limits)));
        std::process::exit(0);
    }
}
