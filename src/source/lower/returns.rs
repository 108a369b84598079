//! What a function's value, or a program's output, says of the winner.

use super::markers::{Marker, has_input};
use super::memory::Datum;
use super::state::{Arrival, Lowering};
use crate::ir::{Builder, Id, Ssa};
use crate::model::Player;
use crate::source::syntax::{Reading, Refusal, Routine, Span, Type};

impl Lowering<'_> {
    /// For the paths that reach the end of a routine without a `return`.
    pub fn fall_off(&mut self, routine: &Routine) -> Reading<()> {
        const CAUSE: &str = "ends the function, which has returned nothing";
        let (end, always) = (routine.body.span.end, self.build.boolean(true));
        let span = Span { start: end.saturating_sub(1), end };
        let is_entry = self.lasting_lists.is_some() && self.frames.len() == 1;
        let is_undefined =
            routine.returns.is_some() && (is_entry || self.language.missing_return_is_undefined);
        if self.is_unreached() || !(routine.has_value || is_undefined) {
            return Ok(());
        }
        if is_entry && !self.is_dynamic() {
            self.crash_if(always, CAUSE, span);
        } else {
            self.unsettle_if(always, CAUSE, span)?;
        }
        self.end_path();
        Ok(())
    }

    /// The `return`s of a bare formula may differ in type.
    pub fn unify_returns(&mut self, arrivals: &mut [Arrival], span: Span) -> Reading<()> {
        if !self.language.is_bare {
            return Ok(());
        }
        let types = arrivals
            .iter()
            .filter_map(|it| Some(self.build.ty(self.scalar(&it.value, span).ok()?)));
        let rank = |ty: &Type| (ty.is_float(), *ty == Type::Text, ty.bits(), !ty.is_signed());
        let Some(ty) = types.max_by_key(rank) else {
            return Ok(());
        };
        for Arrival { value, .. } in arrivals {
            let own = self.scalar(value, span)?;
            *value = Datum::Scalar(if self.build.ty(own) == Type::Bool && ty != Type::Bool {
                let verdicts = self.verdicts(ty, span)?;
                self.build.select(own, verdicts[0], verdicts[1])
            } else {
                self.implicitly(own, ty, span)?
            });
        }
        Ok(())
    }

    /// A function is judged by what it returns, or else by what it prints.
    pub fn finish(mut self, returned: &Datum, span: Span) -> Reading<Ssa> {
        let (printed, vocabulary) = (self.printed(span)?, &self.names.verdicts);
        let value = match returned {
            _ if self.file.is_some() => self.line_of_each_case(&printed, span)?,
            Datum::Nothing if printed.is_empty() => {
                if self.build.operations() == 0 || !self.is_unreached() {
                    return Err(Refusal::of_all("the formula returns nothing"));
                }
                self.placeholder(Type::Text)
            }
            Datum::Nothing => {
                if self.module.entry.is_some() {
                    self.require_one_line(&printed, span)?;
                }
                self.spoken(&printed, span, |text| vocabulary.printed(text))?
            }
            _ if !printed.is_empty() => {
                return span.outside("a function that both prints and returns");
            }
            _ => match self.pieces(returned) {
                Some(pieces) => self.spoken(&pieces, span, |text| vocabulary.returned(text))?,
                None => self.scalar(returned, span)?,
            },
        };
        let is_a_truth = self.module.returns_a_truth && self.build.ty(value).is_int();
        let value =
            if is_a_truth { self.dynamic_truth(&Datum::Scalar(value), span)? } else { value };
        let verdicts = self.verdicts(self.build.ty(value), span)?;
        Ok(self.build.finish(value, verdicts))
    }

    /// The verdict in an output that has one line for each case of any file.
    fn line_of_each_case(&mut self, pieces: &[Id], span: Span) -> Reading<Id> {
        let [first, last] =
            [Marker::EachCase, Marker::EachCaseEnds].map(|it| self.markers.spell(it));
        let own_part = |text: &str| {
            let own = text.strip_prefix(first)?.trim_ascii_end().strip_suffix(last)?;
            if has_input(own) { None } else { Some(own.to_owned()) }
        };
        let vocabulary = &self.names.verdicts;
        let is_ragged = |own: String| !vocabulary.is_closed(&own);
        let parts = self.flattened(pieces).and_then(|text| {
            let own =
                self.build.map_text(text, &mut |build, it| Some(build.text(&own_part(it)?)))?;
            Some((
                own,
                self.build.map_text(text, &mut |build, it| {
                    Some(build.boolean(is_ragged(own_part(it)?)))
                })?,
            ))
        });
        let Some((own, is_ragged)) = parts else {
            return span.outside("output that is not a line for each case");
        };
        self.unsettle_if(is_ragged, "program prints other than one line for a case", span)?;
        self.spoken(&[own], span, |text| vocabulary.printed(text))
    }

    /// A function's verdict is followed by the next case's, so its line end counts.
    fn require_one_line(&mut self, pieces: &[Id], span: Span) -> Reading<()> {
        let (vocabulary, mut is_ragged) = (&self.names.verdicts, false);
        self.read_text(pieces, span, &mut |build, text| {
            is_ragged |=
                !vocabulary.is_closed(text) && vocabulary.printed(text.trim_ascii_end()).is_some();
            build.text(text)
        })?;
        if is_ragged {
            return span.outside("a verdict printed without exactly one line end");
        }
        Ok(())
    }

    /// The verdict's own word wherever the pieces name one, and elsewhere what they say.
    fn spoken(
        &mut self,
        pieces: &[Id],
        span: Span,
        read: impl Fn(&str) -> Option<Player>,
    ) -> Reading<Id> {
        let names = self.names;
        self.read_text(pieces, span, &mut |build, text| {
            let text = text.trim_ascii_end();
            build.text(read(text).map_or(text, |winner| names.word(winner)))
        })
    }

    /// The verdict of each case of a file, as [`Ssa::verdict`] numbers them.
    pub fn verdict_of_each(&mut self, cases: usize, span: Span) -> Reading<Vec<Id>> {
        let (printed, owners) =
            (self.printed(span)?, self.build.cases(self.names.parameters.len()));
        let mut lines = vec![Vec::new(); cases];
        let mut case = 0;
        for piece in printed {
            case = owners[piece.index()].map_or(case, |own| own.max(case));
            lines[case].push(piece);
        }
        let vocabulary = &self.names.verdicts;
        let verdict = |(at, pieces): (usize, &Vec<Id>)| {
            self.read_text(pieces, span, &mut |build, text| {
                let line = (at + 1 == cases || vocabulary.is_closed(text)).then_some(text);
                let winner = line.and_then(|line| vocabulary.printed(line.trim_ascii_end()));
                build.integer(Type::U8, winner.map_or(2, |winner| winner as i128))
            })
        };
        lines.iter().enumerate().map(verdict).collect()
    }

    fn read_text(
        &mut self,
        pieces: &[Id],
        span: Span,
        read: &mut dyn FnMut(&mut Builder, &str) -> Id,
    ) -> Reading<Id> {
        let read = &mut |build: &mut _, text: &str| {
            if has_input(text) { None } else { Some(read(build, text)) }
        };
        let verdict = self.flattened(pieces).and_then(|text| self.build.map_text(text, read));
        verdict.map_or_else(|| span.outside("output of this kind"), Ok)
    }

    fn verdicts(&mut self, ty: Type, span: Span) -> Reading<[Id; 2]> {
        if ty.is_float() {
            return span.refuse("a verdict is a word, a whole number or a boolean, not a float");
        }
        // No judge prints a bare formula's value, so it cannot be mistaken for a verdict's word.
        let (vocabulary, is_bare) = (&self.names.verdicts, self.language.is_bare);
        let [first, second] = [Player::First, Player::Second].map(|winner| match ty {
            Type::Bool if is_bare => Some(self.build.boolean(winner == Player::First)),
            Type::Bool => Some(self.build.boolean(vocabulary.truth(winner))),
            Type::Text => Some(self.build.text(vocabulary.word(winner))),
            _ => {
                let number = match vocabulary.number(winner) {
                    Some(number) => number,
                    None if is_bare => winner as i128 + 1,
                    None => return None,
                };
                if ty.holds(number) { Some(self.build.integer(ty, number)) } else { None }
            }
        });
        let both = first.zip(second).map(Into::into);
        both.ok_or_else(|| Refusal::of_all("the type that it returns cannot hold both verdicts"))
    }
}
