//! Waypoints as a [`Graph`] whose nodes are slots.

use std::sync::Arc;
use std::task::Poll;

use super::network::{Edges, distance};
use super::records::{SlotIndex, keep_spare, take_spare};
use super::{Network, Waypoints};
use crate::graph::{Answer, Graph, GraphRoute, GraphSearch, Position};
use crate::search::{Counters, Options, Queue};

/// The node for an id that no point has.
const MISSING: i64 = -1;
/// Coarser buckets keep a search longer in one place in memory, but reopen more points.
const BUCKETS_PER_EDGE: f64 = 8.0;

impl Waypoints {
    /// A [`WaypointSearch`], run to its end.
    pub fn find_route(&self, from: i64, to: i64, options: &Arc<Options>) -> GraphRoute {
        let mut search = WaypointSearch::new(self, from, to, options);
        loop {
            if let Poll::Ready(route) = search.step(self.network(), u64::MAX) {
                return route;
            }
        }
    }
}

/// A search of waypoints that is done one budget at a time. It does not hold them.
pub struct WaypointSearch {
    search: GraphSearch<SlotIndex>,
    goal: [f64; 3],
}

impl Drop for WaypointSearch {
    fn drop(&mut self) {
        keep_spare(self.search.take_records());
    }
}

impl WaypointSearch {
    /// A search of `waypoints` as they are now. A missing point counts as blocked.
    pub fn new(waypoints: &Waypoints, from: i64, to: i64, options: &Arc<Options>) -> Self {
        let [from, to] = [from, to].map(|id| waypoints.slot(id).map_or(MISSING, i64::from));
        // Nothing is near a point that is nowhere.
        let options = if to == MISSING { &Arc::new(Options::default()) } else { options };
        let network = waypoints.network();
        let mut queue = Queue::default();
        if from != MISSING && to != MISSING {
            let first_total = network.distance(from as u32, to as u32) * network.lowest_rate;
            queue.restart(first_total, waypoints.wiring.typical_cost() / BUCKETS_PER_EDGE);
        }
        let records = take_spare(network.capacity());
        let goal = if to == MISSING { [0.0; 3] } else { network.wide_position(to as u32) };
        Self {
            search: GraphSearch::with_memory(records, queue, network.revision, from, to, options),
            goal,
        }
    }

    /// Does 1 to `work` units of work, unless `work` is 0. After a route, do not call it again.
    #[expect(clippy::missing_panics_doc, reason = "every edit keeps the rules of a graph")]
    pub fn step(&mut self, network: &Network, work: u64) -> Poll<GraphRoute> {
        let mut slots = Slots {
            network,
            goal: self.goal,
            open: OpenPoint { node: MISSING, position: [0.0; 3], edges: Edges::default() },
        };
        self.search.step(&mut slots, work).expect("waypoints give valid answers")
    }

    /// What has been done so far.
    pub fn counters(&self) -> Counters {
        self.search.counters()
    }

    /// The revision of the waypoints when the search began.
    pub fn revision(&self) -> u64 {
        self.search.revision()
    }
}

struct Slots<'a> {
    network: &'a Network,
    goal: [f64; 3],
    /// The node whose edges were asked about last.
    open: OpenPoint<'a>,
}

struct OpenPoint<'a> {
    node: i64,
    position: [f64; 3],
    edges: Edges<'a>,
}

impl<'a> Slots<'a> {
    #[inline]
    fn open(&mut self, node: i64) -> &OpenPoint<'a> {
        if node != self.open.node {
            self.open = OpenPoint {
                node,
                position: self.network.wide_position(node as u32),
                edges: self.network.edges(node as u32),
            };
        }
        &self.open
    }
}

impl Graph for Slots<'_> {
    const IS_TRUSTED: bool = true;

    #[inline]
    fn revision(&mut self) -> Answer<u64> {
        Ok(self.network.revision)
    }

    #[inline]
    fn is_valid(&mut self, node: i64) -> Answer<bool> {
        Ok(node != MISSING && !self.network.is_disabled(node as u32))
    }

    #[inline]
    fn neighbor_count(&mut self, node: i64) -> Answer<i64> {
        Ok(self.open(node).edges.targets.len() as i64)
    }

    #[inline]
    fn neighbor(&mut self, node: i64, index: i64) -> Answer<i64> {
        Ok(self.open(node).edges.targets[index as usize].into())
    }

    #[inline]
    fn step_cost(&mut self, from: i64, to: i64, index: i64) -> Answer<f64> {
        let (network, from) = (self.network, self.open(from));
        Ok(from
            .edges
            .get(index as usize)
            .cost
            .unwrap_or_else(|| distance(from.position, network.wide_position(to as u32))))
    }

    #[inline]
    fn estimate(&mut self, node: i64, _goal: i64) -> Answer<f64> {
        // The node is about to be queued, so its edges will be wanted soon.
        self.network.prefetch_edges(node as u32);
        Ok(distance(self.network.wide_position(node as u32), self.goal))
    }

    #[inline]
    fn estimate_scale(&self) -> f64 {
        self.network.lowest_rate
    }

    fn id(&self, node: i64) -> i64 {
        self.network.id(node as u32)
    }

    fn position(&self, node: i64) -> Option<Position> {
        Some(self.network.position(node as u32))
    }
}
