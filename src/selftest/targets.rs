//! What the fuzz targets call.

use std::env;
use std::sync::LazyLock;
use std::time::Duration;

use super::stones;
use crate::catalog::Game;
use crate::games;
use crate::task::fuzz::attempt::attempt;
use crate::task::fuzz::differential::{beyond_reach, check_each, probe};
use crate::task::fuzz::find::{ANY_GAME, CHECK_FOR, GAME, LIST_GAMES};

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

/// Does what a campaign may ask in place of fuzzing, and then ends the process.
pub fn do_what_is_asked() {
    if env::var_os(LIST_GAMES).is_some() {
        list_games();
    } else if let Some(Ok(milliseconds)) = env::var(CHECK_FOR).ok().map(|it| it.parse())
        && let Some(game) = built_in(ANY_GAME)
    {
        check_each(game, Duration::from_millis(milliseconds));
    } else {
        return;
    }
    std::process::exit(0);
}

/// Prints each game with what its target never tries.
fn list_games() {
    let limits = |game: &Game| {
        let entries = game.implementations.iter();
        let limits = entries.filter_map(|it| beyond_reach(game, &it.candidate, &game.full_limits));
        let mut limits: Vec<_> = limits.collect();
        if game.name == "stones" {
            limits.push(stones::limit());
        }
        serde_json::json!([game.name, limits])
    };
    println!("{}", serde_json::Value::from_iter(GAMES.iter().map(limits)));
}
