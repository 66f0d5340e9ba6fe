// Unlike the standard `Arc`, it checks that a chunk is unshared without a locked instruction.
use triomphe::Arc;

use super::window;

/// One `T` for each 64 cells of each line, in shared chunks of `N`. Untouched ground takes no memory,
/// and an edit under a snapshot copies one chunk, not the map.
#[derive(Clone)]
pub(crate) struct Layer<T, const N: usize> {
    chunks: Vec<Arc<[T; N]>>,
    words_per_line: i32,
}

/// A bit for each cell.
pub(crate) type Plane = Layer<u64, 512>;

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

    #[inline(always)]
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
}

impl Plane {
    /// The bits of a word; none before the first line or after the last.
    #[inline]
    pub fn word(&self, line: i32, word: i32) -> u64 {
        let index = self.index(line, word);
        self.chunks.get(index / 512).map_or(0, |chunk| chunk[index % 512])
    }

    /// Flips `bits` of a word.
    #[inline]
    pub fn flip(&mut self, line: i32, word: i32, bits: u64) {
        if bits != 0 {
            *self.get_mut(line, word) ^= bits;
        }
    }

    /// Counts cells through all the lines.
    #[inline]
    pub fn cell_number(&self, line: i32, position: i32) -> i32 {
        line * self.words_per_line * 64 + position
    }

    /// The 64 cells from the one with that [`Self::cell_number`] on.
    #[inline(always)]
    pub fn window(&self, number: i32) -> u64 {
        let index = number as u32 as usize / 64;
        match self.chunks.get(index / 512).and_then(|chunk| chunk[index % 512..].first_chunk::<2>())
        {
            Some(pair) => window(number & 63, |word| pair[word as usize]),
            None => self.window_across_chunks(number),
        }
    }

    #[cold]
    fn window_across_chunks(&self, number: i32) -> u64 {
        window(number, |word| self.word(0, word))
    }
}
