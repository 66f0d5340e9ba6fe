//! Where open cells of different costs or terrains meet.

use super::Bitmap;
use super::strip::Value;
use super::table::Table;
use crate::geometry::Axis;

/// A run this long holds all that the edit of one cell bears on in a row.
pub(super) const SHORT_RUN: usize = 4;

/// The open cells under `mask` that have an open neighbour with another value.
#[inline]
pub(super) fn seams<T: Value, const ROWS: usize>(
    values: &Table<T, ROWS>,
    open: &Bitmap,
    y: i32,
    word: i32,
    mask: u64,
) -> u64 {
    let first = (mask.trailing_zeros() as usize).min(64 - SHORT_RUN);
    let cells = mask & open.word(Axis::X, y, word);
    if mask >> first < 1 << SHORT_RUN {
        seams_of_run::<T, ROWS, SHORT_RUN, { SHORT_RUN + 2 }>(values, open, y, word, first, cells)
    } else {
        seams_of_run::<T, ROWS, 64, 66>(values, open, y, word, 0, cells)
    }
}

/// The same for open `cells`, which are among the `LENGTH` of their word from `first` on.
#[inline(always)]
fn seams_of_run<T: Value, const ROWS: usize, const LENGTH: usize, const FLANKED: usize>(
    values: &Table<T, ROWS>,
    open: &Bitmap,
    y: i32,
    word: i32,
    first: usize,
    cells: u64,
) -> u64 {
    let Some(own) = values.get(y, word)[first..].first_chunk::<LENGTH>() else { return 0 };
    let mut even = cells;
    for y in [y - 1, y + 1, y] {
        let (open, row) = (open.span(Axis::X, y, word), values.flanked::<FLANKED>(y, word, first));
        for (others, open) in row.array_windows().zip([open.before, open.at, open.after]) {
            even &= !(T::differing(own, others) << first & open);
        }
        // On a short run the guess would cost more than it saves.
        if LENGTH > SHORT_RUN && even == 0 {
            break;
        }
    }
    cells & !even
}
