//! The text of `--formula`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("formula_bare", bytes));
