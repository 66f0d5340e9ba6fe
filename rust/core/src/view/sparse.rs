use rustc_hash::FxHashMap;

use crate::geometry::{Axis, Rect};
use crate::grid::{Spot, words_of};

/// A bit plane that stores only the words in which something is set.
#[derive(Clone, Default)]
pub(super) struct SparseBits {
    /// By word and line.
    words: FxHashMap<Spot, u64>,
}

impl SparseBits {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Sets `area` in a plane whose lines run along `axis`.
    pub fn insert(&mut self, axis: Axis, area: Rect) {
        let (lines, positions) = area.along(axis);
        for line in lines {
            for (word, mask) in words_of(positions.clone()) {
                *self.words.entry(Spot::new(word, line)).or_default() |= mask;
            }
        }
    }

    #[inline]
    pub fn word(&self, line: i32, word: i32) -> u64 {
        self.words.get(&Spot::new(word, line)).copied().unwrap_or(0)
    }

    /// Whether `spot` is set in a plane of rows.
    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.word(spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }
}
