//! Routes through any directed graph.

mod records;
mod route;
mod search;
mod space;

pub use records::{SparseIndex, Step};
pub use route::{GraphRoute, Position};
pub use search::GraphSearch;

use crate::search::Counters;

/// What a graph says to a question, or why it could not.
pub type Answer<T> = Result<T, GraphError>;

/// A directed graph whose nodes are any integers. Its answers are checked, and must stay the same
/// while its revision does.
#[expect(clippy::missing_errors_doc, reason = "any question may go unanswered")]
pub trait Graph {
    /// Whether the graph makes no mistakes. Then its answers are not checked, its revision is read
    /// once a step, and an edge to an invalid node is closed rather than an error.
    const IS_TRUSTED: bool = false;

    /// A number that changes whenever an answer does.
    fn revision(&mut self) -> Answer<u64>;

    /// Whether a route may use `node`.
    fn is_valid(&mut self, node: i64) -> Answer<bool>;

    /// How many edges leave `node`.
    fn neighbor_count(&mut self, node: i64) -> Answer<i64>;

    /// The valid node to which edge `index` of `node` leads.
    fn neighbor(&mut self, node: i64, index: i64) -> Answer<i64>;

    /// The cost of edge `index` of `from`, which leads to `to`: finite, and 0 or more.
    fn step_cost(&mut self, from: i64, to: i64, index: i64) -> Answer<f64>;

    /// How far `node` is from `goal`: finite, and 0 at the goal. A partial route ends where it is lowest.
    fn estimate(&mut self, node: i64, goal: i64) -> Answer<f64>;

    /// Routes are the cheapest if no estimate, times this, is above the true cost.
    fn estimate_scale(&self) -> f64 {
        1.0
    }

    /// What routes call `node`.
    fn id(&self, node: i64) -> i64 {
        node
    }

    /// Where `node` is, if the graph's nodes have positions.
    fn position(&self, _node: i64) -> Option<Position> {
        None
    }

    /// Hears how far the search has got, before each round of questions.
    fn observe(&mut self, _counters: Counters) {}
}

/// An answer that breaks the rules of [`Graph`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum GraphError {
    #[error("node {node} has {count} neighbours, but the count must be 0 or more")]
    NegativeCount { node: i64, count: i64 },
    #[error("neighbour {index} of node {node} is {neighbor}, but that is not a valid node")]
    InvalidNeighbor { node: i64, index: i64, neighbor: i64 },
    #[error(
        "the step from node {from} to node {to} costs {cost:?}, but a cost must be finite and 0 or more"
    )]
    Cost { from: i64, to: i64, cost: f64 },
    #[error("the estimate from node {node} is {estimate:?}, but it must be finite")]
    Estimate { node: i64, estimate: f64 },
    #[error("the estimate at the goal, node {goal}, is {estimate:?}, but it must be 0")]
    GoalEstimate { goal: i64, estimate: f64 },
    #[error("the total cost at node {node} overflows, but it must be finite")]
    Overflow { node: i64 },
    #[error("{0}")]
    Unanswered(Box<str>),
}
