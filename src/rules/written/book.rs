//! A game's state and moves, as expressions.

use crate::model::{Biases, Domain, MAX_PARAMETERS};
use crate::source::Expression;

pub const MAX_STATE: usize = 4;
pub const MAX_EACH: usize = 4;
pub const MAX_ITEMS_OF_A_MOVE: usize = 2;
pub const MAX_IN_POSITION: usize = MAX_PARAMETERS + MAX_STATE;
pub const ON_A_LIST: usize = MAX_IN_POSITION + 2 * MAX_ITEMS_OF_A_MOVE;
pub const MAX_VARIABLES: usize = ON_A_LIST + MAX_EACH;

pub struct RuleBook {
    /// The parameters, then the state, and then on a list those that are kept for items.
    pub variables: Vec<String>,
    /// Those of the inputs. A position holds plain values.
    pub biases: Biases,
    /// The starting value of each state variable.
    pub state: Vec<Clause>,
    pub moves: Vec<Rule>,
    pub is_misere: bool,
    /// Under `sum`: the parameters whose items make the heaps.
    pub summed: Vec<usize>,
    /// Whether the moves name items, as in `a[i]`.
    pub is_on_a_list: bool,
}

/// One `[[move]]`. Its own variables follow those of the position.
pub struct Rule {
    pub each: Vec<Choice>,
    pub each_names: Vec<String>,
    pub items: Vec<ListItem>,
    pub when: Option<Clause>,
    /// For each of its variables, the parts of `when` that need only earlier ones. Where one is 0,
    /// the variable's values are not worked out. One that has no value is left to `when`.
    pub guards: [Vec<Expression>; MAX_EACH],
    /// The variables that change, and their new values.
    pub to: Vec<(usize, Clause)>,
    pub to_line: usize,
    /// If set, the one new value is left as two heaps.
    pub split: Option<Halves>,
    /// What trying it once costs.
    pub work: u64,
}

/// An item that a move reads or writes.
pub struct ListItem {
    pub list: usize,
    pub index: Clause,
    /// How many of the rule's own variables the index needs.
    pub chosen: usize,
    /// It holds the item. The next one holds the index.
    pub variable: usize,
    /// What the variable holds outside the list: one less than any item may be.
    pub outside: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halves {
    Any,
    Unequal,
}

pub enum Choice {
    Range(Clause, Clause),
    List(Vec<Clause>),
    Divisors(Clause),
}

/// An expression, and where it is written.
pub struct Clause {
    pub expression: Expression,
    pub text: String,
    pub line: usize,
}

impl Choice {
    pub fn clauses(&self) -> Vec<&Clause> {
        match self {
            Self::Range(first, last) => vec![first, last],
            Self::List(values) => values.iter().collect(),
            Self::Divisors(number) => vec![number],
        }
    }
}

impl Rule {
    pub fn changes(&self, variable: usize) -> bool {
        self.to.iter().any(|(at, _)| *at == variable)
    }
}

impl RuleBook {
    /// How many of the variables are parameters or state.
    pub fn in_position(&self) -> usize {
        self.variables.len() - if self.is_on_a_list { 2 * MAX_ITEMS_OF_A_MOVE } else { 0 }
    }

    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        let of_the_moves = self.moves.iter().flat_map(|rule| {
            let to = rule.to.iter().map(|(_, clause)| clause);
            let indices = rule.items.iter().map(|item| &item.index);
            to.chain(indices).chain(&rule.when).chain(rule.each.iter().flat_map(Choice::clauses))
        });
        self.state.iter().chain(of_the_moves)
    }

    /// Whether any expression reads this variable of the position.
    pub fn mentions(&self, variable: usize) -> bool {
        self.clauses().any(|clause| clause.expression.mentions(variable))
    }

    /// Whether heaps that differ in this parameter are different heaps.
    pub fn tells_heaps_apart(&self, parameter: usize) -> bool {
        parameter == self.summed.first().copied().unwrap_or(0) || self.mentions(parameter)
    }

    /// What each parameter may be in a heap of these cases. One that tells no heaps apart is 0.
    pub fn heaps_of(&self, cases: &Domain) -> Domain {
        let range = |at: usize| match self.biases[at].zero() {
            _ if self.tells_heaps_apart(at) => cases.range(at),
            zero => zero..=zero,
        };
        Domain::new(&Vec::from_iter((0..cases.parameters()).map(range)))
    }

    /// Whether a position is any number of heaps.
    pub fn has_heaps(&self) -> bool {
        !self.summed.is_empty() || self.moves.iter().any(|rule| rule.split.is_some())
    }
}
