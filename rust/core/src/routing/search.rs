//! A query on a grid, from its two cells to its route, one budget at a time.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::GridRoute;
use super::finish::Finish;
use super::leg::Leg;
use super::nearest::Nearest;
use crate::geometry::Cell;
use crate::grid::{Grid, Spot};
use crate::search::{Budgeted, Counters, Meter, Options, Reason, Status};
use crate::view::{Pricing, Rules, View};

/// The cheapest route from one cell to another, and among those the one of the wanted shape.
pub fn find_route(grid: &Grid, from: Cell, to: Cell, options: &Arc<Options>) -> GridRoute {
    let mut search = GridSearch::new(grid, from, to, options);
    search.stages.visited = None;
    search.step(grid, u64::MAX);
    search.route
}

/// [`find_route`], spread over any number of calls. It does not hold the grid, which may be edited meanwhile.
pub struct GridSearch {
    route: GridRoute,
    rules: Rules,
    stages: Stages,
    job: Budgeted<(Vec<Spot>, Vec<f64>)>,
}

struct Stages {
    stage: Stage,
    /// Why the way that is being sought or shaped falls short of the goal.
    shortfall: Reason,
    /// What the last search reached, unless nobody can ask.
    visited: Option<Vec<Spot>>,
}

#[expect(
    clippy::large_enum_variant,
    reason = "nearly every query needs the largest, and a box would cost it an allocation"
)]
enum Stage {
    Begin,
    Direct(Spot, Leg),
    Nearest(Box<Nearest>),
    Finish(Finish),
    Over,
}

impl GridSearch {
    /// A search that has done no work yet.
    pub fn new(grid: &Grid, from: Cell, to: Cell, options: &Arc<Options>) -> Self {
        let route = GridRoute::pending(grid, from, to, options);
        Self {
            rules: route.rules(grid),
            route,
            stages: Stages {
                stage: Stage::Begin,
                shortfall: Reason::None,
                visited: Some(Vec::new()),
            },
            job: Budgeted::new(options.max_items),
        }
    }

    /// Does up to `work` units on the grid that the search began on; none if it has ended.
    /// It ends as stale if the grid has been edited.
    pub fn step(&mut self, grid: &Grid, work: u64) -> Status {
        if self.status() != Status::Pending || work == 0 {
            return self.status();
        }
        if grid.revision() != self.route.revision {
            self.end(Status::Stale);
            return Status::Stale;
        }
        let view = View::new(grid, &self.rules);
        match self.job.step(work, |meter| self.stages.advance(view, &self.route, meter)) {
            Poll::Ready(Some((spots, costs))) => {
                self.route.settle(spots, costs, self.stages.shortfall);
                self.stages.enter(Stage::Over);
            }
            Poll::Ready(None) => self.end(Status::LimitExceeded),
            Poll::Pending => {}
        }
        self.status()
    }

    /// Ends the search as cancelled, unless it has ended.
    pub fn cancel(&mut self) {
        if self.status() == Status::Pending {
            self.end(Status::Cancelled);
        }
    }

    fn end(&mut self, status: Status) {
        self.route.status = status;
        self.stages.enter(Stage::Over);
    }

    /// How the search stands.
    pub fn status(&self) -> Status {
        self.route.status
    }

    /// The route; while the search is pending, an empty one.
    pub fn route(&self) -> &GridRoute {
        &self.route
    }

    /// What the search has done so far.
    pub fn counters(&self) -> Counters {
        self.job.counters()
    }

    /// The cells that the search has stopped at, in the order reached; not those that it jumped over.
    /// If the line was the answer, they are the line's.
    pub fn visited_cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        let spots = match &self.stages.stage {
            Stage::Direct(_, leg) => Some(leg.visited()),
            Stage::Nearest(nearest) => nearest.leg.as_ref().map(Leg::visited),
            _ => None,
        };
        let kept = self.stages.visited.as_deref();
        let spots = spots
            .into_iter()
            .chain(kept)
            .find(|spots| !spots.is_empty())
            .unwrap_or(&self.route.spots);
        spots.iter().map(|spot| spot.cell(self.route.region))
    }
}

impl Stages {
    fn advance(
        &mut self,
        view: View,
        query: &GridRoute,
        meter: &mut Meter,
    ) -> Poll<(Vec<Spot>, Vec<f64>)> {
        let options = &query.options;
        loop {
            let next = match &mut self.stage {
                Stage::Begin => match (view.open_spot(query.start), view.open_spot(query.goal)) {
                    (None, _) => self.fall_short(Reason::StartBlocked, None, view, query),
                    (start, None) => self.fall_short(Reason::GoalBlocked, start, view, query),
                    (Some(start), Some(goal)) => {
                        // A partial route is the beginning of the whole one, so that has to be found.
                        let ceiling = if options.allow_partial {
                            f64::INFINITY
                        } else {
                            options.max_cost * (1.0 + Pricing::TOLERANCE)
                        };
                        Stage::Direct(start, Leg::new(view, start, goal, ceiling, meter))
                    }
                },
                &mut Stage::Direct(start, ref mut leg) => match ready!(leg.advance(view, meter)) {
                    Ok(way) => Stage::Finish(Finish::new(view, way, options.shape)),
                    Err(reason) => self.fall_short(reason, Some(start), view, query),
                },
                Stage::Nearest(nearest) => Stage::Finish(Finish::new(
                    view,
                    ready!(nearest.advance(view, meter)),
                    options.shape,
                )),
                Stage::Finish(finish) => return finish.advance(view, meter),
                Stage::Over => return Poll::Ready((Vec::new(), Vec::new())),
            };
            self.enter(next);
        }
    }

    fn fall_short(
        &mut self,
        reason: Reason,
        start: Option<Spot>,
        view: View,
        query: &GridRoute,
    ) -> Stage {
        self.shortfall = reason;
        match start.filter(|_| query.options.allow_partial) {
            Some(start) => Stage::Nearest(Box::new(Nearest::new(view, start, query.goal))),
            None => Stage::Over,
        }
    }

    fn enter(&mut self, next: Stage) {
        let leg = match &mut self.stage {
            Stage::Direct(_, leg) => Some(leg),
            Stage::Nearest(nearest) => nearest.leg.as_mut(),
            _ => None,
        };
        if let Some((leg, visited)) = leg.zip(self.visited.as_mut()) {
            *visited = leg.take_visited();
        }
        self.stage = next;
    }
}
