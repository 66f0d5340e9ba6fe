//! Among the cheapest routes, one with the fewest turns.

use std::task::{Poll, ready};

use super::Way;
use super::line_walk::LineWalk;
use super::trace::Trace;
use crate::grid::{DiagonalMode, Spot};
use crate::search::Meter;
use crate::spaces::{RayCursor, Rays, Scratch, StepCursor, Steps};
use crate::view::{Estimate, Pricing, View};

pub(super) struct FewestTurns {
    /// A cheapest way of any shape.
    way: Way,
    start: Spot,
    goal: Spot,
    /// The corners of the two shortest ways with one turn. On open ground they spare a search.
    corners: Vec<Spot>,
    walk: Option<LineWalk>,
    /// The cost to every cell that a cheapest route may pass.
    costs: Option<(Scratch<StepCursor>, Estimate)>,
    rays: Option<Scratch<RayCursor>>,
    trace: Option<Trace>,
}

impl FewestTurns {
    pub fn new(view: View, way: Way) -> Self {
        let (start, goal) = (way.corners[0], way.corners[way.corners.len() - 1]);
        let (dx, dy) = start.offset_to(goal);
        let diagonals = dx.abs().min(dy.abs());
        let (run_x, run_y) = match view.grid.diagonal_mode() {
            DiagonalMode::Never => (0, dy),
            _ => (dx.signum() * diagonals, dy.signum() * diagonals),
        };
        // A link may do without any turn.
        let corners = match view.grid.edges.link_count() {
            0 => vec![start.shifted(run_x, run_y), goal.shifted(-run_x, -run_y)],
            _ => Vec::new(),
        };
        Self { way, start, goal, corners, walk: None, costs: None, rays: None, trace: None }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Way> {
        let ceiling = self.way.cost * (1.0 + Pricing::TOLERANCE);
        if let Some(way) = ready!(self.try_corners(view, ceiling, meter)) {
            return Poll::Ready(way);
        }
        let (costs, estimate) = self.costs.get_or_insert_with(|| {
            let estimate = Estimate::new(view, self.goal, Pricing::rounded(view.grid));
            (Scratch::starting_at(view, self.start, estimate.from(self.start), ceiling), estimate)
        });
        let rays = if let Some(rays) = &mut self.rays {
            rays
        } else {
            let Ok(progress) = costs.advance(&mut Steps::new(view, estimate), meter);
            ready!(progress);
            meter.hold_items(self.way.length + costs.frontier.items() as usize);
            self.rays.insert(Scratch::with_buckets(view.grid, self.goal, 0.0, f64::INFINITY, 1.0))
        };
        let trace = if let Some(trace) = &mut self.trace {
            trace
        } else {
            // Slack at every step must not add up to a dearer route.
            let slack = self.way.cost
                * Pricing::ROUNDING.min(Pricing::TOLERANCE / self.way.length as f64 * 4.0);
            let mut space = Rays { view, start: self.start, costs: &costs.frontier.records, slack };
            let Ok(progress) = rays.advance(&mut space, meter);
            if ready!(progress).is_none() {
                return Poll::Ready(std::mem::take(&mut self.way));
            }
            self.trace.insert(Trace::back_from(self.start))
        };
        trace.advance(view, &rays.frontier.records, meter)
    }

    fn try_corners(&mut self, view: View, ceiling: f64, meter: &mut Meter) -> Poll<Option<Way>> {
        let cell = |spot: Spot| spot.cell(view.grid.region());
        while let Some(&corner) = self.corners.last() {
            let walk =
                self.walk.get_or_insert_with(|| LineWalk::new(view.grid, self.start, cell(corner)));
            let is_cheap = ready!(walk.advance(view, meter)) && walk.cost <= ceiling;
            if is_cheap && !walk.has_turned {
                walk.turn_to(view.grid, cell(self.goal));
            } else if is_cheap {
                return Poll::Ready(Some(walk.take_way()));
            } else {
                self.walk = None;
                self.corners.pop();
            }
        }
        Poll::Ready(None)
    }
}
