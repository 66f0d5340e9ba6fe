use super::layer::Layer;

/// The costs of the cheapest and the dearest of some cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CostRange {
    pub cheapest: f64,
    pub dearest: f64,
}

impl CostRange {
    pub const EMPTY: Self = Self { cheapest: f64::INFINITY, dearest: 0.0 };

    #[inline]
    pub fn of(cost: f64) -> Self {
        Self { cheapest: cost, dearest: cost }
    }

    #[inline]
    pub fn merge(self, other: Self) -> Self {
        Self {
            cheapest: if other.cheapest < self.cheapest { other.cheapest } else { self.cheapest },
            dearest: if other.dearest > self.dearest { other.dearest } else { self.dearest },
        }
    }

    /// Whether no two of the cells differ.
    #[inline]
    pub fn is_even(self) -> bool {
        self.dearest <= self.cheapest
    }
}

/// The exact range of a map's costs, kept in logarithmic time: a tournament over each row's words.
/// A bound that only ever fell would make routes depend on past edits.
#[derive(Clone)]
pub(super) struct CostTree {
    /// Node `i` merges nodes `2i` and `2i + 1`; the leaves are the second half.
    nodes: Layer<CostRange, 256>,
    words_per_row: i32,
    leaves: i32,
}

impl CostTree {
    pub fn new(width: i32, height: i32) -> Self {
        let words_per_row = (width + 63) / 64;
        let leaves = words_per_row * height;
        Self { nodes: Layer::new(1, 2 * leaves, CostRange::EMPTY), words_per_row, leaves }
    }

    #[inline]
    pub fn whole(&self) -> CostRange {
        *self.nodes.get(1, 0)
    }

    /// The range of a row's word and of the words that touch it.
    pub fn near(&self, y: i32, word: i32) -> CostRange {
        let words = (word - 1).max(0)..(word + 2).min(self.words_per_row);
        (y - 1..=y + 1)
            .flat_map(|y| words.clone().map(move |word| *self.nodes.get(self.leaf(y, word), 0)))
            .fold(CostRange::EMPTY, CostRange::merge)
    }

    pub fn set(&mut self, y: i32, word: i32, mut range: CostRange) {
        let mut node = self.leaf(y, word);
        while self.nodes.set(node, 0, range) && node > 1 {
            range = range.merge(*self.nodes.get(node ^ 1, 0));
            node /= 2;
        }
    }

    fn leaf(&self, y: i32, word: i32) -> i32 {
        self.leaves + y * self.words_per_row + word
    }
}
