//! What a search of waypoints remembers of each slot.

use std::cell::Cell;

use crate::graph::Step;
use crate::search::{Record, Records};

/// A sparse set, after Briggs and Torczon, ACM LOPLAS 2(1-4), 1993: it is reused without being cleared.
#[derive(Default)]
struct SlotSet {
    /// For each slot, its place in `reached`, or anything if it has none.
    places: Vec<u32>,
    reached: Vec<(i64, Record<Step>)>,
}

thread_local! {
    static SPARE: Cell<SlotSet> = Cell::default();
}

pub(super) struct SlotRecords(SlotSet);

impl SlotRecords {
    pub fn new(capacity: usize) -> Self {
        let mut set = SPARE.take();
        set.reached.clear();
        if set.places.len() < capacity {
            set.places = vec![0; capacity];
        }
        Self(set)
    }
}

impl Drop for SlotRecords {
    fn drop(&mut self) {
        // A thread that is ending has no use for a spare.
        let _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.0)));
    }
}

impl Records for SlotRecords {
    type Node = i64;
    type Trail = Step;

    #[inline]
    fn get(&self, node: i64) -> Option<Record<Step>> {
        let &(owner, record) = self.0.reached.get(self.0.places[node as usize] as usize)?;
        (owner == node).then_some(record)
    }

    #[inline]
    fn improve(&mut self, node: i64, record: Record<Step>) -> bool {
        let SlotSet { places, reached } = &mut self.0;
        let place = &mut places[node as usize];
        match reached.get_mut(*place as usize).filter(|(owner, _)| *owner == node) {
            Some((_, known)) if known.cost <= record.cost => return false,
            Some((_, known)) => *known = record,
            None => {
                *place = reached.len() as u32;
                reached.push((node, record));
            }
        }
        true
    }

    #[inline]
    fn count(&self) -> usize {
        self.0.reached.len()
    }
}
