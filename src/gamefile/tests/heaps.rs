//! Heaps that split, against the definition of a Grundy value and against published periods.

use proptest::prelude::*;

use super::{game, pile, refusal};
use crate::catalog::Game;
use crate::catalog::testing::{assert_law, winner};
use crate::model::{Budget, Input, Player};
use crate::rules::Cycle;
use crate::support::testing::table;

/// Digit `k` says what may be left after `k` are taken: 1 for nothing, 2 for a heap, 4 for two.
fn octal(code: &str, limits: &str) -> String {
    let digits = code.chars().filter_map(|digit| digit.to_digit(8)).enumerate();
    let moves = digits.flat_map(|(k, digit)| {
        let ways = [
            format!("when = 'n == {k}'\nto = {{ n = '0' }}"),
            format!("when = 'n > {k}'\nto = {{ n = 'n - {k}' }}"),
            format!("split = 'n - {k}'"),
        ];
        (0..).zip(ways).filter(move |(bit, _)| digit >> bit & 1 == 1).map(|it| it.1)
    });
    pile(limits, &moves.map(|way| format!("[[move]]\n{way}\n")).collect::<String>())
}

fn by_definition(code: &str, heaps: usize, unequal: bool) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for n in 0..heaps {
        let mut reached = [false; 1024];
        for (k, digit) in code.chars().filter_map(|it| it.to_digit(8)).enumerate().take(n + 1) {
            let left = n - k;
            reached[0] |= digit & 1 > 0 && left == 0;
            if digit & 2 > 0 && left > 0 {
                reached[values[left] as usize] = true;
            }
            for a in (1..left).filter(|a| digit & 4 > 0 && !(unequal && 2 * a == left)) {
                reached[(values[a] ^ values[left - a]) as usize] = true;
            }
        }
        values.push(reached.iter().position(|&it| !it).unwrap() as u32);
    }
    values
}

fn value(game: &Game, heap: u64) -> Option<u32> {
    game.oracle.grundy.as_ref().unwrap()(&Input::new(&[heap]), &Budget::unlimited())
}

fn values(game: &Game, heaps: u64) -> Vec<u32> {
    (0..heaps).map(|heap| value(game, heap).unwrap()).collect()
}

fn period(game: &Game) -> Option<(usize, usize)> {
    let next = |earlier: &[u8]| value(game, earlier.len() as u64)?.try_into().ok();
    Cycle::find(game.oracle.recurrence?, next).map(|cycle| (cycle.preperiod(), cycle.period))
}

#[test]
#[ignore = "slow: solves twelve games in three ways"]
fn every_solver_gives_the_values_of_the_definition() {
    let codes = (any::<bool>(), 0..512u32)
        .prop_map(|(splits, rest)| format!("{}.{rest:03o}", 4 * u8::from(splits)));
    let tried = std::cell::Cell::new(0);
    assert_law(
        codes.prop_filter("it splits", |code| code.contains(['4', '5', '6', '7'])),
        |code| {
            if tried.replace(tried.get() + 1) < 12 {
                let (game, expected) =
                    (game(&octal(&code, "0..10^4")), by_definition(&code, 700, false));
                assert_eq!(values(&game, 700), expected, "{code}");
                for heap in [0, 1, 2, 3, 5, 8, 11, 60] {
                    assert_eq!(
                        winner(&game, &[heap]),
                        Player::first_if(expected[heap as usize] > 0)
                    );
                }
            }
        },
    );
}

#[test]
fn grundys_game_has_no_certified_period_and_the_values_of_the_definition() {
    let game = game(&pile("0..10^6", "[[move]]\nsplit = 'n'\nunequal = true"));
    assert_eq!(values(&game, 3000), by_definition("4.", 3000, true));
    assert!(game.oracle.recurrence.is_none() && game.oracle.regions.is_none());
}

#[test]
fn a_certified_period_judges_heaps_of_any_size() {
    // Guy and Smith: Kayles has period 12 from 71, and Dawson's chess 34 from 52.
    let (kayles, dawson) = (game(&octal("0.77", "0..100")), game(&octal("0.137", "0..100")));
    assert_eq!([period(&kayles), period(&dawson)], [Some((71, 12)), Some((52, 34))]);
    let far = 10u64.pow(18);
    assert_eq!(
        value(&dawson, far),
        Some(by_definition("0.137", 200, false)[(far % 34 + 68) as usize])
    );
    assert!(kayles.oracle.regions.unwrap().argument.contains("period 1 from 1"));
    // The last exception of 0.156 is at 3478, long after its values seem to have settled.
    assert_eq!(period(&game(&octal("0.156", "0..10^4"))), Some((3479, 349)));
}

#[test]
fn misere_play_is_searched_whole() {
    let kayles = game(&format!("play = 'misere'\n{}", octal("0.77", "0..20")));
    // By Sibert and Conway's solution, the single rows that lose are 1, 4, 9, 12 and 20.
    let lost = (0..=13).filter(|&pins| winner(&kayles, &[pins]) == Player::Second);
    assert_eq!(Vec::from_iter(lost), [1, 4, 9, 12]);
}

#[test]
fn lists_may_hold_expressions_and_divisors_are_a_range() {
    let moves =
        "[[move]]\neach = { k = [1, 'n / 2'] }\nwhen = 'k > 0 && k <= n'\nto = { n = 'n - k' }";
    assert_eq!(values(&game(&pile("0..9", moves)), 7), [0, 1, 0, 1, 2, 0, 2]);
    let moves = "[[move]]\neach = { d = 'divisors(n)' }\nwhen = 'd < n'\nto = { n = 'd' }";
    let tower = game(&pile("1..10^12", moves));
    // A tower's value is its count of prime factors.
    assert_eq!([1, 97, 360, 999_983 * 999_979].map(|n| value(&tower, n).unwrap()), [0, 1, 6, 2]);
}

#[test]
fn mistakes_in_a_split_are_refused_by_line() {
    for (rules, cause) in [
        (
            "[[move]]\nsplit = 'n'\nto = { n = '0' }",
            "line 7: `split` must be given in place of `to`",
        ),
        ("[[move]]\nto = { n = '0' }\nunequal = true", "`unequal` needs `split`"),
        ("[[move]]\nsplit = 'n'\nunequal = 'yes'", "line 8: `unequal` must be true or false"),
        ("[state]\ni = 1\n[[move]]\nsplit = 'n'", "line 9: `split` is for a heap of one variable"),
        ("[[move]]\nsplit = 'n + 1'", "the moves loop"),
    ] {
        let said = refusal(&pile("0..9", rules));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "needs the published tables"]
fn the_published_values_and_periods_are_reproduced() {
    let lasker = "[[move]]\nsplit = 'n'\n[[move]]\neach = { k = '1..n' }\nto = { n = 'n - k' }";
    for (name, text) in [
        ("kayles", octal("0.77", "0..999")),
        ("dawsons_chess", octal("0.137", "0..999")),
        ("lasker", pile("0..999", lasker)),
        ("grundy_values", pile("0..999", "[[move]]\nsplit = 'n'\nunequal = true")),
    ] {
        let published =
            Vec::from_iter(table(name).iter().map(|row| row[1].parse::<u32>().unwrap()));
        assert_eq!(values(&game(&text), published.len() as u64), published, "{name}");
    }
    for row in table("octal_periods") {
        let [preperiod, length, certified_at] =
            [1, 2, 3].map(|at| row[at].parse::<usize>().unwrap());
        if certified_at < 1_000_000 && row[0].contains(['4', '5', '6', '7']) {
            let found = period(&game(&octal(&row[0], "0..10^6")));
            assert_eq!(found, Some((preperiod, length)), "{}", row[0]);
        }
    }
}

#[test]
fn each_item_of_a_summed_list_is_a_heap() {
    let text = "format = 1\nname = 'g'\nsum = { h = 's' }\n\
        [[parameter]]\nname = 'n'\nlimits = '1..100'\n\
        [[parameter]]\nname = 'k'\nlimits = '1..9'\n\
        [[parameter]]\nname = 's'\nlength = 'n'\nlimits = '0..1000'\n\
        [[move]]\neach = { t = '1..min(h, k)' }\nto = { h = 'h - t' }";
    let game = game(text);
    for input in game.judges_space().smallest(3000, &Budget::unlimited()) {
        // Taking up to k leaves a heap the value of its remainder by k + 1.
        let sum = input.items(2).iter().fold(0, |sum, heap| sum ^ (heap % (input[1] + 1)));
        for solver in
            game.implementations.iter().filter(|it| it.candidate.reach().contains(&input.point()))
        {
            assert_eq!(
                solver.candidate.answer_one(&input, &Budget::unlimited()),
                Player::first_if(sum > 0).into(),
                "{input:?}"
            );
        }
    }
    assert!(
        refusal(&text.replace("{ h = 'h - t' }", "{ k = '1' }"))
            .contains("a move changes one heap")
    );
}

#[test]
fn moves_may_read_a_list_only_through_sum() {
    let text = |sum| {
        format!(
            "format = 1\nname = 'g'\nsum = {{ {sum} }}\nparameter = [\
             {{ name = 's', length = '2', limits = '0..3' }}, \
             {{ name = 't', length = '2', limits = '1..3' }}]\n"
        )
    };
    let taking =
        |amount| format!("[[move]]\nwhen = 'h >= {amount}'\nto = {{ h = 'h - {amount}' }}");
    let said = refusal(&(text("h = 's'") + &taking("t")));
    assert_eq!(
        said,
        "line 5: `t` is a list, so the moves need it in `sum`, or an item such as `t[i]`"
    );
    // The first heap has one move, and the second none.
    let game = game(&(text("h = 's', k = 't'") + &taking("k")));
    let input =
        crate::problem::judge_io::read_case(&game, "1 0 1 3", &Budget::unlimited()).unwrap();
    assert_eq!(
        game.oracle.references.verdict(&game, &input, &Budget::unlimited()).unwrap().0,
        Player::First.into()
    );
}

#[test]
fn the_letters_of_a_string_are_no_heaps() {
    let text = "format = 1\nname = 'g'\nsum = { h = 's' }\n\
                parameter = [{ name = 's', length = '2', letters = '01' }]\n\
                [[move]]\nwhen = 'h > 0'\nto = { h = 'h - 1' }";
    assert_eq!(refusal(text), "line 3: `s` has letters, not heaps; it needs `rules`");
}
