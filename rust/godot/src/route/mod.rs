//! The `PathRoute` class.

mod state;

use std::sync::Arc;

use beeline_core::search::Status;
use godot::prelude::*;

use crate::convert::{ToEngine, cell_array, packed};
use crate::entry::Harmless;
use crate::enums;
use crate::misuse::{Misuse, checked};
use crate::state::Stateful;
pub use state::{Route, world_position};

/// A route, or the reason why there is none. It never changes.
///
/// A route holds every cell or node from its start to its end, both included. Edits to the map leave it
/// as it is; [method PathGrid.is_route_clear] says whether it can still be walked.
///
/// ```gdscript
/// var route := grid.find_route(start, goal)
/// if route.is_found():
///     $Line2D.points = route.get_points()
/// elif route.reason == PathRoute.REASON_GOAL_BLOCKED:
///     print("Something stands there.")
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct PathRoute {
    /// How the query ended. Read-only.
    #[var(get, no_set)]
    status: PhantomVar<enums::Status>,
    /// Why the status is [constant STATUS_NO_ROUTE] or [constant STATUS_PARTIAL]. Read-only.
    #[var(get, no_set)]
    reason: PhantomVar<enums::Reason>,
    /// What walking the whole route costs, or `INF` if it is empty. Read-only.
    #[var(get, no_set)]
    cost: PhantomVar<f64>,
    /// The revision of the map that it was found on. Read-only.
    #[var(get, no_set)]
    revision: PhantomVar<i64>,

    state: Arc<Route>,
}

impl Stateful for PathRoute {
    type State = Route;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self {
            status: PhantomVar::default(),
            reason: PhantomVar::default(),
            cost: PhantomVar::default(),
            revision: PhantomVar::default(),
            state,
        }
    }
}

impl Harmless for Gd<PathRoute> {
    fn harmless() -> Self {
        Self::default()
    }
}

impl PathRoute {
    /// A new object that holds `route`.
    pub fn holding(route: impl Into<Arc<Route>>) -> Gd<Self> {
        Self::object_with(route.into())
    }

    /// The route that `member` returns: that of `find`, or a failed one.
    pub fn from_checked(member: &str, find: impl FnOnce() -> Result<Route, Misuse>) -> Gd<Self> {
        Self::holding(checked(member, find).unwrap_or_default())
    }
}

#[godot_api]
impl PathRoute {
    /// Returns `true` if [member status] is [constant STATUS_FOUND].
    #[func]
    fn is_found(&self) -> bool {
        self.state.status() == Status::Found
    }

    /// Returns the number of cells or nodes.
    #[func]
    fn size(&self) -> i64 {
        self.state.costs().len() as i64
    }

    /// Returns the cell at [param index] of a route on a grid. An index that is not from 0 to
    /// [method size] - 1 is an error.
    #[func]
    fn get_cell(&self, index: i64) -> Vector2i {
        checked("PathRoute.get_cell", || {
            let cell = match &*self.state {
                Route::Grid(route, _) => index.try_into().ok().and_then(|index| route.cell(index)),
                Route::Graph(route) if route.nodes.is_empty() => None,
                Route::Graph(_) => Err("a route through a graph has no cells; use get_nodes()")?,
            };
            let size = self.state.costs().len();
            Ok(cell.ok_or_else(|| {
                format!("index is {index}, but must be 0 or more and below the size, {size}")
            })?)
        })
        .unwrap_or_default()
        .to_engine()
    }

    /// Returns every cell of a route on a grid. For a large agent they are its top-left corners.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        match &*self.state {
            Route::Grid(route, _) => cell_array(route.cells()),
            Route::Graph(_) => Array::new(),
        }
    }

    /// Returns world positions: the centre of each cell or footprint, or the x and z of each waypoint.
    /// A [PathGraph] has none.
    #[func]
    fn get_points(&self) -> PackedVector2Array {
        self.state.points()
    }

    /// Returns the position of each waypoint. A grid's points lie in the XZ plane.
    #[func]
    fn get_points_3d(&self) -> PackedVector3Array {
        match &*self.state {
            Route::Grid(route, layout) => {
                let points = route.cells().map(world_position(route, *layout));
                packed(points.map(|point| Vector3::new(point.x, 0.0, point.y)))
            }
            Route::Graph(route) => packed(route.positions.iter().copied().map(Vector3::from_array)),
        }
    }

    /// Returns each node or waypoint id. On a grid they are those of [method PathGrid.cell_to_node].
    #[func]
    fn get_nodes(&self) -> PackedInt64Array {
        match &*self.state {
            Route::Grid(route, _) => packed(route.nodes()),
            Route::Graph(route) => route.nodes.as_slice().into(),
        }
    }

    /// Returns the cost so far at each cell or node, starting with 0. Use it to spend movement points.
    #[func]
    fn get_costs(&self) -> PackedFloat64Array {
        self.state.costs().into()
    }

    #[func]
    fn get_status(&self) -> enums::Status {
        self.state.status().into()
    }

    #[func]
    fn get_reason(&self) -> enums::Reason {
        match &*self.state {
            Route::Grid(route, _) => route.reason().into(),
            Route::Graph(route) => route.reason.into(),
        }
    }

    #[func]
    fn get_cost(&self) -> f64 {
        self.state.costs().last().copied().unwrap_or(f64::INFINITY)
    }

    #[func]
    fn get_revision(&self) -> i64 {
        match &*self.state {
            Route::Grid(route, _) => route.revision() as i64,
            Route::Graph(route) => route.revision as i64,
        }
    }
}
