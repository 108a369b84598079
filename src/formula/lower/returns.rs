//! Joins a function's `return`s into one value, and says which values are verdicts.

use super::Lowering;
use crate::formula::syntax::{Reading, Refusal, Span, Type};
use crate::formula::tree::{Id, Tree};

impl Lowering<'_> {
    pub(super) fn give_back(&mut self, value: Id, span: Span) -> Reading<()> {
        let value =
            self.function.returns.map_or(Ok(value), |ty| self.implicitly(value, ty, span))?;
        if self.build.ty(value).is_float() {
            return span.refuse("a verdict is a word, a whole number or a boolean, not a float");
        }
        self.returned.push((self.build.guard(), value));
        let never = self.build.boolean(false);
        self.build.set_guard(never);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Reading<Tree> {
        let end = self.function.body.span.end;
        let site = self.site(Span { start: end.saturating_sub(1), end });
        self.build.fail("ends the function, which has returned nothing", &site);
        let ty = self.common_return_type()?;
        let verdicts = self.verdicts(ty);
        let mut result = None;
        for (reached, value) in std::mem::take(&mut self.returned).into_iter().rev() {
            let value = match self.build.ty(value) {
                Type::Bool if ty != Type::Bool => {
                    self.build.select(value, verdicts[0], verdicts[1])
                }
                _ => self.implicitly(value, ty, self.function.body.span)?,
            };
            result = Some(result.map_or(value, |later| self.build.select(reached, value, later)));
        }
        Ok(self.build.finish(result.expect("a return type comes from a return"), verdicts))
    }

    /// The `return`s of a bare formula may differ in type.
    fn common_return_type(&self) -> Reading<Type> {
        let types = self.returned.iter().map(|&(_, value)| self.build.ty(value));
        let rank = |ty: &Type| (*ty == Type::Text, ty.bits(), !ty.is_signed());
        types.max_by_key(rank).ok_or_else(|| Refusal::of_all("the formula returns nothing"))
    }

    /// Where the verdict words are numbers, those are the numbers to return.
    fn verdicts(&mut self, ty: Type) -> [Id; 2] {
        let words = &self.names.verdicts;
        let number = |word: &String| {
            let number = word.parse::<i8>().ok().filter(|number| number.to_string() == *word);
            number.map(i128::from).filter(|&number| ty.holds(number))
        };
        match ty {
            Type::Bool => [true, false].map(|truth| self.build.boolean(truth)),
            Type::Text => words.each_ref().map(|word| self.build.text(word)),
            _ => {
                let (first, second) = number(&words[0]).zip(number(&words[1])).unwrap_or((1, 2));
                [first, second].map(|number| self.build.integer(ty, number))
            }
        }
    }
}
