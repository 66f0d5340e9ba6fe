use super::layer::Plane;
use super::{Spot, bit_positions, words_of};
use crate::geometry::{Axis, Direction, Directions, Rect};

/// Up to this many, flipping cells one by one is quicker than turning a block of them.
const FEW_CELLS: u64 = 64;

/// A bit for each cell, stored by rows and again by columns, so that both can be scanned a word at a time.
#[derive(Clone)]
pub(crate) struct Bitmap {
    planes: [Plane; 2],
}

/// A word of cells on a line, and the same word for the cell before and the cell after each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub before: u64,
    pub at: u64,
    pub after: u64,
}

impl Span {
    /// From three words in a row.
    #[inline]
    pub fn new(previous: u64, at: u64, next: u64) -> Self {
        Self { before: at << 1 | previous >> 63, at, after: at >> 1 | next << 63 }
    }
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        Self { planes: [Plane::new(width, height, 0), Plane::new(height, width, 0)] }
    }

    #[inline]
    pub fn word(&self, axis: Axis, line: i32, word: i32) -> u64 {
        self.planes[axis as usize].word(line, word)
    }

    /// Gives the 64 cells along `axis` from `first` on, and at each further call those one `step` away.
    #[inline(always)]
    pub fn windows(&self, axis: Axis, first: Spot, step: Direction) -> impl FnMut() -> u64 {
        let plane = &self.planes[axis as usize];
        let [mut number, next] = [first, first.step(step)].map(|spot| {
            let (line, position) = spot.along(axis);
            plane.cell_number(line, position)
        });
        let stride = next - number;
        move || {
            number += stride;
            plane.window(number - stride)
        }
    }

    #[inline]
    pub fn span(&self, axis: Axis, line: i32, word: i32) -> Span {
        let bits = |word| self.word(axis, line, word);
        Span::new(bits(word - 1), bits(word), bits(word + 1))
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> bool {
        self.word(Axis::X, spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }

    /// The neighbours of `spot` that are set.
    #[inline(always)]
    pub fn around(&self, spot: Spot) -> Directions {
        spot.around(|y, word| self.word(Axis::X, y, word))
    }

    /// Rewrites `area` with `bits(y, word, mask)`, of which only the masked cells count.
    /// Returns whether any cell changed.
    pub fn update(&mut self, area: Rect, mut bits: impl FnMut(i32, i32, u64) -> u64) -> bool {
        let [rows, columns] = &mut self.planes;
        let mut changed = false;
        let mut flip_row = |y, word, mask| {
            let flips = (rows.word(y, word) ^ bits(y, word, mask)) & mask;
            rows.flip(y, word, flips);
            changed |= flips != 0;
            flips
        };
        for (column_word, row_mask) in words_of(area.rows()) {
            for (word, mask) in words_of(area.columns()) {
                let ys = bit_positions(column_word, row_mask);
                if area.area() <= FEW_CELLS {
                    for y in ys {
                        for x in bit_positions(word, flip_row(y, word, mask)) {
                            columns.flip(x, column_word, 1 << (y & 63));
                        }
                    }
                } else {
                    let mut flips = [0; 64];
                    ys.for_each(|y| flips[y as usize % 64] = flip_row(y, word, mask));
                    transpose(&mut flips);
                    for x in bit_positions(word, mask) {
                        columns.flip(x, column_word, flips[x as usize % 64]);
                    }
                }
            }
        }
        changed
    }

    /// Rewrites each cell of `area` with `test`. Returns whether any changed.
    pub fn update_each(&mut self, area: Rect, mut test: impl FnMut(Spot) -> bool) -> bool {
        self.update(area, |y, word, mask| Self::select(y, word, mask, &mut test))
    }

    /// Those of the masked cells in a row's word that pass `test`.
    #[inline]
    pub fn select(y: i32, word: i32, mask: u64, mut test: impl FnMut(Spot) -> bool) -> u64 {
        bit_positions(word, mask)
            .fold(0, |bits, x| bits | u64::from(test(Spot::new(x, y))) << (x & 63))
    }

    /// Returns whether any cell changed.
    pub fn fill(&mut self, area: Rect, value: bool) -> bool {
        self.update(area, |_, _, mask| if value { mask } else { 0 })
    }
}

/// Makes columns of the rows of a block: it swaps two quarters of it, then two of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    if block.iter().all(|&row| row == 0) {
        return;
    }
    for side in [32, 16, 8, 4, 2, 1] {
        let left = u64::MAX / ((1 << side) + 1);
        for band in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = band.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & left;
                (*upper, *lower) = (*upper ^ swapped << side, *lower ^ swapped);
            }
        }
    }
}
