use std::fmt;
use std::ops::Range;

use super::{Axis, Cell};

/// A rectangle of cells. Any values are allowed; one without a positive size holds no cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The `side` by `side` square whose top-left cell is `corner`.
    pub const fn square(corner: Cell, side: i32) -> Self {
        Self::new(corner.x, corner.y, side, side)
    }

    /// The number of cells.
    pub fn area(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }

    /// The x of every column.
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.x..self.x.saturating_add(self.width)
    }

    /// The y of every row.
    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.y..self.y.saturating_add(self.height)
    }

    /// The lines that run along `axis`, and the positions on each.
    #[inline]
    pub(crate) fn along(self, axis: Axis) -> (Range<i32>, Range<i32>) {
        match axis {
            Axis::X => (self.rows(), self.columns()),
            Axis::Y => (self.columns(), self.rows()),
        }
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// The cells that both rectangles hold, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let overlap = |a: Range<i32>, b: Range<i32>| {
            let (start, end) = (a.start.max(b.start), a.end.min(b.end));
            (start < end).then(|| (start, end - start))
        };
        let (x, width) = overlap(self.columns(), other.columns())?;
        let (y, height) = overlap(self.rows(), other.rows())?;
        Some(Self::new(x, y, width, height))
    }

    /// The rectangle with `margin` more cells on each side.
    #[inline]
    #[must_use]
    pub(crate) const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The place of `cell`, which lies inside, among [`Self::cells`].
    #[inline]
    pub fn index_of(self, cell: Cell) -> usize {
        (cell.y - self.y) as usize * self.width as usize + (cell.x - self.x) as usize
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rect2i({}, {}, {}, {})", self.x, self.y, self.width, self.height)
    }
}
