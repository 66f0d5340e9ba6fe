//! A field's route for one cell, in the shape that a search would give it.

use std::sync::Arc;

use super::Field;
use super::reach::are_joined;
use crate::geometry::Cell;
use crate::grid::{Flow, Grid, Spot};
use crate::routing::{Finish, GridRoute, LineWalk, Way};
use crate::search::{Meter, Reason, Status};
use crate::view::{Pricing, View};

impl Field {
    /// The cheapest route from `cell` to its best goal, or from a range's origin to `cell`.
    /// Its costs leave out the goal's starting cost.
    pub fn route(&mut self, grid: &Grid, cell: Cell) -> GridRoute {
        self.follow(grid);
        let view = View::new(grid, &self.plan.rules);
        let mut route = GridRoute::pending(grid, cell, cell, &self.plan.options);
        let Some(spot) = self.spot_in_reach(cell) else {
            route.settle(Vec::new(), Vec::new(), self.why_out_of_reach(view, cell));
            return route;
        };
        let way = self.way(view, spot);
        route.start = way.corners[0].cell(self.region);
        route.goal = way.corners[way.corners.len() - 1].cell(self.region);
        route.field_goals =
            self.plan.options.ignore_blocked_goal.then(|| Arc::clone(&self.plan.sources));
        let mut finish = Finish::new(view, way, self.plan.options.shape);
        (route.spots, route.costs) = Meter::run(|meter| finish.advance(view, meter));
        // It is affordable, even where only a negative starting cost makes it so.
        route.status = Status::Found;
        route
    }

    /// The way that the search took, or the line between its ends if that is as cheap.
    fn way(&self, view: View, spot: Spot) -> Way {
        let course = self.plan.course(view.grid);
        let parent = |&at: &Spot| Some(course.parent(&self.tiles, at)?.0);
        let mut spots: Vec<_> = std::iter::successors(Some(spot), parent).collect();
        if self.plan.flow == Flow::Forward {
            spots.reverse();
        }
        let cost: f64 = spots.windows(2).map(|pair| view.hop_cost(pair[0], pair[1])).sum();
        let mut line = LineWalk::new(view.grid, spots[0], spots[spots.len() - 1].cell(self.region));
        let is_legal = Meter::run(|meter| line.advance(view, meter));
        if is_legal && line.cost <= cost * (1.0 + Pricing::TOLERANCE) {
            line.take_way()
        } else {
            Way::through(spots, cost)
        }
    }

    fn why_out_of_reach(&self, view: View, cell: Cell) -> Reason {
        let sources: Vec<_> =
            self.plan.sources.iter().filter_map(|&at| view.open_spot(at)).collect();
        let spot = view.open_spot(cell);
        let (starts, goals) = match self.plan.flow {
            Flow::Forward => (sources.as_slice(), spot.as_slice()),
            Flow::Backward => (spot.as_slice(), sources.as_slice()),
        };
        if starts.is_empty() {
            Reason::StartBlocked
        } else if goals.is_empty() {
            Reason::GoalBlocked
        } else if self.plan.options.max_cost.is_finite()
            && are_joined(view, starts, goals, &mut Meter::unlimited())
        {
            Reason::TooCostly
        } else {
            Reason::Unreachable
        }
    }
}
