//! Cells, directions, rectangles, lines and rings.

mod cell;
mod direction;
mod layout;
mod line;
mod rect;
mod ring;

pub use cell::Cell;
pub use direction::{Axis, Direction, Directions};
pub use layout::{CellShape, Layout, LayoutError, Point};
pub(crate) use line::Strides;
pub use line::{Line, LineMode};
pub use rect::Rect;
pub use ring::{RingError, disc_cells, disc_squared_reach, ring_cells};

/// The most cells in a returned line, ring, disc or rectangle.
pub const MAX_RETURNED_CELLS: u64 = 1 << 24;
