//! The formulas that are tried as a game's reference: each adds up a term of the items in one way.

use super::fold::Wire;
use super::section::NOWHERE;
use crate::ir::{
    Binary, Builder, Circuit, Compare, Id, Loop, Overflow, Pass, Ssa, StandIn, Type, Unary,
};
use crate::model::Biases;
use crate::source::Expression;

const LARGEST_MODULUS: usize = 12;
const WIDEST_STRIPE: usize = 3;

/// A way to add terms up. Their order never matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Summation {
    /// The mover wins unless the XOR is 0.
    Xor,
    /// The same, but the other way round if no term is over 1.
    MisereXor,
    /// The mover wins unless each bit is set in a multiple of three terms.
    Thirds,
}

/// What an item counts as. It reads parameters, the place and items.
#[derive(Clone)]
pub struct ItemTerm {
    pub circuit: Circuit<Wire>,
    pub text: String,
}

impl Summation {
    /// How many numbers its state has. All start as 0.
    pub fn size(self) -> usize {
        if self == Self::Xor { 1 } else { 2 }
    }

    fn add(self, build: &mut Builder, state: &[Id], term: Id) -> Vec<Id> {
        let binary =
            |build: &mut Builder, op, a, b| build.binary(op, Overflow::Wrap, a, b, NOWHERE);
        let flipped = binary(build, Binary::Xor, state[0], term);
        match self {
            Self::Xor => vec![flipped],
            Self::MisereXor => {
                let one = build.integer(Type::I128, 1);
                let is_large = build.compare(Compare::Gt, term, one);
                vec![flipped, build.select(is_large, one, state[1])]
            }
            // The bits that are set in one term more than a multiple of three, and in two more.
            Self::Thirds => {
                let not_twice = build.unary(Unary::Not, Overflow::Wrap, state[1], NOWHERE);
                let once = binary(build, Binary::And, flipped, not_twice);
                let (not_once, twice) = (
                    build.unary(Unary::Not, Overflow::Wrap, once, NOWHERE),
                    binary(build, Binary::Xor, state[1], term),
                );
                vec![once, binary(build, Binary::And, twice, not_once)]
            }
        }
    }

    fn wins(self, build: &mut Builder, state: &[Id]) -> Id {
        let are_set = Vec::from_iter(
            state.iter().map(|&it| build.cast(Type::Bool, Overflow::Wrap, it, NOWHERE)),
        );
        match self {
            Self::Xor => are_set[0],
            Self::MisereXor => build.compare(Compare::Eq, are_set[0], are_set[1]),
            Self::Thirds => build.or(are_set[0], are_set[1]),
        }
    }

    /// From the state and then a term: the next state, and last whether the mover wins in that.
    pub fn circuit(self) -> Circuit<usize> {
        let mut build = Builder::default();
        let inputs = Vec::from_iter((0..=self.size()).map(|at| build.term(at)));
        let mut outputs = self.add(&mut build, &inputs, inputs[self.size()]);
        outputs.push(self.wins(&mut build, &outputs));
        Circuit { ssa: build.so_far(), inputs: (0..inputs.len()).collect(), outputs }
    }

    pub fn formula(self, term: &ItemTerm, list: usize) -> Ssa {
        let mut build = Builder::default();
        let (entered, rounds) = (build.boolean(true), build.term(list));
        let [zero, one] = [0, 1].map(|number| build.integer(Type::I128, number));
        let (round, state) =
            (build.carried(zero), Vec::from_iter((0..self.size()).map(|_| build.carried(zero))));
        let (body, is_running) = (build.size(), build.compare(Compare::Lt, round, rounds));
        build.set_guard(is_running);
        let input = |wire: &Wire| match *wire {
            Wire::Parameter(at) => build.term(at),
            Wire::Item(list) => build.item(list, round),
            _ => round,
        };
        let inputs = Vec::from_iter(term.circuit.inputs.iter().map(input));
        let value = build.inline_with_faults(&term.circuit, &inputs)[0];
        let value = build.cast(Type::I128, Overflow::Wrap, value, NOWHERE);
        let mut carried =
            Vec::from_iter(state.iter().copied().zip(self.add(&mut build, &state, value)));
        carried.push((round, build.binary(Binary::Add, Overflow::Wrap, round, one, NOWHERE)));
        build.repeat(
            Loop { entered, carried, body, pass: Some(Pass { round, rounds, is_running }) },
            NOWHERE,
        );
        build.set_guard(entered);
        let (wins, verdicts) =
            (self.wins(&mut build, &state), [true, false].map(|it| build.boolean(it)));
        build.finish(wins, verdicts)
    }

    /// As in `the player to move loses exactly where …`.
    pub fn losing(self, term: &str) -> String {
        match self {
            Self::Xor => format!("the XOR of {term} is 0"),
            Self::MisereXor => {
                format!("the XOR of {term} is 0 and one of them is over 1, or it is 1 and none is")
            }
            Self::Thirds => format!("each bit is set in a multiple of three of {term}"),
        }
    }
}

impl ItemTerm {
    /// The item of a list as it is.
    pub fn item(list: usize, text: &str) -> Self {
        let mut build = Builder::default();
        let outputs = vec![build.term(0)];
        Self {
            circuit: Circuit { ssa: build.so_far(), inputs: vec![Wire::Item(list)], outputs },
            text: text.to_owned(),
        }
    }

    /// The same term of held numbers, for one that is written for their values.
    pub fn taking_held(self, biases: &Biases, lists: &[usize]) -> Self {
        if !biases.has_signed() {
            return self;
        }
        let mut build = Builder::default();
        let value = |(number, wire): (usize, &Wire)| {
            let held = build.term(number);
            match *wire {
                Wire::Item(at) => build.unbiased(held, biases[at]),
                Wire::Parameter(at) if !lists.contains(&at) => build.unbiased(held, biases[at]),
                _ => held,
            }
        };
        let values = Vec::from_iter(self.circuit.inputs.iter().enumerate().map(value));
        let outputs = build.inline_with_faults(&self.circuit, &values);
        Self { circuit: Circuit { ssa: build.so_far(), outputs, ..self.circuit }, ..self }
    }

    /// Those that games are known to have, of the items' values. `names` are the parameters'. Each
    /// is made of the item, or else of its magnitude.
    pub fn usual(
        names: &[String],
        (list, is_signed): (usize, bool),
        integers: &[usize],
    ) -> impl Iterator<Item = Self> {
        let mut texts = vec!["x".to_owned()];
        for place in ["i", "(n - 1 - i)"] {
            for (width, rest) in (1..=WIDEST_STRIPE).flat_map(|width| [(width, 1), (width, 0)]) {
                let stripe =
                    if width == 1 { place.to_owned() } else { format!("{place} / {width}") };
                texts.push(format!("{stripe} % 2 == {rest} ? x : 0"));
            }
            texts.extend([format!("x % 2 ? {place} : 0"), format!("x % 2 ? {place} + 1 : 0")]);
        }
        texts.extend((2..=LARGEST_MODULUS).map(|modulus| format!("x % {modulus}")));
        texts.extend(integers.iter().map(|at| format!("x % (p{at} + 1)")));
        if is_signed {
            let of = |size: &str| Vec::from_iter(texts.iter().map(|it| it.replace('x', size)));
            texts = [of("abs(x)"), of("max(x, 0)")].concat();
        }
        let (names, list_name) = (names.to_vec(), &names[list]);
        let own = [format!("{list_name}[i]"), "i".to_owned(), format!("len({list_name})")];
        let mut variables = Vec::from(["x", "i", "n"].map(String::from));
        variables.extend((0..names.len()).map(|at| format!("p{at}")));
        texts.into_iter().filter_map(move |text| {
            let circuit =
                Expression::read(&text, &variables).ok()?.circuit().rewired(|at| match at {
                    0 => Wire::Item(list),
                    1 => Wire::Place,
                    2 => Wire::Parameter(list),
                    _ => Wire::Parameter(at - own.len()),
                });
            let shown = |word: &str| {
                let name = word.trim_end_matches(|it: char| !it.is_alphanumeric());
                let at = variables.iter().position(|it| it == name);
                at.and_then(|at| own.iter().chain(&names).nth(at))
                    .map_or(word.to_owned(), |it| word.replacen(name, it, 1))
            };
            let text: String =
                text.split_inclusive(|it: char| !it.is_alphanumeric()).map(shown).collect();
            Some(Self { circuit, text: format!("the values `{text}`") })
        })
    }

    /// What one step makes of a register that holds 0, as all the others do.
    pub fn of_a_register(step: &Circuit<Wire>, register: usize, text: &str) -> Option<Self> {
        let next = &step.outputs[register..=register];
        let circuit = step.ssa.circuit_on_parameters(next, &[], |at| match step.inputs[at] {
            Wire::Register(_) | Wire::Guess(_) => StandIn::Constant(Default::default()),
            wire => StandIn::Input(wire),
        });
        let ty = circuit.ssa.node(circuit.outputs[0]).ty;
        let reads_an_item = circuit.inputs.iter().any(|wire| matches!(wire, Wire::Item(_)));
        (reads_an_item && circuit.ssa.loops().is_empty() && (ty.is_int() || ty == Type::Bool))
            .then(|| Self { circuit: circuit.widened(), text: text.to_owned() })
    }
}
