//! Residues and bit counts, built as the automaton that reads the slots' bits and keeps a sum.
//!
//! Adding the bits up as words would build thousands of diagrams as large as the result.

use biodivine_lib_bdd::{BddNode, BddPointer, BddVariable};
use rustc_hash::FxHashMap;

use super::set::{DiagramError, DiagramResult, Diagrams, MAX_NODES, Set, terminals};
use super::word::Word;

/// The automaton can remember fewer bits than these.
const MANY_BITS: usize = 8;
const MOST_SIGNS: usize = 3;

/// For each bit that is still open: its number, and the node that its diagram has come to.
type OpenBits = Vec<(usize, BddPointer)>;

#[derive(Clone, Copy)]
enum SumState {
    Done {
        sum: u32,
    },
    /// The states that follow if the variable is clear, and if it is set.
    Reads(BddVariable, [usize; 2]),
}

struct Automaton<'a> {
    diagrams: &'a Diagrams,
    bits: &'a [Set],
    weights: Vec<u32>,
    modulus: u32,
    /// Each after those that follow it.
    states: Vec<SumState>,
    numbers: FxHashMap<(OpenBits, u32), usize>,
}

impl Diagrams {
    /// From 0 up, also for a negative word.
    pub(super) fn residue(&self, word: &Word, modulus: u32) -> DiagramResult<Word> {
        if let Some((slot, bit)) = late_sign(word) {
            let within = |half: &Set| {
                let given = |it| self.exists_in_both(it, half, |s, b| (s, b) == (slot, bit));
                let bits = word.0.iter().map(given).collect::<DiagramResult<_>>()?;
                self.residue(&Word::signed(bits), modulus)
            };
            let is_set = Set::with_bit(slot, bit);
            return self.select(&is_set, &within(&is_set)?, &within(&is_set.complement())?);
        }
        let weights = std::iter::successors(Some(1), |weight| Some(2 * weight % modulus));
        let mut weights = Vec::from_iter(weights.take(word.0.len()));
        let sign = weights.last_mut().expect("a word has a sign");
        *sign = (modulus - *sign) % modulus;
        self.weighted_sum(&word.0, weights, modulus)
    }

    fn weighted_sum(&self, bits: &[Set], weights: Vec<u32>, modulus: u32) -> DiagramResult<Word> {
        let (states, numbers) = Default::default();
        let mut automaton = Automaton { diagrams: self, bits, weights, modulus, states, numbers };
        automaton.state(bits.iter().map(|bit| bit.0.root_pointer()).enumerate().collect(), 0)?;
        Ok(Word::natural((0..=modulus.ilog2()).map(|bit| automaton.bit_of_the_sum(bit))))
    }
}

/// One of a few late variables that low bits and high ones alike depend on, as those of `abs(x)` do
/// on the sign of `x`. Up to there the automaton would have to remember every bit.
fn late_sign(word: &Word) -> Option<(usize, usize)> {
    let (low, high) = (word.0.get(2)?, word.0.get(MANY_BITS)?);
    let of_the_high = Vec::from_iter(high.support());
    let late = low.support().filter(|it| it.1 > MANY_BITS && of_the_high.contains(it));
    let late = Vec::from_iter(late);
    late.first().copied().filter(|_| late.len() <= MOST_SIGNS)
}

impl Automaton<'_> {
    /// It recurs once for each variable.
    fn state(&mut self, mut open: OpenBits, sum: u32) -> DiagramResult<usize> {
        self.diagrams.spend(1 + open.len() / 4)?;
        let gained = open.iter().filter(|(_, node)| node.is_one()).map(|&(at, _)| self.weights[at]);
        let sum = (sum + gained.sum::<u32>()) % self.modulus;
        open.retain(|(_, node)| !node.is_terminal());
        let key = (open, sum);
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(known);
        }
        let bits = self.bits;
        let state = match key.0.iter().map(|&(at, node)| bits[at].0.var_of(node)).min() {
            None => SumState::Done { sum },
            Some(variable) => {
                let after = |is_set: bool| {
                    let step = |&(at, node): &(usize, BddPointer)| match &bits[at].0 {
                        diagram if diagram.var_of(node) != variable => (at, node),
                        diagram if is_set => (at, diagram.high_link_of(node)),
                        diagram => (at, diagram.low_link_of(node)),
                    };
                    key.0.iter().map(step).collect()
                };
                SumState::Reads(
                    variable,
                    [self.state(after(false), sum)?, self.state(after(true), sum)?],
                )
            }
        };
        if self.states.len() == MAX_NODES {
            return Err(DiagramError::TooLarge);
        }
        self.numbers.insert(key, self.states.len());
        self.states.push(state);
        Ok(self.states.len() - 1)
    }

    /// Every state is reached from the last, so every node made is too, and the root is made last.
    fn bit_of_the_sum(&self, bit: u32) -> Set {
        let (mut nodes, mut known) = (terminals(), FxHashMap::default());
        let mut of_state: Vec<BddPointer> = Vec::with_capacity(self.states.len());
        for state in &self.states {
            of_state.push(match *state {
                SumState::Done { sum } => BddPointer::from_bool(sum >> bit & 1 == 1),
                SumState::Reads(_, [low, high]) if of_state[low] == of_state[high] => of_state[low],
                SumState::Reads(variable, [low, high]) => {
                    let node = BddNode::mk_node(variable, of_state[low], of_state[high]);
                    *known.entry(node).or_insert_with(|| {
                        nodes.push(node);
                        BddPointer::from_index(nodes.len() - 1)
                    })
                }
            });
        }
        of_state[of_state.len() - 1].as_bool().map_or_else(|| Set::of_nodes(&nodes), Set::all_if)
    }
}
