//! The letters that a fold reads: any items within their limits, or else the rows of a table that
//! holds what diagrams cannot work out from an item.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::fold::{Fold, Folding, Letter, Unfolded, Wire};
use crate::ir::{Circuit, Scratch, in_c};
use crate::model::Budget;
use crate::problem::Space;
use crate::program::output_of_c;

pub const MOST_ITEMS_TABULATED: u64 = 10_000_000;
/// More are worked out by compiled code.
const MOST_ITEMS_INTERPRETED: u64 = 20_000;
/// So many rows of compiled code are worked out again.
const ROWS_CONFIRMED: u64 = 500;
const MOST_DISTINCT_ROWS: usize = 512;

/// The Grundy value of one heap, unless it takes too long.
pub(crate) type GrundyTable = dyn Fn(u64, &Budget) -> Option<u32> + Send + Sync;

pub struct Alphabet {
    /// One for each distinct row, with the least item that has it. The Grundy values are the items of
    /// one more list, after the parameters.
    pub rows: Option<Vec<Letter>>,
}

impl Alphabet {
    pub fn tabulated(
        fold: &Fold,
        space: &Space,
        list: usize,
        grundy: Option<&GrundyTable>,
        budget: &Budget,
    ) -> Folding<Self> {
        let (items, keeps_items) =
            (space.item_range(list), fold.step.inputs.contains(&Wire::Item(list)));
        let count = items.end() - items.start() + 1;
        let too_many =
            || Unfolded::Other("its items give too many different values for a table".into());
        if keeps_items && count > MOST_DISTINCT_ROWS as u64 {
            return Err(too_many());
        }
        let values = || {
            items
                .clone()
                .map(|item| grundy.map_or(Some(0), |it| it(item, budget)))
                .collect::<Option<Vec<u32>>>()
        };
        let columns = || {
            fold.tabulated
                .iter()
                .map(|it| columns(it, items.clone(), budget))
                .collect::<Folding<Vec<_>>>()
        };
        let (values, columns) = rayon::join(values, columns);
        let values = values
            .ok_or_else(|| Unfolded::Other("the table of Grundy values takes too long".into()))?;
        let (columns, mut least_items, mut row) = (columns?, BTreeMap::new(), Vec::new());
        for (at, item) in items.enumerate() {
            row.clear();
            row.extend([if keeps_items { item.into() } else { 0 }, i128::from(values[at])]);
            for (circuit, columns) in fold.tabulated.iter().zip(&columns) {
                let width = circuit.outputs.len() + 1;
                row.extend(columns[at * width..][..width].iter().map(|&it| i128::from(it)));
            }
            if !least_items.contains_key(&row) {
                least_items.insert(row.clone(), item);
            }
            if least_items.len() > MOST_DISTINCT_ROWS {
                return Err(too_many());
            }
        }
        let letter = |(row, item): (Vec<i128>, u64)| {
            let mut items = vec![0; space.over.parameters() + 1];
            (items[list], items[space.over.parameters()]) = (item.into(), row[1]);
            Letter { items, columns: row[2..].to_vec() }
        };
        let mut rows = Vec::from_iter(least_items.into_iter().map(letter));
        rows.sort_by_key(|letter| letter.items[list]);
        Ok(Self { rows: Some(rows) })
    }
}

/// For each item in turn: the circuit's outputs, and whether it faults.
fn columns(
    circuit: &Circuit<()>,
    items: RangeInclusive<u64>,
    budget: &Budget,
) -> Folding<Vec<i64>> {
    let unfit = || Unfolded::Other("what it works out from an item does not fit a table".into());
    if circuit.outputs.iter().any(|&id| circuit.ssa.node(id).ty.is_float()) {
        return Err(unfit());
    }
    let (width, mut scratch) = (circuit.outputs.len() + 1, Scratch::default());
    let mut row = |item: u64| -> Folding<Vec<i64>> {
        if budget.is_spent() {
            return Err(Unfolded::Other("the table of its items takes too long".into()));
        }
        if circuit.run(|()| item.into(), &mut scratch).is_err() {
            return Ok([vec![0; width - 1], vec![1]].concat());
        }
        let values =
            circuit.outputs.iter().map(|&id| i64::try_from(scratch.of(id).0).map_err(|_| unfit()));
        values.chain([Ok(0)]).collect()
    };
    let count = items.end() - items.start() + 1;
    let program = (count > MOST_ITEMS_INTERPRETED && !circuit.ssa.loops().is_empty())
        .then(|| in_c::table(circuit, items.clone()))
        .flatten();
    let Some(program) = program else {
        let mut all = Vec::new();
        return items
            .into_iter()
            .try_for_each(|item| row(item).map(|row| all.extend(row)))
            .map(|()| all);
    };
    let printed = output_of_c(&program, budget)
        .map_err(|why| Unfolded::Other(format!("its items cannot be tabulated: {why}")))?;
    let all: Vec<i64> = printed
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(|_| unfit())?;
    let mut confirmed =
        (0..count).step_by((count / ROWS_CONFIRMED) as usize | 1).chain([count - 1]);
    let is_true = |at: u64| {
        row(items.start() + at).is_ok_and(|row| all[at as usize * width..].starts_with(&row))
    };
    if all.len() == count as usize * width && confirmed.all(is_true) {
        Ok(all)
    } else {
        Err(unfit())
    }
}
