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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Direction, Rect};
    use crate::grid::{DiagonalMode, Grid, Spot};

    fn assert_seams<T: Value, const ROWS: usize>(
        grid: &Grid,
        values: &Table<T, ROWS>,
        seams: &Bitmap,
    ) {
        for spot in Spot::all_in(grid.interior()) {
            let differs = |other| grid.open.at(other) && values.at(other) != values.at(spot);
            let is_seam =
                grid.open.at(spot) && Direction::ALL.iter().any(|&step| differs(spot.step(step)));
            assert_eq!(seams.at(spot), is_seam, "{spot:?} of {}", grid.region());
        }
    }

    /// Edits of every kind meet the ends of words, of bands and of the table.
    #[test]
    fn seams_follow_every_edit() {
        for width in [1, 62, 63, 126, 131] {
            let region = Rect::new(0, 0, width, 130);
            let mut grid = Grid::new(region, DiagonalMode::Always).unwrap();
            for round in 1..4 {
                let pick = |index: u64| (index * index * round + index / 7) % 61;
                let cost = |index| [0.0, 0.0, 2.0, 3.0].get(pick(index) as usize).unwrap_or(&1.0);
                let costs: Vec<f64> = (0..region.area()).map(cost).copied().collect();
                grid.set_costs(region, &costs).unwrap();
                assert_seams(&grid, &grid.costs, &grid.cost_seams);
                for (index, cell) in (5..).zip(region.cells()) {
                    match pick(index) {
                        0..4 => grid.set_cost(cell, *cost(index / 3)).unwrap(),
                        4..7 => grid.set_solid(cell, index % 2 == 0).unwrap(),
                        7..10 => grid.set_terrain(cell, index as u8 % 3).unwrap(),
                        _ => {}
                    }
                }
                assert_seams(&grid, &grid.costs, &grid.cost_seams);
                assert_seams(&grid, &grid.terrains, &grid.terrain_seams);
            }
        }
    }
}
