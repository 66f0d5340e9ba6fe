//! Remembers where the jumps out of each node led, for later searches on the same map.
//!
//! Jumps that do not meet the goal depend on the map alone, so a replay offers the same edges in the
//! same order as a scan, and is charged the same. Only the time differs.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::geometry::Direction;
use crate::grid::Spot;
use crate::view::View;

/// The pool keeps the memos last used: this many, of up to 16 MB of leaps each.
const MAX_POOLED: usize = 8;
const MAX_LEAPS: u64 = 1 << 20;

static POOL: Mutex<Vec<Memo>> = Mutex::new(Vec::new());

/// An edge that a jump found.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub spot: Spot,
    pub last_step: Direction,
    pub price: f64,
}

/// One node's leaps, and what finding them was charged.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    first: u32,
    count: u8,
    pub edges: u8,
    pub work: u16,
}

impl Expansion {
    pub fn leaps(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

#[derive(Default)]
pub(crate) struct Memo {
    /// What the view is a function of, if it is worth remembering.
    key: Option<(crate::grid::Stamp, i32)>,
    expansions: FxHashMap<u64, Expansion>,
    /// Those that are kept, then those of the expansion under way.
    pub(super) leaps: Vec<Leap>,
    /// No more expansions are kept once there are this many leaps.
    capacity: usize,
}

impl Memo {
    /// The pool's memo for `view`, or a new one. That keeps nothing yet: a map that is edited
    /// before each query would only pay for it.
    pub fn take(view: View) -> Self {
        let key = view.identity();
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        match pool.iter().rposition(|memo| memo.key == key) {
            Some(index) => {
                let mut memo = pool.remove(index);
                memo.capacity = view.grid.region().area().min(MAX_LEAPS) as usize;
                memo
            }
            None => Self { key, expansions: FxHashMap::default(), leaps: Vec::new(), capacity: 0 },
        }
    }

    #[inline]
    pub(super) fn get(&self, spot: Spot, arrival: Direction) -> Option<Expansion> {
        self.expansions.get(&spot.with_direction(arrival)).copied()
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.leaps.len() < self.capacity && self.expansions.len() < self.capacity
    }

    /// Keeps the leaps from `first` on, unless there is too much to count.
    pub(super) fn keep(
        &mut self,
        spot: Spot,
        arrival: Direction,
        first: usize,
        edges: u64,
        work: u64,
    ) -> Option<()> {
        let count = (self.leaps.len() - first).try_into().ok()?;
        let expansion = Expansion {
            first: first as u32,
            count,
            edges: edges as u8,
            work: work.try_into().ok()?,
        };
        self.expansions.insert(spot.with_direction(arrival), expansion);
        Some(())
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        let Some(key) = self.key.take() else { return };
        let (expansions, leaps) =
            (std::mem::take(&mut self.expansions), std::mem::take(&mut self.leaps));
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        pool.push(Self { key: Some(key), expansions, leaps, capacity: 0 });
        if pool.len() > MAX_POOLED {
            // Without its key it does not come back.
            pool.remove(0).key = None;
        }
    }
}
