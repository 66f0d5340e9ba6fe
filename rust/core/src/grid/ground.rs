//! All that a grid knows about one cell, for reading and writing whole maps.

use super::{Grid, GridError, Sight, Spot, is_cost, is_wall, words_of};
use crate::geometry::{Axis, Rect};

/// The stored form depends on it.
const BAND_ROWS: i32 = 64;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// Always valid, and never a wall's.
    cost: f64,
    /// Whether it is a wall.
    pub is_solid: bool,
    /// Its terrain.
    pub terrain: u8,
    /// Whether it hides what is behind it.
    pub sight: Sight,
}

impl Ground {
    /// The ground of a new grid.
    pub const PLAIN: Self = Self { cost: 1.0, is_solid: false, terrain: 0, sight: Sight::Auto };

    /// Plain ground after [`Grid::set_cost`].
    ///
    /// # Errors
    /// If `cost` is out of range.
    pub fn costing(cost: f64) -> Result<Self, GridError> {
        if is_wall(cost) {
            Ok(Self { is_solid: true, ..Self::PLAIN })
        } else if is_cost(cost) {
            Ok(Self { cost, ..Self::PLAIN })
        } else {
            Err(GridError::Cost(cost))
        }
    }

    /// What it costs whenever it is open.
    pub fn cost(self) -> f64 {
        self.cost
    }
}

/// `region` in bands of rows from the top, which keep a buffer of grounds small.
pub fn bands(region: Rect) -> impl Iterator<Item = Rect> {
    let tops = region.rows().step_by(BAND_ROWS as usize);
    tops.filter_map(move |y| region.intersection(Rect { y, height: BAND_ROWS, ..region }))
}

impl Grid {
    /// The ground of each cell of `rect` that lies in the region, row by row.
    pub fn grounds(&self, rect: Rect) -> impl Iterator<Item = Ground> {
        let area = self.area_of(rect).unwrap_or_default();
        area.rows().flat_map(move |y| {
            words_of(area.columns()).flat_map(move |(word, mask)| self.grounds_in(y, word, mask))
        })
    }

    /// Those of the masked cells in a row's word.
    #[inline]
    fn grounds_in(&self, y: i32, word: i32, mask: u64) -> impl Iterator<Item = Ground> {
        let (costs, terrains) = (self.costs.get(y, word), self.terrains.get(y, word));
        let [open, clear, opaque] = [&self.open, &self.always_clear, &self.always_opaque]
            .map(|bitmap| bitmap.word(Axis::X, y, word));
        (mask.trailing_zeros()..u64::BITS - mask.leading_zeros()).map(move |bit| Ground {
            cost: costs[bit as usize % 64],
            is_solid: open >> bit & 1 == 0,
            terrain: terrains[bit as usize % 64],
            sight: match (clear >> bit & 1, opaque >> bit & 1) {
                (1, _) => Sight::Clear,
                (_, 1) => Sight::Opaque,
                _ => Sight::Auto,
            },
        })
    }

    /// Gives cell number `n` of `rect`, counted row by row, the ground `ground(n)`.
    ///
    /// # Errors
    /// Unless `rect` has cells and lies inside the region.
    pub fn set_grounds(
        &mut self,
        rect: Rect,
        ground: impl Fn(usize) -> Ground,
    ) -> Result<(), GridError> {
        let area = self.area_of(rect).filter(|area| area.area() == rect.area());
        let area = area.ok_or(GridError::RectOutside { rect, region: self.region })?;
        let at = |spot: Spot| ground(spot.index_in(area));
        let all = || (0..rect.area() as usize).map(&ground);

        let first_cost = ground(0).cost;
        if all().all(|ground| ground.cost == first_cost) {
            // A fill lets equal tiles share their memory.
            self.costs.fill(area, self.interior(), first_cost);
        } else {
            self.costs.update(area, |spot, _| at(spot).cost);
        }
        self.open.update_each(area, |spot| !at(spot).is_solid);
        if all().all(|ground| ground.sight == Sight::Auto) {
            self.always_clear.fill(area, false);
            self.always_opaque.fill(area, false);
        } else {
            self.always_clear.update_each(area, |spot| at(spot).sight == Sight::Clear);
            self.always_opaque.update_each(area, |spot| at(spot).sight == Sight::Opaque);
        }
        self.cells_changed(area);
        self.revise();
        self.set_terrains(rect, &all().map(|ground| ground.terrain).collect::<Vec<_>>())
    }
}
