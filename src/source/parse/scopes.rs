//! Resolves names to variables and jumps to labels while a front end reads, and gathers the module.

use std::collections::HashMap;

use crate::model::{Names, Player};
use crate::source::syntax::{Ast, Form, Module, Operator, Reading, Routine, Span, Type, Variable};

/// How deep expressions and statements may nest, each operator of a chain counting as a level.
pub(crate) const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub(crate) struct Scopes {
    pub module: Module,
    /// The local variables in scope, innermost last, and each name's places among them.
    visible: Vec<usize>,
    places: HashMap<String, Vec<usize>>,
    globals: HashMap<String, usize>,
    jumps: Vec<Jumps>,
    here: ScopeMark,
}

/// Where the reading is. Going back to one ends the scopes that were begun since.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScopeMark {
    routine: Option<usize>,
    /// The number of local variables in scope, and how many of them are hidden.
    visible: usize,
    hidden: usize,
    jumps: usize,
    hidden_jumps: usize,
    depth: usize,
}

/// The labels of a loop's `break` and `continue`, or of a switch's `break`.
#[derive(Clone)]
pub(crate) struct Jumps {
    name: Option<String>,
    pub out: usize,
    next: Option<usize>,
}

/// The parts of a loop besides its body.
#[derive(Default)]
pub(crate) struct LoopParts {
    pub condition: Option<Ast>,
    pub step: Vec<Ast>,
    /// What runs when the condition fails: Python's `else`.
    pub otherwise: Ast,
}

impl Scopes {
    pub fn position(&self) -> ScopeMark {
        ScopeMark { visible: self.visible.len(), jumps: self.jumps.len(), ..self.here }
    }

    pub fn restore(&mut self, position: ScopeMark) {
        for variable in self.visible.drain(position.visible..) {
            self.places.get_mut(&self.module.variables[variable].name).and_then(Vec::pop);
        }
        self.jumps.truncate(position.jumps);
        self.here = position;
    }

    /// For what stands outside every function, and so sees no local variable.
    pub fn hide_locals(&mut self) -> ScopeMark {
        let outer = self.position();
        self.here =
            ScopeMark { routine: None, hidden: outer.visible, hidden_jumps: outer.jumps, ..outer };
        outer
    }

    /// A variable with no name in scope: a front end's own.
    pub fn hidden_variable(&mut self) -> usize {
        self.variable("", Span::default(), None)
    }

    fn variable(&mut self, name: &str, span: Span, declared: Option<Type>) -> usize {
        let (at, routine) = (self.module.variables.len(), self.here.routine);
        self.module.variables.push(Variable {
            name: name.to_owned(),
            span,
            declared,
            routine,
            items: None,
        });
        if let Some(routine) = routine {
            self.module.routines[routine].locals.push(at);
        }
        at
    }

    pub fn declare(&mut self, name: &str, span: Span, declared: Option<Type>) -> usize {
        let variable = self.variable(name, span, declared);
        self.show(variable);
        variable
    }

    /// Brings a variable into scope, over any other of its name.
    pub fn show(&mut self, variable: usize) {
        let name = self.module.variables[variable].name.clone();
        self.places.entry(name).or_default().push(self.visible.len());
        self.visible.push(variable);
    }

    /// It stays in scope for good.
    pub fn declare_global(&mut self, name: &str, span: Span, declared: Option<Type>) -> usize {
        let outer = self.hide_locals();
        let variable = self.variable(name, span, declared);
        self.restore(outer);
        self.globals.insert(name.to_owned(), variable);
        variable
    }

    /// Adds a global variable's first value to what runs first.
    pub fn set_up(&mut self, variable: usize, value: Option<Ast>, span: Span) {
        if let Some(value) = value {
            let steps = [Form::Unassigned(variable), Form::set(variable, value)];
            self.module.setup.extend(steps.map(|step| step.at(span)));
        }
    }

    pub fn local(&self, name: &str) -> Option<usize> {
        let place = self.places.get(name)?.last().filter(|&&place| place >= self.here.hidden)?;
        Some(self.visible[*place])
    }

    pub fn global(&self, name: &str) -> Option<usize> {
        self.globals.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.local(name).or_else(|| self.global(name))
    }

    /// Whether a variable is one of the routine that is being read.
    pub fn is_own(&self, variable: usize) -> bool {
        self.module.variables[variable].routine == self.here.routine
    }

    pub fn is_in_routine(&self) -> bool {
        self.here.routine.is_some()
    }

    /// A number for a routine that is written here, or that is read later.
    pub fn new_routine(&mut self, is_closure: bool) -> usize {
        let within = if is_closure { self.here.routine } else { None };
        self.module.routines.push(Routine { within, ..Routine::default() });
        self.module.routines.len() - 1
    }

    pub fn begin_routine(&mut self, number: usize) -> ScopeMark {
        let outer = self.position();
        self.here = ScopeMark { routine: Some(number), hidden_jumps: outer.jumps, ..outer };
        outer
    }

    pub fn end_routine(
        &mut self,
        outer: ScopeMark,
        parameters: Vec<usize>,
        returns: Option<Type>,
        body: Ast,
    ) -> &mut Routine {
        let number = self.here.routine.expect("a routine was begun");
        self.restore(outer);
        let has_value = body.has(
            &|form| matches!(form, Form::Return(value) if !matches!(value.form, Form::Nothing)),
        );
        let routine = &mut self.module.routines[number];
        *routine = Routine { parameters, returns, has_value, body, ..std::mem::take(routine) };
        routine
    }

    /// A jump goes to the innermost label of its number, so depth alone tells labels apart.
    pub fn begin_jumps(&mut self, name: Option<&str>, is_loop: bool) -> Jumps {
        let out = 2 * self.jumps.len();
        self.jumps.push(Jumps {
            name: name.map(str::to_owned),
            out,
            next: if is_loop { Some(out + 1) } else { None },
        });
        self.jumps[self.jumps.len() - 1].clone()
    }

    pub fn end_jumps(&mut self) {
        self.jumps.pop();
    }

    /// The label that a `break`, or else a `continue`, goes to.
    pub fn label(&self, name: Option<&str>, is_break: bool, span: Span) -> Reading<usize> {
        let open = self.jumps[self.here.hidden_jumps..].iter().rev();
        let mut named = open.filter(|jumps| name.is_none() || jumps.name.as_deref() == name);
        let label = named.find_map(|jumps| if is_break { Some(jumps.out) } else { jumps.next });
        label.map_or_else(|| span.outside("this jump"), Ok)
    }

    pub fn is_in_loop(&self) -> bool {
        self.label(None, false, Span::default()).is_ok()
    }

    /// A loop from `first` up to `end`, which are worked out once. The step is 1 unless given.
    pub fn counting(
        &mut self,
        target: Ast,
        [first, end]: [Ast; 2],
        test: Operator,
        step: Option<Ast>,
    ) -> (Vec<Ast>, Ast, LoopParts) {
        let [counter, limit] = [(); 2].map(|()| self.hidden_variable());
        let [count, last] = [counter, limit].map(|it| move || Form::Variable(it).made_up());
        let start = vec![Form::set(counter, first).made_up(), Form::set(limit, end).made_up()];
        let take = Form::assign(target, count()).made_up();
        let step = match step {
            Some(step) => Form::Assign(Some(Operator::Add), Box::new([count(), step])),
            None => Form::Postfix(Operator::Add, Box::new(count())),
        };
        let condition = Some(Form::binary(test, count(), last()).made_up());
        (start, take, LoopParts { condition, step: vec![step.made_up()], ..LoopParts::default() })
    }

    pub fn spelled(&mut self, span: Span, spelled: Type) -> Type {
        self.module.spelled_types.push((span, spelled));
        spelled
    }

    pub fn descend(&mut self, span: Span) -> Reading<()> {
        self.here.depth += 1;
        if self.here.depth > MAX_DEPTH {
            return span.refuse(format!("nested deeper than the limit of {MAX_DEPTH} levels"));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.here.depth -= 1;
    }
}

impl Jumps {
    fn continuable(&self, body: Ast) -> Ast {
        let span = body.span;
        Form::Labelled(self.out + 1, Box::new(body)).at(span)
    }

    /// Leaves the loop unless the condition holds.
    pub fn test(&self, condition: Ast, otherwise: Ast) -> Ast {
        let leave = Form::Block(vec![otherwise, Form::leave(self.out).made_up()]).made_up();
        Form::choice(condition, Ast::default(), leave).made_up()
    }

    pub fn looping(
        &self,
        LoopParts { condition, step, otherwise }: LoopParts,
        body: Ast,
        span: Span,
    ) -> Ast {
        let test = condition.map(|condition| self.test(condition, otherwise));
        let all = test.into_iter().chain([self.continuable(body)]).chain(step).collect();
        let repeat = Form::Repeat(Box::new(Form::Block(all).made_up())).at(span);
        Form::Labelled(self.out, Box::new(repeat)).at(span)
    }

    pub fn each(&self, target: Ast, list: Ast, body: Ast, otherwise: Ast) -> Form {
        let each = Form::Each(Box::new([target, list, self.continuable(body)])).made_up();
        Form::Labelled(self.out, Box::new(Form::Block(vec![each, otherwise]).made_up()))
    }
}

/// The player whose verdict word this name is, in any letter case.
pub(crate) fn player_named(name: &str, names: &Names) -> Option<Player> {
    let is = |player| names.word(player).eq_ignore_ascii_case(name);
    if is(Player::First) == is(Player::Second) {
        return None;
    }
    Some(Player::first_if(is(Player::First)))
}
