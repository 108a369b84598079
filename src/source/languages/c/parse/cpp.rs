//! What C++ adds to C: its casts, overloads, classes and streams.

use super::scans::has_a_scanned_index;
use super::types::Declaration;
use crate::model::Syntax;
use crate::source::languages::c::streams::CIN;
use crate::source::parse::nodes::{Parsed, descendants, has_token, parts};
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{Ast, Form, Intrinsic, Opaque, Prefix, Reading, Type};

/// The `a` of an `a < b || c > (d)` that was taken for a template.
pub(super) fn misread_comparison<'t>(node: Parsed<'t>, text: &str) -> Option<Parsed<'t>> {
    if node.kind() != "template_function" {
        return None;
    }
    let name = node.child_by_field_name("name")?;
    let joins_operands = |inner: &Parsed| {
        matches!(inner.kind(), "binary_expression" | "conditional_expression" | "&&" | "&")
    };
    let is_a_cast = text[name.byte_range()].ends_with("_cast");
    let arguments = descendants(node.child_by_field_name("arguments")?);
    if !is_a_cast && arguments.iter().any(joins_operands) { Some(name) } else { None }
}

impl<'a> Walker<'a> {
    /// The type that `static_cast<T>(x)`, `T(x)` or `(T)(x)` converts to.
    pub(super) fn conversion_named(&mut self, callee: Parsed<'a>) -> Reading<Option<Type>> {
        if callee.kind() != "template_function" {
            return self.c_type_named(callee);
        }
        if self.text(self.field(callee, "name")?) != "static_cast" {
            return Ok(None);
        }
        let argument = self.only_part(self.field(callee, "arguments")?)?;
        match argument.kind() {
            "type_descriptor" => self.c_described(argument).map(Some),
            _ => self.c_type_named(argument),
        }
    }

    /// Notes the names of classes and of enumerators, and what `using` brings in from `std`.
    pub(super) fn note_cpp_names(&mut self) -> Reading<()> {
        let has_objects =
            self.file.iter().any(|&it| ["string", "to_string", "cout"].contains(&self.text(it)));
        for node in self.file.clone() {
            match node.kind() {
                "enumerator" if node.parent().is_some_and(|it| self.spells_out_booleans(it)) => {}
                "struct_specifier" | "class_specifier" | "union_specifier" | "enum_specifier"
                | "enumerator" => {
                    self.taken.insert(self.field_text(node, "name"));
                }
                _ => {}
            }
        }
        // A function alone meets no operator of the file's, unless on a string or a stream.
        let may_be_met =
            |it: &&Parsed<'a>| it.kind() == "operator_name" && !self.is_idle_operator(**it);
        if let Some(&operator) = self.file.iter().find(may_be_met)
            && (!self.wanted.function_only() || has_objects)
        {
            return self.unsupported(operator);
        }
        for item in parts(self.file[0]).into_iter().filter(|it| it.kind() == "using_declaration") {
            let name = parts(item).last().map_or("", |&name| self.text(name));
            let name = if name == "std" { Some("*") } else { name.strip_prefix("std::") };
            if let Some(name) = name {
                self.opened.entry(name).or_insert(item.end_byte());
            }
        }
        Ok(())
    }

    /// Whether enumerators give `false` and `true` their usual values, as old C does.
    fn spells_out_booleans(&self, list: Parsed<'a>) -> bool {
        let names = parts(list).into_iter().map(|it| self.text(it).replace(' ', ""));
        ["false true", "false=0 true=1", "false=0 true"]
            .contains(&&*Vec::from_iter(names).join(" "))
    }

    /// Whether a call is sure to see the overloads in `std`.
    pub(super) fn reaches_std(&self, callee: Parsed<'a>, name: &str) -> bool {
        let is_open = |name| self.opened.get(name).is_some_and(|&from| from <= callee.start_byte());
        self.text(callee).starts_with("std::") || is_open("*") || is_open(name)
    }

    /// Whether the type is C++'s `auto`. If so, it is noted.
    pub(super) fn is_deduced(&mut self, specifier: Parsed<'a>) -> bool {
        let is_deduced = self.syntax == Syntax::Cpp && self.text(specifier) == "auto";
        if is_deduced {
            self.deduced.get_or_insert(self.span(specifier));
        }
        is_deduced
    }

    /// Of an item of a `vector<bool>`, `auto` makes a reference.
    pub(super) fn require_copying_auto(&self) -> Reading<()> {
        match self.deduced {
            Some(span) if self.has_packed_booleans => {
                span.outside("`auto` beside a vector of booleans")
            }
            _ => Ok(()),
        }
    }

    /// Whether a class has nothing but methods, so that its objects are all alike.
    fn is_plain_class(&self, class: Parsed<'a>) -> bool {
        let is_method = |member: Parsed| {
            member.kind() == "function_definition" && member.child_by_field_name("type").is_some()
        };
        let members = class.child_by_field_name("body").map(parts).unwrap_or_default();
        parts(class).len() == 2
            && class.parent() == Some(self.file[0])
            && members.into_iter().all(|it| is_method(it) || it.kind() == "access_specifier")
    }

    pub(super) fn require_plain_home(&self, definition: Parsed<'a>) -> Reading<()> {
        match definition.parent() {
            Some(home)
                if home == self.file[0]
                    || home.parent().is_some_and(|it| self.is_plain_class(it)) =>
            {
                Ok(())
            }
            _ => self.span(definition).outside("a template, or a method of a class that has data,"),
        }
    }

    /// Whether the type is that of a vector, a stream or a class of the file. If so, it is noted.
    pub(super) fn cpp_variable(
        &mut self,
        mut specifier: Parsed<'a>,
        is_variable: bool,
        declared: &mut Declaration<'a>,
    ) -> Reading<bool> {
        if let Some(&(holder, name)) = self.aliases.get(self.text(specifier))
            && let Some(meant) = holder
                .child_by_field_name("type")
                .filter(|it| it.kind() == "template_type" || it.kind() == "qualified_identifier")
            && self.scopes.local(self.text(specifier)).is_none()
            && name.end_byte() <= specifier.start_byte()
            && name.child_count() == 0
            && parts(holder).len() == 1 + usize::from(holder.kind() == "type_definition")
        {
            specifier = meant;
        }
        let spelled = self.library_name(specifier).unwrap_or("");
        let is_it = |it: &&Parsed<'a>| {
            it.kind().ends_with("_specifier")
                && self.field_text(**it, "name") == self.text(specifier)
        };
        declared.nature = Some(match spelled {
            _ if self.syntax != Syntax::Cpp => return Ok(false),
            _ if spelled.replace(' ', "").starts_with("vector<")
                && spelled.ends_with('>')
                && !self.taken.contains("vector") =>
            {
                let list = descendants(specifier)
                    .into_iter()
                    .find(|it| it.kind() == "template_argument_list");
                let element = self.only_part(list.unwrap_or(specifier))?;
                (declared.element, declared.is_vector) = (Some(self.c_described(element)?), true);
                self.has_packed_booleans |= declared.element == Some(Type::Bool);
                declared.is_string = self.library_name(element) == Some("string");
                Nature::Vector
            }
            _ if !is_variable => return Ok(false),
            "ofstream" => Nature::Stream,
            "" if self.file.iter().filter(is_it).map(|&it| self.is_plain_class(it)).eq([true]) => {
                Nature::Instance
            }
            _ => return Ok(false),
        });
        Ok(true)
    }

    pub(super) fn cpp_object(
        &mut self,
        declared: &Declaration,
        declarator: Parsed<'a>,
    ) -> Reading<Ast> {
        let form = match (declared.nature, declarator.child_by_field_name("value")) {
            (Some(Nature::Instance), None) => Form::Opaque(Opaque::PlainObject),
            (Some(Nature::Stream), Some(list)) if list.kind() == "argument_list" => {
                Form::intrinsic(
                    Intrinsic::OpenOutput,
                    vec![self.expression(self.only_part(list)?)?],
                )
            }
            _ => return self.unsupported(declarator),
        };
        Ok(form.at(self.span(declarator)))
    }

    pub(super) fn cpp_method(&mut self, call: Parsed<'a>, callee: Parsed<'a>) -> Reading<Form> {
        let (receiver, name) = (self.field(callee, "argument")?, self.field_text(callee, "field"));
        if self.nature(receiver) == Some(Nature::Instance) || receiver.kind() == "this" {
            let routine = Form::Routine(self.routine_named(name, self.span(callee))?).made_up();
            return Ok(Form::Apply(Box::new(routine), self.arguments(call)?));
        }
        if self.library_name(receiver) == Some("cin") && name == "ignore" {
            let rest: String = self.field_text(call, "arguments").split_whitespace().collect();
            return match &*rest.replace("std::", "") {
                "()" => Ok(Form::library("cin.get", Vec::new())),
                r"(numeric_limits<streamsize>::max(),'\n')"
                    if self.is_of_the_library("numeric_limits") =>
                {
                    Ok(Form::library("cin.ignore", Vec::new()))
                }
                _ => self.unsupported(call),
            };
        }
        // The pointer would see later changes to its string.
        let taker = call.parent().and_then(|arguments| arguments.parent());
        let taker = taker.and_then(|it| self.library_name(it.child_by_field_name("function")?));
        if name == "c_str" && !matches!(taker, Some("printf" | "fprintf" | "puts")) {
            return self.span(call).outside("a `c_str()` that is not printed at once");
        }
        Ok(Form::method(self.expression(receiver)?, name, self.arguments(call)?))
    }

    /// `%s` prints rubbish for a `std::string`, and the lowering has one type for all texts.
    pub(super) fn require_no_string_object(&self, arguments: &[Parsed<'a>]) -> Reading<()> {
        let Some((&format, values)) = arguments.split_first() else { return Ok(()) };
        let takes_texts = format.kind() != "string_literal" || self.text(format).contains("%s");
        let has_objects =
            || self.file.iter().any(|&it| ["string", "to_string"].contains(&self.text(it)));
        match values.iter().find(|&&value| !self.is_plainly_a_pointer(value)) {
            Some(&value) if takes_texts && has_objects() => {
                self.span(value).outside("`%s` with what may be a `std::string`")
            }
            _ => Ok(()),
        }
    }

    fn is_plainly_a_pointer(&self, value: Parsed<'a>) -> bool {
        match (value.kind(), &parts(value)[..]) {
            ("parenthesized_expression", sides) | ("conditional_expression", [_, sides @ ..]) => {
                sides.iter().all(|&side| self.is_plainly_a_pointer(side))
            }
            ("call_expression", &[callee, _]) => self.field_text(callee, "field") == "c_str",
            (kind, _) => kind == "string_literal",
        }
    }

    /// The target and the list of a `for (T x : list)`.
    pub(super) fn cpp_each(&mut self, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        let (declarator, specifier, list) = (
            self.field(node, "declarator")?,
            self.field(node, "type")?,
            self.field(node, "right")?,
        );
        let qualifiers = parts(node).into_iter().filter(|&it| self.text(it) == "const").count();
        if parts(node).len() != 4 + qualifiers {
            return self.unsupported(declarator);
        }
        if declarator.kind() != "identifier" {
            return self.cpp_each_by_reference(declarator, specifier, list);
        }
        let list = match list.kind() {
            "initializer_list" => Form::Tuple(
                parts(list).into_iter().map(|it| self.expression(it)).collect::<Reading<_>>()?,
            )
            .at(self.span(list)),
            _ => self.expression(list)?,
        };
        let ty = if self.is_deduced(specifier) { None } else { Some(self.c_type(specifier)?) };
        let variable = self.scopes.declare(self.text(declarator), self.span(declarator), ty);
        Ok((Form::Variable(variable).made_up(), list))
    }

    /// The name stands for the item at an index that the loop counts.
    fn cpp_each_by_reference(
        &mut self,
        declarator: Parsed<'a>,
        specifier: Parsed<'a>,
        list: Parsed<'a>,
    ) -> Reading<(Ast, Ast)> {
        let name = self.only_part(declarator)?;
        if !has_token(declarator, "&") || [name, list].iter().any(|it| it.kind() != "identifier") {
            return self.unsupported(declarator);
        }
        let (list, index) = (self.expression(list)?, self.scopes.hidden_variable());
        let item =
            Form::Index(Box::new([list.form.clone().made_up(), Form::Variable(index).made_up()]));
        let mut source = list;
        // To an item of another type, a constant reference is a copy.
        if !self.is_deduced(specifier) {
            let like = Form::Cast(self.c_type(specifier)?, Box::new(Form::Int(0, None).made_up()));
            let check = Form::intrinsic(
                Intrinsic::ItemOfType,
                vec![source.form.clone().made_up(), like.made_up()],
            );
            source = Form::Block(vec![check.at(self.span(declarator)), source])
                .at(self.span(declarator));
        }
        let variable = self.scopes.declare(self.text(name), self.span(name), None);
        self.references.insert(variable, Some(item.made_up()));
        Ok((Form::IndexOf(index).made_up(), source))
    }

    /// `getline(cin, line)`.
    pub(super) fn cpp_getline(&mut self, stream: Parsed<'a>, line: Parsed<'a>) -> Reading<Form> {
        if self.library_name(stream) != Some("cin") || self.c_nature(line)? != Some(Nature::String)
        {
            return self.span(stream).outside("this use of `getline`");
        }
        let [has_line, read] = [Intrinsic::HasLine, Intrinsic::ReadLine]
            .map(|it| Form::intrinsic(it, Vec::new()).at(self.span(line)));
        let [found, failed] =
            [(read, true), (Form::Text(String::new()).made_up(), false)].map(|(text, truth)| {
                let set = Form::assign(self.target(line)?, text).at(self.span(line));
                Ok(Form::Block(vec![set, Form::Bool(truth).made_up()]).made_up())
            });
        Ok(Form::choice(has_line, found?, failed?))
    }

    /// The operators that the library gives another meaning: those of streams and strings.
    pub(super) fn cpp_operator(&mut self, node: Parsed<'a>) -> Reading<Option<Form>> {
        let (symbol, mut first) = (self.field_text(node, "operator"), node);
        if !["<<", ">>", "==", "!="].contains(&symbol) {
            return Ok(None);
        }
        let (left, right) = (self.field(node, "left")?, self.field(node, "right")?);
        if symbol.ends_with('=') {
            if ![self.c_nature(left)?, self.c_nature(right)?].contains(&Some(Nature::String)) {
                return Ok(None);
            }
            let equals = Form::intrinsic_method(
                self.expression(left)?,
                Intrinsic::TextEquals,
                vec![self.expression(right)?],
            );
            return Ok(Some(if symbol == "==" {
                equals
            } else {
                Form::Unary(Prefix::Not, Box::new(equals.at(self.span(node))))
            }));
        }
        let mut operands = Vec::new();
        while first.kind() == "binary_expression" && self.field_text(first, "operator") == symbol {
            operands.push(self.field(first, "right")?);
            first = self.field(first, "left")?;
        }
        let stream = self.library_name(first);
        Ok(match symbol {
            "<<" if matches!(stream, Some("cout" | "cerr"))
                || self.nature(first) == Some(Nature::Stream) =>
            {
                let (stream, value) = (self.expression(left)?, self.printable(right)?);
                Some(if self.facts.has_unordered_streams {
                    Form::intrinsic(Intrinsic::Insert, vec![stream, value])
                } else {
                    Form::intrinsic_method(stream, Intrinsic::Insert, vec![value])
                })
            }
            ">>" if stream == Some("cin") => {
                let scan = |it: Parsed<'a>| self.scan(it, None, CIN);
                let mut scans =
                    operands.into_iter().rev().map(scan).collect::<Reading<Vec<_>>>()?;
                if self.facts.has_unordered_streams
                    && scans.len() > 1
                    && has_a_scanned_index(&scans)
                {
                    return self.span(node).outside("a side effect whose order C leaves open");
                }
                scans.push(Form::Bool(true).made_up());
                let has_word = Form::intrinsic(Intrinsic::HasWord(CIN), Vec::new()).made_up();
                Some(Form::choice(
                    has_word,
                    Form::Block(scans).made_up(),
                    Form::Bool(false).made_up(),
                ))
            }
            _ => None,
        })
    }
}
