//! A field's records, in square tiles that exist only where the search has been.

use rustc_hash::FxHashMap;

use crate::geometry::Direction;
use crate::grid::{Grid, Spot};
use crate::search::{Record, Records};
use crate::spaces::Arrival;

const SIDE: usize = 32;
const AREA: usize = SIDE * SIDE;

#[derive(Default)]
pub(super) struct Tiles {
    /// Each tile's first index. All that are untouched share the tile at index 0, which stays blank.
    starts: Vec<u32>,
    per_row: usize,
    /// The corner of each tile after the blank one.
    corners: Vec<Spot>,

    costs: Vec<f64>,
    /// The step by which the search arrived; none at a source or after a link.
    steps: Vec<Option<Direction>>,
    link_parents: FxHashMap<Spot, Spot>,
    ceiling: f64,
    count: usize,
}

impl Tiles {
    /// Forgets every record but keeps the memory. From now on, costs above `ceiling` are not recorded.
    pub fn restart(&mut self, grid: &Grid, ceiling: f64) {
        let tiles_along = |side: i32| (side as usize + 2).div_ceil(SIDE);
        self.per_row = tiles_along(grid.region().width);
        self.starts = vec![0; self.per_row * tiles_along(grid.region().height)];
        self.corners.clear();
        self.costs.clear();
        self.steps.clear();
        self.link_parents.clear();
        (self.ceiling, self.count) = (ceiling, 0);
        self.push_blank_tile();
    }

    pub fn capacity(&self) -> usize {
        self.costs.len()
    }

    /// Where the record of `spot` is kept. Spots without one may share an index.
    #[inline]
    pub fn index(&self, spot: Spot) -> usize {
        let within = spot.y() as usize % SIDE * SIDE + spot.x() as usize % SIDE;
        self.starts[self.tile(spot)] as usize + within
    }

    /// Infinite without a record.
    #[inline]
    pub fn cost(&self, spot: Spot) -> f64 {
        self.costs[self.index(spot)]
    }

    /// How the search arrived at `spot`, which has a record.
    #[inline]
    pub fn arrival(&self, spot: Spot) -> Arrival {
        let step = self.steps[self.index(spot)];
        let parent = match step {
            Some(step) => spot.step(step.opposite()),
            None => self.link_parent(spot),
        };
        Arrival { parent, step }
    }

    /// Every spot that has a record, row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let mut corners = self.corners.clone();
        corners.sort_unstable();
        let mut spots = Vec::with_capacity(self.count);
        for band in corners.chunk_by(|a, b| a.y() == b.y()) {
            for dy in 0..SIDE as i32 {
                for first in band.iter().map(|corner| corner.shifted(0, dy)) {
                    let row = (0..).zip(&self.costs[self.index(first)..][..SIDE]);
                    let reached = row.filter(|(_, cost)| cost.is_finite());
                    spots.extend(reached.map(|(dx, _)| first.shifted(dx, 0)));
                }
            }
        }
        spots.into_iter()
    }

    #[inline]
    fn tile(&self, spot: Spot) -> usize {
        spot.y() as usize / SIDE * self.per_row + spot.x() as usize / SIDE
    }

    #[cold]
    fn link_parent(&self, spot: Spot) -> Spot {
        self.link_parents.get(&spot).copied().unwrap_or(spot)
    }

    #[cold]
    fn note_link(&mut self, spot: Spot, parent: Spot) {
        if parent != spot {
            self.link_parents.insert(spot, parent);
        }
    }

    /// Gives `spot` an index of its own, and returns it.
    #[cold]
    fn add_tile(&mut self, spot: Spot) -> usize {
        let (tile, side) = (self.tile(spot), SIDE as i32);
        self.starts[tile] = self.costs.len() as u32;
        self.corners.push(Spot::new(spot.x() / side * side, spot.y() / side * side));
        self.push_blank_tile();
        self.index(spot)
    }

    fn push_blank_tile(&mut self) {
        self.costs.resize(self.costs.len() + AREA, f64::INFINITY);
        self.steps.resize(self.costs.len(), None);
    }
}

impl Records for Tiles {
    type Node = Spot;
    type Trail = Arrival;

    #[inline]
    fn get(&self, spot: Spot) -> Option<Record<Arrival>> {
        let cost = self.cost(spot);
        (cost < f64::INFINITY).then(|| Record { cost, trail: self.arrival(spot) })
    }

    #[inline]
    fn improve(&mut self, spot: Spot, Record { cost, trail }: Record<Arrival>) -> bool {
        let mut index = self.index(spot);
        let known = self.costs[index];
        if known <= cost || cost > self.ceiling {
            return false;
        }
        if index < AREA {
            index = self.add_tile(spot);
        }
        if trail.step.is_none() {
            self.note_link(spot, trail.parent);
        }
        (self.costs[index], self.steps[index]) = (cost, trail.step);
        self.count += usize::from(known == f64::INFINITY);
        true
    }

    #[inline]
    fn count(&self) -> usize {
        self.count
    }
}
