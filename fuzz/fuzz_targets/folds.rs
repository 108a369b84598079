//! Proofs on lists against minimax and against running every list, on random games and folds.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("folds", bytes));
