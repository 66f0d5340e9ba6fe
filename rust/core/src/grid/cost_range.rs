use wide::f64x4;

use super::layer::Layer;
use super::strip::Strip;

/// The costs of the cheapest and the dearest of some cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CostRange {
    pub cheapest: f64,
    pub dearest: f64,
}

impl CostRange {
    pub const EMPTY: Self = Self { cheapest: f64::INFINITY, dearest: 0.0 };

    /// That of the `cells` of a strip.
    #[inline]
    pub fn among(costs: &Strip<f64>, cells: u64) -> Self {
        /// For each four bits, infinity where a cell is left out.
        static SHIFTS: [[f64; 4]; 16] = {
            let (mut table, mut index) = ([[0.0; 4]; 16], 0);
            while index < 16 * 4 {
                if (index / 4) >> (index % 4) & 1 == 0 {
                    table[index / 4][index % 4] = f64::INFINITY;
                }
                index += 1;
            }
            table
        };
        let mut cheapest = f64x4::splat(Self::EMPTY.cheapest);
        let mut dearest = f64x4::splat(Self::EMPTY.dearest);
        for (index, &costs) in costs.as_chunks::<4>().0.iter().enumerate() {
            let shifts = f64x4::from(SHIFTS[(cells >> (4 * index)) as usize % 16]);
            cheapest = cheapest.fast_min(f64x4::from(costs) + shifts);
            dearest = dearest.fast_max(f64x4::from(costs) - shifts);
        }
        let lanes = cheapest.to_array().into_iter().zip(dearest.to_array());
        lanes.map(|(cheapest, dearest)| Self { cheapest, dearest }).fold(Self::EMPTY, Self::merge)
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
    rows: i32,
    leaves: i32,
}

impl CostTree {
    pub fn new(width: i32, height: i32) -> Self {
        let words_per_row = (width + 63) / 64;
        let leaves = words_per_row * height;
        Self {
            nodes: Layer::new(1, 2 * leaves, CostRange::EMPTY),
            words_per_row,
            rows: height,
            leaves,
        }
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
        self.leaves + word * self.rows + y
    }
}
