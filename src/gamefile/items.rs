//! Finds the items that a move names, such as `a[i - 2]`, and gives each a variable.

use super::document::Item;
use crate::model::Biases;
use crate::rules::written::{Clause, ListItem, MAX_ITEMS_OF_A_MOVE};
use crate::source::Expression;
use crate::support::Result;
use crate::support::text::quote;

/// The items of one move.
pub struct NamedItems<'a> {
    /// The parameters whose items may be named.
    pub lists: &'a [usize],
    pub biases: Biases,
    /// The first of the variables that are kept for items.
    pub first_variable: usize,
    pub named: Vec<ListItem>,
}

/// For each item its value, and then its index. No name in a file starts with `_`.
pub fn item_variables() -> impl Iterator<Item = String> {
    (0..2 * MAX_ITEMS_OF_A_MOVE).map(|at| format!("_item{at}"))
}

impl NamedItems<'_> {
    /// The text with a variable for each item. One outside its list has no value.
    pub fn replaced(
        &mut self,
        place: &Item<'_>,
        text: &str,
        variables: &[String],
    ) -> Result<String> {
        let (mut plain, mut rest) = (String::new(), text);
        while let Some((before, inside)) = rest.split_once('[') {
            let list = before.trim_end();
            let before = list.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
            let Some((index, after)) = inside.split_once(']') else {
                return Err(place.error(format!("a `[` in {} is not closed", quote(text))));
            };
            let item = self.item(place, &list[before.len()..], index, variables)?;
            let (name, least) = (&variables[item.variable], item.outside + 1);
            plain += &format!("{before}({name} < {least} ? 1 / 0 : {name})");
            rest = after;
        }
        Ok(plain + rest)
    }

    /// That of a key of `to`, if it is an item.
    pub fn of_key(&mut self, place: &Item<'_>, variables: &[String]) -> Result<Option<usize>> {
        let key = place.key.trim_end().strip_suffix(']').and_then(|it| it.split_once('['));
        let Some((list, index)) = key else { return Ok(None) };
        Ok(Some(self.item(place, list.trim(), index, variables)?.variable))
    }

    fn item(
        &mut self,
        place: &Item<'_>,
        list: &str,
        index: &str,
        variables: &[String],
    ) -> Result<&ListItem> {
        let Some(&at) = self.lists.iter().find(|&&at| variables[at] == list) else {
            let cause = "is not a list of numbers whose items a move may name";
            return Err(place.error(format!("{} {cause}", quote(list))));
        };
        if index.contains('[') {
            return Err(place.error("an index may not read an item"));
        }
        let is_it = |item: &ListItem| {
            let [own, other] =
                [index, &item.index.text].map(|it| it.replace(char::is_whitespace, ""));
            item.list == at && own == other
        };
        if let Some(known) = self.named.iter().position(is_it) {
            return Ok(&self.named[known]);
        }
        if self.named.len() == MAX_ITEMS_OF_A_MOVE {
            let third = quote(&format!("{list}[{index}]"));
            return Err(place.error(format!(
                "a move reads and writes at most two items, and {third} is a third"
            )));
        }
        let expression = Expression::read(index, variables).map_err(|error| place.error(error))?;
        let mut own = self.first_variable + 2 * MAX_ITEMS_OF_A_MOVE..variables.len();
        let chosen = own.rposition(|at| expression.mentions(at)).map_or(0, |last| last + 1);
        let variable = self.first_variable + 2 * self.named.len();
        let index = Clause { expression, text: index.trim().to_owned(), line: place.line };
        let outside = if self.biases[at].is_signed() { i64::MIN } else { -1 };
        self.named.push(ListItem { list: at, index, chosen, variable, outside });
        Ok(&self.named[self.named.len() - 1])
    }
}
