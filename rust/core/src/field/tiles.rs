//! A field's cells, in square tiles that exist only where the search has been.

use std::mem::take;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

use super::marks::{Marks, mark_tile};
use crate::geometry::{Direction, Directions, Rect};
use crate::grid::{Grid, Spot};
use crate::view::View;

pub(super) const SIDE: usize = 32;
const AREA: usize = SIDE * SIDE;
/// What each step adds to an index, within a tile.
pub(super) const STRIDES: [isize; 8] = {
    let (mut strides, mut index) = ([0; 8], 0);
    while index < 8 {
        let (dx, dy) = Direction::ALL[index].offset();
        strides[index] = dy as isize * SIDE as isize + dx as isize;
        index += 1;
    }
    strides
};
/// The blank tile, and the four that a small range may touch.
const FIRST_CAPACITY: usize = 5 * AREA;
/// 30 MB.
const MAX_SPARE_CAPACITY: usize = 512 * FIRST_CAPACITY;

/// The memory of the last large field to be dropped. Fresh pages would cost more than a search of open ground.
static SPARE: Mutex<Option<(Vec<f64>, Vec<Marks>)>> = Mutex::new(None);

/// Frees what the last field left for the next.
pub(crate) fn free_spare_memory() {
    *SPARE.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

#[derive(Default)]
pub(super) struct Tiles {
    /// Each tile's first index. All that are untouched share the tile at 0, which stays blank.
    starts: Vec<u32>,
    per_row: usize,
    /// The corner of each tile after the blank one.
    corners: Vec<Spot>,

    pub costs: Vec<f64>,
    pub marks: Vec<Marks>,
    /// The other end of the link by which the search arrived, if it did not arrive by a step later.
    pub link_parents: FxHashMap<Spot, Spot>,
    /// About the farthest from zero that a cost has been.
    pub extreme: f64,
}

impl Tiles {
    /// Forgets every cell but keeps the memory.
    pub fn restart(&mut self, grid: &Grid) {
        let tiles_along = |side: i32| (side as usize + 2).div_ceil(SIDE);
        self.per_row = tiles_along(grid.region().width);
        self.starts = vec![0; self.per_row * tiles_along(grid.region().height)];
        self.corners.clear();
        self.costs.clear();
        self.costs.reserve(FIRST_CAPACITY);
        self.costs.resize(AREA, f64::INFINITY);
        self.marks.clear();
        self.marks.reserve(FIRST_CAPACITY);
        self.marks.resize(AREA, Marks::default());
        self.link_parents.clear();
        self.extreme = 0.0;
    }

    /// After an edit that bears on the steps in `area`.
    pub fn mark_again(&mut self, view: View, area: Rect) {
        let firsts = |all: Range<i32>| (all.start & -(SIDE as i32)..all.end).step_by(SIDE);
        for y in firsts(area.rows()) {
            for corner in firsts(area.columns()).map(|x| Spot::new(x, y)) {
                let start = self.index(corner);
                if Self::is_own(start) {
                    mark_tile(view, corner, &mut self.marks[start..][..AREA]);
                }
            }
        }
    }

    /// Where `spot` is kept. Spots out of reach may share an index.
    #[inline]
    pub fn index(&self, spot: Spot) -> usize {
        let within = spot.y() as usize % SIDE * SIDE + spot.x() as usize % SIDE;
        self.starts[self.tile(spot)] as usize + within
    }

    /// Whether `index` belongs to one spot alone, so that it may be written to.
    #[inline]
    pub fn is_own(index: usize) -> bool {
        index >= AREA
    }

    /// An index for `spot` that may be written to.
    #[inline]
    pub fn claim(&mut self, view: View, spot: Spot) -> usize {
        let index = self.index(spot);
        if Self::is_own(index) { index } else { self.add_tile(view, spot) }
    }

    /// The spot at an index of its own.
    #[inline]
    pub fn spot(&self, index: usize) -> Spot {
        self.corners[index / AREA - 1].shifted((index % SIDE) as i32, (index / SIDE % SIDE) as i32)
    }

    /// The steps from `index` that stay within its tile.
    #[inline]
    pub fn steps_within(index: usize) -> Directions {
        static BY_PLACE: [Directions; AREA] = {
            let (mut table, mut index) = ([Directions::NONE; AREA], 0);
            while index < 8 * AREA {
                let (place, (dx, dy)) = (index / 8, Direction::ALL[index % 8].offset());
                let (x, y) = ((place % SIDE) as i32 + dx, (place / SIDE) as i32 + dy);
                table[place].0 |= ((((x | y) as usize) < SIDE) as u8) << (index % 8);
                index += 1;
            }
            table
        };
        BY_PLACE[index % AREA]
    }

    /// How many more times `step` can be taken within the tile of `spot`.
    #[inline]
    pub fn room(spot: Spot, step: Direction) -> usize {
        let (dx, dy) = step.offset();
        let room = |position: i32, change: i32| {
            [position as usize % SIDE, SIDE, !position as usize % SIDE][(change + 1) as usize]
        };
        room(spot.x(), dx).min(room(spot.y(), dy))
    }

    /// The indices of the neighbours of `spot`, which is at `index`, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn around(&self, spot: Spot, index: usize) -> [usize; 8] {
        if Self::steps_within(index) == !Directions::NONE {
            STRIDES.map(|stride| index.wrapping_add_signed(stride))
        } else {
            Direction::ALL.map(|step| self.index(spot.step(step)))
        }
    }

    /// Those of the first `DIRECTIONS` steps from `index` that lead to a cost above `totals`, which are
    /// for a straight step and a diagonal one.
    #[inline(always)]
    pub fn dearer_around<const DIRECTIONS: usize>(
        &self,
        index: usize,
        totals: [f64; 2],
    ) -> Directions {
        let is_tried = |step: Direction| (step as usize) < DIRECTIONS;
        let total = |step: Direction| totals[usize::from(step.is_diagonal())];
        if Self::steps_within(index) == !Directions::NONE {
            let rows = &self.costs[index - SIDE - 1..][..2 * SIDE + 3];
            let cost = |step| rows[(SIDE + 1).wrapping_add_signed(STRIDES[step as usize])];
            Directions::matching(|step| is_tried(step) && cost(step) > total(step))
        } else {
            let spot = self.spot(index);
            Directions::matching(|step| is_tried(step) && self.cost(spot.step(step)) > total(step))
        }
    }

    /// Infinite when out of reach.
    #[inline]
    pub fn cost(&self, spot: Spot) -> f64 {
        self.costs[self.index(spot)]
    }

    /// Every spot within reach, row by row.
    pub fn spots(&self) -> Vec<Spot> {
        let mut corners = self.corners.clone();
        corners.sort_unstable();
        let mut spots = Vec::new();
        for band in corners.chunk_by(|a, b| a.y() == b.y()) {
            for dy in 0..SIDE as i32 {
                for first in band.iter().map(|corner| corner.shifted(0, dy)) {
                    let row = (0..).zip(&self.costs[self.index(first)..][..SIDE]);
                    let reached = row.filter(|(_, cost)| cost.is_finite());
                    spots.extend(reached.map(|(dx, _)| first.shifted(dx, 0)));
                }
            }
        }
        spots
    }

    #[inline]
    fn tile(&self, spot: Spot) -> usize {
        spot.y() as usize / SIDE * self.per_row + spot.x() as usize / SIDE
    }

    fn move_to_spare(&mut self) {
        let is_larger = |spare: &mut (Vec<f64>, _)| spare.0.capacity() > self.costs.len();
        let spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner).take_if(is_larger);
        if let Some((mut costs, mut marks)) = spare {
            costs.clone_from(&self.costs);
            marks.clone_from(&self.marks);
            (self.costs, self.marks) = (costs, marks);
        }
    }

    /// Returns the new index of `spot`.
    #[cold]
    fn add_tile(&mut self, view: View, spot: Spot) -> usize {
        if self.costs.len() == self.costs.capacity() {
            self.move_to_spare();
        }
        let (tile, start, side) = (self.tile(spot), self.costs.len(), SIDE as i32);
        let corner = Spot::new(spot.x() / side * side, spot.y() / side * side);
        self.starts[tile] = start as u32;
        self.corners.push(corner);
        self.costs.resize(start + AREA, f64::INFINITY);
        self.marks.resize(start + AREA, Marks::default());
        mark_tile(view, corner, &mut self.marks[start..]);
        if !view.is_smooth() {
            prefetch_costs(view.grid, corner);
        }
        self.index(spot)
    }
}

impl Drop for Tiles {
    fn drop(&mut self) {
        if (FIRST_CAPACITY + 1..=MAX_SPARE_CAPACITY).contains(&self.costs.capacity()) {
            *SPARE.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((take(&mut self.costs), take(&mut self.marks)));
        }
    }
}

/// Asks for a new tile's costs ahead of time. The waves read them in an order that no cache foresees.
fn prefetch_costs(grid: &Grid, corner: Spot) {
    const PER_CACHE_LINE: usize = 8;
    for y in (corner.y()..=grid.region().height).take(SIDE) {
        let costs = grid.costs.get(y, corner.x() >> 6);
        for x in (0..=SIDE).step_by(PER_CACHE_LINE) {
            prefetch_index(costs, corner.x() as usize % 64 + x);
        }
    }
}
