use std::ops::Range;

use prefetch_index::prefetch_index;
use triomphe::Arc;

use super::strip::{Strip, Value};
use super::{Spot, words_of};
use crate::geometry::Rect;

/// A value for each cell, in shared tiles of `ROWS` strips. Untouched or evenly filled ground takes no memory,
/// and an edit under a snapshot copies one tile, not the map.
#[derive(Clone)]
pub(crate) struct Table<T, const ROWS: usize> {
    tiles: Vec<Arc<Tile<T, ROWS>>>,
    words_per_row: usize,
}

/// The flag comes first, in the cache line that a write reads anyway.
#[derive(Clone)]
#[repr(C)]
struct Tile<T, const ROWS: usize> {
    /// Whether it was filled with one value, and not written to since.
    is_even: bool,
    strips: [Strip<T>; ROWS],
}

impl<T: Value, const ROWS: usize> Table<T, ROWS> {
    pub fn new(width: i32, height: i32, value: T) -> Self {
        let words_per_row = (width as usize).div_ceil(64);
        let count = words_per_row * (height as usize).div_ceil(ROWS);
        Self { tiles: vec![Self::even(value); count], words_per_row }
    }

    /// The tile of a strip, and its row there.
    #[inline]
    fn place(&self, y: i32, word: i32) -> (usize, usize) {
        let y = y as u32 as usize;
        (y / ROWS * self.words_per_row + word as u32 as usize, y % ROWS)
    }

    #[inline]
    pub fn get(&self, y: i32, word: i32) -> &Strip<T> {
        let (tile, row) = self.place(y, word);
        &self.tiles[tile].strips[row]
    }

    /// That may copy the tile.
    #[inline]
    fn get_mut(&mut self, y: i32, word: i32) -> &mut Strip<T> {
        let (tile, row) = self.place(y, word);
        let tile = Arc::make_mut(&mut self.tiles[tile]);
        tile.is_even = false;
        &mut tile.strips[row]
    }

    /// The one value of a strip, if that is known without reading it all.
    #[inline]
    pub fn even_value(&self, y: i32, word: i32) -> Option<T> {
        let tile = &self.tiles[self.place(y, word).0];
        tile.is_even.then(|| tile.strips[0][0])
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> T {
        self.get(spot.y(), spot.x() >> 6)[spot.x() as usize % 64]
    }

    /// A run of a strip from `first` on, with a value more on each side: `N` in all. One that would lie
    /// outside the table is arbitrary.
    #[inline(always)]
    pub fn flanked<const N: usize>(&self, y: i32, word: i32, first: usize) -> [T; N] {
        let strip = self.get(y, word);
        if let Some(run) = strip.get(first.wrapping_sub(1)..).and_then(<[T]>::first_chunk) {
            return *run;
        }
        let last_x = self.words_per_row as i32 * 64 - 1;
        let at = |dx: i32| self.at(Spot::new((word * 64 + first as i32 + dx).clamp(0, last_x), y));
        let mut run = [at(-1); N];
        run[1..N - 1].copy_from_slice(&strip[first..first + N - 2]);
        run[N - 1] = at(N as i32 - 2);
        run
    }

    /// Asks ahead of time for the values in the column of `spot`, from `reach` rows above it to as many below.
    #[inline]
    pub fn prefetch(&self, spot: Spot, reach: i32) {
        for y in (spot.y() - reach).max(0)..=spot.y() + reach {
            let (tile, row) = self.place(y, spot.x() >> 6);
            if let Some(tile) = self.tiles.get(tile) {
                prefetch_index(tile.strips[row].as_slice(), spot.x() as usize % 64);
            }
        }
    }

    /// Lets `edit` rewrite `area` in runs along its rows, each given with its first spot.
    /// Returns whether any value changed.
    #[inline]
    pub fn update_runs(&mut self, area: Rect, mut edit: impl FnMut(Spot, &mut [T])) -> bool {
        let mut changed = false;
        for y in area.rows() {
            for (word, mask) in words_of(area.columns()) {
                let (mut strip, run) = (*self.get(y, word), run_of(mask));
                edit(Spot::new(word * 64 + run.start as i32, y), &mut strip[run]);
                if T::differing(&strip, self.get(y, word)) != 0 {
                    *self.get_mut(y, word) = strip;
                    changed = true;
                }
            }
        }
        changed
    }

    /// Gives each spot of `area` the value that `update` makes of its old one. Returns whether any changed.
    pub fn update(&mut self, area: Rect, mut update: impl FnMut(Spot, T) -> T) -> bool {
        self.update_runs(area, |first, values| {
            for (dx, value) in (0..).zip(values) {
                *value = update(first.shifted(dx, 0), *value);
            }
        })
    }

    /// Sets all of `area`. Values outside `interior` are never used. Returns whether anything changed.
    pub fn fill(&mut self, area: Rect, interior: Rect, value: T) -> bool {
        if Spot::all_in(area).all(|spot| self.at(spot) == value) {
            return false;
        }
        if area.area() == 1 {
            self.get_mut(area.y, area.x >> 6)[area.x as usize % 64] = value;
            return true;
        }
        let (rows, mut even) = (ROWS as i32, None);
        for y in (area.y / rows * rows..area.y + area.height).step_by(ROWS) {
            for (word, _) in words_of(area.columns()) {
                let tile = Rect::new(word * 64, y, 64, rows);
                let part = tile.intersection(area).unwrap_or_default();
                if tile.intersection(interior) == Some(part) {
                    let (tile, _) = self.place(y, word);
                    self.tiles[tile] = Arc::clone(even.get_or_insert_with(|| Self::even(value)));
                } else {
                    self.update_runs(part, |_, values| values.fill(value));
                }
            }
        }
        true
    }

    fn even(value: T) -> Arc<Tile<T, ROWS>> {
        Arc::new(Tile { is_even: true, strips: [[value; 64]; ROWS] })
    }
}

/// The places in a strip from the first to the last cell of `mask`.
#[inline]
fn run_of(mask: u64) -> Range<usize> {
    mask.trailing_zeros() as usize..64 - mask.leading_zeros() as usize
}
