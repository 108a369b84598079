//! Lets all the passes of some formulas run side by side, as one fold.

use std::collections::BTreeMap;

use super::body::{BodyInput, split};
use super::fold::{Fold, Folding, Unfolded, Wire};
use super::passes::{Alignment, Dissected};
use super::section::{NOWHERE, Section};
use crate::ir::{
    Binary, Builder, Circuit, Compare, Fault, Id, Op, Overflow, Ssa, StandIn, Type, Value,
};

const OUT_OF_STEP: Fault = Fault::Unsettled("is out of step with the list");

struct Weaver {
    start: Section,
    step: Section,
    end: Section,
    /// Each with its first value and its next, in their sections.
    registers: Vec<(Type, Id, Id)>,
    guesses: Vec<(Type, Id)>,
    /// For a list and a distance, the register that holds the item so far back.
    earlier_items: BTreeMap<(usize, usize), usize>,
    /// Of the formula at hand: where `end` has each result, and the guess that stands for a node.
    results: BTreeMap<Id, Id>,
    guessed: BTreeMap<Id, usize>,
    /// The register of each item that it reads outside a pass.
    single_items: BTreeMap<Id, usize>,
    reordered: Vec<usize>,
    tabulated: Option<Vec<Circuit<()>>>,
    /// Any of the lists, which all have one length.
    list: usize,
    overrun: u64,
}

impl Fold {
    /// Its test is whether the first formula's verdict differs from the last's. `samples` are the
    /// parameters of a few long inputs.
    pub fn of(
        formulas: &[&Ssa],
        list: usize,
        samples: &[Vec<i128>],
        tabulates: bool,
    ) -> Folding<Self> {
        let samples = Vec::from_iter(samples.iter().map(|it| (it.clone(), it[list])));
        let formulas = formulas
            .iter()
            .enumerate()
            .map(|(number, it)| Dissected::of(it, number))
            .collect::<Folding<Vec<_>>>()?;
        let mut alignments = Vec::new();
        for (number, formula) in formulas.iter().enumerate() {
            let aligned = (0..formula.passes.len()).map(|at| formula.align(at, number, &samples));
            alignments.push(aligned.collect::<Folding<Vec<_>>>()?);
        }
        let overrun = alignments.iter().flatten().map(|it| it.overrun).max().unwrap_or(0);
        if tabulates && overrun > 0 {
            return Err(Unfolded::Other(
                "a table of the items serves no pass that looks ahead".into(),
            ));
        }
        let section = || Section::new(Builder::with_texts_of(formulas.iter().map(|it| &it.ssa)));
        let (registers, guesses, earlier_items, results, guessed, single_items, reordered) =
            Default::default();
        let (start, step, end, tabulated) =
            (section(), section(), section(), tabulates.then(Vec::new));
        let mut weaver = Weaver {
            start,
            step,
            end,
            registers,
            guesses,
            earlier_items,
            results,
            guessed,
            single_items,
            reordered,
            tabulated,
            list,
            overrun,
        };
        let verdicts = Vec::from_iter(
            formulas.iter().zip(&alignments).map(|(it, aligned)| weaver.add(it, aligned)),
        );
        let differ =
            weaver.end.build.compare(Compare::Ne, verdicts[0], verdicts[verdicts.len() - 1]);
        let Weaver { start, step, end, registers, guesses, reordered, tabulated, .. } = weaver;
        Ok(Self {
            start: start.finish(registers.iter().map(|it| it.1).collect()),
            step: step.finish(registers.iter().map(|it| it.2).collect()),
            end: end.finish([differ].into_iter().chain(guesses.iter().map(|it| it.1)).collect()),
            registers: registers.iter().map(|it| it.0).collect(),
            guesses: guesses.iter().map(|it| it.0).collect(),
            overrun,
            reordered,
            tabulated: tabulated.unwrap_or_default(),
        })
    }
}

impl Weaver {
    /// Gives its verdict.
    fn add(&mut self, formula: &Dissected, alignments: &[Alignment]) -> Id {
        (self.results, self.guessed, self.single_items) = Default::default();
        for id in formula.ssa.ids() {
            if let Some(at) = formula.passes.iter().position(|it| it.end == id) {
                self.add_pass(formula, at, &alignments[at]);
            } else if let (Op::Item(list, index), None) =
                (formula.ssa.node(id).op, formula.pass_of(id))
            {
                self.add_single_item(formula, id, list, index);
            }
        }
        self.at_the_end(formula, &[formula.verdict], &formula.faults(None))[0]
    }

    /// It keeps its value until it is given a next one. Gives its number, and its node in `step`.
    fn register(&mut self, first: Id) -> (usize, Id) {
        let (number, ty) = (self.registers.len(), self.start.build.ty(first));
        let own = self.step.wire(Wire::Register(number), ty);
        self.registers.push((ty, first, own));
        (number, own)
    }

    fn cleared_register(&mut self, ty: Type) -> (usize, Id) {
        let zero = self.start.build.constant(ty, Value(0));
        self.register(zero)
    }

    fn update(&mut self, (number, _): (usize, Id), condition: Id, value: Id) {
        self.registers[number].2 =
            self.step.build.select(condition, value, self.registers[number].2);
    }

    fn last_value(&mut self, number: usize) -> Id {
        self.end.wire(Wire::Register(number), self.registers[number].0)
    }

    fn at_the_end(&mut self, formula: &Dissected, outputs: &[Id], faults: &[Id]) -> Vec<Id> {
        let is_given = |id| formula.is_a_result(id) || formula.is_a_parameter(id);
        let circuit =
            formula.ssa.circuit(outputs, faults, |id| is_given(id).then_some(StandIn::Input(id)));
        let inputs = Vec::from_iter(circuit.inputs.iter().map(|&id| self.result(formula, id)));
        self.end.build.inline_with_faults(&circuit, &inputs)
    }

    fn result(&mut self, formula: &Dissected, id: Id) -> Id {
        match formula.ssa.node(id).op {
            Op::Parameter(at) => self.end.wire(Wire::Parameter(at), Type::I128),
            _ => self.results[&id],
        }
    }

    /// What stands for a parameter before the end, or for a value that needs the list.
    fn early_wire(&mut self, formula: &Dissected, id: Id) -> (Wire, Type) {
        let node = formula.ssa.node(id);
        if let Op::Parameter(at) = node.op {
            return (Wire::Parameter(at), node.ty);
        }
        if !self.guessed.contains_key(&id) {
            let actual = self.at_the_end(formula, &[id], &[])[0];
            self.guessed.insert(id, self.guesses.len());
            self.guesses.push((node.ty, actual));
        }
        (Wire::Guess(self.guessed[&id]), node.ty)
    }

    /// A value from outside every pass, in `start` or else in `step`.
    fn early(&mut self, formula: &Dissected, id: Id, is_at_the_start: bool) -> Id {
        let circuit = formula.within(None, &[id], &[]);
        let wires = Vec::from_iter(circuit.inputs.iter().map(|&id| self.early_wire(formula, id)));
        let section = if is_at_the_start { &mut self.start } else { &mut self.step };
        let inputs = Vec::from_iter(wires.into_iter().map(|(wire, ty)| section.wire(wire, ty)));
        section.build.inline_with_faults(&circuit, &inputs)[0]
    }

    /// The item so many places back, which is 0 outside the list.
    fn item(&mut self, list: usize, back: usize) -> Id {
        if back > 0 {
            if !self.earlier_items.contains_key(&(list, back)) {
                let (later, (number, _)) =
                    (self.item(list, back - 1), self.cleared_register(Type::I128));
                self.registers[number].2 = later;
                self.earlier_items.insert((list, back), number);
            }
            return self.step.wire(Wire::Register(self.earlier_items[&(list, back)]), Type::I128);
        }
        let [item, place, length] = [Wire::Item(list), Wire::Place, Wire::Parameter(self.list)]
            .map(|wire| self.step.wire(wire, Type::I128));
        let (is_inside, zero) = (self.step.is_below(place, length), self.step.number(0));
        if self.overrun == 0 { item } else { self.step.build.select(is_inside, item, zero) }
    }

    fn add_single_item(&mut self, formula: &Dissected, id: Id, list: usize, index: Id) {
        let (index, place) =
            (self.early(formula, index, false), self.step.wire(Wire::Place, Type::I128));
        let is_due = self.step.build.compare(Compare::Eq, place, index);
        let (item, register) = (self.item(list, 0), self.cleared_register(Type::I128));
        self.update(register, is_due, item);
        let value = self.last_value(register.0);
        self.results.insert(id, value);
        self.single_items.insert(id, register.0);
    }

    /// The register of a pass's variable. One that starts from the items before the pass, as a maximum
    /// does, takes them in as they come. A guess would hide how it goes with the other registers.
    fn variable(&mut self, formula: &Dissected, first: Id, alignment: &Alignment) -> (usize, Id) {
        let Some((circuit, last)) = formula.of_items_before(first, alignment) else {
            let first = self.early(formula, first, true);
            return self.register(first);
        };
        let [at_first, now] =
            [(&mut self.start, false), (&mut self.step, true)].map(|(section, has_items)| {
                let input = |id: &Id| match (formula.ssa.node(*id).op, has_items) {
                    (Op::Parameter(at), _) => section.wire(Wire::Parameter(at), Type::I128),
                    (_, true) => self.registers[self.single_items[id]].2,
                    (_, false) => section.number(0),
                };
                // Its faults count at the end, where all its items are known.
                let (inputs, never) = (
                    Vec::from_iter(circuit.inputs.iter().map(input)),
                    section.build.boolean(false),
                );
                section.guarded(never, |build| build.inline_with_faults(&circuit, &inputs))[0]
            });
        let (register, place, last) = (
            self.register(at_first),
            self.step.wire(Wire::Place, Type::I128),
            self.step.number(last),
        );
        let is_early = self.step.build.compare(Compare::Le, place, last);
        self.update(register, is_early, now);
        register
    }

    /// The index of a pass's furthest item in its first round, as a circuit.
    fn first_index(formula: &Dissected, at: usize, lead: Id) -> Circuit<Id> {
        let (circuit, round) =
            (formula.within(Some(at), &[lead], &[]), formula.passes[at].pass.round);
        circuit.ssa.circuit_on_parameters(&circuit.outputs, &[], |at| match circuit.inputs[at] {
            input if input == round => StandIn::Constant(Value(0)),
            input => StandIn::Input(input),
        })
    }

    fn early_input(&mut self, formula: &Dissected, id: Id) -> Id {
        let (wire, ty) = self.early_wire(formula, id);
        self.step.wire(wire, ty)
    }

    /// The round that is due at this place, whether one is, and where `end` has the first index.
    fn due_round(&mut self, formula: &Dissected, at: usize, alignment: &Alignment) -> [Id; 3] {
        let parts = &formula.passes[at];
        let (mut first, mut first_at_the_end) = (self.step.number(0), self.end.number(0));
        if let Some(lead) = alignment.lead {
            let circuit = Self::first_index(formula, at, lead);
            let inputs =
                Vec::from_iter(circuit.inputs.iter().map(|&id| self.early_input(formula, id)));
            first = self.step.build.inline_with_faults(&circuit, &inputs)[0];
            let inputs = self.at_the_end(formula, &circuit.inputs, &[]);
            first_at_the_end = self.end.build.inline_with_faults(&circuit, &inputs)[0];
        }
        let (place, rounds) = (
            self.step.wire(Wire::Place, Type::I128),
            self.early(formula, parts.pass.rounds, false),
        );
        let [from, to] = if alignment.stride > 0 { [first, place] } else { [place, first] };
        let mut round = self.step.build.binary(Binary::Sub, Overflow::Wrap, to, from, NOWHERE);
        let mut is_due = self.step.build.boolean(true);
        if alignment.stride.abs() > 1 {
            let (rest, zero) =
                (self.step.binary(Binary::Rem, round, alignment.stride.abs()), self.step.number(0));
            is_due = self.step.build.compare(Compare::Eq, rest, zero);
            round = self.step.binary(Binary::Div, round, alignment.stride.abs());
        }
        // Where the list decides whether it is entered, it runs in any case, and counts only if so.
        if !formula.needs_the_list(parts.looped.entered) {
            let entered = self.early(formula, parts.looped.entered, false);
            is_due = self.step.build.and(is_due, entered);
        }
        let is_a_round = self.step.is_below(round, rounds);
        [round, self.step.build.and(is_due, is_a_round), first_at_the_end]
    }

    fn add_pass(&mut self, formula: &Dissected, at: usize, alignment: &Alignment) {
        let (parts, left) = (&formula.passes[at], formula.left_by(at));
        let [round, is_due, first_index] = self.due_round(formula, at, alignment);
        let mut nodes = BTreeMap::from([(parts.pass.round, round)]);
        let mut outputs = Vec::from_iter(formula.ssa.node(parts.end).guard);
        let mut indices = Vec::new();
        for &(item, back) in &alignment.items {
            let Op::Item(list, index) = formula.ssa.node(item).op else { continue };
            nodes.insert(item, self.item(list, back));
            indices.push(index);
        }
        let mut variables = Vec::new();
        for (variable, next) in parts.variables() {
            let Op::Carried(first) = formula.ssa.node(variable).op else { continue };
            let register = self.variable(formula, first, alignment);
            nodes.insert(variable, register.1);
            variables.push((variable, first, register));
            outputs.push(next);
        }
        let stopped = self.cleared_register(Type::Bool);
        let kept =
            Vec::from_iter(left.iter().map(|&id| self.cleared_register(formula.ssa.node(id).ty)));
        let goes_on = self.step.build.not(stopped.1);
        let runs = self.step.build.and(is_due, goes_on);

        let body = formula.within(
            Some(at),
            &[&outputs[..], &left, &indices].concat(),
            &formula.faults(Some(at)),
        );
        let lead = alignment.items.iter().find(|it| it.1 == 0).map(|it| it.0);
        let mut values = self.run_body(formula, body, &nodes, lead, runs).into_iter();
        let again = values.next().expect("a pass goes round again under a guard");
        let leaves = self.step.build.not(again);
        let [again, leaves] = [again, leaves].map(|it| self.step.build.and(runs, it));
        for (variable, next) in variables.iter().zip(&mut values) {
            self.update(variable.2, again, next);
        }
        self.registers[stopped.0].2 = self.step.build.or(stopped.1, leaves);
        for (&register, value) in kept.iter().zip(&mut values) {
            self.update(register, leaves, value);
        }
        for (&(_, back), index) in alignment.items.iter().zip(values) {
            let place = self.step.wire(Wire::Place, Type::I128);
            let expected = self.step.binary(Binary::Sub, place, back as i128);
            let is_off = self.step.build.compare(Compare::Ne, index, expected);
            let is_off = self.step.build.and(runs, is_off);
            self.step.guarded(is_off, |build| build.fail(OUT_OF_STEP, NOWHERE));
        }
        if alignment.stride < 0 {
            let own = variables.iter().map(|it| it.2).chain(kept.iter().copied()).chain([stopped]);
            self.reordered.extend(own.map(|register| register.0));
        }

        let ends = self.at_the_end(formula, &[parts.looped.entered, parts.pass.rounds], &[]);
        let (entered, rounds, stopped) = (ends[0], ends[1], self.last_value(stopped.0));
        self.require_all_rounds([entered, stopped], [first_index, rounds], alignment.stride);
        for (variable, first, (number, _)) in variables {
            let (first, last) =
                (self.at_the_end(formula, &[first], &[])[0], self.last_value(number));
            self.results.insert(variable, self.end.build.select(entered, last, first));
        }
        let has_left = self.end.build.and(entered, stopped);
        let idle = self.after_the_last_round(formula, at, &left, rounds);
        for ((id, (number, _)), idle) in left.into_iter().zip(kept).zip(idle) {
            let last = self.last_value(number);
            self.results.insert(id, self.end.build.select(has_left, last, idle));
        }
    }

    fn run_body(
        &mut self,
        formula: &Dissected,
        body: Circuit<Id>,
        nodes: &BTreeMap<Id, Id>,
        lead: Option<Id>,
        runs: Id,
    ) -> Vec<Id> {
        let (mut columns, mut types) = (0, Vec::new());
        let body = match (&mut self.tabulated, lead.map(|id| (id, formula.ssa.node(id).op))) {
            (Some(tabulated), Some((item, Op::Item(list, _)))) if list == self.list => {
                let (terms, rest) = split(&body, item);
                columns = tabulated.iter().map(|it| it.outputs.len() + 1).sum();
                types.extend(terms.outputs.iter().map(|&id| terms.ssa.node(id).ty));
                tabulated.push(terms);
                let faults = self.step.wire(Wire::Column(columns + types.len()), Type::Bool);
                let faults = self.step.build.and(runs, faults);
                self.step.guarded(faults, |build| build.fail(OUT_OF_STEP, NOWHERE));
                rest
            }
            _ => body.rewired(BodyInput::Node),
        };
        let input = |input: &BodyInput| match *input {
            BodyInput::Term(at) => self.step.wire(Wire::Column(columns + at), types[at]),
            BodyInput::Node(id) => {
                nodes.get(&id).copied().unwrap_or_else(|| self.early_input(formula, id))
            }
        };
        let inputs = Vec::from_iter(body.inputs.iter().map(input));
        self.step.guarded(runs, |build| build.inline_with_faults(&body, &inputs))
    }

    /// A round whose place the fold never came to has not run.
    fn require_all_rounds(
        &mut self,
        [entered, stopped]: [Id; 2],
        [first, rounds]: [Id; 2],
        stride: i128,
    ) {
        let end = &mut self.end;
        let length = end.wire(Wire::Parameter(self.list), Type::I128);
        let places = end.binary(Binary::Add, length, self.overrun.into());
        let before_the_last = end.binary(Binary::Sub, rounds, 1);
        let way = end.binary(Binary::Mul, before_the_last, stride);
        let last = end.build.binary(Binary::Add, Overflow::Wrap, first, way, NOWHERE);
        let [has_begun, mut has_ended] = [first, last].map(|place| end.is_below(place, places));
        if stride > 0 {
            has_ended = end.build.or(has_ended, stopped);
        }
        let (is_whole, zero) = (end.build.and(has_begun, has_ended), end.number(0));
        let (has_rounds, is_cut) =
            (end.build.compare(Compare::Gt, rounds, zero), end.build.not(is_whole));
        let is_short = end.build.and(has_rounds, is_cut);
        let is_short = end.build.and(entered, is_short);
        end.guarded(is_short, |build| build.fail(OUT_OF_STEP, NOWHERE));
    }

    /// What these nodes of a pass hold once its rounds have run out. Nothing reads an item there.
    fn after_the_last_round(
        &mut self,
        formula: &Dissected,
        at: usize,
        nodes: &[Id],
        rounds: Id,
    ) -> Vec<Id> {
        let pass = formula.passes[at].pass;
        let circuit = formula.ssa.circuit(nodes, &[], |id| {
            let is_an_item = matches!(formula.ssa.node(id).op, Op::Item(..));
            if id == pass.is_running || is_an_item && formula.pass_of(id) == Some(at) {
                return Some(StandIn::Constant(Value(0)));
            }
            let is_given =
                id == pass.round || self.results.contains_key(&id) || formula.is_a_parameter(id);
            is_given.then_some(StandIn::Input(id))
        });
        let input = |&id: &Id| if id == pass.round { rounds } else { self.result(formula, id) };
        let inputs = Vec::from_iter(circuit.inputs.iter().map(input));
        self.end.build.inline_with_faults(&circuit, &inputs)
    }
}
