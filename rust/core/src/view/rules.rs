use super::sparse::SparseBits;
use super::{CLOSED, View, scaled};
use crate::geometry::{Axis, Cell, Rect};
use crate::grid::{Grid, Spot, is_wall};
use crate::search::Options;

/// A query's options, made ready for one revision of one grid. Their size follows the options, not the map.
#[derive(Clone)]
pub struct Rules {
    /// Whether the options leave every cell as open and as dear as it is.
    pub(super) keeps_cells: bool,
    /// Whether the options open no wall and make no cell cheaper.
    pub(super) only_hinders: bool,
    /// Whether only walls matter: every open position costs the same, and there are no edges.
    pub(super) is_smooth: bool,
    pub(crate) size: i32,
    pub(super) multipliers: Option<Box<[f64; 256]>>,
    pub(super) forbids_terrain: bool,
    pub(super) solid_cost: f64,
    pub(super) blocked: SparseBits,
    /// Cells that `ignore_blocked_start` or `ignore_blocked_goal` opens, and the positions that cover them.
    pub(super) freed: SparseBits,
    pub(super) freed_positions: SparseBits,
    /// Cells at or beside a blocked or a freed one, by rows and by columns.
    pub(super) patches: [SparseBits; 2],
    /// No position costs less.
    pub(crate) cheapest: f64,
}

impl Rules {
    /// The rules of a query from any of `starts` to any of `goals`.
    pub fn new(grid: &Grid, options: &Options, starts: &[Cell], goals: &[Cell]) -> Self {
        let mut rules = Self {
            keeps_cells: false,
            only_hinders: is_wall(options.solid_cost),
            is_smooth: false,
            size: options.agent_size,
            multipliers: None,
            forbids_terrain: false,
            solid_cost: if is_wall(options.solid_cost) { CLOSED } else { options.solid_cost },
            blocked: SparseBits::default(),
            freed: SparseBits::default(),
            freed_positions: SparseBits::default(),
            patches: Default::default(),
            cheapest: CLOSED,
        };
        rules.cheapest = grid.cost_range().cheapest.min(rules.solid_cost);
        if !options.terrain_costs.is_empty() {
            rules.set_multipliers(grid, &options.terrain_costs);
        }
        for spot in options.blocked_cells.iter().filter_map(|&cell| grid.spot_of(cell)) {
            rules.blocked.insert(Axis::X, spot.square(1));
            rules.patch(spot.square(1));
        }
        let ends = [(options.ignore_blocked_start, starts), (options.ignore_blocked_goal, goals)];
        for &cell in ends.iter().filter(|end| end.0).flat_map(|end| end.1) {
            rules.free(grid, cell);
        }
        rules.keeps_cells = rules.multipliers.is_none()
            && rules.solid_cost == CLOSED
            && rules.patches[0].is_empty();
        rules.is_smooth = rules.keeps_cells && grid.edges.is_empty() && grid.cost_range().is_even();
        rules
    }

    /// Whether the options change nothing, so that the grid's own planes tell all.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.keeps_cells && self.size == 1
    }

    fn set_multipliers(&mut self, grid: &Grid, terrain_costs: &[(u8, f64)]) {
        let mut all = Box::new([1.0; 256]);
        for &(terrain, multiplier) in terrain_costs {
            all[usize::from(terrain)] = if is_wall(multiplier) { CLOSED } else { multiplier };
        }
        let in_use = || grid.terrains_in_use().map(|terrain| all[usize::from(terrain)]);
        if in_use().any(|multiplier| multiplier != 1.0) {
            self.forbids_terrain = in_use().any(|multiplier| multiplier == CLOSED);
            let least = in_use().fold(CLOSED, f64::min);
            self.only_hinders &= least >= 1.0;
            self.cheapest = scaled(self.cheapest, least);
            self.multipliers = Some(all);
        }
    }

    fn free(&mut self, grid: &Grid, corner: Cell) {
        let Some(area) = grid.area_of(Rect::square(corner, self.size)) else { return };
        if let Some(position) = grid.spot_of(corner) {
            self.freed_positions.insert(Axis::X, position.square(1));
        }
        self.freed.insert(Axis::X, area);
        self.patch(area);
        self.only_hinders &= Spot::all_in(area).all(|cell| grid.open.at(cell));
        let view = View::new(grid, self);
        self.cheapest =
            Spot::all_in(area).map(|cell| view.cell_cost(cell)).fold(self.cheapest, f64::min);
    }

    fn patch(&mut self, area: Rect) {
        for axis in [Axis::X, Axis::Y] {
            self.patches[axis as usize].insert(axis, area.grown(1));
        }
    }
}
