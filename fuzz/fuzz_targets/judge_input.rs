//! A judge's input files, in every layout.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("judge_input", bytes));
