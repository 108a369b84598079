//! A file of C or C++: its functions and its variables.

use std::collections::HashSet;

use super::scans::less_one;
use super::types::{Declaration, innermost, is_type_name, type_aliases};
use super::{cpp, preprocessor};
use crate::model::Source;
use crate::source::parse::nodes::{self, Parsed, descendants, fields, is_in_scope_of, parts};
use crate::source::parse::walker::{Declared, Dialect, Nature, Walker};
use crate::source::parse::wanted::{Defined, Wanted};
use crate::source::syntax::{
    Array, Ast, Form, Intrinsic, ListParameter, Module, Reading, Span, Type,
};

pub(super) fn read(source: &Source, dialect: &dyn Dialect, wanted: Wanted) -> Reading<Module> {
    let mut code = preprocessor::expand(&source.text)?;
    let tree = nodes::parse(&mut code, source, misread)?;
    let mut walker = Walker::new(&code, &tree, source.syntax, dialect, wanted);
    walker.facts = source.text.facts().clone();
    let mut defined = Vec::new();
    for definition in
        walker.file.clone().into_iter().filter(|it| it.kind() == "function_definition")
    {
        let Some(signature) = signature(definition) else { continue };
        let name = walker.text(innermost(signature));
        if definition.parent() == Some(tree.root_node()) {
            walker.require_no_stand_in(innermost(signature))?;
        }
        defined.push(Defined {
            name: name.to_owned(),
            parameters: walker.c_parameters(signature).len(),
        });
        walker.definitions.entry(name).or_default().push(definition);
    }
    walker.aliases = type_aliases(tree.root_node(), &code.text);
    walker.note_cpp_names()?;
    let variables = walker.c_globals()?;
    let name = wanted.name_among(defined)?;
    let entry = Form::Routine(walker.routine_named(&name, Span::default())?).made_up();
    for declared in variables {
        if !wanted.function_only() && !walker.is_inert_global(declared) {
            walker.c_global(declared)?;
        }
    }
    walker.read_called(Walker::c_function)?;
    walker.require_copying_auto()?;
    let mut module = Module { loose_floats: code.loose_floats, ..walker.scopes.module };
    module.setup.sort_by_key(|assignment| assignment.span.start);
    if wanted.function_only() {
        return Ok(Module { entry: Some(entry), ..module });
    }
    let status = Form::Apply(Box::new(entry), Vec::new()).made_up();
    module.setup.push(Form::intrinsic(Intrinsic::EndMain, vec![status]).made_up());
    Ok(module)
}

/// The variables that were taken for the name of a type or of a template.
pub(super) fn misread<'t>(root: Parsed<'t>, text: &str) -> Vec<Parsed<'t>> {
    let nodes = descendants(root);
    let aliases = type_aliases(root, text);
    let names =
        nodes.iter().filter(|it| it.kind() == "identifier").map(|it| &text[it.byte_range()]);
    let is_no_type =
        |name: &&str| !is_type_name(name) && !aliases.contains_key(name) && *name != "string";
    let variables: HashSet<&str> = names.filter(is_no_type).collect();
    let part = |node: &Parsed<'t>| {
        let (part, follower) = match node.kind() {
            "cast_expression" => {
                (node.child_by_field_name("type")?, node.child_by_field_name("value")?)
            }
            "function_declarator" => return misread_size(*node, text, &variables),
            _ => return cpp::misread_comparison(*node, text),
        };
        let written = &text[part.byte_range()];
        let first_word = written.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let is_type = (is_type_name(first_word) || aliases.contains_key(first_word))
            && !written.contains('(');
        // `(struct point *) p` has one reading only.
        let is_ambiguous = text[follower.byte_range()].starts_with(['+', '-', '*', '&'])
            && !written.trim_end().ends_with(['*', '&']);
        if is_ambiguous && !is_type { Some(part) } else { None }
    };
    nodes.iter().filter_map(part).collect()
}

/// The `n` of a `vector<int> a(n);` that was taken for a function's prototype.
fn misread_size<'t>(
    declarator: Parsed<'t>,
    text: &str,
    variables: &HashSet<&str>,
) -> Option<Parsed<'t>> {
    let first = *parts(declarator.child_by_field_name("parameters")?).first()?;
    let size = &text[first.child_by_field_name("type")?.byte_range()];
    let is_one_operand =
        !text[first.byte_range()].contains(' ') || text[first.byte_range()].contains('*');
    let ty =
        declarator.parent().filter(|it| it.kind() == "declaration")?.child_by_field_name("type")?;
    (!text[ty.byte_range()].ends_with("string") && variables.contains(size) && is_one_operand)
        .then_some(first)
}

/// The part of a function's declarator that holds its name and its parameters.
fn signature(definition: Parsed<'_>) -> Option<Parsed<'_>> {
    let inner = |node: &Parsed<'_>| node.kind() == "function_declarator";
    descendants(definition.child_by_field_name("declarator")?).into_iter().find(inner)
}

fn is_prototype(declarator: Parsed<'_>) -> bool {
    let mut layers =
        std::iter::successors(Some(declarator), |it| it.child_by_field_name("declarator"));
    layers.any(|layer| layer.kind() == "function_declarator")
}

impl<'a> Walker<'a> {
    fn c_parameters(&self, signature: Parsed<'a>) -> Vec<Parsed<'a>> {
        let all = signature.child_by_field_name("parameters").map(parts).unwrap_or_default();
        all.into_iter().filter(|&parameter| self.text(parameter) != "void").collect()
    }

    /// Notes what is declared outside the functions, and gives the variables in their order.
    fn c_globals(&mut self) -> Reading<Vec<Declared<'a>>> {
        let mut variables = Vec::new();
        for item in parts(self.file[0]) {
            match item.kind() {
                "declaration" => {
                    for declarator in fields(item, "declarator") {
                        let name = self.text(innermost(declarator));
                        let is_own_function =
                            is_prototype(declarator) && self.definitions.contains_key(name);
                        if self.globals.insert(name, (item, declarator)).is_some()
                            && !is_own_function
                        {
                            return self.span(declarator).outside("a name that is declared twice");
                        }
                        if !is_own_function {
                            variables.push((item, declarator));
                        }
                    }
                }
                "namespace_definition" | "linkage_specification" => return self.unsupported(item),
                "function_definition"
                | "using_declaration"
                | "type_definition"
                | "alias_declaration" => {}
                // A class or a template may have static members, which are made before `main` runs.
                _ if self.wanted.function_only() || !self.has_static_data(item) => {}
                _ => return self.unsupported(item),
            }
        }
        Ok(variables)
    }

    /// Whether a call by a plain name reaches the file's function. If not, it reaches the library's
    /// or, in C, converts no argument.
    pub(super) fn is_visible_to(&self, name: &str, call: Parsed<'a>, arguments: usize) -> bool {
        let definitions = self.definitions.get(name).map_or(&[][..], Vec::as_slice);
        let is_method =
            |it: &&Parsed| it.parent().is_some_and(|it| it.kind() == "field_declaration_list");
        if let Some(&method) = definitions.iter().find(is_method) {
            return is_in_scope_of(call, method);
        }
        let prototype = self.globals.get(name).map(|&(item, _)| item);
        let all = definitions.iter().copied().chain(prototype);
        let mut earlier =
            all.filter(|it| it.start_byte() < call.start_byte()).filter_map(signature);
        earlier
            .any(|it| self.text(innermost(it)) == name && self.c_parameters(it).len() == arguments)
    }

    fn c_function(&mut self, number: usize, definition: Parsed<'a>) -> Reading<()> {
        let (Some(signature), span) = (signature(definition), self.span(definition)) else {
            return self.unsupported(definition);
        };
        self.require_plain_home(definition)?;
        self.require_known_macros(definition)?;
        let outer = self.scopes.begin_routine(number);
        let name = self.text(innermost(signature));
        let returns = match definition.child_by_field_name("type") {
            None if name == "main" => Declaration::of(Type::I32),
            _ => self.c_declared(definition, Some(self.field(definition, "declarator")?))?,
        };
        if returns.ty.is_none()
            && !returns.is_vector
            && self.field_text(definition, "type") != "void"
        {
            return span.outside("this return type");
        }
        let mut parameters = Vec::new();
        if name == "main" {
            // What it takes is left without a value, so that any use of it is refused.
            for parameter in self.c_parameters(signature) {
                self.scopes.declare(self.parameter_name(parameter), self.span(parameter), None);
            }
        } else {
            parameters = self.c_parameter_variables(number, Some(signature))?;
        }
        let mut body = self.statement(self.field(definition, "body")?)?;
        if let (Form::Block(statements), "main", Some(_)) = (&mut body.form, name, returns.ty) {
            statements
                .push(Form::Return(Box::new(Form::Int(0, Some(Type::I32)).made_up())).made_up());
        }
        let is_overloaded =
            self.facts.overloaded.contains(name) && definition.parent() == Some(self.file[0]);
        self.scopes.end_routine(outer, parameters, returns.ty, body).is_overloaded = is_overloaded;
        Ok(())
    }

    fn parameter_name(&self, parameter: Parsed<'a>) -> &'a str {
        parameter.child_by_field_name("declarator").map_or("", |it| self.text(innermost(it)))
    }

    /// Declares the parameters of the routine that has been begun.
    pub(super) fn c_parameter_variables(
        &mut self,
        routine: usize,
        signature: Option<Parsed<'a>>,
    ) -> Reading<Vec<usize>> {
        let mut variables = Vec::new();
        for parameter in signature.map(|it| self.c_parameters(it)).unwrap_or_default() {
            let declared =
                self.c_declared(parameter, parameter.child_by_field_name("declarator"))?;
            let is_known = declared.ty.or(declared.element).is_some()
                || self.field_text(parameter, "type") == "auto";
            if !is_known || parameter.kind() != "parameter_declaration" {
                return self.span(parameter).outside("a parameter of this kind");
            }
            let variable = self.scopes.declare(
                self.parameter_name(parameter),
                self.span(parameter),
                declared.ty,
            );
            variables.push(variable);
            self.natures.extend(declared.nature.map(|nature| (variable, nature)));
            if let Some(element) = declared.element {
                let is_copied = declared.is_vector && !declared.is_reference;
                self.scopes.module.variables[variable].items =
                    Some(ListParameter { element, is_copied });
                // Its size is a pointer's, or a vector's.
                self.natures.insert(variable, Nature::Vector);
                continue;
            }
            let is_a_pointer = declared.ty == Some(Type::Text)
                && !declared.is_string
                && self.wanted.names.has_lists();
            if declared.is_reference || is_a_pointer {
                self.scopes.module.routines[routine].has_references = true;
                self.references.insert(variable, None);
            }
        }
        Ok(variables)
    }

    /// Notes what a variable is, beside its type.
    fn note_declared(&mut self, variable: usize, declared: &Declaration<'a>) -> Reading<()> {
        self.natures.extend(declared.nature.map(|nature| (variable, nature)));
        if let (Some(Nature::Buffer), Some(size)) = (declared.nature, declared.length) {
            let mut size = self.expression(size)?;
            if self.is_filled_from_one(variable) {
                size = less_one(size);
            }
            let is_fixed = |it: &Form| !matches!(it, Form::Variable(own) if self.scopes.module.variables[*own].routine.is_some());
            if size.may_have_effects() || size.has(&|it| !is_fixed(it)) {
                return size.span.outside("an array of `char` whose size may change");
            }
            self.capacities.insert(variable, size);
        }
        Ok(())
    }

    pub(super) fn c_locals(&mut self, declaration: Parsed<'a>) -> Reading<Form> {
        let (specifiers, mut assignments) = (self.c_specifiers(declaration)?, Vec::new());
        for declarator in fields(declaration, "declarator") {
            let declared = self.c_layers(specifiers, declaration, Some(declarator))?;
            let (name, span) = (self.text(innermost(declarator)), self.span(declarator));
            // The name is in scope in its own first value.
            let variable = self.scopes.declare(name, span, declared.ty);
            self.note_declared(variable, &declared)?;
            let value = self.first_value(&declared, declarator, declared.is_static)?;
            // C++ works such a value out on the first call, and keeps it.
            let varies = |value: &Ast| {
                value.has(&|form| matches!(form, Form::Variable(_) | Form::Apply(..)))
            };
            if declared.is_static && (!declared.is_constant || value.as_ref().is_some_and(varies)) {
                return self.span(declaration).outside("a static variable");
            }
            assignments.push(Form::Unset(variable).made_up());
            assignments.extend(value.map(|value| Form::set(variable, value).at(span)));
        }
        Ok(Form::Block(assignments))
    }

    /// Reads a variable outside the functions, the first time that it is needed.
    pub(super) fn c_global(&mut self, (declaration, declarator): Declared<'a>) -> Reading<usize> {
        let (name, span) = (self.text(innermost(declarator)), self.span(declarator));
        if let Some(variable) = self.scopes.global(name) {
            return Ok(variable);
        }
        self.require_known_macros(declarator)?;
        let outer = self.scopes.hide_locals();
        let declared = self.c_declared(declaration, Some(declarator))?;
        let value = self.first_value(&declared, declarator, true)?;
        self.scopes.restore(outer);
        let variable = self.scopes.declare_global(name, span, declared.ty);
        if self.wanted.function_only() && !declared.is_constant {
            self.natures.insert(variable, Nature::Changeable);
        } else {
            self.note_declared(variable, &declared)?;
        }
        self.scopes.set_up(variable, value, span);
        Ok(variable)
    }

    fn first_value(
        &mut self,
        declared: &Declaration<'a>,
        declarator: Parsed<'a>,
        is_zeroed: bool,
    ) -> Reading<Option<Ast>> {
        let (given, span) = (declarator.child_by_field_name("value"), self.span(declarator));
        let zero = |ty| match ty {
            Some(Type::Text) if declared.is_string => Some(Form::Text(String::new()).made_up()),
            Some(Type::Text) => None,
            _ => Some(Form::Int(0, Some(Type::I32)).made_up()),
        };
        let starts_unset = !is_zeroed && !declared.is_string;
        if declared.element.is_none() {
            return match (given, declared.nature) {
                (_, Some(Nature::Instance | Nature::Stream)) => {
                    self.cpp_object(declared, declarator).map(Some)
                }
                (_, Some(Nature::Buffer)) => Ok(None),
                (None, _) if starts_unset => Ok(None),
                (None, _) => Ok(zero(declared.ty)),
                (Some(value), _) => self.expression(value).map(Some),
            };
        }
        let length = declared.length.map(|length| self.expression(length)).transpose()?;
        let mut array = Array {
            element: declared.element,
            length,
            fill: zero(declared.element),
            items: Vec::new(),
        };
        if let Some(other) = given.filter(|it| declared.is_vector && !it.kind().ends_with("_list"))
        {
            return Ok(Some(
                Form::intrinsic(Intrinsic::CopyOfList, vec![self.expression(other)?]).at(span),
            ));
        }
        let mut values = given
            .map(parts)
            .unwrap_or_default()
            .into_iter()
            .map(|it| self.expression(it))
            .collect::<Reading<Vec<_>>>()?;
        match (given.map(|it| it.kind()), declared.is_vector, values.len()) {
            (Some("initializer_list"), ..) => array.items = values,
            (Some("argument_list"), true, 1 | 2) => {
                array.length = Some(values.remove(0));
                array.fill = values.pop().or(array.fill);
            }
            (None, ..) if starts_unset => array.fill = None,
            (None, ..) => {}
            _ => return span.outside("this way of filling an array"),
        }
        Ok(Some(Form::Array(Box::new(array)).at(span)))
    }
}
