//! A search of a graph from beginning to end: check the ends, run the loop, rebuild the route.

use std::marker::PhantomData;
use std::mem;
use std::sync::Arc;
use std::task::{Poll, ready};

use super::space::{Cursor, GraphSpace, Halt, Quest};
use super::{Answer, Graph, GraphRoute, SparseIndex, Step};
use crate::search::{
    Budgeted, Counters, Frontier, Meter, NodeIndex, Options, Queue, Reason, Record, Records,
    Search, Status,
};

/// A search that is done one budget at a time. It does not hold its graph.
pub struct GraphSearch<I: NodeIndex = SparseIndex> {
    budget: Budgeted<Result<GraphRoute, Halt>>,
    quest: Quest,
    progress: Progress<I>,
}

struct Progress<I: NodeIndex> {
    start: i64,
    options: Arc<Options>,
    stage: Stage,
    search: Search<I, Cursor>,
    /// Each node of the route, last first, with the cost of the step into it.
    way_back: Vec<(i64, f64)>,
    route: GraphRoute,
}

#[derive(Clone, Copy)]
enum Stage {
    CheckingEnds,
    Searching,
    TracingBackFrom(i64),
    Writing,
    Done,
}

impl GraphSearch {
    /// A search of `graph` as it is now. Of the options, only the limits and `allow_partial` count.
    ///
    /// # Errors
    /// If the graph does not give its revision.
    pub fn new(graph: &mut impl Graph, from: i64, to: i64, options: &Arc<Options>) -> Answer<Self> {
        let (records, queue) = Default::default();
        Ok(Self::with_memory(records, queue, graph.revision()?, from, to, options))
    }
}

impl<I: NodeIndex<Node = i64, Trail = Step>> GraphSearch<I> {
    pub(crate) fn with_memory(
        records: Records<I>,
        queue: Queue,
        revision: u64,
        start: i64,
        goal: i64,
        options: &Arc<Options>,
    ) -> Self {
        // A partial route is cut from the one that would be found at any cost.
        let ceiling = if options.allow_partial { f64::INFINITY } else { options.cost_ceiling() };
        Self {
            budget: Budgeted::new(options.max_items),
            quest: Quest { revision, goal, wants_nearest: options.allow_partial, nearest: None },
            progress: Progress {
                start,
                options: Arc::clone(options),
                stage: Stage::CheckingEnds,
                search: Search::new(Frontier::new(records, queue, ceiling)),
                way_back: Vec::new(),
                route: GraphRoute::empty(Status::Found, Reason::None, revision),
            },
        }
    }

    /// Takes the memory of the records, after which the search must not go on.
    pub(crate) fn take_records(&mut self) -> Records<I> {
        mem::take(&mut self.progress.search.frontier.records)
    }

    /// Does 1 to `work` units of work, unless `work` is 0. After a route or an error, do not call it again.
    ///
    /// # Errors
    /// If `graph` breaks a rule.
    pub fn step(&mut self, graph: &mut impl Graph, work: u64) -> Answer<Poll<GraphRoute>> {
        let mut space = GraphSpace { graph, quest: &mut self.quest, index: PhantomData };
        let ending = match space.check_revision() {
            Ok(()) => self.budget.step(work, |meter| self.progress.advance(&mut space, meter)),
            Err(halt) => Poll::Ready(Some(Err(halt))),
        };
        let empty = |status| GraphRoute::empty(status, Reason::None, self.quest.revision);
        match ending {
            Poll::Pending => Ok(Poll::Pending),
            Poll::Ready(None) => Ok(Poll::Ready(empty(Status::LimitExceeded))),
            Poll::Ready(Some(Ok(route))) => Ok(Poll::Ready(route)),
            Poll::Ready(Some(Err(Halt::Stale))) => Ok(Poll::Ready(empty(Status::Stale))),
            Poll::Ready(Some(Err(Halt::Failed(error)))) => Err(error),
        }
    }

    /// What has been done so far.
    pub fn counters(&self) -> Counters {
        self.budget.counters()
    }

    /// The revision of the graph when the search began.
    pub fn revision(&self) -> u64 {
        self.quest.revision
    }
}

impl<I: NodeIndex<Node = i64, Trail = Step>> Progress<I> {
    fn advance<G: Graph>(
        &mut self,
        space: &mut GraphSpace<G, I>,
        meter: &mut Meter,
    ) -> Poll<Result<GraphRoute, Halt>> {
        loop {
            self.stage = match self.stage {
                Stage::CheckingEnds => {
                    ready!(meter.tick());
                    self.check_ends(space, meter)?
                }
                Stage::Searching => {
                    let goal = ready!(self.search.advance(space, meter)?);
                    self.choose_end(goal, space.quest)
                }
                Stage::TracingBackFrom(node) => {
                    ready!(meter.tick());
                    self.trace_back(node, meter)
                }
                Stage::Writing => {
                    ready!(meter.tick());
                    self.write_node(space.graph)
                }
                Stage::Done => {
                    let spent = GraphRoute::empty(Status::Failed, Reason::None, 0);
                    return Poll::Ready(Ok(mem::replace(&mut self.route, spent)));
                }
            };
        }
    }

    fn check_ends<G: Graph>(
        &mut self,
        space: &mut GraphSpace<G, I>,
        meter: &mut Meter,
    ) -> Result<Stage, Halt> {
        let (start, goal) = (self.start, space.quest.goal);
        if !space.ask(|graph| graph.is_valid(start))? {
            return Ok(self.give_up(Reason::StartBlocked));
        }
        if space.ask(|graph| graph.is_valid(goal))? {
            space.estimate(goal)?;
        } else if self.options.allow_partial {
            self.route.reason = Reason::GoalBlocked;
        } else {
            return Ok(self.give_up(Reason::GoalBlocked));
        }
        space.reach(start, Record::default(), &mut self.search.frontier, meter)?;
        Ok(Stage::Searching)
    }

    fn choose_end(&mut self, goal: Option<i64>, quest: &Quest) -> Stage {
        match (goal, quest.nearest) {
            (Some(goal), _) => Stage::TracingBackFrom(goal),
            (None, Some(nearest)) => {
                self.route.status = Status::Partial;
                if self.route.reason == Reason::None {
                    self.route.reason = Reason::Unreachable;
                }
                Stage::TracingBackFrom(nearest.node)
            }
            _ if self.search.frontier.has_hit_ceiling() => self.give_up(Reason::TooCostly),
            _ => self.give_up(Reason::Unreachable),
        }
    }

    fn give_up(&mut self, reason: Reason) -> Stage {
        (self.route.status, self.route.reason) = (Status::NoRoute, reason);
        Stage::Done
    }

    fn trace_back(&mut self, node: i64, meter: &mut Meter) -> Stage {
        let step = self.search.frontier.records.get(node).unwrap_or_default().trail;
        self.way_back.push((node, step.cost));
        meter.note_items(self.search.frontier.items() + self.way_back.len() as u64);
        if node == self.start { Stage::Writing } else { Stage::TracingBackFrom(step.from) }
    }

    /// Sums the steps afresh: after an overestimate, a record can be dearer than the way that it leads back along.
    fn write_node(&mut self, graph: &impl Graph) -> Stage {
        let Some((node, step_cost)) = self.way_back.pop() else { return Stage::Done };
        let cost = self.route.costs.last().unwrap_or(&0.0) + step_cost;
        if !self.options.affords(cost) {
            (self.route.status, self.route.reason) = (Status::Partial, Reason::TooCostly);
            return Stage::Done;
        }
        self.route.nodes.push(graph.id(node));
        self.route.costs.push(cost);
        self.route.positions.extend(graph.position(node));
        Stage::Writing
    }
}
