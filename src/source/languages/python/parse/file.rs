//! A Python file: its functions, classes and imports, and the scopes that they make.

use super::lines::require_plain_lines;
use crate::model::{Source, Syntax};
use crate::source::languages::python::library::KNOWN;
use crate::source::languages::python::semantics::Python;
use crate::source::parse::nodes::{self, Parsed, descendants_outside, fields, parts};
use crate::source::parse::rewritten::Rewritten;
use crate::source::parse::walker::Walker;
use crate::source::parse::wanted::{Defined, Wanted};
use crate::source::syntax::{Ast, Form, Module, Opaque, Reading};

const SCOPES: [&str; 3] = ["function_definition", "class_definition", "lambda"];
/// What binds a name, or makes a generator, in a way that is not followed.
const UNSETTLING: [&str; 6] =
    ["async", "await", "delete_statement", "named_expression", "type_alias_statement", "yield"];
/// Python gives other such names meanings of its own.
const DESCRIPTIONS: &str =
    "__all__ __author__ __copyright__ __date__ __email__ __license__ __version__";

/// Modules that solutions import and seldom use. Importing one changes nothing.
const HARMLESS: &str = "bisect collections copy decimal fractions functools heapq io itertools operator \
    random re string time typing";

pub(super) fn read(source: &Source, wanted: Wanted) -> Reading<Module> {
    let text: &str = &source.text;
    require_plain_lines(text)?;
    let mut code = Rewritten::unchanged(text);
    let tree = nodes::parse(&mut code, source, |_, _| Vec::new())?;
    let mut walker = Walker::new(&code, &tree, Syntax::Python, &Python, wanted);
    walker.require_aligned_blocks()?;
    // Python takes several spellings of such a name for one.
    if let Some(&name) =
        walker.file.iter().find(|it| it.kind() == "identifier" && !walker.text(**it).is_ascii())
    {
        return walker.span(name).outside("a name that is not ASCII");
    }
    let shared =
        walker.file.iter().filter(|it| it.kind() == "global_statement").flat_map(|&it| parts(it));
    for name in [shared.collect(), walker.python_bindings(tree.root_node())?].concat() {
        let text = walker.text(name);
        if text.len() > 4
            && text.starts_with("__")
            && text.ends_with("__")
            && !DESCRIPTIONS.split(' ').any(|it| it == text)
        {
            return walker.span(name).outside("an assignment to this name");
        }
        if walker.scopes.global(walker.text(name)).is_none() {
            walker.scopes.declare_global(walker.text(name), walker.span(name), None);
        }
    }
    walker.scopes.module.setup = vec![walker.python_block(tree.root_node())];
    if wanted.function_only() {
        walker.scopes.module.entry = Some(walker.python_entry()?);
    }
    Ok(walker.scopes.module)
}

/// The nodes of a scope. All of a function or a class but its body belongs to the scope around it.
fn own_nodes(body: Parsed<'_>) -> Vec<Parsed<'_>> {
    let (mut nodes, mut pending) = (Vec::new(), vec![body]);
    while let Some(node) = pending.pop() {
        nodes.push(node);
        let is_a_scope = SCOPES.contains(&node.kind());
        let inner = if is_a_scope { node.child_by_field_name("body") } else { None };
        let children: Vec<Parsed> = node.children(&mut node.walk()).collect();
        pending.extend(children.into_iter().rev().filter(|&child| Some(child) != inner));
    }
    nodes
}

/// The names in a target, without those that only say where an item is.
pub(super) fn bound(target: Parsed<'_>) -> Vec<Parsed<'_>> {
    let nodes = descendants_outside(target, &["subscript", "attribute"]);
    let is_place = matches!(target.kind(), "subscript" | "attribute");
    nodes.into_iter().filter(|it| it.kind() == "identifier" && !is_place).collect()
}

impl<'a> Walker<'a> {
    fn python_entry(&mut self) -> Reading<Ast> {
        let class_of = |function: Parsed<'a>| {
            function.parent()?.parent().filter(|it| it.kind() == "class_definition")
        };
        let functions: Vec<Parsed> =
            self.file.iter().copied().filter(|it| it.kind() == "function_definition").collect();
        let defined = functions.iter().map(|&function| {
            let all = function.child_by_field_name("parameters").map_or(0, |it| parts(it).len());
            let parameters = all.saturating_sub(class_of(function).is_some().into());
            Defined { name: self.field_text(function, "name").to_owned(), parameters }
        });
        let name = self.wanted.name_among(defined.collect())?;
        let function = functions
            .into_iter()
            .find(|&it| self.field_text(it, "name") == name)
            .unwrap_or(self.file[0]);
        let (class, own) = (class_of(function), self.field(function, "name")?);
        let Some(class) = class else { return self.python_expression(own) };
        let object =
            Form::Apply(Box::new(self.python_operand(class, "name")?), Vec::new()).made_up();
        Ok(Form::Member(Box::new(object), name).at(self.span(own)))
    }

    /// Every name that a function's or the file's own statements bind.
    fn python_bindings(&self, body: Parsed<'a>) -> Reading<Vec<Parsed<'a>>> {
        let mut names = Vec::new();
        for node in own_nodes(body) {
            match node.kind() {
                kind if UNSETTLING.contains(&kind) => return self.unsupported(node),
                "assignment" | "augmented_assignment" | "for_statement" => {
                    names.extend(bound(self.field(node, "left")?))
                }
                "function_definition" | "class_definition" => names.push(self.field(node, "name")?),
                "as_pattern" => names.extend(parts(node).pop().map(bound).unwrap_or_default()),
                "except_clause" => names.extend(fields(node, "alias").into_iter().flat_map(bound)),
                "case_pattern" => names.extend(bound(node)),
                "import_statement" | "import_from_statement" => {
                    let name =
                        |it: Parsed<'a>| it.child_by_field_name("alias").or(it.named_child(0));
                    names.extend(fields(node, "name").into_iter().filter_map(name));
                }
                _ => {}
            }
        }
        Ok(names)
    }

    /// A `def` or a `lambda`.
    pub(super) fn python_function(&mut self, function: Parsed<'a>) -> Reading<usize> {
        let own = function.child_by_field_name("parameters").map(parts).unwrap_or_default();
        let annotations = own.iter().flat_map(|&it| fields(it, "type"));
        for annotation in annotations.chain(fields(function, "return_type")) {
            self.require_inert_annotation(annotation)?;
        }
        let names = own
            .into_iter()
            .map(|it| if it.kind() == "typed_parameter" { parts(it)[0] } else { it });
        let names: Vec<Parsed> = names.collect();
        if let Some(&odd) = names.iter().find(|it| it.kind() != "identifier") {
            return self.unsupported(odd);
        }
        if self.text(function).starts_with("async")
            || function.child_by_field_name("type_parameters").is_some()
        {
            return self.unsupported(function);
        }
        let (body, number) = (self.field(function, "body")?, self.scopes.new_routine(true));
        let outer = self.scopes.begin_routine(number);
        let parameters = names
            .iter()
            .map(|&it| self.scopes.declare(self.text(it), self.span(it), None))
            .collect();
        let body = self.deferring(body, |this| {
            this.declare_python_locals(body)?;
            Ok(match function.kind() {
                "lambda" => Form::Return(Box::new(this.python_expression(body)?)),
                _ => this.python_block(body).form,
            })
        });
        self.scopes.end_routine(outer, parameters, None, body);
        Ok(number)
    }

    fn declare_python_locals(&mut self, body: Parsed<'a>) -> Reading<()> {
        let statements = descendants_outside(body, &SCOPES);
        let named_by =
            |kind| statements.iter().filter(move |it| it.kind() == kind).flat_map(|&it| parts(it));
        let outer: Vec<&str> = named_by("global_statement")
            .chain(named_by("nonlocal_statement"))
            .map(|it| self.text(it))
            .collect();
        for name in named_by("global_statement") {
            if let Some(global) = self.scopes.global(self.text(name)) {
                self.scopes.show(global);
            }
        }
        for name in self.python_bindings(body)? {
            let is_declared =
                self.scopes.local(self.text(name)).is_some_and(|it| self.scopes.is_own(it));
            if !is_declared && !outer.contains(&self.text(name)) {
                self.scopes.declare(self.text(name), self.span(name), None);
            }
        }
        Ok(())
    }

    pub(super) fn python_class(&mut self, class: Parsed<'a>) -> Reading<Form> {
        if self.scopes.is_in_routine()
            || !["", "()", "(object)"].contains(&self.field_text(class, "superclasses"))
        {
            return self.unsupported(class);
        }
        let mut methods = Vec::new();
        for member in parts(self.field(class, "body")?) {
            let name = self.field_text(member, "name");
            match member.kind() {
                "function_definition"
                    if !name.starts_with("__") && !self.text(member).contains("__") =>
                {
                    methods.insert(0, (name.to_owned(), self.python_function(member)?));
                }
                "expression_statement" if self.is_docstring(self.only_part(member)?) => {}
                _ => return self.span(member).outside("a class with more than plain methods"),
            }
        }
        Ok(Form::assign(self.python_operand(class, "name")?, Form::Class(methods).made_up()))
    }

    pub(super) fn python_import(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (from, is_at_top) =
            (self.field_text(node, "module_name"), node.parent() == Some(self.file[0]));
        if parts(node).iter().any(|it| it.kind() == "wildcard_import") {
            // What it brings in is known only for `math`, and only before any other name is bound.
            let is_first = |it: &Parsed| {
                it.start_byte() >= node.start_byte() || it.kind() == "import_statement"
            };
            if from != "math" || !is_at_top || !parts(self.file[0]).iter().all(is_first) {
                return self.unsupported(node);
            }
            self.opened.insert("math", node.end_byte());
        }
        let mut all = Vec::new();
        for item in fields(node, "name") {
            let name = item.child_by_field_name("name").unwrap_or(item);
            let module = if from.is_empty() { self.text(name) } else { from };
            let path = if from.is_empty() {
                module.to_owned()
            } else {
                format!("{from}.{}", self.text(name))
            };
            let imported = match module {
                "functools" | "operator" if KNOWN.split(' ').any(|it| it == path) => {
                    Form::Name(path)
                }
                _ if is_at_top && HARMLESS.split(' ').any(|it| it == module) => {
                    Form::Opaque(Opaque::OtherModule)
                }
                "math" | "os" | "sys" => Form::Name(path),
                _ => return self.span(item).outside("this module"),
            };
            let own = item.child_by_field_name("alias").map_or_else(|| self.only_part(name), Ok)?;
            let sides = [self.python_expression(own)?, imported.at(self.span(item))];
            all.push(Form::Assign(None, Box::new(sides)).made_up());
        }
        Ok(Form::Block(all))
    }
}
