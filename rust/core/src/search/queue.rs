//! A ring of buckets in front of a heap, after R. B. Dial, Communications of the ACM 12(11), 1969.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;
const WHOLE_NUMBERS: f64 = (3u64 << 51) as f64;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry<Node> {
    pub total: f64,
    pub cost: f64,
    pub node: Node,
}

#[derive(Clone, Copy)]
struct Slot<Node> {
    total: f64,
    cost: f64,
    node: Node,
    /// In the same bucket, or in the list of free slots.
    next: u32,
}

/// Nodes by estimated total.
///
/// By default the order is exact: lowest total, then highest cost, then first in. With buckets,
/// totals within one bucket come out last in, first out. A search stays exact all the same, because
/// a cheaper way reopens a node and the goal's whole bucket is drained.
pub struct Queue<Node> {
    heap: BinaryHeap<Ranked<Node>>,
    pushes: u64,

    /// Each bucket's newest slot, and a bit for each bucket that has one.
    heads: Box<[u32; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    slots: Vec<Slot<Node>>,
    free: u32,
    in_ring: usize,

    /// Lifts a scaled total to where floats are whole numbers, so that its bits count buckets.
    bias: f64,
    buckets_per_cost: f64,
    current: u64,
    /// How many buckets from the current one take entries; later ones go to the heap.
    reach: u64,
}

impl<Node> Default for Queue<Node> {
    fn default() -> Self {
        Self {
            heap: BinaryHeap::new(),
            pushes: 0,
            heads: Box::new([END; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            slots: Vec::new(),
            free: END,
            in_ring: 0,
            bias: 0.0,
            buckets_per_cost: 0.0,
            current: 0,
            reach: 0,
        }
    }
}

impl<Node: Copy> Queue<Node> {
    /// Empties the queue but keeps its memory, and uses buckets `width` wide from `first_total` up.
    pub fn restart(&mut self, first_total: f64, width: f64) {
        self.heap.clear();
        self.slots.clear();
        for (word, bits) in self.occupied.iter_mut().enumerate() {
            if std::mem::take(bits) != 0 {
                self.heads[word * 64..][..64].fill(END);
            }
        }
        (self.free, self.in_ring, self.current) = (END, 0, 0);
        self.buckets_per_cost = width.recip();
        self.bias = WHOLE_NUMBERS - first_total * self.buckets_per_cost;
        self.current = self.bucket_of(first_total);
        self.reach = BUCKETS as u64;
    }

    pub(super) fn keep_exact_order(&mut self) {
        self.reach = 0;
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.in_ring + self.heap.len()
    }

    #[inline]
    fn bucket_of(&self, total: f64) -> u64 {
        (total * self.buckets_per_cost + self.bias).to_bits().max(self.current)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, total: f64, cost: f64, node: Node) {
        let bucket = self.bucket_of(total);
        if bucket - self.current >= self.reach {
            return self.push_to_heap(total, cost, node);
        }
        let index = bucket as usize % BUCKETS;
        self.occupied[index / 64] |= 1 << (index % 64);
        self.in_ring += 1;
        let next = self.heads[index];
        if let Some(slot) = self.slots.get_mut(self.free as usize) {
            self.heads[index] = std::mem::replace(&mut self.free, slot.next);
            *slot = Slot { total, cost, node, next };
        } else {
            self.heads[index] = self.slots.len() as u32;
            self.slots.push(Slot { total, cost, node, next });
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, total: f64, cost: f64, node: Node) {
        self.pushes += 1;
        self.heap.push(Ranked { entry: Entry { total, cost, node }, sequence: self.pushes });
    }

    /// The next entry, or `None` once all that are left lie above `ceiling`. The entry itself may too.
    #[inline(always)]
    pub(super) fn pop(&mut self, ceiling: f64) -> Option<Entry<Node>> {
        let bucket = if self.in_ring == 0 { u64::MAX } else { self.first_occupied() };
        if self.in_ring == 0
            || self.heap.peek().is_some_and(|top| self.bucket_of(top.entry.total) < bucket)
        {
            let Entry { total, cost, node } = self.pop_from_heap()?;
            return (total <= ceiling || self.in_ring > 0).then_some(Entry { total, cost, node });
        }
        let index = bucket as usize % BUCKETS;
        let head = self.heads[index];
        let Slot { total, cost, node, next } = self.slots[head as usize];
        if total > ceiling && bucket > self.bucket_of(ceiling) {
            return None;
        }
        self.slots[head as usize].next = std::mem::replace(&mut self.free, head);
        self.heads[index] = next;
        self.occupied[index / 64] &= !(u64::from(next == END) << (index % 64));
        self.in_ring -= 1;
        self.current = bucket;
        Some(Entry { total, cost, node })
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<Entry<Node>> {
        let entry = self.heap.pop()?.entry;
        self.current = self.bucket_of(entry.total);
        Some(entry)
    }

    #[inline]
    fn first_occupied(&self) -> u64 {
        let mut bucket = self.current;
        // The bits would make this wait for the last push, wherever that went.
        if self.heads[bucket as usize % BUCKETS] != END {
            return bucket;
        }
        loop {
            let bits = self.occupied[bucket as usize % BUCKETS / 64] >> (bucket % 64);
            if bits != 0 {
                return bucket + u64::from(bits.trailing_zeros());
            }
            bucket = (bucket | 63) + 1;
        }
    }
}

/// An entry that compares as greater when it must come out sooner.
struct Ranked<Node> {
    entry: Entry<Node>,
    sequence: u64,
}

impl<Node> Ord for Ranked<Node> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // No total or cost is NaN.
        let key = |a: &Self, b: &Self| (b.entry.total, a.entry.cost, b.sequence);
        key(self, other).partial_cmp(&key(other, self)).unwrap_or(Ordering::Equal)
    }
}

impl<Node> PartialOrd for Ranked<Node> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<Node> PartialEq for Ranked<Node> {
    fn eq(&self, other: &Self) -> bool {
        self.sequence == other.sequence
    }
}

impl<Node> Eq for Ranked<Node> {}
