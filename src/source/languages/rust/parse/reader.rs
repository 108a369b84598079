//! The functions of a Rust file, and the types and names in them.

use syn::{Expr, FnArg, GenericArgument, Lit, PathArguments, ReturnType};

use super::items::{self, Definition, Items, require_plain, span_of};
use crate::model::{Names, Player};
use crate::source::parse::scopes::{Scopes, player_named};
use crate::source::parse::wanted::{Defined, Wanted};
use crate::source::syntax::{Ast, Form, Module, Prefix, Reading, Span, Type};

pub(super) fn read(text: &str, wanted: Wanted) -> Reading<Module> {
    items::read(text, |items| {
        let own_name = |path: &str| path.rsplit("::").next().unwrap_or_default().to_owned();
        let mut all: Vec<_> = items
            .functions
            .iter()
            .flat_map(|(path, all)| all.iter().map(move |it| (path, it)))
            .collect();
        all.sort_by_key(|(_, function)| span_of(&function.signature.ident).start);
        let defined = all.iter().map(|(path, it)| Defined {
            name: own_name(path),
            parameters: it.signature.inputs.len(),
        });
        let name = wanted.name_among(defined.collect())?;
        let path = all
            .iter()
            .map(|(path, _)| *path)
            .find(|path| wanted.function_only() && own_name(path) == name);
        let (scopes, called, owner) = Default::default();
        let mut reader = Reader { text, names: wanted.names, items, scopes, called, owner };
        let entry = reader.routine(path.unwrap_or(&name), Span::default())?.made_up();
        let mut read = 0;
        while let Some((path, number)) = reader.called.get(read).cloned() {
            reader.owner = path.rsplit_once("::").map_or("", |(owner, _)| owner).to_owned();
            reader.function(number, items.functions[&path][0])?;
            read += 1;
        }
        let mut module = reader.scopes.module;
        if wanted.function_only() {
            return Ok(Module { entry: Some(entry), ..module });
        }
        let ended = Form::Apply(Box::new(entry), Vec::new()).made_up();
        let may_fail = module.routines[0].has_value;
        module.setup.push(if may_fail {
            Form::method(ended, "unwrap", Vec::new()).made_up()
        } else {
            ended
        });
        Ok(module)
    })
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    names: &'a Names,
    pub items: &'a Items<'a>,
    pub scopes: Scopes,
    /// The paths and numbers of the functions that something calls.
    called: Vec<(String, usize)>,
    /// What `Self` is.
    pub owner: String,
}

/// A type as it is spelled out.
pub(super) struct Stated {
    /// Where it is a scalar.
    pub ty: Option<Type>,
    /// A value of it that is never worked out, and tells the inference what the type is made of.
    pub witness: Ast,
}

/// Code that is never run, and is there for its types.
pub(super) fn unreached(form: Form) -> Ast {
    Form::when(Form::Bool(false).made_up(), vec![form.made_up(), Ast::default()]).made_up()
}

pub(super) fn primitive(name: &str) -> Option<Type> {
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

/// The segments of a path without generic arguments.
pub(super) fn segments(expression: &Expr) -> Option<Vec<String>> {
    let Expr::Path(syn::ExprPath { qself: None, path, .. }) = expression else { return None };
    if path.segments.iter().any(|segment| !segment.arguments.is_none()) {
        return None;
    }
    Some(path.segments.iter().map(|segment| segment.ident.to_string()).collect())
}

impl Reader<'_> {
    pub fn routine(&mut self, path: &str, span: Span) -> Reading<Form> {
        if self.items.functions.get(path).is_none_or(|all| all.len() != 1) {
            return span.outside("a call of a name that is not defined just once");
        }
        if let Some(&(_, number)) = self.called.iter().find(|(own, _)| own == path) {
            return Ok(Form::Routine(number));
        }
        let number = self.scopes.new_routine(false);
        self.called.push((path.to_owned(), number));
        Ok(Form::Routine(number))
    }

    fn function(&mut self, number: usize, function: Definition) -> Reading<()> {
        self.items.require_no_attribute(function)?;
        let signature = function.signature;
        if signature.asyncness.is_some() || signature.generics.lt_token.is_some() {
            return span_of(signature).outside("a generic or async function");
        }
        let outer = self.scopes.begin_routine(number);
        let returns = match &signature.output {
            ReturnType::Type(_, spelled) => Some(self.stated(spelled)?),
            ReturnType::Default => None,
        };
        let (mut parameters, mut all) = (Vec::new(), Vec::new());
        for parameter in &signature.inputs {
            let FnArg::Typed(typed) = parameter else { return span_of(parameter).outside("self") };
            let stated = self.stated(&typed.ty)?;
            parameters.push(self.parameter(
                &typed.pat,
                Some(stated),
                span_of(parameter),
                &mut all,
            )?);
        }
        let (has_value, ty) = (returns.is_some(), returns.as_ref().and_then(|it| it.ty));
        all.extend(returns.map(|it| unreached(Form::Return(Box::new(it.witness)))));
        all.push(self.block(function.body)?);
        let body = Form::Block(all).at(span_of(function.body));
        self.scopes.end_routine(outer, parameters, ty, body).has_value = has_value;
        Ok(())
    }

    pub fn stated(&mut self, spelled: &syn::Type) -> Reading<Stated> {
        let span = span_of(spelled);
        self.scopes.descend(span)?;
        let name: String = span.of(self.text).split_whitespace().collect();
        let scalar = match name.as_str() {
            _ if self.items.declared.contains(&name) => None,
            "Player" | "String" | "str" => Some(Type::Text),
            _ if self.items.imported.contains(&name) => None,
            "char" if self.names.has_lists() => Some(Type::ASCII),
            _ => primitive(&name),
        };
        let holding = |item: Stated| Form::list(vec![item.witness]);
        let mut ty = scalar.map(|ty| self.scopes.spelled(span, ty));
        let witness = match (ty, spelled) {
            (Some(Type::Text), _) => Form::Text(String::new()),
            (Some(Type::Bool), _) => Form::Bool(false),
            (Some(float @ (Type::F32 | Type::F64)), _) => Form::Float("0".to_owned(), Some(float)),
            (Some(integer), _) => Form::Int(0, Some(integer)),
            (_, syn::Type::Infer(_)) => Form::Nothing,
            (_, syn::Type::Reference(shared)) if shared.mutability.is_none() => {
                let inner = self.stated(&shared.elem)?;
                ty = inner.ty;
                inner.witness.form
            }
            (_, syn::Type::Array(array)) => holding(self.stated(&array.elem)?),
            (_, syn::Type::Slice(slice)) => holding(self.stated(&slice.elem)?),
            (_, syn::Type::Tuple(tuple)) => Form::Tuple(
                tuple
                    .elems
                    .iter()
                    .map(|it| Ok(self.stated(it)?.witness))
                    .collect::<Reading<_>>()?,
            ),
            _ => match self.first_argument(spelled) {
                Some(item) => holding(self.stated(item)?),
                None => return span.outside("this type"),
            },
        };
        self.scopes.ascend();
        Ok(Stated { ty, witness: witness.made_up() })
    }

    /// The `T` of a `Vec<T>`, an `Option<T>` or a `Result<T, E>`.
    fn first_argument<'t>(&self, spelled: &'t syn::Type) -> Option<&'t syn::Type> {
        let syn::Type::Path(path) = spelled else { return None };
        let last = path.path.segments.last()?;
        let name = last.ident.to_string();
        let is_known = ["Vec", "Option", "Result"].contains(&&*name) && self.is_standard(&[name]);
        match &last.arguments {
            PathArguments::AngleBracketed(list) if is_known => match list.args.first()? {
                GenericArgument::Type(item) => Some(item),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn path(&mut self, path: &[String], span: Span) -> Reading<Form> {
        let name = path.join("::");
        if let Some(variable) = self.scopes.find(&name) {
            return Ok(Form::Variable(variable));
        }
        if let Some(constant) = self.items.constants.get(&name) {
            require_plain(&constant.attrs)?;
            let outer = self.scopes.hide_locals();
            let (stated, value) = (self.stated(&constant.ty)?, self.expression(&constant.expr)?);
            self.scopes.restore(outer);
            let variable = self.scopes.declare_global(&name, span, stated.ty);
            let whole = value.span;
            self.scopes.module.setup.extend([
                unreached(Form::set(variable, stated.witness)),
                Form::set(variable, value).at(whole),
            ]);
            return Ok(Form::Variable(variable));
        }
        let limits = path
            .first()
            .and_then(|it| primitive(it))
            .filter(|ty| ty.is_int() && self.is_standard(path));
        let winner = match (path, limits) {
            _ if self.is_own(path) => None,
            ([_, end], Some(ty)) if end == "MAX" => return Ok(Form::Int(ty.max(), Some(ty))),
            ([_, end], Some(ty)) if end == "MIN" => {
                return Ok(Form::Unary(
                    Prefix::Minus,
                    Box::new(Form::Int(ty.min().unsigned_abs(), Some(ty)).made_up()),
                ));
            }
            ([.., owner, last], _) if owner == "Player" && last == "First" => Some(Player::First),
            ([.., owner, last], _) if owner == "Player" && last == "Second" => Some(Player::Second),
            ([.., last], _) if self.is_from_the_harness(path) => player_named(last, self.names),
            _ => None,
        };
        let unknown = || span.refuse("not a local variable, a constant of this file or a verdict");
        winner.map_or_else(unknown, |winner| Ok(Form::Winner(winner)))
    }

    /// Whether a path may lead to a verdict's name, and not to some constant of a type.
    fn is_from_the_harness(&self, path: &[String]) -> bool {
        match path {
            [name] => !self.items.standard.contains(name),
            [root, ..] => {
                ["super", "crate", "whowins"].contains(&&**root)
                    || self.items.imported.contains(root)
            }
            [] => false,
        }
    }

    /// Whether the file gives some part of this path a meaning of its own.
    fn is_own(&self, path: &[String]) -> bool {
        path.iter().any(|segment| self.items.declared.contains(segment))
    }

    pub fn is_standard(&self, path: &[String]) -> bool {
        let is_foreign = |name: &String| self.items.imported.contains(name) && name != "Player";
        !self.is_own(path) && !path.iter().any(is_foreign)
    }
}

pub(super) fn literal_form(literal: &Lit, span: Span) -> Reading<Form> {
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
        Lit::Byte(byte) => Some(Form::Int(byte.value().into(), Some(Type::U8))),
        Lit::Char(letter) if letter.value().is_ascii() => {
            Some(Form::Int(u32::from(letter.value()).into(), Some(Type::ASCII)))
        }
        Lit::Bool(truth) => Some(Form::Bool(truth.value)),
        Lit::Str(text) => Some(Form::Text(text.value())),
        _ => None,
    };
    form.map_or_else(|| span.outside("this literal"), Ok)
}
