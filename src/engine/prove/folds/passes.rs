//! Finds a formula's passes, and the place of the list at which each of their rounds is due.

use std::collections::BTreeSet;

use super::fold::{Folding, Unfolded};
use crate::ir::{Circuit, Id, Loop, Op, Pass, Scratch, Span, Ssa, StandIn, Value};

const MOST_ITEMS_BACK: i128 = 4;
const MOST_OVERRUN: i128 = 2;
const CHOSEN_INDEX: &str = "a loop whose items choose its next index, or its start or end";

/// A formula, with what each of its nodes depends on.
pub struct Dissected {
    pub ssa: Ssa,
    pub verdict: Id,
    pub passes: Vec<PassParts>,
    /// The pass within which a node changes from round to round.
    pass_of: Vec<Option<usize>>,
    /// Whether its value needs the round of that pass, and not only the pass's other variables.
    needs_the_round: Vec<bool>,
    /// Whether its value needs an item or the result of a pass.
    needs_the_list: Vec<bool>,
}

pub struct PassParts {
    pub looped: Loop,
    pub pass: Pass,
    pub end: Id,
    pub site: Span,
}

/// A guess of how a pass moves along the list. The fold checks it in every round.
pub struct Alignment {
    /// How far the index moves in one round.
    pub stride: i128,
    /// The index of the furthest item that a round reads, if it reads any.
    pub lead: Option<Id>,
    /// Each item that a round reads, and how far behind the furthest it lies.
    pub items: Vec<(Id, usize)>,
    /// That furthest index in the first round, if it is a constant.
    pub first: Option<i128>,
    /// How far past the list's end the furthest comes.
    pub overrun: u64,
}

impl Dissected {
    pub fn of(formula: &Ssa, number: usize) -> Folding<Self> {
        // Building it anew turns each parameter into one that cannot fault, and a cast.
        let faults = Vec::from_iter(formula.faulting());
        let Circuit { ssa, outputs, .. } =
            formula.circuit::<()>(&[formula.verdict()], &faults, |_| None);
        let parts = |(looped, end): (&Loop, Id)| {
            Some(PassParts { looped: looped.clone(), pass: looped.pass?, end, site: ssa.site(end) })
        };
        let passes = Vec::from_iter(ssa.loops_with_ends().filter_map(parts));
        let size = ssa.nodes().len();
        let (mut pass_of, mut needs_the_round, mut needs_the_list) =
            (vec![None; size], vec![false; size], vec![false; size]);
        for id in ssa.ids() {
            let (node, at) = (ssa.node(id), id.index());
            let around = passes.iter().position(|it| it.first() <= id && id <= it.end);
            let reads = || node.op.operands().chain(node.guard).map(Id::index);
            if around.is_some()
                && (matches!(node.op, Op::Carried(_)) || reads().any(|it| pass_of[it] == around))
            {
                pass_of[at] = around;
                needs_the_round[at] = match node.op {
                    Op::Carried(_) => around.is_some_and(|it| !passes[it].carries(id)),
                    _ => reads().any(|it| pass_of[it] == around && needs_the_round[it]),
                };
            }
            needs_the_list[at] = pass_of[at].is_some()
                || matches!(node.op, Op::Item(..))
                || node.op.operands().any(|it| needs_the_list[it.index()]);
        }
        let mut dissected =
            Self { verdict: outputs[0], ssa, passes, pass_of, needs_the_round, needs_the_list };
        dissected.take_other_loops_whole(number).map(|()| dissected)
    }

    /// A loop outside the passes is worked out in one piece, so it may not read an item of its choice.
    fn take_other_loops_whole(&mut self, number: usize) -> Folding<()> {
        let ssa = &self.ssa;
        // An inner loop ends first, and is marked again with the one around it.
        for (looped, end) in ssa.loops_with_ends().filter(|it| self.pass_of[it.1.index()].is_none())
        {
            let first = looped.carried.iter().map(|it| it.0.index()).fold(looped.body, usize::min);
            let (mut varies, mut needs_the_list) = (vec![false; ssa.nodes().len()], false);
            for (at, node) in ssa.nodes().iter().enumerate().skip(first) {
                let reads = || node.op.operands().chain(node.guard).map(Id::index);
                varies[at] = at <= end.index() && matches!(node.op, Op::Carried(_))
                    || reads().any(|it| varies[it]);
                if at <= end.index() && varies[at] && matches!(node.op, Op::Item(..)) {
                    return Err(Unfolded::Construct(number, ssa.site(end), CHOSEN_INDEX));
                }
                needs_the_list |= at <= end.index() && reads().any(|it| self.needs_the_list[it]);
            }
            needs_the_list |= looped.carried.iter().any(|it| self.needs_the_list[it.1.index()]);
            for (own, varies) in self.needs_the_list.iter_mut().zip(varies) {
                *own |= varies && needs_the_list;
            }
        }
        Ok(())
    }

    pub fn pass_of(&self, id: Id) -> Option<usize> {
        self.pass_of[id.index()]
    }

    pub fn needs_the_list(&self, id: Id) -> bool {
        self.needs_the_list[id.index()]
    }

    pub fn is_a_parameter(&self, id: Id) -> bool {
        matches!(self.ssa.node(id).op, Op::Parameter(_))
    }

    /// Whether what comes after the passes takes it from a register.
    pub fn is_a_result(&self, id: Id) -> bool {
        match self.pass_of(id) {
            Some(pass) => self.needs_the_round[id.index()] || self.passes[pass].carries(id),
            None => matches!(self.ssa.node(id).op, Op::Item(..)),
        }
    }

    /// The nodes that can fault within this pass, or outside every pass.
    pub fn faults(&self, pass: Option<usize>) -> Vec<Id> {
        let is_an_end = |id| self.passes.iter().any(|it| it.end == id);
        self.ssa.faulting().filter(|&id| self.pass_of(id) == pass && !is_an_end(id)).collect()
    }

    /// What later nodes read of the round that left a pass.
    pub fn left_by(&self, pass: usize) -> Vec<Id> {
        let later = self.ssa.ids().filter(|&id| self.pass_of(id) != Some(pass));
        let of_nodes = later.flat_map(|id| {
            let node = self.ssa.node(id);
            node.op.operands().chain(node.guard)
        });
        let other_loops = self.ssa.loops_with_ends();
        let of_loops =
            other_loops.filter(|it| self.pass_of(it.1) != Some(pass)).flat_map(|(looped, _)| {
                let rounds = looped.pass.map(|it| it.rounds);
                looped.carried.iter().map(|it| it.1).chain([looped.entered]).chain(rounds)
            });
        let read = of_nodes.chain(of_loops).chain([self.verdict]);
        let is_left = |id: &Id| self.pass_of(*id) == Some(pass) && self.needs_the_round[id.index()];
        BTreeSet::from_iter(read.filter(is_left)).into_iter().collect()
    }

    /// The work behind these nodes in a round of a pass that runs, or outside every pass. Its inputs
    /// are parameters, the pass's variables and items, and what else needs the list.
    pub fn within(&self, pass: Option<usize>, outputs: &[Id], faults: &[Id]) -> Circuit<Id> {
        let parts = pass.map(|at| &self.passes[at]);
        self.ssa.circuit(outputs, faults, |id| {
            if parts.is_some_and(|it| it.pass.is_running == id) {
                return Some(StandIn::Constant(Value(1)));
            }
            let is_an_input = match parts {
                Some(parts) if self.pass_of(id) == pass => {
                    parts.carries(id)
                        || id == parts.pass.round
                        || matches!(self.ssa.node(id).op, Op::Item(..))
                }
                _ => self.needs_the_list(id) || self.is_a_parameter(id),
            };
            is_an_input.then_some(StandIn::Input(id))
        })
    }

    /// The work behind a value that reads only items which lie before a forward pass, and the index of
    /// the last of those. Its inputs are these items, and parameters.
    pub fn of_items_before(&self, id: Id, alignment: &Alignment) -> Option<(Circuit<Id>, i128)> {
        let is_given = |id| self.is_a_parameter(id) || self.is_a_result(id);
        let circuit = self.ssa.circuit(&[id], &[], |id| is_given(id).then_some(StandIn::Input(id)));
        let index = |&id: &Id| match (self.ssa.node(id).op, self.pass_of(id)) {
            (Op::Item(_, index), None) if let Op::Constant(index) = self.ssa.node(index).op => {
                index.0
            }
            _ => i128::MAX,
        };
        let last =
            circuit.inputs.iter().filter(|&&id| !self.is_a_parameter(id)).map(index).max()?;
        (alignment.stride > 0 && last < alignment.first? && circuit.ssa.loops().is_empty())
            .then_some((circuit, last))
    }

    /// `samples` are the parameters of a few long inputs, and their length.
    pub fn align(
        &self,
        at: usize,
        number: usize,
        samples: &[(Vec<i128>, i128)],
    ) -> Folding<Alignment> {
        let PassParts { pass, site, .. } = self.passes[at];
        let refusal = |construct| Unfolded::Construct(number, site, construct);
        let index_of = |id: Id| match self.ssa.node(id).op {
            Op::Item(_, index) if self.pass_of(id) == Some(at) => Some((id, index)),
            _ => None,
        };
        let (items, indices): (Vec<Id>, Vec<Id>) = self.ssa.ids().filter_map(index_of).unzip();
        let circuit = self.within(Some(at), &[&[pass.rounds], &indices[..]].concat(), &[]);
        let is_chosen =
            circuit.inputs.iter().any(|&id| self.pass_of(id) == Some(at) && id != pass.round);
        if is_chosen || !circuit.ssa.loops().is_empty() {
            return Err(refusal(CHOSEN_INDEX));
        }
        let values_in = |round: i128, parameters: &[i128]| {
            let input = |&id: &Id| match self.ssa.node(id).op {
                Op::Parameter(at) => parameters[at],
                _ => {
                    if id == pass.round {
                        round
                    } else {
                        1
                    }
                }
            };
            let mut scratch = Scratch::default();
            circuit
                .run(input, &mut scratch)
                .map_err(|_| refusal("a pass whose index may fault"))?;
            Ok(Vec::from_iter(circuit.outputs.iter().map(|&id| scratch.of(id).0)))
        };
        let [now, next]: [Folding<_>; 2] = [0, 1].map(|round| values_in(round, &samples[0].0));
        let (now, next) = (now?.split_off(1), next?.split_off(1));
        let lead = (0..items.len()).max_by_key(|&item| now[item]);
        let (furthest, stride) = lead.map_or((0, 1), |lead| (now[lead], next[lead] - now[lead]));
        let most_back = if stride < 0 { 0 } else { MOST_ITEMS_BACK };
        let is_in_step =
            |(now, next): (&i128, &i128)| next - now == stride && furthest - now <= most_back;
        if stride == 0 || !now.iter().zip(&next).all(is_in_step) {
            return Err(refusal("a pass that reads items far apart, or several on its way back"));
        }
        let mut overrun = 0;
        for (parameters, length) in samples {
            let values = values_in(0, parameters)?;
            let first = lead.map_or(0, |lead| values[1 + lead]);
            overrun = overrun.max(first.max(first + stride * (values[0] - 1)) + 1 - length);
        }
        let is_constant =
            |&lead: &usize| self.within(Some(at), &[indices[lead]], &[]).inputs == [pass.round];
        Ok(Alignment {
            stride,
            first: lead.filter(is_constant).map(|_| furthest),
            lead: lead.map(|lead| indices[lead]),
            items: items
                .into_iter()
                .zip(now.iter().map(|index| (furthest - index) as usize))
                .collect(),
            overrun: overrun.min(MOST_OVERRUN) as u64,
        })
    }
}

impl PassParts {
    /// Its variables but the round, each with its next value.
    pub fn variables(&self) -> impl Iterator<Item = (Id, Id)> {
        self.looped.carried.iter().copied().filter(|it| it.0 != self.pass.round)
    }

    fn carries(&self, id: Id) -> bool {
        self.variables().any(|it| it.0 == id)
    }

    fn first(&self) -> Id {
        self.looped.carried.iter().map(|it| it.0).fold(self.pass.round, Id::min)
    }
}
