//! The body of a Rust function.

use syn::{Block, Expr, ExprCall, ExprMethodCall, FnArg, ItemFn, Lit, Pat, ReturnType, Stmt, UnOp};

use super::rust_items::{Items, require_plain, span_of};
use super::scopes::{Scopes, player_named};
use crate::formula::syntax::{
    Form, Function, Library, Node, Operator, Prefix, Reading, Span, Type,
};
use crate::game::{Names, Player};

pub(super) struct Reader<'a> {
    text: &'a str,
    names: &'a Names,
    items: &'a Items<'a>,
    scopes: Scopes,
}

fn primitive(name: &str) -> Option<Type> {
    let bits = |digits: &str| match digits {
        "size" => Some(64),
        _ => digits.parse().ok().filter(|bits| [8, 16, 32, 64, 128].contains(bits)),
    };
    match name {
        "bool" => Some(Type::Bool),
        "f32" => Some(Type::F32),
        "f64" => Some(Type::F64),
        _ => match name.split_at_checked(1)? {
            ("i", digits) => bits(digits).map(Type::signed),
            ("u", digits) => bits(digits).map(Type::unsigned),
            _ => None,
        },
    }
}

fn method_named(name: &str) -> Option<Library> {
    match name {
        "isqrt" => Some(Library::Isqrt),
        "is_multiple_of" => Some(Library::IsMultipleOf),
        "div_ceil" => Some(Library::DivCeil),
        _ => Library::named(name),
    }
}

/// The segments of a path without generic arguments.
fn segments(expression: &Expr) -> Option<Vec<String>> {
    let Expr::Path(syn::ExprPath { qself: None, path, .. }) = expression else { return None };
    let plain = |one: &syn::PathSegment| one.arguments.is_none().then(|| one.ident.to_string());
    path.segments.iter().map(plain).collect()
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, names: &'a Names, items: &'a Items<'a>) -> Self {
        Self { text, names, items, scopes: Scopes::default() }
    }

    pub fn function(mut self, function: &ItemFn) -> Reading<Function> {
        let signature = &function.sig;
        let (ReturnType::Type(_, returns), None, None) =
            (&signature.output, signature.asyncness, signature.generics.lt_token)
        else {
            return span_of(signature).outside("a generic, async or void function");
        };
        let returns = self.type_of(returns)?;
        for parameter in &signature.inputs {
            let FnArg::Typed(typed) = parameter else { return span_of(parameter).outside("self") };
            let ty = self.type_of(&typed.ty)?;
            self.declare(&typed.pat, span_of(parameter), Some(ty))?;
        }
        let body = self.block(&function.block)?;
        Ok(self.scopes.finish(Some(returns), body))
    }

    fn type_of(&mut self, spelled: &syn::Type) -> Reading<Type> {
        let span = span_of(spelled);
        let name: String = span.of(self.text).split_whitespace().collect();
        let ty = match name.as_str() {
            _ if self.items.declared.contains(&name) => None,
            "Player" | "String" | "&str" | "&'staticstr" => Some(Type::Text),
            _ if self.items.imported.contains(&name) => None,
            _ => primitive(&name),
        };
        ty.map_or_else(|| span.outside("this type"), |ty| Ok(self.scopes.spelled(span, ty)))
    }

    fn declare(&mut self, pattern: &Pat, span: Span, ty: Option<Type>) -> Reading<usize> {
        let name = match pattern {
            Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) => {
                ident.to_string()
            }
            Pat::Wild(_) => String::new(),
            _ => return span_of(pattern).outside("this pattern"),
        };
        if name.starts_with("r#") {
            return span_of(pattern).outside("a raw name");
        }
        Ok(self.scopes.declare(&name, span, ty))
    }

    fn block(&mut self, block: &Block) -> Reading<Node> {
        let outer = self.scopes.visible();
        let (mut statements, mut value) = (Vec::new(), None);
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Local(local) => statements.extend(self.local(local)?),
                Stmt::Expr(last, None) if at + 1 == block.stmts.len() => {
                    value = Some(self.boxed(last)?);
                }
                Stmt::Expr(expression, _) => statements.push(self.expression(expression)?),
                Stmt::Macro(_) => return span_of(statement).outside("a macro"),
                Stmt::Item(_) => return span_of(statement).outside("an item inside a function"),
            }
        }
        self.scopes.restore(outer);
        Ok(Form::Block(statements, value).at(span_of(block)))
    }

    fn local(&mut self, local: &syn::Local) -> Reading<Option<Node>> {
        let span = span_of(local);
        let value = match &local.init {
            Some(init) if init.diverge.is_some() => return span.outside("`let … else`"),
            Some(init) => Some(self.boxed(&init.expr)?),
            None => None,
        };
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(self.type_of(&typed.ty)?)),
            pattern => (pattern, None),
        };
        let variable = self.declare(pattern, span, ty)?;
        Ok(value.map(|value| Form::Assign(variable, None, value).at(span)))
    }

    fn boxed(&mut self, expression: &Expr) -> Reading<Box<Node>> {
        self.expression(expression).map(Box::new)
    }

    fn expression(&mut self, expression: &Expr) -> Reading<Node> {
        let span = span_of(expression);
        self.scopes.descend(span)?;
        let read = match expression {
            Expr::Paren(inside) => self.expression(&inside.expr)?,
            _ => self.form(expression, span)?.at(span),
        };
        self.scopes.ascend();
        Ok(read)
    }

    fn form(&mut self, expression: &Expr, span: Span) -> Reading<Form> {
        Ok(match expression {
            Expr::Lit(literal) => literal_form(&literal.lit, span)?,
            Expr::Path(_) => self.path(&segments(expression).unwrap_or_default(), span)?,
            Expr::Unary(unary) => match unary.op {
                UnOp::Neg(_) => Form::Unary(Prefix::Minus, self.boxed(&unary.expr)?),
                UnOp::Not(_) => Form::Unary(Prefix::Not, self.boxed(&unary.expr)?),
                _ => return span.outside("a reference"),
            },
            Expr::Binary(binary) => self.binary(binary)?,
            Expr::Assign(assign) => self.assignment(&assign.left, None, &assign.right)?,
            Expr::Cast(cast) => Form::Cast(self.type_of(&cast.ty)?, self.boxed(&cast.expr)?),
            Expr::If(choice) => Form::If(
                self.boxed(&choice.cond)?,
                Box::new(self.block(&choice.then_branch)?),
                choice.else_branch.as_ref().map(|(_, other)| self.boxed(other)).transpose()?,
            ),
            Expr::Block(syn::ExprBlock { label: None, block, .. }) => self.block(block)?.form,
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                Form::Return(self.boxed(value)?)
            }
            Expr::MethodCall(call) => self.method_call(call)?,
            Expr::Call(call) => self.call(call, span)?,
            Expr::While(_) | Expr::Loop(_) | Expr::ForLoop(_) => return span.outside("a loop"),
            Expr::Match(_) => return span.outside("a match"),
            Expr::Macro(_) => return span.outside("a macro"),
            Expr::Array(_) | Expr::Index(_) | Expr::Repeat(_) => return span.outside("an array"),
            _ => return span.outside("this expression"),
        })
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Reading<Form> {
        let span = span_of(&binary.op);
        let symbol = span.of(self.text);
        if let Some(operator) = Operator::spelled(symbol) {
            let operands = [self.expression(&binary.left)?, self.expression(&binary.right)?];
            return Ok(Form::Binary(operator, span, Box::new(operands)));
        }
        match symbol.strip_suffix('=').and_then(Operator::spelled) {
            None => span.outside("this operator"),
            compound => self.assignment(&binary.left, compound, &binary.right),
        }
    }

    fn assignment(&mut self, to: &Expr, operator: Option<Operator>, value: &Expr) -> Reading<Form> {
        match segments(to).and_then(|path| self.scopes.local(&path.join("::"))) {
            Some(variable) => Ok(Form::Assign(variable, operator, self.boxed(value)?)),
            None => span_of(to).outside("an assignment to anything but a local variable"),
        }
    }

    fn path(&mut self, path: &[String], span: Span) -> Reading<Form> {
        let name = path.join("::");
        if let Some(variable) = self.scopes.find(&name) {
            return Ok(Form::Variable(variable));
        }
        if let Some(constant) = self.items.constants.get(&name) {
            require_plain(&constant.attrs)?;
            let locals = self.scopes.hide_locals();
            let (ty, value) = (self.type_of(&constant.ty)?, self.expression(&constant.expr)?);
            self.scopes.restore(locals);
            return Ok(Form::Variable(self.scopes.define_constant(&name, Some(ty), value)));
        }
        let winner = match path {
            _ if self.is_own(path) => None,
            [.., owner, last] if owner == "Player" && last == "First" => Some(Player::First),
            [.., owner, last] if owner == "Player" && last == "Second" => Some(Player::Second),
            _ => path.last().and_then(|last| player_named(last, self.names)),
        };
        let unknown = || span.refuse("not a local variable, a constant of this file or a verdict");
        winner.map_or_else(unknown, |winner| Ok(Form::Winner(winner)))
    }

    /// Whether the file gives some part of this path a meaning of its own.
    fn is_own(&self, path: &[String]) -> bool {
        path.iter().any(|segment| self.items.declared.contains(segment))
    }

    fn arguments<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Reading<Vec<Node>> {
        all.into_iter().map(|argument| self.expression(argument)).collect()
    }

    fn method_call(&mut self, call: &ExprMethodCall) -> Reading<Form> {
        let (name, span) = (call.method.to_string(), span_of(&call.method));
        let arguments = self.arguments(std::iter::once(&*call.receiver).chain(&call.args))?;
        match (name.as_str(), method_named(&name)) {
            (_, Some(library)) => library.call(span, arguments),
            ("to_string" | "to_owned" | "into", _) => converted(Type::Text, arguments, span),
            _ => span.outside("this method"),
        }
    }

    fn call(&mut self, call: &ExprCall, whole: Span) -> Reading<Form> {
        let (path, span) = (segments(&call.func).unwrap_or_default(), span_of(&call.func));
        let is_foreign = |name: &String| self.items.imported.contains(name) && name != "Player";
        if self.is_own(&path)
            || path.iter().any(is_foreign)
            || self.scopes.local(&path.join("::")).is_some()
        {
            return whole.outside("this call");
        }
        let mut arguments = self.arguments(&call.args)?;
        match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["Player", "first_if"] if arguments.len() == 1 => {
                let winner = |player| Box::new(Form::Winner(player).at(span));
                let condition = Box::new(arguments.remove(0));
                Ok(Form::If(condition, winner(Player::First), Some(winner(Player::Second))))
            }
            ["String", "from"] => converted(Type::Text, arguments, span),
            // A narrower type's `from` has one choice, which settles the type of a literal.
            [name, "from"] => match primitive(name).filter(|&ty| ty.bits() > 32) {
                Some(ty) => converted(ty, arguments, span),
                None => whole.outside("this call"),
            },
            ["min"] | ["cmp", "min"] | ["std", "cmp", "min"] => Library::Min.call(span, arguments),
            ["max"] | ["cmp", "max"] | ["std", "cmp", "max"] => Library::Max.call(span, arguments),
            _ => whole.outside("this call"),
        }
    }
}

fn converted(ty: Type, arguments: Vec<Node>, name: Span) -> Reading<Form> {
    match <[Node; 1]>::try_from(arguments) {
        Ok([only]) => Ok(Form::Cast(ty, Box::new(only))),
        Err(_) => name.outside("this call"),
    }
}

fn literal_form(literal: &Lit, span: Span) -> Reading<Form> {
    let ty = primitive(literal.suffix());
    let is_float = ty.is_some_and(Type::is_float);
    let form = match literal {
        _ if ty.is_none() && !literal.suffix().is_empty() => None,
        Lit::Int(int) if is_float => Some(Form::Float(int.base10_digits().to_owned(), ty)),
        Lit::Int(int) if ty != Some(Type::Bool) => {
            int.base10_parse().ok().map(|n| Form::Int(n, ty))
        }
        Lit::Float(float) if is_float || ty.is_none() => {
            Some(Form::Float(float.base10_digits().to_owned(), ty))
        }
        Lit::Bool(truth) => Some(Form::Bool(truth.value)),
        Lit::Str(text) => Some(Form::Text(text.value())),
        _ => None,
    };
    form.map_or_else(|| span.outside("this literal"), Ok)
}
