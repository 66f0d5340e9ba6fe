//! The one search loop: A* that can pause after any small piece of work.

mod frontier;
mod meter;
mod options;
mod outcome;
mod queue;
mod records;

use std::task::Poll;

pub use frontier::Frontier;
pub use meter::{Budgeted, Counters, Meter};
pub use options::{MAX_AGENT_SIZE, Options, OptionsError, Shape};
pub use outcome::{Reason, Status};
pub use queue::Queue;
pub use records::{NodeIndex, Place, Record, Records};

/// What the loop walks. A space may be rebuilt for each call; all that must survive a pause is in its cursor.
pub trait Space {
    /// How a node's record is found.
    type Index: NodeIndex;
    /// A place among the edges of the node that is being expanded.
    type Cursor;
    /// Why the space cannot go on.
    type Error;

    /// Whether a route may end at `node`. A space with no goal is searched to exhaustion.
    fn is_goal(&self, node: Node<Self>) -> bool;

    /// A cursor before the first edge of `node`.
    ///
    /// # Errors
    /// The space's own.
    fn open(
        &mut self,
        node: Node<Self>,
        record: Record<Trail<Self>>,
    ) -> Result<Self::Cursor, Self::Error>;

    /// Offers edges to `frontier` and charges for them, until they are all offered (`Ready`) or the meter
    /// runs out. It may also return `Pending` sooner, to be called again.
    ///
    /// # Errors
    /// The space's own.
    fn advance(
        &mut self,
        cursor: &mut Self::Cursor,
        frontier: &mut Frontier<Self::Index>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Self::Error>;
}

/// A node of the space `S`.
pub type Node<S> = <<S as Space>::Index as NodeIndex>::Node;
/// How a node of the space `S` was reached.
pub type Trail<S> = <<S as Space>::Index as NodeIndex>::Trail;

/// The state of a search between calls.
pub struct Search<I: NodeIndex, Cursor> {
    /// What has been reached. Offer the start to it before the first call.
    pub frontier: Frontier<I>,
    /// It pauses between two nodes once the meter has spent this much, whatever the budget.
    pub(crate) checkpoint: u64,
    paused: Option<Cursor>,
    goal: Option<I::Node>,
}

impl<I: NodeIndex, Cursor> Search<I, Cursor> {
    /// A search that will start from whatever is offered to `frontier`.
    pub fn new(frontier: Frontier<I>) -> Self {
        Self { frontier, checkpoint: u64::MAX, paused: None, goal: None }
    }

    /// Whether it stands between two nodes, at or past its checkpoint.
    pub(crate) fn is_at_checkpoint(&self, meter: &Meter) -> bool {
        self.paused.is_none() && meter.spent() >= self.checkpoint
    }

    /// Searches until `meter` runs out, or until it knows the cheapest goal or that there is none.
    ///
    /// # Errors
    /// The space's own.
    #[inline(never)]
    pub fn advance<S>(
        &mut self,
        space: &mut S,
        meter: &mut Meter,
    ) -> Result<Poll<Option<I::Node>>, S::Error>
    where
        S: Space<Index = I, Cursor = Cursor>,
    {
        while meter.has_budget() {
            let mut cursor = if let Some(cursor) = self.paused.take() {
                cursor
            } else if meter.spent() >= self.checkpoint {
                break;
            } else {
                meter.spend(1);
                let Some(entry) = self.frontier.pop() else { return Ok(Poll::Ready(self.goal)) };
                let Some((node, record)) = self.frontier.current_record(entry) else { continue };
                if space.is_goal(node) {
                    // Entries that the queue does not tell apart from this one may still beat it.
                    self.goal = Some(node);
                    self.frontier.demand_less_than(entry.total);
                    continue;
                }
                meter.count_expansion();
                space.open(node, record)?
            };
            if space.advance(&mut cursor, &mut self.frontier, meter)?.is_pending() {
                self.paused = Some(cursor);
            }
            meter.note_items(self.frontier.items());
        }
        Ok(Poll::Pending)
    }
}
