//! Cells, directions, rectangles, lines and rings.

mod cell;
mod direction;
mod line;
mod rect;

pub use cell::Cell;
pub use direction::{Axis, Direction, Directions};
pub use line::{Line, LineMode};
pub use rect::Rect;

/// The most cells in a returned line, ring, disc or rectangle.
pub const MAX_RETURNED_CELLS: u64 = 1 << 24;
