//! A few registers that take in a list item by item, and a test of them at its end.

use crate::ir::diagram::DiagramError;
use crate::ir::{Circuit, Fault, Scratch, Span, Type};

/// What a circuit of a fold reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wire {
    /// A list stands as its length.
    Parameter(usize),
    Register(usize),
    /// A value that is known only at the end, but needed before. It is guessed, and checked there.
    Guess(usize),
    /// How many items are behind.
    Place,
    /// The item at that place, by the number of its list.
    Item(usize),
    /// Something that is worked out from that item beforehand, by its column in the table.
    Column(usize),
}

pub struct Fold {
    pub registers: Vec<Type>,
    pub guesses: Vec<Type>,
    /// Each register's first value.
    pub start: Circuit<Wire>,
    /// Each register's next value.
    pub step: Circuit<Wire>,
    /// Whether the formulas differ, and then what each guess should have been.
    pub end: Circuit<Wire>,
    /// How many steps follow the last item, for passes that look ahead.
    pub overrun: u64,
    /// The registers of passes that go backwards. The fold is true to them only if their steps commute.
    pub reordered: Vec<usize>,
    /// Each gives the next columns of the table: its outputs, and whether it faults.
    pub tabulated: Vec<Circuit<()>>,
}

/// Why a comparison has settled nothing.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Unfolded {
    #[error(transparent)]
    Diagram(#[from] DiagramError),
    /// Of the formula with this number.
    #[error("{2}")]
    Construct(usize, Span, &'static str),
    #[error("no sum of a term of the items fits the smallest positions")]
    NothingFits,
    #[error("{0}")]
    Other(String),
}

pub type Folding<T> = Result<T, Unfolded>;

/// The values of a fold's wires at one place of one list.
#[derive(Clone)]
pub struct FoldState {
    pub parameters: Vec<i128>,
    pub guesses: Vec<i128>,
    pub registers: Vec<i128>,
    pub place: i128,
}

/// An item of each list, and the columns that go with it.
#[derive(Debug, Clone, Default)]
pub struct Letter {
    pub items: Vec<i128>,
    pub columns: Vec<i128>,
}

impl FoldState {
    pub fn value(&self, wire: Wire, letter: &Letter) -> i128 {
        match wire {
            Wire::Parameter(at) => self.parameters[at],
            Wire::Register(at) => self.registers[at],
            Wire::Guess(at) => self.guesses[at],
            Wire::Place => self.place,
            Wire::Item(list) => letter.items[list],
            Wire::Column(at) => letter.columns[at],
        }
    }

    fn take(
        &mut self,
        circuit: &Circuit<Wire>,
        letter: &Letter,
        scratch: &mut Scratch,
    ) -> Result<(), Fault> {
        circuit.run(|&wire| self.value(wire, letter), scratch)?;
        self.registers.clear();
        self.registers.extend(circuit.outputs.iter().map(|&id| scratch.of(id).0));
        Ok(())
    }
}

impl Fold {
    pub fn first_state(
        &self,
        parameters: Vec<i128>,
        guesses: Vec<i128>,
    ) -> Result<FoldState, Fault> {
        let mut state = FoldState { parameters, guesses, registers: Vec::new(), place: 0 };
        state.take(&self.start, &Letter::default(), &mut Scratch::default()).map(|()| state)
    }

    pub fn advance(
        &self,
        state: &mut FoldState,
        letter: &Letter,
        scratch: &mut Scratch,
    ) -> Result<(), Fault> {
        state.take(&self.step, letter, scratch)?;
        state.place += 1;
        Ok(())
    }
}
