//! The movement rules, written out cell by cell, and Dijkstra's algorithm from the `pathfinding` crate.

use std::collections::HashMap;

use beeline_core::geometry::{Cell, Direction, Rect};
use beeline_core::grid::DiagonalMode;
use beeline_core::search::Options;
use pathfinding::prelude::{dijkstra, dijkstra_all};

use crate::model::Model;

/// Costs become integers at this scale, so that their sums are exact.
const SCALE: f64 = (1u64 << 60) as f64;

/// A map as one unit sees it.
pub struct Oracle<'a> {
    model: &'a Model,
    size: i32,
    /// What each position costs, row by row, if it is open.
    costs: Vec<Option<f64>>,
}

/// Whether two costs agree within `tolerance` of the larger.
pub fn is_near(a: f64, b: f64, tolerance: f64) -> bool {
    a == b || (a - b).abs() <= tolerance * a.abs().max(b.abs()).min(f64::MAX)
}

impl<'a> Oracle<'a> {
    /// The rules for a query from any of `starts` to any of `goals`.
    pub fn new(model: &'a Model, options: &Options, starts: &[Cell], goals: &[Cell]) -> Self {
        let size = options.agent_size;
        let ends = [(options.ignore_blocked_start, starts), (options.ignore_blocked_goal, goals)];
        let freed: Vec<Cell> =
            ends.iter().filter(|end| end.0).flat_map(|end| end.1).copied().collect();
        let cell_cost = |cell| {
            let ground = model.ground(cell)?;
            let listed = options.terrain_costs.iter().find(|entry| entry.0 == ground.terrain);
            let multiplier = Some(listed.map_or(1.0, |entry| entry.1)).filter(|&m| m > 0.0);
            let cost = if freed.iter().any(|&corner| Rect::square(corner, size).contains(cell)) {
                ground.cost * multiplier.unwrap_or(1.0)
            } else if options.blocked_cells.contains(&cell) {
                return None;
            } else if ground.is_solid {
                Some(options.solid_cost).filter(|&cost| cost > 0.0)? * multiplier?
            } else {
                ground.cost * multiplier?
            };
            Some(cost.clamp(0.001, 1e9))
        };
        let position_cost = |corner| {
            let footprint = Rect::square(corner, size);
            let is_inside = |&(a, b): &(Cell, Cell)| footprint.contains(a) && footprint.contains(b);
            if size > 1 && !freed.contains(&corner) && model.blocked_steps.iter().any(is_inside) {
                return None;
            }
            footprint.cells().try_fold(0.0, |dearest, cell| Some(cell_cost(cell)?.max(dearest)))
        };
        Self { model, size, costs: model.region.cells().map(position_cost).collect() }
    }

    /// What entering `cell` costs, if it is open.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.model.region.contains(cell).then(|| self.costs[self.model.region.index_of(cell)])?
    }

    /// Whether the orthogonal step is blocked for any cell of the footprint.
    pub fn is_blocked(&self, from: Cell, to: Cell) -> bool {
        let moved = |cell: Cell| Cell::new(cell.x + to.x - from.x, cell.y + to.y - from.y);
        !self.model.blocked_steps.is_empty()
            && Rect::square(from, self.size)
                .cells()
                .any(|cell| self.model.blocked_steps.contains(&(cell, moved(cell))))
    }

    /// What the move costs, if it is a legal step or link.
    pub fn move_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let (_, cost) = self.cost(from).zip(self.cost(to))?;
        if let Some(&link_cost) = self.model.links.get(&(from, to)) {
            return Some(link_cost);
        }
        if !Direction::from_offset(to.x - from.x, to.y - from.y)?.is_diagonal() {
            return (!self.is_blocked(from, to)).then_some(cost);
        }
        let sides = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
        let is_unblocked =
            |&side: &Cell| !self.is_blocked(from, side) && !self.is_blocked(side, to);
        let is_legal = |side: &Cell| self.cost(*side).is_some() && is_unblocked(side);
        let is_allowed = match self.model.diagonal_mode {
            DiagonalMode::Never => false,
            DiagonalMode::Always => sides.iter().any(is_unblocked),
            DiagonalMode::AtLeastOneWalkable => sides.iter().any(is_legal),
            DiagonalMode::OnlyIfNoObstacles => sides.iter().all(is_legal),
        };
        is_allowed.then_some(cost * self.model.diagonal_cost)
    }

    /// The cost so far at each of `cells`, if every move between them is legal.
    pub fn costs_along(&self, cells: &[Cell]) -> Option<Vec<f64>> {
        self.cost(*cells.first()?)?;
        cells.windows(2).try_fold(vec![0.0], |mut costs, pair| {
            costs.push(costs.last()? + self.move_cost(pair[0], pair[1])?);
            Some(costs)
        })
    }

    /// Every cell that a move could join to `cell`, in either direction.
    fn candidates(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = Direction::ALL.map(|d| Cell::new(cell.x + d.offset().0, cell.y + d.offset().1));
        let links = self.model.links.keys().filter(move |link| link.0 == cell || link.1 == cell);
        steps.into_iter().chain(links.map(move |link| if link.0 == cell { link.1 } else { link.0 }))
    }

    /// Every legal move out of `from`, with its cost. A link beside a step may come twice.
    pub fn moves(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        self.candidates(from).filter_map(move |to| Some((to, self.move_cost(from, to)?)))
    }

    /// The cheapest cost from `start` to each cell that it reaches.
    pub fn costs_from(&self, start: Cell) -> HashMap<Cell, f64> {
        self.flood(start, |from, to| self.move_cost(from, to))
    }

    /// The cheapest cost to `goal` from each cell that reaches it.
    pub fn costs_to(&self, goal: Cell) -> HashMap<Cell, f64> {
        self.flood(goal, |to, from| self.move_cost(from, to))
    }

    fn flood(&self, origin: Cell, edge: impl Fn(Cell, Cell) -> Option<f64>) -> HashMap<Cell, f64> {
        if self.cost(origin).is_none() {
            return HashMap::new();
        }
        let edge = &edge;
        let reached = dijkstra_all(&origin, |&cell| {
            self.candidates(cell)
                .filter_map(move |next| Some((next, (edge(cell, next)? * SCALE) as u128)))
        });
        reached
            .into_iter()
            .map(|(cell, (_, cost))| (cell, cost as f64 / SCALE))
            .chain([(origin, 0.0)])
            .collect()
    }

    /// The direction of a move. A link has none, and turns from whatever comes before or after it.
    fn heading(&self, from: Cell, to: Cell) -> Option<(i32, i32)> {
        (!self.model.links.contains_key(&(from, to))).then_some((to.x - from.x, to.y - from.y))
    }

    /// The number of straight runs and links in a route.
    pub fn runs(&self, cells: &[Cell]) -> usize {
        let headings: Vec<_> =
            cells.windows(2).map(|pair| self.heading(pair[0], pair[1])).collect();
        headings.chunk_by(|a, b| a.is_some() && a == b).count()
    }

    /// The fewest [`Self::runs`] of any cheapest route, given [`Self::costs_from`] its start.
    pub fn fewest_runs(
        &self,
        costs: &HashMap<Cell, f64>,
        start: Cell,
        goal: Cell,
    ) -> Option<usize> {
        let onward = |&(from, heading): &(Cell, Option<(i32, i32)>)| {
            let cheapest = self
                .moves(from)
                .filter(move |&(to, cost)| is_near(costs[&from] + cost, costs[&to], 1e-12));
            cheapest.map(move |(to, _)| {
                let next = self.heading(from, to);
                ((to, next), usize::from(next.is_none() || next != heading))
            })
        };
        dijkstra(&(start, None), onward, |state| state.0 == goal).map(|(_, runs)| runs)
    }
}
