//! Proves formulas against one game's rules, and looks for one of its own.

use std::sync::{Arc, OnceLock};

use super::range::PlayRange;
use super::steps::{Proving, Unproved};
use super::transitions::TransitionSystem;
use crate::ir::Ssa;
use crate::ir::diagram::{Diagrams, Set, Word};
use crate::model::{Answer, Budget, Domain, Input, Player, Point};
use crate::problem::Space;
use crate::rules::fit;
use crate::rules::graph::{Allowance, Graph, Method};
use crate::rules::table::Table;
use crate::rules::written::RuleBook;
use crate::rules::written::Written;
use crate::source::Expression;

/// For the rules, and again for the search and for each formula: a few tenths of a second.
const WORK: usize = 12_000_000;
/// How many of the smallest positions are solved by a table: the most that its work allows.
const TABLE_SIZES: [u128; 4] = [8, 64, 512, 4096];
const TABLE_WORK: u64 = 6_000_000;
const SUCCESSORS_WORK: u64 = 20_000;
const MAX_PROPOSALS: usize = 8;

/// A table of this many moves takes seconds.
const MOST_MOVES_TABULATED: u128 = 1 << 28;

/// Supposes as many moves from each case as a parameter has values.
pub(crate) fn is_beyond_tables(limits: &Domain) -> bool {
    let high = limits.high();
    let positions = high.iter().fold(1, |all: u128, &it| all.saturating_mul(u128::from(it) + 1));
    positions.saturating_mul(high.iter().copied().max().unwrap_or(0).into()) > MOST_MOVES_TABULATED
}

/// Written rules, whatever the size of their positions.
pub trait AnyWritten: Send + Sync {
    fn rules(&self) -> &RuleBook;

    fn ceiling(&self) -> Point;

    /// The Grundy value of each position, if they are soon found.
    fn values(&self, positions: &[Point], budget: &Budget) -> Option<Vec<u32>>;

    fn successors(&self, case: &Input, most: usize, budget: &Budget) -> Option<Vec<Input>>;
}

impl<const N: usize> AnyWritten for Written<N> {
    fn rules(&self) -> &RuleBook {
        &self.rules
    }

    fn ceiling(&self) -> Point {
        self.ceiling
    }

    fn values(&self, positions: &[Point], budget: &Budget) -> Option<Vec<u32>> {
        let (mut table, mut allowance) = (Table::new(self), Allowance::new(TABLE_WORK, budget));
        let value =
            |position: &Point| table.value(self, &self.position(position), &mut allowance).ok();
        positions.iter().map(value).collect()
    }

    fn successors(&self, case: &Input, most: usize, budget: &Budget) -> Option<Vec<Input>> {
        let (mut all, mut allowance) = (Vec::new(), Allowance::new(SUCCESSORS_WORK, budget));
        let extra =
            self.find(&self.start(case).ok()?, &mut Default::default(), &mut allowance, |next| {
                let held = |at: usize| self.rules.biases[at].held(next[at].into());
                all.push((0..case.parameters()).map(held).collect::<Option<Point>>());
                all.len() > most
            });
        if extra.ok()?.is_some() {
            return None;
        }
        all.into_iter().map(|point| point.map(Input::from)).collect()
    }
}

/// The rules as diagrams, and the smallest positions as a table that shares nothing with them.
pub struct SymbolicGame {
    pub system: TransitionSystem,
    positions: Vec<Point>,
    values: Vec<u32>,
}

/// What induction has shown of a game's verdicts.
#[derive(Clone)]
pub(crate) struct Theorem {
    /// The cases of the full limits that the first player wins.
    pub winning: Set,
    pub argument: String,
}

/// Cases at which a formula's verdict does not follow from its verdicts one move on.
pub(crate) struct Counterexamples {
    pub smallest: Point,
    /// The smallest whose moves all stay within given limits, and the formula's verdict there.
    pub inside: Option<(Point, Player)>,
}

/// A formula that the search has proved.
pub(crate) struct FoundFormula {
    pub text: String,
    pub expression: Expression,
}

impl SymbolicGame {
    pub fn new(written: &dyn AnyWritten, limits: &Domain, budget: &Budget) -> Proving<Self> {
        let system = TransitionSystem::new(
            &Diagrams::new(WORK, budget),
            written.rules(),
            limits,
            &written.ceiling(),
        )?;
        let solved = |most| {
            let corner = system.range.biases.corner(&system.range.bounds, most);
            let positions: Vec<Point> =
                corner.points().filter(|it| system.range.holds(it)).collect();
            written.values(&positions, budget).map(|values| (positions, values))
        };
        let (positions, values) =
            TABLE_SIZES.into_iter().map_while(solved).last().unwrap_or_default();
        Ok(Self { system, positions, values })
    }

    /// The positions that the formula gives to the first player. It need not be right outside the
    /// limits, so there the table speaks where it can.
    /// Then those at which its meaning is not known, where it claims nothing.
    fn claimed(&self, diagrams: &Diagrams, formula: &Ssa, limits: &Domain) -> Proving<[Set; 2]> {
        let parameters = Word::parameters(&self.system.range.bounds);
        let mut answers = diagrams.answers(formula, &parameters)?;
        let [mut winning, unknown] = [Answer::First, Answer::Unanswered]
            .map(|it| answers.remove(&it).unwrap_or(Set::all_if(false)));
        let is_outside = |position: &&Point| !limits.contains(&position[..limits.parameters()]);
        for position in Vec::from_iter(self.misjudged(&winning).filter(is_outside)) {
            winning = diagrams
                .xor(&winning, &diagrams.within(&parameters, &Domain::single(position))?)?;
        }
        Ok([winning, unknown])
    }

    /// The positions of the table that do not bear this set out.
    fn misjudged<'a>(&'a self, winning: &Set) -> impl Iterator<Item = &'a Point> + use<'a> {
        let (table, winning) = (self.positions.iter().zip(&self.values), winning.clone());
        table
            .filter(move |(position, value)| winning.contains(position) != (**value != 0))
            .map(|it| it.0)
    }

    fn prove(&self, diagrams: &Diagrams, winning: &Set) -> Proving<Set> {
        if self.misjudged(winning).next().is_some() {
            return Err(Unproved::Refuted);
        }
        self.system.prove_verdicts(diagrams, winning)
    }

    /// The shortest condition for losing that fits the table and is proved, and the cases won.
    fn find_verdicts(&self, names: &[String], budget: &Budget) -> Option<(FoundFormula, Set)> {
        let is_losing: Vec<bool> = self.values.iter().map(|&value| value == 0).collect();
        first_proved(
            names,
            fit::conditions((names, &self.system.range.biases), &self.positions, &is_losing),
            |diagrams, losing| {
                self.prove(diagrams, &self.system.satisfying(diagrams, losing)?.complement())
            },
            budget,
        )
    }
}

fn first_proved<T>(
    names: &[String],
    texts: Vec<String>,
    prove: impl Fn(&Diagrams, &Expression) -> Proving<T>,
    budget: &Budget,
) -> Option<(FoundFormula, T)> {
    let diagrams = Diagrams::new(WORK, budget);
    texts.into_iter().take(MAX_PROPOSALS).find_map(|text| {
        let expression = Expression::read(&text, names).ok()?;
        let proved = prove(&diagrams, &expression).ok()?;
        Some((FoundFormula { text, expression }, proved))
    })
}

/// A proved formula for the Grundy value of each position in a range that holds the limits.
pub fn grundy_formula(
    written: &dyn AnyWritten,
    limits: &Domain,
    budget: &Budget,
) -> Option<(FoundFormula, PlayRange)> {
    let SymbolicGame { system, positions, values } =
        SymbolicGame::new(written, limits, budget).ok()?;
    let names = &written.rules().variables;
    let fitting = fit::quantities((names, &system.range.biases), &positions, &values);
    let (formula, ()) =
        first_proved(names, fitting, |diagrams, it| system.prove_values(diagrams, it), budget)?;
    Some((formula, system.range))
}

/// Does nothing until it is asked, and nothing twice.
pub(crate) struct RuleInduction {
    pub(super) written: Arc<dyn AnyWritten>,
    limits: Domain,
    symbolic: OnceLock<Proving<SymbolicGame>>,
    found: OnceLock<Option<(FoundFormula, Theorem)>>,
    pub of_the_solution: OnceLock<Theorem>,
}

impl RuleInduction {
    pub fn new(written: Arc<dyn AnyWritten>, limits: Domain) -> Self {
        Self {
            written,
            limits,
            symbolic: OnceLock::new(),
            found: OnceLock::new(),
            of_the_solution: OnceLock::new(),
        }
    }

    pub(super) fn symbolic(&self, budget: &Budget) -> Proving<&SymbolicGame> {
        let symbolic =
            self.symbolic.get_or_init(|| SymbolicGame::new(&*self.written, &self.limits, budget));
        symbolic.as_ref().map_err(Clone::clone)
    }

    /// A condition on the parameters and the state that holds where the player to move loses.
    pub fn found(&self, budget: &Budget) -> Option<&(FoundFormula, Theorem)> {
        let find = || {
            let symbolic = self.symbolic(budget).ok()?;
            let (losing, winning) =
                symbolic.find_verdicts(&self.written.rules().variables, budget)?;
            let claim = format!("the player to move loses exactly where `{}`", losing.text);
            Some((losing, self.theorem(symbolic, &claim, winning)))
        };
        self.found.get_or_init(find).as_ref()
    }

    /// What is proved without any candidate.
    pub fn known(&self, budget: &Budget) -> Option<&Theorem> {
        self.found(budget).map(|(_, theorem)| theorem).or(self.of_the_solution.get())
    }

    pub fn is_misere(&self) -> bool {
        self.written.rules().is_misere
    }

    /// The cases that are one move on, if there are at most `most` and the game has no state.
    pub fn successors(&self, case: &Input, most: usize, budget: &Budget) -> Option<Vec<Input>> {
        if !self.written.rules().state.is_empty() {
            return None;
        }
        self.written.successors(case, most, budget)
    }

    /// Proves that the first player wins exactly where the formula says so.
    pub fn prove(&self, name: &str, formula: &Ssa, budget: &Budget) -> Proving<Theorem> {
        let (symbolic, diagrams) = (self.symbolic(budget)?, Diagrams::new(WORK, budget));
        let [claimed, _] = symbolic.claimed(&diagrams, formula, &self.limits)?;
        let winning = symbolic.prove(&diagrams, &claimed)?;
        Ok(self.theorem(
            symbolic,
            &format!("the first player wins exactly where {name} says so"),
            winning,
        ))
    }

    /// A case at which induction shows the formula not to follow the rules, and which may bear on
    /// the space. One that is wrong at small positions which are no inputs, as when it knows nothing of
    /// the state, was never meant to follow them, and is not refuted by that.
    pub fn refutation(&self, formula: &Ssa, space: &Space, budget: &Budget) -> Option<Point> {
        let (symbolic, diagrams) = (self.symbolic(budget).ok()?, Diagrams::new(WORK, budget));
        let (system, over) = (&symbolic.system, &space.over);
        let [winning, unknown] = symbolic.claimed(&diagrams, formula, &self.limits).ok()?;
        let case = |position: &Point| Point::new(&position[..over.parameters()]);
        let misjudged =
            Vec::from_iter(symbolic.misjudged(&winning).filter(|it| !unknown.contains(it)));
        if !misjudged.is_empty() {
            let mut starts = misjudged.into_iter().filter(|it| system.is_a_start(it)).map(case);
            return starts.find(|start| space.flaw(&start.into()).is_none());
        }
        let bounds = system.range.bounds;
        let all = system.counterexamples(&diagrams, &winning).ok()?;
        let all = diagrams.without(&all, &system.next_to(&diagrams, &unknown).ok()?).ok()?;
        let may_grow =
            case(&bounds.high()) != self.limits.high() || system.range.biases.has_signed();
        let high = (0..bounds.parameters()).map(|at| match over.high().get(at) {
            Some(&high) if !may_grow => high,
            _ => bounds.high()[at],
        });
        let reached = Domain::between(bounds.low(), high.collect());
        let within = diagrams.narrowed(&all, &reached).ok()?;
        within.smallest(&reached, 1).first().map(case)
    }

    /// Where induction fails for the formula in `over`, if the game has no state.
    pub fn counterexamples(
        &self,
        formula: &Ssa,
        over: &Domain,
        inside: &Domain,
        budget: &Budget,
    ) -> Option<Counterexamples> {
        if !self.written.rules().state.is_empty() {
            return None;
        }
        let (symbolic, diagrams) = (self.symbolic(budget).ok()?, Diagrams::new(WORK, budget));
        let [winning, _] = symbolic.claimed(&diagrams, formula, &self.limits).ok()?;
        let all = diagrams
            .narrowed(&symbolic.system.counterexamples(&diagrams, &winning).ok()?, over)
            .ok()?;
        let smallest = all.smallest(over, 1).pop()?;
        let staying =
            symbolic.system.staying(&diagrams, inside).and_then(|it| diagrams.and(&all, &it));
        let case = staying.ok().and_then(|staying| staying.smallest(over, 1).pop());
        Some(Counterexamples {
            smallest,
            inside: case.map(|it| (it, Player::first_if(winning.contains(&it)))),
        })
    }

    /// The winner of one of the smallest positions, within the limits or not.
    pub fn tabulated(&self, position: &Point, budget: &Budget) -> Option<Player> {
        let SymbolicGame { positions, values, .. } = self.symbolic(budget).ok()?;
        Some(Player::first_if(values[positions.iter().position(|it| it == position)?] != 0))
    }

    fn theorem(&self, symbolic: &SymbolicGame, claim: &str, winning: Set) -> Theorem {
        let ending = symbolic.system.why_play_ends(&self.written.rules().variables);
        let argument = format!("by induction on the rules, {claim}; play ends, since {ending}");
        Theorem { winning, argument }
    }
}
