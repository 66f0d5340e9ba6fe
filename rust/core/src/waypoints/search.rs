//! Waypoints as a [`Graph`] whose nodes are slots.

use std::cell::Cell;
use std::sync::Arc;
use std::task::Poll;

use super::network::{Edges, distance};
use super::{Network, Waypoints};
use crate::graph::{Answer, Graph, GraphRoute, GraphSearch, Position, Step};
use crate::search::{Counters, Options, Queue, Record, Records};

/// The node for an id that no point has.
const MISSING: i64 = -1;
/// Coarser buckets keep a search longer in one place in memory, but reopen more points.
const BUCKETS_PER_EDGE: f64 = 8.0;

/// A search of waypoints that is done one budget at a time. It does not hold them.
pub struct WaypointSearch {
    search: GraphSearch<SlotRecords>,
    goal: [f64; 3],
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
        let records = SlotRecords::new(network.capacity());
        let goal = if to == MISSING { [0.0; 3] } else { network.place(to as u32) };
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
                position: self.network.place(node as u32),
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
            .unwrap_or_else(|| distance(from.position, network.place(to as u32))))
    }

    #[inline]
    fn estimate(&mut self, node: i64, _goal: i64) -> Answer<f64> {
        // The node is about to be queued, so its edges will be wanted soon.
        self.network.prefetch_edges(node as u32);
        Ok(distance(self.network.place(node as u32), self.goal))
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

struct SlotRecords(SlotSet);

impl SlotRecords {
    fn new(capacity: usize) -> Self {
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
