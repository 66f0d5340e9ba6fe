//! Seeded maps and queries for the native benchmarks.

use std::fmt;

use beeline_core::field::Reachability;
use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::search::Options;
use fastrand::Rng;

/// Small, usual, and ten times the usual number of cells.
pub const SIDES: [i32; 3] = [32, 512, 1619];
const WALL_SHARE: f64 = 0.1;

/// A square map with single walls on a tenth of its cells, and none near its middle.
#[derive(Clone, Copy)]
pub struct Scenery {
    /// In cells.
    pub side: i32,
    /// Whether each open cell has a cost of its own, from 1 to 4.
    pub has_costs: bool,
    /// When a diagonal step is legal.
    pub mode: DiagonalMode,
}

#[expect(clippy::missing_panics_doc, reason = "every scenery is a valid map")]
impl Scenery {
    /// Each of [`SIDES`], on one cost and then with costs, with 8 directions.
    pub fn all() -> impl Iterator<Item = Self> {
        let mode = DiagonalMode::OnlyIfNoObstacles;
        [false, true]
            .into_iter()
            .flat_map(move |has_costs| SIDES.map(|side| Self { side, has_costs, mode }))
    }

    /// All its cells.
    pub fn region(self) -> Rect {
        Rect::new(0, 0, self.side, self.side)
    }

    /// An open cell from which nearly all others can be reached.
    pub fn middle(self) -> Cell {
        Cell::new(self.side / 2, self.side / 2)
    }

    /// Row by row; 0 is a wall.
    pub fn costs(self) -> Vec<f64> {
        let mut rng = Rng::with_seed(1);
        let clearing = Rect::new(self.side / 2 - 2, self.side / 2 - 2, 5, 5);
        let cost = |cell| {
            let is_wall = rng.f64() < WALL_SHARE && !clearing.contains(cell);
            let cost = 1.0 + 3.0 * rng.f64() * f64::from(self.has_costs);
            if is_wall { 0.0 } else { cost }
        };
        self.region().cells().map(cost).collect()
    }

    /// A new grid with `costs`, as from [`Self::costs`].
    pub fn grid_with(self, costs: &[f64]) -> Grid {
        let mut grid = Grid::new(self.region(), self.mode).unwrap();
        grid.set_costs(self.region(), costs).unwrap();
        grid
    }

    /// A new grid.
    pub fn grid(self) -> Grid {
        self.grid_with(&self.costs())
    }

    /// Random cells of `grid` that are joined to the middle.
    pub fn cells(self, grid: &Grid, count: usize) -> Vec<Cell> {
        let (mut rng, reach, options) =
            (Rng::with_seed(2), Reachability::default(), Options::default());
        let any =
            std::iter::repeat_with(|| Cell::new(rng.i32(0..self.side), rng.i32(0..self.side)));
        any.filter(|&cell| reach.is_reachable(grid, cell, self.middle(), &options))
            .take(count)
            .collect()
    }
}

impl fmt::Display for Scenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let costs = if self.has_costs { "costs" } else { "one cost" };
        let directions = if self.mode == DiagonalMode::Never { ", 4 directions" } else { "" };
        write!(f, "{costs}{directions}, {0}x{0}", self.side)
    }
}
