//! A [`Graph`] as a space of the search loop. Its answers are checked here.

use std::marker::PhantomData;
use std::task::Poll;

use super::{Answer, Graph, GraphError, Step};
use crate::search::{Frontier, Meter, NodeIndex, Record, Space};

/// Why a search must stop short.
pub(super) enum Halt {
    Stale,
    Failed(GraphError),
}

impl From<GraphError> for Halt {
    fn from(error: GraphError) -> Self {
        Self::Failed(error)
    }
}

/// The next edge to look at.
pub(super) struct Cursor {
    node: i64,
    cost: f64,
    index: i64,
    /// Unknown until the graph has been asked.
    count: Option<i64>,
}

/// The best end for a partial route. The lowest estimate wins, then the lowest cost, then the lowest id.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Nearest {
    estimate: f64,
    cost: f64,
    id: i64,
    pub node: i64,
}

/// What a search is after, and the nearest that it has come.
pub(super) struct Quest {
    pub revision: u64,
    pub goal: i64,
    pub wants_nearest: bool,
    pub nearest: Option<Nearest>,
}

pub(super) struct GraphSpace<'a, G, I> {
    pub graph: &'a mut G,
    pub quest: &'a mut Quest,
    pub index: PhantomData<I>,
}

impl<G: Graph, I: NodeIndex<Node = i64, Trail = Step>> GraphSpace<'_, G, I> {
    #[inline]
    pub fn check_revision(&mut self) -> Result<(), Halt> {
        if self.graph.revision()? == self.quest.revision { Ok(()) } else { Err(Halt::Stale) }
    }

    /// A question may edit the graph, and then its answer means nothing.
    #[inline]
    pub fn ask<T>(&mut self, question: impl FnOnce(&mut G) -> Answer<T>) -> Result<T, Halt> {
        let answer = question(self.graph);
        if !G::IS_TRUSTED {
            self.check_revision()?;
        }
        Ok(answer?)
    }

    #[inline]
    pub fn estimate(&mut self, node: i64) -> Result<f64, Halt> {
        let goal = self.quest.goal;
        let estimate = self.ask(|graph| graph.estimate(node, goal))?;
        if G::IS_TRUSTED {
            Ok(estimate)
        } else if !estimate.is_finite() {
            Err(GraphError::Estimate { node, estimate }.into())
        } else if node == goal && estimate != 0.0 {
            Err(GraphError::GoalEstimate { goal, estimate }.into())
        } else {
            Ok(estimate)
        }
    }

    /// Records and queues a way to `node`, if it is the cheapest so far.
    #[inline(always)]
    pub fn reach(
        &mut self,
        node: i64,
        record: Record<Step>,
        frontier: &mut Frontier<I>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(place) = frontier.records.improve(node, record) else { return Ok(()) };
        let (cost, estimate) = (record.cost, self.estimate(node)?);
        let cost_ahead = estimate * self.graph.estimate_scale();
        if !G::IS_TRUSTED && !(cost + cost_ahead).is_finite() {
            return Err(GraphError::Overflow { node }.into());
        }
        if self.quest.wants_nearest {
            let candidate = Nearest { estimate, cost, id: self.graph.id(node), node };
            if self.quest.nearest.is_none_or(|nearest| candidate < nearest) {
                self.quest.nearest = Some(candidate);
            }
        }
        frontier.enqueue(place, cost, cost_ahead);
        meter.note_items(frontier.items());
        Ok(())
    }

    #[inline]
    fn follow_edge(
        &mut self,
        cursor: &Cursor,
        frontier: &mut Frontier<I>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Cursor { node: from, index, .. } = *cursor;
        let to = self.ask(|graph| graph.neighbor(from, index))?;
        match frontier.records.get(to) {
            Some(known) if G::IS_TRUSTED && known.cost <= cursor.cost => return Ok(()),
            // A node that has a record has been found valid already.
            Some(_) => {}
            None if self.ask(|graph| graph.is_valid(to))? => {}
            None if G::IS_TRUSTED => return Ok(()),
            None => Err(GraphError::InvalidNeighbor { node: from, index, neighbor: to })?,
        }
        let cost = self.ask(|graph| graph.step_cost(from, to, index))?;
        if !G::IS_TRUSTED && !(0.0..f64::INFINITY).contains(&cost) {
            return Err(GraphError::Cost { from, to, cost }.into());
        }
        self.reach(
            to,
            Record { cost: cursor.cost + cost, trail: Step { from, cost } },
            frontier,
            meter,
        )
    }

    #[inline]
    fn count_edges(&mut self, node: i64) -> Result<i64, Halt> {
        match self.ask(|graph| graph.neighbor_count(node))? {
            count @ ..0 => Err(GraphError::NegativeCount { node, count }.into()),
            count => Ok(count),
        }
    }
}

impl<G: Graph, I: NodeIndex<Node = i64, Trail = Step>> Space for GraphSpace<'_, G, I> {
    type Index = I;
    type Cursor = Cursor;
    type Error = Halt;

    #[inline]
    fn is_goal(&self, node: i64) -> bool {
        node == self.quest.goal
    }

    #[inline]
    fn open(&mut self, node: i64, record: Record<Step>) -> Result<Cursor, Halt> {
        Ok(Cursor { node, cost: record.cost, index: 0, count: None })
    }

    #[inline]
    fn advance(
        &mut self,
        cursor: &mut Cursor,
        frontier: &mut Frontier<I>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Halt> {
        if cursor.count.is_none() {
            self.graph.observe(meter.counters());
            cursor.count = Some(self.count_edges(cursor.node)?);
        }
        while Some(cursor.index) < cursor.count {
            if !meter.has_budget() {
                return Ok(Poll::Pending);
            }
            meter.count_edge();
            self.graph.observe(meter.counters());
            self.follow_edge(cursor, frontier, meter)?;
            cursor.index += 1;
        }
        Ok(Poll::Ready(()))
    }
}
