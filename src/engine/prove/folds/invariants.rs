//! Relations among a fold's registers that every list keeps, such as `ones <= place`.
//!
//! Short runs suggest them. Only those count that hold at the start and that no step breaks.

use super::fold::{FoldState, Letter, Wire};
use super::machine::{Machine, WireWords};
use super::planes::BitPlanes;
use super::ranges::Ranged;
use super::streaks;
use crate::ir::Scratch;
use crate::ir::diagram::{DiagramResult, Set, Word};

const RUNS: usize = 60;
const RUN_LENGTH: i128 = 14;
const MOST_RELATIONS: usize = 48;
/// Of the constant in `a <= b + c`.
const LARGEST_GAP: i128 = 2;

/// A sum of multiples that is equal to a constant, or at most that.
struct LinearRelation {
    terms: Vec<(i128, Wire)>,
    constant: i128,
    is_an_equation: bool,
}

impl LinearRelation {
    /// The strongest of its kind that the states bear out.
    fn fitting(terms: Vec<(i128, Wire)>, states: &[FoldState]) -> Option<Self> {
        let sum = |state: &FoldState| {
            terms.iter().try_fold(0i128, |sum, &(times, wire)| {
                sum.checked_add(state.value(wire, &Letter::default()).checked_mul(times)?)
            })
        };
        let sums: Vec<i128> = states.iter().map(sum).collect::<Option<_>>()?;
        let constant = *sums.iter().max()?;
        Some(Self { is_an_equation: sums.iter().all(|&sum| sum == constant), terms, constant })
    }

    fn holding(&self, machine: &Machine<'_>, word: WireWords<'_>) -> DiagramResult<Set> {
        let diagrams = machine.diagrams;
        let mut sides = [Word::constant(0), Word::constant(self.constant)];
        for &(times, wire) in &self.terms {
            let side = &mut sides[usize::from(times < 0)];
            for _ in 0..times.abs() {
                *side = diagrams.add(side, &word(wire))?;
            }
        }
        if self.is_an_equation {
            diagrams.equal(&sides[0], &sides[1])
        } else {
            Ok(diagrams.less(&sides[1], &sides[0])?.complement())
        }
    }
}

/// A set that holds every state that a list leads to without a fault. Each bound on a sum may double
/// its diagram, so those are sought only `with_bounds`.
pub fn invariant(ranged: &Ranged<'_>, with_bounds: bool) -> DiagramResult<Set> {
    let (machine, diagrams) = (&ranged.machine, ranged.machine.diagrams);
    let with = |registers: &[Word], place: &Word, wire| match wire {
        Wire::Register(at) => registers[at].clone(),
        Wire::Place => place.clone(),
        _ => machine.word(wire),
    };
    let firsts = machine.outputs(&machine.fold.start, &machine.states)?.0;
    let (nexts, faulty) =
        machine.outputs(&machine.fold.step, &machine.stepping(&machine.states)?)?;
    let next_place = machine.next_place()?;
    let (states, mut claims) = (sampled_states(machine)?, Vec::new());
    let mut claim = |holding: &dyn Fn(WireWords<'_>) -> DiagramResult<Set>, is_an_equation| {
        let at_first = holding(&|wire| with(&firsts, &Word::constant(0), wire))?;
        if diagrams.without(&machine.states, &at_first)?.is_empty() {
            let (now, next) = (
                holding(&|wire| machine.word(wire))?,
                holding(&|wire| with(&nexts, &next_place, wire))?,
            );
            claims.push(Upkeep { now, next, is_an_equation });
        }
        Ok(())
    };
    for relation in suggested(ranged, &states)
        .iter()
        .filter(|it| with_bounds || it.is_an_equation)
        .take(MOST_RELATIONS)
    {
        claim(&|word| relation.holding(machine, word), relation.is_an_equation)?;
    }
    if let Some(planes) = BitPlanes::fitting(machine, &states) {
        planes
            .counts
            .iter()
            .try_for_each(|&count| claim(&|word| planes.holding(diagrams, count, word), false))?;
    }
    // No step is taken from a fault, or from the first place with other values than the first.
    let false_starts = diagrams
        .without(&machine.starts(&firsts, |_| false)?, &machine.starts(&firsts, |_| true)?)?;
    let unreached = diagrams.or(&faulty, &false_starts)?;
    let (all, has_lost_an_equation) = kept(machine, &machine.states, claims.clone(), &unreached)?;
    if !has_lost_an_equation || ranged.streaks.is_empty() {
        return Ok(all);
    }
    let stepping = diagrams.without(&machine.stepping(&machine.states)?, &faulty)?;
    let reached =
        diagrams.and(&machine.states, &streaks::reached(ranged, &firsts, &nexts, &stepping)?)?;
    Ok(kept(machine, &reached, claims, &unreached)?.0)
}

/// Where a relation holds, and where it does after a step.
#[derive(Clone)]
struct Upkeep {
    now: Set,
    next: Set,
    is_an_equation: bool,
}

/// Drops claims until the rest keep each other. Gives the states that they leave, and whether an
/// equation was dropped.
fn kept(
    machine: &Machine<'_>,
    states: &Set,
    mut claims: Vec<Upkeep>,
    unreached: &Set,
) -> DiagramResult<(Set, bool)> {
    let (diagrams, mut has_lost_an_equation) = (machine.diagrams, false);
    loop {
        let all = claims.iter().try_fold(states.clone(), |all, it| diagrams.and(&all, &it.now))?;
        let (stepping, count) =
            (diagrams.without(&machine.stepping(&all)?, unreached)?, claims.len());
        for claim in std::mem::take(&mut claims) {
            if diagrams.without(&stepping, &claim.next)?.is_empty() {
                claims.push(claim);
            } else {
                has_lost_an_equation |= claim.is_an_equation;
            }
        }
        if claims.len() == count {
            return Ok((all, has_lost_an_equation));
        }
    }
}

fn suggested(
    Ranged { machine, sums, .. }: &Ranged<'_>,
    states: &[FoldState],
) -> Vec<LinearRelation> {
    let equation = |terms: Vec<(i128, Wire)>| {
        LinearRelation::fitting(terms, states).filter(|it| it.is_an_equation)
    };
    let (mut relations, mut distinct) = (Vec::new(), vec![Wire::Place]);
    let mut counts = vec![Wire::Place];
    for (at, register) in machine.registers.iter().enumerate().filter(|it| !it.1.is_constant()) {
        let own = Wire::Register(at);
        let varies = equation(vec![(1, own)]).is_none();
        let is_beside = |other: &&Wire| match **other {
            Wire::Register(other) => machine.registers[other].level == register.level,
            _ => register.level.is_none(),
        };
        match distinct
            .iter()
            .filter(|_| varies)
            .filter(is_beside)
            .find_map(|&other| equation(vec![(1, own), (-1, other)]))
        {
            Some(equal) => relations.push(equal),
            None => {
                distinct.push(own);
                counts.extend(Some(own).filter(|_| sums.contains(&at)));
            }
        }
    }
    let length = Wire::Parameter(machine.inputs.lists[0]);
    let mut free: Vec<Wire> =
        Vec::from_iter([length].into_iter().filter(|&it| equation(vec![(1, it)]).is_none()));
    for &own in &counts {
        let pairs = (0..free.len()).flat_map(|at| (0..=at).map(move |other| (at, other)));
        let of_a_pair = |(a, b): (usize, usize)| {
            let multiples = [1, 2]
                .into_iter()
                .flat_map(|own| (-2..=2).flat_map(move |a| (-2..=2).map(move |b| [own, a, b])));
            let mut multiples = multiples.filter(|it| it[1] != 0 && (it[2] == 0) == (a == b));
            multiples.find_map(|times| {
                equation(times.into_iter().zip([own, free[a], free[b]]).collect())
            })
        };
        match pairs.into_iter().find_map(of_a_pair) {
            Some(sum) => relations.push(sum),
            None => free.push(own),
        }
    }
    let is_a_total = |wire: &&Wire| matches!(wire, Wire::Register(_));
    for (&total, sign) in free.iter().filter(is_a_total).flat_map(|it| [(it, 1), (it, -1)]) {
        let bound = LinearRelation::fitting(vec![(sign, total), (-sign, Wire::Place)], states);
        relations.extend(bound.filter(|it| !it.is_an_equation && it.constant.abs() <= LARGEST_GAP));
    }
    relations
}

/// The states along some short lists, each of a few letters.
fn sampled_states(machine: &Machine<'_>) -> DiagramResult<Vec<FoldState>> {
    let (fold, letters, mut random) =
        (machine.fold, machine.usual_letters(), machine.inputs.space.generator(0));
    let lengths =
        (0..3).map(|more| machine.inputs.parameters_near(machine.diagrams, RUN_LENGTH - 3 * more));
    let (parameters, mut states) = (lengths.collect::<DiagramResult<Vec<_>>>()?, Vec::new());
    for run in 0..RUNS {
        let parameters = parameters[run % parameters.len()].clone();
        let steps = parameters[machine.inputs.lists[0]].min(RUN_LENGTH);
        let mut pick = || &letters[random.index(letters.len())];
        let few = [&letters[run % letters.len()], pick(), pick()];
        let Some(mut state) = machine.first_state(parameters, few[0]) else { continue };
        states.push(state.clone());
        for _ in 0..steps {
            let letter = few[random.index(1 + run / letters.len() % few.len())];
            if fold.advance(&mut state, letter, &mut Scratch::default()).is_err() {
                break;
            }
            states.push(state.clone());
        }
    }
    Ok(states)
}
