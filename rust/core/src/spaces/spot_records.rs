//! A grid search's scratch memory: paged, so that a short search on a huge map touches little,
//! and pooled and stamped, so that it is never cleared.

use std::sync::{Mutex, PoisonError};

use crate::geometry::Direction;
use crate::grid::{Grid, Spot};
use crate::search::{Frontier, Queue, Record, Records, Search};
use crate::view::View;

/// In cheapest steps. Wider buckets expand more nodes out of order; narrower ones reach less far.
const BUCKET_WIDTH: f64 = 0.5;
const PAGE_SIDE: i32 = 8;
/// What the pool keeps: this many scratches, of up to 32 MB each.
const MAX_POOLED: usize = 8;
const MAX_POOLED_PAGES: usize = 1 << 15;

static POOL: Mutex<Vec<Frontier<SpotRecords>>> = Mutex::new(Vec::new());

/// How a spot was reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrival {
    /// The node before, or the spot itself at a start.
    pub parent: Spot,
    /// The last step; none at a start or after a link.
    pub step: Option<Direction>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    cost: f64,
    parent: Spot,
    step: Option<Direction>,
    stamp: u16,
}

type Page = [Slot; (PAGE_SIDE * PAGE_SIDE) as usize];

#[derive(Default)]
pub(crate) struct SpotRecords {
    pages: Vec<Option<Box<Page>>>,
    pages_per_row: i32,
    page_count: usize,
    stamp: u16,
    /// Every spot that has a record, in the order reached.
    pub reached: Vec<Spot>,
}

impl SpotRecords {
    fn restart(&mut self, grid: &Grid) {
        let pages_along = |side: i32| (side + 1) / PAGE_SIDE + 1;
        self.pages_per_row = pages_along(grid.region().width);
        let needed = (self.pages_per_row * pages_along(grid.region().height)) as usize;
        if needed > self.pages.len() || self.stamp == u16::MAX {
            (self.pages, self.page_count, self.stamp) = (vec![None; needed], 0, 0);
        }
        self.stamp += 1;
        self.reached.clear();
    }

    #[inline]
    fn place(&self, spot: Spot) -> (usize, usize) {
        let (x, y) = (spot.x(), spot.y());
        let page = y / PAGE_SIDE * self.pages_per_row + x / PAGE_SIDE;
        (page as usize, (y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE) as usize)
    }

    #[cold]
    fn new_page(page_count: &mut usize) -> Box<Page> {
        *page_count += 1;
        Box::new([Slot::default(); _])
    }
}

impl Records for SpotRecords {
    type Node = Spot;
    type Trail = Arrival;

    #[inline]
    fn get(&self, spot: Spot) -> Option<Record<Arrival>> {
        let (page, index) = self.place(spot);
        let Slot { cost, parent, step, stamp } = self.pages[page].as_ref()?[index];
        (stamp == self.stamp).then_some(Record { cost, trail: Arrival { parent, step } })
    }

    #[inline]
    fn improve(&mut self, spot: Spot, Record { cost, trail }: Record<Arrival>) -> bool {
        let (page, index) = self.place(spot);
        let known = &mut self.pages[page]
            .get_or_insert_with(|| Self::new_page(&mut self.page_count))[index];
        if known.stamp != self.stamp {
            self.reached.push(spot);
        } else if known.cost <= cost {
            return false;
        }
        *known = Slot { cost, parent: trail.parent, step: trail.step, stamp: self.stamp };
        true
    }

    #[inline]
    fn count(&self) -> usize {
        self.reached.len()
    }
}

/// A search over spots whose memory goes back to the pool when it is dropped.
pub(crate) struct Scratch<Cursor>(Option<Search<SpotRecords, Cursor>>);

impl<Cursor> Scratch<Cursor> {
    /// A search from `start`, whose estimate is `estimate`, for totals up to `ceiling`.
    pub fn new(view: View, start: Spot, estimate: f64, ceiling: f64) -> Self {
        Self::with_buckets(view.grid, start, estimate, ceiling, view.rules.cheapest * BUCKET_WIDTH)
    }

    pub fn with_buckets(grid: &Grid, start: Spot, estimate: f64, ceiling: f64, width: f64) -> Self {
        let pooled = POOL.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let (mut records, mut queue) = pooled.map_or_else(
            || (SpotRecords::default(), Queue::default()),
            |old| (old.records, old.queue),
        );
        records.restart(grid);
        queue.restart(estimate, width);
        let mut frontier = Frontier::new(records, queue, ceiling);
        frontier.offer(
            start,
            Record { cost: 0.0, trail: Arrival { parent: start, step: None } },
            || estimate,
        );
        Self(Some(Search::new(frontier)))
    }
}

impl<Cursor> std::ops::Deref for Scratch<Cursor> {
    type Target = Search<SpotRecords, Cursor>;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref().expect("taken only when dropped")
    }
}

impl<Cursor> std::ops::DerefMut for Scratch<Cursor> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.as_mut().expect("taken only when dropped")
    }
}

impl<Cursor> Drop for Scratch<Cursor> {
    fn drop(&mut self) {
        let Some(Search { frontier, .. }) = self.0.take() else { return };
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        if pool.len() < MAX_POOLED && frontier.records.page_count <= MAX_POOLED_PAGES {
            pool.push(frontier);
        }
    }
}
