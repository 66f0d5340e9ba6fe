//! Where open cells of different costs or terrains meet.

use super::strip::Value;
use super::table::Table;
use super::{Bitmap, Spot};
use crate::geometry::{Axis, Directions};

/// From this many cells on, comparing whole strips is quicker than asking each cell.
const MANY: u32 = 8;

/// The open cells under `mask` that have an open neighbour with another value.
#[inline]
pub(super) fn seams<T: Value, const ROWS: usize>(
    values: &Table<T, ROWS>,
    open: &Bitmap,
    y: i32,
    word: i32,
    mask: u64,
) -> u64 {
    let cells = mask & open.word(Axis::X, y, word);
    if cells.count_ones() >= MANY {
        return seams_of_strip(values, open, y, word, cells);
    }
    Bitmap::select(y, word, cells, |spot| {
        let around = spot.block(|spot| values.get(spot.y(), spot.x() >> 6), |&value| value);
        let own = values.at(spot);
        let others = Directions::matching(|step| around[step as usize] != own);
        !others.is_empty() && !(others & open.around(spot)).is_empty()
    })
}

/// The same for the open `cells` of a word.
fn seams_of_strip<T: Value, const ROWS: usize>(
    values: &Table<T, ROWS>,
    open: &Bitmap,
    y: i32,
    word: i32,
    cells: u64,
) -> u64 {
    let own = values.get(y, word);
    let mut even = cells;
    for y in [y - 1, y + 1, y] {
        let open = open.span(Axis::X, y, word);
        // With a cell more on each side. One that is not open may lie outside the table.
        let mut row = [own[0]; 66];
        row[1..65].copy_from_slice(values.get(y, word));
        if open.before & 1 != 0 {
            row[0] = values.at(Spot::new(word * 64 - 1, y));
        }
        if open.after >> 63 != 0 {
            row[65] = values.at(Spot::new(word * 64 + 64, y));
        }
        for (others, open) in row.array_windows().zip([open.before, open.at, open.after]) {
            even &= !(T::differing(own, others) & open);
        }
        if even == 0 {
            break;
        }
    }
    cells & !even
}
