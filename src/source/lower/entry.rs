//! Lowers a function for one case, or a whole program for every file that the judge may send.

use std::collections::HashMap;

use super::file::FIRST_OF_THE_FILE;
use super::markers::Marker;
use super::memory::{Content, Datum, Home, ListKind, Slots};
use super::state::{JumpTarget, Lowering, ProgramStreams, Semantics};
use crate::ir::exact::Arguments;
use crate::ir::{Branch, Builder, CaseWork, Fault, Id, Node, Op, Ssa};
use crate::model::{Answer, Bias, Budget, CallArgument, Input, Layout, Names};
use crate::source::shapes::ListShapes;

use crate::source::syntax::{Ast, Form, Module, Reading, Refusal, Span, Type};

/// For each case.
const MAX_OPERATIONS: usize = 50_000;
/// Marking the sides of one comparison takes five more operations.
const GROWTH_BY_MARKS: usize = 6;
/// For one file, and for files of all lengths together. A step takes some tens of nanoseconds.
const MAX_STEPS: usize = 3_000_000;
const MAX_STEPS_IN_ALL: usize = 20_000_000;

/// What a program or a function is run on.
#[derive(Clone, Copy)]
enum Given<'a> {
    Input(&'a Input),
    /// So many cases, each with parameters of its own.
    Cases(usize),
    AnyCase,
}

pub(crate) struct Lowerer<'a> {
    module: &'a Module,
    names: &'a Names,
    semantics: &'static dyn Semantics,
    /// Of a whole program's files.
    layout: Option<&'a Layout>,
    shapes: Option<&'a ListShapes>,
    /// What a function is called with, if not with every parameter.
    passed: &'a [CallArgument],
    inferred: HashMap<Span, Type>,
    /// Whether integers fault where they would wrap.
    pub is_strict: bool,
    pub marks_sides: bool,
    pub budget: Budget,
    /// What is left for further runs.
    pub steps: usize,
}

impl<'a> Lowerer<'a> {
    pub fn new(
        module: &'a Module,
        names: &'a Names,
        semantics: &'static dyn Semantics,
        layout: Option<&'a Layout>,
        shapes: Option<&'a ListShapes>,
        passed: &'a [CallArgument],
    ) -> Self {
        let inferred = semantics.infer_types(module);
        Self {
            module,
            names,
            semantics,
            layout,
            shapes,
            passed,
            inferred,
            is_strict: false,
            marks_sides: false,
            budget: Budget::unlimited(),
            steps: MAX_STEPS_IN_ALL,
        }
    }

    /// What it makes of a case. Given an `input` it is an interpreter: every value is a constant,
    /// and one path is all there is.
    pub fn one_case(&mut self, input: Option<&Input>) -> Reading<Ssa> {
        // Files of lists are too long to be lowered one by one.
        let has_company = self.shapes.is_some() && self.layout.is_some_and(|it| it.batch() > 1);
        match input {
            Some(input) => self.finished(Given::Input(input)),
            None if has_company => self.any_case(),
            None => self.finished(Given::Cases(1)),
        }
    }

    fn finished(&mut self, given: Given<'_>) -> Reading<Ssa> {
        let mut lowering = self.lowering(given);
        let returned = lowering.start(given, self.passed);
        let spent = lowering.steps;
        let ssa = returned.and_then(|(returned, span)| lowering.finish(&returned, span));
        self.steps = self.steps.saturating_sub(spent);
        ssa
    }

    /// What a whole program makes of a case, wherever that stands in whatever file.
    fn any_case(&mut self) -> Reading<Ssa> {
        let ssa = self.finished(Given::AnyCase)?;
        let is_of_the_file = |node: &Node| matches!(node.op, Op::Parameter(FIRST_OF_THE_FILE..));
        if !ssa.nodes().iter().any(is_of_the_file) {
            return Ok(ssa);
        }
        let cause = "what it does with a case may depend on the others of its file";
        ssa.first_site_after(is_of_the_file)
            .map_or(Err(Refusal::of_all(cause)), |site| site.refuse(cause))
    }

    /// The shortest file in which a program may treat a case otherwise than alone, if there is one.
    pub fn shortest_mixing_file(&mut self, alone: &Ssa) -> Reading<Option<usize>> {
        let most = self.layout.map_or(1, Layout::batch);
        if most <= 1 || self.shapes.is_some() {
            return Ok(None);
        }
        // It must leave open no case that the formula of a case alone settles.
        let is_alike = |any: Ssa| {
            let mut open =
                any.nodes().iter().filter(|it| matches!(it.op, Op::Fail(Fault::Unsettled(_))));
            open.all(|open| alone.nodes().iter().any(|own| own.op == open.op))
        };
        if self.any_case().is_ok_and(is_alike) {
            return Ok(None);
        }
        let (mut alone, mut last_cost) = (None, 0);
        for cases in 1..=most {
            let (work, cost) = self.work_in_a_file(cases)?;
            if cases == 1 {
                alone = work.and_then(|mut work| work.pop());
                if alone.is_none() {
                    return Err(Refusal::of_all("it prints or faults whatever the case"));
                }
            } else if !work.is_some_and(|work| work.iter().all(|it| Some(it) == alone.as_ref())) {
                return Ok(Some(cases));
            }
            // It gives up at once if the longer files, growing as these have, would cost too much.
            let growth = if cases > 1 { cost.saturating_sub(last_cost) } else { 0 };
            let left = most - cases;
            self.steps = self.steps.saturating_sub(cost);
            if left.saturating_mul(cost + growth.saturating_mul(left / 2)) > self.steps {
                return Err(Refusal::of_all(format!(
                    "too much work to follow for files of up to {most} cases"
                )));
            }
            last_cost = cost;
        }
        Ok(None)
    }

    /// The verdict of one case of a file, from the parameters of all its cases in turn.
    pub fn case_of_a_file(&self, at: usize, cases: usize) -> Reading<Ssa> {
        let mut lowering = self.lowering(Given::Cases(cases));
        lowering.start(Given::Cases(cases), self.passed)?;
        let verdict = lowering.verdict_of_each(cases, Span::default())?[at];
        let players = [0, 1].map(|number| lowering.build.integer(Type::U8, number));
        Ok(lowering.build.finish(verdict, players))
    }

    /// The work behind each case of a file, if that can be told apart, and the steps that it cost.
    fn work_in_a_file(&self, cases: usize) -> Reading<(Option<Vec<CaseWork>>, usize)> {
        let mut lowering = self.lowering(Given::Cases(cases));
        lowering.start(Given::Cases(cases), self.passed)?;
        let verdicts = lowering.verdict_of_each(cases, Span::default())?;
        let work = lowering.build.work_by_case(&verdicts, self.names.parameters.len());
        Ok((work, lowering.steps + lowering.build.size()))
    }

    fn lowering(&self, given: Given<'_>) -> Lowering<'_> {
        let cases = if let Given::Cases(cases) = given { cases } else { 1 };
        let mut memory = Slots::default();
        let mut build =
            if self.marks_sides { Builder::marking_sides() } else { Builder::default() };
        for variable in &self.module.variables {
            memory.allocate(variable.routine.map_or(Home::Global, Home::Routine), None);
        }
        let Self { module, names, semantics, is_strict, .. } = *self;
        let language = semantics.properties();
        if module.catches {
            build.open_faults = &[Answer::Overflow, Answer::Crash];
        } else if language.has_wider_integers {
            build.open_faults = &[Answer::Overflow];
        }
        let mut lowering = Lowering {
            module,
            names,
            shapes: self.shapes,
            parameters: Vec::new(),
            file: None,
            markers: Default::default(),
            semantics,
            language,
            inferred: &self.inferred,
            is_strict,
            build,
            memory,
            streams: ProgramStreams::default(),
            landings: Vec::new(),
            frames: Vec::new(),
            lasting_lists: None,
            shared_writes: 0,
            steps: 0,
            most_steps: MAX_STEPS.min(self.steps),
            most_operations: MAX_OPERATIONS
                * if self.marks_sides { GROWTH_BY_MARKS } else { cases },
            depth: 0,
            budget: &self.budget,
            next_look: 0,
            running: Branch::default(),
        };
        match (given, self.layout) {
            (Given::Input(_), _) => {}
            (Given::AnyCase, Some(layout)) => {
                lowering.declare_parameters();
                lowering.declare_any_file(layout);
            }
            _ if self.shapes.is_some() => lowering.declare_parameters(),
            _ => {}
        }
        let file = self.layout.map(|layout| match given {
            Given::Input(input) => layout.write(std::slice::from_ref(input)),
            _ => lowering.file_text(layout, cases),
        });
        lowering.open_streams(file);
        lowering
    }
}

impl Lowering<'_> {
    /// Runs it all, and gives what a function returned.
    fn start(&mut self, given: Given<'_>, passed: &[CallArgument]) -> Reading<(Datum, Span)> {
        let module = self.module;
        let Some(entry) = &module.entry else {
            self.landing(JumpTarget::Exit, &mut |this| {
                this.block(&module.setup)?;
                this.semantics.run_event_loop(this)?;
                Ok(Datum::Nothing)
            })?;
            return Ok((Datum::Nothing, Span::default()));
        };
        self.block(&module.setup)?;
        if self.is_unreached() {
            return entry.span.outside("a file that ends before its function is called");
        }
        // What it prints before the first call is the author's own trials.
        self.store(self.streams.output, Datum::Rope([].into()));
        self.call_entry(entry, given, passed).map(|returned| (returned, entry.span))
    }

    fn call_entry(
        &mut self,
        entry: &Ast,
        given: Given<'_>,
        passed: &[CallArgument],
    ) -> Reading<Datum> {
        let (callee, method) = match &entry.form {
            Form::Member(object, name) => (self.run(object)?, Some(name)),
            _ => (self.run(entry)?, None),
        };
        self.lasting_lists = Some(self.memory.lists.len());
        let every = Vec::from_iter((0..self.names.parameters.len()).map(CallArgument::Value));
        let mut arguments = Vec::new();
        for (at, &passed) in if passed.is_empty() { &every } else { passed }.iter().enumerate() {
            let (usual, mut span) = (Some(self.language.usual_integer), entry.span);
            let (mut ty, mut element) = (usual, usual);
            if let Datum::Routine(number, _) = callee
                && !self.is_dynamic()
            {
                let Some(&parameter) = self.module.routines[number].parameters.get(at) else {
                    return span.outside("a function with fewer parameters than it is given");
                };
                let variable = &self.module.variables[parameter];
                (ty, element, span) =
                    (variable.declared, variable.items.map(|it| it.element), variable.span);
            }
            arguments.push(match (passed, self.shapes) {
                (CallArgument::Value(list), Some(shapes)) if shapes.lists[list].is_some() => {
                    self.list_argument(list, ty, element, given, span)?
                }
                (CallArgument::Value(at) | CallArgument::Length(at), _) => {
                    self.number_argument(at, ty, given, span)?
                }
            });
        }
        match method {
            Some(name) => self.call_method(&callee, name, arguments, entry.span),
            None => self.call(&callee, arguments, entry.span),
        }
    }

    fn known(&mut self, parameter: usize, held: u64) -> Id {
        self.build.integer(Type::I128, self.names.biases[parameter].value(held))
    }

    /// An integer, or a list's length.
    fn number_argument(
        &mut self,
        at: usize,
        ty: Option<Type>,
        given: Given<'_>,
        span: Span,
    ) -> Reading<Datum> {
        let Some(ty) = ty.filter(|ty| ty.is_int() || ty.is_float()) else {
            return span.outside("a parameter that is not a number");
        };
        let number = match (given, self.parameters.get(at)) {
            (Given::Input(input), _) if input.list(at).is_none() => self.known(at, input[at]),
            (Given::Input(input), _) => self.build.integer(Type::U64, input.parameter(at)),
            (_, Some(&term)) => term,
            (_, None) => return Ok(Datum::Scalar(self.parameter(at, ty, span))),
        };
        Ok(Datum::Scalar(self.read_into(ty, number, span)))
    }

    fn list_argument(
        &mut self,
        at: usize,
        ty: Option<Type>,
        element: Option<Type>,
        given: Given<'_>,
        span: Span,
    ) -> Reading<Datum> {
        let is_a_string = self.shapes.is_some_and(|shapes| !shapes.letters(at).is_empty());
        let known = if let Given::Input(input) = given { input.list(at) } else { None };
        if is_a_string && (self.is_dynamic() || ty == Some(Type::Text)) {
            let marker = self.markers.spell(Marker::Letters(at));
            let text = known.map_or_else(|| marker.into(), |it| it.spell(&it.items, Bias::NONE));
            self.require_words_in(&text, span)?;
            return Ok(self.text(&text));
        }
        // A driver gives letters only to what holds letters, and numbers only to what does not.
        let Some(element) =
            element.filter(|&it| it.is_int() && is_a_string == (Some(it) == self.language.letter))
        else {
            return span.outside("a parameter of this type for a list");
        };
        let list = match known {
            Some(list) => {
                let items = list.items.iter().map(|&item| {
                    let item = self.known(at, item);
                    Datum::Scalar(self.read_into(element, item, span))
                });
                let items = items.collect();
                self.list_of(ListKind::Array, items)
            }
            None => {
                let items =
                    (self.build.form(self.parameters[at]), Content::Input(at, Some(element)));
                let list = self.list_of_runs(ListKind::Array, vec![items]);
                // Every item is converted before the call.
                self.for_each(&list, span, &mut |_, _| Ok(())).map(|()| list)?
            }
        };
        if let Datum::List(list) = list
            && !self.is_dynamic()
        {
            self.memory.lists[list].element = Some(element);
        }
        Ok(list)
    }
}
