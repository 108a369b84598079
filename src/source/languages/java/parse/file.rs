//! A Java file: its names, its methods and their declarations.

use crate::model::{Source, Syntax};
use crate::source::languages::java::semantics::{CHAR, Java};
use crate::source::parse::nodes::{self, Parsed, descendants, fields, parts};
use crate::source::parse::rewritten::Rewritten;
use crate::source::parse::walker::{Nature, Walker};
use crate::source::parse::wanted::{Defined, Wanted};
use crate::source::syntax::{Ast, Form, ListParameter, Module, Reading, Span, Type};

/// How HackerRank's templates skip a line end.
pub(super) const LINE_END: &str = r#""(\r\n|[\n\r\u2028\u2029\u0085])?""#;
/// The library's classes whose objects are followed.
const OBJECTS: &str = "BufferedReader BufferedWriter FileWriter InputStream InputStreamReader OutputStream OutputStreamWriter \
    PrintWriter Scanner StreamTokenizer StringBuilder StringTokenizer";

pub(super) const BOXES: [&str; 2] = ["Integer", "Long"];

pub(super) fn read(source: &Source, wanted: Wanted) -> Reading<Module> {
    let text: &str = &source.text;
    // Java reads `\u000a` as a line end even in a comment.
    let others = text.replace(LINE_END, &" ".repeat(LINE_END.len()));
    if let Some(start) = others.find("\\u").or(text.find('\r')) {
        return Span { start, end: start + 1 }
            .outside("a Unicode escape or a lone carriage return");
    }
    let mut code = Rewritten::unchanged(text);
    let tree = nodes::parse(&mut code, source, misread)?;
    let mut walker = Walker::new(&code, &tree, Syntax::Java, &Java, wanted);
    let defined = walker.note_java_names();
    let number = walker.routine_named(&wanted.name_among(defined)?, Span::default())?;
    walker.set_up_classes(walker.called[0].1)?;
    walker.read_called(Walker::java_function)?;
    let (entry, mut module) = (Form::Routine(number).made_up(), walker.scopes.module);
    if wanted.function_only() {
        return Ok(Module { entry: Some(entry), ..module });
    }
    module
        .setup
        .push(Form::Apply(Box::new(entry), vec![Form::Tuple(Vec::new()).made_up()]).made_up());
    Ok(module)
}

/// Only a primitive type can be cast from a value that starts with a sign.
fn misread<'t>(root: Parsed<'t>, text: &str) -> Vec<Parsed<'t>> {
    let casts = descendants(root).into_iter().filter(|node| node.kind() == "cast_expression");
    let has_a_sign = |cast: &Parsed| {
        cast.child_by_field_name("value")
            .is_some_and(|value| text[value.byte_range()].starts_with(['+', '-']))
    };
    let types = casts.filter(has_a_sign).filter_map(|cast| cast.child_by_field_name("type"));
    types.filter(|part| part.kind() == "type_identifier").collect()
}

impl<'a> Walker<'a> {
    fn note_java_names(&mut self) -> Vec<Defined> {
        let mut defined = Vec::new();
        for node in self.file.clone() {
            let name = self.field_text(node, "name");
            match node.kind() {
                "method_declaration" => {
                    let parameters =
                        node.child_by_field_name("parameters").map_or(0, |it| parts(it).len());
                    defined.push(Defined { name: name.to_owned(), parameters });
                    self.definitions.entry(name).or_default().push(node);
                }
                "import_declaration" => self.note_import(node),
                "field_declaration" | "constant_declaration" => {
                    for declarator in fields(node, "declarator") {
                        let name = self.field_text(declarator, "name");
                        // Two fields of one name are told apart by rules that are not followed.
                        if self.globals.insert(name, (node, declarator)).is_some() {
                            self.taken.insert(name);
                        }
                    }
                }
                kind if kind.ends_with("_declaration") || kind == "enum_constant" => {
                    _ = self.taken.insert(name)
                }
                _ => {}
            }
        }
        defined
    }

    fn note_import(&mut self, import: Parsed<'a>) {
        let path = self.text(import).trim_start_matches("import").trim_end_matches(';').trim();
        let (is_static, name) =
            (path.starts_with("static"), path.rsplit('.').next().unwrap_or("").trim());
        if path.replace(' ', "").starts_with("staticjava.lang.Math.") {
            self.opened.insert(name, 0);
        } else if is_static || (name != "*" && !path.starts_with("java.")) {
            self.taken.insert(name);
        }
    }

    fn java_function(&mut self, number: usize, method: Parsed<'a>) -> Reading<()> {
        for around in std::iter::successors(method.parent(), Parsed::parent) {
            if around.kind().ends_with("_body") {
                self.require_plain_class(around)?;
            }
        }
        let outer = self.scopes.begin_routine(number);
        let returns = if ["void", ""].contains(&self.field_text(method, "type")) {
            None
        } else {
            self.java_declared(method, method)?.0
        };
        let mut parameters = Vec::new();
        for parameter in parts(self.field(method, "parameters")?) {
            if parameter.kind() == "spread_parameter" && number == 0 && !self.wanted.function_only()
            {
                parameters.push(self.scopes.hidden_variable());
                continue;
            }
            parameters.push(self.java_parameter(parameter)?);
        }
        let body = self.statement(self.field(method, "body")?)?;
        self.scopes.end_routine(outer, parameters, returns, body);
        Ok(())
    }

    /// Declares a parameter, or the variable of a loop over a list.
    pub(super) fn java_parameter(&mut self, parameter: Parsed<'a>) -> Reading<usize> {
        let (ty, element) = self.java_declared(parameter, parameter)?;
        let variable =
            self.scopes.declare(self.field_text(parameter, "name"), self.span(parameter), ty);
        self.scopes.module.variables[variable].items =
            element.map(|element| ListParameter { element, is_copied: false });
        self.note_nature(variable, parameter);
        Ok(variable)
    }

    /// Its type, or else that of its items. `var` and objects have neither.
    pub(super) fn java_declared(
        &mut self,
        holder: Parsed<'a>,
        declarator: Parsed<'a>,
    ) -> Reading<(Option<Type>, Option<Type>)> {
        let spelled = self.field(holder, "type")?;
        let dimensions =
            [spelled, declarator].map(|it| self.field_text(it, "dimensions").matches('[').count());
        let element = spelled.child_by_field_name("element").unwrap_or(spelled);
        let name = self.text(spelled).rsplit('.').next().unwrap_or("");
        match dimensions[0] + dimensions[1] {
            0 if name == "var"
                || self.taken.contains(name)
                || OBJECTS.split(' ').any(|it| it == name) =>
            {
                Ok((None, None))
            }
            0 if let Some(item) = self.listed_type(spelled) => {
                Ok((None, Some(self.java_boxed_type(item)?)))
            }
            0 => Ok((Some(self.java_boxed_type(spelled)?), None)),
            1 => Ok((None, Some(self.java_type(element)?))),
            _ => self.span(declarator).outside("an array of arrays"),
        }
    }

    /// The `T` of a `List<T>` or an `ArrayList<T>`.
    fn listed_type(&self, spelled: Parsed<'a>) -> Option<Parsed<'a>> {
        let [class, arguments] = parts(spelled)[..] else { return None };
        let class = self.text(class).trim_start_matches("java.util.");
        let is_a_list = ["List", "ArrayList"].contains(&class) && !self.taken.contains(class);
        parts(arguments).pop().filter(|_| is_a_list)
    }

    /// A boxed number is held as a plain one, since none in the subset is `null`.
    fn java_boxed_type(&mut self, spelled: Parsed<'a>) -> Reading<Type> {
        match self.text(spelled) {
            name if self.taken.contains(name) => self.span(spelled).outside("this type"),
            "Integer" => Ok(Type::I32),
            "Long" => Ok(Type::I64),
            _ => self.java_type(spelled),
        }
    }

    pub(super) fn java_type(&mut self, spelled: Parsed<'a>) -> Reading<Type> {
        let ty = match self.text(spelled) {
            "boolean" => Type::Bool,
            "byte" => Type::signed(8),
            "short" => Type::signed(16),
            "char" if self.wanted.names.has_lists() => CHAR,
            "int" => Type::I32,
            "long" => Type::I64,
            "float" => Type::F32,
            "double" => Type::F64,
            "String" if !self.taken.contains("String") => Type::Text,
            _ => return self.span(spelled).outside("this type"),
        };
        Ok(self.scopes.spelled(self.span(spelled), ty))
    }

    pub(super) fn note_nature(&mut self, variable: usize, declaration: Parsed<'a>) {
        if self.taken.contains(self.field_text(declaration, "type")) {
            self.natures.insert(variable, Nature::Instance);
        } else if BOXES.contains(&self.field_text(declaration, "type")) {
            self.natures.insert(variable, Nature::Boxed);
        }
    }

    pub(super) fn java_locals(&mut self, declaration: Parsed<'a>) -> Reading<Form> {
        let mut assignments = Vec::new();
        for declarator in fields(declaration, "declarator") {
            let (ty, element) = self.java_declared(declaration, declarator)?;
            let span = self.span(declarator);
            let variable = self.scopes.declare(self.field_text(declarator, "name"), span, ty);
            self.note_nature(variable, declaration);
            let value = self.java_first_value(declarator, element)?;
            assignments.push(
                value.map_or(Form::Unset(variable), |value| Form::set(variable, value)).at(span),
            );
        }
        Ok(Form::Block(assignments))
    }

    pub(super) fn java_first_value(
        &mut self,
        declarator: Parsed<'a>,
        element: Option<Type>,
    ) -> Reading<Option<Ast>> {
        let read = |value: Parsed<'a>| match value.kind() {
            "array_initializer" => Ok(self.java_array(value, element)?.at(self.span(value))),
            _ => self.expression(value),
        };
        declarator.child_by_field_name("value").map(read).transpose()
    }
}

/// What a field or an item holds until it is given a value. A string's `null` is not followed.
pub(super) fn zero(ty: Type) -> Option<Ast> {
    match ty {
        Type::Text => None,
        Type::Bool => Some(Form::Bool(false).made_up()),
        _ => Some(Form::Int(0, Some(Type::I32)).made_up()),
    }
}
