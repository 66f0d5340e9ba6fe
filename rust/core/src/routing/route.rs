use std::sync::Arc;

use crate::geometry::{Cell, Rect};
use crate::grid::{Grid, Spot};
use crate::search::{Options, Reason, Status};
use crate::view::{Rules, View};

/// The answer to a query on a grid. It does not change, and does not keep the grid.
#[derive(Clone, Debug)]
pub struct GridRoute {
    pub(crate) status: Status,
    pub(crate) reason: Reason,
    pub(crate) revision: u64,
    pub(crate) region: Rect,
    pub(crate) spots: Vec<Spot>,
    pub(crate) costs: Vec<f64>,
    pub(crate) start: Cell,
    /// As asked for, which a partial route does not reach.
    pub(crate) goal: Cell,
    /// For a field's route, all of the field's goals: `ignore_blocked_goal` opens each.
    pub(crate) field_goals: Option<Arc<[Cell]>>,
    pub(crate) options: Arc<Options>,
}

impl GridRoute {
    /// The route of a query that has not been answered.
    pub(crate) fn pending(grid: &Grid, start: Cell, goal: Cell, options: &Arc<Options>) -> Self {
        Self {
            status: Status::Pending,
            reason: Reason::None,
            revision: grid.revision(),
            region: grid.region(),
            spots: Vec::new(),
            costs: Vec::new(),
            start,
            goal,
            field_goals: None,
            options: Arc::clone(options),
        }
    }

    /// Makes this the answer, from a way and its costs so far. `shortfall` says why the way ends
    /// before the goal, if it does; `max_cost` and `allow_partial` decide what is kept.
    pub(crate) fn settle(
        &mut self,
        mut spots: Vec<Spot>,
        mut costs: Vec<f64>,
        mut shortfall: Reason,
    ) {
        let affordable = costs.partition_point(|&cost| self.options.affords(cost));
        if affordable < costs.len() {
            shortfall = Reason::TooCostly;
            spots.truncate(affordable);
            costs.truncate(affordable);
        }
        self.reason = shortfall;
        self.status = match shortfall {
            Reason::None => Status::Found,
            _ if self.options.allow_partial && !spots.is_empty() => Status::Partial,
            _ => Status::NoRoute,
        };
        if self.status != Status::NoRoute {
            (self.spots, self.costs) = (spots, costs);
        }
    }

    pub(crate) fn rules(&self, grid: &Grid) -> Rules {
        let goals = self.field_goals.as_deref().unwrap_or(std::slice::from_ref(&self.goal));
        Rules::new(grid, &self.options, &[self.start], goals)
    }

    /// How the query ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why there is no route, or only a partial one.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The revision of the grid that it was found on.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The options that it was found with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The whole cost; infinite if the route is empty.
    pub fn cost(&self) -> f64 {
        self.costs.last().copied().unwrap_or(f64::INFINITY)
    }

    /// The cost so far at each cell.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.spots.is_empty()
    }

    /// The cell at `index`, if there is one.
    pub fn cell(&self, index: usize) -> Option<Cell> {
        self.spots.get(index).map(|spot| spot.cell(self.region))
    }

    /// Every cell, both ends included.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        let region = self.region;
        self.spots.iter().map(move |spot| spot.cell(region))
    }

    /// The cells as the grid numbered them.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = i64> {
        self.cells().map(|cell| self.region.index_of(cell) as i64)
    }
}

/// Whether `route` has a cell at `from_index`, and is legal from there on, on `grid` as it is now.
pub fn is_route_clear(grid: &Grid, route: &GridRoute, from_index: usize) -> bool {
    let rules = route.rules(grid);
    let view = View::new(grid, &rules);
    let mut rest = (from_index..route.len()).filter_map(|index| route.cell(index));
    let walk = |from, to| grid.spot_of(to).filter(|&to| view.hop(from, to).is_some());
    rest.next().and_then(|first| rest.try_fold(view.open_spot(first)?, walk)).is_some()
}
