//! Checks the exact evaluator against Rust's own arithmetic, and the quick ones against it.

use super::bounds::{Bound, Bounds, Risk};
use super::lanes::{Isa, Spans};
use super::*;
use crate::model::{Answer, Cell, Point};
use crate::selftest::random_ir::{self, for_each_seed};

fn holds(bound: Bound, ty: Type, value: Value) -> bool {
    match bound {
        Bound::Exactly(only) if ty.is_float() && only.float().is_nan() => value.float().is_nan(),
        Bound::Exactly(only) => only == value,
        Bound::Interval(interval) => {
            interval.contains(value.0) && ty.holds(interval.low) && ty.holds(interval.high)
        }
        Bound::Floats(low, high) => (low..=high).contains(&value.float()),
        Bound::Unknown => true,
    }
}

fn bounds_hold(seeds: u64) {
    let (mut scratch, mut decided) = (Scratch::default(), 0);
    for_each_seed(seeds, |seed, bytes| {
        let (parameters, most) = [(1, 5), (1, 40), (2, 5)][seed as usize % 3];
        let cell = random_ir::cell(bytes, parameters, most).unwrap();
        let inputs = Vec::from_iter(cell.points());
        let ssa = random_ir::ssa(bytes, &inputs).unwrap();
        let mut bounds = Bounds::new(&ssa);
        bounds.cover(&cell);
        decided += u64::from(bounds.answer().is_ok());
        for input in &inputs {
            scratch.fill(ssa.nodes(), input);
            for id in ssa.ids() {
                let operand = |id| (scratch.of(id), ssa.node(id).ty);
                let fault = exact::apply(ssa.node(id), operand, |at| input[at].into()).err();
                let risk = fault.map_or(Risk::Never, |fault| Risk::Always(fault.answer()));
                assert!(
                    holds(bounds.of(id), ssa.node(id).ty, scratch.of(id))
                        && [risk, Risk::Maybe].contains(&bounds.risk(id)),
                    "seed {seed}: {id:?} at {input:?} in {cell:?} of {ssa:?}"
                );
            }
            let answer = ssa.answer(input, &mut scratch);
            assert_eq!(bounds.answer().unwrap_or(answer), answer, "seed {seed}");
        }
    });
    assert!((seeds / 5..seeds * 9 / 10).contains(&decided), "{decided} cells were decided");
}

/// Whether it could run in lanes. The inputs count up in the last parameter.
fn agrees_in_lanes(ssa: &Ssa, inputs: &[Point]) -> bool {
    let mut scratch = Scratch::default();
    let exact = Vec::from_iter(inputs.iter().map(|input| ssa.answer(input, &mut scratch)));
    Isa::available().all(|isa| {
        let mut answers = vec![Answer::Unanswered; inputs.len()];
        let ran = ssa.answer_in_lanes(isa, inputs[0], &mut answers);
        assert!(!ran || answers == exact, "{isa:?} from {:?} on {ssa:?}", inputs[0]);
        ran
    })
}

fn lanes_agree(seeds: u64) {
    let mut in_lanes = 0;
    for_each_seed(seeds, |seed, bytes| {
        let domain = random_ir::domain(bytes, 1 + seed as usize % 2, 600).unwrap();
        let inputs = domain.range(domain.parameters() - 1).map(|last| domain.low().with_last(last));
        let inputs = Vec::from_iter(inputs);
        in_lanes += u64::from(agrees_in_lanes(&random_ir::ssa(bytes, &inputs).unwrap(), &inputs));
    });
    assert!(in_lanes > seeds / 2, "only {in_lanes} formulas ran in lanes");
}

fn spans_hold(seeds: u64) {
    let (mut scratch, mut answered) = (Scratch::default(), 0);
    let isas = Vec::from_iter(Isa::available());
    for_each_seed(seeds, |seed, bytes| {
        let domain = random_ir::domain(bytes, 1, 48).unwrap();
        let inputs: Vec<Point> = domain.points().collect();
        let ssa = random_ir::ssa(bytes, &inputs).unwrap();
        let mut bounds = Bounds::new(&ssa);
        bounds.cover(&Cell::from(domain));
        if bounds.answer().is_ok() {
            return;
        }
        let Some(mut spans) = Spans::new(&bounds) else { return };
        let exact = Vec::from_iter(inputs.iter().map(|input| ssa.answer(input, &mut scratch)));
        let places =
            (0..inputs.len()).flat_map(|a| (a..inputs.len()).step_by(5).map(move |b| [a, b]));
        let ends = Vec::from_iter(places.clone().map(|ends| ends.map(|at| inputs[at][0])));
        let mut answers = vec![Answer::Unanswered; ends.len()];
        spans.answer(isas[seed as usize % isas.len()], &ends, &mut answers);
        for ([first, last], answer) in places.zip(answers) {
            let open = answer == Answer::Unanswered && first < last;
            answered += u64::from(!open && first < last);
            assert!(
                open || exact[first..=last].iter().all(|&each| each == answer),
                "seed {seed}: {:?}..={:?} in {domain:?} of {ssa:?}",
                inputs[first],
                inputs[last]
            );
        }
    });
    assert!(answered > seeds, "only {answered} spans were answered");
}

#[test]
fn bounds_hold_every_value_and_fault_of_every_node() {
    bounds_hold(15_000);
}

#[test]
fn lanes_equal_the_exact_evaluator_on_every_instruction_set() {
    lanes_agree(2_500);
}

#[test]
fn a_step_takes_on_one_tail_of_a_kind_and_none_if_it_may_overflow() {
    for ty in [Type::U8, Type::I64] {
        let (mut builder, site) = (Builder::default(), Span::default());
        let mut value = builder.parameter(0, ty, site);
        let [two, three, limit] = [2, 3, 30].map(|number| builder.integer(ty, number));
        for (op, by) in [(Binary::Mul, three), (Binary::Div, two), (Binary::Div, two)] {
            value = builder.binary(op, Overflow::Fault, value, by, site);
        }
        let verdicts = [true, false].map(|truth| builder.boolean(truth));
        let below = builder.compare(Compare::Lt, value, limit);
        let above = builder.select(below, verdicts[1], verdicts[0]);
        let inputs = Vec::from_iter((0..100).map(|n| Point::new(&[n])));
        assert!(agrees_in_lanes(&builder.finish(above, verdicts), &inputs));
    }
}

#[test]
fn steps_that_stand_still_for_many_runs_follow_their_root_when_it_moves() {
    let roundings = [Unary::Floor, Unary::Ceil];
    for (rounding, divisor) in roundings.into_iter().flat_map(|it| [(it, 1), (it, 6)]) {
        let (mut builder, site) = (Builder::default(), Span::default());
        let n = builder.parameter(0, Type::I64, site);
        let [divisor, factor, limit] = [divisor, 3, 20].map(|it| builder.integer(Type::I64, it));
        let [real, divisor] =
            [n, divisor].map(|it| builder.cast(Type::F64, Overflow::Fault, it, site));
        let root = builder.unary(Unary::Sqrt, Overflow::Fault, real, site);
        let root = builder.binary(Binary::Div, Overflow::Fault, root, divisor, site);
        let root = builder.unary(rounding, Overflow::Fault, root, site);
        let root = builder.cast(Type::I64, Overflow::Fault, root, site);
        // It overflows for a while, which takes the scalar fallback.
        let byte = builder.cast(Type::U8, Overflow::Wrap, root, site);
        let factor = builder.cast(Type::U8, Overflow::Fault, factor, site);
        let limit = builder.cast(Type::U8, Overflow::Fault, limit, site);
        let product = builder.binary(Binary::Mul, Overflow::Fault, byte, factor, site);
        let [product, limit] =
            [product, limit].map(|it| builder.cast(Type::I64, Overflow::Fault, it, site));
        let rest = builder.binary(Binary::Sub, Overflow::Fault, product, root, site);
        let below = builder.compare(Compare::Lt, rest, limit);
        let verdicts = [true, false].map(|truth| builder.boolean(truth));
        let inputs = Vec::from_iter((1..80_000).map(|n| Point::new(&[n])));
        assert!(agrees_in_lanes(&builder.finish(below, verdicts), &inputs));
    }
}

#[test]
fn a_span_that_is_answered_has_that_answer_throughout() {
    spans_hold(10_000);
}

#[test]
#[ignore = "slow: many more formulas"]
fn the_quick_evaluators_hold_on_many_formulas() {
    bounds_hold(500_000);
    lanes_agree(25_000);
    spans_hold(150_000);
}

/// One operation on two constants.
fn applied(op: Binary, overflow: Overflow, ty: Type, a: i128, b: i128) -> Option<i128> {
    let node = Node { op: Op::Binary(op, overflow, Id(0), Id(1)), ty, guard: None };
    exact::apply(&node, |id| (Value([a, b][id.index()]), ty), |_| 0).ok().map(|value| value.0)
}

macro_rules! equals_rust {
    ($($int:ty: $ty:expr),*) => {$({
        let edges = [<$int>::MIN, <$int>::MAX, 0, <$int>::MAX.isqrt(), <$int>::BITS as $int];
        let near = |edge: $int| [edge.wrapping_sub(1), edge, edge.wrapping_add(1)];
        let values = edges.map(near).concat();
        for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
            let (divides, count) = (b != 0, u32::try_from(b).unwrap_or(u32::MAX));
            let table = [
                (Binary::Add, [a.checked_add(b), Some(a.wrapping_add(b)), Some(a.saturating_add(b))]),
                (Binary::Sub, [a.checked_sub(b), Some(a.wrapping_sub(b)), Some(a.saturating_sub(b))]),
                (Binary::Mul, [a.checked_mul(b), Some(a.wrapping_mul(b)), Some(a.saturating_mul(b))]),
                (Binary::Div, [
                    a.checked_div(b),
                    divides.then(|| a.wrapping_div(b)),
                    divides.then(|| a.saturating_div(b)),
                ]),
                (Binary::Rem, [
                    a.checked_rem(b),
                    divides.then(|| a.wrapping_rem(b)),
                    divides.then(|| a.wrapping_rem(b)),
                ]),
                (Binary::Shl, [a.checked_shl(count), Some(a.wrapping_shl(b as u32)), Some(a.wrapping_shl(b as u32))]),
                (Binary::Shr, [a.checked_shr(count), Some(a.wrapping_shr(b as u32)), Some(a.wrapping_shr(b as u32))]),
                (Binary::Min, [Some(a.min(b)); 3]),
            ];
            for (op, expected) in table {
                let got = [Overflow::Fault, Overflow::Wrap, Overflow::Saturate]
                    .map(|overflow| applied(op, overflow, $ty, a as i128, b as i128));
                assert_eq!(got, expected.map(|value| value.map(|value| value as i128)), "{op:?} {a} {b}");
            }
        }
    })*};
}

#[test]
fn integer_operations_equal_rusts_at_the_edges_of_each_type() {
    equals_rust!(i8: Type::signed(8), u8: Type::U8, i32: Type::I32, u32: Type::U32);
    equals_rust!(i64: Type::I64, u64: Type::U64, i128: Type::I128, u128: Type::U128);
}
