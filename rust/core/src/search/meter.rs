//! Counts work and items, so that a search can be spread over frames and cannot grow without bound.

use std::task::Poll;

/// What a search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Units of work: an edge, a queue operation, a word of cells scanned, a cell of the route.
    pub work_done: u64,
    /// Edges looked at. A jump counts as one, unless it runs into a wall.
    pub edges_examined: u64,
    /// Nodes whose edges were looked at.
    pub nodes_expanded: u64,
    /// The greatest sum of records, queue entries and route nodes.
    pub peak_items: u64,
}

/// Charges work against a budget. A piece of work that cannot be split may overdraw it;
/// the next budgets pay that off, so the total is the same however it is sliced.
#[derive(Debug)]
pub struct Meter {
    spent: u64,
    limit: u64,
    edges_examined: u64,
    nodes_expanded: u64,
    held_items: u64,
    peak_items: u64,
    max_items: u64,
}

impl Meter {
    /// A meter that never runs out.
    pub fn unlimited() -> Self {
        Self { limit: u64::MAX, ..Self::new(u64::MAX) }
    }

    /// Does a job in one go.
    pub fn run<T>(mut advance: impl FnMut(&mut Self) -> Poll<T>) -> T {
        loop {
            if let Poll::Ready(result) = advance(&mut Self::unlimited()) {
                return result;
            }
        }
    }

    fn new(max_items: u64) -> Self {
        Self {
            spent: 0,
            limit: 0,
            edges_examined: 0,
            nodes_expanded: 0,
            held_items: 0,
            peak_items: 0,
            max_items,
        }
    }

    /// Whether another piece of work may start.
    #[inline]
    pub fn has_budget(&self) -> bool {
        self.spent < self.limit
    }

    /// The units charged so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// What has been charged so far, any overdraft included.
    #[inline]
    pub fn counters(&self) -> Counters {
        Counters {
            work_done: self.spent,
            edges_examined: self.edges_examined,
            nodes_expanded: self.nodes_expanded,
            peak_items: self.peak_items.min(self.max_items),
        }
    }

    /// Charges `units` of work.
    #[inline]
    pub fn spend(&mut self, units: u64) {
        self.spent += units;
    }

    /// Charges one unit and is `Ready`, if the budget has one.
    #[inline]
    pub fn tick(&mut self) -> Poll<()> {
        if !self.has_budget() {
            return Poll::Pending;
        }
        self.spent += 1;
        Poll::Ready(())
    }

    /// Charges for as many of `wanted` units as the budget has, and returns that number.
    #[inline]
    pub fn take(&mut self, wanted: usize) -> usize {
        let units = self.available().min(wanted);
        self.spent += units as u64;
        units
    }

    /// The units left in the budget.
    #[inline]
    pub fn available(&self) -> usize {
        usize::try_from(self.limit.saturating_sub(self.spent)).unwrap_or(usize::MAX)
    }

    /// Charges one unit for looking at an edge.
    #[inline]
    pub fn count_edge(&mut self) {
        self.count_edges(1, 1);
    }

    #[inline]
    pub(crate) fn count_edges(&mut self, edges: u64, units: u64) {
        self.spent += units;
        self.edges_examined += edges;
    }

    #[inline]
    pub(crate) fn count_expansion(&mut self) {
        self.nodes_expanded += 1;
    }

    /// Notes that `items` are in use, beside those held. Past the limit, the budget ends at once.
    #[inline]
    pub fn note_items(&mut self, items: u64) {
        self.peak_items = self.peak_items.max(self.held_items + items);
        if self.is_over_limit() {
            self.limit = self.limit.min(self.spent);
        }
    }

    /// Sets how many items stay in use beside those noted, such as the nodes of a route.
    #[inline]
    pub fn hold_items(&mut self, items: usize) {
        self.held_items = items as u64;
        self.note_items(0);
    }

    #[inline]
    fn is_over_limit(&self) -> bool {
        self.peak_items > self.max_items
    }

    /// Whether the budget is far more than any one node can use.
    #[inline]
    pub(crate) fn is_ample(&self) -> bool {
        self.available() > 1 << 24
    }
}

/// A job that is done one budget at a time and comes to a `T`.
#[derive(Debug)]
pub struct Budgeted<T> {
    meter: Meter,
    /// The meter's counts, less what has been overdrawn.
    work_done: u64,
    edges_examined: u64,
    /// The result, kept back until all the work for it is paid.
    result: Option<T>,
}

impl<T> Budgeted<T> {
    /// A job that may use at most `max_items` items.
    pub fn new(max_items: u64) -> Self {
        Self { meter: Meter::new(max_items), work_done: 0, edges_examined: 0, result: None }
    }

    /// Lets `advance` do `work` more units. Once it is `Ready`, with `None` if the job needed too many items,
    /// the job is over. Unless `work` is 0, `work_done` rises by 1 to `work`.
    pub fn step(
        &mut self,
        work: u64,
        advance: impl FnOnce(&mut Meter) -> Poll<T>,
    ) -> Poll<Option<T>> {
        let limit = self.work_done.saturating_add(work);
        let is_over = |job: &Self| job.result.is_some() || job.meter.is_over_limit();
        self.meter.limit = limit;
        if !is_over(self) && self.meter.has_budget() {
            if let Poll::Ready(result) = advance(&mut self.meter) {
                self.result = Some(result);
            }
            self.meter.spend(u64::from(is_over(self)));
        }
        let paid = self.meter.spent.min(limit) - self.work_done;
        self.work_done += paid;
        self.edges_examined = self.meter.edges_examined.min(self.edges_examined + paid);
        if is_over(self) && self.work_done == self.meter.spent {
            Poll::Ready(self.result.take().filter(|_| !self.meter.is_over_limit()))
        } else {
            Poll::Pending
        }
    }

    /// What has been done so far.
    pub fn counters(&self) -> Counters {
        Counters {
            work_done: self.work_done,
            edges_examined: self.edges_examined,
            ..self.meter.counters()
        }
    }
}
