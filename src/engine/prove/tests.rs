//! Checks the prover against running every case.

use std::cell::Cell as Counter;

use super::families::{Band, Family};
use super::polynomial::Polynomial;
use super::*;
use crate::ir::{Binary, Builder, Compare, Overflow, Scratch, Span, Type};
use crate::model::{Input, Stretch};
use crate::selftest::prover::{index_finder, prover_against_cases};
use crate::selftest::random_ir::{self, for_each_seed};

fn equals_running_every_case(seeds: u64) {
    for_each_seed(seeds, |seed, bytes| {
        if let Some(difference) = prover_against_cases(bytes) {
            panic!("seed {seed}: {difference}");
        }
    });
}

#[test]
fn the_prover_equals_running_every_case() {
    equals_running_every_case(1_500);
}

#[test]
#[ignore = "slow: many more formulas"]
fn the_prover_equals_running_every_case_on_many_formulas() {
    equals_running_every_case(40_000);
}

fn equals_running_every_case_of_loops(seeds: u64) {
    for_each_seed(seeds, |seed, bytes| {
        if let Some(difference) = crate::selftest::prover::loops_against_cases(bytes) {
            panic!("seed {seed}: {difference}");
        }
    });
}

#[test]
fn the_prover_equals_running_every_case_of_a_loop() {
    equals_running_every_case_of_loops(5);
}

#[test]
#[ignore = "slow: many more loops"]
fn the_prover_equals_running_every_case_of_many_loops() {
    equals_running_every_case_of_loops(100);
}

#[test]
fn bands_hold_every_value_of_every_node() {
    let (mut growing, mut scratch) = (0, Scratch::default());
    for_each_seed(40_000, |seed, bytes| {
        let mut small = |most: i128| bytes.int_in_range(0..=most).unwrap();
        let low = Polynomial([small(40), small(12), small(3).pow(2)]);
        let high = low.plus(Polynomial([small(3), small(2) * small(1), 0])).unwrap();
        let from = small(6) as u64;
        let family = Family { inputs: Band { low, high }, indices: [from, from + small(5) as u64] };
        let samples = family.indices.map(|t| Input::new(&[low.at(t).unwrap() as u64]));
        let grow = if seed % 3 == 0 { index_finder } else { random_ir::ssa };
        let ssa = grow(bytes, &samples.each_ref().map(Input::point)).unwrap();
        let Some(bands) = family.bands(&ssa) else { return };
        growing += bands.iter().flatten().filter(|band| band.low.constant().is_none()).count();
        for t in from..=family.indices[1] {
            for n in low.at(t).unwrap() as u64..=high.at(t).unwrap() as u64 {
                let answer = ssa.answer(&[n][..], &mut scratch);
                assert!(answer <= Answer::WrongFormat, "seed {seed}: {n} faults in {ssa:?}");
                for (id, band) in ssa.ids().filter_map(|id| Some((id, bands[id.index()]?))) {
                    let values = band.low.at(t).unwrap()..=band.high.at(t).unwrap();
                    assert!(values.contains(&scratch.of(id).0), "seed {seed}: {id:?} of {ssa:?}");
                }
            }
        }
    });
    assert!(growing > 20_000, "only {growing} bands were more than intervals");
}

#[test]
fn a_familys_answer_is_that_of_each_of_its_inputs() {
    let (mut by_trying_values, mut scratch) = (0, Scratch::default());
    for_each_seed(20_000, |seed, bytes| {
        let mut small = |most: i128| bytes.int_in_range(0..=most).unwrap();
        let low = Polynomial([small(40), small(12), small(3).pow(2)]);
        let high = low.plus(Polynomial([small(3), small(4), 0])).unwrap();
        let family = Family { inputs: Band { low, high }, indices: [1, 2 + small(5) as u64] };
        let samples = family.indices.map(|t| Input::new(&[low.at(t).unwrap() as u64]).point());
        let ssa = index_finder(bytes, &samples).unwrap();
        let Some(answer) = family.answer(&ssa) else { return };
        let verdict = family.bands(&ssa).and_then(|bands| bands[ssa.verdict().index()]);
        by_trying_values += usize::from(verdict.is_none_or(|band| band.low != band.high));
        for t in 1..=family.indices[1] {
            for n in low.at(t).unwrap() as u64..=high.at(t).unwrap() as u64 {
                assert_eq!(
                    ssa.answer(&[n][..], &mut scratch),
                    answer,
                    "seed {seed}: {n} in {ssa:?}"
                );
            }
        }
    });
    assert!(by_trying_values >= 10, "only {by_trying_values} answers needed values to be tried");
}

/// A formula for Brick in which `whole` is the number of whole rounds, or one more.
fn corrected_guess(guess: &str) -> crate::source::Formula {
    let text = format!(
        "__int128 m = n;\n__int128 whole = {guess};\nif (3 * whole * (whole + 1) / 2 >= m) whole--;\n\
         return m - 3 * whole * (whole + 1) / 2 <= whole + 1;"
    );
    crate::source::Formula::read(&crate::model::Source::bare("", &text), &crate::games::brick())
        .unwrap()
}

#[test]
fn a_guess_that_is_corrected_is_proved_in_few_steps() {
    let (formula, game) = (corrected_guess("isqrt(2 * m / 3)"), crate::games::brick());
    let prover = Prover::new(&[formula.ssa()], game.oracle.regions.as_ref().unwrap());
    let polls = Counter::new(0);
    let keep_going = || polls.replace(polls.get() + 1) < 100;
    let mut wrong = |cell, _, _: &[Answer]| panic!("wrong on {cell:?}");
    assert!(prover.settle(&Domain::new(&[1..=1 << 62]), &keep_going, &mut wrong));
}

#[test]
fn the_line_that_polynomials_cannot_follow_is_found() {
    let (formula, game) = (corrected_guess("sqrt(2 * m / 3)"), crate::games::brick());
    let span = obstacle::obstacle(formula.ssa(), game.oracle.regions.as_ref().unwrap());
    assert_eq!(span.map(|span| span.line(&formula.source().text)), Some(2));
}

#[test]
fn extremes_and_sums_equal_those_of_the_values() {
    for_each_seed(5_000, |_, bytes| {
        let terms = [50, 50, 4].map(|most| bytes.int_in_range(-most..=most).unwrap());
        let (from, more) =
            (bytes.int_in_range(0..=9).unwrap(), bytes.int_in_range(0..=20).unwrap());
        let value = |t| terms[0] + terms[1] * i128::from(t) + terms[2] * i128::from(t * t);
        let (values, indices) = (|| (from..=from + more).map(value), [from, from + more]);
        assert_eq!(Polynomial(terms).extremes(indices), values().min().zip(values().max()));
        assert_eq!(Polynomial(terms).sum(indices), Some(values().sum()));
    });
}

/// `n * factor % modulus < limit`, in 64 bits that wrap.
fn residue_below(factor: i128, modulus: i128, limit: i128) -> Ssa {
    let (mut builder, site) = (Builder::default(), Span::default());
    let n = builder.parameter(0, Type::U64, site);
    let [factor, modulus, limit] = [factor, modulus, limit].map(|c| builder.integer(Type::U64, c));
    let product = builder.binary(Binary::Mul, Overflow::Wrap, n, factor, site);
    let residue = builder.binary(Binary::Rem, Overflow::Wrap, product, modulus, site);
    let below = builder.compare(Compare::Lt, residue, limit);
    let verdicts = [true, false].map(|truth| builder.boolean(truth));
    builder.finish(below, verdicts)
}

fn prover(ssa: &Ssa, shape: Shape) -> Prover {
    Prover::new(&[ssa], &Regions { argument: String::new(), shape })
}

fn first_wins(ranges: &[[u64; 2]]) -> Shape {
    Shape::Classes(ranges.iter().map(|&range| (ledger::span(range), Player::First)).collect())
}

#[test]
fn regions_with_a_gap_or_an_overlap_prove_nothing() {
    let (always, slab) = (residue_below(1, 2, 2), Domain::new(&[1..=1000]));
    let proves = |shape| prover(&always, shape).settle(&slab, &|| true, &mut |_, _, _| panic!());
    let spans =
        |first, last| Shape::Stretches(vec![Stretch { first, last, winner: Player::First }]);
    assert!(proves(first_wins(&[[0, 499], [500, 2000]])));
    assert!(!proves(first_wins(&[[0, 499], [501, 2000]])));
    assert!(!proves(first_wins(&[[0, 500], [500, 2000]])));
    assert!(proves(spans([0, 0, 1], [0, 2, 1])));
    assert!(!proves(spans([0, 0, 1], [0, 1, 1])));
    assert!(!proves(spans([0, 0, 1], [1, 2, 1])));
    assert!(!proves(spans([2, 0, 1], [2, 2, 1])));
    // In every ten, the gap at 5 and the overlap at 7 leave the count right.
    let of_ten = |[first, last]: [i128; 2]| Stretch {
        first: [first, 10, 0],
        last: [last, 10, 0],
        winner: Player::First,
    };
    assert!(!proves(Shape::Stretches([[0, 4], [6, 7], [7, 9]].map(of_ten).to_vec())));
}

#[test]
fn a_periodic_wrong_set_comes_back_as_one_cell_for_each_residue() {
    let (all, mut cells) = (Domain::new(&[0..=u64::MAX]), Vec::new());
    let prover = prover(&residue_below(1, 7, 5), first_wins(&[[0, u64::MAX]]));
    assert!(prover.settle(&all, &|| true, &mut |cell, _, _| cells.push(cell)));
    assert_eq!(cells, [5, 6].map(|first| ledger::span([first, u64::MAX]).every(0, 7)));
}

#[test]
fn wrong_cells_are_joined_only_where_one_carries_on_from_another() {
    let mut cells = Vec::new();
    let mut found = |cell, _, _: &[Answer]| cells.push(cell);
    let mut ledger = Ledger::new(1, &|| true, &mut found);
    for ends in [[1, 2], [3, 5], [7, 7]] {
        assert!(ledger.enter(ledger::span(ends), Player::First, [Answer::Second; 2]).is_ok());
    }
    assert_eq!(ledger.close(), Some(6));
    assert_eq!(cells, [[1, 5], [7, 7]].map(ledger::span));
}

#[test]
fn more_spans_than_are_taken_at_once_are_each_settled_once() {
    let pairs = Stretch { first: [0, 2, 0], last: [1, 2, 0], winner: Player::First };
    let prover = prover(&residue_below(1, 1009, 1008), Shape::Stretches(vec![pairs]));
    let mut wrong = Vec::new();
    let mut found = |cell: Cell, _, _: &[Answer]| wrong.extend(cell.inputs().map(|n| n[0]));
    assert!(prover.settle(&Domain::new(&[0..=40_000]), &|| true, &mut found));
    wrong.sort_unstable();
    assert_eq!(wrong, Vec::from_iter((1008..=40_000).step_by(1009)));
}

#[test]
fn a_hopeless_proof_stops_when_told_to() {
    let hash = residue_below(0x9e37_79b9_7f4a_7c15, 1_000_003, 500_000);
    let polls = Counter::new(0);
    let keep_going = || polls.replace(polls.get() + 1) < 3;
    let prover = prover(&hash, first_wins(&[[0, u64::MAX]]));
    assert!(!prover.settle(&Domain::new(&[0..=u64::MAX]), &keep_going, &mut |_, _, _| {}));
    assert_eq!(polls.get(), 4);
}

#[test]
fn formulas_as_people_write_them_are_settled_with_little_work() {
    use crate::games::{brick, stones, towers};
    use crate::model::Source;
    use crate::source::Formula;

    let in_brick = |index: &str, left: &str| {
        format!("__int128 b = n, k = {index}; __int128 left = {left}; return left <= k;")
    };
    let (index, left) = ("(isqrt(9 + 24 * (b - 1)) - 3) / 6 + 1", "b - 3 * k * (k - 1) / 2");
    for (game, over, text) in [
        (towers(), "n=1..10^18", "m == 1 ? 2 : 2 - n % 2".to_owned()),
        (towers(), "n=1..10^18", "n / 2 * 2 != n && m != 1".to_owned()),
        (towers(), "n=1..10^18", "(n ^ 1) < n && (n >> 1 << 1) < n && m - 1".to_owned()),
        (stones(), "n=0..10^18", "(124 >> n % 7 & 1) == 1".to_owned()),
        (
            stones(),
            "n=0..10^18",
            "n % 21 % 7 > 1 && (n & 4) + (3 & n) + (n >> 1) % 2 < 9".to_owned(),
        ),
        (stones(), "n=0..10^18", "(n % 7 > 1) != ((n & 3) + (n + 1 & 3) == 2)".to_owned()),
        (stones(), "n=0..10^9", "(n % 7 > 1) != (n * n % 4 == 2)".to_owned()),
        (brick(), "n=1..10^18", in_brick(index, left)),
        (brick(), "n=1..10^18", in_brick(index, "abs(b + -(3 * k * (k - 1) >> 1))")),
        (
            brick(),
            "n=1..10^18",
            in_brick(index, "max(b - (k * (k - 1) << 1) + k * (k - 1) / 2, 0)"),
        ),
        (brick(), "n=1..10^18", in_brick(index, &format!("!(k > 0 && b) || k < 0 ? 0 : {left}"))),
        (brick(), "n=1..10^18", in_brick(index, &format!("b % 7 < 7 ? {left} : 0"))),
        (brick(), "n=1..10^7", in_brick("((int) sqrt(9 + 24 * (n - 1)) - 3) / 6 + 1", left)),
    ] {
        let formula = Formula::read(&Source::bare("--formula", &text), &game).unwrap();
        let prover = Prover::new(&[formula.ssa()], game.oracle.regions.as_ref().unwrap());
        let polls = Counter::new(0);
        let keep_going = || polls.replace(polls.get() + 1) < 2;
        let mut found = |cell, _, _: &[Answer]| panic!("{text} is right on {cell:?}");
        assert!(prover.settle(&game.domain(&[over]).unwrap(), &keep_going, &mut found), "{text}");
    }
}
