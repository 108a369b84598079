//! Shrinks a graph.

use super::graphs::Edge;
use super::schema::Part;
use super::shrink::Shrinker;
use crate::model::Input;

impl<F: FnMut(&Input) -> Option<bool>> Shrinker<'_, F> {
    /// Takes vertices and then edges out of a graph, and puts the edges in order.
    pub fn prune(&mut self, at: usize) -> Option<()> {
        let (space, field) = (self.space, &self.space.schema.fields[at]);
        let labelling =
            |parts: &[Part]| field.labelling(&Part::integers(parts)).expect("it is a graph");
        let attempt = |this: &mut Self, parts: Option<Vec<Part>>| {
            parts.and_then(|it| space.mended_parts(it)).map_or(Some(false), |it| this.attempt(it))
        };
        if let [size] = field.limits.high.uses[..] {
            self.cut_pieces(
                |parts| labelling(parts).vertices,
                |this, lost| {
                    let without = |this: &Self, contracts| {
                        space.without_vertices(&this.parts, [at, size], lost.clone(), contracts)
                    };
                    Some(
                        attempt(this, without(this, false))? || attempt(this, without(this, true))?,
                    )
                },
            )?;
        }
        let edges = |parts: &[Part]| labelling(parts).edges(&parts[at]);
        let with_edges = |this: &mut Self, change: &dyn Fn(&mut Vec<Edge>)| {
            let (mut parts, mut edges) = (this.parts.clone(), edges(&this.parts));
            change(&mut edges);
            attempt(this, space.set_edges(&mut parts, at, &edges).map(|()| parts))
        };
        self.cut_pieces(
            |parts| edges(parts).len(),
            |this, lost| with_edges(this, &|edges| drop(edges.drain(lost.clone()))),
        )?;
        let kind = labelling(&self.parts).kind;
        let in_order = |edges: &mut Vec<Edge>| {
            edges.iter_mut().for_each(|edge| *edge = kind.key(*edge));
            edges.sort_unstable();
        };
        with_edges(self, &in_order).map(drop)
    }
}
