//! The map: costs, walls, terrain and edges, and the bit planes that let a search read 64 cells at once.

mod bitmap;
mod bounds;
mod cost_range;
mod derived;
mod diagonal;
mod edges;
mod edit;
mod error;
mod ground;
mod journal;
mod landmarks;
mod layer;
mod replace;
mod seams;
mod sight;
mod spot;
mod stops;
mod strip;
mod table;
mod text;

pub(crate) use bitmap::{Bitmap, Span};
pub(crate) use bounds::Bounds;
pub(crate) use cost_range::CostRange;
pub use diagonal::DiagonalMode;
pub(crate) use edges::Flow;
pub(crate) use edit::{is_cost, is_wall};
pub use error::GridError;
pub use ground::{Ground, bands};
pub(crate) use journal::Stamp;
pub(crate) use landmarks::{Landmarks, Lanes};
pub use sight::Sight;
pub(crate) use spot::{Spot, bit_positions, run_upward, window, words_of};
pub(crate) use stops::Stops;

use std::sync::Arc;

use crate::geometry::{Cell, MAX_RETURNED_CELLS, Rect};
use cost_range::CostTree;
use edges::Edges;
use journal::Journal;
use layer::Layer;
use table::Table;

/// The lowest cost of a cell or a link.
pub const MIN_COST: f64 = 0.001;
/// The highest cost of a cell or a link.
pub const MAX_COST: f64 = 1e9;
/// The most cells along a side.
pub const MAX_SIDE: i32 = 1 << 14;
/// The most cells in a grid.
pub const MAX_CELLS: u64 = 1 << 26;
/// The farthest that a region's cells may lie from zero.
pub const MAX_COORDINATE: i32 = 1 << 30;

/// A rectangle of weighted cells. It holds no search state, and a clone is a cheap copy-on-write snapshot.
#[derive(Clone)]
pub struct Grid {
    region: Rect,
    diagonal_mode: DiagonalMode,
    diagonal_cost: f64,
    revision: u64,
    pub(crate) journal: Journal,
    pub(crate) landmarks: Option<Arc<Landmarks>>,

    /// Kept under walls too, so that opening a cell gives its cost back.
    pub(crate) costs: Table<f64, 16>,
    pub(crate) open: Bitmap,
    pub(crate) terrains: Table<u8, 64>,
    pub(crate) edges: Edges,
    always_clear: Bitmap,
    always_opaque: Bitmap,

    // The rest follows from the above alone, never from the order of edits.
    cost_tree: CostTree,
    terrain_counts: [u32; 256],
    /// Open cells with an open neighbour of another cost.
    pub(crate) cost_seams: Bitmap,
    /// Open cells with an open neighbour of another terrain.
    pub(crate) terrain_seams: Bitmap,
    /// Cells at or beside an end of a blocked step or a link.
    pub(crate) near_edges: Bitmap,
    /// Where a straight jump ends, for each orthogonal direction.
    pub(crate) stops: [Layer<Stops, 256>; 4],
    /// The cells that are not opaque, kept only once they may differ from `open`.
    transparent: Option<Bitmap>,
}

impl Default for Grid {
    fn default() -> Self {
        Self::closed(Rect::default(), DiagonalMode::Never)
    }
}

impl Grid {
    /// A grid on which every cell costs 1.
    ///
    /// # Errors
    /// If `region` is empty or past a limit.
    pub fn new(region: Rect, diagonal_mode: DiagonalMode) -> Result<Self, GridError> {
        check_region(region)?;
        let mut grid = Self::closed(region, diagonal_mode);
        grid.fill_solid(region, false)?;
        grid.revision = 0;
        Ok(grid)
    }

    fn closed(region: Rect, diagonal_mode: DiagonalMode) -> Self {
        let (width, height) = (region.width + 2, region.height + 2);
        let blank = Bitmap::new(width, height);
        let (rows, columns) =
            (Layer::new(width, height, Stops::WALLS), Layer::new(height, width, Stops::WALLS));
        let mut terrain_counts = [0; 256];
        terrain_counts[0] = region.area() as u32;
        Self {
            region,
            diagonal_mode,
            diagonal_cost: std::f64::consts::SQRT_2,
            revision: 0,
            journal: Journal::new(),
            landmarks: None,
            costs: Table::new(width, height, 1.0),
            open: blank.clone(),
            terrains: Table::new(width, height, 0),
            edges: Edges::new(width, height),
            always_clear: blank.clone(),
            always_opaque: blank.clone(),
            cost_tree: CostTree::new(width, height),
            terrain_counts,
            cost_seams: blank.clone(),
            terrain_seams: blank.clone(),
            near_edges: blank,
            stops: [columns.clone(), rows.clone(), columns, rows],
            transparent: None,
        }
    }

    /// The cells that the grid holds.
    #[inline]
    pub fn region(&self) -> Rect {
        self.region
    }

    /// When a diagonal step is legal.
    #[inline]
    pub fn diagonal_mode(&self) -> DiagonalMode {
        self.diagonal_mode
    }

    /// The length of a diagonal step.
    #[inline]
    pub fn diagonal_cost(&self) -> f64 {
        self.diagonal_cost
    }

    /// A number that grows with each edit that can change a route.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// After an edit that can change a route.
    fn revise(&mut self) {
        self.revision += 1;
    }

    /// What entering `cell` costs: 0 for a wall, or outside the region.
    pub fn cost(&self, cell: Cell) -> f64 {
        if self.is_solid(cell) { 0.0 } else { self.remembered_cost(cell) }
    }

    /// What `cell` costs whenever it is open; 0 outside the region.
    pub fn remembered_cost(&self, cell: Cell) -> f64 {
        self.spot_of(cell).map_or(0.0, |spot| self.costs.at(spot))
    }

    /// The cost of each cell of `rect`, row by row.
    ///
    /// # Errors
    /// If `rect` has a negative size, or more cells than both the grid and [`MAX_RETURNED_CELLS`].
    pub fn costs(&self, rect: Rect) -> Result<Vec<f64>, GridError> {
        check_size(rect)?;
        if rect.area() > MAX_RETURNED_CELLS.max(self.region.area()) {
            return Err(GridError::RectTooLarge(rect));
        }
        let mut costs = vec![0.0; rect.area() as usize];
        for cell in rect.intersection(self.region).into_iter().flat_map(Rect::cells) {
            costs[rect.index_of(cell)] = self.cost(cell);
        }
        Ok(costs)
    }

    /// Whether `cell` is a wall, or outside the region.
    pub fn is_solid(&self, cell: Cell) -> bool {
        !self.spot_of(cell).is_some_and(|spot| self.open.at(spot))
    }

    /// The terrain of `cell`; 0 outside the region.
    pub fn terrain(&self, cell: Cell) -> u8 {
        self.spot_of(cell).map_or(0, |spot| self.terrains.at(spot))
    }

    /// The number of `cell`, counting the region's cells row by row.
    pub fn node_of(&self, cell: Cell) -> Option<i64> {
        self.region.contains(cell).then(|| self.region.index_of(cell) as i64)
    }

    /// The cell with that number.
    pub fn cell_of(&self, node: i64) -> Option<Cell> {
        let Rect { x, y, width, .. } = self.region;
        (0..self.region.area() as i64)
            .contains(&node)
            .then(|| Cell::new(x + node as i32 % width, y + node as i32 / width))
    }

    #[inline]
    pub(crate) fn spot_of(&self, cell: Cell) -> Option<Spot> {
        Spot::of(cell, self.region)
    }

    /// The region, in spot coordinates.
    #[inline]
    pub(crate) fn interior(&self) -> Rect {
        Rect::new(1, 1, self.region.width, self.region.height)
    }

    /// The part of `rect` that lies in the region, in spot coordinates.
    pub(crate) fn area_of(&self, rect: Rect) -> Option<Rect> {
        let rect = rect.intersection(self.region)?;
        let corner = self.spot_of(Cell::new(rect.x, rect.y))?;
        Some(Rect { x: corner.x(), y: corner.y(), ..rect })
    }

    /// The costs of the cheapest and the dearest open cell.
    #[inline]
    pub(crate) fn cost_range(&self) -> CostRange {
        self.cost_tree.whole()
    }

    /// The terrains that some cell has.
    pub(crate) fn terrains_in_use(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&terrain| self.terrain_counts[usize::from(terrain)] > 0)
    }
}

fn check_size(rect: Rect) -> Result<(), GridError> {
    if rect.width < 0 || rect.height < 0 {
        return Err(GridError::NegativeSize(rect));
    }
    Ok(())
}

fn check_region(region: Rect) -> Result<(), GridError> {
    let is_side = |side| (1..=MAX_SIDE).contains(&side);
    let is_near = |first, side| (-MAX_COORDINATE..=MAX_COORDINATE - side + 1).contains(&first);
    if !is_side(region.width) || !is_side(region.height) {
        Err(GridError::Side(region))
    } else if region.area() > MAX_CELLS {
        Err(GridError::TooManyCells(region))
    } else if !is_near(region.x, region.width) || !is_near(region.y, region.height) {
        Err(GridError::TooFar(region))
    } else {
        Ok(())
    }
}
