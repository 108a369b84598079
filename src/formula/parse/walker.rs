//! The statements and expressions that C, C++ and Java share, as tree-sitter gives them.

use std::collections::{HashMap, HashSet};

use tree_sitter::{Language, Parser, Tree};

use super::rewritten::Rewritten;
use super::scopes::{Scopes, player_named};
use crate::formula::syntax::{Form, Node, Operator, Prefix, Reading, Refusal, Span, Type};
use crate::game::{Names, Syntax};

pub(super) type Parsed<'a> = tree_sitter::Node<'a>;

/// Each round of repair can uncover the same mistake one level further in.
const MAX_REPAIRS: usize = 16;

/// Parses a text in which `misread` finds nothing.
///
/// Without a table of names, a grammar takes `(n) - 1` for a cast and `a < b || c > (d)` for a
/// template. `misread` gives the part to put in brackets, which leaves one reading.
pub(super) fn parse(
    code: &mut Rewritten,
    language: &Language,
    misread: impl for<'t> Fn(Parsed<'t>, &str) -> Vec<Parsed<'t>>,
) -> Reading<Tree> {
    let mut parser = Parser::new();
    parser.set_language(language).expect("the grammar matches the parser");
    for _ in 0..MAX_REPAIRS {
        let tree = parser.parse(&code.text, None).expect("parsing is never cancelled");
        let parts = misread(tree.root_node(), &code.text);
        let brackets = |part: &Parsed| [(part.start_byte(), "("), (part.end_byte(), ")")];
        let mut insertions: Vec<_> = parts.iter().flat_map(brackets).collect();
        if insertions.is_empty() {
            return require_no_error(&tree, code).map(|()| tree);
        }
        insertions.sort_unstable();
        for (at, bracket) in insertions.into_iter().rev() {
            code.insert(at, bracket);
        }
    }
    Err(Refusal::of_all("too many brackets can be read in two ways"))
}

fn require_no_error(tree: &Tree, code: &Rewritten) -> Reading<()> {
    if !tree.root_node().has_error() {
        return Ok(());
    }
    let nodes = descendants(tree.root_node());
    let faulty = nodes.iter().find(|node| node.is_error() || node.is_missing());
    let faulty = faulty.unwrap_or(&nodes[0]);
    code.span(faulty.byte_range()).refuse(match faulty.kind() {
        _ if !faulty.is_missing() => "a syntax error".to_owned(),
        _ if faulty.is_named() => "a syntax error: an operand is missing".to_owned(),
        symbol => format!("a syntax error: `{symbol}` is missing"),
    })
}

/// A node and all below it, in the order of the text.
pub(super) fn descendants(root: Parsed<'_>) -> Vec<Parsed<'_>> {
    let (mut cursor, mut nodes) = (root.walk(), Vec::new());
    loop {
        nodes.push(cursor.node());
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return nodes;
                }
            }
        }
    }
}

/// The named children, without comments.
pub(super) fn parts(node: Parsed<'_>) -> Vec<Parsed<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub(super) fn fields<'a>(node: Parsed<'a>, name: &str) -> Vec<Parsed<'a>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

/// A declaration, and the one of its declarators that gives some name.
pub(super) type Declared<'a> = (Parsed<'a>, Parsed<'a>);

pub(super) struct Walker<'a> {
    pub code: &'a Rewritten,
    pub syntax: Syntax,
    pub names: &'a Names,
    pub scopes: Scopes,
    /// Every node of the file.
    pub file: Vec<Parsed<'a>>,
    /// The variables outside the function that it can see.
    pub globals: HashMap<&'a str, Declared<'a>>,
    pub aliases: HashMap<&'a str, Declared<'a>>,
    pub classes: HashSet<&'a str>,
    /// The calls that are known to reach the library, since finding that out reads the whole file.
    pub library_calls: HashSet<(&'a str, &'a str)>,
}

impl<'a> Walker<'a> {
    pub fn new(code: &'a Rewritten, tree: &'a Tree, syntax: Syntax, names: &'a Names) -> Self {
        let file = descendants(tree.root_node());
        let (scopes, globals, aliases, classes, library_calls) = Default::default();
        Self { code, syntax, names, scopes, file, globals, aliases, classes, library_calls }
    }

    pub fn text(&self, node: Parsed<'_>) -> &'a str {
        &self.code.text[node.byte_range()]
    }

    pub fn span(&self, node: Parsed<'_>) -> Span {
        self.code.span(node.byte_range())
    }

    pub fn field(&self, node: Parsed<'a>, name: &str) -> Reading<Parsed<'a>> {
        node.child_by_field_name(name).map_or_else(|| self.unsupported(node), Ok)
    }

    pub fn only_part(&self, node: Parsed<'a>) -> Reading<Parsed<'a>> {
        match parts(node)[..] {
            [only] => Ok(only),
            _ => self.unsupported(node),
        }
    }

    pub fn unsupported<T>(&self, node: Parsed<'_>) -> Reading<T> {
        self.span(node).outside(&match node.kind() {
            "while_statement" | "do_statement" | "for_statement" => "a loop".to_owned(),
            "for_range_loop" | "enhanced_for_statement" => "a loop".to_owned(),
            "call_expression" | "method_invocation" => "this call".to_owned(),
            "subscript_expression" | "array_access" | "array_declarator" => "an array".to_owned(),
            "assignment_expression" | "update_expression" => "an inner assignment".to_owned(),
            "switch_statement" | "switch_expression" => "a switch".to_owned(),
            kind => format!("this {}", kind.replace('_', " ")),
        })
    }

    pub fn statement(&mut self, node: Parsed<'a>) -> Reading<Node> {
        let span = self.span(node);
        self.scopes.descend(span)?;
        let form = match node.kind() {
            "compound_statement" | "block" => {
                let outer = self.scopes.visible();
                let statements = parts(node).into_iter().map(|part| self.statement(part));
                let statements = statements.collect::<Reading<_>>()?;
                self.scopes.restore(outer);
                Form::Block(statements, None)
            }
            "if_statement" => self.branches(node)?,
            "else_clause" => self.statement(self.only_part(node)?)?.form,
            "return_statement" => Form::Return(self.boxed(self.only_part(node)?)?),
            ";" | "expression_statement" if parts(node).is_empty() => Form::Block(Vec::new(), None),
            "expression_statement" => self.assignment(self.only_part(node)?)?,
            "declaration" => self.c_locals(node)?,
            "local_variable_declaration" => self.java_locals(node)?,
            _ => return self.unsupported(node),
        };
        self.scopes.ascend();
        Ok(form.at(span))
    }

    fn branches(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let condition = self.boxed(self.only_part(self.field(node, "condition")?)?)?;
        let then = self.field(node, "consequence")?;
        let mut branch = |node| {
            // In C++ a branch may be a bare declaration, whose name ends with it.
            let outer = self.scopes.visible();
            let branch = self.statement(node).map(Box::new);
            self.scopes.restore(outer);
            branch
        };
        let then = branch(then)?;
        let otherwise = node.child_by_field_name("alternative").map(branch).transpose()?;
        Ok(Form::If(condition, then, otherwise))
    }

    fn assignment(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (target, operator, value) = match node.kind() {
            "assignment_expression" => {
                let symbol = self.text(self.field(node, "operator")?);
                let operator = symbol.strip_suffix('=').and_then(Operator::spelled);
                if operator.is_none() && symbol != "=" {
                    return self.unsupported(node);
                }
                (self.field(node, "left")?, operator, self.boxed(self.field(node, "right")?)?)
            }
            "update_expression" => {
                let counts_up = node.children(&mut node.walk()).any(|child| child.kind() == "++");
                let operator = if counts_up { Operator::Add } else { Operator::Subtract };
                let one = Form::Int(1, Some(Type::I32)).at(self.span(node));
                (self.only_part(node)?, Some(operator), Box::new(one))
            }
            "call_expression" | "method_invocation" => return self.unsupported(node),
            _ => return self.span(node).outside("a statement that neither assigns nor returns"),
        };
        match self.scopes.local(self.text(target)) {
            Some(variable) => Ok(Form::Assign(variable, operator, value)),
            None => self.span(node).outside("an assignment to anything but a local variable"),
        }
    }

    pub fn boxed(&mut self, node: Parsed<'a>) -> Reading<Box<Node>> {
        self.expression(node).map(Box::new)
    }

    pub fn arguments(&mut self, call: Parsed<'a>) -> Reading<Vec<Node>> {
        let arguments = parts(self.field(call, "arguments")?);
        arguments.into_iter().map(|argument| self.expression(argument)).collect()
    }

    pub fn expression(&mut self, node: Parsed<'a>) -> Reading<Node> {
        let span = self.span(node);
        self.scopes.descend(span)?;
        let read = match node.kind() {
            "parenthesized_expression" => self.expression(self.only_part(node)?)?,
            _ => self.form(node)?.at(span),
        };
        self.scopes.ascend();
        Ok(read)
    }

    fn form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        Ok(match node.kind() {
            "identifier" => self.name(node)?,
            // The grammar also takes `TRUE`, which no language defines.
            "true" | "false" if self.text(node) == node.kind() => Form::Bool(node.kind() == "true"),
            "string_literal" => {
                let inside = self.text(node).strip_prefix('"').and_then(|s| s.strip_suffix('"'));
                match inside.filter(|inside| !inside.contains(['\\', '"'])) {
                    Some(inside) => Form::Text(inside.to_owned()),
                    None => return self.span(node).outside("a string with an escape or a prefix"),
                }
            }
            "unary_expression" => {
                let operator = match self.text(self.field(node, "operator")?) {
                    "+" => Prefix::Plus,
                    "-" => Prefix::Minus,
                    "!" | "not" => Prefix::Not,
                    _ => Prefix::Complement,
                };
                Form::Unary(operator, self.boxed(self.only_part(node)?)?)
            }
            "binary_expression" => {
                let symbol = self.field(node, "operator")?;
                let Some(operator) = Operator::spelled(self.text(symbol)) else {
                    return self.span(symbol).outside("this operator");
                };
                let left = self.expression(self.field(node, "left")?)?;
                let right = self.expression(self.field(node, "right")?)?;
                Form::Binary(operator, self.span(symbol), Box::new([left, right]))
            }
            "conditional_expression" | "ternary_expression" => Form::If(
                self.boxed(self.field(node, "condition")?)?,
                self.boxed(self.field(node, "consequence")?)?,
                Some(self.boxed(self.field(node, "alternative")?)?),
            ),
            _ if self.syntax == Syntax::Java => self.java_form(node)?,
            _ => self.c_form(node)?,
        })
    }

    fn name(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (name, span) = (self.text(node), self.span(node));
        if let Some(variable) = self.scopes.find(name) {
            return Ok(Form::Variable(variable));
        }
        let Some(&declared) = self.globals.get(name) else {
            return match player_named(name, self.names) {
                Some(winner) if self.syntax == Syntax::Bare => Ok(Form::Winner(winner)),
                _ if self.syntax == Syntax::Bare => {
                    let known = self.names.parameters.join(", ");
                    span.refuse(format!("an unknown name (the known ones are {known})"))
                }
                _ => span.refuse("not a local variable, nor a constant of this file"),
            };
        };
        let locals = self.scopes.hide_locals();
        let constant = match self.syntax {
            Syntax::Java => self.java_constant(declared)?,
            _ => self.c_constant(declared)?,
        };
        self.scopes.restore(locals);
        let Some((ty, value)) = constant else {
            return span.outside("a global variable that can change");
        };
        Ok(Form::Variable(self.scopes.define_constant(name, ty, value)))
    }
}
