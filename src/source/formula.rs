//! A formula that has been read, and the solver that evaluates it.

use std::sync::Arc;

use super::languages;
use super::lower::{Lowerer, Semantics, Wrapping};

use super::shapes::ListShapes;
use super::stack::with_deep_stack;
use super::syntax::{Module, Refusal};
use crate::ir::exact::MOST_ITERATIONS;
use crate::ir::lanes::Isa;
use crate::ir::{Fault, Scratch, Ssa};
use crate::model::{
    Answer, Block, Budget, Diagnostic, Domain, Input, Layout, Names, Packed, Point, Solver, Source,
};
use crate::support::{Error, Result};

/// Below this, planning the lanes takes longer than they save.
const SHORTEST_IN_LANES: usize = 48;
const ITERATIONS_TO_A_FAULT: u64 = 1 << 14;
const MOST_ITERATIONS_A_BLOCK: u64 = 4 * MOST_ITERATIONS;
/// In steps of the interpreter, for all the cases that one proof is checked on.
const MOST_STEPS_INTERPRETED: usize = 500_000;

/// What a function, or a whole program, makes of a game's parameters.
#[derive(Debug, Clone)]
pub(crate) struct Formula {
    source: Source,
    pub(super) names: Names,
    /// Of a whole program's files.
    layout: Option<Layout>,
    shapes: Option<ListShapes>,
    pub(super) module: Arc<Module>,
    pub(super) semantics: &'static dyn Semantics,
    pub(super) ssa: Ssa,
    /// Of a whole program: the fewest cases in a file of which one may be treated otherwise than alone.
    mixing_file: Option<usize>,
}

/// Why a text has no formula.
#[derive(Debug, Clone)]
pub(crate) struct Unread {
    pub error: Error,
    /// Whether the text is at fault: on every input it does what its language leaves undefined.
    pub is_undefined: bool,
}

impl From<Error> for Unread {
    fn from(error: Error) -> Self {
        Self { error, is_undefined: false }
    }
}

impl From<Unread> for Error {
    fn from(unread: Unread) -> Self {
        unread.error
    }
}

impl Formula {
    /// Reads a function. An error names the first construct outside the subset, with its line.
    pub fn read(source: &Source, names: &Names) -> Result<Self> {
        Self::read_as(source, names, None)
    }

    pub(super) fn read_as(source: &Source, names: &Names, layout: Option<&Layout>) -> Result<Self> {
        let formula = Self::read_one_case(source, names, None, layout, &Budget::unlimited())?;
        formula.require_cases_apart().map(|()| formula)
    }

    /// Reads a function or, given the layout of its files, what a whole program makes of a case alone.
    pub fn read_one_case(
        source: &Source,
        names: &Names,
        shapes: Option<&ListShapes>,
        layout: Option<&Layout>,
        budget: &Budget,
    ) -> Result<Self, Unread> {
        if names.has_lists() && shapes.is_none() || !names.verdicts.names_a_winner() {
            let cause = "a formula takes integers and names a winner, so this game needs a program";
            return Err(Error::new(cause).in_file(&source.origin).into());
        }
        let read = with_deep_stack(|| {
            let (module, semantics) = languages::read(source, names)?;
            if module.entry.is_some() == layout.is_some() {
                return Err(Refusal::of_all(
                    "`main` is the whole program, and no function of a case",
                ));
            }
            let passed = &source.text.facts().passed;
            let mut lowerer = Lowerer::new(&module, names, semantics, layout, shapes, passed);
            lowerer.budget = budget.clone();
            let ssa = lowerer.one_case(None)?;
            let mixing_file = lowerer.shortest_mixing_file(&ssa)?;
            Ok((ssa, mixing_file, module, semantics))
        });
        let (ssa, mixing_file, module, semantics) = read.map_err(|refusal| Unread {
            is_undefined: refusal.is_undefined,
            error: refusal.located_in(source),
        })?;
        let (source, names, layout) = (source.clone(), names.clone(), layout.cloned());
        let (shapes, module) = (shapes.cloned(), Arc::new(module));
        Ok(Self { source, names, layout, shapes, module, semantics, ssa, mixing_file })
    }

    /// Without this, its formula speaks only of files of one case.
    pub fn require_cases_apart(&self) -> Result<()> {
        let Some(cases) = self.mixing_file else { return Ok(()) };
        let cause = format!("in a file of {cases} cases, one may be treated otherwise than alone");
        Err(Error::new(cause).in_file(&self.source.origin))
    }

    pub fn mixing_file(&self) -> Option<usize> {
        self.mixing_file
    }

    /// The verdict of one case of a file, from the parameters of all its cases in turn.
    pub fn case_of_a_file(&self, at: usize, cases: usize) -> Option<Ssa> {
        with_deep_stack(|| self.lowerer().case_of_a_file(at, cases)).ok()
    }

    /// Its formula anew, with each side of each branch marked.
    pub fn with_sides(&self, budget: &Budget) -> Result<Ssa> {
        let marked = with_deep_stack(|| {
            let mut lowerer = self.lowerer();
            (lowerer.marks_sides, lowerer.budget) = (true, budget.clone());
            lowerer.one_case(None)
        });
        marked.map_err(|refusal| refusal.located_in(&self.source))
    }

    pub fn ssa(&self) -> &Ssa {
        &self.ssa
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn is_whole_program(&self) -> bool {
        self.layout.is_some()
    }

    fn lowerer(&self) -> Lowerer<'_> {
        let (layout, shapes) = (self.layout.as_ref(), self.shapes.as_ref());
        let passed = &self.source.text.facts().passed;
        Lowerer::new(&self.module, &self.names, self.semantics, layout, shapes, passed)
    }

    /// Runs the syntax tree on each case, with no use of [`Self::ssa`], so that it can check that.
    /// Long cases, and those that come once its work is spent, are left unanswered.
    pub fn interpret(&self, inputs: &[Input]) -> Vec<Answer> {
        let interpreted = with_deep_stack(|| {
            let mut lowerer = self.lowerer();
            lowerer.steps = MOST_STEPS_INTERPRETED;
            let answer =
                |input: &Input| match input.is_small().then(|| lowerer.one_case(Some(input))) {
                    Some(Ok(folded)) => folded.answer(input, &mut Scratch::default()),
                    _ => Answer::Unanswered,
                };
            Ok(inputs.iter().map(answer).collect())
        });
        interpreted.unwrap_or_else(|_| vec![Answer::Unanswered; inputs.len()])
    }

    /// What is to be said of a case. Java's integers wrap, and where they do that is the cause.
    pub fn diagnose(&self, input: &Input) -> Diagnostic {
        let mut diagnostic = self.ssa.diagnose(input, &self.source);
        if self.semantics.properties().wrapping == Wrapping::Always && diagnostic.detail.is_none() {
            let strict = with_deep_stack(|| {
                let mut lowerer = self.lowerer();
                lowerer.is_strict = true;
                lowerer.one_case(None)
            });
            diagnostic.detail = strict.ok().and_then(|it| it.diagnose(input, &self.source).detail);
        }
        diagnostic
    }

    /// The line and the cause, if its language lets the program do anything on this input.
    pub fn undefined_at(&self, input: &Input) -> Option<String> {
        let fault = self.ssa.fault(ITERATIONS_TO_A_FAULT, input)?;
        let is_sure = matches!(self.ssa.meaning(fault.answer()), Answer::Overflow | Answer::Crash);
        let is_undefined = matches!(fault, Fault::Undefined(_))
            || is_sure && self.source.syntax.has_undefined_faults();
        if is_undefined { self.diagnose(input).detail } else { None }
    }

    pub fn solver(&self, name: &str, reach: Domain) -> Arc<dyn Solver> {
        Arc::new(Evaluating { formula: self.clone(), name: name.to_owned(), reach })
    }

    /// Another text, read as this one was.
    pub(super) fn like(&self, source: &Source) -> Result<Self> {
        let (shapes, layout) = (self.shapes.as_ref(), self.layout.as_ref());
        let formula =
            Self::read_one_case(source, &self.names, shapes, layout, &Budget::unlimited())?;
        formula.require_cases_apart().map(|()| formula)
    }

    /// How many operands, operations and statements its text has.
    pub fn parts(&self) -> usize {
        self.module.roots().map(super::syntax::Ast::size).sum()
    }

    /// A C function `int verdict(const unsigned long long *input)` that does what the formula
    /// does: 0 if the first player wins, 1 if the second does, and 2 for anything else.
    pub fn in_c(&self) -> String {
        crate::ir::in_c::function(&self.ssa)
    }

    /// The claim that it is right on the whole domain, in SMT-LIB: `unsat` confirms it.
    pub fn smt(
        &self,
        names: &Names,
        regions: &crate::model::Regions,
        domain: &Domain,
    ) -> Result<String> {
        crate::ir::smt::claim(&self.ssa, names, regions, domain)
            .map_err(|error| error.in_file(&self.source.origin))
    }
}

struct Evaluating {
    formula: Formula,
    name: String,
    reach: Domain,
}

impl Evaluating {
    fn answer_block<A: Copy + From<Answer>>(&self, block: Block<'_>, answers: &mut [A]) {
        let ssa = &self.formula.ssa;
        if let (Block::Run { start, len: SHORTEST_IN_LANES.. }, []) = (block, ssa.loops())
            && ssa.answer_in_lanes(Isa::best(), start, answers)
        {
            return;
        }
        // A block cannot be interrupted, so it ends once its loops have had their time.
        let (mut scratch, mut iterations) = (Scratch::default(), MOST_ITERATIONS_A_BLOCK);
        for (input, answer) in block.cases().zip(answers) {
            let mut own = ssa.answer_within(iterations.min(MOST_ITERATIONS), &input, &mut scratch);
            // So it is when a program is built with its bounds checked.
            if own == Answer::Unanswered
                && input.has_lists()
                && matches!(ssa.fault(ITERATIONS_TO_A_FAULT, &input), Some(Fault::Undefined(_)))
            {
                own = Answer::Crash;
            }
            *answer = own.into();
            iterations = iterations.saturating_sub(scratch.iterations);
        }
    }
}

impl Solver for Evaluating {
    fn name(&self) -> &str {
        &self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn answer_packed(&self, start: Point, packed: &mut [Packed], _: &Budget) {
        self.answer_block(Block::Run { start, len: packed.len() }, packed);
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], _: &Budget) {
        self.answer_block(block, answers);
    }

    fn diagnose(&self, input: &Input, _: &Budget) -> Diagnostic {
        self.formula.diagnose(input)
    }

    fn fingerprint(&self) -> Option<String> {
        Some(format!("{:?}", self.formula.source))
    }
}
