/// The cheapest known way to a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record<Trail> {
    /// The cost so far.
    pub cost: f64,
    /// Where the way came from.
    pub trail: Trail,
}

/// A record for each node that a search has reached.
pub trait Records {
    /// What names a node.
    type Node: Copy;
    /// What it takes to follow a way back.
    type Trail: Copy;

    /// The record of `node`, if it has been reached.
    fn get(&self, node: Self::Node) -> Option<Record<Self::Trail>>;

    /// Keeps `record` if it is the first for `node` or strictly cheaper, and says whether it did.
    fn improve(&mut self, node: Self::Node, record: Record<Self::Trail>) -> bool;

    /// The number of nodes reached.
    fn count(&self) -> usize;
}
