//! A map kept in the plainest way, beside the real grid that had the same edits.

use std::collections::{HashMap, HashSet};

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid, GridError};

/// All that a map knows about a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// Kept under a wall.
    pub cost: f64,
    /// Whether it is a wall.
    pub is_solid: bool,
    /// Its terrain.
    pub terrain: u8,
}

const NEW_GROUND: Ground = Ground { cost: 1.0, is_solid: false, terrain: 0 };

/// A change to a map.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is the grid's method of that name")]
pub enum Edit {
    FillCost(Rect, f64),
    FillSolid(Rect, bool),
    FillTerrain(Rect, u8),
    SetCosts(Rect, Vec<f64>),
    SetStepBlocked(Cell, Cell, bool),
    AddLink(Cell, Cell, f64),
    RemoveLink(Cell, Cell),
    SetRegion(Rect),
    SetDiagonalMode(DiagonalMode),
    SetDiagonalCost(f64),
}

/// The plain map, and the grid under test.
#[derive(Clone)]
pub struct Model {
    /// The grid under test.
    pub grid: Grid,
    /// The cells that exist.
    pub region: Rect,
    /// When a diagonal is legal.
    pub diagonal_mode: DiagonalMode,
    /// A diagonal's length.
    pub diagonal_cost: f64,
    /// The region's cells, row by row.
    pub cells: Vec<Ground>,
    /// By (from, to).
    pub blocked_steps: HashSet<(Cell, Cell)>,
    /// Costs by (from, to).
    pub links: HashMap<(Cell, Cell), f64>,
}

impl Model {
    /// Open ground of cost 1.
    ///
    /// # Panics
    /// If the grid refuses `region`.
    pub fn new(region: Rect, diagonal_mode: DiagonalMode) -> Self {
        Self {
            grid: Grid::new(region, diagonal_mode).expect("a valid region"),
            region,
            diagonal_mode,
            diagonal_cost: std::f64::consts::SQRT_2,
            cells: vec![NEW_GROUND; region.area() as usize],
            blocked_steps: HashSet::new(),
            links: HashMap::new(),
        }
    }

    /// What is at `cell`, if it lies in the region.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.region.contains(cell).then(|| self.cells[self.region.index_of(cell)])
    }

    /// Makes the edit on both sides.
    ///
    /// # Panics
    /// If the grid refuses it.
    pub fn apply(&mut self, edit: &Edit) {
        self.try_apply(edit).unwrap_or_else(|error| panic!("{edit:?}: {error}"));
    }

    fn try_apply(&mut self, edit: &Edit) -> Result<(), GridError> {
        match *edit {
            Edit::FillCost(rect, cost) => {
                self.paint(rect, |_, ground| ground.set_cost(cost));
                self.grid.fill_cost(rect, cost)
            }
            Edit::FillSolid(rect, is_solid) => {
                self.paint(rect, |_, ground| ground.is_solid = is_solid);
                self.grid.fill_solid(rect, is_solid)
            }
            Edit::FillTerrain(rect, terrain) => {
                self.paint(rect, |_, ground| ground.terrain = terrain);
                self.grid.fill_terrain(rect, terrain)
            }
            Edit::SetCosts(rect, ref costs) => {
                self.paint(rect, |cell, ground| ground.set_cost(costs[rect.index_of(cell)]));
                self.grid.set_costs(rect, costs)
            }
            Edit::SetStepBlocked(from, to, is_blocked) => {
                self.blocked_steps.remove(&(from, to));
                self.blocked_steps.extend(is_blocked.then_some((from, to)));
                self.grid.set_step_blocked(from, to, is_blocked)
            }
            Edit::AddLink(from, to, cost) => {
                self.links.insert((from, to), cost);
                self.grid.add_link(from, to, cost)
            }
            Edit::RemoveLink(from, to) => {
                self.links.remove(&(from, to));
                self.grid.remove_link(from, to)
            }
            Edit::SetRegion(region) => {
                self.cells =
                    region.cells().map(|cell| self.ground(cell).unwrap_or(NEW_GROUND)).collect();
                self.region = region;
                let is_kept =
                    |&(from, to): &(Cell, Cell)| region.contains(from) && region.contains(to);
                self.blocked_steps.retain(is_kept);
                self.links.retain(|ends, _| is_kept(ends));
                self.grid.set_region(region)
            }
            Edit::SetDiagonalMode(mode) => {
                self.diagonal_mode = mode;
                self.grid.set_diagonal_mode(mode);
                Ok(())
            }
            Edit::SetDiagonalCost(length) => {
                self.diagonal_cost = length;
                self.grid.set_diagonal_cost(length)
            }
        }
    }

    fn paint(&mut self, rect: Rect, paint: impl Fn(Cell, &mut Ground)) {
        for cell in rect.intersection(self.region).into_iter().flat_map(Rect::cells) {
            paint(cell, &mut self.cells[self.region.index_of(cell)]);
        }
    }

    /// The same map, made in bulk and with no history.
    #[must_use]
    pub fn rebuilt(&self) -> Self {
        let mut new = Self::new(self.region, self.diagonal_mode);
        new.apply(&Edit::SetDiagonalCost(self.diagonal_cost));
        new.apply(&Edit::SetCosts(
            self.region,
            self.cells.iter().map(|ground| ground.cost).collect(),
        ));
        for (cell, ground) in self.region.cells().zip(&self.cells) {
            new.apply(&Edit::FillSolid(Rect::square(cell, 1), ground.is_solid));
            new.apply(&Edit::FillTerrain(Rect::square(cell, 1), ground.terrain));
        }
        for &(from, to) in &self.blocked_steps {
            new.apply(&Edit::SetStepBlocked(from, to, true));
        }
        for (&(from, to), &cost) in &self.links {
            new.apply(&Edit::AddLink(from, to, cost));
        }
        new
    }
}

impl Ground {
    fn set_cost(&mut self, cost: f64) {
        self.is_solid = cost == 0.0 || cost.is_infinite();
        if !self.is_solid {
            self.cost = cost;
        }
    }
}
