//! Regressions, shard files and campaign logs.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("stored", bytes));
