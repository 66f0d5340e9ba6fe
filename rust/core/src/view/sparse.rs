use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::geometry::{Axis, Rect};
use crate::grid::{Spot, words_of};

/// A bit plane that stores only the words in which something is set.
#[derive(Clone, Default)]
pub(super) struct SparseBits(Option<Box<Words>>);

#[derive(Clone)]
struct Words {
    /// A bit for each of many words, set if any of them is near something. It spares most reads the table.
    sieve: [u64; 64],
    /// By word and line.
    table: FxHashMap<Spot, u64>,
}

impl SparseBits {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Sets `area` in a plane whose lines run along `axis`. Cells within `margin` of it count as near.
    pub fn insert(&mut self, axis: Axis, area: Rect, margin: i32) {
        let new = || Words {
            sieve: [0; _],
            table: FxHashMap::with_capacity_and_hasher(56, FxBuildHasher),
        };
        let Words { sieve, table } = &mut **self.0.get_or_insert_with(|| Box::new(new()));
        let (lines, positions) = area.along(axis);
        for (word, mask) in words_of(positions) {
            lines.clone().for_each(|line| *table.entry(Spot::new(word, line)).or_default() |= mask);
        }
        let (lines, positions) = area.grown(margin).along(axis);
        for (word, _) in words_of(positions) {
            for (index, bit) in lines.clone().map(|line| sieve_bit(line, word)) {
                sieve[index] |= bit;
            }
        }
    }

    /// False if no cell of the word is near anything.
    #[inline(always)]
    pub fn may_be_near(&self, line: i32, word: i32) -> bool {
        let (index, bit) = sieve_bit(line, word);
        self.0.as_ref().is_some_and(|words| words.sieve[index] & bit != 0)
    }

    #[inline(always)]
    pub fn word(&self, line: i32, word: i32) -> u64 {
        if self.may_be_near(line, word) { self.look_up(line, word) } else { 0 }
    }

    #[inline(never)]
    fn look_up(&self, line: i32, word: i32) -> u64 {
        self.0
            .as_ref()
            .and_then(|words| words.table.get(&Spot::new(word, line)))
            .map_or(0, |&bits| bits)
    }

    /// Whether `spot` is set in a plane of rows.
    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.word(spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }
}

#[inline(always)]
fn sieve_bit(line: i32, word: i32) -> (usize, u64) {
    (((line >> 6) * 9 + word) as usize % 64, 1 << (line & 63))
}
