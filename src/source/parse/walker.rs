//! The state of reading a tree-sitter parse, and what every language asks of it.

use std::collections::{HashMap, HashSet};

use tree_sitter::Tree;

use super::nodes::{Parsed, descendants, parts};
use super::rewritten::Rewritten;
use super::scopes::Scopes;
use super::wanted::Wanted;
use crate::model::{CompilerFacts, Syntax};
use crate::source::syntax::{Ast, Form, Operator, Reading, Span, Type};

/// A declaration, and the one of its declarators that gives some name.
pub(crate) type Declared<'a> = (Parsed<'a>, Parsed<'a>);

/// What a variable is, where that decides what is done with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// Of a class of the file.
    Instance,
    Stream,
    /// `std::string`, which is compared by its text.
    String,
    /// `std::vector`, whose bytes are not its items.
    Vector,
    /// An array of `char`, which is held as the text that is read into it.
    Buffer,
    /// Java's `Integer` and its like, which `==` compares by address.
    Boxed,
    Constant,
    /// A global that a function may not use, since something else may have changed it.
    Changeable,
}

/// Where a language departs from the statements and expressions that those like C share.
pub(crate) trait Dialect {
    /// A declaration's names stay in scope after it.
    fn statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        walker.nested(node, |walker| walker.statement_form(node, None))
    }

    /// A statement of a kind that is not shared.
    fn own_statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.unsupported(node)
    }

    /// An expression whose value is used.
    fn expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.expression_form(node)
    }

    /// An expression of a kind that is not shared.
    fn own_expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.unsupported(node)
    }

    /// An expression that is no assignment, and whose value is not used.
    fn effect<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        walker.expression(node)
    }

    fn assignment<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.assignment(node)
    }

    /// What is assigned to, without its brackets.
    fn target<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        walker.expression(node)
    }

    /// The target and the list of a loop over a list.
    fn each<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        walker.unsupported(node)
    }

    /// Declares the names that are in scope before their statements, and gives what sets them up.
    fn hoist<'a>(&self, _: &mut Walker<'a>, _statements: &[Parsed<'a>]) -> Vec<Ast> {
        Vec::new()
    }

    /// Whether a switch's subject has a case's value.
    fn case_test(&self, subject: Ast, value: Ast) -> Form {
        Form::binary(Operator::Equal, subject, value)
    }

    /// Whether a label is for `break` and `continue`, and not for `goto`.
    fn has_loop_labels(&self) -> bool {
        true
    }

    /// Whether the type of `?:` comes from both of its sides.
    fn has_typed_choices(&self) -> bool {
        true
    }
}

pub(crate) struct Walker<'a> {
    pub code: &'a Rewritten,
    pub syntax: Syntax,
    pub dialect: &'a dyn Dialect,
    pub facts: CompilerFacts,
    pub wanted: Wanted<'a>,
    pub scopes: Scopes,
    /// Every node of the file.
    pub file: Vec<Parsed<'a>>,
    /// What is declared outside the functions, and has yet to be read.
    pub globals: HashMap<&'a str, Declared<'a>>,
    pub aliases: HashMap<&'a str, Declared<'a>>,
    /// Other names that the file takes for itself, such as those of its classes.
    pub taken: HashSet<&'a str>,
    /// The library's names that are in scope, and from which byte on. `*` is all of them.
    pub opened: HashMap<&'a str, usize>,
    pub definitions: HashMap<&'a str, Vec<Parsed<'a>>>,
    /// The functions that something calls, with their numbers, and the numbers by their nodes.
    pub called: Vec<(usize, Parsed<'a>)>,
    /// How many of those have been read.
    read: usize,
    numbers: HashMap<usize, usize>,
    pub natures: HashMap<usize, Nature>,
    /// C++'s references: to an item, what each stands for; and nothing for one that is held as a copy.
    pub references: HashMap<usize, Option<Ast>>,
    /// The size of each [`Nature::Buffer`].
    pub capacities: HashMap<usize, Ast>,
    /// Whether a Java function uses nothing that setting up or making its class can change.
    pub is_self_contained: bool,
    /// An `auto` of C++, and whether there is a `vector<bool>`, whose items it would not copy.
    pub deduced: Option<Span>,
    pub has_packed_booleans: bool,
}

impl<'a> Walker<'a> {
    pub fn new(
        code: &'a Rewritten,
        tree: &'a Tree,
        syntax: Syntax,
        dialect: &'a dyn Dialect,
        wanted: Wanted<'a>,
    ) -> Self {
        Self {
            code,
            syntax,
            dialect,
            facts: CompilerFacts::default(),
            wanted,
            scopes: Scopes::default(),
            file: descendants(tree.root_node()),
            globals: HashMap::new(),
            aliases: HashMap::new(),
            taken: HashSet::new(),
            opened: HashMap::new(),
            definitions: HashMap::new(),
            called: Vec::new(),
            read: 0,
            references: HashMap::new(),
            capacities: HashMap::new(),
            numbers: HashMap::new(),
            natures: HashMap::new(),
            is_self_contained: false,
            deduced: None,
            has_packed_booleans: false,
        }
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

    pub fn field_text(&self, node: Parsed<'a>, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |field| self.text(field))
    }

    pub fn only_part(&self, node: Parsed<'a>) -> Reading<Parsed<'a>> {
        match parts(node)[..] {
            [only] => Ok(only),
            _ => self.unsupported(node),
        }
    }

    pub fn unsupported<T>(&self, node: Parsed<'_>) -> Reading<T> {
        self.span(node).outside(&match node.kind() {
            "call_expression" | "method_invocation" | "call" => "this call".to_owned(),
            "array_declarator" => "an array of this kind".to_owned(),
            kind => format!("this {}", kind.replace('_', " ")),
        })
    }

    pub fn nature(&self, node: Parsed<'a>) -> Option<Nature> {
        self.natures.get(&self.scopes.find(self.text(node))?).copied()
    }

    /// The one function of this name, which is read once its caller has been.
    pub fn routine_named(&mut self, name: &str, span: Span) -> Reading<usize> {
        let &[definition] = self.definitions.get(name).map_or(&[][..], Vec::as_slice) else {
            return span.outside("a call of a name that is not defined just once");
        };
        Ok(self.routine_of(definition))
    }

    pub fn routine_of(&mut self, definition: Parsed<'a>) -> usize {
        *self.numbers.entry(definition.id()).or_insert_with(|| {
            let number = self.scopes.new_routine(false);
            self.called.push((number, definition));
            number
        })
    }

    /// Reads every function that is called, and those that they call.
    pub fn read_called(
        &mut self,
        read: fn(&mut Self, usize, Parsed<'a>) -> Reading<()>,
    ) -> Reading<()> {
        while let Some(&(number, definition)) = self.called.get(self.read) {
            self.read += 1;
            read(self, number, definition)?;
        }
        Ok(())
    }

    /// Reads within a scope of its own, one level deeper.
    pub fn nested(
        &mut self,
        node: Parsed<'a>,
        read: impl FnOnce(&mut Self) -> Reading<Form>,
    ) -> Reading<Ast> {
        let (outer, span) = (self.scopes.position(), self.span(node));
        let form = self.scopes.descend(span).and_then(|()| read(self));
        self.scopes.restore(outer);
        Ok(form?.at(span))
    }

    /// Where names do not depend on the statements before, what is never run need not be understood.
    pub fn deferring(
        &mut self,
        node: Parsed<'a>,
        read: impl FnOnce(&mut Self) -> Reading<Form>,
    ) -> Ast {
        self.nested(node, read).unwrap_or_else(|refusal| Form::Refused(refusal).made_up())
    }

    /// A literal such as `'a'`, as a number of this type.
    pub fn character(&self, node: Parsed<'a>, ty: Type) -> Reading<Form> {
        let inside = self.text(node).strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
        match inside
            .map(
                |it| {
                    if it == r"\0" { Ok(Form::Text("\0".into())) } else { self.unescaped(it, node) }
                },
            )
            .transpose()?
        {
            Some(Form::Text(text)) if text.len() == 1 => {
                Ok(Form::Int(text.as_bytes()[0].into(), Some(ty)))
            }
            _ => self.span(node).outside("this literal"),
        }
    }

    /// The text between a literal's quotes, with the escapes that every language shares.
    pub fn unescaped(&self, inside: &str, node: Parsed<'a>) -> Reading<Form> {
        let (mut text, mut characters) = (String::new(), inside.chars());
        while let Some(character) = characters.next() {
            text.push(match character {
                '\\' => match characters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some('r') => '\r',
                    Some(quoted @ ('\\' | '"' | '\'')) => quoted,
                    _ => return self.span(node).outside("this escape"),
                },
                '\r' => return self.span(node).outside("this escape"),
                _ => character,
            });
        }
        Ok(Form::Text(text))
    }
}
