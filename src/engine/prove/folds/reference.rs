//! Finds a formula for a game on a list, and proves it from the rules.

use std::sync::{Arc, OnceLock};

use super::alphabet::GrundyTable;
use super::fold::{Fold, Folding, Letter, Unfolded, Wire};
use super::induction::SumInduction;
use super::inputs::{ListSpace, SuspectList};
use super::moves::ListMoves;
use super::shapes::{ItemTerm, Summation};
use crate::engine::prove::induction::{
    AnyWritten, FoundFormula, PlayRange, Proving, Unproved, grundy_formula,
};
use crate::ir::diagram::Diagrams;
use crate::ir::{Builder, Scratch, Ssa, StandIn, Type};
use crate::model::{Answer, Budget, Input, Player};
use crate::problem::Space;

/// For the moves, and again for the formulas: about half a second.
const WORK: usize = 12_000_000;
const LONGEST_SOLVED: i128 = 7;
const SOLVED_OF_A_LENGTH: usize = 16;
/// What the items of a solved list may add up to, and the most that one may be.
const MOST_IN_ALL: i128 = 8;
const LARGEST_ALONE: i128 = 26;
const MOST_PROOFS_TRIED: usize = 4;

/// Who wins a small position, by a search that shares nothing with the diagrams.
pub(crate) type SmallSolver = dyn Fn(&[Input], &Budget) -> Vec<Option<bool>> + Send + Sync;

/// A game on lists whose moves are written.
pub(crate) struct ListRules {
    pub written: Arc<dyn AnyWritten>,
    /// The parameters' own, where `sum` gives a list another.
    pub names: Vec<String>,
    /// Its full limits.
    pub space: Space,
    pub solve: Box<SmallSolver>,
    /// Only of a sum in normal play.
    pub grundy_table: Option<Arc<GrundyTable>>,
}

/// The first player wins just where the formula says so.
#[derive(Clone)]
pub(crate) struct ListTheorem {
    pub formula: Ssa,
    /// Where the player to move loses.
    pub losing: String,
    pub argument: String,
    /// Set if the formula reads it.
    pub table: Option<Arc<GrundyTable>>,
}

/// Does nothing until it is asked, and nothing twice.
pub(crate) struct ListInduction {
    rules: ListRules,
    moves: OnceLock<Proving<ListMoves>>,
    found: OnceLock<Folding<ListTheorem>>,
    of_a_formula: OnceLock<ListTheorem>,
    grundy: OnceLock<Option<(FoundFormula, PlayRange)>>,
}

impl From<Unproved> for Unfolded {
    fn from(why: Unproved) -> Self {
        Self::Other(why.to_string())
    }
}

impl ListInduction {
    pub fn new(rules: ListRules) -> Self {
        Self {
            rules,
            moves: OnceLock::new(),
            found: OnceLock::new(),
            of_a_formula: OnceLock::new(),
            grundy: OnceLock::new(),
        }
    }

    /// From a formula for the Grundy values, or from the usual terms, or from an earlier candidate's.
    pub fn known(&self, budget: &Budget) -> Folding<&ListTheorem> {
        let find = || match self.by_grundy_formula(budget) {
            Some(theorem) => Ok(theorem),
            None => self.by_terms(budget, |inputs, _| Ok(self.usual_terms(inputs))),
        };
        self.found
            .get_or_init(find)
            .as_ref()
            .or_else(|why| self.of_a_formula.get().ok_or_else(|| why.clone()))
    }

    /// Tries what a formula makes of one item as the term of each.
    pub fn prove_from(&self, name: &str, formula: &Ssa, budget: &Budget) -> Folding<&ListTheorem> {
        let theorem = self.by_terms(budget, |inputs, diagrams| {
            let samples = [inputs.parameters_near(diagrams, i128::MAX)?];
            let fold = Fold::of(&[formula], inputs.lists[0], &samples, false)?;
            let text = format!("what {name} makes of each item");
            Ok((0..fold.registers.len())
                .filter_map(|at| ItemTerm::of_a_register(&fold.step, at, &text))
                .collect())
        })?;
        Ok(self.of_a_formula.get_or_init(|| theorem))
    }

    /// The XOR of Grundy values that are worked out from the rules, one heap after another.
    pub fn by_table(&self) -> Option<ListTheorem> {
        let (table, fields) = (self.rules.grundy_table.clone()?, &self.rules.space.schema.fields);
        let term = ItemTerm::item(fields.len(), "the heaps' Grundy values");
        let formula = Summation::Xor.formula(&term, fields.iter().position(|it| it.is_list())?);
        let losing = Summation::Xor.losing(&term.text);
        let argument = format!(
            "by the Sprague-Grundy theorem and a table of every heap, the player to move loses exactly where {losing}"
        );
        Some(ListTheorem { formula, losing, argument, table: Some(table) })
    }

    /// Of one heap of a sum in normal play, and the heaps for which it is proved.
    pub fn grundy_formula(&self, budget: &Budget) -> Option<&(FoundFormula, PlayRange)> {
        let (written, rules) = (&*self.rules.written, self.rules.written.rules());
        let find = || grundy_formula(written, &rules.heaps_of(&self.rules.space.over), budget);
        let is_a_normal_sum = !rules.summed.is_empty() && !rules.is_misere;
        is_a_normal_sum.then(|| self.grundy.get_or_init(find).as_ref())?
    }

    fn by_grundy_formula(&self, budget: &Budget) -> Option<ListTheorem> {
        let (FoundFormula { text, expression }, _) = self.grundy_formula(budget)?;
        let (rules, mut build) = (self.rules.written.rules(), Builder::default());
        let given = |at: usize| {
            if rules.tells_heaps_apart(at) {
                build.input(at, Type::I64)
            } else {
                build.integer(Type::I64, 0)
            }
        };
        let mut heap = Vec::from_iter((0..self.rules.names.len()).map(given));
        for expression in rules.state.iter().map(|clause| &clause.expression).chain([expression]) {
            let circuit = expression.circuit();
            let inputs = Vec::from_iter(circuit.inputs.iter().map(|&at| heap[at]));
            heap.extend(build.inline_with_faults(&circuit, &inputs));
        }
        let wire =
            |at| if rules.summed.contains(&at) { Wire::Item(at) } else { Wire::Parameter(at) };
        let value = &heap[heap.len() - 1..];
        let circuit =
            build.so_far().circuit_on_parameters(value, &[], |at| StandIn::Input(wire(at)));
        let term = ItemTerm { circuit, text: format!("the Grundy values `{text}`") };
        let term = term.taking_held(&rules.biases, &rules.summed);
        let losing = Summation::Xor.losing(&term.text);
        let argument = format!(
            "by induction on one heap and the Sprague-Grundy theorem, the player to move loses exactly where {losing}"
        );
        Some(ListTheorem {
            formula: Summation::Xor.formula(&term, rules.summed[0]),
            losing,
            argument,
            table: None,
        })
    }

    fn by_terms(
        &self,
        budget: &Budget,
        terms: impl FnOnce(&ListSpace<'_>, &Diagrams) -> Folding<Vec<ItemTerm>>,
    ) -> Folding<ListTheorem> {
        let (rules, diagrams) = (self.rules.written.rules(), &Diagrams::new(WORK, budget));
        let inputs = ListSpace::of(diagrams, &self.rules.space)?;
        let moves = self.moves(&inputs, budget)?;
        let (solved, terms) = (self.solved(&inputs, diagrams, budget)?, terms(&inputs, diagrams)?);
        let all = self.sums_of(&terms, inputs.lists[0]);
        let fits = |formula: &Ssa| {
            solved
                .iter()
                .all(|(input, winner)| formula.answer(input, &mut Scratch::default()) == *winner)
        };
        let mut why = Unfolded::NothingFits;
        for (summation, term, formula) in all.filter(|it| fits(&it.2)).take(MOST_PROOFS_TRIED) {
            match SumInduction::prove(diagrams, &inputs, moves, (summation, term), rules.is_misere)
            {
                Ok(()) => {
                    let (losing, ending) = (summation.losing(&term.text), &moves.why_play_ends);
                    let argument = format!(
                        "by induction on the rules, the player to move loses exactly where {losing}; play ends, since {ending}"
                    );
                    return Ok(ListTheorem { formula, losing, argument, table: None });
                }
                Err(unproved) => why = unproved.into(),
            }
        }
        Err(why)
    }

    fn moves(&self, inputs: &ListSpace<'_>, budget: &Budget) -> Proving<&ListMoves> {
        let new =
            || ListMoves::new(&Diagrams::new(WORK, budget), self.rules.written.rules(), inputs);
        self.moves.get_or_init(new).as_ref().map_err(Clone::clone)
    }

    fn usual_terms(&self, inputs: &ListSpace<'_>) -> Vec<ItemTerm> {
        let (schema, names) = (&inputs.space.schema, &self.rules.names);
        let is_plain = |&at: &usize| !schema.fields[at].is_list() && !schema.is_a_length(at);
        let (list, biases) = (inputs.lists[0], schema.biases());
        let integers = Vec::from_iter((0..names.len()).filter(is_plain));
        let terms = ItemTerm::usual(names, (list, biases[list].is_signed()), &integers);
        terms.map(|term| term.taking_held(&biases, &inputs.lists)).collect()
    }

    /// Each term in each way of adding up that the play allows, and its formula.
    fn sums_of<'t>(
        &self,
        terms: &'t [ItemTerm],
        list: usize,
    ) -> impl Iterator<Item = (Summation, &'t ItemTerm, Ssa)> {
        let is_misere = self.rules.written.rules().is_misere;
        let summations: &[Summation] =
            if is_misere { &[Summation::MisereXor] } else { &[Summation::Xor, Summation::Thirds] };
        terms.iter().flat_map(move |term| {
            summations.iter().map(move |&it| (it, term, it.formula(term, list)))
        })
    }

    /// Of the usual ones, with no look at small positions first.
    #[cfg(feature = "selftest")]
    pub fn every_proved_formula(&self, budget: &Budget) -> Folding<Vec<Ssa>> {
        let (diagrams, is_misere) =
            (&Diagrams::new(4 * WORK, budget), self.rules.written.rules().is_misere);
        let inputs = ListSpace::of(diagrams, &self.rules.space)?;
        let (moves, terms) = (self.moves(&inputs, budget)?, self.usual_terms(&inputs));
        let is_proved = |it: &(Summation, &ItemTerm, Ssa)| {
            SumInduction::prove(diagrams, &inputs, moves, (it.0, it.1), is_misere).is_ok()
        };
        Ok(self.sums_of(&terms, inputs.lists[0]).filter(is_proved).map(|it| it.2).collect())
    }

    /// Small positions and their winners. They need not be legal inputs, but play may come to them.
    fn solved(
        &self,
        inputs: &ListSpace<'_>,
        diagrams: &Diagrams,
        budget: &Budget,
    ) -> Folding<Vec<(Input, Answer)>> {
        let (list, mut random, mut positions) =
            (inputs.lists[0], inputs.space.generator(0), Vec::new());
        let (bias, range) = (inputs.space.schema.biases()[list], inputs.space.item_range(list));
        let [least, largest] = [*range.start(), *range.end()].map(|end| bias.value(end));
        let largest = largest.max(-least);
        for length in 1..=LONGEST_SOLVED {
            let parameters = inputs.parameters_near(diagrams, length)?;
            for _ in 0..SOLVED_OF_A_LENGTH {
                let mut left = if length == 1 { LARGEST_ALONE } else { MOST_IN_ALL };
                let mut items = vec![0; parameters[list].min(2 * LONGEST_SOLVED) as usize];
                for _ in 0..items.len() {
                    let (at, more) =
                        (random.index(items.len()), random.index(left as usize + 1) as i128);
                    (items[at], left) = (largest.min(items[at] + more), left - more);
                }
                let letter = |item: i128| {
                    let is_negative = bias.is_signed() && random.chance(1, 2);
                    let held = bias.nearest(if is_negative { -item } else { item }).into();
                    Letter { items: vec![held; parameters.len()], columns: Vec::new() }
                };
                let letters = items.into_iter().map(letter).collect();
                positions
                    .push(inputs.input(&SuspectList { parameters: parameters.clone(), letters }));
            }
        }
        positions.sort();
        positions.dedup();
        let winners = (self.rules.solve)(&positions, budget);
        Ok(positions
            .into_iter()
            .zip(winners)
            .filter_map(|(input, wins)| Some((input, Player::first_if(wins?).into())))
            .collect())
    }
}
