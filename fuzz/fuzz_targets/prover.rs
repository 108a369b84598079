//! The prover against running every case, on random formulas and regions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("prover", bytes));
