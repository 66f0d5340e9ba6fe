//! Step prices whose sums are exact. With raw sums, equally cheap ways differ by rounding,
//! and A* explores them all.

use crate::geometry::Direction;
use crate::grid::Grid;

/// A price keeps 30 of its 53 bits, which moves it by under a billionth and leaves 23 for sums.
const SPARE_BITS: u32 = 23;
/// Well inside the millionth that a route may be off by, and well above a price's rounding.
const NUDGE: f64 = 1.0 / (1 << 25) as f64;

/// Turns costs into prices.
#[derive(Clone, Copy)]
pub(crate) struct Pricing {
    diagonal_length: f64,
    dropped_bits: u64,
}

/// The prices of entering one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prices {
    pub straight: f64,
    pub diagonal: f64,
}

impl Pricing {
    /// Totals that differ by less than this fraction are as cheap as each other.
    pub const TOLERANCE: f64 = 1e-7;
    /// The fraction by which rounding may set the sums of two equally cheap ways apart.
    pub const ROUNDING: f64 = 4e-9;

    pub fn exact(grid: &Grid) -> Self {
        Self { diagonal_length: grid.diagonal_cost(), dropped_bits: 0 }
    }

    pub fn rounded(grid: &Grid) -> Self {
        Self { dropped_bits: (1 << SPARE_BITS) - 1, ..Self::exact(grid) }
    }

    /// Also keeps a diagonal strictly between one step and two. Pruning needs it below two,
    /// and above one a straight way beats a zigzag.
    pub fn nudged(grid: &Grid) -> Self {
        Self {
            diagonal_length: grid.diagonal_cost().clamp(1.0 + NUDGE, 2.0 - NUDGE),
            ..Self::rounded(grid)
        }
    }

    /// Up to what cost so far a search may prune, which relies on exact ties, if no cell is below `cheapest`.
    pub fn pruning_limit(self, cheapest: f64) -> f64 {
        if self.diagonal_length > 2.0 - NUDGE {
            f64::NEG_INFINITY
        } else {
            cheapest * f64::from(1 << (SPARE_BITS - 1))
        }
    }

    #[inline]
    pub fn round(self, price: f64) -> f64 {
        f64::from_bits((price.to_bits() + self.dropped_bits / 2) & !self.dropped_bits)
    }

    /// The price of a step onto a cell of that cost.
    #[inline]
    pub fn step(self, cost: f64, direction: Direction) -> f64 {
        self.round(cost * [1.0, self.diagonal_length][usize::from(direction.is_diagonal())])
    }

    #[inline]
    pub fn of(self, cost: f64) -> Prices {
        Prices { straight: self.round(cost), diagonal: self.round(cost * self.diagonal_length) }
    }
}

impl Prices {
    #[inline]
    pub fn toward(self, direction: Direction) -> f64 {
        [self.straight, self.diagonal][usize::from(direction.is_diagonal())]
    }
}
