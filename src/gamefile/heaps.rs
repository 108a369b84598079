//! The moves of a game file whose positions are any number of heaps, by `sum` or by `split`.

use std::sync::Arc;

use crate::model::{Biases, Budget, Domain, Input};
use crate::oracle::{Oracle, probe_parts, seek_a_quick_period};
use crate::problem::{Field, Part, Problem};
use crate::rules::graph::{Allowance, Graph, Method, Unsolved};
use crate::rules::sparse::{Heaps, Sparse, TakeAndBreak};
use crate::rules::sum::{Summands, Whole};
use crate::rules::written::{Halves, Written, take_and_break};
use crate::support::Result;

const SPLITS_BETWEEN_LOOKS: u64 = 1 << 12;

/// A heap is a position of the written rules, with the integer parameters that they read.
struct WrittenHeaps<const N: usize> {
    written: Arc<Written<N>>,
    /// Whether each variable tells heaps apart. The others are 0.
    is_kept: Vec<bool>,
    /// The variable that splits, or the first that is summed.
    size: usize,
    /// Means nothing unless a heap is its size alone.
    form: TakeAndBreak,
}

/// `periodic_limits` become the full limits if one heap's period is certified.
pub fn solve<const N: usize>(
    mut problem: Problem,
    written: Written<N>,
    periodic_limits: Domain,
    budget: &Budget,
) -> Result<(Problem, Oracle)> {
    let rules = &written.rules;
    let size = rules.summed.first().copied().unwrap_or(0);
    let is_kept = |at| at >= problem.parameters.len() || rules.tells_heaps_apart(at);
    let is_kept: Vec<bool> = (0..rules.variables.len()).map(is_kept).collect();
    let is_a_number = is_kept.iter().filter(|&&kept| kept).count() == 1 && !rules.is_misere;
    let only_its_size_changes = rules.moves.iter().flat_map(|rule| &rule.to).all(|it| it.0 == size);
    let form = match take_and_break(rules, i64::MAX) {
        Some(form) if is_a_number && only_its_size_changes && !rules.biases[size].is_signed() => {
            Some(form)
        }
        _ => None,
    };
    let is_one_heap = problem.is_box() && rules.summed.is_empty() && problem.parameters.len() == 1;
    let written = Arc::new(written);
    let heaps = WrittenHeaps { written, is_kept, size, form: form.clone().unwrap_or_default() };
    let graph = Arc::new(Whole(heaps));
    probe_parts(&graph, &problem, budget)?;
    let Some(form) = form else {
        let oracle = with_induction(Oracle::of_sum(&graph, problem.full_limits), &problem, &graph);
        let limits = [problem.full_limits, graph.0.written.rules.heaps_of(&problem.full_limits)];
        return Ok((problem, oracle.with_induction_on_heaps(&graph, limits)));
    };
    let recurrence = if is_one_heap { form.recurrence() } else { None };
    let (mut sparse, mut regions) = (Sparse::new(&*graph), None);
    if recurrence.is_some() {
        seek_a_quick_period(&graph, &mut sparse, budget);
        if let Some(cycle) = &sparse.cycle {
            let why = "the Guy-Smith theorem certifies the period of the Grundy values";
            regions = cycle.of_verdicts().regions(&periodic_limits, why).map(Arc::new);
            problem = problem.periodic_within(periodic_limits);
        }
    }
    let oracle =
        Oracle { recurrence, regions, ..Oracle::of_heaps(&graph, problem.full_limits, sparse) };
    let oracle = with_induction(oracle, &problem, &graph);
    Ok((problem, oracle))
}

fn with_induction<const N: usize>(
    oracle: Oracle,
    problem: &Problem,
    graph: &Arc<Whole<WrittenHeaps<N>>>,
) -> Oracle {
    let (written, schema) = (graph.0.written.clone(), problem.schema.clone());
    if written.rules.summed.is_empty() {
        return oracle;
    }
    // A formula reads no parameter that the heaps lack.
    let input_of = move |heaps: &Vec<[i64; N]>| {
        let part = |(at, field): (usize, &Field)| {
            let heaps = heaps.iter().take(if field.is_list() { usize::MAX } else { 1 });
            Part::row(heaps.map(|heap| field.bias().nearest(heap[at].into())).collect())
        };
        schema.input(&Vec::from_iter(schema.fields.iter().enumerate().map(part)))
    };
    oracle.with_induction_on_lists(problem, (graph, written), input_of)
}

impl<const N: usize> Summands for WrittenHeaps<N> {
    type Part = [i64; N];

    fn is_misere(&self) -> bool {
        self.written.rules.is_misere
    }

    fn biases(&self) -> Biases {
        self.written.rules.biases
    }

    fn start(&self, input: &Input) -> Result<Vec<[i64; N]>, Unsolved> {
        let summed = &self.written.rules.summed;
        let count = input.items(self.size).len();
        if summed.iter().any(|&list| input.items(list).len() != count) {
            return Err(Unsolved::on_line(None, "the lists of `sum` differ in length".to_owned()));
        }
        let heap = |index: usize| {
            let mut values = input.point();
            for &list in summed.iter() {
                values[list] = input.items(list)[index];
            }
            for at in (0..values.len()).filter(|&at| !self.is_kept[at]) {
                values[at] = self.biases()[at].zero();
            }
            self.written.start(&values.into())
        };
        (0..count).map(heap).collect()
    }

    fn find(
        &self,
        heap: &[i64; N],
        allowance: &mut Allowance,
        wanted: &mut dyn FnMut(&[[i64; N]]) -> bool,
    ) -> Result<(), Unsolved> {
        for rule in &self.written.rules.moves {
            let (mut splits, affordable) = (0, allowance.left());
            let is_time_up = rule.split.map(|_| allowance.lookout());
            let is_found = self.written.find_by(rule, heap, allowance, |left| {
                let Some(halves) = rule.split else { return wanted(&[*left]) };
                let (whole, mut pair) = (left[self.size], [*left; 2]);
                (1..=(whole - i64::from(halves == Halves::Unequal)) / 2).any(|smaller| {
                    (pair[0][self.size], pair[1][self.size]) = (smaller, whole - smaller);
                    splits += 1;
                    if splits % SPLITS_BETWEEN_LOOKS == 0
                        && is_time_up.as_ref().is_some_and(|it| it())
                    {
                        splits = affordable + 1;
                    }
                    splits > affordable || wanted(&pair)
                })
            })?;
            // This fails if the splits were cut off above.
            allowance.spend(splits, &*self.written, heap)?;
            if is_found {
                break;
            }
        }
        Ok(())
    }

    fn show(&self, heap: &[i64; N]) -> String {
        let names = self.written.rules.variables.iter().zip(heap).zip(&self.is_kept);
        let kept =
            names.filter(|(_, kept)| **kept).map(|((name, value), _)| format!("{name} = {value}"));
        kept.collect::<Vec<_>>().join(", ")
    }

    fn show_in_a_move(&self, heap: &[i64; N]) -> String {
        match self.is_kept.iter().filter(|&&kept| kept).count() {
            1 => heap[self.size].to_string(),
            _ => format!("({})", self.show(heap)),
        }
    }
}

impl<const N: usize> Heaps for WrittenHeaps<N> {
    fn form(&self) -> &TakeAndBreak {
        &self.form
    }

    fn heap(&self, size: usize) -> [i64; N] {
        std::array::from_fn(|at| if at == self.size { size as i64 } else { 0 })
    }

    fn size(&self, heap: &[i64; N]) -> u64 {
        heap[self.size] as u64
    }
}
