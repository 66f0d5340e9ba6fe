//! Edits of cells and settings. Each checks all of its input before it writes.

use std::hint::select_unpredictable;

use super::strip::{Strip, Value};
use super::{
    Bitmap, Bounds, DiagonalMode, Grid, GridError, MAX_COST, MIN_COST, Spot, check_size, words_of,
};
use crate::geometry::{Cell, Rect};

impl Grid {
    /// Moves or resizes the region. Cells that remain keep everything; new ones cost 1.
    ///
    /// # Errors
    /// If `region` is empty or past a limit.
    pub fn set_region(&mut self, region: Rect) -> Result<(), GridError> {
        if region == self.region && region.area() > 0 {
            return Ok(());
        }
        let mut new = Self::new(region, self.diagonal_mode)?;
        if let Some(kept) = new.area_of(self.region) {
            let (dx, dy) = (region.x - self.region.x, region.y - self.region.y);
            let old = |spot: Spot| spot.shifted(dx, dy);
            new.costs.update(kept, |spot, _| self.costs.at(old(spot)));
            new.open.update_each(kept, |spot| self.open.at(old(spot)));
            new.always_clear.update_each(kept, |spot| self.always_clear.at(old(spot)));
            new.always_opaque.update_each(kept, |spot| self.always_opaque.at(old(spot)));
            new.write_terrains(kept, |spot| self.terrains.at(old(spot)));
            new.cells_changed(kept);
        }
        let is_kept = |from, to| region.contains(from) && region.contains(to);
        for (from, to) in self.blocked_steps().filter(|&(from, to)| is_kept(from, to)) {
            new.set_step_blocked(from, to, true)?;
        }
        for (from, to, cost) in self.links().filter(|&(from, to, _)| is_kept(from, to)) {
            new.add_link(from, to, cost)?;
        }
        *self = Self { diagonal_cost: self.diagonal_cost, revision: self.revision + 1, ..new };
        Ok(())
    }

    /// Sets when a diagonal step is legal.
    pub fn set_diagonal_mode(&mut self, mode: DiagonalMode) {
        if mode != self.diagonal_mode {
            self.diagonal_mode = mode;
            self.refresh_stops(self.interior());
            self.revise_area(self.interior());
        }
    }

    /// Sets the length of a diagonal step.
    ///
    /// # Errors
    /// Unless `length` is from 1 to 2.
    pub fn set_diagonal_cost(&mut self, length: f64) -> Result<(), GridError> {
        if !(1.0..=2.0).contains(&length) {
            return Err(GridError::DiagonalCost(length));
        }
        if length != self.diagonal_cost {
            self.diagonal_cost = length;
            self.revise_area(self.interior());
        }
        Ok(())
    }

    /// Sets a cell's cost and opens it; 0 or infinity makes it a wall instead.
    ///
    /// # Errors
    /// If `cell` is outside the region, or `cost` out of range.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<(), GridError> {
        // The seams of its neighbours follow from theirs, and each row is a cache miss of its own.
        self.costs.prefetch(self.writable(cell)?, 2);
        self.fill_cost(Rect::square(cell, 1), cost)
    }

    /// Makes a cell a wall, or opens it at the cost that it had.
    ///
    /// # Errors
    /// If `cell` is outside the region.
    pub fn set_solid(&mut self, cell: Cell, solid: bool) -> Result<(), GridError> {
        self.writable(cell)?;
        self.fill_solid(Rect::square(cell, 1), solid)
    }

    /// Sets a cell's terrain.
    ///
    /// # Errors
    /// If `cell` is outside the region.
    pub fn set_terrain(&mut self, cell: Cell, terrain: u8) -> Result<(), GridError> {
        self.writable(cell)?;
        self.fill_terrain(Rect::square(cell, 1), terrain)
    }

    /// [`Self::set_cost`] for the cells of `rect` that lie in the region.
    ///
    /// # Errors
    /// If `rect` has a negative size, or `cost` is out of range.
    pub fn fill_cost(&mut self, rect: Rect, cost: f64) -> Result<(), GridError> {
        if is_wall(cost) {
            return self.fill_solid(rect, true);
        }
        if !is_cost(cost) {
            return Err(GridError::Cost(cost));
        }
        self.edit(rect, |grid, area| {
            grid.costs.fill(area, grid.interior(), cost) | grid.open.fill(area, true)
        })
    }

    /// [`Self::set_solid`] for the cells of `rect` that lie in the region.
    ///
    /// # Errors
    /// If `rect` has a negative size.
    pub fn fill_solid(&mut self, rect: Rect, solid: bool) -> Result<(), GridError> {
        self.edit(rect, |grid, area| grid.open.fill(area, !solid))
    }

    /// [`Self::set_terrain`] for the cells of `rect` that lie in the region.
    ///
    /// # Errors
    /// If `rect` has a negative size.
    pub fn fill_terrain(&mut self, rect: Rect, terrain: u8) -> Result<(), GridError> {
        check_size(rect)?;
        if let Some(area) = self.area_of(rect) {
            self.write_terrains(area, |_| terrain);
        }
        Ok(())
    }

    /// [`Self::set_cost`] for each cell of `rect`, row by row.
    ///
    /// # Errors
    /// Unless `rect` lies inside the region and `costs` has a valid cost for each of its cells.
    pub fn set_costs(&mut self, rect: Rect, costs: &[f64]) -> Result<(), GridError> {
        self.check_bulk(rect, costs.len())?;
        // A pass with no early way out needs no branches.
        if !costs.iter().fold(true, |all, &cost| all & is_cost(cost))
            && let Some(index) = costs.iter().position(|&cost| !is_cost(cost))
        {
            return Err(GridError::CostAt { index, cost: costs[index] });
        }
        let Some(area) = self.area_of(rect) else { return Ok(()) };
        // A band's costs are read several times, and stay in the cache meanwhile.
        let bands =
            words_of(area.rows()).map(|(word, _)| Rect { y: 64 * word, height: 64, ..area });
        let mut changed = false;
        for band in bands.filter_map(|band| band.intersection(area)) {
            if self.write_costs(band, |first| &costs[first.index_in(area)..]) {
                self.refresh_costs(band);
                changed = true;
            }
        }
        if changed {
            self.refresh_all_but_costs(area);
            self.revise();
        }
        Ok(())
    }

    /// [`Self::set_terrain`] for each cell of `rect`, row by row.
    ///
    /// # Errors
    /// Unless `rect` lies inside the region and `terrains` has a value for each of its cells.
    pub fn set_terrains(&mut self, rect: Rect, terrains: &[u8]) -> Result<(), GridError> {
        self.check_bulk(rect, terrains.len())?;
        if let Some(area) = self.area_of(rect) {
            self.write_terrains(area, |spot| terrains[spot.index_in(area)]);
        }
        Ok(())
    }

    fn check_bulk(&self, rect: Rect, count: usize) -> Result<(), GridError> {
        check_size(rect)?;
        if rect.area() > 0 && rect.intersection(self.region) != Some(rect) {
            Err(GridError::RectOutside { rect, region: self.region })
        } else if count as u64 != rect.area() {
            Err(GridError::ValueCount { rect, count })
        } else {
            Ok(())
        }
    }

    /// `costs_from` gives the costs of a spot and of those after it. Returns whether any cell changed.
    fn write_costs<'a>(&mut self, area: Rect, costs_from: impl Fn(Spot) -> &'a [f64]) -> bool {
        let changed = self.costs.update_runs(area, |first, remembered| {
            for (remembered, &cost) in remembered.iter_mut().zip(costs_from(first)) {
                let bits =
                    select_unpredictable(is_wall(cost), remembered.to_bits(), cost.to_bits());
                *remembered = f64::from_bits(bits);
            }
        });
        changed
            | self.open.update(area, |y, word, mask| {
                let first = mask.trailing_zeros();
                match costs_from(Spot::new(word * 64 + first as i32, y)).first_chunk() {
                    Some(costs) => not_walls(costs) << first,
                    None => Bitmap::select(y, word, mask, |spot| !is_wall(costs_from(spot)[0])),
                }
            })
    }

    fn write_terrains(&mut self, area: Rect, terrain: impl Fn(Spot) -> u8) {
        let changed = self.terrains.update(area, |spot, old| {
            let new = terrain(spot);
            if new != old {
                self.terrain_counts[usize::from(old)] -= 1;
                self.terrain_counts[usize::from(new)] += 1;
            }
            new
        });
        if changed {
            self.refresh_terrain_seams(self.near(area));
            self.revise_area(self.near(area));
        }
    }

    /// Runs `write`, which says whether it changed anything, on the part of `rect` in the region.
    fn edit(
        &mut self,
        rect: Rect,
        write: impl FnOnce(&mut Self, Rect) -> bool,
    ) -> Result<(), GridError> {
        check_size(rect)?;
        if let Some(area) = self.area_of(rect)
            && write(self, area)
        {
            self.cells_changed(area);
            self.revise();
        }
        Ok(())
    }

    fn revise_area(&mut self, area: Rect) {
        if area.area() > 0 {
            self.journal.note(Bounds::of(area));
        }
        self.revise();
    }

    pub(super) fn writable(&self, cell: Cell) -> Result<Spot, GridError> {
        self.spot_of(cell).ok_or(GridError::CellOutside { cell, region: self.region })
    }
}

pub(crate) fn is_wall(cost: f64) -> bool {
    cost == 0.0 || cost == f64::INFINITY
}

/// A bit for each cost that is not a wall's.
fn not_walls(costs: &Strip<f64>) -> u64 {
    f64::differing(costs, &[0.0; 64]) & f64::differing(costs, &[f64::INFINITY; 64])
}

/// Whether a cell may be given `cost`.
pub(crate) fn is_cost(cost: f64) -> bool {
    (MIN_COST..=MAX_COST).contains(&cost) || is_wall(cost)
}
