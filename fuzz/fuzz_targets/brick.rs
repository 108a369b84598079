//! Brick's implementations against each other, around the ends of turns.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("brick", bytes));
