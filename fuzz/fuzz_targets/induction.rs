//! Decision diagrams and induction against tables, on random games and formulas.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("induction", bytes));
