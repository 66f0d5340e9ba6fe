//! Opacity, which is apart from walkability.

use super::{Grid, GridError};
use crate::geometry::Cell;

/// Whether a cell hides what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// While it is solid.
    #[default]
    Auto,
    /// Never, like water.
    Clear,
    /// Always, like a bush.
    Opaque,
}

impl Grid {
    /// Sets whether `cell` is opaque. No route can change, so the revision stays.
    ///
    /// # Errors
    /// If `cell` is outside the region.
    pub fn set_sight(&mut self, cell: Cell, sight: Sight) -> Result<(), GridError> {
        let area = self.writable(cell)?.square(1);
        self.always_clear.fill(area, sight == Sight::Clear);
        self.always_opaque.fill(area, sight == Sight::Opaque);
        Ok(())
    }

    /// What [`Self::set_sight`] last set.
    pub fn sight(&self, cell: Cell) -> Sight {
        match self.spot_of(cell) {
            Some(spot) if self.always_clear.at(spot) => Sight::Clear,
            Some(spot) if self.always_opaque.at(spot) => Sight::Opaque,
            _ => Sight::Auto,
        }
    }

    /// Whether `cell` hides what is behind it, as all outside the region does.
    pub fn is_opaque(&self, cell: Cell) -> bool {
        match self.sight(cell) {
            Sight::Auto => self.is_solid(cell),
            Sight::Clear => false,
            Sight::Opaque => true,
        }
    }
}
