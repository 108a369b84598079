//! Inputs with lists: drawn, written, read back and shrunk.

use super::statement;
use crate::model::{Budget, Input};
use crate::problem::{Problem, judge_io};

/// A game on `n` from 1 to 30 and these parameters, with no rules.
fn game(layout: &str, parameters: &str) -> Problem {
    let n = "{ name = 'n', limits = '1..30' }";
    statement(&format!("layout = [{layout}]"), &format!("{n}, {parameters}")).unwrap()
}

fn games() -> [Problem; 12] {
    [
        game(
            "'n k', 'a'",
            "{ name = 'k', limits = '-9..-1' }, { name = 'a', length = 'n', limits = '-2^63..2^63-1' }",
        ),
        game("'n', 'a'", "{ name = 'a', length = 'n', limits = '-n..n', items = 'increasing' }"),
        game("'n', 'a'", "{ name = 'a', length = 'n', limits = '0..n - 1', items = 'graph' }"),
        game("'n', 'a[i]'", "{ name = 'a', length = 'n', items = 'dag', connected = true }"),
        game(
            "'n k', 'a'",
            "{ name = 'k', limits = '1..9' }, { name = 'a', length = 'n', limits = '0..2^64-1' }",
        ),
        game("'n', 'a'", "{ name = 'a', length = 'n', limits = '1..2 * n', items = 'increasing' }"),
        game("'n', 'a'", "{ name = 'a', length = 'n', items = 'permutation' }"),
        game("'n', 'a[i]'", "{ name = 'a', length = ['n - 1', '2'], items = 'tree' }"),
        game("'n', 'a[i]'", "{ name = 'a', length = ['n', '1..9'], letters = '.#' }"),
        game("'n', 'a'", "{ name = 'a', length = '0..n', letters = 'a-z' }"),
        game("'n a'", "{ name = 'a', length = ['n', '3'], limits = '5..500', total = 9000 }"),
        game(
            "'n', 'a[i] b[i]'",
            "{ name = 'a', length = 'n', limits = '1..99', items = 'distinct' }, { name = 'b', length = 'n', letters = 'LR' }",
        ),
    ]
}

fn drawn(game: &Problem) -> Vec<Input> {
    let space = game.judges_space();
    let mut generator = space.generator(1);
    let mut inputs = generator.batch(60, &Budget::unlimited());
    inputs.extend(space.longest(1, &Budget::unlimited()));
    inputs
}

#[test]
fn most_draws_are_legal_and_read_back_as_they_are_written() {
    for game in games() {
        let inputs = drawn(&game);
        assert!(inputs.len() > 60 && inputs.iter().any(|input| input[0] == 30), "{:?}", inputs[0]);
        let file = game.layout.write(&inputs);
        let read =
            judge_io::read_cases(&game, &judge_io::lines_of(&game, &file), &Budget::unlimited())
                .unwrap();
        assert!(read.iter().map(|(_, input)| input).eq(&inputs), "{file}");
    }
}

#[test]
fn shrinking_keeps_to_legal_inputs_and_ends_at_the_shortest() {
    for game in games() {
        let (space, budget) = (game.judges_space(), &Budget::unlimited());
        for least in [1, 3] {
            for input in drawn(&game).iter().filter(|input| input[0] >= least).step_by(7) {
                let small = space.shrink(input, budget, |it| {
                    assert!(space.holds(it, budget), "{it:?}");
                    Some(it[0] >= least)
                });
                assert_eq!(small[0], least, "{input:?} became {small:?}");
            }
        }
    }
}

#[test]
fn size_classes_cover_every_length_and_each_gets_its_own_draws() {
    let game = game("'n', 'a'", "{ name = 'a', length = '1..2 * 10^5', limits = '1..9' }");
    let (space, mut next) = (game.judges_space(), 0);
    for class in space.size_classes() {
        assert_eq!(class.least, next);
        next = class.most + 1;
        let is_of_the_class =
            |input: &Input| (class.least..next).contains(&(input.lengths()[1] - 1));
        let draws =
            (0..8).flat_map(|seed| space.generator(seed).sized(class, 1, &Budget::unlimited()));
        assert!(draws.filter(is_of_the_class).count() >= 5, "{class:?}");
    }
    assert_eq!(next, 200_000);
}

#[test]
fn nearly_every_varied_input_is_legal() {
    for game in games() {
        let (space, inputs) = (game.judges_space(), drawn(&game));
        let mut generator = space.generator(2);
        let varied =
            inputs.iter().filter_map(|input| generator.varied(input).filter(|it| it != input));
        let varied = Vec::from_iter(varied);
        let legal = varied.iter().filter(|input| space.holds(input, &Budget::unlimited())).count();
        assert!(
            2 * varied.len() > inputs.len() && 10 * legal >= 8 * varied.len(),
            "{legal}: {:?}",
            inputs[0]
        );
    }
}

#[test]
fn halving_the_way_between_two_lists_ends_at_neighbours() {
    let game = game("'n', 'a'", "{ name = 'a', length = 'n', limits = '1..10^9' }");
    let (space, budget) = (game.judges_space(), &Budget::unlimited());
    let read = |text| judge_io::read_case(&game, text, budget).unwrap();
    let (mut low, mut high) = (read("3\n1 1 1"), read("3\n900000000 900000000 900000000"));
    while let Some(middle) = space.halfway(&low, &high) {
        let end = if middle.amount(1) < 1_234_567_890 { &mut low } else { &mut high };
        *end = middle;
    }
    assert_eq!([low.amount(1), high.amount(1)], [1_234_567_889, 1_234_567_890]);
}

#[test]
fn an_input_that_announces_a_huge_length_is_refused_at_once() {
    let refusal = |game: Problem, text| {
        judge_io::read_case(&game, text, &Budget::unlimited()).unwrap_err().to_string()
    };
    let grid =
        "{ name = 'm', limits = '1..9' }, { name = 'a', length = ['n', 'm'], letters = '.x' }";
    let said = refusal(game("'n m', 'a[i]'", grid), "1000000000000000000 0");
    assert!(said.ends_with("lines, past the limit of 10,000,000"), "{said}");
    let three = "{ name = 'a', length = '1..3', limits = '0..1' }, \
                 { name = 'b', length = 'n', limits = '0..1' }, \
                 { name = 'c', length = ['n', 'n'], limits = '0..1' }";
    let said = refusal(game("'n', 'a b c'", three), "1000000000000000000\n1 1 1");
    assert!(said.starts_with("line 2: expected") && said.ends_with("found 3"), "{said}");
}

#[test]
fn a_grid_that_may_be_too_large_to_try_is_refused() {
    for (keys, [h, w], grid, fits) in [
        ("", ["1..4000", "1..4000"], "", false),
        ("", ["1..10^4", "1..1001"], "", false),
        ("", ["1..10^4", "1..1000"], "", true),
        ("", ["1..10^6", "1..10^7 / h"], "", true),
        ("", ["1..10^6", "1..h"], "", false),
        ("valid = 'h * w <= 10^7'", ["1..10^7", "1..10^7"], "", true),
        ("valid = 'h * w <= 10^7 + 1'", ["1..10^6", "1..10^6"], "", false),
        ("valid = 'h + w <= 6000'", ["1..6000", "1..6000"], "", true),
        ("", ["1..10^6", "1..10^6"], ", total = 200000", true),
    ] {
        let parameters = format!(
            "{{ name = 'h', limits = '{h}' }}, {{ name = 'w', limits = '{w}' }}, \
             {{ name = 'g', length = ['h', 'w'], letters = '01'{grid} }}"
        );
        let read = statement(&format!("layout = ['h w', 'g[i]']\n{keys}"), &parameters);
        let refusal = read.err().map(|error| error.to_string());
        assert_eq!(refusal.is_none(), fits, "{parameters}: {refusal:?}");
        assert!(refusal.is_none_or(|it| it.starts_with("line 5: a grid has at most 10,000,000")));
    }
}
