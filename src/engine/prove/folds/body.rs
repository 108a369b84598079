//! Takes out of a round what depends on its item alone, so that it can be worked out beforehand.

use crate::ir::{Circuit, Id, Op, Ssa, StandIn};

/// What the rest of a round reads.
#[derive(Clone, Copy, PartialEq)]
pub enum BodyInput {
    /// As the whole round did.
    Node(Id),
    /// By its place among the outputs of the part that was taken out.
    Term(usize),
}

/// The part that reads only `item`, and the rest, which has the round's outputs.
pub fn split(round: &Circuit<Id>, item: Id) -> (Circuit<()>, Circuit<BodyInput>) {
    let ssa = &round.ssa;
    let input_of = |id: Id| match ssa.node(id).op {
        Op::Parameter(at) => Some(round.inputs[at]),
        _ => None,
    };
    let needs_more = spread(ssa, |id| input_of(id).is_some_and(|input| input != item));
    let is_a_term = |id: Id| !needs_more[id.index()] && !matches!(ssa.node(id).op, Op::Constant(_));
    let (own_faults, other_faults): (Vec<Id>, Vec<Id>) =
        ssa.faulting().partition(|&id| is_a_term(id));
    let mut terms = Vec::new();
    let rest = ssa.circuit(&round.outputs, &other_faults, |id| match input_of(id) {
        Some(input) => Some(StandIn::Input(BodyInput::Node(input))),
        None => is_a_term(id).then(|| {
            terms.push(id);
            StandIn::Input(BodyInput::Term(terms.len() - 1))
        }),
    });
    (ssa.circuit(&terms, &own_faults, |id| input_of(id).map(|_| StandIn::Input(()))), rest)
}

/// Marks all that depends on the seeds. A loop is marked as a whole, and so is any text, whose
/// number means nothing outside its formula.
fn spread(ssa: &Ssa, is_a_seed: impl Fn(Id) -> bool) -> Vec<bool> {
    let is_text = |id| {
        ssa.node(id).ty == crate::ir::Type::Text && !matches!(ssa.node(id).op, Op::Constant(_))
    };
    let mut marked = Vec::from_iter(ssa.ids().map(|id| is_a_seed(id) || is_text(id)));
    loop {
        let before = marked.clone();
        for id in ssa.ids() {
            let node = ssa.node(id);
            marked[id.index()] |= node.op.operands().chain(node.guard).any(|it| marked[it.index()]);
        }
        for (looped, end) in ssa.loops_with_ends() {
            let own = || looped.carried.iter().flat_map(|it| [it.0, it.1]).chain([end]);
            let is_worked_out = |&at: &usize| !matches!(ssa.nodes()[at].op, Op::Parameter(_));
            let body = (looped.body..end.index()).filter(is_worked_out);
            if own().map(Id::index).chain(body).any(|at| marked[at]) {
                for id in looped.carried.iter().map(|it| it.0).chain([end]) {
                    marked[id.index()] = true;
                }
            }
        }
        if marked == before {
            return marked;
        }
    }
}
