//! Reading and writing variables and the items of lists.

use super::memory::{Datum, Held, Home, ListKind};
use super::properties::{Arrays, AssignmentOrder, Typing};
use super::state::Lowering;
use crate::ir::Id;
use crate::source::syntax::{Ast, Form, Opaque, Operator, Reading, Span, Stream, Type};

const UNSET: &str = "is read before it has a value";

/// The target of an assignment, with its list and its index worked out.
enum Place {
    Variable(usize),
    Item(Datum, Datum),
}

impl Lowering<'_> {
    pub fn load(&mut self, variable: usize, span: Span) -> Reading<Datum> {
        let Some(Held { datum, is_set }) = self.memory.get(variable).cloned() else {
            return span.refuse(format!("this {UNSET}"));
        };
        let is_unset = self.build.not(is_set);
        if self.is_dynamic() {
            self.unsettle_if(is_unset, UNSET, span)?;
        } else {
            self.crash_if(is_unset, UNSET, span);
        }
        Ok(datum)
    }

    fn place(&mut self, target: &Ast) -> Reading<Place> {
        match &target.form {
            Form::Variable(variable) => Ok(Place::Variable(*variable)),
            Form::Index(parts) => {
                let parts = self.operands(&parts[..])?;
                Ok(Place::Item(parts[0].clone(), parts[1].clone()))
            }
            _ => target.span.outside("an assignment to this"),
        }
    }

    fn read(&mut self, place: &Place, span: Span) -> Reading<Datum> {
        match place {
            Place::Variable(variable) => self.load(*variable, span),
            Place::Item(list, index) => self.item(list, index, span),
        }
    }

    /// What a value that is stored there is converted to.
    fn type_of(&self, place: &Place) -> Option<Type> {
        match *place {
            Place::Variable(variable) => {
                self.module.variables[variable].declared.or_else(|| match self.peek(variable) {
                    Datum::Scalar(old) if !self.is_dynamic() => Some(self.build.ty(old)),
                    _ => None,
                })
            }
            Place::Item(Datum::List(list), _) => self.memory.lists[list].element,
            Place::Item(..) => None,
        }
    }

    /// Gives the value as it was stored.
    fn write(&mut self, place: &Place, value: Datum, span: Span) -> Reading<Datum> {
        match place {
            // Its type still counts in a `?:`.
            _ if self.is_unreached() => {
                Ok(self.type_of(place).map_or(value, |ty| Datum::Scalar(self.placeholder(ty))))
            }
            Place::Variable(variable) => self.set_variable(*variable, value, span),
            Place::Item(list, index) => self.set_item(list, index, value, span),
        }
    }

    pub fn set_variable(&mut self, variable: usize, value: Datum, span: Span) -> Reading<Datum> {
        self.require_transient(self.memory.home(variable), span)?;
        let value = match (self.type_of(&Place::Variable(variable)), value) {
            (Some(ty), value) => self.converted(value, ty, span, Self::implicitly)?,
            (None, Datum::List(list))
                if self.language.arrays == Arrays::Copied
                    && self.memory.lists[list].kind == ListKind::Array =>
            {
                self.copied(list)
            }
            (None, value) => value,
        };
        self.store(variable, value.clone());
        Ok(value)
    }

    /// A function that is called for each case must leave nothing behind for the next.
    pub fn require_transient(&self, home: Home, span: Span) -> Reading<()> {
        match (home, self.lasting_lists) {
            (Home::Global, Some(_)) => {
                span.outside("an assignment to anything but a local variable")
            }
            (Home::List(list), Some(lasting)) if list < lasting => {
                span.outside("a change to a list that outlives the call")
            }
            _ => Ok(()),
        }
    }

    /// Assigns to a target, which may be a tuple of targets.
    pub fn bind(&mut self, target: &Ast, value: Datum) -> Reading<Datum> {
        let Form::Tuple(targets) = &target.form else {
            let place = self.place(target)?;
            return self.write(&place, value, target.span);
        };
        let items = self.items(&value, target.span)?;
        let may_be_longer = self.language.ignores_extra_values;
        if items.len() < targets.len() || (items.len() > targets.len() && !may_be_longer) {
            return target.span.refuse(format!(
                "expected {} values, found {}",
                targets.len(),
                items.len()
            ));
        }
        let mark = self.memory.mark();
        for (target, item) in targets.iter().zip(items) {
            self.bind(target, item)?;
        }
        if self.language.unpacks_lazily && self.has_changed(&value, mark) {
            return target.span.outside("unpacking a list into itself");
        }
        Ok(value)
    }

    pub fn assign(
        &mut self,
        operator: Option<Operator>,
        [target, value]: &[Ast; 2],
        span: Span,
    ) -> Reading<Datum> {
        let is_value_first = match self.language.assignment_order {
            AssignmentOrder::ValueFirst => true,
            AssignmentOrder::ValueFirstUnlessCompound => operator.is_none(),
            AssignmentOrder::TargetFirst => matches!(target.form, Form::Tuple(_)),
        };
        let early = if is_value_first { Some(self.run(value)?) } else { None };
        match (&early, &target.form) {
            (Some(_), _) if self.is_unreached() => return Ok(Datum::Nothing),
            (Some(early), Form::Tuple(_)) if operator.is_none() => {
                return self.bind(target, early.clone());
            }
            _ => {}
        }
        let mark = self.effects();
        let place = self.place(target)?;
        self.require_unseen(mark, [value].into_iter(), span)?;
        let old = if operator.is_some() { Some(self.read(&place, span)?) } else { None };
        let mark = self.effects();
        let mut new = early.map_or_else(|| self.run(value), Ok)?;
        self.require_unseen(mark, [target].into_iter(), span)?;
        if let Some((operator, old)) = operator.zip(old) {
            if matches!(old, Datum::List(_)) {
                return span.outside("a change to a whole list");
            }
            new = self.combine(operator, &old, &new, span)?;
        }
        // In C the copy of an array is a pointer, and in C++ that of a vector is a vector.
        if self.language.arrays == Arrays::Scoped
            && matches!(new, Datum::List(_))
            && !value.is_a_new_list()
        {
            return span.outside("a copy of an array");
        }
        self.write(&place, new, span)
    }

    pub fn postfix(&mut self, operator: Operator, target: &Ast, span: Span) -> Reading<Datum> {
        let place = self.place(target)?;
        let old = self.read(&place, span)?;
        let old = self.number(&old, span)?;
        let old = if self.is_dynamic() { self.promoted(old, span)? } else { old };
        let is_own_type = self.language.typing == Typing::Exact || self.build.ty(old) == Type::I128;
        let ty = if is_own_type {
            self.build.ty(self.require_int(old, span)?)
        } else {
            self.language.usual_integer
        };
        let one = self.build.integer(ty, 1);
        let new = self.operate(operator, old, one, span)?;
        self.write(&place, Datum::Scalar(new), span)?;
        Ok(Datum::Scalar(old))
    }

    pub fn scan(
        &mut self,
        target: &Ast,
        format: Option<Type>,
        reader: Stream,
        span: Span,
    ) -> Reading<Datum> {
        let place = self.place(target)?;
        let ty = self.type_of(&place);
        let is_readable = |ty: &Type| {
            (ty.is_int() && (16..=64).contains(&ty.bits()))
                || [Type::F64, Type::Text, Type::ASCII].contains(ty)
        };
        let Some(ty) = ty.filter(is_readable).filter(|&ty| format.is_none_or(|it| it == ty)) else {
            return span.outside("reading into this type in this way");
        };
        let value = match ty {
            Type::ASCII => Datum::Scalar(self.read_letter(reader, ty, span)?),
            Type::Text => self.read_word(reader, span)?,
            _ => {
                let word = self.read_word(reader, span)?;
                Datum::Scalar(self.parsed(&word, ty, span)?)
            }
        };
        self.write(&place, value, span)
    }

    /// Applies a conversion of scalars to a value, of which a text may be in pieces.
    pub fn converted(
        &mut self,
        value: Datum,
        ty: Type,
        span: Span,
        convert: fn(&mut Self, Id, Type, Span) -> Reading<Id>,
    ) -> Reading<Datum> {
        if ty == Type::Text && matches!(value, Datum::Rope(_) | Datum::Opaque(Opaque::NoObject)) {
            return Ok(value);
        }
        let value = self.scalar(&value, span)?;
        convert(self, value, ty, span).map(Datum::Scalar)
    }
}
