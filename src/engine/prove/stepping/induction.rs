//! Takes many iterations of a loop at once, by guessing its induction variables and checking them.
//!
//! The guess is that after `t` more periods the inputs still in the loop are a band, and that each
//! variable is linear in the input, with polynomials in `t` for all ends and offsets. It holds at
//! 0 by construction. One period is then run with `t` unknown, to see that it gives `t + 1`.

use std::rc::Rc;

use super::forms::{Linear, Symbolic};
use super::paths::{Course, Halt, Laps, Path};
use crate::engine::prove::families::{Band, Family};
use crate::engine::prove::polynomial::Polynomial;
use crate::ir::Type;
use crate::model::Answer;

/// In nodes. An attempt that needs more is dropped.
const MOST_WORK: usize = 1 << 20;
/// Far from the end of `i128`, so that sums and small multiples still fit.
const LARGEST_VALUE: u128 = 1 << 100;

/// The inputs that are in a loop, and its carried variables.
type State = (Band, Vec<Symbolic>);

/// What became of the inputs that left the loop in the iterations that were skipped.
pub type Departed = Vec<(Path, Option<Answer>)>;

/// For a path with one index that has just gone round its innermost loop: moves it on where it can.
/// Besides the paths that left, it gives the path's own answer if the loop never ends.
pub fn skip_ahead(path: &mut Path, course: Course, work: &mut usize) -> Option<(Departed, bool)> {
    let laps = path.laps.last_mut()?;
    laps.count += 1;
    let (number, period) = (laps.number, laps.period);
    if ![0, period, 2 * period].contains(&(laps.due - laps.count)) {
        return None;
    }
    let carried = &course.ssa.loops()[number].carried;
    let values = carried.iter().map(|(variable, _)| path.values[variable.index()]);
    laps.seen.push(Rc::new((path.family.inputs, values.collect())));
    if laps.count < laps.due {
        return None;
    }
    let seen = std::mem::take(&mut laps.seen);
    laps.period = Laps::PERIODS[usize::from(period == Laps::PERIODS[0])];
    laps.due = laps.count + (2 * laps.period + 1).max(laps.count / 2);
    let types: Vec<Type> = carried.iter().map(|&(id, _)| course.ssa.node(id).ty).collect();
    let guess = guess([seen.first()?, seen.get(1)?, seen.get(2)?], &types)?;
    let induction = Induction { course, number, period, types, next: shifted(&guess)?, guess };
    let (periods, departed) = induction.check(path, work)?;
    *path = induction.path_at([periods, periods], path);
    if periods > 8 {
        *path.laps.last_mut()? = Laps::new(number);
    }
    let is_known = !induction.guess.1.contains(&Symbolic::Opaque);
    Some((departed, is_known && induction.guess == induction.next))
}

fn guess(seen: [&State; 3], types: &[Type]) -> Option<State> {
    let through = |[a, b, c]: [Polynomial; 3]| {
        Polynomial::through([a.constant()?, b.constant()?, c.constant()?])
    };
    let (low, high) = (through(seen.map(|it| it.0.low))?, through(seen.map(|it| it.0.high))?);
    let variable = |(at, &ty): (usize, &Type)| match seen.map(|it| it.1[at]) {
        [a, b, c] if a == b && b == c => Some(c),
        _ if !ty.is_int() => None,
        values => {
            let [a, b, c] = values.map(|value| value.linear(ty).ok());
            Some(
                Linear { slope: c?.slope, offset: through([a?, b?, c?].map(|it| it.offset))? }
                    .into(),
            )
        }
    };
    Some((Band { low, high }, types.iter().enumerate().map(variable).collect::<Option<_>>()?))
}

/// With `t + 1` in place of `t`.
fn shifted((band, values): &State) -> Option<State> {
    let value = |value: &Symbolic| match *value {
        Symbolic::Linear(it) => Some(Linear { offset: it.offset.of_every(1, 1)?, ..it }.into()),
        other => Some(other),
    };
    let band = Band { low: band.low.of_every(1, 1)?, high: band.high.of_every(1, 1)? };
    Some((band, values.iter().map(value).collect::<Option<_>>()?))
}

struct Induction<'a> {
    course: Course<'a>,
    number: usize,
    period: u64,
    types: Vec<Type>,
    guess: State,
    next: State,
}

impl Induction<'_> {
    fn path_at(&self, indices: [u64; 2], like: &Path) -> Path {
        let mut path = Path { family: Family { inputs: self.guess.0, indices }, ..like.clone() };
        let carried = &self.course.ssa.loops()[self.number].carried;
        for ((variable, _), &value) in carried.iter().zip(&self.guess.1) {
            path.values[variable.index()] = value;
        }
        path
    }

    /// The most periods after which, by the guess, some input is left and every value is modest.
    fn horizon(&self) -> u64 {
        let (inputs, values) = &self.guess;
        let is_possible = |periods: u64| {
            let family = Family { inputs: *inputs, indices: [0, periods] };
            let is_modest = |value: &Symbolic| match value {
                Symbolic::Linear(linear) => {
                    linear.extremes(&family).is_some_and(|(least, most)| {
                        least.unsigned_abs().max(most.unsigned_abs()) < LARGEST_VALUE
                    })
                }
                _ => true,
            };
            inputs.low.at_most(inputs.high, family.indices) && values.iter().all(is_modest)
        };
        (0..62)
            .rev()
            .fold(0, |most, bit| if is_possible(most | 1 << bit) { most | 1 << bit } else { most })
    }

    /// The number of periods for which the guess holds, if any, and who leaves during them.
    fn check(&self, start: &Path, work: &mut usize) -> Option<(u64, Departed)> {
        let (mut limit, most_work) = (self.horizon(), *work + MOST_WORK);
        let (mut departed, mut confirmed) = (Departed::new(), Vec::new());
        let mut pending = vec![(self.path_at([0, limit.checked_sub(1)?], start), 0)];
        while let Some((mut path, mut count)) = pending.pop() {
            loop {
                if path.family.indices[0] >= limit {
                    break;
                }
                if *work > most_work {
                    return None;
                }
                match path.advance(self.course, work) {
                    Halt::Fork(other) => pending.push((other, count)),
                    Halt::Answer(answer) => break departed.push((path, Some(answer))),
                    Halt::Left(left) if left == self.number => break departed.push((path, None)),
                    Halt::WentRound(number) if number == self.number && count + 1 < self.period => {
                        count += 1;
                    }
                    Halt::WentRound(number) if number != self.number => {}
                    Halt::Left(_) => {}
                    Halt::WentRound(_) if self.is_next(&path) => {
                        break confirmed.push(path.family.indices);
                    }
                    Halt::WentRound(_) | Halt::NotLinear(_) => limit = path.family.indices[0],
                }
            }
        }
        confirmed.sort_unstable();
        let unbroken = |next: u64, &[from, to]: &[u64; 2]| if from == next { to + 1 } else { next };
        let periods = confirmed.iter().fold(0, unbroken).min(limit);
        let last = periods.checked_sub(1)?;
        departed.retain_mut(|(path, _)| {
            path.family.indices[1] = path.family.indices[1].min(last);
            path.family.indices[0] <= last
        });
        Some((periods, departed))
    }

    /// Whether a path that has been through one period is what the guess says of `t + 1`.
    fn is_next(&self, path: &Path) -> bool {
        let (family, (band, values)) = (&path.family, &self.next);
        let are_equal =
            |a: Linear, b: Linear| a.minus(b).and_then(|gap| gap.extremes(family)) == Some((0, 0));
        let mut ends = [(family.inputs.low, band.low), (family.inputs.high, band.high)].into_iter();
        let level = |offset| Linear { slope: 0, offset };
        let carried = self.course.ssa.loops()[self.number].carried.iter();
        ends.all(|(found, guessed)| are_equal(level(found), level(guessed)))
            && carried.zip(values).zip(&self.types).all(|(((variable, _), &guessed), &ty)| {
                let found = path.values[variable.index()];
                found == guessed
                    || guessed == Symbolic::Opaque
                    || matches!((found.linear(ty), guessed.linear(ty)), (Ok(a), Ok(b)) if are_equal(a, b))
            })
    }
}
