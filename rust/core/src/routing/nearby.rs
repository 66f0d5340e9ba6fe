//! The open spots of a map, nearest to a cell first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Axis, Cell, Rect};
use crate::grid::{Grid, Spot, bit_positions};
use crate::spaces::Cells;
use crate::view::View;

/// A cell in spot coordinates, however far outside the region.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    x: i64,
    y: i64,
    /// The region's nearest spot.
    pub clamped: Spot,
}

impl Target {
    pub fn new(grid: &Grid, cell: Cell) -> Self {
        let Rect { x, y, width, height } = grid.region();
        let (x, y) = (i64::from(cell.x) - i64::from(x) + 1, i64::from(cell.y) - i64::from(y) + 1);
        let clamp = |value: i64, side: i32| value.min(side.into()).max(1) as i32;
        Self { x, y, clamped: Spot::new(clamp(x, width), clamp(y, height)) }
    }

    pub fn squared_distance(self, spot: Spot) -> u128 {
        let square = |difference: i64| u128::from(difference.unsigned_abs()).pow(2);
        square(self.x - i64::from(spot.x())) + square(self.y - i64::from(spot.y()))
    }

    /// The nearest of `cells` on either side.
    pub fn flanking(self, Cells { y, word, bits }: Cells) -> impl Iterator<Item = Spot> {
        let before = bits & ((1u128 << (self.x - i64::from(word) * 64).clamp(0, 64)) - 1) as u64;
        let last_before = before.checked_ilog2().map(|bit| word * 64 + bit as i32);
        last_before
            .into_iter()
            .chain(bit_positions(word, bits & !before).next())
            .map(move |x| Spot::new(x, y))
    }
}

pub(crate) struct Nearby {
    target: Target,
    /// Words by their nearest cell: its squared distance, whether the word has been read, the cell,
    /// and the word's cells that are still to come.
    queue: BinaryHeap<Reverse<(u128, bool, Spot, u64)>>,
}

impl Nearby {
    pub fn new(target: Target) -> Self {
        let mut nearby = Self { target, queue: BinaryHeap::new() };
        nearby.push(Cells { bits: !0, ..Cells::only(target.clamped) }, false);
        nearby
    }

    /// No spot that is still to come is nearer than this; none if there are no more.
    pub fn squared_distance(&self) -> Option<u128> {
        self.queue.peek().map(|entry| entry.0.0)
    }

    /// Does a small piece of work, which may yield the next open spot: by distance, then y, then x.
    /// The cells in `skipped(y, word)` are passed over.
    pub fn advance(&mut self, view: View, skipped: impl Fn(i32, i32) -> u64) -> Option<Spot> {
        let Reverse((_, is_read, spot, bits)) = self.queue.pop()?;
        let Cells { y, word, bits: own_bit } = Cells::only(spot);
        if is_read {
            let bits = bits & !skipped(y, word);
            self.push(Cells { y, word, bits: bits & !own_bit }, true);
            return (bits & own_bit != 0 && view.is_open(spot)).then_some(spot);
        }
        let bits = view.clear_word(Axis::X, y, word) | view.irregular_word(y, word);
        self.push(Cells { y, word, bits }, true);

        // Outward along the first word's column, and from there along each row, so each word comes once.
        let first = Cells::only(self.target.clamped);
        let Rect { width, height, .. } = view.grid.region();
        for side in [-1, 1] {
            if (word - first.word) * side >= 0 && (0..=width >> 6).contains(&(word + side)) {
                self.push(Cells { y, word: word + side, bits: !0 }, false);
            }
            if word == first.word && (y - first.y) * side >= 0 && (1..=height).contains(&(y + side))
            {
                self.push(Cells { y: y + side, word, bits: !0 }, false);
            }
        }
        None
    }

    fn push(&mut self, cells: Cells, is_read: bool) {
        let entries = self
            .target
            .flanking(cells)
            .map(|spot| (self.target.squared_distance(spot), is_read, spot, cells.bits));
        self.queue.extend(entries.min().map(Reverse));
    }
}
