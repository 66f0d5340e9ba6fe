//! Symmetric shadowcasting, after Albert Ford (albertford.com/shadowcasting), on runs of bits.
//!
//! A quadrant is swept row by row away from the origin. A row's distance is its depth, and columns
//! count from the quadrant's axis. Light travels in beams, which opaque cells narrow and split.

use std::ops::Range;

use super::Radius;
use crate::geometry::{Axis, Direction};
use crate::grid::{Bitmap, Grid, Spot, bit_positions};

/// A ray from the origin's centre that has light on its side of higher columns.
/// It is followed from row to row by whole steps and a remainder, so nothing is ever rounded.
#[derive(Clone, Copy)]
struct Edge {
    /// The cell that the ray is in; between two, the lit one.
    column: i32,
    /// How far into that cell it is, where a cell is `width` wide.
    inset: i32,
    /// How far it moves with each row: at most a cell.
    drift: i32,
    width: i32,
}

impl Edge {
    /// The ray through the lower side of a cell, where it passes that cell.
    #[inline]
    const fn beside(depth: i32, column: i32) -> Self {
        Self { column, inset: 0, drift: 2 * column - 1, width: 2 * depth }
    }

    /// That same ray where it leaves the origin, kept within the quadrant.
    #[inline]
    fn toward(depth: i32, column: i32) -> Self {
        let Self { drift, width, .. } = Self::beside(depth, column);
        Self { column: 0, inset: depth, drift: drift.max(-width), width }
    }

    #[inline]
    fn advance(&mut self) {
        let inset = self.inset + self.drift;
        let step = i32::from(inset >= self.width) - i32::from(inset < 0);
        self.column += step;
        self.inset = inset - step * self.width;
    }

    /// The first column that is seen: an opaque cell needs any light, a clear one light on its centre.
    #[inline]
    fn first_seen(self, is_clear: bool) -> i32 {
        self.column + i32::from(is_clear && 2 * self.inset > self.width)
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
    #[inline]
    pub fn whole() -> Self {
        let diagonal = Edge::toward(1, -1);
        Self { depth: 0, low: diagonal, high: diagonal }
    }

    /// Only the light that could fall on one cell. No nearer cell is narrow enough to split it.
    #[inline]
    pub fn onto(depth: i32, column: i32) -> Self {
        Self { depth: 0, low: Edge::toward(depth, column), high: Edge::toward(depth, -column) }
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
        beam.low.advance();
        beam.high.advance();
        let Beam { depth, low, high } = *beam;
        // What lies beside the disc or the region shades only what lies farther out.
        let half_width = self.radius.half_width(depth);
        let first = low.column.max(self.sides.0).max(-half_width);
        let last = (-high.column).min(self.sides.1).min(half_width);
        if first > last {
            return false;
        }

        let (mut start, mut cells) = (first, self.cells_from(depth, first));
        let mut is_clear = cells & 1 != 0;
        let first_seen = low.first_seen(is_clear).max(first);
        loop {
            let count = (last - start).min(63);
            let changes = (cells ^ cells >> 1) & !(!0 << count);
            for column in bit_positions(0, changes).map(|bit| start + bit + 1) {
                if is_clear {
                    waiting.push(Beam { high: Edge::beside(depth, 1 - column), ..*beam });
                } else {
                    beam.low = Edge::beside(depth, column);
                }
                is_clear = !is_clear;
            }
            start += count;
            if start == last {
                break;
            }
            cells = self.cells_from(depth, start);
        }
        see(depth, first_seen..(-high.first_seen(is_clear)).min(last) + 1);
        is_clear
    }

    /// A bit for each of 64 cells in a row, set if it is clear. Those past the border mean nothing.
    #[inline]
    fn cells_from(&self, depth: i32, column: i32) -> u64 {
        let (line, position) = (self.line + depth * self.forward, self.position + column);
        let word = |index| u128::from(self.transparent.word(self.axis, line, index));
        ((word((position >> 6) + 1) << 64 | word(position >> 6)) >> (position & 63)) as u64
    }
}
