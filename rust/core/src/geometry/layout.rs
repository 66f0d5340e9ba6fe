//! Where cells lie in the world.

use std::fmt;

use thiserror::Error;

use super::Cell;

/// A position, in the world or in cell coordinates, where cell (2, 5) covers 2..3 by 5..6.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// In cell coordinates, the centre of the `side` by `side` square whose top-left cell is `corner`.
    #[inline]
    pub fn center_of(corner: Cell, side: i32) -> Self {
        let half = f64::from(side) / 2.0;
        Self::new(f64::from(corner.x) + half, f64::from(corner.y) + half)
    }

    /// The cell that holds this point in cell coordinates. It saturates at the ends of the range.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// Whether neither coordinate is infinite or NaN.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// How cells tile the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellShape {
    /// Rectangles in rows and columns.
    #[default]
    Square,
    /// Diamonds; x runs up and to the right, y down and to the right.
    IsometricRight,
    /// Diamonds; x runs down and to the right, y down and to the left.
    IsometricDown,
}

/// Why a layout was refused.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum LayoutError {
    /// The cell size is not positive and finite.
    #[error("cell_size is {0}, but both sides must be finite and above 0")]
    CellSize(Point),
    /// The origin is not finite.
    #[error("origin is {0}, but must be finite")]
    Origin(Point),
}

/// The mapping between cell coordinates and the world. It agrees with Godot's `TileMapLayer`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The size of the box round one cell.
    pub cell_size: Point,
    /// How the cells tile.
    pub shape: CellShape,
    /// The top-left corner of the box round cell (0, 0).
    pub origin: Point,
}

impl Default for Layout {
    fn default() -> Self {
        Self { cell_size: Point::new(1.0, 1.0), shape: CellShape::Square, origin: Point::default() }
    }
}

impl Layout {
    /// Checks that the mapping can be reversed.
    ///
    /// # Errors
    /// If the cell size is not positive, or it or the origin is not finite.
    pub fn validate(&self) -> Result<(), LayoutError> {
        let size = self.cell_size;
        if !(size.is_finite() && size.x > 0.0 && size.y > 0.0) {
            return Err(LayoutError::CellSize(size));
        }
        if !self.origin.is_finite() {
            return Err(LayoutError::Origin(self.origin));
        }
        Ok(())
    }

    /// The world position of a cell's centre.
    #[inline]
    pub fn cell_to_world(&self, cell: Cell) -> Point {
        self.to_world(Point::center_of(cell, 1))
    }

    /// The cell at a world position.
    #[inline]
    pub fn world_to_cell(&self, position: Point) -> Cell {
        self.locate(position).cell()
    }

    /// [`Self::to_cells`], with a point on a border moved into the cell that the border belongs to.
    #[inline]
    pub(crate) fn locate(&self, position: Point) -> Point {
        // As in the engine, a border between two diamonds belongs to the one on its left.
        let Point { x, y } = self.to_cells(position);
        match self.shape {
            CellShape::Square => Point::new(x, y),
            CellShape::IsometricRight => Point::new(x.next_down(), y.next_down()),
            CellShape::IsometricDown => Point::new(x.next_down(), y),
        }
    }

    /// What a move in cell coordinates comes to in the world.
    #[inline]
    pub(crate) fn to_world_vector(self, Point { x, y }: Point) -> Point {
        let (x, y) = match self.shape {
            CellShape::Square => (x, y),
            CellShape::IsometricRight => ((x + y) * 0.5, (y - x) * 0.5),
            CellShape::IsometricDown => ((x - y) * 0.5, (x + y) * 0.5),
        };
        Point::new(x * self.cell_size.x, y * self.cell_size.y)
    }

    /// The world position of a point in cell coordinates.
    #[inline]
    pub fn to_world(&self, Point { x, y }: Point) -> Point {
        let (x, y) = match self.shape {
            CellShape::Square => (x, y),
            CellShape::IsometricRight => ((x + y) * 0.5, (y - x + 1.0) * 0.5),
            CellShape::IsometricDown => ((x - y + 1.0) * 0.5, (x + y) * 0.5),
        };
        Point::new(self.origin.x + x * self.cell_size.x, self.origin.y + y * self.cell_size.y)
    }

    /// The cell coordinates of a world position.
    #[inline]
    pub fn to_cells(&self, position: Point) -> Point {
        let x = (position.x - self.origin.x) / self.cell_size.x;
        let y = (position.y - self.origin.y) / self.cell_size.y;
        match self.shape {
            CellShape::Square => Point::new(x, y),
            CellShape::IsometricRight => Point::new(x - y + 0.5, x + y - 0.5),
            CellShape::IsometricDown => Point::new(x + y - 0.5, y - x + 0.5),
        }
    }
}
