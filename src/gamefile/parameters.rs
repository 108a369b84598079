//! Reads a game file's parameters: integers, lists, strings and grids, with their limits.

use std::ops::RangeInclusive;

use super::arrangement;
use super::document::{Item, TomlTable};
use super::grid_size::may_be_too_large;
use super::hull::hull;
use super::numerals::spelled_out;
use crate::model::{Bias, Domain, MAX_PARAMETERS};
use crate::problem::{Extent, Field, MAX_ITEMS, Quantity, Schema};
use crate::source::Expression;
use crate::support::Result;
use crate::support::number::{grouped, parse_limit, parse_range};
use crate::support::text::{is_name, printable, quote};

const KEYS: [&str; 9] =
    ["name", "limits", "full", "length", "letters", "items", "connected", "edges", "total"];

#[derive(Default)]
pub struct Parameters {
    pub names: Vec<String>,
    pub fields: Vec<Field>,
    /// For each, the range of its value, of its items, or of a string's length.
    judged: Vec<RangeInclusive<u64>>,
    full: Vec<RangeInclusive<u64>>,
    pub has_full_limits: bool,
}

/// Adds a name to those in use.
pub fn declare(item: &Item<'_>, name: &str, names: &mut Vec<String>) -> Result<()> {
    if !is_name(name) {
        let rule = "names have letters, digits and `_`, and start with a letter";
        return Err(item.error(format!("{} is not a name: {rule}", quote(name))));
    }
    if names.iter().any(|used| used == name) {
        return Err(item.error(format!("the name `{name}` is in use already")));
    }
    names.push(name.to_owned());
    Ok(())
}

impl Parameters {
    pub fn read(file: &TomlTable<'_>) -> Result<Self> {
        let (listed, mut parameters) = (file.require("parameter")?, Self::default());
        if listed.list().len() > MAX_PARAMETERS {
            return Err(listed.error(format!("a game has 1 to {MAX_PARAMETERS} parameters")));
        }
        for item in listed.list() {
            parameters.add(&item.section(&KEYS)?, file.get("move").is_some())?;
        }
        Ok(parameters)
    }

    /// The judge's limits, and the full ones.
    pub fn domains(&self) -> Result<[Domain; 2]> {
        Ok([Domain::try_new(&self.judged)?, Domain::try_new(&self.full)?])
    }

    /// The parameters, and the file's condition on them.
    pub fn schema(&self, file: &TomlTable<'_>) -> Result<Schema> {
        let condition = file.read("valid", |item| self.quantity(&item, &item.text()?))?;
        let schema = Schema { fields: self.fields.clone(), condition, filter: None };
        for (field, item) in self.fields.iter().zip(file.require("parameter")?.list()) {
            if field.is_grid() && may_be_too_large(&schema, field, &self.full) {
                return Err(item.section(&KEYS)?.require("length")?.error(format!(
                    "a grid has at most {} items: lower the limits of its sides, \
                     or bound their product, as in `valid = \"h * w <= 10^6\"`",
                    grouped(MAX_ITEMS.into())
                )));
            }
        }
        Ok(schema)
    }

    fn add(&mut self, table: &TomlTable<'_>, has_moves: bool) -> Result<()> {
        let (name, mut names) = (table.require("name")?, self.names.clone());
        declare(&name, &name.text()?, &mut names)?;
        let lengths = table.read("length", |item| self.lengths(&item))?.unwrap_or_default();
        let letters = table.read("letters", |item| letters(&item, table))?.unwrap_or_default();
        let items = arrangement::read(table, &lengths, &letters)?;
        let total = table.read("total", |item| item.number())?;
        let limits = match (lengths.last(), arrangement::usual_labels(items, &lengths)) {
            (Some(length), _) if !letters.is_empty() => length.clone(),
            (_, Some(labels)) if table.get("limits").is_none() => labels,
            _ => self.extent(&table.require("limits")?)?,
        };
        let mut field =
            Field { limits, lengths, letters, items, edge_count: None, total, least: 0 };
        field.edge_count = table.read("edges", |item| self.edge_count(&item, &field))?;
        field.limits.bias = self.bias(table, &field)?;
        let [judged, full] = self.ranges(table, &field, has_moves)?;
        if field.graph().is_some() {
            arrangement::check_graph(table, &field, &self.full, &full)?;
        }
        field.least = *full.start();
        if field.limits.is_constant() {
            let bias = field.bias();
            field.limits = Extent { bias, ..Extent::constant(bias.values(&full)) };
        }
        self.has_full_limits |= table.get("full").is_some();
        self.fields.push(field);
        self.judged.push(judged);
        self.full.push(full);
        self.names = names;
        Ok(())
    }

    /// The parameter that the item names as the number of a graph's edges.
    fn edge_count(&self, item: &Item<'_>, graph: &Field) -> Result<usize> {
        if !graph.has_neighbours() {
            return Err(item.must_be("left out unless it is a graph with rows of neighbours"));
        }
        let (name, sizes) = (item.text()?, [&graph.limits.low.uses, &graph.limits.high.uses]);
        let may_count = |&at: &usize| {
            let field = &self.fields[at];
            !field.is_list()
                && !field.bias().is_signed()
                && sizes.iter().copied().flatten().all(|&size| size < at)
        };
        self.names.iter().position(|it| *it == name.trim()).filter(may_count).ok_or_else(|| {
            item.must_be("the name of an integer between the number of vertices and the graph")
        })
    }

    /// Limits such as `n - 5..n` stop at 0. They go below it after a minus or a signed parameter,
    /// and if their low end is never above it, as in `1 - n..n`.
    fn bias(&self, table: &TomlTable<'_>, field: &Field) -> Result<Bias> {
        let (place, limits) = match (table.get("full"), table.get("limits")) {
            (Some(item), _) => (item, Extent::constant(range(&item)?)),
            (None, Some(item)) => (item, field.limits.clone()),
            (None, None) => return Ok(Bias::NONE),
        };
        let [least, most] = limits.low.bounds(&self.full);
        if least >= 0 || most > 0 && !limits.low.is_signed() {
            return Ok(Bias::NONE);
        }
        let widest = Extent { bias: Bias::WIDEST, ..limits };
        if widest.high.bounds(&self.full)[1] > i64::MAX.into() {
            return Err(place.must_be("at most 2^63-1, since it may be negative"));
        }
        let values = hull(&widest, &self.full).map(|held| Bias::WIDEST.values(&held));
        let bias = values.map_or(Bias::NONE, |values| Bias::for_values(&values));
        match table.get("total") {
            Some(item) if bias.is_signed() => {
                Err(item.must_be("left out where values may be negative"))
            }
            _ if bias.is_signed() && field.has_labels() => Err(place.must_be("labels from 0 up")),
            _ => Ok(bias),
        }
    }

    /// A new parameter's range in the judge's limits, and in the full ones.
    fn ranges(
        &self,
        table: &TomlTable<'_>,
        field: &Field,
        has_moves: bool,
    ) -> Result<[RangeInclusive<u64>; 2]> {
        let place = table.get("limits").or(table.get("length")).unwrap_or(table.require("name")?);
        let mut judged = hull(&field.limits, &self.judged)
            .ok_or_else(|| place.must_be("a range that is not always empty"))?;
        if let Some((most, item)) = field.total.zip(table.get("total"))
            && !field.has_neighbours()
        {
            judged = *judged.start()..=most.min(*judged.end());
            if judged.is_empty() {
                return Err(item.must_be("no less than one case needs"));
            }
        }
        let full = match table.get("full") {
            Some(item) => full_range(&item, field, &judged)?,
            None if field.total.is_some() && !field.has_neighbours() => judged.clone(),
            None => hull(&field.limits, &self.full).unwrap_or(judged.clone()),
        };
        for (range, item) in [(&judged, place), (&full, table.get("full").unwrap_or(place))] {
            let reach = match field.bias().is_signed() {
                true => "within 2^63-1 of 0",
                false => "at most 2^63-1",
            };
            let magnitudes = [range.start(), range.end()].map(|&end| field.bias().magnitude(end));
            if has_moves && magnitudes.iter().any(|&it| i64::try_from(it).is_err()) {
                let cause = format!("{reach}, since moves compute in signed 64-bit integers");
                return Err(item.must_be(&cause));
            }
        }
        Ok([judged, full])
    }

    fn lengths(&self, item: &Item<'_>) -> Result<Vec<Extent>> {
        let lengths = item.list().iter().map(|it| self.extent(it)).collect::<Result<Vec<_>>>()?;
        if !matches!(lengths.len(), 1 | 2) {
            return Err(item.must_be("one length, or two for a grid, such as [\"n\", \"m\"]"));
        }
        if lengths.iter().any(|it| it.low.is_signed() || it.high.is_signed()) {
            return Err(item.must_be("made of numbers that cannot be negative"));
        }
        let longest = |length| hull(length, &self.full).map_or(0, |it| u128::from(*it.end()));
        if lengths.iter().any(|length| longest(length) > MAX_ITEMS.into()) {
            return Err(
                item.error(format!("a list has at most {} items", grouped(MAX_ITEMS.into())))
            );
        }
        Ok(lengths)
    }

    /// `LOW..HIGH`, or one value.
    fn extent(&self, item: &Item<'_>) -> Result<Extent> {
        let text =
            item.text().map_err(|_| item.must_be("a range in quotes, such as \"0..100\""))?;
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        if !words.clone().any(is_name) || self.names.is_empty() {
            return range(item).map(Extent::constant);
        }
        let (low, high) = text.split_once("..").unwrap_or((&text, &text));
        let high = high.strip_prefix('=').unwrap_or(high);
        Ok(Extent::new(self.quantity(item, low)?, self.quantity(item, high)?))
    }

    /// A number, or an expression in the integer parameters so far.
    pub fn quantity(&self, item: &Item<'_>, text: &str) -> Result<Quantity> {
        if let Ok(number) = parse_limit(text) {
            return Ok(Quantity::constant(number));
        }
        let text = spelled_out(text.trim()).map_err(|error| item.error(error))?;
        let words: Vec<&str> =
            text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
        let uses: Vec<usize> =
            (0..self.names.len()).filter(|&at| words.contains(&&*self.names[at])).collect();
        if let Some(&list) = uses.iter().find(|&&at| self.fields[at].is_list()) {
            let name = &self.names[list];
            return Err(item
                .error(format!("`{name}` is no integer; a rules file's `valid` can speak of it")));
        }
        let expression = Expression::read(&text, &self.names).map_err(|error| item.error(error))?;
        let biases = self.fields.iter().map(Field::bias).collect();
        Ok(Quantity::of((expression, text), uses, biases, item.line))
    }
}

fn range(item: &Item<'_>) -> Result<RangeInclusive<i128>> {
    parse_range(&item.text()?).map_err(|error| item.error(error))
}

fn full_range(
    item: &Item<'_>,
    field: &Field,
    judged: &RangeInclusive<u64>,
) -> Result<RangeInclusive<u64>> {
    let full = Extent { bias: field.bias(), ..Extent::constant(range(item)?) }.at(&[]);
    if !field.limits.is_constant() || field.is_text() {
        return Err(item.must_be("left out unless `limits` are plain numbers"));
    }
    let is_cut_off = field.limits.low.at(&[]).is_some_and(|low| field.bias().held(low).is_none());
    if is_cut_off || !full.contains(judged.start()) || !full.contains(judged.end()) {
        return Err(item.must_be("a range that holds `limits`"));
    }
    Ok(full)
}

/// `a-z` stands for all the letters between.
fn letters(item: &Item<'_>, table: &TomlTable<'_>) -> Result<Vec<char>> {
    if let Some(limits) = table.get("limits") {
        return Err(limits.must_be("left out where `letters` makes it a string"));
    }
    table.require("length")?;
    let text = item.list().iter().map(Item::text).collect::<Result<String>>()?;
    let (written, mut letters): (Vec<char>, _) = (text.chars().collect(), Vec::new());
    for (at, &letter) in written.iter().enumerate() {
        match written.get(at.wrapping_sub(1)..at + 2) {
            Some(&[first, '-', last])
                if first.is_ascii_alphanumeric()
                    && last.is_ascii_alphanumeric()
                    && first < last =>
            {
                letters.extend(first..last);
            }
            _ => letters.push(letter),
        }
    }
    letters.sort_unstable();
    letters.dedup();
    if letters.is_empty() || text.contains(char::is_whitespace) || printable(&text) != text {
        return Err(
            item.must_be("visible letters with no space between them, such as \"01\" or \"a-z\"")
        );
    }
    Ok(letters)
}
