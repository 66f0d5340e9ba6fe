//! Edits that keep none of a grid's cells.

use super::{Grid, GridError, check_region, check_size};
use crate::geometry::Rect;

impl Grid {
    /// Becomes `other`, at a revision that this grid has never had, unless it is the same map.
    pub fn replace(&mut self, other: Self) {
        if !self.is_same_map(&other) {
            *self = Self { revision: self.revision + 1, ..other };
        }
    }

    fn is_same_map(&self, other: &Self) -> bool {
        let settings = |grid: &Self| (grid.region, grid.diagonal_mode, grid.diagonal_cost);
        settings(self) == settings(other)
            && self.grounds(self.region).eq(other.grounds(self.region))
            && self.blocked_steps().eq(other.blocked_steps())
            && self.links().eq(other.links())
    }

    /// Drops every cell, and takes a `region` that has a side of 0, which may grow a field at a time.
    ///
    /// # Errors
    /// If `region` has cells or a negative size, or is past a limit.
    pub fn set_empty_region(&mut self, region: Rect) -> Result<(), GridError> {
        check_size(region)?;
        let least = Rect { width: region.width.max(1), height: region.height.max(1), ..region };
        check_region(least).map_err(|error| match error {
            GridError::TooFar(_) => GridError::TooFar(region),
            _ => GridError::Side(region),
        })?;
        if region.area() > 0 {
            return Err(GridError::Side(region));
        }
        if region != self.region {
            let empty = Self::closed(region, self.diagonal_mode);
            self.replace(Self { diagonal_cost: self.diagonal_cost, ..empty });
        }
        Ok(())
    }
}
