//! The statements and expressions that Java has to itself.

use super::classes::parents;
use super::file::{LINE_END, zero};
use crate::source::languages::java::semantics::CHAR;
use crate::source::parse::literal;
use crate::source::parse::nodes::{Parsed, descendants, fields, is_in_scope_of, parts};
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{
    Array, Ast, Form, Intrinsic, Library, Opaque, Operator, Reading, Span, Type,
};

/// What a `yield` leaves. No label of a program's has this name.
const YIELD: Option<&str> = Some("yield");
const HAVE_EFFECTS: [&str; 3] = ["assignment_expression", "update_expression", "method_invocation"];
/// A call may reach these in place of the file's own.
const OF_EVERY_OBJECT: &str =
    "clone equals finalize getClass hashCode notify notifyAll toString wait";

impl<'a> Walker<'a> {
    pub(super) fn java_statement(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let inner = parts(node);
        match node.kind() {
            "switch_expression" => self.java_switch(node, None),
            "yield_statement" => self.java_yield(inner[0]),
            "assert_statement"
                if !descendants(node).iter().any(|it| HAVE_EFFECTS.contains(&it.kind())) =>
            {
                Ok(Form::intrinsic(Intrinsic::Assert, vec![self.expression(inner[0])?]))
            }
            "throw_statement" => Ok(Form::intrinsic(Intrinsic::Throw, Vec::new())),
            "try_statement" if inner[1..].iter().all(|it| it.kind() == "catch_clause") => {
                self.scopes.module.catches = true;
                Ok(self.statement(inner[0])?.form)
            }
            _ => self.unsupported(node),
        }
    }

    pub(super) fn java_each(&mut self, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        let (list, variable) = (self.operand(node, "value")?, self.java_parameter(node)?);
        Ok((Form::Variable(variable).made_up(), list))
    }

    /// A switch's type comes from all of its values, reached or not, so their types must be plain.
    fn java_yield(&mut self, value: Parsed<'a>) -> Reading<Form> {
        let value = self.expression(value)?;
        let is_plain = |form: &Form| match form {
            Form::Binary(operator, ..) => operator.compares(),
            other => matches!(other, Form::Text(_) | Form::Bool(_) | Form::Int(_, Some(Type::I32))),
        };
        if !is_plain(&value.form) {
            return value.span.outside("a switch's value that is no literal or comparison");
        }
        Ok(Form::Leave(self.scopes.label(YIELD, true, value.span)?, Box::new(value)))
    }

    /// It has a value if it has a name.
    fn java_switch(&mut self, node: Parsed<'a>, name: Option<&'static str>) -> Reading<Form> {
        let entries = parts(self.field(node, "body")?);
        let has_arrows = entries.iter().any(|entry| entry.kind() == "switch_rule");
        let case = |entry| {
            let (labels, statements) =
                parts(entry).into_iter().partition::<Vec<_>, _>(|it| it.kind() == "switch_label");
            let values = labels.into_iter().map(parts).flat_map(|values| {
                if values.is_empty() { vec![None] } else { values.into_iter().map(Some).collect() }
            });
            (values.collect(), statements)
        };
        let (subject, span) = (self.only_part(self.field(node, "condition")?)?, self.span(node));
        self.switch(subject, entries.into_iter().map(case).collect(), name, |this, statements| {
            let out = this.scopes.label(None, true, span)?;
            match statements[..] {
                [only] if has_arrows && name.is_some() && only.kind() == "expression_statement" => {
                    Ok(vec![this.java_yield(this.only_part(only)?)?.made_up()])
                }
                _ => {
                    let mut body = this.statements(statements)?;
                    if has_arrows {
                        body.push(Form::leave(out).made_up());
                    }
                    Ok(body)
                }
            }
        })
    }

    pub(super) fn java_array(&mut self, items: Parsed<'a>, element: Option<Type>) -> Reading<Form> {
        let items =
            parts(items).into_iter().map(|item| self.expression(item)).collect::<Reading<_>>()?;
        Ok(Form::Array(Box::new(Array { element, items, ..Array::default() })))
    }

    fn java_new_array(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let element = Some(self.java_type(self.field(node, "type")?)?);
        if let Some(items) = node.child_by_field_name("value") {
            return self.java_array(items, element);
        }
        let [length] = fields(node, "dimensions")[..] else {
            return self.span(node).outside("an array of arrays");
        };
        let length = Some(self.expression(self.only_part(length)?)?);
        let fill = element.and_then(zero);
        Ok(Form::Array(Box::new(Array { element, length, fill, items: Vec::new() })))
    }

    pub(super) fn java_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let span = self.span(node);
        match node.kind() {
            kind if kind.ends_with("integer_literal") || kind.ends_with("point_literal") => {
                number_literal(self.text(node), span)
                    .map_or_else(|| span.outside("this literal"), Ok)
            }
            "identifier" => {
                match (self.scopes.local(self.text(node)), self.globals.get(self.text(node))) {
                    (Some(variable), _) => Ok(Form::Variable(variable)),
                    (_, Some(&(field, _))) if !is_in_scope_of(node, field) => {
                        span.outside("a name that another class gives to a field")
                    }
                    _ => self.java_name(node),
                }
            }
            "field_access"
                if self.is_own_class(self.field(node, "object")?)
                    || self.field_text(node, "object") == "this" =>
            {
                self.java_name(self.field(node, "field")?)
            }
            "field_access" => Ok(Form::Member(
                Box::new(self.operand(node, "object")?),
                self.field_text(node, "field").to_owned(),
            )),
            "cast_expression" => {
                let ty = self.java_type(self.field(node, "type")?)?;
                Ok(Form::Cast(ty, Box::new(self.operand(node, "value")?)))
            }
            "array_access" => Ok(Form::Index(Box::new([
                self.operand(node, "array")?,
                self.operand(node, "index")?,
            ]))),
            "character_literal" if self.wanted.names.has_lists() => self.character(node, CHAR),
            "null_literal" => Ok(Form::Opaque(Opaque::NoObject)),
            "lambda_expression" => self.java_lambda(node),
            "method_reference" => self.java_method_reference(node),
            "array_creation_expression" => self.java_new_array(node),
            "object_creation_expression" if parts(node).len() == 2 => self.java_object(node),
            "switch_expression" => self.java_switch(node, YIELD),
            "method_invocation" => self.java_call(node),
            _ => self.unsupported(node),
        }
    }

    /// A static field of the file, or a class of the library.
    fn java_name(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (name, span) = (self.text(node), self.span(node));
        let home = self.globals.get(name).and_then(|(field, _)| field.parent());
        match (self.scopes.global(name), home) {
            _ if self.taken.contains(name) || self.taken.contains("*") => span.outside("this name"),
            (Some(variable), _) if self.natures.get(&variable) == Some(&Nature::Changeable) => {
                span.outside("a global variable that can change")
            }
            (Some(variable), Some(home)) => {
                self.require_plain_class(home).map(|()| Form::Variable(variable))
            }
            (_, None) if name.starts_with(char::is_uppercase) || name == "java" => {
                Ok(Form::Name(name.to_owned()))
            }
            _ => span.refuse("not a local variable, nor a constant of this file"),
        }
    }

    /// What follows its name and a dot must be defined in the file, so it may inherit nothing.
    pub(super) fn is_own_class(&self, node: Parsed<'a>) -> bool {
        let name = self.text(node);
        self.scopes.local(name).is_none()
            && !self.globals.contains_key(name)
            && self.taken.contains(name)
            && self.classes_named(name).next().is_some()
            && self.classes_named(name).all(|it| is_in_scope_of(node, it) && parents(it).is_empty())
    }

    fn classes_named(&self, name: &str) -> impl Iterator<Item = Parsed<'a>> {
        let is_it = move |it: &Parsed<'a>| {
            it.kind() == "class_declaration" && self.field_text(*it, "name") == name
        };
        self.file.iter().copied().filter(is_it)
    }

    fn java_object(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let spelled = self.field_text(node, "type").split('<').next().unwrap_or_default();
        let class = ["java.util.", "java.io."]
            .iter()
            .find_map(|it| spelled.strip_prefix(it))
            .unwrap_or(spelled);
        if !self.taken.contains(class) {
            let class = Form::Name(class.to_owned()).made_up();
            return Ok(Form::intrinsic_method(class, Intrinsic::New, self.arguments(node)?));
        }
        let own = match self.classes_named(class).collect::<Vec<_>>()[..] {
            [own] if is_in_scope_of(node, own) => own,
            _ => return self.unsupported(node),
        };
        let members = self.field(own, "body")?;
        self.require_plain_class(members)?;
        if self.has_data(members) {
            self.java_only_object(own, node)
        } else {
            Ok(Form::Opaque(Opaque::PlainObject))
        }
    }

    fn java_call(&mut self, call: Parsed<'a>) -> Reading<Form> {
        let (name, span) = (self.field_text(call, "name"), self.span(self.field(call, "name")?));
        let (object, arguments) =
            (call.child_by_field_name("object"), parts(self.field(call, "arguments")?));
        let is_own = object.is_none_or(|it| {
            let is_new = it.kind() == "object_creation_expression"
                && self.taken.contains(self.field_text(it, "type"));
            is_new
                || it.kind() == "this"
                || self.is_own_class(it)
                || self.nature(it) == Some(Nature::Instance)
        });
        let is_reached = |&method: &Parsed| object.is_some() || is_in_scope_of(call, method);
        if is_own && self.definitions.get(name).is_some_and(|all| all.iter().any(is_reached)) {
            if OF_EVERY_OBJECT.split(' ').any(|it| it == name) {
                return span.outside("a method whose name every object has");
            }
            // An object may be missing or made on the spot, so it is worked out too.
            let receiver = object.filter(|&it| it.kind() != "this" && !self.is_own_class(it));
            let receiver = receiver.map(|it| self.expression(it)).transpose()?;
            let routine = Box::new(Form::Routine(self.routine_named(name, span)?).at(span));
            let call = Form::Apply(routine, self.arguments(call)?).at(self.span(call));
            return Ok(match receiver {
                Some(receiver) => Form::intrinsic(Intrinsic::Last, vec![receiver, call]),
                None => call.form,
            });
        }
        let is_imported = !self.taken.contains(name)
            && !self.taken.contains("*")
            && ["*", name].iter().any(|it| self.opened.contains_key(it));
        let receiver = match (object, &arguments[..]) {
            (None, _) if is_imported => Form::Name("Math".to_owned()).made_up(),
            (Some(range), &[lambda])
                if name == "forEach" && self.is_a_plain_loop(range, lambda) =>
            {
                return self.java_range(range, lambda);
            }
            (Some(object), _) if !is_own => self.expression(object)?,
            _ => return self.unsupported(call),
        };
        match (Library::named(name), &receiver.form, &arguments[..]) {
            (Some(library), Form::Name(class), _) if class == "Math" => {
                library.require_operands(arguments.len(), span)?;
                Ok(Form::Call(library, span, self.arguments(call)?))
            }
            (_, _, &[only]) if name == "skip" && self.text(only) == LINE_END => {
                Ok(Form::intrinsic_method(receiver, Intrinsic::SkipLineEnd, Vec::new()))
            }
            (_, _, &[only]) if name == "collect" && self.is_to_list(only) => {
                Ok(Form::method(receiver, "toList", Vec::new()))
            }
            (_, _, &[only]) if ["print", "println", "write", "append"].contains(&name) => {
                Ok(Form::method(receiver, name, vec![self.printable(only)?]))
            }
            _ => Ok(Form::method(receiver, name, self.arguments(call)?)),
        }
    }

    fn is_to_list(&self, collector: Parsed<'a>) -> bool {
        let is_own = self.definitions.contains_key("toList") || self.taken.contains("Collectors");
        let spelled = self.text(collector).trim_start_matches("java.util.stream.");
        !is_own && ["toList()", "Collectors.toList()"].contains(&spelled)
    }

    /// Whether it is `IntStream.range(a, b).forEach(i -> { … })`, with no `return`.
    fn is_a_plain_loop(&self, range: Parsed<'a>, lambda: Parsed<'a>) -> bool {
        let kind = |field| lambda.child_by_field_name(field).map(|it| it.kind());
        [self.field_text(range, "object"), self.field_text(range, "name")] == ["IntStream", "range"]
            && [kind("parameters"), kind("body")] == [Some("identifier"), Some("block")]
            && descendants(lambda).iter().all(|it| it.kind() != "return_statement")
    }

    fn java_range(&mut self, range: Parsed<'a>, lambda: Parsed<'a>) -> Reading<Form> {
        let (counter, body) = (self.field(lambda, "parameters")?, self.field(lambda, "body")?);
        self.expression(self.field(range, "object")?)?;
        let ends = self
            .arguments(range)?
            .into_iter()
            .map(|end| Form::Cast(Type::I32, Box::new(end)).made_up());
        let Ok(ends) = <[Ast; 2]>::try_from(ends.collect::<Vec<_>>()) else {
            return self.unsupported(range);
        };
        let counter = self.scopes.declare(self.text(counter), self.span(counter), Some(Type::I32));
        let (mut all, take, own) =
            self.scopes.counting(Form::Variable(counter).made_up(), ends, Operator::Less, None);
        let jumps = self.scopes.begin_jumps(None, true);
        let body = Form::Block(vec![take, self.statement(body)?]).made_up();
        all.push(jumps.looping(own, body, self.span(lambda)));
        Ok(Form::Block(all))
    }
}

fn number_literal(text: &str, span: Span) -> Option<Form> {
    let text = text.replace('_', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e', 'f', 'd']) {
        return literal::float(text.strip_suffix('d').unwrap_or(&text));
    }
    let (digits, bits) = text.strip_suffix('l').map_or((&*text, 32), |digits| (digits, 64));
    let (value, radix) = literal::integer(digits)?;
    if radix == 10 || value <= Type::signed(bits).max() {
        return Some(Form::Int(value, Some(Type::signed(bits))));
    }
    // In any other base the digits are the bits, so `0xFFFFFFFF` is -1.
    let pattern = Form::Int(value, Some(Type::unsigned(bits))).at(span);
    Some(Form::Cast(Type::signed(bits), Box::new(pattern)))
}
