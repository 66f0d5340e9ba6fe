use super::queue::Entry;
use super::{NodeIndex, Place, Queue, Record, Records};

/// The nodes that a search has reached, and those that it has yet to expand.
pub struct Frontier<I: NodeIndex> {
    /// The cheapest known way to each node.
    pub records: Records<I>,
    /// Nodes in the order of their estimated totals.
    pub queue: Queue,
    /// The greatest estimated total that is still of interest.
    ceiling: f64,
    has_hit_ceiling: bool,
    expansions: usize,
}

impl<I: NodeIndex> Frontier<I> {
    /// A frontier that ignores every way whose estimated total is above `ceiling`.
    pub fn new(records: Records<I>, queue: Queue, ceiling: f64) -> Self {
        Self { records, queue, ceiling, has_hit_ceiling: false, expansions: 0 }
    }

    /// Records and queues a way to `node`, if it is strictly cheaper than any known.
    #[inline(always)]
    pub fn offer(
        &mut self,
        node: I::Node,
        record: Record<I::Trail>,
        estimate: impl FnOnce() -> f64,
    ) {
        if let Some(place) = self.records.improve(node, record) {
            self.enqueue(place, record.cost, estimate());
        }
    }

    /// The second half of [`Self::offer`], for a space whose estimate can fail.
    #[inline(always)]
    pub fn enqueue(&mut self, place: Place, cost: f64, estimate: f64) {
        let total = cost + estimate;
        if total <= self.ceiling {
            self.queue.push(total, cost, place);
        } else {
            self.has_hit_ceiling = true;
        }
    }

    /// Whether the ceiling kept some way out of the queue.
    pub fn has_hit_ceiling(&self) -> bool {
        self.has_hit_ceiling
    }

    /// The number of records and queue entries.
    #[inline]
    pub fn items(&self) -> u64 {
        (self.records.count() + self.queue.count()) as u64
    }

    pub(super) fn demand_less_than(&mut self, total: f64) {
        self.ceiling = total.next_down();
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        self.queue.pop(self.ceiling)
    }

    /// The node and the record to expand for `entry`, unless a cheaper way or a lower ceiling has
    /// outdated it.
    #[inline(always)]
    pub(super) fn current_record(&mut self, entry: Entry) -> Option<(I::Node, Record<I::Trail>)> {
        let (node, record) = self.records.at(entry.place);
        if record.cost < entry.cost || entry.total > self.ceiling {
            return None;
        }
        // In exact order no node is expanded twice. Many near-equal costs can make an unordered
        // bucket do so without end, so stop using buckets at the first sign of it.
        self.expansions += 1;
        if self.expansions > self.records.count() + self.records.count() / 4 {
            self.queue.keep_exact_order();
        }
        Some((node, record))
    }
}
