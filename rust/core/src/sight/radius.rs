use super::SightError;
use crate::geometry::{Cell, Rect, disc_squared_reach};
use crate::grid::MAX_SIDE;

/// How far sight reaches: to the cells whose distance rounds to this or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Radius(i32);

impl Radius {
    /// Farther than the corners of any grid are apart.
    pub const UNLIMITED: Self = Self(2 * MAX_SIDE);

    /// A radius of `cells`, where -1 means no limit.
    ///
    /// # Errors
    /// If `cells` is below -1.
    pub fn new(cells: i64) -> Result<Self, SightError> {
        match cells {
            -1 => Ok(Self::UNLIMITED),
            0.. => Ok(Self(cells.min(Self::UNLIMITED.0.into()) as i32)),
            _ => Err(SightError::Radius(cells)),
        }
    }

    #[inline]
    pub(super) const fn cells(self) -> i32 {
        self.0
    }

    /// Whether the disc round `origin` holds `cell`. Both lie in one region.
    #[inline]
    pub(super) fn reaches(self, origin: Cell, cell: Cell) -> bool {
        (cell.x - origin.x).pow(2) + (cell.y - origin.y).pow(2) <= self.squared_reach()
    }

    /// How far the disc reaches to each side, `depth` cells from its centre.
    #[inline]
    pub(super) fn half_width(self, depth: i32) -> i32 {
        // Exact for any 32-bit integer, and faster than `isqrt`.
        f64::from(self.squared_reach() - depth * depth).sqrt() as i32
    }

    /// The part of `region` in the square round the disc; none if `origin` is outside.
    pub(super) fn window(self, origin: Cell, region: Rect) -> Option<Rect> {
        region.contains(origin).then(|| Rect::square(origin, 1).grown(self.0))?.intersection(region)
    }

    #[inline]
    fn squared_reach(self) -> i32 {
        disc_squared_reach(self.0.into()) as i32
    }
}
