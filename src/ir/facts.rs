//! What is known of counters, lengths and indices while a formula is built, and the comparisons and
//! overflows that this decides.
//!
//! Only a formula that reads a list, or a file of any length, is built with facts.

use std::collections::BTreeSet;

use super::{
    Binary, Builder, Compare, Id, LinearForm, Node, Op, Overflow, SignTest, Span, Type, Unary,
};

/// How many assumptions one bound may be drawn from.
const MOST_COMBINED: u32 = 3;
const DEEPEST_SIZE: u32 = 12;

fn is_followed(ty: Type) -> bool {
    ty.is_int() && ty != Type::U128
}

impl Builder {
    pub fn keep_facts(&mut self) {
        self.facts.get_or_insert_default();
    }

    pub fn keeps_facts(&self) -> bool {
        self.facts.is_some()
    }

    /// What the facts have cost since the last call. It grows with what is known.
    pub fn take_work(&mut self) -> usize {
        self.facts.as_ref().map_or(0, |facts| facts.work.take())
    }

    /// A parameter that cannot fault, as an `i128`.
    pub fn term(&mut self, parameter: usize) -> Id {
        self.input(parameter, Type::I128)
    }

    /// Both ends count as within.
    pub fn assume_within(&mut self, term: Id, range: [i128; 2]) {
        if let Some(facts) = &mut self.facts {
            facts.ranges.insert(term, range);
        }
    }

    pub fn assume_items_within(&mut self, list: usize, range: [i128; 2]) {
        self.facts.get_or_insert_default().items.insert(list, range);
    }

    pub fn assume_not_negative(&mut self, form: LinearForm) {
        if let Some(facts) = &mut self.facts {
            facts.assumed.push(form);
        }
    }

    pub fn assumptions(&self) -> usize {
        self.facts.as_ref().map_or(0, |facts| facts.assumed.len())
    }

    /// Keeps only so many. No node since `size` is shared from now on, as its form may rest on the others.
    pub fn end_assumptions(&mut self, kept: usize, size: usize) {
        if let Some(facts) = &mut self.facts {
            facts.assumed.truncate(kept);
        }
        for node in self.nodes[size..].iter().filter(|it| !matches!(it.op, Op::Constant(_))) {
            self.known.remove(node);
        }
    }

    /// Gives the comparisons since the last call, and starts anew from `earlier`.
    pub fn swap_tests(&mut self, earlier: Vec<SignTest>) -> Vec<SignTest> {
        self.facts.as_mut().map(|it| std::mem::replace(&mut it.tests, earlier)).unwrap_or_default()
    }

    /// Of an integer.
    pub fn form(&self, id: Id) -> LinearForm {
        match self.constant_value(id) {
            Some(value) if is_followed(self.ty(id)) => LinearForm::constant(value.0),
            _ => {
                let known = self.facts.as_ref().and_then(|facts| facts.forms.get(&id));
                known.cloned().unwrap_or_else(|| LinearForm::of(id))
            }
        }
    }

    /// `a - b`, of two integers of one type.
    pub fn difference(&self, a: Id, b: Id) -> Option<LinearForm> {
        if self.ty(a) != self.ty(b) || !is_followed(self.ty(a)) {
            return None;
        }
        self.form(a).plus(-1, &self.form(b))
    }

    /// An `i128` that reads the form's terms and no others.
    pub fn of_form(&mut self, form: &LinearForm) -> Id {
        let (mut sum, nowhere) = (None, Span::default());
        for (&term, &multiple) in &form.multiples {
            let mut term = self.cast(Type::I128, Overflow::Wrap, term, nowhere);
            if multiple != 1 {
                let multiple = self.integer(Type::I128, multiple);
                term = self.binary(Binary::Mul, Overflow::Wrap, term, multiple, nowhere);
            }
            sum =
                Some(sum.map_or(term, |it| {
                    self.binary(Binary::Add, Overflow::Wrap, it, term, nowhere)
                }));
        }
        let constant = self.integer(Type::I128, form.constant);
        match sum {
            Some(sum) if form.constant == 0 => sum,
            Some(sum) => self.binary(Binary::Add, Overflow::Wrap, sum, constant, nowhere),
            None => constant,
        }
    }

    /// The parameters that a form is worked out from. Nothing if an item or a loop has a say.
    pub fn parameters_in(&self, form: &LinearForm) -> Option<BTreeSet<usize>> {
        let mut pending = Vec::from_iter(form.multiples.keys().map(|&term| (term, 0)));
        let mut parameters = BTreeSet::new();
        while let Some((id, depth)) = pending.pop() {
            match self.nodes[id.index()].op {
                Op::Parameter(at) => _ = parameters.insert(at),
                Op::Item(..) | Op::Carried(_) => return None,
                _ if depth == DEEPEST_SIZE => return None,
                op => pending.extend(op.operands().map(|operand| (operand, depth + 1))),
            }
        }
        Some(parameters)
    }

    /// Whether it moves with a loop's variable, or with the parameters alone.
    pub fn is_a_position(&self, form: &LinearForm) -> bool {
        let is_carried = |term: &Id| matches!(self.nodes[term.index()].op, Op::Carried(_));
        form.multiples.keys().any(is_carried) || self.parameters_in(form).is_some()
    }

    /// A number that it is never below.
    pub fn least(&self, form: &LinearForm) -> Option<i128> {
        self.least_combining(form, MOST_COMBINED)
    }

    pub fn greatest(&self, form: &LinearForm) -> Option<i128> {
        self.least(&form.times(-1)?)?.checked_neg()
    }

    /// What is left of a form once an assumption is taken from it is no more than the form.
    fn least_combining(&self, form: &LinearForm, most: u32) -> Option<i128> {
        let of_a_term = |sum: i128, (&term, &multiple): (&Id, &i128)| {
            sum.checked_add(self.range_of(term)[usize::from(multiple < 0)].checked_mul(multiple)?)
        };
        let mut best = form.multiples.iter().try_fold(form.constant, of_a_term);
        let Some(facts) = self.facts.as_ref().filter(|_| most > 0) else { return best };
        facts.work.update(|work| work + facts.assumed.len());
        for assumed in &facts.assumed {
            let cancels = |(&term, &multiple): (&Id, &i128)| {
                let own = form.multiple_of(term);
                (own % multiple == 0 && own / multiple > 0).then(|| own / multiple)
            };
            for times in BTreeSet::from_iter(assumed.multiples.iter().filter_map(cancels)) {
                let rest = form.plus(-times, assumed);
                best = best.max(rest.and_then(|it| self.least_combining(&it, most - 1)));
            }
        }
        best
    }

    fn range_of(&self, term: Id) -> [i128; 2] {
        let Node { op, ty, .. } = self.nodes[term.index()];
        let known = self.facts.as_ref().and_then(|facts| match op {
            Op::Item(list, _) => facts.items.get(&list),
            _ => facts.ranges.get(&term),
        });
        known.copied().unwrap_or([ty.min(), ty.max() as i128])
    }

    fn decide(&self, SignTest { difference, order }: &SignTest) -> Option<bool> {
        let least = self.least(difference).unwrap_or(i128::MIN);
        let greatest = self.greatest(difference).unwrap_or(i128::MAX);
        order.decided(least < 0, least <= 0 && greatest >= 0, greatest > 0)
    }

    /// Adds an operation, or what the facts leave of it.
    pub(super) fn add_knowing(&mut self, mut node: Node, site: Option<Span>) -> Id {
        if let Some(simpler) = self.decided(node) {
            return simpler;
        }
        if let Some(range) =
            self.range_of_a_division(node).or_else(|| self.range_of_an_extreme(node))
        {
            let (size, op) = (self.size(), node.op.wrapping());
            let id = self.shared(Node { op, guard: None, ..node }, site);
            if id.index() >= size {
                self.assume_within(id, range);
            }
            return id;
        }
        let Some((form, overflow)) = self.unbounded_form(node) else {
            return self.shared(node, site);
        };
        let ends = [self.least(&form), self.greatest(&form)];
        let fits = ends.iter().all(|end| end.is_some_and(|end| node.ty.holds(end)));
        if fits {
            if let Some(number) = form.as_constant() {
                return self.integer(node.ty, number);
            }
            (node.op, node.guard) = (node.op.wrapping(), None);
        }
        let (size, id) = (self.size(), self.shared(node, site));
        // An older node may also stand where an assumption of the moment does not hold.
        if id.index() >= size && (fits || overflow == Overflow::Fault) {
            self.facts.get_or_insert_default().forms.insert(id, form);
        }
        id
    }

    fn decided(&mut self, Node { op, ty, .. }: Node) -> Option<Id> {
        let test = match op {
            Op::Compare(order, a, b) => SignTest { difference: self.difference(a, b)?, order },
            Op::Cast(_, a) if ty == Type::Bool && is_followed(self.ty(a)) => {
                SignTest { difference: self.form(a), order: Compare::Ne }
            }
            Op::Binary(which @ (Binary::Min | Binary::Max), _, a, b) => {
                let [a_at_most, b_at_most] = [Compare::Le, Compare::Ge].map(|order| {
                    self.decide(&SignTest { difference: self.difference(a, b)?, order })
                });
                let is_a_less =
                    (a_at_most == Some(true)) || b_at_most.filter(|&it| it).map(|_| false)?;
                return Some(if is_a_less == (which == Binary::Min) { a } else { b });
            }
            Op::Binary(which @ (Binary::Div | Binary::Rem), _, a, b) if is_followed(ty) => {
                let dividend = self.form(a);
                let (quotient, rest) = dividend.divided(self.form(b).as_constant()?)?;
                if self.least(&dividend)? < 0 {
                    return None;
                }
                let form = if which == Binary::Div { quotient } else { LinearForm::constant(rest) };
                let value = self.of_form(&form);
                return Some(self.cast(ty, Overflow::Wrap, value, Span::default()));
            }
            _ => return None,
        };
        let truth = self.decide(&test);
        self.facts.get_or_insert_default().tests.push(test);
        truth.map(|truth| self.boolean(truth))
    }

    /// Of a number that is not negative, by a positive constant. That cannot fault.
    fn range_of_a_division(&self, Node { op, ty, .. }: Node) -> Option<[i128; 2]> {
        let Op::Binary(which @ (Binary::Div | Binary::Rem), _, a, b) = op else { return None };
        let divisor = self.constant_value(b).filter(|it| is_followed(ty) && it.0 > 0)?.0;
        let dividend = self.form(a);
        let [least, greatest] =
            [self.least(&dividend).filter(|&it| it >= 0)?, self.greatest(&dividend)?];
        Some(if which == Binary::Div {
            [least / divisor, greatest / divisor]
        } else {
            [0, divisor - 1]
        })
    }

    fn range_of_an_extreme(&self, Node { op, ty, .. }: Node) -> Option<[i128; 2]> {
        let Op::Binary(which @ (Binary::Min | Binary::Max), _, a, b) = op else { return None };
        let pick = if which == Binary::Min { i128::min } else { i128::max };
        let [a, b] = [a, b].map(|it| Some(self.form(it)).filter(|_| is_followed(ty)));
        let (a, b) = (a?, b?);
        Some([pick(self.least(&a)?, self.least(&b)?), pick(self.greatest(&a)?, self.greatest(&b)?)])
    }

    /// What an operation would give if its type had no bounds, and what it does at those.
    fn unbounded_form(&self, Node { op, ty, .. }: Node) -> Option<(LinearForm, Overflow)> {
        if !is_followed(ty) || !op.operands().all(|operand| is_followed(self.ty(operand))) {
            return None;
        }
        Some(match op {
            Op::Cast(overflow, a) => (self.form(a), overflow),
            Op::Unary(Unary::Neg, overflow, a) => (self.form(a).times(-1)?, overflow),
            Op::Binary(Binary::Add, overflow, a, b) => {
                (self.form(a).plus(1, &self.form(b))?, overflow)
            }
            Op::Binary(Binary::Sub, overflow, a, b) => (self.difference(a, b)?, overflow),
            Op::Binary(Binary::Mul, overflow, a, b) => {
                let [a, b] = [a, b].map(|it| self.form(it));
                let product = match a.as_constant() {
                    Some(factor) => b.times(factor),
                    None => a.times(b.as_constant()?),
                };
                (product?, overflow)
            }
            _ => return None,
        })
    }
}
