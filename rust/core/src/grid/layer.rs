use std::ops::Range;
use std::sync::Arc;

use super::{Spot, bit_positions, window, words_of};
use crate::geometry::Rect;

/// One `T` for each 64 cells of each line, in shared chunks of `N`. Untouched ground takes no memory,
/// and an edit under a snapshot copies one chunk, not the map.
#[derive(Clone)]
pub(crate) struct Layer<T, const N: usize> {
    chunks: Vec<Arc<[T; N]>>,
    words_per_line: i32,
}

/// A bit for each cell.
pub(crate) type Plane = Layer<u64, 512>;
/// A value for each cell.
pub(crate) type Table<T> = Layer<[T; 64], 32>;

impl<T: Copy + PartialEq, const N: usize> Layer<T, N> {
    pub fn new(line_length: i32, lines: i32, value: T) -> Self {
        let words_per_line = (line_length + 63) / 64;
        let chunk_count = ((words_per_line * lines) as usize).div_ceil(N);
        let shared = Arc::new([value; N]);
        Self { chunks: vec![shared; chunk_count], words_per_line }
    }

    #[inline]
    fn index(&self, line: i32, word: i32) -> usize {
        (line * self.words_per_line + word) as u32 as usize
    }

    #[inline]
    pub fn get(&self, line: i32, word: i32) -> &T {
        let index = self.index(line, word);
        &self.chunks[index / N][index % N]
    }

    #[inline]
    fn get_mut(&mut self, line: i32, word: i32) -> &mut T {
        let index = self.index(line, word);
        &mut Arc::make_mut(&mut self.chunks[index / N])[index % N]
    }

    /// Returns whether the value changed.
    #[inline]
    pub fn set(&mut self, line: i32, word: i32, value: T) -> bool {
        let changes = *self.get(line, word) != value;
        if changes {
            *self.get_mut(line, word) = value;
        }
        changes
    }

    /// Makes the chunks of `lines` that hold nothing but `value` share one allocation.
    fn share(&mut self, lines: Range<i32>, value: T) {
        let whole_chunks = self.index(lines.start, 0).div_ceil(N)..self.index(lines.end, 0) / N;
        if let Some(chunks) = self.chunks.get_mut(whole_chunks).filter(|chunks| !chunks.is_empty())
        {
            chunks.fill(Arc::new([value; N]));
        }
    }
}

impl Plane {
    /// The bits of a word; none before the first line or after the last.
    #[inline]
    pub fn word(&self, line: i32, word: i32) -> u64 {
        let index = self.index(line, word);
        self.chunks.get(index / 512).map_or(0, |chunk| chunk[index % 512])
    }

    /// The 64 cells of a line from `position` on.
    #[inline(always)]
    pub fn window(&self, line: i32, position: i32) -> u64 {
        let index = self.index(line, position >> 6);
        match self.chunks.get(index / 512).and_then(|chunk| chunk[index % 512..].first_chunk::<2>())
        {
            Some(pair) => window(position & 63, |word| pair[word as usize]),
            None => self.window_across_chunks(line, position),
        }
    }

    #[cold]
    fn window_across_chunks(&self, line: i32, position: i32) -> u64 {
        window(position, |word| self.word(line, word))
    }
}

impl<T: Copy + PartialEq> Table<T> {
    #[inline]
    pub fn at(&self, spot: Spot) -> T {
        self.get(spot.y(), spot.x() >> 6)[spot.x() as usize % 64]
    }

    /// Gives each spot of `area` the value that `update` makes of its old one. Returns whether any changed.
    pub fn update(&mut self, area: Rect, mut update: impl FnMut(Spot, T) -> T) -> bool {
        let mut changed = false;
        for y in area.rows() {
            for (word, mask) in words_of(area.columns()) {
                let old = self.get(y, word);
                let mut xs = bit_positions(word, mask);
                // Borrow for writing only once something differs, as that may copy the chunk.
                let first_change = xs.by_ref().find_map(|x| {
                    let value = update(Spot::new(x, y), old[x as usize % 64]);
                    (value != old[x as usize % 64]).then_some((x, value))
                });
                let Some((x, value)) = first_change else { continue };
                changed = true;
                let values = self.get_mut(y, word);
                values[x as usize % 64] = value;
                for x in xs {
                    values[x as usize % 64] = update(Spot::new(x, y), values[x as usize % 64]);
                }
            }
        }
        changed
    }

    /// Sets all of `area`, whose grid is `width` cells wide. Returns whether anything changed.
    pub fn fill(&mut self, area: Rect, width: i32, value: T) -> bool {
        let changed = Spot::all_in(area).any(|spot| self.at(spot) != value);
        if changed && area.width == width {
            // Only the border lies beside these rows, and its values are never used.
            self.share(area.rows(), [value; 64]);
        }
        if changed {
            self.update(area, |_, _| value);
        }
        changed
    }
}
