//! Every off-by-one of a formula, made by editing its text.

use std::collections::{HashMap, HashSet};

use super::formula::Formula;

use super::spelling::{Division, Spelling};
use super::syntax::{Ast, Form, Library, Operator, Prefix, Span, Type};
use crate::ir::spelled;
use crate::model::{Source, SourceText, Syntax};
use crate::support::text::quote;

/// A description shows the expression around an edit, if that is no longer than this.
const CONTEXT_BYTES: usize = 48;

pub(crate) struct Mutant {
    /// The line, and the text before and after.
    pub change: String,
    pub formula: Formula,
}

/// Replacements of spans that do not overlap, in ascending order.
struct Edit {
    change: String,
    replacements: Vec<(Span, String)>,
}

impl Formula {
    /// Every off-by-one that is still a formula, in the order of the text. Each is read in its turn.
    pub fn mutants(&self) -> impl Iterator<Item = Mutant> {
        let (source, module) = (self.source(), &self.module);

        let mut editor = Editor { source, spelling: module.spelling, edits: Vec::new() };
        for node in module.roots() {
            editor.visit(node, node.span);
        }
        editor.narrow_types(&module.spelled_types);
        if self.semantics.properties().is_bare {
            editor.narrow_parameters(&module.routines[0].body, self.names.parameters.len());
        }
        editor.edits.sort_by_key(|edit| edit.replacements[0].0.start);
        let mut seen = HashSet::from([source.text.to_string()]);
        let mut occurrences = HashMap::new();
        let mutant = move |edit: Edit| {
            let mut text = source.text.to_string();
            for (span, new) in edit.replacements.iter().rev() {
                text.replace_range(span.start..span.end, new);
            }
            if !seen.insert(text.clone()) {
                return None;
            }
            let edited = Source {
                text: SourceText::from(text).with_facts(source.text.facts().clone()),
                ..source.clone()
            };
            // A line may hold the same words twice.
            let mut change = edit.change;
            let occurrence = occurrences.entry(change.clone()).or_insert(0);
            *occurrence += 1;
            if *occurrence > 1 {
                change += &format!(", occurrence {occurrence}");
            }
            // Edits know no types, so some give text that no compiler would take.
            Some(Mutant { change, formula: self.like(&edited).ok()? })
        };
        editor.edits.into_iter().filter_map(mutant)
    }
}

struct Editor<'a> {
    source: &'a Source,
    spelling: Spelling,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    fn text(&self, span: Span) -> &'a str {
        span.of(&self.source.text)
    }

    fn replace(&mut self, span: Span, new: impl Into<String>, context: Span) {
        // What a front end made up is not in the text.
        if span.start == span.end {
            return;
        }
        let (text, new) = (&self.source.text, new.into());
        let encloses = context.start <= span.start && span.end <= context.end;
        let is_short = context.end - context.start <= CONTEXT_BYTES;
        let context = if encloses && is_short { context } else { span };
        let (before, after) = (&text[context.start..span.start], &text[span.end..context.end]);
        let shown = |text: &str| quote(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        let (old, changed) = (shown(self.text(context)), shown(&format!("{before}{new}{after}")));
        let change = format!("line {}: {old} → {changed}", span.line(text));
        self.edits.push(Edit { change, replacements: vec![(span, new)] });
    }

    /// `context` is the expression that the node is part of.
    fn visit(&mut self, node: &Ast, context: Span) {
        match &node.form {
            Form::Int(..) | Form::Float(..) => self.nudge_literal(node, context),
            Form::Variable(_) => self.nudge(node.span, context),
            Form::Binary(operator, symbol, operands) if symbol.start < symbol.end => {
                self.vary_operator(*operator, *symbol, operands, node.span);
            }
            Form::Call(library, name, arguments) => {
                self.nudge(node.span, node.span);
                self.vary_rounding(*library, *name, arguments, node.span);
            }
            Form::Apply(callee, arguments) => {
                if let Form::Member(_, name) | Form::Name(name) = &callee.form
                    && let Some(library) = Library::named(name.trim_start_matches("math."))
                {
                    self.nudge(node.span, node.span);
                    self.vary_rounding(library, callee.span, arguments, node.span);
                }
            }
            Form::If(parts) => {
                let condition = parts[0].span;
                self.negate(condition);
                for constant in self.spelling.booleans {
                    self.replace(condition, constant, condition);
                }
            }
            Form::Return(value) if is_a_test(value) => self.negate(value.span),
            Form::Block(all)
                if let Some(last) = all.last()
                    && is_a_test(last) =>
            {
                self.negate(last.span)
            }
            _ => {}
        }
        let shows_well = !matches!(node.form, Form::Block(..) | Form::Return(_));
        // What is assigned to, called or indexed is no number to be one off.
        let is_a_place = matches!(
            node.form,
            Form::Assign(..)
                | Form::Postfix(..)
                | Form::Scan(..)
                | Form::Each(_)
                | Form::Apply(..)
                | Form::Index(_)
                | Form::Member(..)
                | Form::IntrinsicMethod(..)
        );
        for (at, child) in node.children().into_iter().enumerate() {
            if at == 0 && is_a_place && matches!(child.form, Form::Variable(_) | Form::Tuple(_)) {
                continue;
            }
            self.visit(child, if shows_well { node.span } else { child.span });
        }
    }

    fn negate(&mut self, span: Span) {
        let not = self.spelling.not;
        self.replace(span, format!("{not}({})", self.text(span)), span);
    }

    fn nudge(&mut self, span: Span, context: Span) {
        for (one, sign) in self.spelling.ones.iter().flat_map(|one| [(one, '+'), (one, '-')]) {
            self.replace(span, format!("({} {sign} {one})", self.text(span)), context);
        }
    }

    /// Rewrites the digits where they are plain, and so keeps a suffix or a fraction.
    fn nudge_literal(&mut self, node: &Ast, context: Span) {
        let text = self.text(node.span);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        let is_plain = !rest.contains(['e', 'E', '\'']) && !rest.starts_with('_');
        match digits.parse::<u64>().map(u128::from) {
            Ok(whole) if is_plain && !digits.starts_with('0') => {
                for new in [whole + 1, whole - 1] {
                    self.replace(node.span, format!("{new}{rest}"), context);
                }
            }
            _ if text == "0" => {
                self.replace(node.span, "1", context);
                self.replace(node.span, "(-1)", context);
            }
            _ => self.nudge(node.span, context),
        }
    }

    fn vary_operator(&mut self, operator: Operator, symbol: Span, sides: &[Ast; 2], whole: Span) {
        let [left, right] = sides.each_ref().map(|side| self.text(side.span));
        let symbols: &[&str] = match operator {
            Operator::Less => &["<="],
            Operator::AtMost => &["<"],
            Operator::Greater => &[">="],
            Operator::AtLeast => &[">"],
            Operator::Equal | Operator::Identical => &["<=", ">="],
            Operator::Unequal | Operator::NotIdentical => &["<", ">"],
            _ => &[],
        };
        for new in symbols {
            self.replace(symbol, *new, whole);
        }
        match (operator, self.spelling.division) {
            (Operator::And | Operator::Or, _) => {
                for kept in sides {
                    self.replace(whole, self.bracketed(kept), whole);
                }
            }
            (Operator::Divide, Division::HasDivCeil) => {
                self.replace(whole, format!("({left}).div_ceil({right})"), whole);
            }
            (Operator::FloorDivide, _) => {
                self.replace(whole, format!("(-(-({left}) // ({right})))"), whole)
            }
            (Operator::Divide, Division::Truncates) => {
                let [left, right] = sides.each_ref().map(|side| self.bracketed(side));
                let rounded_up = format!("({left} / {right} + ({left} % {right} > 0 ? 1 : 0))");
                self.replace(whole, rounded_up, whole);
            }
            _ => {}
        }
    }

    fn bracketed(&self, node: &Ast) -> String {
        let text = self.text(node.span);
        if node.children().is_empty() { text.to_owned() } else { format!("({text})") }
    }

    fn vary_rounding(&mut self, library: Library, name: Span, arguments: &[Ast], whole: Span) {
        let ways = [(Library::Floor, "floor"), (Library::Ceil, "ceil"), (Library::Round, "round")];
        if let Some((_, old)) = ways.iter().find(|(way, _)| *way == library) {
            for (_, new) in ways.iter().filter(|(way, _)| *way != library) {
                self.replace(name, self.text(name).replace(old, new), whole);
            }
        }
        if let (Library::DivCeil, [a, b]) = (library, arguments) {
            self.replace(whole, format!("({} / {})", self.bracketed(a), self.bracketed(b)), whole);
        }
    }

    /// Each type alone, and all of one type together, which is often the only way that compiles.
    fn narrow_types(&mut self, spelled: &[(Span, Type)]) {
        let mut spelled = spelled.to_vec();
        spelled.sort_by_key(|(span, _)| span.start);
        spelled.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        for &(span, ty) in &spelled {
            let alike: Vec<Span> =
                spelled.iter().filter(|other| other.1 == ty).map(|other| other.0).collect();
            for new in narrower(ty, self.source.syntax) {
                self.replace(span, &new, self.line_around(span));
                if alike.len() > 1 && alike[0] == span {
                    let change = format!("every {} → `{new}`", quote(self.text(span)));
                    let replacements = alike.iter().map(|&span| (span, new.clone())).collect();
                    self.edits.push(Edit { change, replacements });
                }
            }
        }
    }

    /// A type's line or, if that is long, the type and a little of what follows.
    fn line_around(&self, span: Span) -> Span {
        let text = &self.source.text;
        let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at);
        if end - start <= CONTEXT_BYTES {
            return Span { start, end };
        }
        let following: usize = text[span.end..end].chars().take(16).map(char::len_utf8).sum();
        Span { end: span.end + following, ..span }
    }

    /// A bare formula does not spell out the type of its parameters.
    fn narrow_parameters(&mut self, body: &Ast, parameters: usize) {
        let (mut reads, mut pending) = (Vec::new(), vec![body]);
        while let Some(node) = pending.pop() {
            if matches!(node.form, Form::Variable(at) if at < parameters) {
                reads.push(node.span);
            }
            pending.extend(node.children());
        }
        reads.sort_by_key(|span| span.start);
        reads.dedup();
        let cast = |&span: &Span| (span, format!("((int){})", self.text(span)));
        let replacements: Vec<_> = reads.iter().map(cast).collect();
        if !replacements.is_empty() {
            self.edits.push(Edit { change: "every parameter → `int`".to_owned(), replacements });
        }
    }
}

fn is_a_test(node: &Ast) -> bool {
    match node.form {
        Form::Binary(operator, ..) => {
            operator.compares() || matches!(operator, Operator::And | Operator::Or)
        }
        Form::Unary(prefix, _) => prefix == Prefix::Not,
        Form::Call(library, ..) => library.is_a_test(),
        _ => false,
    }
}

fn narrower(ty: Type, syntax: Syntax) -> Vec<String> {
    let types = match ty {
        Type::F64 => vec![Type::F32],
        Type::Int { bits, signed } => {
            let widths = if bits == 32 { &[16][..] } else { &[64, 32] };
            widths.iter().filter(|&&to| to < bits).map(|&bits| Type::Int { bits, signed }).collect()
        }
        _ => Vec::new(),
    };
    types.into_iter().map(|ty| spelled(ty, syntax)).collect()
}
