//! Numbers, ranges, shards and sets of moves as people type them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("numbers", bytes));
