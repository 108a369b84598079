//! A part of a formula, cut out to be evaluated by itself or built again elsewhere.

use super::{Binary, Builder, Fault, Id, Loop, Op, Overflow, Scratch, Span, Ssa, Type, Value};

/// Its parameters are its `inputs`, each of which stands for something of the type `W`.
#[derive(Debug, Clone)]
pub(crate) struct Circuit<W> {
    pub ssa: Ssa,
    pub inputs: Vec<W>,
    pub outputs: Vec<Id>,
}

/// What takes the place of a node at which a circuit is cut off.
pub(crate) enum StandIn<W> {
    Input(W),
    Constant(Value),
}

impl Ssa {
    /// The work behind `outputs`, and behind the `faults` of these further nodes.
    pub fn circuit<W: PartialEq>(
        &self,
        outputs: &[Id],
        faults: &[Id],
        mut cut: impl FnMut(Id) -> Option<StandIn<W>>,
    ) -> Circuit<W> {
        let (mut build, mut inputs) = (Builder::with_texts_of([self]), Vec::new());
        let mut roots = build.import(self, &[outputs, faults].concat(), &mut |build, id| {
            let ty = self.node(id).ty;
            Some(match cut(id)? {
                StandIn::Constant(value) => build.constant(ty, value),
                StandIn::Input(wire) => {
                    let at = inputs.iter().position(|it| *it == wire).unwrap_or(inputs.len());
                    if at == inputs.len() {
                        inputs.push(wire);
                    }
                    build.input(at, ty)
                }
            })
        });
        roots.truncate(outputs.len());
        Circuit { ssa: build.so_far(), inputs, outputs: roots }
    }

    /// The same, cut off at the parameters and nowhere else.
    pub fn circuit_on_parameters<W: PartialEq>(
        &self,
        outputs: &[Id],
        faults: &[Id],
        stand_in: impl Fn(usize) -> StandIn<W>,
    ) -> Circuit<W> {
        self.circuit(outputs, faults, |id| match self.node(id).op {
            Op::Parameter(at) => Some(stand_in(at)),
            _ => None,
        })
    }

    /// The nodes that can fault.
    pub fn faulting(&self) -> impl Iterator<Item = Id> {
        self.ids().filter(|&id| self.node(id).guard.is_some())
    }
}

impl<W> Circuit<W> {
    /// Leaves the outputs' values in `scratch`, unless it faults.
    pub fn run(&self, input: impl Fn(&W) -> i128, scratch: &mut Scratch) -> Result<(), Fault> {
        self.ssa.run_on(|at| input(&self.inputs[at]), scratch)
    }

    /// With integers so wide that no sum, product or cast of items overflows.
    pub fn widened(mut self) -> Self {
        for node in self.ssa.nodes.iter_mut().filter(|node| node.ty.is_int()) {
            node.ty = Type::I128;
        }
        self
    }

    /// The same work on other wires.
    pub fn rewired<V>(self, wire: impl FnMut(W) -> V) -> Circuit<V> {
        let inputs = self.inputs.into_iter().map(wire).collect();
        Circuit { ssa: self.ssa, inputs, outputs: self.outputs }
    }
}

impl Builder {
    /// One in which a text that comes in as an input keeps its number.
    pub fn with_texts_of<'a>(formulas: impl IntoIterator<Item = &'a Ssa>) -> Self {
        let mut build = Self::default();
        for text in formulas.into_iter().flat_map(|formula| &formula.texts) {
            build.text(text);
        }
        build
    }

    /// A parameter that is known to fit its type.
    pub fn input(&mut self, at: usize, ty: Type) -> Id {
        self.add(Op::Parameter(at), ty, None)
    }

    /// All that has been built, with no verdict.
    pub fn so_far(&self) -> Ssa {
        Ssa {
            nodes: self.nodes.clone(),
            sites: self.sites.clone(),
            texts: self.texts.clone(),
            loops: self.loops.clone(),
            marks: Vec::new(),
            open_faults: self.open_faults,
            returned: Id(0),
            verdict: Id(0),
        }
    }

    /// Builds a circuit's outputs on the nodes that `input` gives.
    pub fn inline<W>(&mut self, circuit: &Circuit<W>, input: impl Fn(&W) -> Id) -> Vec<Id> {
        self.import_on(&circuit.ssa, &circuit.outputs, |at| input(&circuit.inputs[at]))
    }

    /// Builds all of a circuit, with a node for each of its inputs.
    pub fn inline_with_faults<W>(&mut self, circuit: &Circuit<W>, inputs: &[Id]) -> Vec<Id> {
        let roots = Vec::from_iter(circuit.outputs.iter().copied().chain(circuit.ssa.faulting()));
        let mut built = self.import_on(&circuit.ssa, &roots, |at| inputs[at]);
        built.truncate(circuit.outputs.len());
        built
    }

    /// Builds the roots of another formula, with these nodes for its parameters.
    fn import_on(&mut self, from: &Ssa, roots: &[Id], parameter: impl Fn(usize) -> Id) -> Vec<Id> {
        self.import(from, roots, &mut |build, id| {
            let node = from.node(id);
            let Op::Parameter(at) = node.op else { return None };
            Some(build.cast(node.ty, Overflow::Wrap, parameter(at), Span::default()))
        })
    }

    /// Builds the roots of another formula under the present guard, but for the nodes that are `given`.
    fn import(
        &mut self,
        from: &Ssa,
        roots: &[Id],
        given: &mut dyn FnMut(&mut Self, Id) -> Option<Id>,
    ) -> Vec<Id> {
        let mut new = vec![None; from.nodes.len()];
        let needed = from.needed_up_to(roots.to_vec(), |id| {
            new[id.index()] = given(self, id);
            new[id.index()].is_some()
        });
        let (outer, mut bodies) = (self.guard(), vec![0; from.loops.len()]);
        for id in from.ids() {
            for (body, _) in bodies.iter_mut().zip(&from.loops).filter(|it| it.1.body == id.index())
            {
                *body = self.size();
            }
            if needed[id.index()] && new[id.index()].is_none() {
                let of = |id: Id| new[id.index()].expect("a node names only what is needed");
                let guard = from.node(id).guard.map_or(outer, |it| self.and(outer, of(it)));
                self.set_guard(guard);
                let built = match from.node(id).op {
                    Op::Repeat(number) => {
                        let old = &from.loops[number];
                        let kept = old.carried.iter().filter(|it| needed[it.0.index()]);
                        let carried =
                            kept.map(|&(variable, next)| (of(variable), of(next))).collect();
                        let (entered, pass) =
                            (of(old.entered), old.pass.map(|it| it.renumbered(of)));
                        self.repeat(
                            Loop { entered, carried, body: bodies[number], pass },
                            from.site(id),
                        )
                    }
                    op => self.again(op.renumbered(of), from, id),
                };
                new[id.index()] = Some(built);
            }
        }
        self.set_guard(outer);
        roots.iter().filter_map(|root| new[root.index()]).collect()
    }

    /// Adds the operation of another formula's node, with operands of this one's.
    fn again(&mut self, op: Op, from: &Ssa, id: Id) -> Id {
        let node = from.node(id);
        match op {
            Op::Constant(text) if node.ty == Type::Text => self.text(&from.texts[text.0 as usize]),
            Op::Carried(first) => self.carried(first),
            Op::Parameter(at) => {
                let whole = self.term(at);
                self.cast(node.ty, Overflow::Fault, whole, from.site(id))
            }
            Op::Select(condition, a, b) => self.select(condition, a, b),
            Op::Binary(Binary::And, _, a, b) if node.ty == Type::Bool => self.and(a, b),
            Op::Binary(Binary::Or, _, a, b) if node.ty == Type::Bool => self.or(a, b),
            _ => self.add(op, node.ty, node.guard.map(|_| from.site(id))),
        }
    }
}
