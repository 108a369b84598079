//! Stones' implementations against each other, over sets of moves too.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("stones", bytes));
