//! Lines of cells, after J. E. Bresenham, IBM Systems Journal 4(1), 1965.

use std::hint::select_unpredictable;
use std::iter::FusedIterator;
use std::ops::Range;

use wide::i32x8;

use super::Cell;

/// How many cells [`Line::fill`] works out at once.
const LANES: usize = 4;
/// Shorter lines do not repay the setting up of lanes, and the error terms of longer ones outgrow 32 bits.
const LANED_LENGTHS: Range<u64> = 16..1 << 28;

/// Which cells make up a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineMode {
    /// Steps in 8 directions. The same cells from either end.
    #[default]
    Diagonal,
    /// Steps in 4 directions through the cells that the segment crosses, and round an exact corner
    /// by the side with the smaller y. The same cells from either end.
    Orthogonal,
    /// Every cell that the segment touches: at an exact corner both sides, the smaller y first.
    Supercover,
    /// Steps in 4 directions, along x whenever Bresenham's error term allows it.
    XFirst,
}

/// One of the two moves that a line is made of.
#[derive(Clone, Copy, Debug)]
struct Move {
    dx: i32,
    dy: i32,
    error: i64,
}

impl Move {
    /// Wraps, because a line moves once more after its last cell, which may be the last `i32`.
    #[inline]
    fn from(self, cell: Cell) -> Cell {
        Cell::new(cell.x.wrapping_add(self.dx), cell.y.wrapping_add(self.dy))
    }
}

/// The cells from one cell to another, both included, computed as they are asked for.
#[derive(Clone, Debug)]
pub struct Line {
    cell: Cell,
    remaining: u64,
    /// Chooses the next move: `behind` while negative, else `ahead`.
    error: i64,
    behind: Move,
    ahead: Move,
    /// Whether both cells beside an exact corner belong to the line.
    covers_corners: bool,
    /// How many cells beside the corner just passed are still to come.
    sides_due: u8,
}

impl Line {
    /// The line from `from` to `to`. Any two cells will do.
    #[inline]
    pub fn new(from: Cell, to: Cell, mode: LineMode) -> Self {
        let (width, height) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
        let (dx, dy) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        let along_x = Move { dx, dy: 0, error: 2 * height };
        let along_y = Move { dx: 0, dy, error: -2 * width };
        let (steps, error, behind, ahead) = match mode {
            LineMode::Diagonal => {
                let (long, short, straight) = if width >= height {
                    (width, height, along_x)
                } else {
                    (height, width, Move { error: 2 * width, ..along_y })
                };
                // Ties break by the direction of travel, which makes both directions agree.
                let is_backward = straight.dx + straight.dy < 0;
                let diagonal = Move { dx, dy, error: 2 * (short - long) };
                (long, 2 * short - long - i64::from(is_backward), straight, diagonal)
            }
            LineMode::Orthogonal => {
                (width + height, height - width - i64::from(dy > 0), along_x, along_y)
            }
            LineMode::Supercover => {
                (width + height + exact_corners(width, height), height - width, along_x, along_y)
            }
            LineMode::XFirst => (width + height, height - 2 * width - 1, along_x, along_y),
        };
        let covers_corners = mode == LineMode::Supercover;
        let remaining = steps as u64 + 1;
        Self { cell: from, remaining, error, behind, ahead, covers_corners, sides_due: 0 }
    }

    /// How many cells are still to come: at first, all of them.
    #[inline]
    pub const fn cell_count(&self) -> u64 {
        self.remaining
    }

    /// Writes what `convert` makes of each cell to `slots`, until either runs out. This is faster than
    /// iterating, because several cells are worked out at once.
    #[inline]
    pub fn fill<T>(mut self, slots: &mut [T], convert: impl Fn(Cell) -> T) {
        if self.covers_corners || !LANED_LENGTHS.contains(&self.remaining) {
            return slots.iter_mut().zip(self).for_each(|(slot, cell)| *slot = convert(cell));
        }
        // A lane takes every `LANES`th cell. Those lie on a line too, whose moves are leaps.
        let (behind, ahead) = self.leaps();
        let count = slots.len().min(self.remaining as usize);
        let (mut cells, mut errors) = ([[0; 2]; LANES], [[0; 2]; LANES]);
        for lane in 0..LANES {
            cells[lane] = [self.cell.x, self.cell.y];
            errors[lane] = [(self.error + behind.error - self.behind.error) as i32; 2];
            self.next();
        }
        let (mut cells, mut errors) = (lanes(cells), lanes(errors));
        let [behind, ahead] = [behind, ahead]
            .map(|leap| (lanes([[leap.dx, leap.dy]; LANES]), i32x8::splat(leap.error as i32)));
        let write = |slots: &mut [T], cells: i32x8| {
            for (slot, &[x, y]) in slots.iter_mut().zip(cells.to_array().as_chunks().0) {
                *slot = convert(Cell::new(x, y));
            }
        };
        let (blocks, rest) = slots[..count].as_chunks_mut::<LANES>();
        for block in blocks {
            write(block, cells);
            let is_behind: i32x8 = errors >> 31;
            cells += ahead.0 + (is_behind & (behind.0 - ahead.0));
            errors += ahead.1 + (is_behind & (behind.1 - ahead.1));
        }
        write(rest, cells);
    }

    /// The line's moves, for cells that are numbered with `row` from each row to the next.
    /// Cells beside corners are left out.
    #[inline]
    pub(crate) fn strides(&self, row: i32) -> Strides {
        let [behind, ahead] =
            [self.behind, self.ahead].map(|step| (step.dx + step.dy * row, step.error));
        Strides { error: self.error, behind, ahead }
    }

    /// The two sums that `LANES` moves in a row can have. They differ in one move.
    #[inline]
    fn leaps(&self) -> (Move, Move) {
        let (behind, ahead, lanes) = (self.behind, self.ahead, LANES as i64);
        let leap = |aheads: i64| {
            let sum = |behind: i64, ahead: i64| behind * (lanes - aheads) + ahead * aheads;
            Move {
                dx: sum(behind.dx.into(), ahead.dx.into()) as i32,
                dy: sum(behind.dy.into(), ahead.dy.into()) as i32,
                error: sum(behind.error, ahead.error),
            }
        };
        let fewest = lanes * behind.error / (behind.error - ahead.error);
        (leap(fewest), leap(fewest + 1))
    }

    #[inline]
    fn make(&mut self, step: Move) {
        self.cell = step.from(self.cell);
        self.error += step.error;
    }

    /// The next of the two cells that touch the corner behind `self.cell`.
    fn next_side(&mut self) -> Cell {
        let (dx, dy) = (self.behind.dx, self.ahead.dy);
        self.sides_due -= 1;
        if (self.sides_due == 1) == (dy > 0) {
            Cell::new(self.cell.x, self.cell.y - dy)
        } else {
            Cell::new(self.cell.x - dx, self.cell.y)
        }
    }
}

impl Iterator for Line {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.remaining = self.remaining.checked_sub(1)?;
        let cell = self.cell;
        if self.covers_corners {
            if self.sides_due > 0 {
                return Some(self.next_side());
            }
            if self.error == 0 {
                self.make(self.behind);
                self.make(self.ahead);
                self.sides_due = 2;
                return Some(cell);
            }
        }
        self.make(if self.error < 0 { self.behind } else { self.ahead });
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = usize::try_from(self.remaining).ok();
        (count.unwrap_or(usize::MAX), count)
    }
}

impl FusedIterator for Line {}

/// What each move of a line adds to the number of its cell. They go on past the line's end.
#[derive(Clone, Copy)]
pub(crate) struct Strides {
    error: i64,
    behind: (i32, i64),
    ahead: (i32, i64),
}

impl Strides {
    #[inline]
    pub fn take_next(&mut self) -> i32 {
        let (stride, error) = select_unpredictable(self.error < 0, self.behind, self.ahead);
        self.error += error;
        stride
    }
}

/// A value for x and one for y in each lane.
#[inline]
fn lanes(pairs: [[i32; 2]; LANES]) -> i32x8 {
    i32x8::from_array(std::array::from_fn(|index| pairs[index / 2][index % 2]))
}

/// How many cell corners lie exactly on a segment between two cell centres.
fn exact_corners(width: i64, height: i64) -> i64 {
    // The segment repeats gcd times, and each repeat meets a corner if both its sides are odd.
    if width.trailing_zeros() != height.trailing_zeros() {
        return 0;
    }
    let (mut divisor, mut rest) = (width, height);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    divisor
}
