//! What `prepare` builds: for each cell, a bound on the cost from it to each of a few cells.
//!
//! All that matters is that no move makes a bound fall by more than the move's price. Two cells'
//! bounds then differ by no more than the cheapest route between them (Goldberg and Harrelson, SODA
//! 2005). Closing a cell or making it dearer keeps that true. Any other edit may leave moves that
//! break it, until they are repaired.

use std::collections::VecDeque;
use std::sync::Arc;

use wide::u16x16;

use super::{Grid, Spot, Stamp};
use crate::geometry::{Direction, Directions, Rect};

/// One number for each landmark.
pub(crate) type Lanes = u16x16;

const TILE_SIDE: usize = 16;

type Tile = [[Lanes; TILE_SIDE]; TILE_SIDE];

#[derive(Clone)]
pub(crate) struct Landmarks {
    /// Shared with snapshots. Square, so that a repair's front crosses few.
    tiles: Vec<Arc<Tile>>,
    tiles_per_row: usize,
    pub region: Rect,
    /// A price is a cost times this, rounded down.
    pub units_per_cost: f64,

    /// The edits up to here are repaired, or in the backlog.
    pub stamp: Stamp,
    pub backlog: Backlog,
}

/// The cells whose incoming moves may break the rule.
#[derive(Clone, Default)]
pub(crate) struct Backlog {
    /// Edited, and not looked at yet. Any lane may be wrong there.
    pub areas: Vec<Rect>,
    /// Cells whose bounds fell, each with the price of the way from where that began, in order of those.
    pub waves: VecDeque<Vec<(Spot, u32)>>,
    /// All ones in the lanes that fell.
    pub lanes: Lanes,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.waves.is_empty()
    }
}

impl Landmarks {
    pub const COUNT: usize = 16;
    /// The bound of a cell from which no way has ever led to the landmark. All others stay below it.
    pub const NO_WAY: Lanes = Lanes::MAX;

    pub fn new(grid: &Grid, units_per_cost: f64) -> Self {
        let tiles_along = |side: i32| (side as usize + 2).div_ceil(TILE_SIDE);
        let (region, tiles_per_row) = (grid.region, tiles_along(grid.region.width));
        let count = tiles_per_row * tiles_along(region.height);
        let blank = Arc::new([[Self::NO_WAY; _]; _]);
        let (stamp, backlog) = (grid.journal.stamp(), Backlog::default());
        Self { tiles: vec![blank; count], tiles_per_row, region, units_per_cost, stamp, backlog }
    }

    /// The tile of `spot`, and its row and column there.
    #[inline]
    fn place(&self, spot: Spot) -> (usize, usize, usize) {
        let (x, y) = (spot.x() as usize, spot.y() as usize);
        (y / TILE_SIDE * self.tiles_per_row + x / TILE_SIDE, y % TILE_SIDE, x % TILE_SIDE)
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> Lanes {
        let (tile, row, column) = self.place(spot);
        self.tiles[tile][row][column]
    }

    #[inline]
    pub fn set(&mut self, spot: Spot, bounds: Lanes) {
        let (tile, row, column) = self.place(spot);
        Arc::make_mut(&mut self.tiles[tile])[row][column] = bounds;
    }

    /// The neighbours of `spot` that have some bound above `most`.
    #[inline(always)]
    pub fn exceeding_around(&self, spot: Spot, most: impl Fn(Direction) -> Lanes) -> Directions {
        let strip = |spot| {
            let (tile, row, _) = self.place(spot);
            &self.tiles[tile][row]
        };
        let bounds = spot.block(strip, |bounds| bounds);
        Directions::matching(|d| bounds[d as usize].saturating_sub(most(d)) != Lanes::ZERO)
    }

    /// Any spot will do.
    #[inline]
    pub fn prefetch(&self, spot: Spot) {
        let (tile, row, column) = self.place(spot);
        if let Some(tile) = self.tiles.get(tile) {
            prefetch_index::prefetch_index(&tile[row][..], column);
        }
    }

    /// All ones in the lanes that cannot be trusted on `grid`.
    pub fn broken_lanes(&self, grid: &Grid) -> Lanes {
        let has_seen_all = self.stamp == grid.journal.stamp() && self.backlog.areas.is_empty();
        if has_seen_all { self.backlog.lanes } else { Lanes::MAX }
    }
}
