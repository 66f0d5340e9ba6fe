//! A grid search's scratch memory: paged, so that a short search on a huge map touches little,
//! and pooled and stamped, so that it is never cleared.

use std::sync::{Mutex, PoisonError};

use crate::geometry::{Direction, Directions};
use crate::grid::{Grid, Spot};
use crate::search::{Frontier, Queue, Record, Records, Search};
use crate::view::View;

/// In cheapest steps. Wider buckets expand more nodes out of order; narrower ones reach less far.
const BUCKET_WIDTH: f64 = 0.5;
/// A page holds the records of this many cells of a row.
const PAGE_LENGTH: usize = 32;
/// What the pool keeps: this many scratches, of up to 32 MB each.
const MAX_POOLED: usize = 8;
const MAX_POOLED_PAGES: usize = 1 << 16;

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
    /// The slot is in use if this is the present search's.
    stamp: u16,
}

type Page = [Slot; PAGE_LENGTH];

#[derive(Default)]
pub(crate) struct SpotRecords {
    /// For each strip of the map, the number of its page. Numbers run on from one search to the next,
    /// so those below `first_number` are void.
    numbers: Vec<u32>,
    strips_per_row: i32,
    first_number: u32,
    /// Handed out in order, so that every search works in the same warm memory. One is always free.
    pages: Vec<Page>,
    pages_in_use: u32,
    stamp: u16,
    /// Every spot that has a record, in the order reached.
    pub reached: Vec<Spot>,
}

impl SpotRecords {
    fn restart(&mut self, grid: &Grid) {
        self.strips_per_row = (grid.region().width + 1) / PAGE_LENGTH as i32 + 1;
        let strips = (self.strips_per_row * (grid.region().height + 2)) as usize;
        self.first_number += std::mem::take(&mut self.pages_in_use);
        if strips > self.numbers.len() || self.first_number > u32::MAX / 2 {
            (self.numbers, self.first_number) = (vec![0; strips], 1);
        }
        if self.stamp == u16::MAX {
            (self.pages, self.stamp) = (Vec::new(), 0);
        }
        if self.pages.is_empty() {
            self.add_page();
        }
        self.stamp += 1;
        self.reached.clear();
    }

    /// The strip of `spot`, the index of its page (the next free one if it has none), and its place there.
    #[inline]
    fn place(&self, spot: Spot) -> (usize, u32, usize) {
        let strip =
            (spot.y() * self.strips_per_row) as u32 as usize + spot.x() as usize / PAGE_LENGTH;
        let page = self.numbers[strip].wrapping_sub(self.first_number).min(self.pages_in_use);
        (strip, page, spot.x() as usize % PAGE_LENGTH)
    }

    /// The neighbours of `spot` whose records, if they have any, cost more than `cost` says. It takes no branch
    /// on the way, since which they are is hard to foretell.
    #[inline(always)]
    pub fn dearer_around(&self, spot: Spot, cost: impl Fn(Direction) -> f64) -> Directions {
        let page = |spot| &self.pages[self.place(spot).1 as usize];
        // The bits of costs sort as the costs do.
        let known = spot
            .block(page, |slot| slot.cost.to_bits() | u64::from(slot.stamp != self.stamp) << 63);
        Directions::matching(|direction| cost(direction).to_bits() < known[direction as usize])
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
        let (_, page, index) = self.place(spot);
        let Slot { cost, parent, step, stamp } = self.pages[page as usize][index];
        (stamp == self.stamp).then_some(Record { cost, trail: Arrival { parent, step } })
    }

    #[inline(always)]
    fn improve(&mut self, spot: Spot, Record { cost, trail }: Record<Arrival>) -> bool {
        let (strip, page, index) = self.place(spot);
        let new = Slot { cost, parent: trail.parent, step: trail.step, stamp: self.stamp };
        let entry = &mut self.pages[page as usize][index];
        if entry.stamp != self.stamp {
            self.numbers[strip] = self.first_number + page;
            self.pages_in_use += u32::from(page == self.pages_in_use);
            self.reached.push(spot);
            *entry = new;
            if self.pages_in_use as usize == self.pages.len() {
                self.add_page();
            }
        } else if cost < entry.cost {
            *entry = new;
        } else {
            return false;
        }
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
        if pool.len() < MAX_POOLED && frontier.records.pages.len() <= MAX_POOLED_PAGES {
            pool.push(frontier);
        }
    }
}
