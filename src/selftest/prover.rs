//! Compares the prover with running every case, on a random formula, regions and slab.

use std::collections::HashMap;

use arbitrary::{Result, Unstructured};

use super::random_ir::{self, Grower};
use crate::engine::prove::Prover;
use crate::ir::{Binary, Builder, Compare, Id, Overflow, Scratch, Span, Ssa, Type, Unary};
use crate::model::{Answer, Cell, Domain, Input, Player, Point, Regions, Shape, Stretch};

/// Describes a case on which the prover is wrong, if these bytes lead to one.
pub(crate) fn prover_against_cases(bytes: &mut Unstructured) -> Option<String> {
    let (formulas, shape, slab) = claim(bytes).ok()?;
    let difference = difference(&formulas, &shape, &slab)?;
    Some(format!("{difference}\nslab: {slab:?}\nregions: {shape:?}\nformulas: {formulas:?}"))
}

/// The same for a random function with loops, which must also do what its text does case by case.
pub(crate) fn loops_against_cases(bytes: &mut Unstructured) -> Option<String> {
    use super::random_loops::{LANGUAGES, functions, in_a_file};

    let (low, length) = (bytes.int_in_range(0..=900).ok()?, bytes.int_in_range(1..=1500).ok()?);
    let (slab, names) =
        (Domain::new(&[low..=low + length]), crate::model::Names::new("", &["n"], ["1", "2"]));
    let (modulus, first) =
        (bytes.int_in_range(0..=3).ok()?, Player::first_if(bytes.arbitrary().ok()?));
    let classes =
        Cell::from(slab).residue_classes(0, modulus.min(length)).zip([first, !first, first]);
    let shape =
        if modulus < 2 { stretches(bytes).ok()?.0 } else { Shape::Classes(classes.collect()) };
    let (mut formulas, mut texts) = (Vec::new(), String::new());
    for _ in 0..*bytes.choose(&[1, 1, 1, 2]).ok()? {
        let syntax = *bytes.choose(&LANGUAGES).ok()?;
        let source = in_a_file(syntax, "f", &functions(bytes, syntax, "f", true));
        let formula = crate::source::Formula::read(&source, &names).ok()?;
        let ends = [slab.low().into(), slab.high().into()];
        let ran = ends
            .each_ref()
            .map(|it: &Input| formula.ssa().answer(it.integers(), &mut Scratch::default()));
        let differs = |(read, ran): (Answer, Answer)| {
            read != ran && ![read, ran].contains(&Answer::Unanswered)
        };
        if formula.interpret(&ends).into_iter().zip(ran).any(differs) {
            return Some(format!("its operations are not its text on {slab:?}\n{}", source.text));
        }
        formulas.push(formula.ssa().clone());
        texts += &source.text;
    }
    Some(format!(
        "{}\nslab: {slab:?}\nregions: {shape:?}\n{texts}",
        difference(&formulas, &shape, &slab)?
    ))
}

fn claim(bytes: &mut Unstructured) -> Result<(Vec<Ssa>, Shape, Domain)> {
    let (shape, slab) = match bytes.int_in_range(0..=3)? {
        0 => classes(bytes, 1, 400)?,
        1 => classes(bytes, 2, 24)?,
        _ => stretches(bytes)?,
    };
    let mut sample = |_| Ok(slab.case(bytes.int_in_range(0..=slab.cases() - 1)?));
    let samples: Vec<Point> = (0..4).map(&mut sample).collect::<Result<_>>()?;
    let mut formulas = Vec::new();
    for _ in 0..*bytes.choose(&[1, 1, 1, 2])? {
        let finds_indices = matches!(shape, Shape::Stretches(_)) && bytes.arbitrary()?;
        formulas.push(if finds_indices {
            index_finder(bytes, &samples)?
        } else {
            random_ir::ssa(bytes, &samples)?
        });
    }
    Ok((formulas, shape, slab))
}

fn difference(formulas: &[Ssa], shape: &Shape, slab: &Domain) -> Option<String> {
    let regions = Regions { argument: String::new(), shape: shape.clone() };
    let prover = Prover::new(&Vec::from_iter(formulas), &regions);
    let (mut cells, mut claimed) = (Vec::new(), HashMap::new());
    let mut found =
        |cell, expected, answers: &[Answer]| cells.push((cell, expected, answers.to_vec()));
    if !prover.settle(slab, &|| true, &mut found) {
        let answers = |input: Point| {
            formulas.iter().map(move |it| it.answer(&input, &mut Scratch::default()))
        };
        let is_open =
            prover.unsettled().is_some_and(|it| answers(it).any(|it| it == Answer::Unanswered));
        return (!is_open).then(|| "the prover gave up".to_owned());
    }
    for (cell, expected, answers) in &cells {
        for input in Cell::inputs(cell) {
            if !slab.contains(&input.point())
                || claimed.insert(input.clone(), (*expected, answers)).is_some()
            {
                return Some(format!("{input:?} is reported twice, or is outside the slab"));
            }
        }
    }
    let mut scratch = Scratch::default();
    slab.inputs().find_map(|input| {
        let expected = winner(shape, &input);
        let answers =
            Vec::from_iter(formulas.iter().map(|ssa| ssa.answer(input.integers(), &mut scratch)));
        let is_wrong = answers.iter().any(|&answer| answer != expected.into());
        let (ran, proved) =
            (is_wrong.then_some((expected, &answers)), claimed.get(&input).copied());
        (ran != proved)
            .then(|| format!("at {input:?} running finds {ran:?}, the prover {proved:?}"))
    })
}

fn winner(shape: &Shape, input: &Input) -> Player {
    let found = match shape {
        Shape::Classes(classes) => {
            let case = Domain::single(&input.point());
            classes.iter().find(|(class, _)| class.within(&case).is_some()).map(|class| class.1)
        }
        Shape::Stretches(stretches) => {
            let (n, [c, b, a]) = (i128::from(input[0]), stretches[0].first);
            let index = if a == 0 {
                (n - c) / b
            } else {
                ((b * b + 4 * a * (n - c)).isqrt() - b) / (2 * a)
            };
            stretches.iter().find(|part| n <= part.ends(index as u64).1).map(|part| part.winner)
        }
    };
    found.expect("the regions cover every case")
}

fn classes(bytes: &mut Unstructured, parameters: usize, most: u64) -> Result<(Shape, Domain)> {
    let slab = random_ir::domain(bytes, parameters, most)?;
    let (all, at) = (Cell::from(slab), bytes.choose_index(parameters)?);
    let modulus = bytes.int_in_range(1..=7)?.min(all.steps(at)).max(1);
    let class = |cell| Ok((cell, Player::first_if(bytes.arbitrary()?)));
    Ok((Shape::Classes(all.residue_classes(at, modulus).map(class).collect::<Result<_>>()?), slab))
}

/// Stretches that grow lie near zero, where a slab holds many; those that do not lie anywhere.
fn stretches(bytes: &mut Unstructured) -> Result<(Shape, Domain)> {
    let grow = bytes.arbitrary()?;
    let mut parts = Vec::new();
    for _ in 0..bytes.int_in_range(1..=3)? {
        let growth = if grow { *bytes.choose(&[2, 0, 4, 6])? } else { 0 };
        parts.push((bytes.int_in_range(1..=12)?, growth, Player::first_if(bytes.arbitrary()?)));
    }
    let (length, growth) = parts.iter().fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
    let mut first = [0, length - growth / 2, growth / 2];
    let stretch = |(length, growth, winner): (i128, i128, Player)| {
        let last = [first[0] + length - 1, first[1] + growth, first[2]];
        Stretch {
            first: std::mem::replace(&mut first, [last[0] + 1, last[1], last[2]]),
            last,
            winner,
        }
    };
    let shape = Shape::Stretches(parts.into_iter().map(stretch).collect());
    let low = bytes.int_in_range(0..=300)?;
    let near_zero = Domain::new(&[low..=low + bytes.int_in_range(0..=1500)?]);
    Ok((shape, if grow { near_zero } else { random_ir::domain(bytes, 1, 600)? }))
}

/// Begins as formulas for such games do: `k = (isqrt(an + b) + c) / d`, and `n` less a square of `k`.
pub(crate) fn index_finder(bytes: &mut Unstructured, samples: &[Point]) -> Result<Ssa> {
    let ty = *bytes.choose(&[Type::I128, Type::I64, Type::U128, Type::I32, Type::signed(16)])?;
    let mut small = |most| bytes.int_in_range(1..=most);
    let [a, b, c, d, e] = [small(6)? * small(4)?, small(9)?, small(5)?, small(6)?, small(3)?];
    let (in_doubles, compares) = (bytes.ratio(1, 4)?, bytes.ratio(1, 3)?);
    let mut grower = Grower::new(bytes, samples)?;
    let (builder, site) = (&mut grower.builder, Span::default());
    let with = |builder: &mut Builder, op, a: Id, constant| {
        let b = builder.integer(ty, constant);
        builder.binary(op, Overflow::Fault, a, b, site)
    };
    let n = builder.cast(ty, Overflow::Fault, grower.grown[0], site);
    let scaled = with(builder, Binary::Mul, n, a);
    let square = with(builder, Binary::Add, scaled, b - 1);
    let (root_type, op) = if in_doubles { (Type::F64, Unary::Sqrt) } else { (ty, Unary::Isqrt) };
    let square = builder.cast(root_type, Overflow::Fault, square, site);
    let root = builder.unary(op, Overflow::Fault, square, site);
    let root = builder.cast(ty, Overflow::Fault, root, site);
    let moved = with(builder, Binary::Add, root, c - 2);
    let index = with(builder, Binary::Div, moved, d);
    let taken = builder.binary(Binary::Mul, Overflow::Fault, index, index, site);
    let taken = with(builder, Binary::Mul, taken, e);
    let left = builder.binary(Binary::Sub, Overflow::Fault, n, taken, site);
    grower.grown.extend([root, index, left]);
    if compares {
        grower.grown.push(builder.compare(Compare::Le, left, index));
    }
    grower.grow(4)?;
    grower.finish()
}
