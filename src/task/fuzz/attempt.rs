//! What a target does with a failure, which depends on who runs it.
//!
//! Run by hand or by a test, it panics. In a campaign it leaves the bytes in a folder and goes on,
//! since a shallow fault would otherwise hide every other. In a replay it prints a [`Find`].

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::differential::Accusation;
use super::find::{CALLER, Caller, FOUND, Find, SHRINK_TIME, StoredFind};
use crate::model::Budget;
use crate::model::shorten;
use crate::support::files::{digest, write_whole};
use crate::support::text::excerpt;
use crate::support::{lock, panics};

/// Runs one input of a target, which fails by naming an accusation or by panicking.
pub(crate) fn attempt(bytes: &[u8], target: &dyn Fn(&[u8]) -> Option<Accusation>) {
    #[cfg(unix)]
    if !matches!(*CALLER, Caller::Person) {
        survive_stack_overflows();
    }
    match panics::catch(|| target(bytes)) {
        Ok(None) => {}
        Ok(Some(accusation)) => hand_over(&accusation.cause(), bytes, || accusation.examine(bytes)),
        Err(message) => {
            let cause = place_of(&message);
            hand_over(&cause, bytes, || {
                let same_panic = |bytes: &[u8]| {
                    panics::catch(|| target(bytes)).err().filter(|other| place_of(other) == cause)
                };
                let bytes = shorten(bytes, &Budget::unlimited().lasting(SHRINK_TIME), |bytes| {
                    same_panic(bytes).is_some()
                });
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
    match &*CALLER {
        Caller::Campaign(folder) => {
            if lock(&NOTED).insert(cause.to_owned())
                && let Err(error) =
                    write_whole(&folder.join([FOUND, &digest([cause])].concat()), bytes)
            {
                panic!("{cause}, and {error}");
            }
        }
        Caller::Replay => StoredFind::of(examine()).print(),
        Caller::Person => match examine() {
            Find { detail, outcome: Some(_), .. } => panic!("{detail}"),
            Find { detail, bytes, .. } => panic!("{detail}, on \"{}\"", bytes.escape_ascii()),
        },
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
