//! Reads an expression's text, and refuses what C would misread.

use super::lower::lower;
use crate::ir::Expression;
use crate::model::{Names, Source, Syntax};
use crate::source::languages;
use crate::source::stack::with_deep_stack;
use crate::source::syntax::{Ast, Form, Operator, Reading};
use crate::support::{Error, Result};

impl Expression {
    /// An error names neither a file nor a line: those are the game file's.
    pub fn read(text: &str, variables: &[impl AsRef<str>]) -> Result<Self> {
        let (expression, slip) = Self::read_despite_a_slip(text, variables)?;
        slip.map_or(Ok(expression), Err)
    }

    /// Stored game files must still open, so `n // 2` and `n & 1 == 0` get C's reading, and beside
    /// it why that was hardly meant.
    pub fn read_despite_a_slip(
        text: &str,
        variables: &[impl AsRef<str>],
    ) -> Result<(Self, Option<Error>)> {
        let variables: Vec<&str> = variables.iter().map(AsRef::as_ref).collect();
        let names = Names::new("", &variables, ["", ""]);
        let origin = String::new();
        let source = Source { syntax: Syntax::Bare, origin, text: text.into(), function: None };
        let read = with_deep_stack(|| {
            let (module, _) = languages::read(&source, &names)?;
            let function = &module.routines[0];
            match function.body.children().first().map(|first| &first.form) {
                Some(Form::Return(value)) if !text.contains("return") => {
                    throughout(value, text, refuse_chain)?;
                    let slip = throughout(value, text, refuse_bits_of_a_comparison).err();
                    Ok((lower(value)?, module.slip.clone().or(slip)))
                }
                _ => function.body.span.refuse("expected one expression"),
            }
        });
        if read.is_err() && text.contains("**") && !text.contains("/*") {
            return Err(Error::new("there is no `**`: write `k * k` or `1 << k`"));
        }
        let (expression, slip) = read.map_err(|refusal| refusal.quoting(text))?;
        Ok((expression, slip.map(|slip| slip.quoting(text))))
    }
}

fn throughout(node: &Ast, text: &str, refuse: fn(&Ast, &str) -> Reading<()>) -> Reading<()> {
    refuse(node, text)?;
    node.children().into_iter().try_for_each(|child| throughout(child, text, refuse))
}

/// In C, `n & 1 == 0` is `n & (1 == 0)`. A comparison of two numbers is never what was meant.
fn refuse_bits_of_a_comparison(node: &Ast, text: &str) -> Reading<()> {
    use Operator::{BitAnd, BitOr, BitXor, Equal, Unequal};
    if let Form::Binary(BitAnd | BitOr | BitXor, sign, operands) = &node.form
        && let Form::Binary(comparison, inner, sides) = &operands[1].form
        && (comparison.orders() || matches!(comparison, Equal | Unequal))
        && sides.iter().all(|side| matches!(side.form, Form::Int(..)))
        && is_balanced(&text[sign.end..inner.start])
    {
        let sign = sign.of(text);
        return node.span.refuse(format!("C compares before it works out `{sign}`: add brackets"));
    }
    Ok(())
}

/// C would compare the 0 or 1 of `a < b` with `c`, which nobody who writes `a < b < c` means.
fn refuse_chain(node: &Ast, text: &str) -> Reading<()> {
    if let Form::Binary(last, outer, operands) = &node.form
        && let Form::Binary(first, inner, _) = &operands[0].form
        && first.orders()
        && last.orders()
    {
        let middle = &text[inner.end..outer.start];
        if is_balanced(middle) {
            let (left, right) =
                (&text[node.span.start..outer.start], &text[outer.start..node.span.end]);
            let (left, middle) = (left.trim_end(), middle.trim());
            return node
                .span
                .refuse(format!("comparisons do not chain: write `{left} && {middle} {right}`"));
        }
    }
    Ok(())
}

fn is_balanced(text: &str) -> bool {
    text.matches(')').count() == text.matches('(').count()
}
