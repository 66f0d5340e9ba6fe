//! Points and edges by slot, with the least that a unit of distance costs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::points::{Edge, Point, Points};
use crate::graph::Position;

/// The part of [`Waypoints`](super::Waypoints) that a search reads. A clone is a cheap snapshot.
#[derive(Clone, Default)]
pub struct Network {
    points: Points,
    revision: u64,
    /// How many edges have each cost per distance. The bits of such floats sort as the floats do.
    rates: Arc<BTreeMap<u64, usize>>,
}

impl Network {
    /// A number that grows with each edit that changes something.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(super) fn point(&self, slot: u32) -> &Point {
        &self.points[slot]
    }

    pub(super) fn capacity(&self) -> usize {
        self.points.capacity()
    }

    #[inline]
    pub(super) fn distance(&self, from: u32, to: u32) -> f64 {
        let (from, to) = (self.points[from].position, self.points[to].position);
        let square = |axis: usize| {
            let span = f64::from(from[axis]) - f64::from(to[axis]);
            span * span
        };
        (square(0) + square(1) + square(2)).sqrt()
    }

    /// No way costs less than its length times this.
    pub(super) fn lowest_rate(&self) -> f64 {
        self.rates.first_key_value().map_or(0.0, |(&bits, _)| f64::from_bits(bits))
    }

    pub(super) fn add(&mut self, id: i64, position: Position) -> u32 {
        self.revision += 1;
        self.points.insert(Point { id, position, ..Point::default() })
    }

    pub(super) fn remove(&mut self, slot: u32) {
        self.detach(slot);
        self.points.remove(slot);
        self.revision += 1;
    }

    pub(super) fn move_to(&mut self, slot: u32, position: Position) {
        if self.points[slot].position == position {
            return;
        }
        let edges = self.edges_at(slot);
        for &(from, edge) in &edges {
            self.uncount(from, edge);
        }
        self.points[slot].position = position;
        for (from, edge) in edges {
            let index = self.find(from, edge.to).unwrap_or_default();
            let edge = self.edge(from, edge.to, edge.given_cost());
            self.points[from].edges[index] = edge;
            self.count(from, edge);
        }
        self.revision += 1;
    }

    pub(super) fn set_disabled(&mut self, slot: u32, disabled: bool) {
        if self.points[slot].is_disabled != disabled {
            self.points[slot].is_disabled = disabled;
            self.revision += 1;
        }
    }

    pub(super) fn connect(&mut self, from: u32, to: u32, cost: Option<f64>) {
        let edge = self.edge(from, to, cost);
        match self.find(from, to) {
            Ok(index) if self.points[from].edges[index] == edge => return,
            Ok(index) => {
                let old = std::mem::replace(&mut self.points[from].edges[index], edge);
                self.uncount(from, old);
            }
            Err(index) => {
                self.points[from].edges.insert(index, edge);
                self.points[to].sources.push(from);
            }
        }
        self.count(from, edge);
        self.revision += 1;
    }

    /// Connects each pair at its distance.
    pub(super) fn connect_all(&mut self, mut pairs: Vec<(u32, u32)>) {
        // In this order edges are appended, and neighbouring slots' lists lie together in memory.
        pairs.sort_unstable_by_key(|&(from, _)| from);
        for group in pairs.chunk_by_mut(|a, b| a.0 == b.0) {
            group.sort_unstable_by_key(|&(_, to)| self.points[to].id);
            self.points[group[0].0].edges.reserve(group.len());
            for &mut (from, to) in group {
                self.connect(from, to, None);
            }
        }
    }

    pub(super) fn disconnect(&mut self, from: u32, to: u32) {
        if let Ok(index) = self.find(from, to) {
            let edge = self.points[from].edges.remove(index);
            self.points[to].sources.retain(|&source| source != from);
            self.uncount(from, edge);
            self.revision += 1;
        }
    }

    fn detach(&mut self, slot: u32) {
        let edges = self.edges_at(slot);
        // Emptied first and taken from the back, so that a hub is not shifted along for each of its edges.
        self.points[slot].sources.clear();
        for (from, edge) in edges.into_iter().rev() {
            self.disconnect(from, edge.to);
        }
    }

    /// The edges that leave or enter `slot`, each with its source.
    fn edges_at(&self, slot: u32) -> Vec<(u32, Edge)> {
        let point = &self.points[slot];
        let entering = point
            .sources
            .iter()
            .filter_map(|&from| Some((from, self.points[from].edges[self.find(from, slot).ok()?])));
        point.edges.iter().map(|&edge| (slot, edge)).chain(entering).collect()
    }

    fn find(&self, from: u32, to: u32) -> Result<usize, usize> {
        let id = self.points[to].id;
        self.points[from].edges.binary_search_by_key(&id, |edge| self.points[edge.to].id)
    }

    fn edge(&self, from: u32, to: u32, cost: Option<f64>) -> Edge {
        // `abs` turns -0 into 0, whose bits sort first.
        let price = cost.map_or_else(|| self.distance(from, to), f64::abs);
        Edge { to, cost: price, is_measured: cost.is_none() }
    }

    /// An edge of no length has no rate.
    fn rate(&self, from: u32, edge: Edge) -> Option<u64> {
        let length = self.distance(from, edge.to);
        (length > 0.0).then(|| (edge.cost / length).to_bits())
    }

    fn count(&mut self, from: u32, edge: Edge) {
        if let Some(rate) = self.rate(from, edge) {
            *Arc::make_mut(&mut self.rates).entry(rate).or_default() += 1;
        }
    }

    fn uncount(&mut self, from: u32, edge: Edge) {
        let Some(rate) = self.rate(from, edge) else { return };
        let rates = Arc::make_mut(&mut self.rates);
        if let Some(count @ 2..) = rates.remove(&rate) {
            rates.insert(rate, count - 1);
        }
    }
}
