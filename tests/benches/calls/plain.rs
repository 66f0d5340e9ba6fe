//! The baseline: a vector of costs, searched by the `pathfinding` crate.

use beeline_core::geometry::{Cell, Direction, Rect};
use beeline_tests::scenery::Scenery;
use pathfinding::prelude::{astar, dijkstra_reach};

/// The lengths of the steps, in whole numbers as the crate needs.
const STRAIGHT: u64 = 10_000;
const DIAGONAL: u64 = 14_142;

/// A map with 8 directions that cut no corner.
pub struct Plain {
    region: Rect,
    costs: Vec<f64>,
}

impl Plain {
    pub fn new(scenery: Scenery) -> Self {
        Self { region: scenery.region(), costs: scenery.costs() }
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        if self.region.contains(cell) { self.costs[self.region.index_of(cell)] } else { 0.0 }
    }

    pub fn set_cost(&mut self, cell: Cell, cost: f64) {
        self.costs[self.region.index_of(cell)] = cost;
    }

    pub fn steps(&self, Cell { x, y }: Cell) -> impl Iterator<Item = (Cell, u64)> {
        Direction::ALL.into_iter().filter_map(move |step| {
            let next = Cell::new(x + step.offset().0, y + step.offset().1);
            let touched = [next, Cell::new(x, next.y), Cell::new(next.x, y)];
            let length = if step.is_diagonal() { DIAGONAL } else { STRAIGHT };
            let is_legal = touched.into_iter().all(|cell| self.cost(cell) > 0.0);
            is_legal.then(|| (next, (length as f64 * self.cost(next)) as u64))
        })
    }

    pub fn estimate(from: Cell, to: Cell) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
    }

    pub fn route(&self, from: Cell, to: Cell) -> Option<(Vec<Cell>, u64)> {
        astar(&from, |&at| self.steps(at), |&at| Self::estimate(at, to), |&at| at == to)
    }

    /// How many cells lie within `max_cost` of `origin`.
    pub fn flood(&self, origin: Cell, max_cost: f64) -> usize {
        let reached = dijkstra_reach(&origin, |&at| self.steps(at));
        reached.take_while(|item| item.total_cost as f64 <= max_cost * STRAIGHT as f64).count()
    }
}
