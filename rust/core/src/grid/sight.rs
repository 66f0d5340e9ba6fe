//! Opacity, which is apart from walkability.

use super::{Bitmap, Grid, GridError, check_size, words_of};
use crate::geometry::{Axis, Cell, Rect};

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
    /// Sets whether `cell` is opaque, and says whether that is new. No route can change, so the
    /// revision stays.
    ///
    /// # Errors
    /// If `cell` is outside the region.
    pub fn set_sight(&mut self, cell: Cell, sight: Sight) -> Result<bool, GridError> {
        self.writable(cell)?;
        self.fill_sight(Rect::square(cell, 1), sight)
    }

    /// [`Self::set_sight`] for the cells of `rect` that lie in the region.
    ///
    /// # Errors
    /// If `rect` has a negative size.
    pub fn fill_sight(&mut self, rect: Rect, sight: Sight) -> Result<bool, GridError> {
        check_size(rect)?;
        let Some(area) = self.area_of(rect) else { return Ok(false) };
        let has_changed = self.always_clear.fill(area, sight == Sight::Clear)
            | self.always_opaque.fill(area, sight == Sight::Opaque);
        if has_changed {
            self.refresh_transparent(area);
        }
        Ok(has_changed)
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
    #[inline]
    pub fn is_opaque(&self, cell: Cell) -> bool {
        !self.spot_of(cell).is_some_and(|spot| self.transparent().at(spot))
    }

    /// The cells that are not opaque.
    #[inline]
    pub(crate) fn transparent(&self) -> &Bitmap {
        self.transparent.as_ref().unwrap_or(&self.open)
    }

    /// After the walls or the sight of `area` changed.
    pub(super) fn refresh_transparent(&mut self, area: Rect) {
        let open = |y, word| self.open.word(Axis::X, y, word);
        let transparent = |y, word| {
            (open(y, word) | self.always_clear.word(Axis::X, y, word))
                & !self.always_opaque.word(Axis::X, y, word)
        };
        let differs =
            |y| words_of(area.columns()).any(|(word, _)| transparent(y, word) != open(y, word));
        if self.transparent.is_some() || area.rows().any(differs) {
            let bitmap = self.transparent.get_or_insert_with(|| self.open.clone());
            bitmap.update(area, |y, word, _| transparent(y, word));
        }
    }
}
