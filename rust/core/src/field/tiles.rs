//! A field's cells, in square tiles that exist only where the search has been.

use std::mem::take;
use std::sync::{Mutex, PoisonError};

use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{Grid, Span, Spot, bit_positions};
use crate::view::View;

const SIDE: usize = 32;
const AREA: usize = SIDE * SIDE;
/// The blank tile, and the four that a small range may touch.
const FIRST_CAPACITY: usize = 5 * AREA;
/// 30 MB.
const MAX_SPARE_CAPACITY: usize = 512 * FIRST_CAPACITY;

/// The memory of the last large field to be dropped. Fresh pages would cost more than a search of open ground.
static SPARE: Mutex<Option<(Vec<f64>, Vec<Marks>)>> = Mutex::new(None);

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
}

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Marks {
    /// The neighbours that cover no wall.
    pub clear: Directions,
    pub ground: Ground,
    pub is_expanded: bool,
    /// The step by which the search arrived; none at a source or after a link.
    pub arrival: Option<Direction>,
}

/// What bears on the steps between a cell and its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ground {
    /// Walls alone.
    #[default]
    Even,
    /// Walls and costs.
    Rough,
    /// More, so that the view has to be asked.
    Irregular,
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

    /// How many more times `step` can be taken within the tile of `spot`, and what each adds to the index.
    #[inline]
    pub fn room(spot: Spot, step: Direction) -> (usize, isize) {
        let (dx, dy) = step.offset();
        let room = |position: i32, change: i32| {
            [position as usize % SIDE, SIDE, !position as usize % SIDE][(change + 1) as usize]
        };
        (room(spot.x(), dx).min(room(spot.y(), dy)), stride(step))
    }

    /// The indices of the neighbours of `spot`, which is at `index`, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn around(&self, spot: Spot, index: usize) -> [usize; 8] {
        if is_inner(spot) {
            Direction::ALL.map(|step| index.wrapping_add_signed(stride(step)))
        } else {
            Direction::ALL.map(|step| self.index(spot.step(step)))
        }
    }

    /// The steps from `spot`, which is at `index`, to the neighbours whose cost passes `test`.
    #[inline]
    pub fn neighbours(
        &self,
        spot: Spot,
        index: usize,
        test: impl Fn(Direction, f64) -> bool,
    ) -> Directions {
        if is_inner(spot) {
            let rows = &self.costs[index - SIDE - 1..][..2 * SIDE + 3];
            let at = |(dx, dy)| rows[(dy + 1) as usize * SIDE + (dx + 1) as usize];
            Directions::matching(|step| test(step, at(step.offset())))
        } else {
            Directions::matching(|step| test(step, self.cost(spot.step(step))))
        }
    }

    /// Infinite when out of reach.
    #[inline]
    pub fn cost(&self, spot: Spot) -> f64 {
        self.costs[self.index(spot)]
    }

    /// The spot from which the search came to `spot`; none at a source.
    #[inline]
    pub fn parent(&self, spot: Spot) -> Option<Spot> {
        match self.marks[self.index(spot)].arrival {
            Some(step) => Some(spot.step(step.opposite())),
            None => self.link_parents.get(&spot).copied(),
        }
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
        for (y, row) in (corner.y()..).zip(self.marks[start..].as_chunks_mut().0) {
            mark_row(view, Spot::new(corner.x(), y), row);
        }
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

/// Whether all neighbours of `spot` lie in its tile.
#[inline]
fn is_inner(spot: Spot) -> bool {
    [spot.x(), spot.y()].into_iter().all(|position| (position as usize + 1) % SIDE > 1)
}

#[inline]
fn stride(step: Direction) -> isize {
    (step.offset().1 * SIDE as i32 + step.offset().0) as isize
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

/// Reads the steps of a tile's row from the view's words.
fn mark_row(view: View, first: Spot, row: &mut [Marks; SIDE]) {
    let (word, shift) = (first.x() >> 6, first.x() & 63);
    // Bit 0 is the cell before the first.
    let clear = [-1, 0, 1].map(|dy| {
        let bits = |word| view.clear_word(Axis::X, first.y() + dy, word);
        let Span { before, at, after } = Span::new(bits(word - 1), bits(word), bits(word + 1));
        before >> shift & 1 | at >> shift << 1 | after >> shift << 2
    });
    if clear.iter().all(|bits| bits.trailing_ones() as usize >= SIDE + 2) {
        row.fill(Marks { clear: !Directions::NONE, ..Marks::default() });
    } else {
        for (x, marks) in row.iter_mut().enumerate() {
            marks.clear = Directions::around(|dy| clear[(dy + 1) as usize] >> x);
        }
    }
    if !view.is_smooth() {
        let rough = view.rough_word(Axis::X, first.y(), word);
        for (ground, bits) in
            [(Ground::Rough, rough), (Ground::Irregular, view.irregular_word(first.y(), word))]
        {
            for x in bit_positions(0, (bits >> shift) % (1 << SIDE)) {
                row[x as usize].ground = ground;
            }
        }
    }
}
