//! Following a line for as long as its steps are legal.

use std::sync::Arc;
use std::task::Poll;

use super::finish::Tally;
use super::{GridRoute, Way};
use crate::geometry::{Cell, Line, LineMode, Strides};
use crate::grid::{DiagonalMode, Grid, Spot};
use crate::search::{Meter, Options, Reason};
use crate::view::View;

pub(crate) struct LineWalk {
    strides: Strides,
    steps_left: u64,
    at: Spot,
    /// As far as it has come.
    pub spots: Vec<Spot>,
    pub cost: f64,
    pub has_turned: bool,
}

impl LineWalk {
    /// A walk from the open `start`.
    pub fn new(grid: &Grid, start: Spot, to: Cell) -> Self {
        let (strides, steps_left) = line_from(grid, start, to);
        let longest = (grid.region().width + grid.region().height) as u64;
        let mut spots = Vec::with_capacity(steps_left.min(longest) as usize + 1);
        spots.push(start);
        Self { strides, steps_left, at: start, spots, cost: 0.0, has_turned: false }
    }

    /// Adds a second line to a walk that has arrived.
    pub fn turn_to(&mut self, grid: &Grid, to: Cell) {
        (self.strides, self.steps_left) = line_from(grid, self.at, to);
        self.has_turned = true;
    }

    /// The way so far, which leaves the walk empty.
    pub fn take_way(&mut self) -> Way {
        let spots = std::mem::take(&mut self.spots);
        Way { is_line: !self.has_turned, ..Way::through(spots, self.cost) }
    }

    /// Walks on, and says at last whether it arrived.
    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<bool> {
        if view.is_regular() {
            self.walk(meter, |from, to| {
                view.is_step_clear(from, to).then(|| view.step_cost(from, to))
            })
        } else {
            self.walk(meter, |from, to| view.hop(from, to))
        }
    }

    #[inline(always)]
    fn walk(&mut self, meter: &mut Meter, hop: impl Fn(Spot, Spot) -> Option<f64>) -> Poll<bool> {
        let (mut strides, mut at, mut cost) = (self.strides, self.at, self.cost);
        let (most, before) = (self.steps_left.min(meter.available() as u64), self.spots.len());
        // The border ends a line that would leave the region.
        let is_legal = (0..most).all(|_| {
            let to = at.shifted(strides.take_next(), 0);
            let Some(step) = hop(at, to) else { return false };
            (at, cost) = (to, cost + step);
            self.spots.push(to);
            true
        });
        let tried = (self.spots.len() - before) as u64 + u64::from(!is_legal);
        meter.count_edges(tried, tried);
        (self.strides, self.at, self.cost) = (strides, at, cost);
        self.steps_left -= tried;
        if !is_legal || self.steps_left == 0 && meter.has_budget() {
            Poll::Ready(is_legal)
        } else {
            Poll::Pending
        }
    }
}

/// The kind of line that the grid's steps can follow.
pub(super) fn line_mode(grid: &Grid) -> LineMode {
    if grid.diagonal_mode() == DiagonalMode::Never {
        LineMode::Orthogonal
    } else {
        LineMode::Diagonal
    }
}

/// The line's moves, and how many they are.
fn line_from(grid: &Grid, start: Spot, to: Cell) -> (Strides, u64) {
    let line = Line::new(start.cell(grid.region()), to, line_mode(grid));
    (line.strides(Spot::ROW), line.cell_count() - 1)
}

/// The line from one cell to the other as a route, however dear, if its steps are legal.
pub fn find_line_route(grid: &Grid, from: Cell, to: Cell, options: &Arc<Options>) -> GridRoute {
    let mut route = GridRoute::pending(grid, from, to, options);
    let rules = route.rules(grid);
    let view = View::new(grid, &rules);
    let Some(start) = view.open_spot(from) else {
        route.settle(Vec::new(), Vec::new(), Reason::StartBlocked);
        return route;
    };
    let mut walk = LineWalk::new(grid, start, to);
    let shortfall = match Meter::run(|meter| walk.advance(view, meter)) {
        true => Reason::None,
        false if view.is_cell_open(to) => Reason::Unreachable,
        false => Reason::GoalBlocked,
    };
    // Without a partial route to show for it, how much the legal part costs is beside the point.
    let is_of_use = shortfall == Reason::None || options.allow_partial;
    let mut tally = Tally::new(if is_of_use { walk.spots } else { Vec::new() });
    let (spots, costs) = Meter::run(|meter| tally.advance(view, meter));
    route.settle(spots, costs, shortfall);
    route
}
