//! The implementations of the game that `WHOWINS_FUZZ_GAME` names, against each other.

#![no_main]

libfuzzer_sys::fuzz_target!(
    init: whowins::fuzzing::do_what_is_asked(),
    |bytes: &[u8]| whowins::fuzzing::run("any_game", bytes)
);
