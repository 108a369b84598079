//! Rust's calls of functions, methods and macros.

use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprCall, ExprMethodCall, GenericArgument, Macro, Pat, Token};

use super::items::span_of;
use super::reader::{Reader, primitive, segments};
use crate::model::Player;
use crate::source::syntax::{Ast, Form, Intrinsic, Library, Operator, Reading, Span, Type};

fn method_named(name: &str) -> Option<Library> {
    match name {
        "isqrt" => Some(Library::Isqrt),
        "is_multiple_of" => Some(Library::IsMultipleOf),
        "div_ceil" => Some(Library::DivCeil),
        _ => Library::named(name),
    }
}

fn arithmetic(library: Library, name: Span, arguments: Vec<Ast>) -> Reading<Form> {
    library.require_operands(arguments.len(), name).map(|()| Form::Call(library, name, arguments))
}

impl Reader<'_> {
    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Reading<Form> {
        let (name, span) = (call.method.to_string(), span_of(&call.method));
        let receiver = self.expression(&call.receiver)?;
        if ["push", "push_str"].contains(&&*name) {
            self.require_local(&receiver)?;
        }
        let stated = match call.turbofish.as_ref().and_then(|it| it.args.first()) {
            Some(GenericArgument::Type(spelled)) => Some(self.stated(spelled)?),
            _ => None,
        };
        if let ("read_line" | "read_to_string", Some(Expr::Reference(buffer))) =
            (&*name, call.args.first())
        {
            let (buffer, read) = (
                self.expression(&buffer.expr)?,
                Form::method(receiver, &name, Vec::new()).at(span),
            );
            if !matches!(buffer.form, Form::Variable(_)) {
                return span.outside("reading into this");
            }
            let added = Form::Assign(Some(Operator::Add), Box::new([buffer, read])).at(span);
            return Ok(Form::Block(vec![
                added,
                Form::intrinsic(Intrinsic::UnknownOk, Vec::new()).made_up(),
            ]));
        }
        let mut arguments = Vec::new();
        for argument in &call.args {
            arguments.push(match argument {
                Expr::Lit(syn::ExprLit { lit: syn::Lit::Char(it), .. }) if name == "split" => {
                    Form::Text(it.value().to_string()).made_up()
                }
                _ => self.expression(argument)?,
            });
        }
        match (&*name, method_named(&name), stated) {
            ("max" | "min", _, None) if arguments.is_empty() => {
                Ok(Form::method(receiver, &name, arguments))
            }
            ("clear", _, None) if matches!(receiver.form, Form::Variable(_)) => {
                let emptied =
                    Form::Cast(Type::Text, Box::new(receiver.form.clone().made_up())).at(span);
                let empty =
                    Form::Block(vec![emptied, Form::Text(String::new()).made_up()]).made_up();
                Ok(Form::Block(vec![Form::assign(receiver, empty).at(span), Ast::default()]))
            }
            (_, Some(library), None) => {
                arithmetic(library, span, [vec![receiver], arguments].concat())
            }
            ("parse", _, Some(stated)) if stated.ty.is_some() => {
                Ok(Form::intrinsic_method(receiver, Intrinsic::ParseAs, vec![stated.witness]))
            }
            ("collect" | "sum", _, Some(stated)) if stated.ty.is_none() == (name == "collect") => {
                Ok(Form::choice(
                    Form::Bool(false).made_up(),
                    stated.witness,
                    Form::method(receiver, &name, arguments).at(span),
                ))
            }
            ("push_str", _, None) if matches!(receiver.form, Form::Variable(_)) => {
                Ok(Form::Assign(
                    Some(Operator::Add),
                    Box::new([receiver, arguments.pop().unwrap_or_default()]),
                ))
            }
            (_, _, None) => Ok(Form::method(receiver, &name, arguments)),
            _ => span.outside("this method"),
        }
    }

    pub(super) fn call(&mut self, call: &ExprCall, whole: Span) -> Reading<Form> {
        let (path, span) = (segments(&call.func).unwrap_or_default(), span_of(&call.func));
        let (joined, mut arguments) = (path.join("::"), self.all(&call.args)?);
        let own = joined
            .strip_prefix("Self::")
            .map_or(joined.clone(), |name| format!("{}::{name}", self.owner));
        if !joined.is_empty()
            && let Some(closure) = self.scopes.local(&joined)
        {
            return Ok(Form::Apply(Box::new(Form::Variable(closure).at(span)), arguments));
        }
        if self.items.functions.contains_key(&own) {
            return Ok(Form::Apply(Box::new(self.routine(&own, span)?.at(span)), arguments));
        }
        if !self.is_standard(&path) {
            return whole.outside("this call");
        }
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        match (path.strip_prefix(&["std"]).unwrap_or(&path), arguments.len()) {
            (["Player", "first_if"], 1) => {
                let winner = |player| Form::Winner(player).at(span);
                Ok(Form::choice(arguments.remove(0), winner(Player::First), winner(Player::Second)))
            }
            (["String", "new"], 0) => Ok(Form::Text(String::new())),
            (["String", "from"], 1) => Ok(Form::Cast(Type::Text, Box::new(arguments.remove(0)))),
            (["Vec", "new"], 0) => Ok(Form::list(Vec::new())),
            (["Ok"], 1) if matches!(arguments[0].form, Form::Nothing) => {
                Ok(Form::intrinsic(Intrinsic::UnknownOk, Vec::new()))
            }
            (["stdin"] | ["io", "stdin"], 0) => Ok(Form::intrinsic(Intrinsic::Stdin, arguments)),
            (["min"] | ["cmp", "min"], _) => arithmetic(Library::Min, span, arguments),
            (["max"] | ["cmp", "max"], _) => arithmetic(Library::Max, span, arguments),
            // A narrower type's `from` may have one choice, which settles the type of a literal.
            ([name, "from"], 1) => match primitive(name).filter(|&ty| ty.bits() > 32) {
                Some(ty) => Ok(Form::Cast(ty, Box::new(arguments.remove(0)))),
                None => whole.outside("this call"),
            },
            _ => whole.outside("this call"),
        }
    }

    pub(super) fn macro_call(&mut self, call: &Macro) -> Reading<Form> {
        let name = call.path.get_ident().map(ToString::to_string).unwrap_or_default();
        let (span, is_standard) = (span_of(call), self.is_standard(std::slice::from_ref(&name)));
        let listed = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let listed: Option<Vec<Expr>> = listed.ok().map(|all| all.into_iter().collect());
        let pair = |input: ParseStream| {
            Ok((input.parse::<Expr>()?, input.parse::<Token![;]>()?, input.parse::<Expr>()?))
        };
        let test = |input: ParseStream| {
            Ok((input.parse::<Expr>()?, input.parse::<Token![,]>()?, Pat::parse_multi(input)?))
        };
        match (&*name, listed.as_deref(), call.parse_body_with(pair), call.parse_body_with(test)) {
            _ if !is_standard => span.outside("this macro"),
            ("vec", Some(items), ..) => Ok(Form::list(self.all(items)?)),
            ("vec", _, Ok((item, _, length)), _) => self.repeated(&item, &length),
            ("matches", .., Ok((value, _, pattern))) => {
                let (value, outer) = (self.expression(&value)?, self.scopes.position());
                let test = self.matching(value, &pattern)?;
                self.scopes.restore(outer);
                Ok(test.form)
            }
            ("panic" | "unreachable", Some([] | [Expr::Lit(_)]), ..) => {
                Ok(Form::intrinsic(Intrinsic::Throw, Vec::new()))
            }
            ("assert", Some([test] | [test, Expr::Lit(_)]), ..) => {
                Ok(Form::intrinsic(Intrinsic::Assert, vec![self.expression(test)?]))
            }
            ("format" | "print" | "println", Some(arguments), ..) => {
                let mut pieces = self.formatted(arguments, span)?;
                if name == "println" {
                    pieces.push(Form::Text("\n".to_owned()).made_up());
                }
                let intrinsic =
                    if name == "format" { Intrinsic::JoinTexts } else { Intrinsic::Print };
                Ok(Form::intrinsic(intrinsic, pieces))
            }
            _ => span.outside("this macro"),
        }
    }

    /// The pieces of a format with `{}` and `{name}`.
    fn formatted(&mut self, arguments: &[Expr], span: Span) -> Reading<Vec<Ast>> {
        if let Some(named) = arguments.iter().find(|it| matches!(it, Expr::Assign(_))) {
            return span_of(named).outside("a named argument");
        }
        let mut values = self.all(arguments)?.into_iter();
        let format = match values.next().map(|first| first.form) {
            None => String::new(),
            Some(Form::Text(format)) => format,
            _ => return span.outside("this format"),
        };
        let (mut parts, text) =
            (format.split('{'), |text: &str| Form::Text(text.to_owned()).made_up());
        let mut pieces = vec![text(parts.next().unwrap_or_default())];
        for part in parts {
            let value = match part.split_once('}') {
                Some(("", rest)) => values.next().map(|value| (value, rest)),
                // A name is read after all the arguments.
                Some(_) if values.as_slice().iter().any(Ast::may_have_effects) => None,
                Some((name, rest)) => {
                    self.scopes.local(name).map(|it| (Form::Variable(it).made_up(), rest))
                }
                None => None,
            };
            let Some((value, rest)) = value else { return span.outside("this format") };
            pieces.extend([value, text(rest)]);
        }
        if values.next().is_some() || format.contains("}}") {
            span.outside("this format")
        } else {
            Ok(pieces)
        }
    }
}
