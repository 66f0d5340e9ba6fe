//! From a query on a grid to its route: the stages round the search loop, and what can be asked of a route.

mod finish;
mod lattice;
mod leg;
mod line_walk;
mod nearby;
mod nearest;
mod pen;
mod route;
mod search;
mod smooth;
mod straighten;
mod trace;
mod turns;

pub use line_walk::find_line_route;
pub use route::{GridRoute, is_route_clear};
pub use search::{GridSearch, find_route};
pub use smooth::{OutdatedRoute, smooth_route};

pub(crate) use finish::Finish;
pub(crate) use line_walk::LineWalk;
pub(crate) use nearby::{Nearby, Target};

use crate::grid::Spot;

/// A legal way between two spots, before it is given its shape.
#[derive(Default)]
pub(crate) struct Way {
    /// Both ends, and enough spots between that from each to the next is a link if there is one, or else
    /// a straight run over cells of one cost.
    pub corners: Vec<Spot>,
    /// How many cells it has.
    pub length: usize,
    pub cost: f64,
    /// Whether it is the line between its ends, with every cell a corner.
    pub is_line: bool,
}

impl Way {
    /// The way through each of `spots`.
    pub fn through(spots: Vec<Spot>, cost: f64) -> Self {
        Self { length: spots.len(), corners: spots, cost, is_line: false }
    }
}
