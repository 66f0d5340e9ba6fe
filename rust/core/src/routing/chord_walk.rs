//! The way through a lattice that keeps nearest to its chord.
//!
//! It goes from `end` back to `source`, taking the step that the line between them would wherever `source` can be
//! reached from there. The lattice must be narrowed to `source`, and the places differ in both row and column.

use super::lattice::{BAND, Lattice, Place};
use crate::geometry::Direction;

/// Where the walk was pushed farthest from the line, if it left it at all.
pub(super) fn find_corner(lattice: &Lattice, source: Place, end: Place) -> Option<Place> {
    let (mut farthest, mut corner) = (0, end);
    walk(lattice, source, end, |Place { column, row }, overshoot| {
        let distance = (-overshoot).max(overshoot + 1 - 2 * (end.row - source.row) as i32);
        // Of equal corners, one near the middle keeps a long zigzag from taking quadratic time.
        if distance > farthest || distance == farthest && 2 * row > source.row + end.row {
            (farthest, corner) =
                (distance, Place { column, row: row - usize::from(overshoot < 0) });
        }
    });
    (farthest > 0).then_some(corner)
}

/// Calls `visit` with each place of the walk after `end`.
pub(super) fn each_place(
    lattice: &Lattice,
    source: Place,
    end: Place,
    mut visit: impl FnMut(Place),
) {
    let mut after = end.column;
    let mut go_along = |Place { column, row }| {
        (column..after).rev().for_each(|column| visit(Place { column, row }));
        after = column + 1;
    };
    walk(lattice, source, end, |exit, _| go_along(exit));
    go_along(source);
}

/// Calls `leave` with the place at which the walk leaves each row, and with how far after that the line does,
/// in parts of which a column has twice as many as there are rows to cross.
#[inline(always)]
fn walk(lattice: &Lattice, source: Place, end: Place, mut leave: impl FnMut(Place, i32)) {
    let (columns, rows) = ((end.column - source.column) as i32, (end.row - source.row) as i32);
    // Ties break as in `Line`, which is the same from either end.
    let crosses_early =
        lattice.stretch.along != Direction::East || lattice.stretch.across != Direction::South;
    let scale = 2 * rows;
    let mut crossing =
        source.column as i32 * scale + (scale - 1) * columns + rows - i32::from(crosses_early);
    let (mut band, mut bit) = (end.column / BAND, end.column % BAND);
    for row in (source.row + 1..=end.row).rev() {
        let wanted = (crossing as u32 / scale as u32) as i32;
        bit = loop {
            let reach = lattice.words[band * lattice.rows + row];
            let far_enough = !(!0 << (wanted + 1 - (band * BAND) as i32).clamp(0, 63));
            let exits = (!reach.along | reach.across & far_enough) & !(!1 << bit);
            if let Some(exit) = exits.checked_ilog2() {
                break exit as usize;
            }
            (band, bit) = (band - 1, BAND - 1);
        };
        let column = band * BAND + bit;
        leave(Place { column, row }, crossing - column as i32 * scale);
        crossing -= 2 * columns;
    }
}
