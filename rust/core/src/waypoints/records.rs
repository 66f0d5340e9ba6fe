//! What a search of waypoints remembers of each slot.

use std::cell::Cell;

use crate::graph::Step;
use crate::search::{NodeIndex, Records};

thread_local! {
    static SPARE: Cell<Records<SlotIndex>> = Cell::default();
}

#[derive(Default)]
pub(super) struct SlotIndex(Vec<u32>);

/// Empty records for so many slots, in the memory of this thread's last search.
pub(super) fn take_spare(capacity: usize) -> Records<SlotIndex> {
    let mut records = SPARE.take();
    records.restart();
    if records.index.0.len() < capacity {
        records.index.0 = vec![0; capacity];
    }
    records
}

pub(super) fn keep_spare(records: Records<SlotIndex>) {
    // A thread that is ending has no use for a spare.
    let _ = SPARE.try_with(|spare| spare.set(records));
}

impl NodeIndex for SlotIndex {
    type Node = i64;
    type Trail = Step;

    #[inline]
    fn number(&self, node: i64) -> u32 {
        self.0[node as usize]
    }

    #[inline]
    fn number_mut(&mut self, node: i64) -> &mut u32 {
        &mut self.0[node as usize]
    }
}
