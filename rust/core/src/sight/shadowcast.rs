//! Symmetric shadowcasting, after Albert Ford (albertford.com/shadowcasting), on runs of bits.
//!
//! A quadrant is swept row by row away from the origin. A row's distance is its depth, and columns
//! count from the quadrant's axis. Light travels in beams, which opaque cells narrow and split.

use std::ops::Range;

use super::Radius;
use crate::geometry::{Axis, Direction};
use crate::grid::{Bitmap, Grid, MAX_SIDE, Spot};

/// A ray from the origin's centre that has light on its side of higher columns.
///
/// Its slope is in fixed point, rounded up, and still gives exact columns. The true ray crosses each
/// row at a multiple of 1 / (2 * some depth), so it meets a cell's side or centre either exactly or
/// more than `SLACK` away, and the rounding adds up to less than that.
#[derive(Clone, Copy)]
struct Edge(i64);

const POINT: u32 = 32;
const CELL: i64 = 1 << POINT;
const SLACK: i64 = CELL / (4 * MAX_SIDE as i64);
const _: () = assert!((MAX_SIDE as i64) < SLACK);

impl Edge {
    const DIAGONAL: Self = Self(-CELL);

    /// The ray through the middle of a cell's lower side, or the diagonal if that is beyond it.
    #[inline]
    fn beside(depth: i32, column: i32) -> Self {
        // Measured from the diagonal, the slope is never negative.
        let half_cells = (2 * (depth + column) - 1).max(0) as u64;
        Self((half_cells << (POINT - 1)).div_ceil(depth as u64) as i64 - CELL)
    }

    /// The first column of a row that gets any light.
    #[inline]
    fn first_touched(self, depth: i32) -> i32 {
        ((self.0 * i64::from(depth) + CELL / 2) >> POINT) as i32
    }

    /// The first column that is seen: an opaque cell needs any light, a clear one light on its centre.
    #[inline]
    fn first_seen(self, depth: i32, is_clear: bool) -> i32 {
        let lead = if is_clear { CELL - SLACK } else { CELL / 2 };
        ((self.0 * i64::from(depth) + lead) >> POINT) as i32
    }
}

/// The light between two edges, as it leaves the row at `depth`.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    depth: i32,
    low: Edge,
    /// Mirrored, so that its columns are negated and one kind of edge serves both sides.
    high: Edge,
}

impl Beam {
    /// All of a quadrant.
    pub const WHOLE: Self = Self { depth: 0, low: Edge::DIAGONAL, high: Edge::DIAGONAL };

    /// Only the light that could fall on one cell. No nearer cell is narrow enough to split it.
    #[inline]
    pub fn onto(depth: i32, column: i32) -> Self {
        Self { depth: 0, low: Edge::beside(depth, column), high: Edge::beside(depth, -column) }
    }
}

/// The quarter of a view that lies round one orthogonal direction.
pub(super) struct Quadrant<'a> {
    transparent: &'a Bitmap,
    radius: Radius,
    /// The way that its rows run.
    axis: Axis,
    /// The origin's line and position, and the change of line with each row.
    line: i32,
    position: i32,
    forward: i32,
    /// The region's first and last column.
    sides: (i32, i32),
    last_depth: i32,
}

impl<'a> Quadrant<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, origin: Spot, facing: Direction, radius: Radius) -> Self {
        let axis = if facing.axis() == Axis::X { Axis::Y } else { Axis::X };
        let (line, position) = origin.along(axis);
        let (lines, positions) = grid.interior().along(axis);
        let (forward, rows_ahead) = if facing.is_ascending() {
            (1, lines.end - 1 - line)
        } else {
            (-1, line - lines.start)
        };
        Self {
            transparent: grid.transparent(),
            radius,
            axis,
            line,
            position,
            forward,
            sides: (positions.start - position, positions.end - 1 - position),
            last_depth: rows_ahead.min(radius.cells()),
        }
    }

    /// The same, with no row beyond `depth`.
    #[inline]
    pub fn up_to(self, depth: i32) -> Self {
        Self { last_depth: self.last_depth.min(depth), ..self }
    }

    /// Follows `beam` and all that it splits into, and gives `see` the depth and the columns of each
    /// run of visible cells. Runs never overlap, and may be empty. `waiting` is scratch.
    #[inline]
    pub fn cast(
        &self,
        mut beam: Beam,
        waiting: &mut Vec<Beam>,
        mut see: impl FnMut(i32, Range<i32>),
    ) {
        loop {
            while beam.depth < self.last_depth && self.cross_row(&mut beam, waiting, &mut see) {}
            let Some(next) = waiting.pop() else { return };
            beam = next;
        }
    }

    /// Takes `beam` over its next row. It keeps the part at its high edge, and other parts that get
    /// through are put in `waiting`. Returns whether it has any light left.
    #[inline]
    fn cross_row(
        &self,
        beam: &mut Beam,
        waiting: &mut Vec<Beam>,
        see: &mut impl FnMut(i32, Range<i32>),
    ) -> bool {
        beam.depth += 1;
        let Beam { depth, low, high } = *beam;
        // What lies beside the region or the disc shades only what lies farther out.
        let first = low.first_touched(depth).max(self.sides.0);
        let last = (-high.first_touched(depth)).min(self.sides.1);
        let (first, last) = self.radius.clip(depth, first, last);
        if first > last {
            return false;
        }

        let line = self.line + depth * self.forward;
        let cells_from = |position: i32| {
            self.transparent.word(self.axis, line, position >> 6) >> (position & 63)
        };
        let (mut position, end) = (self.position + first, self.position + last);
        let mut cells = cells_from(position);
        let mut is_clear = cells & 1 != 0;
        let first_seen = low.first_seen(depth, is_clear).max(first);
        loop {
            // Skip to the next cell of the other kind, or else to the next word.
            let others = if is_clear { !cells } else { cells };
            position = (position + others.trailing_zeros() as i32).min((position | 63) + 1);
            if position > end {
                break;
            }
            cells = cells_from(position);
            let column = position - self.position;
            match (is_clear, cells & 1 != 0) {
                (true, false) => {
                    waiting.push(Beam { high: Edge::beside(depth, 1 - column), ..*beam });
                }
                (false, true) => beam.low = Edge::beside(depth, column),
                _ => {}
            }
            is_clear = cells & 1 != 0;
        }
        see(depth, first_seen..(-high.first_seen(depth, is_clear)).min(last) + 1);
        is_clear
    }
}
