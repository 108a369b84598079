//! What Rust code may ask of a game and a check, beyond running one.

use arbitrary::Unstructured;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use whowins::{Check, Player, Result, games};

use crate::common::{Folder, ROOT};

fn nim() -> Result<whowins::Game> {
    games::from_file(format!("{ROOT}/examples/games/nim.toml"))
}

#[test]
fn a_game_and_its_implementations_say_who_wins() -> Result<()> {
    let nim = nim()?;
    assert_eq!((nim.name(), nim.to_string()), ("nim", "nim".to_owned()));
    assert_eq!(nim.winner(&[1, 2, 3])?, Player::Second);
    assert_eq!(nim.winner_by("table", &[1, 2, 4])?.to_string(), "First");
    assert!(nim.winner(&[1]).unwrap_err().to_string().contains("a value for each of a, b, c"));
    assert!(nim.winner(&[1, 2, u64::MAX]).is_err() && nim.winner_by("tabel", &[1, 2, 3]).is_err());
    Ok(())
}

#[test]
fn rust_ranges_set_the_domain() -> Result<()> {
    let check =
        Check::new(&nim()?).over_range("a", 1..4).over_range("b", 2..=3).over_range("c", ..5);
    let xor = |piles: &[u64]| Player::first_if(piles[0] ^ piles[1] != piles[2]);
    let report = check.function("xor", xor)?;
    assert_eq!((report.cases(), report.verdict().to_string()), (30, "agrees".to_owned()));
    assert!(format!("{check:?}").contains("a=1..3"));
    assert!(Check::new(&nim()?).over_range("a", 0..0).function("xor", xor).is_err());
    Ok(())
}

#[test]
fn drawn_inputs_keep_to_the_limits_and_favour_the_ends_of_turns() -> Result<()> {
    let brick = games::brick();
    let wide = Check::new(&brick).over_range("n", 1..=1u64 << 40);
    let (strategy, mut runner) = (wide.strategy()?, TestRunner::deterministic());
    let draws =
        Vec::from_iter((0..500).map(|_| strategy.new_tree(&mut runner).unwrap().current()[0]));
    // Round k ends at brick 3k(k+1)/2.
    let ends_a_round = |n: &&u64| **n > 1 << 20 && (9 + 24 * **n).isqrt().pow(2) == 9 + 24 * **n;
    assert!(draws.iter().filter(ends_a_round).count() > 5 && draws.iter().all(|&n| n <= 1 << 40));
    assert!(brick.strategy().new_tree(&mut runner).unwrap().current()[0] <= 10_000);
    let bytes = [0xFE; 32];
    assert_eq!(brick.arbitrary_input(&mut Unstructured::new(&bytes)).unwrap(), [10_000]);
    assert_eq!(wide.arbitrary_input(&mut Unstructured::new(&bytes))?, [1 << 40]);
    Ok(())
}

/// Draws from the strategy, all that proptest shrinks them to, and inputs from a fuzzer's bytes.
fn draws_of(game: &whowins::Game) -> Vec<Vec<u64>> {
    let (strategy, mut runner) = (game.strategy(), TestRunner::deterministic());
    let mut draws = Vec::new();
    for round in 0..100u8 {
        let mut tree = strategy.new_tree(&mut runner).unwrap();
        draws.push(tree.current());
        for _ in 0..5 {
            tree.simplify();
            draws.push(tree.current());
        }
        let bytes = Vec::from_iter((0..64u8).map(|at| at.wrapping_mul(round).wrapping_add(round)));
        draws.push(game.arbitrary_input(&mut Unstructured::new(&bytes)).unwrap());
    }
    draws
}

#[test]
fn drawn_inputs_are_legal() -> Result<()> {
    let folder = Folder::empty();
    let take = "[[move]]\nwhen = 'a > 0'\nto = { a = 'a - 1' }";
    let pairs = "valid = 'a <= b'\nparameter = [{ name = 'a', limits = '0..10^18' }, \
                 { name = 'b', limits = '0..10^18' }]";
    let rows = "sum = { a = 's' }\nparameter = [{ name = 'n', limits = '1..20' }, \
                { name = 's', length = 'n', limits = '1..99', items = 'increasing' }]";
    let game = |text| {
        games::from_file(folder.write("g.toml", format!("format = 1\nname = 'g'\n{text}\n{take}")))
    };
    let pairs = draws_of(&game(pairs)?);
    assert!(
        pairs.iter().all(|pair| pair[0] <= pair[1]) && pairs.iter().any(|pair| pair[0] > 1 << 40)
    );
    let rows = draws_of(&game(rows)?);
    let is_legal = |row: &Vec<u64>| {
        let (n, s) = (row[0] as usize, &row[1..]);
        n == s.len() && s.is_sorted_by(|a, b| a < b) && s[0] >= 1 && s[n - 1] <= 99
    };
    assert!(rows.iter().all(is_legal) && rows.iter().any(|row| row.len() > 5));
    Ok(())
}
