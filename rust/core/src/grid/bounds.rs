use bytemuck::{Pod, Zeroable};

use super::Spot;
use crate::geometry::Rect;

/// A rectangle of spots by two of its corners, which is quicker to test than a [`Rect`], and half its size.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub first: Spot,
    pub last: Spot,
}

impl Bounds {
    /// `area` has cells, and none at a negative coordinate.
    #[inline]
    pub const fn of(area: Rect) -> Self {
        let first = Spot::new(area.x, area.y);
        Self { first, last: first.shifted(area.width - 1, area.height - 1) }
    }

    #[inline]
    pub const fn rect(self) -> Rect {
        let (dx, dy) = self.first.offset_to(self.last);
        Rect::new(self.first.x(), self.first.y(), dx + 1, dy + 1)
    }

    #[inline]
    pub const fn holds(self, spot: Spot) -> bool {
        self.overlaps(Self { first: spot, last: spot })
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.first.is_up_and_left_of(other.last) & other.first.is_up_and_left_of(self.last)
    }
}
