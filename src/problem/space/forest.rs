//! Disjoint sets of nodes, which tell the parts of a tree or a graph.

/// Each set is known by its smallest node.
pub(super) struct Forest(Vec<usize>);

impl Forest {
    pub fn new(nodes: usize) -> Self {
        Self((0..nodes).collect())
    }

    pub fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// Says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
