//! Counts the members of a set, and lists the smallest.
//!
//! Each takes a set whose members lie in a domain, with a parameter in each of the first slots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use biodivine_lib_bdd::BddPointer;
use num_bigint::BigUint;
use num_integer::gcd;

use super::set::{DiagramResult, Diagrams, Set, VARIABLES, slot_and_bit, variable};
use super::word::Word;
use crate::model::{Domain, Point};

/// A stride that is neither this small nor a power of two is not worth its diagram.
const MAX_STRIDE_CHECKED: u64 = 256;

/// The variables that [`Word::up_to`] gives the parameters, in order.
fn variables(domain: &Domain) -> Vec<usize> {
    let high = domain.high();
    let all = (0..u64::BITS as usize).flat_map(|bit| (0..high.len()).map(move |slot| (slot, bit)));
    all.filter(|&(slot, bit)| high[slot] >> bit > 0)
        .map(|(slot, bit)| variable(slot, bit).to_index())
        .collect()
}

fn with_bit(point: Point, variable: usize) -> Point {
    let (slot, bit) = slot_and_bit(variable);
    point.with(slot, point[slot] | 1 << bit)
}

impl Word {
    /// A word for each parameter, wide enough for the domain.
    pub fn parameters(domain: &Domain) -> Vec<Self> {
        domain.high().iter().enumerate().map(|(slot, &high)| Self::up_to(slot, high)).collect()
    }
}

impl Set {
    pub fn count(&self, domain: &Domain) -> BigUint {
        self.0.exact_cardinality() >> (VARIABLES - variables(domain).len())
    }

    /// In ascending order. A member is a path, and its bits add up, so these are the shortest paths.
    pub fn smallest(&self, domain: &Domain, most: usize) -> Vec<Point> {
        let (diagram, variables) = (&*self.0, variables(domain));
        let zero: Point = domain.low().iter().map(|_| 0).collect();
        let mut least = vec![None; diagram.size()];
        self.least_from(diagram.root_pointer(), zero, &mut least);
        // A path that has begun: its least member, its bits so far, their number, and its node.
        let path = |bits: Point, read: usize, node: BddPointer| {
            let rest: Point = least[node.to_index()]?;
            let member: Point = bits.iter().zip(rest.iter()).map(|(a, b)| a | b).collect();
            Some((member, bits, read, node))
        };
        let mut open = BinaryHeap::from_iter(path(zero, 0, diagram.root_pointer()).map(Reverse));
        let mut members = Vec::new();
        while members.len() < most
            && let Some(Reverse(mut best)) = open.pop()
        {
            while let Some(&next) = variables.get(best.2) {
                let (_, bits, read, node) = best;
                let is_tested = !node.is_terminal() && diagram.var_of(node).to_index() == next;
                let [low, high] = if is_tested {
                    [diagram.low_link_of(node), diagram.high_link_of(node)]
                } else {
                    [node; 2]
                };
                let ways = [path(bits, read + 1, low), path(with_bit(bits, next), read + 1, high)];
                let better = usize::from(ways[0].is_none_or(|way| way.0 != best.0));
                open.extend(ways[1 - better].map(Reverse));
                best = ways[better].expect("the least member lies one way or the other");
            }
            members.push(best.0);
        }
        members
    }

    /// The least bits that lead from a node into the set.
    fn least_from(
        &self,
        node: BddPointer,
        zero: Point,
        known: &mut [Option<Point>],
    ) -> Option<Point> {
        if known[node.to_index()].is_none() && !node.is_zero() {
            known[node.to_index()] = if node.is_one() {
                Some(zero)
            } else {
                let low = self.least_from(self.0.low_link_of(node), zero, known);
                let high = self.least_from(self.0.high_link_of(node), zero, known);
                let high = high.map(|rest| with_bit(rest, self.0.var_of(node).to_index()));
                low.into_iter().chain(high).min()
            };
        }
        known[node.to_index()]
    }

    /// The least and the greatest value of one parameter, in a set that is not empty.
    pub fn extent(&self, domain: &Domain, parameter: usize) -> [u64; 2] {
        let last = domain.high()[parameter].checked_ilog2();
        let all_bits = last.map_or(0, |bit| u64::MAX >> (63 - bit));
        // The greatest value is the one whose clear bits are worth least.
        let [least, fewest_clear] = [true, false].map(|counted| {
            let mut known = vec![None; self.0.size()];
            self.least_worth(self.0.root_pointer(), parameter, counted, &mut known).unwrap_or(0)
        });
        [least, all_bits - fewest_clear]
    }

    /// The least worth of a slot's bits that are `counted`, on any way from a node into the set.
    fn least_worth(
        &self,
        node: BddPointer,
        slot: usize,
        counted: bool,
        known: &mut [Option<u64>],
    ) -> Option<u64> {
        if node.is_terminal() {
            return node.is_one().then_some(0);
        }
        if known[node.to_index()].is_none() {
            let tested = self.0.var_of(node);
            let bit = slot_and_bit(tested.to_index()).1;
            let ways = [(false, self.0.low_link_of(node)), (true, self.0.high_link_of(node))];
            let worths = ways.map(|(is_set, next)| {
                let counts = is_set == counted && tested == variable(slot, bit);
                Some(self.least_worth(next, slot, counted, known)? | u64::from(counts) << bit)
            });
            known[node.to_index()] = worths.into_iter().flatten().min();
        }
        known[node.to_index()]
    }
}

impl Diagrams {
    /// The same cases of the domain, in a set that reads no bit which the domain lacks.
    pub fn narrowed(&self, set: &Set, domain: &Domain) -> DiagramResult<Set> {
        let kept = variables(domain);
        self.cleared(set, set.variables().into_iter().rev().filter(|it| !kept.contains(it)))
    }

    /// A divisor of `stride` that divides every difference between a parameter's values in the set:
    /// the greatest, unless that is too costly to check.
    pub fn stride(
        &self,
        set: &Set,
        domain: &Domain,
        parameter: usize,
        mut stride: u64,
    ) -> DiagramResult<u64> {
        let word = Word::up_to(parameter, domain.high()[parameter]);
        let [least, _] = set.extent(domain, parameter);
        while stride > 1 {
            if stride > MAX_STRIDE_CHECKED {
                stride = 1 << stride.trailing_zeros();
            }
            let residue = self.remainder(&word, &Word::constant(stride))?;
            let astray =
                self.and(set, &self.unequal(&residue, &Word::constant(least % stride))?)?;
            if astray.is_empty() {
                break;
            }
            stride = gcd(stride, astray.extent(domain, parameter)[0].abs_diff(least));
        }
        Ok(stride)
    }
}
