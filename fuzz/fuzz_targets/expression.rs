//! The expressions of game files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("expression", bytes));
