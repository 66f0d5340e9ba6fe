//! A ring of buckets in front of a heap, after R. B. Dial, Communications of the ACM 12(11), 1969.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use wide::u32x8;

use super::Place;

const BUCKETS: usize = 1024;
/// So many buckets are looked through at once.
const GROUP: usize = 8;
const WHOLE_NUMBERS: f64 = (3u64 << 51) as f64;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub total: f64,
    pub cost: f64,
    pub place: Place,
}

#[derive(Clone, Copy)]
struct Slot {
    total: f64,
    cost: f64,
    place: Place,
    /// In the same bucket, or in the list of free slots.
    next: u32,
}

/// Nodes by estimated total.
///
/// By default the order is exact: lowest total, then highest cost, then first in. With buckets,
/// totals within one bucket come out last in, first out. A search stays exact all the same, because
/// a cheaper way reopens a node and the goal's whole bucket is drained.
pub struct Queue {
    heap: BinaryHeap<Ranked>,
    pushes: u64,
    count: usize,

    /// Each bucket's newest slot.
    heads: Box<[u32; BUCKETS]>,
    slots: Vec<Slot>,
    free: u32,

    /// Lifts a scaled total to where floats are whole numbers, so that its bits count buckets.
    bias: f64,
    buckets_per_cost: f64,
    current: u64,
    /// How many buckets from the current one take entries; later ones go to the heap.
    reach: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            heap: BinaryHeap::new(),
            pushes: 0,
            count: 0,
            heads: Box::new([END; BUCKETS]),
            slots: Vec::new(),
            free: END,
            bias: 0.0,
            buckets_per_cost: 0.0,
            current: 0,
            reach: 0,
        }
    }
}

impl Queue {
    /// Empties the queue but keeps its memory, and uses buckets `width` wide from `first_total` up.
    pub fn restart(&mut self, first_total: f64, width: f64) {
        self.heap.clear();
        self.slots.clear();
        self.heads.fill(END);
        (self.free, self.count, self.current) = (END, 0, 0);
        self.buckets_per_cost = width.recip();
        self.bias = WHOLE_NUMBERS - first_total * self.buckets_per_cost;
        self.current = self.bucket_of(first_total);
        // The ring must not come round into the current bucket's group.
        self.reach = (BUCKETS - GROUP) as u64;
    }

    pub(super) fn keep_exact_order(&mut self) {
        self.reach = 0;
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn bucket_of(&self, total: f64) -> u64 {
        (total * self.buckets_per_cost + self.bias).to_bits().max(self.current)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, total: f64, cost: f64, place: Place) {
        let bucket = self.bucket_of(total);
        self.count += 1;
        if bucket - self.current >= self.reach {
            return self.push_to_heap(total, cost, place);
        }
        let head = &mut self.heads[bucket as usize % BUCKETS];
        let new = Slot { total, cost, place, next: *head };
        if let Some(slot) = self.slots.get_mut(self.free as usize) {
            *head = std::mem::replace(&mut self.free, slot.next);
            *slot = new;
        } else {
            *head = self.slots.len() as u32;
            self.slots.push(new);
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, total: f64, cost: f64, place: Place) {
        self.pushes += 1;
        self.heap.push(Ranked { entry: Entry { total, cost, place }, sequence: self.pushes });
    }

    /// The next entry, or `None` once all that are left lie above `ceiling`. The entry itself may too.
    #[inline(always)]
    pub(super) fn pop(&mut self, ceiling: f64) -> Option<Entry> {
        if self.heads[self.current as usize % BUCKETS] == END {
            let next = self.first_occupied();
            if self.heap.peek().is_some_and(|top| self.bucket_of(top.entry.total) < next) {
                return self
                    .pop_from_heap()
                    .filter(|entry| entry.total <= ceiling || next != u64::MAX);
            }
            if next > self.bucket_of(ceiling) || next == u64::MAX {
                return None;
            }
            self.current = next;
        }
        let head = &mut self.heads[self.current as usize % BUCKETS];
        let slot = &mut self.slots[*head as usize];
        (*head, slot.next, self.free) = (slot.next, self.free, *head);
        self.count -= 1;
        Some(Entry { total: slot.total, cost: slot.cost, place: slot.place })
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<Entry> {
        let entry = self.heap.pop()?.entry;
        (self.current, self.count) = (self.bucket_of(entry.total), self.count - 1);
        Some(entry)
    }

    /// `u64::MAX` if the ring is empty.
    #[inline(always)]
    fn first_occupied(&self) -> u64 {
        if self.count == self.heap.len() {
            return u64::MAX;
        }
        let (groups, mut group) = (self.heads.as_chunks::<GROUP>().0, self.current / GROUP as u64);
        loop {
            let empty = u32x8::from_array(groups[group as usize % groups.len()]).to_bitmask() as u8;
            if empty != u8::MAX {
                return group * GROUP as u64 + u64::from(empty.trailing_ones());
            }
            group += 1;
        }
    }
}

/// An entry that compares as greater when it must come out sooner.
struct Ranked {
    entry: Entry,
    sequence: u64,
}

impl Ord for Ranked {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // No total or cost is NaN.
        let key = |a: &Self, b: &Self| (b.entry.total, a.entry.cost, b.sequence);
        key(self, other).partial_cmp(&key(other, self)).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Ranked {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.sequence == other.sequence
    }
}

impl Eq for Ranked {}
