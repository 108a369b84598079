//! Game files, up to the solving of their smallest cases.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whowins::fuzzing::run("game_file", bytes));
