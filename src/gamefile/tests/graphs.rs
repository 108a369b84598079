//! Graphs: counted, drawn, varied and shrunk, against their definitions.

use std::collections::BTreeSet;

use super::statement;
use crate::model::{Budget, Input};
use crate::problem::{Problem, judge_io};

const KINDS: [&str; 3] = ["graph", "digraph", "dag"];

fn as_edges(kind: &str, connected: bool, vertices: &str) -> Problem {
    let sizes =
        format!("{{ name = 'n', limits = '{vertices}' }}, {{ name = 'm', limits = '0..5000' }}");
    let keys = format!("items = '{kind}', connected = {connected}, limits = '1..n'");
    let parameters = format!("{sizes}, {{ name = 'g', length = ['m', '2'], {keys} }}");
    statement("input = 'single'\nlayout = ['n m', 'g[i]']", &parameters).unwrap()
}

fn as_rows(kind: &str, connected: bool, vertices: &str) -> Problem {
    let graph =
        format!("{{ name = 'g', length = 'n', items = '{kind}', connected = {connected} }}");
    statement("input = 'single'", &format!("{{ name = 'n', limits = '{vertices}' }}, {graph}"))
        .unwrap()
}

fn as_counted_rows(kind: &str, connected: bool, vertices: &str) -> Problem {
    let sizes =
        format!("{{ name = 'n', limits = '{vertices}' }}, {{ name = 'm', limits = '0..5000' }}");
    let keys = format!("items = '{kind}', connected = {connected}, edges = 'm'");
    statement("input = 'single'", &format!("{sizes}, {{ name = 'g', length = 'n', {keys} }}"))
        .unwrap()
}

fn is_an_edge_list(input: &Input) -> bool {
    input.list(input.parameters() - 1).unwrap().row_ends.is_none()
}

fn edge_count(input: &Input, kind: &str) -> usize {
    pairs(input).len() / if kind == "graph" && !is_an_edge_list(input) { 2 } else { 1 }
}

fn every_game(vertices: &str) -> Vec<(&'static str, bool, Problem)> {
    let kinds = KINDS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]);
    let forms = |(kind, connected)| {
        [as_edges, as_rows, as_counted_rows]
            .map(|form| (kind, connected, form(kind, connected, vertices)))
    };
    kinds.flat_map(forms).collect()
}

/// As they are written.
fn pairs(input: &Input) -> Vec<[u64; 2]> {
    let list = input.list(input.parameters() - 1).unwrap();
    if is_an_edge_list(input) {
        return list.each_row().map(|edge| [edge[0], edge[1]]).collect();
    }
    list.each_row().zip(1..).flat_map(|(row, from)| row.iter().map(move |&to| [from, to])).collect()
}

/// By one edge or more.
fn reached(arcs: &BTreeSet<[u64; 2]>, start: u64) -> BTreeSet<u64> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(from) = open.pop() {
        open.extend(
            arcs.range([from, 0]..[from + 1, 0]).map(|arc| arc[1]).filter(|&to| seen.insert(to)),
        );
    }
    seen
}

fn is_of_its_kind(input: &Input, kind: &str, connected: bool) -> bool {
    let mut listed = pairs(input);
    if kind == "graph" && is_an_edge_list(input) {
        listed.extend(pairs(input).into_iter().map(|[from, to]| [to, from]));
    }
    let (arcs, vertices) = (BTreeSet::from_iter(listed.iter().copied()), 1..=input[0]);
    arcs.len() == listed.len()
        && (input.parameters() == 2 || input[1] == edge_count(input, kind) as u64)
        && arcs
            .iter()
            .all(|[from, to]| from != to && vertices.contains(from) && vertices.contains(to))
        && (kind != "graph" || arcs.iter().all(|&[from, to]| arcs.contains(&[to, from])))
        && (kind != "dag" || vertices.clone().all(|it| !reached(&arcs, it).contains(&it)))
        && (!connected
            || reached(&arcs, 1).iter().filter(|&&it| it > 1).count() as u64 == input[0] - 1)
}

#[test]
#[ignore = "slow: lists every small graph"]
fn rows_of_neighbours_are_as_many_as_the_published_counts() {
    // OEIS A006125, A001187, A053763, A003024 and A003025, the last divided among the vertices.
    let published = [
        ("graph", false, 64),
        ("graph", true, 38),
        ("digraph", false, 4096),
        ("dag", false, 543),
        ("dag", true, 79),
    ];
    for (kind, connected, count) in published {
        let form = if connected { as_counted_rows } else { as_rows };
        let cases = form(kind, connected, "4").judges_space().numbering(1 << 20).unwrap();
        let all = cases.inputs(0..cases.count(), &Budget::unlimited());
        assert_eq!(all.iter().filter(|it| pairs(it).is_sorted()).count(), count, "{kind}");
        assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
    }
}

#[test]
fn edges_are_listed_in_every_order_and_either_way_round() {
    // Of a triangle's three edges, none, one, two or all.
    let cases = as_edges("graph", false, "3").judges_space().numbering(1 << 20).unwrap();
    assert_eq!(
        cases.inputs(0..cases.count(), &Budget::unlimited()).len(),
        1 + 6 + 6 * 4 + 6 * 4 * 2
    );
}

#[test]
fn every_draw_and_every_change_is_a_graph_of_its_kind() {
    let budget = &Budget::unlimited();
    for (kind, connected, game) in every_game("1..24") {
        let space = game.judges_space();
        let mut generator = space.generator(3);
        let mut inputs = generator.batch(120, budget);
        assert_eq!(inputs.len(), 120, "no draw of a {kind} is thrown away");
        inputs.extend(space.longest(3, budget));
        for input in inputs {
            let changed = generator.varied(&input).into_iter().chain([generator.twisted(&input)]);
            for input in changed.chain([input]) {
                assert!(is_of_its_kind(&input, kind, connected), "{kind} {connected} {input:?}");
                let file = game.layout.write(std::slice::from_ref(&input));
                assert_eq!(judge_io::read_case(&game, &file, budget), Ok(input));
            }
        }
    }
}

#[test]
fn draws_have_the_shapes_that_break_solutions() {
    let space = as_edges("dag", false, "60").judges_space();
    let inputs = space.generator(0).batch(600, &Budget::unlimited());
    let all = Vec::from_iter(inputs.iter().map(|input| BTreeSet::from_iter(pairs(input))));
    let has = |shape: fn(&BTreeSet<[u64; 2]>) -> bool| all.iter().any(shape);
    assert!(has(|arcs| (1..60).all(|from| arcs.contains(&[from, from + 1]))), "a path");
    assert!(has(|arcs| (2..=60).all(|to| arcs.contains(&[1, to])) && arcs.len() < 200), "a star");
    assert!(has(|arcs| arcs.len() > 1200), "a dense graph");
    assert!(has(|arcs| arcs.len() > 60 && reached(arcs, 1).len() < 30), "several parts");
    let in_order = all.iter().filter(|arcs| arcs.iter().all(|[from, to]| from < to)).count();
    assert!((150..450).contains(&in_order), "{in_order} have their labels in order");
}

#[test]
fn one_of_the_largest_graphs_starts_at_a_vertex_whose_degree_is_a_power_of_two() {
    let space = as_edges("digraph", false, "1..700").judges_space();
    let degree = |input: Input| pairs(&input).iter().filter(|[from, _]| *from == 1).count();
    assert!(space.generator(0).largest(&Budget::unlimited()).map(degree).any(|it| it == 512));
}

#[test]
fn a_graph_shrinks_through_legal_ones_to_just_what_fails() {
    let budget = &Budget::unlimited();
    // Vertex 1 has three neighbours.
    for (kind, connected, game) in every_game("1..24") {
        let fails = |input: &Input| {
            let is_its = |pair: &&[u64; 2]| pair[0] == 1 || kind == "graph" && pair[1] == 1;
            BTreeSet::from_iter(pairs(input).iter().filter(is_its).flatten()).len() > 3
        };
        let space = game.judges_space();
        for input in space.generator(5).batch(60, budget).into_iter().filter(fails).take(4) {
            let small = space.shrink(&input, budget, |it| {
                assert!(is_of_its_kind(it, kind, connected), "{it:?}");
                Some(fails(it))
            });
            let edges = edge_count(&small, kind);
            assert_eq!((small[0], edges), (4, 3), "{kind} {connected}: {small:?}");
        }
    }
}

#[test]
fn an_illegal_graph_is_refused_with_its_line_and_cause() {
    for (game, file, cause) in [
        (as_edges("graph", false, "1..9"), "3 2\n1 2\n2 1", "has an edge twice"),
        (as_edges("digraph", false, "1..9"), "3 1\n2 2", "from a vertex to itself"),
        (as_edges("dag", false, "1..9"), "3 3\n1 2\n2 3\n3 1", "has a cycle"),
        (as_edges("dag", false, "1..9"), "2 2\n1 2\n2 1", "edges that no such graph has"),
        (as_edges("digraph", true, "1..9"), "3 2\n1 2\n3 2", "the first does not reach"),
        (as_edges("graph", false, "1..9"), "3 1\n1 4", "outside its limits"),
        (as_rows("graph", false, "1..9"), "2\n1 2\n0", "only one of its ends"),
        (as_rows("graph", false, "1..9"), "2\n1 2\n2 1", "line 3: expected 2 neighbours"),
        (as_rows("graph", false, "1..9"), "3\n0\n0", "the input ends"),
        (as_counted_rows("graph", false, "1..9"), "3 2\n1 2\n1 1\n0", "another number of edges"),
    ] {
        let refusal =
            judge_io::read_case(&game, file, &Budget::unlimited()).unwrap_err().to_string();
        assert!(refusal.starts_with("line ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn keys_that_make_no_graph_are_refused() {
    let sizes = "{ name = 'n', limits = '1..9' }, { name = 'm', limits = '1..9' }";
    for (keys, cause) in [
        ("items = 'dag', length = ['m', '3'], limits = '1..n'", "a graph needs"),
        ("items = 'dag', length = ['m', '2']", "`limits` is missing"),
        ("items = 'dag', length = ['n', '2'], limits = '1..m'", "a later parameter"),
        ("items = 'graph', length = 'n', limits = '0..n'", "a label for each row"),
        ("items = 'graph', length = 'n', limits = '-1..n - 2'", "labels from 0 up"),
        ("items = 'graph', length = 'm', edges = 'n'", "between the number of vertices and"),
        ("items = 'dag', length = ['m', '2'], limits = '1..n', edges = 'm'", "rows of neighbours"),
        ("length = 'n', limits = '1..n', connected = true", "unless `items` makes it a graph"),
    ] {
        let refusal = statement("", &format!("{sizes}, {{ name = 'g', {keys} }}")).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
