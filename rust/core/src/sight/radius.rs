use super::SightError;
use crate::geometry::{Cell, Rect, disc_squared_reach};
use crate::grid::MAX_SIDE;

const TABLED: usize = 32;

/// How far a small disc reaches to each side, by radius and depth. Its rows are so short that a
/// square root would be felt.
static HALF_WIDTHS: [[u8; TABLED]; TABLED] = {
    let mut table = [[0; TABLED]; TABLED];
    let mut index = 0;
    while index < TABLED * TABLED {
        let (radius, depth) = (index / TABLED, index % TABLED);
        let reach = disc_squared_reach(radius as i64) as usize;
        table[radius][depth] = reach.saturating_sub(depth * depth).isqrt() as u8;
        index += 1;
    }
    table
};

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

    /// Cuts the columns from `first` to `last`, in a row `depth` cells from the centre, to the disc.
    #[inline]
    pub(super) fn clip(self, depth: i32, first: i32, last: i32) -> (i32, i32) {
        let room = self.squared_reach() - depth * depth;
        let half_width = match HALF_WIDTHS.get(self.0 as usize) {
            Some(by_depth) => by_depth[depth as usize % TABLED].into(),
            None if last.max(-first).pow(2) <= room => return (first, last),
            // Exact for any 32-bit integer, and faster than `isqrt`.
            None => f64::from(room).sqrt() as i32,
        };
        (first.max(-half_width), last.min(half_width))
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
