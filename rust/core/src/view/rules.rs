use super::sparse::SparseBits;
use super::{CLOSED, Unit, View, scaled};
use crate::geometry::{Axis, Cell, Rect};
use crate::grid::{Bounds, Grid, Spot};
use crate::search::Options;

/// A *patch* is a blocked or a freed cell with its neighbours. Testing more of them would take
/// longer than the scan that it may spare.
const MAX_TESTED_PATCHES: usize = 256;

/// A query's options, made ready for one revision of one grid. Their size follows the options, not the map.
#[derive(Clone)]
pub struct Rules {
    /// Whether the options leave every cell as open and as dear as it is.
    pub(super) keeps_cells: bool,
    /// Whether the options open no wall and make no cell cheaper.
    pub(super) only_hinders: bool,
    /// Whether only walls matter: every open position costs the same, and there are no edges.
    pub(super) is_smooth: bool,
    pub(crate) unit: Unit,
    /// By rows and by columns. They count as walls.
    pub(super) blocked: [SparseBits; 2],
    /// Cells that `ignore_blocked_start` or `ignore_blocked_goal` opens, and the positions that cover them.
    pub(super) freed: SparseBits,
    pub(super) freed_positions: SparseBits,
    /// Cells at or beside a freed one, by rows and by columns. They are rough.
    pub(super) near_freed: [SparseBits; 2],
    /// Round each blocked or freed cell.
    patches: Vec<Bounds>,
    /// No position costs less.
    pub(crate) cheapest: f64,
}

impl Rules {
    /// The rules of a query from any of `starts` to any of `goals`.
    pub fn new(grid: &Grid, options: &Options, starts: &[Cell], goals: &[Cell]) -> Self {
        let unit = Unit::new(grid, options);
        let cheapest = grid.cost_range().cheapest.min(unit.solid_cost);
        let least_multiplier = unit.least_multiplier(grid);
        let mut rules = Self {
            keeps_cells: false,
            only_hinders: unit.solid_cost == CLOSED
                && least_multiplier.is_none_or(|least| least >= 1.0),
            is_smooth: false,
            unit,
            blocked: Default::default(),
            freed: SparseBits::default(),
            freed_positions: SparseBits::default(),
            near_freed: Default::default(),
            patches: Vec::with_capacity(options.blocked_cells.len()),
            cheapest: least_multiplier.map_or(cheapest, |least| scaled(cheapest, least)),
        };
        for spot in options.blocked_cells.iter().filter_map(|&cell| grid.spot_of(cell)) {
            rules.patches.push(Bounds::of(spot.square(1).grown(1)));
            for axis in [Axis::X, Axis::Y] {
                rules.blocked[axis as usize].insert(axis, spot.square(1), rules.unit.size);
            }
        }
        let ends = [(options.ignore_blocked_start, starts), (options.ignore_blocked_goal, goals)];
        for &cell in ends.iter().filter(|end| end.0).flat_map(|end| end.1) {
            rules.free(grid, cell);
        }
        let has_only_walls = rules.unit.multipliers.is_none()
            && rules.unit.solid_cost == CLOSED
            && rules.near_freed[0].is_empty();
        rules.keeps_cells = has_only_walls && rules.blocked[0].is_empty();
        rules.is_smooth = has_only_walls && grid.edges.is_empty() && grid.cost_range().is_even();
        rules
    }

    /// Whether the options change nothing, so that the grid's own planes tell all.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.keeps_cells && self.unit.size == 1
    }

    /// False if no cell of `area` is at or beside a blocked or a freed one.
    #[inline]
    pub(crate) fn may_be_patched(&self, area: Bounds) -> bool {
        let overlaps = |any, patch: &Bounds| any | patch.overlaps(area);
        self.patches.len() > MAX_TESTED_PATCHES || self.patches.iter().fold(false, overlaps)
    }

    fn free(&mut self, grid: &Grid, corner: Cell) {
        let Some(area) = grid.area_of(Rect::square(corner, self.unit.size)) else { return };
        if let Some(position) = grid.spot_of(corner) {
            self.freed_positions.insert(Axis::X, position.square(1), 0);
        }
        self.freed.insert(Axis::X, area, 0);
        self.patches.push(Bounds::of(area.grown(1)));
        for axis in [Axis::X, Axis::Y] {
            self.near_freed[axis as usize].insert(axis, area.grown(1), 0);
        }
        self.only_hinders &= Spot::all_in(area).all(|cell| grid.open.at(cell));
        let view = View::new(grid, self);
        self.cheapest =
            Spot::all_in(area).map(|cell| view.cell_cost(cell)).fold(self.cheapest, f64::min);
    }
}
