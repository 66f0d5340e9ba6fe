//! The way through a lattice that keeps nearest to its chord.
//!
//! It goes from `end` back to `source`, taking the step that the line between them would wherever
//! `source` can be reached from there. The lattice must be narrowed to `source`, and the places
//! differ in both row and column.

use super::{BAND, Lattice, Place};
use crate::geometry::Direction;

/// A column, in the fixed point in which the line is followed.
const COLUMN: i64 = 1 << 32;
/// More than the rounding that a walk can gather, and less than half of any true gap between line and column.
const HAIR: i64 = 1 << 15;

/// By how many they are.
static FIRST_BITS: [u64; 64] = {
    let (mut masks, mut count) = ([0; 64], 0);
    while count < 64 {
        masks[count] = (1 << count) - 1;
        count += 1;
    }
    masks
};

/// Where the walk was pushed farthest from the line, if it left it at all.
#[inline(never)]
pub fn find_corner(lattice: &Lattice, source: Place, end: Place) -> Option<Place> {
    let (mut farthest, mut corner) = (COLUMN / 2, None);
    walk(lattice, source, end, |Place { column, row }, offset| {
        if offset.abs() > farthest {
            // Of equal corners, one near the middle keeps a long zigzag from taking quadratic time.
            let lead = if 2 * row > source.row + end.row { -HAIR / 4 } else { HAIR };
            farthest = offset.abs() + lead;
            corner = Some(Place { column, row: row - usize::from(offset < 0) });
        }
    });
    corner
}

/// Calls `visit` with each place of the walk after `end`.
pub fn each_place(lattice: &Lattice, source: Place, end: Place, mut visit: impl FnMut(Place)) {
    let mut after = end.column;
    let mut go_along = |Place { column, row }| {
        (column..after).rev().for_each(|column| visit(Place { column, row }));
        after = column + 1;
    };
    walk(lattice, source, end, |exit, _| go_along(exit));
    go_along(source);
}

/// Calls `leave` with the place at which the walk leaves each row, and with how far beyond it the line does.
#[inline(always)]
fn walk(lattice: &Lattice, source: Place, end: Place, mut leave: impl FnMut(Place, i64)) {
    let slope = (end.column - source.column) as i64 * COLUMN / (end.row - source.row) as i64;
    // Ties break as in `Line`, which is the same from either end.
    let crosses_late =
        lattice.stretch.along == Direction::East && lattice.stretch.across == Direction::South;
    let (mut row, bit) = (end.row, end.column % BAND);
    // From the first column of the band.
    let mut crossing = bit as i64 * COLUMN - slope / 2 + if crosses_late { HAIR } else { -HAIR };
    let mut not_passed = FIRST_BITS[bit + 1];
    for band in (0..=end.column / BAND).rev() {
        for reach in lattice.band(band)[source.row + 1..=row].iter().rev() {
            let wanted = ((crossing + 3 * COLUMN / 2) >> 32) as usize;
            let far_enough =
                FIRST_BITS.get(wanted).copied().unwrap_or(if crossing < 0 { 0 } else { !0 });
            let exits = (!reach.along | reach.across & far_enough) & not_passed;
            let Some(bit) = exits.checked_ilog2() else { break };
            leave(
                Place { column: band * BAND + bit as usize, row },
                crossing - i64::from(bit) * COLUMN,
            );
            (row, crossing, not_passed) = (row - 1, crossing - slope, (2 << bit) - 1);
        }
        if row == source.row {
            return;
        }
        (not_passed, crossing) = (FIRST_BITS[BAND], crossing + BAND as i64 * COLUMN);
    }
}
