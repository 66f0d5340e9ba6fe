//! Edits to a [`Network`], and the books that they need but a search does not.

use std::collections::BTreeMap;

use super::network::{Edge, Network, PAGE};
use crate::graph::Position;

/// Each point has a small number, its slot, for as long as it exists. Its edges are kept in the order of
/// their targets' ids, so that slots never show in a route.
#[derive(Clone, Default)]
pub(super) struct Wiring {
    pub network: Network,
    free_slots: Vec<u32>,
    /// For each slot, those that have an edge to it.
    sources: Vec<Vec<u32>>,
    /// How many edges have each cost per length. The bits of such floats sort as the floats do.
    rates: BTreeMap<u64, usize>,
    /// Over the edges that are not free: their number, and the sum of their costs' bits, which is exact.
    priced_edges: i128,
    cost_bits: i128,
}

impl Wiring {
    /// About the geometric mean of the edges' costs, since a float's bits grow as its logarithm does.
    pub fn typical_cost(&self) -> f64 {
        self.cost_bits
            .checked_div(self.priced_edges)
            .map_or(1.0, |bits| f64::from_bits(bits as u64))
    }

    pub fn add(&mut self, id: i64, position: Position) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            let first = self.network.capacity() as u32;
            self.network.add_page();
            self.sources.resize(self.network.capacity(), Vec::new());
            self.free_slots.extend((first + 1..first + PAGE as u32).rev());
            first
        });
        self.network.set_point(slot, id, position, false);
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        let edges = self.edges_at(slot);
        // Emptied first and taken from the back, so that a hub's lists are not shifted for each edge.
        self.sources[slot as usize].clear();
        for (from, edge) in edges.into_iter().rev() {
            self.disconnect(from, edge.to);
        }
        self.free_slots.push(slot);
        self.network.revision += 1;
    }

    pub fn move_to(&mut self, slot: u32, position: Position) {
        if self.network.position(slot) == position {
            return;
        }
        let (id, disabled) = (self.network.id(slot), self.network.is_disabled(slot));
        let edges = self.edges_at(slot);
        for &(from, edge) in &edges {
            self.tally(from, edge, -1);
        }
        self.network.set_point(slot, id, position, disabled);
        for (from, edge) in edges {
            self.tally(from, edge, 1);
        }
    }

    pub fn set_disabled(&mut self, slot: u32, disabled: bool) {
        let network = &mut self.network;
        if network.is_disabled(slot) != disabled {
            network.set_point(slot, network.id(slot), network.position(slot), disabled);
        }
    }

    pub fn connect(&mut self, from: u32, to: u32, cost: Option<f64>) {
        // `abs` turns -0 into 0, whose bits sort first.
        let edge = Edge { to, cost: cost.map(f64::abs) };
        let old = match self.find(from, to) {
            Ok((_, old)) if old == edge => return,
            Ok((index, old)) => {
                self.tally(from, old, -1);
                index..index + 1
            }
            Err(index) => {
                self.sources[to as usize].push(from);
                index..index
            }
        };
        self.network.splice_edges(from, old, Some(edge));
        self.tally(from, edge, 1);
    }

    /// Connects each pair at its distance.
    pub fn connect_all(&mut self, mut pairs: Vec<(u32, u32)>) {
        // In this order each edge goes at the end of its page.
        pairs.sort_unstable_by_key(|&(from, _)| from);
        for group in pairs.chunk_by_mut(|a, b| a.0 == b.0) {
            group.sort_unstable_by_key(|&(_, to)| self.network.id(to));
            for &mut (from, to) in group {
                self.connect(from, to, None);
            }
        }
    }

    pub fn disconnect(&mut self, from: u32, to: u32) {
        if let Ok((index, edge)) = self.find(from, to) {
            self.network.splice_edges(from, index..index + 1, None);
            self.sources[to as usize].retain(|&source| source != from);
            self.tally(from, edge, -1);
        }
    }

    /// The edges that leave or enter `slot`, each with its source.
    fn edges_at(&self, slot: u32) -> Vec<(u32, Edge)> {
        let sources = self.sources[slot as usize].iter();
        let entering = sources.filter_map(|&from| Some((from, self.find(from, slot).ok()?.1)));
        self.network.edges(slot).iter().map(|edge| (slot, edge)).chain(entering).collect()
    }

    /// An edge with its index, or the index that it would have.
    fn find(&self, from: u32, to: u32) -> Result<(usize, Edge), usize> {
        let (edges, id) = (self.network.edges(from), |slot| self.network.id(slot));
        let index = edges.targets.binary_search_by_key(&id(to), |&target| id(target))?;
        Ok((index, edges.get(index)))
    }

    /// Enters an edge in the books, or with a `change` of -1 strikes it out.
    fn tally(&mut self, from: u32, edge: Edge, change: i8) {
        let length = self.network.distance(from, edge.to);
        let cost = edge.cost.unwrap_or(length);
        self.priced_edges += i128::from(change) * i128::from(cost > 0.0);
        self.cost_bits += i128::from(change) * i128::from(cost.to_bits());
        if length > 0.0 {
            let rate = (cost / length).to_bits();
            let count = self.rates.entry(rate).or_default();
            *count = count.strict_add_signed(change.into());
            if *count == 0 {
                self.rates.remove(&rate);
            }
            self.network.lowest_rate = f64::from_bits(*self.rates.keys().next().unwrap_or(&0));
        }
    }
}
