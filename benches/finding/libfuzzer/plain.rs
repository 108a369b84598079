//! Plain libFuzzer on the bug that `BUG` names. It prints the first wrong input that it meets.

#![no_main]

#[path = "../bugs.rs"]
mod bugs;

use std::sync::LazyLock;

static BUG: LazyLock<String> = LazyLock::new(|| std::env::var("BUG").expect("BUG names a bug"));

libfuzzer_sys::fuzz_target!(|bricks: u64| {
    if (1..=bugs::LIMIT).contains(&bricks) && bugs::is_wrong(&BUG, bricks) {
        println!("{bricks}");
        std::process::exit(1);
    }
});
