use crate::search::{Reason, Status};

/// A place in three dimensions.
pub type Position = [f32; 3];

/// How a search of a graph ended.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphRoute {
    /// Whether it reaches the goal.
    pub status: Status,
    /// Why it does not.
    pub reason: Reason,
    /// The revision of the graph that was searched.
    pub revision: u64,
    /// Every node, both ends included.
    pub nodes: Vec<i64>,
    /// The cost so far at each node.
    pub costs: Vec<f64>,
    /// The position of each node, if the graph has positions.
    pub positions: Vec<Position>,
}

impl GraphRoute {
    /// A route with no nodes.
    pub const fn empty(status: Status, reason: Reason, revision: u64) -> Self {
        Self { status, reason, revision, nodes: vec![], costs: vec![], positions: vec![] }
    }

    /// The cost of the whole route, or infinity if it is empty.
    pub fn cost(&self) -> f64 {
        self.costs.last().copied().unwrap_or(f64::INFINITY)
    }
}
