//! The letters of a string, as a list.

use super::markers::Marker;
use super::memory::{Content, Datum, ListKind};
use super::state::Lowering;
use crate::ir::{Compare, Id, LinearForm};
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    /// Each is a number of this type, or else a string by itself.
    pub fn letters_of(&mut self, text: &Datum, ty: Option<Type>, span: Span) -> Reading<Datum> {
        let mut runs = Vec::new();
        for character in self.known_text(text, span)?.chars() {
            runs.push(match (self.markers.of(character), ty) {
                (Some(Marker::Letters(list)), _) => {
                    (self.build.form(self.parameters[list]), Content::Input(list, ty))
                }
                _ if !character.is_ascii() => return span.outside("the characters of this string"),
                (_, Some(ty)) => {
                    let code = self.build.integer(ty, u32::from(character).into());
                    (LinearForm::constant(1), Content::Same(Datum::Scalar(code)))
                }
                (_, None) => {
                    (LinearForm::constant(1), Content::Same(self.text(&character.to_string())))
                }
            });
        }
        Ok(self.list_of_runs(ListKind::Letters, runs))
    }

    /// An item of one of the game's lists, as a number of this type or else as a letter.
    pub fn input_item(&mut self, list: usize, index: Id, ty: Option<Type>, span: Span) -> Id {
        let item = self.item_value(list, index);
        if let Some(ty) = ty {
            return self.read_into(ty, item, span);
        }
        let letters = self.shapes.map_or(&[][..], |shapes| shapes.letters(list));
        let choices = letters.iter().map(|letter| {
            let code = self.place_number(u32::from(*letter) as usize);
            (self.build.compare(Compare::Eq, item, code), self.build.text(&letter.to_string()))
        });
        let mut choices = Vec::from_iter(choices);
        let (_, last) = choices.pop().expect("a string has letters");
        choices
            .into_iter()
            .fold(last, |other, (is_it, letter)| self.build.select(is_it, letter, other))
    }

    /// What a text is worth, if it is one letter on every path and `worth` knows each.
    pub fn worth_of_a_letter(
        &mut self,
        text: &Datum,
        ty: Type,
        worth: impl Fn(char) -> Option<u32>,
    ) -> Option<Id> {
        let text = self.flattened(&self.pieces(text)?)?;
        self.build.map_text(text, &mut |build, text| {
            let letter = text.parse().ok().filter(char::is_ascii)?;
            Some(build.integer(ty, worth(letter)?.into()))
        })
    }

    /// In a string, a longer one would be sought as a whole.
    pub fn require_one_letter(
        &mut self,
        sought: &Datum,
        source: &Datum,
        span: Span,
    ) -> Reading<()> {
        let is_a_string =
            self.is_text(source) || self.list_in(source, ListKind::Letters, span).is_ok();
        if is_a_string && self.worth_of_a_letter(sought, Type::U8, |_| Some(0)).is_none() {
            return span.outside("seeking more than one letter in a string");
        }
        Ok(())
    }
}
