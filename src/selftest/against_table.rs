//! Holds induction against a table of every position, on a game that is small enough to solve.

use crate::engine::prove::induction::{AnyWritten, TransitionSystem, Unproved};
use crate::gamefile::{document, header, moves};
use crate::ir::diagram::Diagrams;
use crate::model::{Budget, Point};
use crate::rules::graph::Graph;
use crate::rules::written::Written;
use crate::source::Expression;

const WORK: usize = 3_000_000;
const MAX_POSITIONS: u128 = 150;

/// Whether the game's verdicts were proved. Panics unless the table's own verdicts and values are
/// proved, and are refuted once the position that `spoilt` picks is changed.
pub(crate) fn against_table(text: &str, spoilt: usize) -> bool {
    let read = document::read(text, |whole| {
        let file = header::top_level(&whole)?;
        let game = header::read(&file)?.problem;
        Ok((
            Written::<4>::new(moves::read(&file, &game.parameters, &game.schema)?, &game),
            game.full_limits,
        ))
    });
    let (mut written, limits) = read.expect(text);
    written.lift_ceiling();
    let system = TransitionSystem::new(
        &Diagrams::new(WORK, &Budget::unlimited()),
        &written.rules,
        &limits,
        &written.ceiling,
    );
    let Some(system) = system.ok().filter(|it| it.range.bounds.cases() <= MAX_POSITIONS) else {
        return false;
    };
    let positions: Vec<Point> =
        system.range.bounds.points().filter(|it| system.range.holds(it)).collect();
    let Some(values) = written.values(&positions, &Budget::unlimited()) else {
        panic!("play is proved to end without a fault, yet the table fails:\n{text}");
    };
    let (names, diagrams) =
        (&written.rules.variables, &Diagrams::new(usize::MAX, &Budget::unlimited()));
    let verdicts = |values: &[u32]| {
        let winning = system.satisfying(diagrams, &tabulated(names, &positions, values))?;
        system.prove_verdicts(diagrams, &winning)
    };
    let grundy =
        |values: &[u32]| system.prove_values(diagrams, &tabulated(names, &positions, values));
    let won = verdicts(&values).expect(text);
    let won = diagrams.narrowed(&won, &limits).expect(text);
    for case in limits.points() {
        let start = written.start(&case.into()).expect(text).map(|value| value as u64);
        let at = positions.iter().position(|it| **it == start[..names.len()]).expect(text);
        assert_eq!(won.contains(&case), values[at] != 0, "at {case:?} of\n{text}");
    }
    let (mut wrong, at) = (values.clone(), spoilt % values.len());
    wrong[at] = u32::from(values[at] == 0);
    assert_eq!(verdicts(&wrong), Err(Unproved::Refuted), "{text}");
    if !written.rules.is_misere {
        assert_eq!(grundy(&values), Ok(()), "{text}");
        for other in [values[at] + 1, values[at].abs_diff(1)] {
            wrong[at] = other;
            assert_eq!(grundy(&wrong), Err(Unproved::Refuted), "{text}");
        }
    }
    true
}

/// An expression that has these values at these positions, which are in ascending order.
fn tabulated(names: &[String], positions: &[Point], values: &[u32]) -> Expression {
    Expression::read(&search_tree(names, positions, values), names).expect("a valid expression")
}

fn search_tree(names: &[String], positions: &[Point], values: &[u32]) -> String {
    if values.iter().all(|&value| value == values[0]) {
        return values[0].to_string();
    }
    let (first, last) = (positions[0], positions[positions.len() - 1]);
    let at = (0..names.len()).find(|&at| first[at] != last[at]).expect("they differ");
    let middle = first[at].midpoint(last[at]);
    let half = positions.partition_point(|position| position[at] <= middle);
    let [lower, upper] = [0..half, half..values.len()]
        .map(|part| search_tree(names, &positions[part.clone()], &values[part]));
    format!("({} <= {middle} ? {lower} : {upper})", names[at])
}
