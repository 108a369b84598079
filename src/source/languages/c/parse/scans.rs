//! `scanf`, and what it shares with `cin`.

use crate::source::languages::c::streams::SCANF;
use crate::source::parse::nodes::{Parsed, parts};
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{Ast, Form, Intrinsic, Operator, Prefix, Reading, Stream, Type};

/// Whether the place that one of these reads into might depend on what another reads.
pub(super) fn has_a_scanned_index(scans: &[Ast]) -> bool {
    let targets: Vec<&Ast> = scans.iter().flat_map(Ast::children).collect();
    let is_read_into = |variable| {
        targets.iter().any(|it| matches!(it.form, Form::Variable(own) if own == variable))
    };
    targets.iter().any(|target| match &target.form {
        Form::Index(parts) => match parts[1].form {
            Form::Int(..) => false,
            Form::Variable(variable) => is_read_into(variable),
            _ => true,
        },
        _ => false,
    })
}

pub(super) fn less_one(number: Ast) -> Ast {
    let span = number.span;
    Form::binary(Operator::Subtract, number, Form::Int(1, Some(Type::I32)).made_up()).at(span)
}

impl<'a> Walker<'a> {
    /// Whether an array of `char` is only indexed, and filled or measured as `s + 1`. It then stands for
    /// the string that starts there.
    pub(super) fn is_filled_from_one(&self, variable: usize) -> bool {
        let name = &*self.scopes.module.variables[variable].name;
        let is_taken_whole = |sum: Parsed<'a>| {
            let mut around = std::iter::successors(sum.parent(), Parsed::parent);
            around.find(|it| it.kind() != "parenthesized_expression").is_some_and(|user| {
                let callee = user.parent().map_or("", |call| self.field_text(call, "function"));
                self.field_text(user, "operator") == ">>"
                    || user.kind() == "argument_list" && ["scanf", "strlen"].contains(&callee)
            })
        };
        let mentions =
            self.file.iter().filter(|&&it| it.kind() == "identifier" && self.text(it) == name);
        let mut sums = mentions
            .filter_map(Parsed::parent)
            .filter(|it| !["subscript_expression", "array_declarator"].contains(&it.kind()))
            .peekable();
        sums.peek().is_some()
            && sums.all(|sum| {
                self.text(sum).replace(' ', "") == format!("{name}+1") && is_taken_whole(sum)
            })
    }

    /// Whether an array of `char` is declared with nothing in it.
    pub(super) fn is_blanked(&self, declarator: Parsed<'a>) -> bool {
        ["{0}", "{}", "\"\""].contains(&self.field_text(declarator, "value"))
    }

    /// The `s` of such an `s + 1`, or else the node itself.
    pub(super) fn without_offset(&mut self, node: Parsed<'a>) -> Parsed<'a> {
        match parts(node)[..] {
            [inner]
                if node.kind() == "parenthesized_expression"
                    && self.without_offset(inner) != inner =>
            {
                self.without_offset(inner)
            }
            [buffer, _] if node.kind() == "binary_expression" && self.starts_at_one(buffer) => {
                buffer
            }
            _ => node,
        }
    }

    fn starts_at_one(&mut self, name: Parsed<'a>) -> bool {
        let variable = (name.kind() == "identifier").then(|| self.expression(name).ok()).flatten();
        matches!(variable.map(|it| it.form), Some(Form::Variable(variable)) if self.capacities.contains_key(&variable) && self.is_filled_from_one(variable))
    }

    pub(super) fn c_item(&mut self, list: Parsed<'a>, index: Parsed<'a>) -> Reading<Form> {
        let (own, place) = (self.expression(list)?, self.expression(index)?);
        if !self.starts_at_one(list) {
            return Ok(Form::Index(Box::new([own, place])));
        }
        if place.may_have_effects() {
            return self.unsupported(index);
        }
        let item = Form::Index(Box::new([own, less_one(place.clone())]));
        if self.scopes.local(self.text(list)).is_some() {
            return Ok(item);
        }
        let zero = Form::Int(0, Some(Type::ASCII)).made_up();
        Ok(Form::choice(place, item.at(self.span(index)), zero))
    }

    /// Reads a word into a target, which may be an array of `char`.
    pub(super) fn scan(
        &mut self,
        target: Parsed<'a>,
        ty: Option<Type>,
        reader: Stream,
    ) -> Reading<Ast> {
        let target = self.without_offset(target);
        let (place, span) = (self.target(target)?, self.span(target));
        let scan = Form::Scan(Box::new(place.clone()), ty, reader).at(span);
        let Form::Variable(variable) = place.form else { return Ok(scan) };
        match self.capacities.get(&variable) {
            Some(size) => {
                let arguments = vec![Form::Variable(variable).made_up(), size.clone()];
                Ok(Form::Block(vec![
                    scan,
                    Form::intrinsic(Intrinsic::FitsBuffer, arguments).at(span),
                ])
                .at(span))
            }
            None if self.scopes.module.variables[variable].declared == Some(Type::Text)
                && self.nature(target) != Some(Nature::String) =>
            {
                span.outside("reading through a pointer")
            }
            None => Ok(scan),
        }
    }

    pub(super) fn scanf(&mut self, format: Parsed<'a>, targets: &[Parsed<'a>]) -> Reading<Form> {
        let Form::Text(text) = self.expression(format)?.form else {
            return self.unsupported(format);
        };
        let mut conversions = text.split('%').map(str::trim_ascii_end);
        // Blanks before a conversion are skipped, as all but `%c` skip them anyway.
        let skips_blanks =
            text.match_indices("%c").all(|(at, _)| text[..at].ends_with([' ', '\n']));
        if conversions.next() != Some("")
            || !skips_blanks
            || conversions.clone().count() != targets.len()
        {
            return self.span(format).outside("this format");
        }
        let mut scans = Vec::new();
        for (conversion, &target) in conversions.zip(targets) {
            let target = self.without_offset(target);
            let ty = match conversion {
                "d" | "i" => Type::I32,
                "u" => Type::U32,
                "ld" | "li" => Type::signed(self.long_bits()),
                "lu" => Type::unsigned(self.long_bits()),
                "lld" | "lli" => Type::I64,
                "llu" => Type::U64,
                "lf" => Type::F64,
                "c" => Type::ASCII,
                "s" if self.c_nature(target)? == Some(Nature::Buffer) => {
                    scans.push(self.scan(target, Some(Type::Text), SCANF)?);
                    continue;
                }
                _ => return self.span(format).outside("this format"),
            };
            // `a + i` is `&a[i]`.
            if target.kind() == "binary_expression" && self.field_text(target, "operator") == "+" {
                let parts = [self.operand(target, "left")?, self.operand(target, "right")?];
                let place = Form::Index(Box::new(parts)).at(self.span(target));
                scans.push(Form::Scan(Box::new(place), Some(ty), SCANF).at(self.span(target)));
                continue;
            }
            if target.kind() != "pointer_expression" || self.field_text(target, "operator") != "&" {
                return self.unsupported(target);
            }
            let place = self.target(self.field(target, "argument")?)?;
            scans.push(Form::Scan(Box::new(place), Some(ty), SCANF).at(self.span(target)));
        }
        // The places are worked out before any is filled.
        if scans.len() > 1 && has_a_scanned_index(&scans) {
            return self.span(format).outside("reading into an item whose place may be read too");
        }
        let number = |count| Form::Int(count as u128, Some(Type::I32)).made_up();
        scans.push(number(targets.len()));
        let at_end = Form::Unary(Prefix::Minus, Box::new(number(1))).made_up();
        Ok(Form::choice(
            Form::intrinsic(Intrinsic::HasWord(SCANF), Vec::new()).made_up(),
            Form::Block(scans).made_up(),
            at_end,
        ))
    }
}
