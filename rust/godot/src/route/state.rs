//! What a `PathRoute` holds.

use beeline_core::geometry::{Cell, CellShape, Layout, Point};
use beeline_core::graph::GraphRoute;
use beeline_core::routing::GridRoute;
use beeline_core::search::{Reason, Status};
use godot::prelude::*;

use crate::convert::{ToEngine, packed};

/// The answer to a query on any kind of map.
pub enum Route {
    /// With the layout that the grid had at the time.
    Grid(GridRoute, Layout),
    Graph(GraphRoute),
}

/// The answer to a misuse.
impl Default for Route {
    fn default() -> Self {
        Self::empty(Status::Failed, 0)
    }
}

impl Route {
    pub fn empty(status: Status, revision: u64) -> Self {
        Self::Graph(GraphRoute::empty(status, Reason::None, revision))
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Grid(route, _) => route.status(),
            Self::Graph(route) => route.status,
        }
    }

    /// The world position of each stop, on the ground plane.
    pub fn points(&self) -> PackedVector2Array {
        match self {
            // With the shape known, the loop has no branch and is vectorised.
            Self::Grid(route, layout @ Layout { shape: CellShape::Square, .. }) => {
                let layout = Layout { shape: CellShape::Square, ..*layout };
                packed(route.cells().map(world_position(route, layout)))
            }
            Self::Grid(route, layout) => packed(route.cells().map(world_position(route, *layout))),
            Self::Graph(route) => {
                packed(route.positions.iter().map(|&[x, _, z]| Vector2::new(x, z)))
            }
        }
    }

    /// The cost so far at each stop.
    pub(super) fn costs(&self) -> &[f64] {
        match self {
            Self::Grid(route, _) => route.costs(),
            Self::Graph(route) => &route.costs,
        }
    }
}

/// Where a unit that follows `route` has its centre when it is at a cell.
pub fn world_position(route: &GridRoute, layout: Layout) -> impl Fn(Cell) -> Vector2 + use<> {
    let size = route.options().agent_size;
    move |cell| layout.to_world(Point::center_of(cell, size)).to_engine()
}
