//! All that a grid knows about one cell, for reading and writing whole maps.

use super::{Grid, GridError, Sight, Spot, is_cost, is_wall};
use crate::geometry::{Cell, Rect};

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
        let cells = rect.intersection(self.region).unwrap_or_default().cells();
        cells.filter_map(|cell| self.ground(cell))
    }

    #[inline]
    fn ground(&self, cell: Cell) -> Option<Ground> {
        self.spot_of(cell).map(|spot| Ground {
            cost: self.costs.at(spot),
            is_solid: !self.open.at(spot),
            terrain: self.terrains.at(spot),
            sight: self.sight(cell),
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
            // A fill lets equal rows share their memory.
            self.costs.fill(area, self.region.width, first_cost);
        } else {
            self.costs.update(area, |spot, _| at(spot).cost);
        }
        self.open.update_each(area, |spot| !at(spot).is_solid);
        self.always_clear.update_each(area, |spot| at(spot).sight == Sight::Clear);
        self.always_opaque.update_each(area, |spot| at(spot).sight == Sight::Opaque);
        self.cells_changed(area);
        self.revision += 1;
        self.set_terrains(rect, &all().map(|ground| ground.terrain).collect::<Vec<_>>())
    }
}
