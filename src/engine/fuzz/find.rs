//! What a target does with a failure, which depends on who runs it.
//!
//! Run by hand or by a test, it panics. In a campaign it leaves the bytes in a folder and goes on,
//! since a shallow fault would otherwise hide every other. In a replay it prints a [`Find`].

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::differential::Suspect;
use crate::game::files::{digest, write_whole};
use crate::game::text::excerpt;
use crate::game::{interrupt, panics};
use crate::judge::Outcome;

/// Names the folder for finds.
pub(super) const CAMPAIGN: &str = "WHOWINS_FUZZ_FINDS";
pub(super) const REPLAY: &str = "WHOWINS_FUZZ_REPLAY";
/// Begins the names of finds in their folder, and the lines of a replay that are for the campaign.
pub(super) const FOUND: &str = "found-";
pub(super) const DOING: &str = "doing-";

const SHRINK_TIME: Duration = Duration::from_secs(10);

/// A failure that has been seen again and shrunk.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    /// An implementation, or the place of a panic.
    pub cause: String,
    pub detail: String,
    /// The fuzzer's input.
    pub bytes: Vec<u8>,
    /// Of a discrepancy in a game.
    pub outcome: Option<Outcome>,
}

enum Runner {
    Person,
    Campaign(PathBuf),
    Replay,
}

static RUNNER: LazyLock<Runner> = LazyLock::new(|| match env::var_os(CAMPAIGN) {
    Some(folder) => Runner::Campaign(folder.into()),
    None if env::var_os(REPLAY).is_some() => Runner::Replay,
    None => Runner::Person,
});

/// Runs one input of a target, which fails by naming a suspect or by panicking.
pub(crate) fn attempt(bytes: &[u8], target: &dyn Fn(&[u8]) -> Option<Suspect>) {
    #[cfg(unix)]
    if !matches!(*RUNNER, Runner::Person) {
        survive_stack_overflows();
    }
    match panics::catch(|| target(bytes)) {
        Ok(None) => {}
        Ok(Some(suspect)) => hand_over(&suspect.cause(), bytes, || suspect.examine(bytes)),
        Err(message) => {
            let cause = place_of(&message);
            hand_over(&cause, bytes, || {
                let same_panic = |bytes: &[u8]| {
                    panics::catch(|| target(bytes)).err().filter(|other| place_of(other) == cause)
                };
                let bytes = shrink_bytes(bytes, |bytes| same_panic(bytes).is_some());
                let detail = excerpt(&same_panic(&bytes).unwrap_or(message), 2000);
                Find { cause: cause.clone(), detail, bytes, outcome: None }
            });
        }
    }
}

fn place_of(panic: &str) -> String {
    let place = panic.rsplit_once(", at ").map_or(panic, |(_, place)| place);
    // A target's build names the library's files by their full paths.
    let within = place.strip_prefix(env!("CARGO_MANIFEST_DIR")).and_then(|it| it.get(1..));
    format!("a panic at {}", within.unwrap_or(place))
}

fn hand_over(cause: &str, bytes: &[u8], examine: impl FnOnce() -> Find) {
    static NOTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    match &*RUNNER {
        Runner::Campaign(folder) => {
            if NOTED.lock().unwrap_or_else(PoisonError::into_inner).insert(cause.to_owned())
                && let Err(error) =
                    write_whole(&folder.join([FOUND, &digest([cause])].concat()), bytes)
            {
                panic!("{cause}, and {error}");
            }
        }
        Runner::Replay => {
            eprintln!("{FOUND}{}", serde_json::to_string(&examine()).expect("plain data"));
        }
        Runner::Person => match examine() {
            Find { detail, outcome: Some(_), .. } => panic!("{detail}"),
            Find { detail, bytes, .. } => panic!("{detail}, on \"{}\"", bytes.escape_ascii()),
        },
    }
}

/// Says in a replay what is about to be done, in case the process does not live through it.
pub(super) fn last_words(doing: impl FnOnce() -> String) {
    static SAID: std::sync::Once = std::sync::Once::new();
    if matches!(*RUNNER, Runner::Replay) {
        SAID.call_once(|| eprintln!("{DOING}{}", doing()));
    }
}

/// Cuts out ever shorter pieces, for as long as that keeps it failing and time allows.
pub(super) fn shrink_bytes(bytes: &[u8], mut fails: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    let started = Instant::now();
    let is_in_time = || started.elapsed() < SHRINK_TIME && !interrupt::requested();
    let mut kept = bytes.to_vec();
    loop {
        let before = kept.len();
        let halves = (1..usize::BITS).map(|halvings| before >> halvings).filter(|&it| it > 4);
        for piece in halves.chain([4, 3, 2, 1]) {
            let mut at = 0;
            while at + piece <= kept.len() && is_in_time() {
                let shorter = [&kept[..at], &kept[at + piece..]].concat();
                if fails(&shorter) {
                    kept = shorter;
                } else {
                    at += piece.div_ceil(4);
                }
            }
        }
        if kept.len() == before {
            return kept;
        }
    }
}

/// Without a sanitizer, libFuzzer's handler runs on the stack that has overflowed, and the process
/// dies before it can save the input.
#[cfg(unix)]
fn survive_stack_overflows() {
    use std::ptr::{null, null_mut};

    static DONE: std::sync::Once = std::sync::Once::new();
    DONE.call_once(|| {
        let spare = vec![0u8; 1 << 20].leak();
        let stack =
            libc::stack_t { ss_sp: spare.as_mut_ptr().cast(), ss_flags: 0, ss_size: spare.len() };
        // SAFETY: the spare stack is never freed, and the handler that is set is the one just read.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaltstack(&stack, null_mut());
            libc::sigaction(libc::SIGSEGV, null(), &mut action);
            action.sa_flags |= libc::SA_ONSTACK;
            libc::sigaction(libc::SIGSEGV, &action, null_mut());
        }
    });
}
