//! A grid search's scratch memory: paged, so that a short search on a huge map touches little,
//! and pooled and numbered, so that it is never cleared.

use std::hint::select_unpredictable;

use super::pool::{Lent, Pool, Returnable};
use super::{Arrival, Via};
use crate::geometry::{Direction, Directions};
use crate::grid::{Grid, Spot};
use crate::search::{Frontier, Queue, Record, Records, Search};
use crate::view::View;

/// In cheapest steps. Wider buckets expand more nodes out of order; narrower ones reach less far.
const BUCKET_WIDTH: f64 = 0.5;
/// A page holds the records of this many cells of a row.
const PAGE_LENGTH: usize = 32;
/// The pool keeps no more records than these: 32 MB.
const MAX_POOLED_PAGES: usize = 1 << 16;

static POOL: Pool<(SpotRecords, Queue<Spot>)> = Pool::new();

type Page = [Record<Arrival>; PAGE_LENGTH];

/// The cells of a row that share a page.
#[derive(Clone, Copy)]
struct Strip {
    page: u32,
    /// Those that have a record, a bit each. The page's other records are left over from earlier searches.
    reached: u32,
}

#[derive(Default)]
pub(crate) struct SpotRecords {
    /// Each is a [`Strip`] with its page's number in place of its index. Numbers run on from one search to
    /// the next, so those below `first_number` are void.
    strips: Vec<[u32; 2]>,
    strips_per_row: i32,
    first_number: u32,
    /// Handed out in order, so that every search works in the same warm memory. One is always free.
    pages: Vec<Page>,
    pages_in_use: u32,
    /// Every spot that has a record, in the order reached.
    pub reached: Vec<Spot>,
}

impl SpotRecords {
    fn restart(&mut self, grid: &Grid) {
        self.strips_per_row = (grid.region().width + 1) / PAGE_LENGTH as i32 + 1;
        let strips = (self.strips_per_row * (grid.region().height + 2)) as usize;
        self.first_number += std::mem::take(&mut self.pages_in_use);
        if strips > self.strips.len() || self.first_number > u32::MAX / 2 {
            (self.strips, self.first_number) = (vec![[0; 2]; strips], 1);
        }
        if self.pages.is_empty() {
            self.add_page();
        }
        self.reached.clear();
    }

    /// The strip of `spot`, with the next free page if it has none, and the strip's index.
    #[inline(always)]
    fn strip(&self, spot: Spot) -> (Strip, usize) {
        let index =
            (spot.y() * self.strips_per_row) as u32 as usize + spot.x() as usize / PAGE_LENGTH;
        let [number, reached] = self.strips[index];
        let page = number.wrapping_sub(self.first_number).min(self.pages_in_use);
        (Strip { page, reached: select_unpredictable(page < self.pages_in_use, reached, 0) }, index)
    }

    /// The neighbours of `spot` whose records, if they have any, cost more than `cost` says. It takes no branch
    /// on the way, since which they are is hard to foretell.
    #[inline(always)]
    pub fn dearer_around(&self, spot: Spot, cost: impl Fn(Direction) -> f64) -> Directions {
        let column = spot.x() as usize % PAGE_LENGTH;
        if column == 0 || column == PAGE_LENGTH - 1 {
            return !Directions::NONE;
        }
        let strips = [-1, 0, 1].map(|dy| self.strip(spot.shifted(0, dy)).0);
        let reached =
            Directions::around(|dy| u64::from(strips[(dy + 1) as usize].reached >> (column - 1)));
        let pages = strips.map(|strip| &self.pages[strip.page as usize]);
        !reached
            | Directions::matching(|direction| {
                let (dx, dy) = direction.offset();
                cost(direction)
                    < pages[(dy + 1) as usize][column.wrapping_add_signed(dx as isize)].cost
            })
    }

    #[cold]
    fn add_page(&mut self) {
        self.pages.push(Page::default());
    }
}

impl Records for SpotRecords {
    type Node = Spot;
    type Trail = Arrival;

    #[inline]
    fn get(&self, spot: Spot) -> Option<Record<Arrival>> {
        let ((strip, _), column) = (self.strip(spot), spot.x() as usize % PAGE_LENGTH);
        (strip.reached >> column & 1 != 0).then(|| self.pages[strip.page as usize][column])
    }

    #[inline(always)]
    fn improve(&mut self, spot: Spot, record: Record<Arrival>) -> bool {
        let (Strip { page, reached }, index) = self.strip(spot);
        let column = spot.x() as usize % PAGE_LENGTH;
        let (known, is_new) = (&mut self.pages[page as usize][column], reached >> column & 1 == 0);
        // One branch in all. The bits of costs sort as the costs do.
        if record.cost.to_bits() >= known.cost.to_bits() | u64::from(is_new) << 63 {
            return false;
        }
        *known = record;
        self.strips[index] = [self.first_number + page, reached | 1 << column];
        self.pages_in_use += u32::from(reached == 0);
        if self.pages_in_use as usize == self.pages.len() {
            self.add_page();
        }
        let count = self.reached.len();
        self.reached.push(spot);
        self.reached.truncate(count + usize::from(is_new));
        true
    }

    #[inline]
    fn count(&self) -> usize {
        self.reached.len()
    }
}

/// A search over spots whose memory goes back to the pool when it is dropped.
pub(crate) type Scratch<Cursor> = Lent<Search<SpotRecords, Cursor>>;

impl<Cursor> Scratch<Cursor> {
    /// A search from `start`, whose estimate is `estimate`, for totals up to `ceiling`.
    pub fn starting_at(view: View, start: Spot, estimate: f64, ceiling: f64) -> Self {
        Self::with_buckets(view.grid, start, estimate, ceiling, view.rules.cheapest * BUCKET_WIDTH)
    }

    pub fn with_buckets(grid: &Grid, start: Spot, estimate: f64, ceiling: f64, width: f64) -> Self {
        let (mut records, mut queue) = POOL.take(|_| true).unwrap_or_default();
        records.restart(grid);
        queue.restart(estimate, width);
        let mut frontier = Frontier::new(records, queue, ceiling);
        let trail = Arrival { parent: start, via: Via::NO_STEP };
        frontier.offer(start, Record { cost: 0.0, trail }, || estimate);
        Self::new(Search::new(frontier))
    }
}

impl<Cursor> Returnable for Search<SpotRecords, Cursor> {
    fn give_back(self) {
        let Frontier { records, queue, .. } = self.frontier;
        if records.pages.len() <= MAX_POOLED_PAGES {
            POOL.put((records, queue));
        }
    }
}
