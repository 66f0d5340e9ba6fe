//! A grid search's scratch memory: paged, so that a short search on a huge map touches little,
//! and pooled, so that it is seldom allocated.

use super::pool::{Lent, Pool, Returnable};
use super::{Arrival, Via};
use crate::geometry::Directions;
use crate::grid::{Grid, Spot};
use crate::search::{Frontier, NodeIndex, Queue, Record, Records, Search};
use crate::view::View;

/// In cheapest steps. Wider buckets expand more nodes out of order; narrower ones reach less far.
const BUCKET_WIDTH: f64 = 0.5;
/// A page holds the numbers of this many cells of a row.
const PAGE_LENGTH: usize = 64;
/// The pool keeps no scratch that has more pages or records than these, which is 16 MB of each.
const MAX_POOLED: (usize, usize) = (1 << 16, 800_000);
const BLANK: Page = [0; PAGE_LENGTH];

static POOL: Pool<(SpotRecords, Queue)> = Pool::new();

type Page = [u32; PAGE_LENGTH];

pub(crate) type SpotRecords = Records<SpotIndex>;

#[derive(Default)]
pub(crate) struct SpotIndex {
    /// Which page each strip of cells has, if any. A strip keeps it for later searches, on whatever map.
    strips: Vec<u32>,
    strips_per_row: u32,
    pages: Vec<Page>,
}

impl SpotIndex {
    fn fit(&mut self, grid: &Grid) {
        self.strips_per_row = (grid.region().width as u32 + 1) / PAGE_LENGTH as u32 + 1;
        let strips = self.strips_per_row as usize * (grid.region().height as usize + 2);
        if strips > self.strips.len() {
            (self.strips, self.pages) = (vec![0; strips], Vec::new());
        }
    }

    #[inline(always)]
    fn strip(&self, spot: Spot) -> usize {
        (spot.y() as u32 * self.strips_per_row + spot.x() as u32 / PAGE_LENGTH as u32) as usize
    }

    /// Pages count from 1, so that untouched strips take no memory.
    #[inline(always)]
    fn page(&self, spot: Spot) -> &Page {
        self.pages.get((self.strips[self.strip(spot)] as usize).wrapping_sub(1)).unwrap_or(&BLANK)
    }

    #[cold]
    fn add_page(&mut self, spot: Spot) -> &mut Page {
        let strip = self.strip(spot);
        self.strips[strip] = self.pages.len() as u32 + 1;
        self.pages.push(BLANK);
        self.pages.last_mut().expect("it has just been added")
    }
}

impl NodeIndex for SpotIndex {
    type Node = Spot;
    type Trail = Arrival;

    #[inline]
    fn number(&self, spot: Spot) -> u32 {
        self.page(spot)[spot.x() as usize % PAGE_LENGTH]
    }

    #[inline(always)]
    fn number_mut(&mut self, spot: Spot) -> &mut u32 {
        let page = (self.strips[self.strip(spot)] as usize).wrapping_sub(1);
        let page =
            if page < self.pages.len() { &mut self.pages[page] } else { self.add_page(spot) };
        &mut page[spot.x() as usize % PAGE_LENGTH]
    }
}

impl SpotRecords {
    /// The neighbours of `spot` whose records, if they have any, cost more than `costs` say.
    #[inline(always)]
    pub(super) fn dearer_around(&self, spot: Spot, costs: [f64; 8]) -> Directions {
        let numbers = spot.block(|spot| self.index.page(spot), |&number| number);
        Directions(self.would_improve(numbers, costs))
    }
}

/// A search over spots whose memory goes back to the pool when it is dropped.
pub(crate) type Scratch<Cursor> = Lent<Search<SpotIndex, Cursor>>;

impl<Cursor> Scratch<Cursor> {
    /// A search from `start`, whose estimate is `estimate`, for totals up to `ceiling`.
    pub fn starting_at(view: View, start: Spot, estimate: f64, ceiling: f64) -> Self {
        Self::with_buckets(view.grid, start, estimate, ceiling, view.rules.cheapest * BUCKET_WIDTH)
    }

    pub fn with_buckets(grid: &Grid, start: Spot, estimate: f64, ceiling: f64, width: f64) -> Self {
        let (mut records, mut queue) = POOL.take(|_| true).unwrap_or_default();
        records.restart();
        records.index.fit(grid);
        queue.restart(estimate, width);
        let mut frontier = Frontier::new(records, queue, ceiling);
        let trail = Arrival { parent: start, via: Via::NO_STEP };
        frontier.offer(start, Record { cost: 0.0, trail }, || estimate);
        Self::new(Search::new(frontier))
    }
}

impl<Cursor> Returnable for Search<SpotIndex, Cursor> {
    fn give_back(self) {
        let Frontier { records, queue, .. } = self.frontier;
        if records.index.pages.len() <= MAX_POOLED.0 && records.count() <= MAX_POOLED.1 {
            POOL.put((records, queue));
        }
    }
}
