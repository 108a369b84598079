//! Decides when a stateless function is called on many cases in one process, though its judge
//! sends one a run.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::model::Input;

/// So many cases run as the judge would run them, before any share a process.
const ALONE_AT_FIRST: usize = 128;
const MOST_IN_A_RUN: usize = 10_000;

pub(super) struct SharedRuns {
    is_allowed: AtomicBool,
    has_shared: AtomicBool,
    run_alone: AtomicUsize,
}

impl SharedRuns {
    pub fn new(is_allowed: bool) -> Self {
        Self { is_allowed: is_allowed.into(), has_shared: false.into(), run_alone: 0.into() }
    }

    pub fn is_allowed(&self) -> bool {
        self.is_allowed.load(Relaxed)
    }

    /// How many of these cases, from the first, are to share a process. `None` if one goes alone.
    pub fn next_run(&self, cases: &[Input]) -> Option<usize> {
        let small = || cases.iter().take(MOST_IN_A_RUN).take_while(|case| case.is_small()).count();
        let is_due = self.is_allowed() && self.run_alone.load(Relaxed) >= ALONE_AT_FIRST;
        let shared = is_due.then(small).filter(|&count| count > 1);
        match shared {
            Some(_) => self.has_shared.store(true, Relaxed),
            None => _ = self.run_alone.fetch_add(1, Relaxed),
        }
        shared
    }

    /// For a function that does otherwise in company than alone.
    pub fn end(&self) {
        self.is_allowed.store(false, Relaxed);
    }

    pub fn note(&self) -> Option<String> {
        self.has_shared.load(Relaxed).then(|| {
            format!(
                "after the first {ALONE_AT_FIRST}, cases shared a process, since the function keeps \
                 nothing between calls; --plain-processes runs each alone"
            )
        })
    }
}
