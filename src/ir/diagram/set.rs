//! A set of assignments to a few numbers, and operations on sets that give up past a cap.
//!
//! Each number has a slot. Their bits are interleaved, the lowest first, which keeps sums,
//! comparisons, bit operators and small moduli linear in the number of bits.

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable, op_function};
use rustc_hash::FxHashSet;

use crate::model::Budget;

pub(crate) const SLOTS: usize = 80;
/// Of a slot. A sum of many 64-bit numbers has more than 64.
pub(crate) const BITS: usize = 88;
pub(super) const VARIABLES: usize = SLOTS * BITS;
pub(super) const MAX_NODES: usize = 1 << 17;
const MAX_PAIRS: usize = 32 * MAX_NODES;
/// What an operation costs beside its nodes.
const OPERATION_WORK: usize = 16;

/// Why there is no diagram.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DiagramError {
    #[error("the decision diagrams grow too large")]
    TooLarge,
    #[error("decision diagrams do not hold {0}")]
    Unsupported(&'static str),
}

pub(crate) type DiagramResult<T> = Result<T, DiagramError>;
type Connective = fn(Option<bool>, Option<bool>) -> Option<bool>;

/// Always reduced, so that it is empty only if it looks it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Set(pub(super) Arc<Bdd>);

pub(super) fn variable(slot: usize, bit: usize) -> BddVariable {
    assert!(slot < SLOTS && bit < BITS);
    BddVariable::from_index(bit * SLOTS + slot)
}

pub(super) fn slot_and_bit(variable: usize) -> (usize, usize) {
    (variable % SLOTS, variable / SLOTS)
}

pub(super) fn terminals() -> Vec<BddNode> {
    vec![BddNode::mk_zero(VARIABLES as u16), BddNode::mk_one(VARIABLES as u16)]
}

impl Set {
    /// The terminals come first, and the root last.
    pub(super) fn of_nodes(nodes: &[BddNode]) -> Self {
        Self(Arc::new(Bdd::from_nodes(nodes).expect("nodes in the order of their variables")))
    }

    pub fn all_if(truth: bool) -> Self {
        static CONSTANTS: LazyLock<[Set; 2]> =
            LazyLock::new(|| [1, 2].map(|nodes| Set::of_nodes(&terminals()[..nodes])));
        CONSTANTS[usize::from(truth)].clone()
    }

    pub(super) fn with_bit(slot: usize, bit: usize) -> Self {
        let test = BddNode::mk_node(variable(slot, bit), BddPointer::zero(), BddPointer::one());
        Self::of_nodes(&[terminals(), vec![test]].concat())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_false()
    }

    pub fn complement(&self) -> Self {
        Self(Arc::new(self.0.not()))
    }

    /// `values` are those of the first slots. The rest are zero.
    pub fn contains(&self, values: &[u64]) -> bool {
        self.holds(|slot, bit| values.get(slot).is_some_and(|value| value >> bit & 1 == 1))
    }

    /// Whether it holds the assignment that says this of each slot and bit.
    pub fn holds(&self, is_set: impl Fn(usize, usize) -> bool) -> bool {
        let mut node = self.0.root_pointer();
        while !node.is_terminal() {
            let (slot, bit) = slot_and_bit(self.0.var_of(node).to_index());
            node = if is_set(slot, bit) {
                self.0.high_link_of(node)
            } else {
                self.0.low_link_of(node)
            };
        }
        node.is_one()
    }

    /// The slot and the bit of each variable that it reads.
    pub fn support(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.variables().into_iter().map(slot_and_bit)
    }

    pub(super) fn variables(&self) -> Vec<usize> {
        let tested = self.0.pointers().skip(2).map(|node| self.0.var_of(node).to_index());
        let mut variables = Vec::from_iter(FxHashSet::from_iter(tested));
        variables.sort_unstable();
        variables
    }

    /// The same set, said of other slots. They must keep their order.
    pub fn renamed(&self, new_slot: impl Fn(usize) -> usize) -> Self {
        let mut nodes = Bdd::clone(&self.0).to_nodes();
        for node in nodes.iter_mut().skip(2) {
            let (slot, bit) = slot_and_bit(node.var.to_index());
            node.var = variable(new_slot(slot), bit);
        }
        Self::of_nodes(&nodes)
    }
}

/// Builds diagrams until its work is spent. That is counted in nodes and not timed, so that a slow
/// machine proves no less than a quick one.
pub(crate) struct Diagrams {
    work: Cell<usize>,
    budget: Budget,
}

impl Diagrams {
    pub fn new(work: usize, budget: &Budget) -> Self {
        Self { work: Cell::new(work), budget: budget.clone() }
    }

    pub(super) fn spend(&self, work: usize) -> DiagramResult<()> {
        self.work.set(self.work.get().saturating_sub(work));
        if self.work.get() == 0 || self.budget.is_interrupted() {
            Err(DiagramError::TooLarge)
        } else {
            Ok(())
        }
    }

    fn apply(
        &self,
        a: &Set,
        b: &Set,
        flip: Option<usize>,
        connective: impl Fn(Option<bool>, Option<bool>) -> Option<bool>,
    ) -> DiagramResult<Set> {
        let (left, right) = ((&*a.0, None), (&*b.0, flip.map(BddVariable::from_index)));
        let result = Bdd::fused_binary_flip_op_with_limit(MAX_NODES, left, right, None, connective);
        let size = result.as_ref().map_or(MAX_NODES, Bdd::size);
        self.spend(OPERATION_WORK + a.0.size().max(b.0.size()) + size)?;
        result.map(Arc::new).map(Set).ok_or(DiagramError::TooLarge)
    }

    pub fn and(&self, a: &Set, b: &Set) -> DiagramResult<Set> {
        match (a.0.as_bool(), b.0.as_bool()) {
            (Some(false), _) | (_, Some(true)) => Ok(a.clone()),
            (Some(true), _) | (_, Some(false)) => Ok(b.clone()),
            _ => self.apply(a, b, None, op_function::and),
        }
    }

    pub fn or(&self, a: &Set, b: &Set) -> DiagramResult<Set> {
        match (a.0.as_bool(), b.0.as_bool()) {
            (Some(true), _) | (_, Some(false)) => Ok(a.clone()),
            (Some(false), _) | (_, Some(true)) => Ok(b.clone()),
            _ => self.apply(a, b, None, op_function::or),
        }
    }

    pub fn xor(&self, a: &Set, b: &Set) -> DiagramResult<Set> {
        match (a.0.as_bool(), b.0.as_bool()) {
            (_, Some(false)) => Ok(a.clone()),
            (Some(false), _) => Ok(b.clone()),
            _ if a == b => Ok(Set::all_if(false)),
            _ => self.apply(a, b, None, op_function::xor),
        }
    }

    pub fn without(&self, a: &Set, b: &Set) -> DiagramResult<Set> {
        self.and(a, &b.complement())
    }

    /// `then` within the condition, and `otherwise` outside it.
    pub fn either(&self, condition: &Set, then: &Set, otherwise: &Set) -> DiagramResult<Set> {
        if then == otherwise {
            return Ok(then.clone());
        }
        self.or(&self.and(condition, then)?, &self.without(otherwise, condition)?)
    }

    /// Where the set holds with these variables clear.
    pub(super) fn cleared(
        &self,
        set: &Set,
        variables: impl IntoIterator<Item = usize>,
    ) -> DiagramResult<Set> {
        variables.into_iter().try_fold(set.clone(), |set, variable| {
            let (slot, bit) = slot_and_bit(variable);
            let clear = self.without(&set, &Set::with_bit(slot, bit))?;
            self.apply(&clear, &clear, Some(variable), op_function::or)
        })
    }

    /// Where some values of the bound variables, each a slot and a bit, are in both sets.
    pub fn exists_in_both(
        &self,
        a: &Set,
        b: &Set,
        is_bound: impl Fn(usize, usize) -> bool,
    ) -> DiagramResult<Set> {
        // The library has no cap for this. Once every pair of nodes is called false, it soon ends.
        let (pairs, most) = (Cell::new(0), self.work.get().min(MAX_PAIRS));
        let capped = |connective: Connective| {
            let pairs = &pairs;
            move |a, b| {
                if pairs.replace(pairs.get() + 1) > most { Some(false) } else { connective(a, b) }
            }
        };
        let is_bound = |variable: BddVariable| {
            let (slot, bit) = slot_and_bit(variable.to_index());
            is_bound(slot, bit)
        };
        let [and, or] = [op_function::and as Connective, op_function::or].map(capped);
        let result = Bdd::binary_op_nested(&a.0, &b.0, is_bound, and, or);
        self.spend(OPERATION_WORK + pairs.get())?;
        if pairs.get() > most || result.size() > MAX_NODES {
            return Err(DiagramError::TooLarge);
        }
        Ok(Set(Arc::new(result)))
    }

    /// Where some values of these slots are in the set.
    pub fn exists(&self, set: &Set, is_bound: impl Fn(usize) -> bool) -> DiagramResult<Set> {
        self.exists_in_both(set, &Set::all_if(true), |slot, _| is_bound(slot))
    }
}
