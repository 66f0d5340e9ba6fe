//! A directed graph of points in space.

mod error;
mod index;
mod network;
mod records;
mod search;
mod wiring;

use rustc_hash::FxHashMap;

use crate::graph::Position;
use crate::grid::MAX_COST;
pub use error::WaypointError;
use index::{Entry, Index};
pub use network::Network;
pub use search::WaypointSearch;
use wiring::Wiring;

/// Points with ids, and the edges between them. Routes depend on these alone, never on the order of edits.
#[derive(Clone, Default)]
pub struct Waypoints {
    wiring: Wiring,
    slots: FxHashMap<i64, u32>,
    /// The enabled points.
    index: Index,
}

impl Waypoints {
    /// Points with no edges, each as its id, its position and whether it is disabled.
    pub(crate) fn from_points(points: &[(i64, Position, bool)]) -> Result<Self, WaypointError> {
        let mut waypoints = Self::default();
        for &(id, position, is_disabled) in points {
            check_point(id, position)?;
            let slot = waypoints.put(id, position);
            waypoints.wiring.set_disabled(slot, is_disabled);
        }
        waypoints.index_afresh();
        Ok(waypoints)
    }

    /// All that a search reads. A clone of it is a cheap snapshot.
    pub fn network(&self) -> &Network {
        &self.wiring.network
    }

    /// A number that grows with each edit that changes something.
    pub fn revision(&self) -> u64 {
        self.network().revision
    }

    /// Becomes `other`. If that changes anything, it is at a revision that these waypoints have never had.
    pub fn replace(&mut self, mut other: Self) {
        if *self != other {
            other.wiring.network.revision = self.revision() + 1;
            *self = other;
        }
    }

    /// Adds a point, or moves it.
    ///
    /// # Errors
    /// If `id` is negative or `position` is not finite.
    pub fn add_point(&mut self, id: i64, position: Position) -> Result<(), WaypointError> {
        check_point(id, position)?;
        let before = self.entry(id);
        self.put(id, position);
        self.index.exchange(before, self.entry(id));
        Ok(())
    }

    /// Adds or moves many points.
    ///
    /// # Errors
    /// If the lists differ in length, or [`Self::add_point`] would refuse any point.
    pub fn add_points(&mut self, ids: &[i64], positions: &[Position]) -> Result<(), WaypointError> {
        if ids.len() != positions.len() {
            return Err(WaypointError::PositionCount {
                ids: ids.len(),
                positions: positions.len(),
            });
        }
        let mut points = ids.iter().copied().zip(positions.iter().copied());
        points.clone().try_for_each(|(id, position)| check_point(id, position))?;
        if ids.len() <= self.slots.len() {
            return points.try_for_each(|(id, position)| self.add_point(id, position));
        }
        for (id, position) in points {
            self.put(id, position);
        }
        self.index_afresh();
        Ok(())
    }

    /// Removes a point and its edges.
    ///
    /// # Errors
    /// If there is no such point.
    pub fn remove_point(&mut self, id: i64) -> Result<(), WaypointError> {
        let (slot, before) = (self.slot(id)?, self.entry(id));
        self.wiring.remove(slot);
        self.slots.remove(&id);
        self.index.exchange(before, self.entry(id));
        Ok(())
    }

    /// Closes a point to routes and to [`Self::closest_point`], or opens it again.
    ///
    /// # Errors
    /// If there is no such point.
    pub fn set_disabled(&mut self, id: i64, disabled: bool) -> Result<(), WaypointError> {
        let (slot, before) = (self.slot(id)?, self.entry(id));
        self.wiring.set_disabled(slot, disabled);
        self.index.exchange(before, self.entry(id));
        Ok(())
    }

    /// Adds an edge, or changes its cost. With no cost, it always costs the distance between its ends.
    ///
    /// # Errors
    /// If a point is missing, both are the same, or the cost is out of range.
    pub fn connect(
        &mut self,
        from: i64,
        to: i64,
        both_ways: bool,
        cost: Option<f64>,
    ) -> Result<(), WaypointError> {
        if let Some(cost) = cost.filter(|cost| !(0.0..=MAX_COST).contains(cost)) {
            return Err(WaypointError::Cost(cost));
        }
        for (from, to) in directions(self.ends(from, to)?, both_ways) {
            self.wiring.connect(from, to, cost);
        }
        Ok(())
    }

    /// Connects the first id to the second, the third to the fourth and so on, each at its distance.
    ///
    /// # Errors
    /// If an id has no partner, or [`Self::connect`] would refuse any pair.
    pub fn connect_pairs(&mut self, ids: &[i64], both_ways: bool) -> Result<(), WaypointError> {
        let (pairs, []) = ids.as_chunks() else { return Err(WaypointError::OddPairs(ids.len())) };
        let mut edges = Vec::with_capacity(ids.len());
        for &[from, to] in pairs {
            edges.extend(directions(self.ends(from, to)?, both_ways));
        }
        self.wiring.connect_all(edges);
        Ok(())
    }

    /// Removes an edge, if there is one.
    ///
    /// # Errors
    /// If a point is missing.
    pub fn disconnect(&mut self, from: i64, to: i64, both_ways: bool) -> Result<(), WaypointError> {
        for (from, to) in directions((self.slot(from)?, self.slot(to)?), both_ways) {
            self.wiring.disconnect(from, to);
        }
        Ok(())
    }

    /// The enabled point nearest to a finite `position`; of several, the one with the lowest id.
    pub fn closest_point(&self, position: Position) -> Option<i64> {
        self.index.closest(position)
    }

    /// The number of points.
    pub fn point_count(&self) -> usize {
        self.slots.len()
    }

    /// Whether there is a point `id`.
    pub fn has_point(&self, id: i64) -> bool {
        self.slots.contains_key(&id)
    }

    /// Every id, in ascending order.
    pub fn ids(&self) -> Vec<i64> {
        let mut ids: Vec<i64> = self.slots.keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    /// Where a point is.
    ///
    /// # Errors
    /// If there is no such point.
    pub fn position(&self, id: i64) -> Result<Position, WaypointError> {
        Ok(self.network().position(self.slot(id)?))
    }

    /// Whether a point is disabled.
    ///
    /// # Errors
    /// If there is no such point.
    pub fn is_disabled(&self, id: i64) -> Result<bool, WaypointError> {
        Ok(self.network().is_disabled(self.slot(id)?))
    }

    /// The ids to which a point's edges lead, in ascending order, each with the cost that it was given.
    ///
    /// # Errors
    /// If there is no such point.
    pub fn edges(
        &self,
        id: i64,
    ) -> Result<impl Iterator<Item = (i64, Option<f64>)>, WaypointError> {
        let edges = self.network().edges(self.slot(id)?).iter();
        Ok(edges.map(|edge| (self.network().id(edge.to), edge.cost)))
    }

    fn slot(&self, id: i64) -> Result<u32, WaypointError> {
        self.slots.get(&id).copied().ok_or(WaypointError::UnknownId(id))
    }

    fn ends(&self, from: i64, to: i64) -> Result<(u32, u32), WaypointError> {
        if from == to {
            return Err(WaypointError::EdgeToItself(from));
        }
        Ok((self.slot(from)?, self.slot(to)?))
    }

    /// Adds or moves a point, and gives its slot. The index is left to the caller.
    fn put(&mut self, id: i64, position: Position) -> u32 {
        let slot = *self.slots.entry(id).or_insert_with(|| self.wiring.add(id, position));
        self.wiring.move_to(slot, position);
        slot
    }

    /// What the index should hold for `id`.
    fn entry(&self, id: i64) -> Option<Entry> {
        let slot = *self.slots.get(&id).filter(|&&slot| !self.network().is_disabled(slot))?;
        Some(Entry { id, position: self.network().position(slot) })
    }

    fn index_afresh(&mut self) {
        self.index = Index::of(self.slots.keys().filter_map(|&id| self.entry(id)).collect());
    }
}

/// The same points and edges, whatever edits led to them.
impl PartialEq for Waypoints {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |&id: &i64| {
            let [ours, theirs] = [self, other].map(|side| side.edges(id).into_iter().flatten());
            self.position(id) == other.position(id)
                && self.is_disabled(id) == other.is_disabled(id)
                && ours.eq(theirs)
        };
        self.point_count() == other.point_count() && self.slots.keys().all(is_same)
    }
}

fn check_point(id: i64, position: Position) -> Result<(), WaypointError> {
    if id < 0 {
        Err(WaypointError::NegativeId(id))
    } else if position.iter().all(|coordinate| coordinate.is_finite()) {
        Ok(())
    } else {
        Err(WaypointError::Position { id, position })
    }
}

fn directions((from, to): (u32, u32), both_ways: bool) -> impl Iterator<Item = (u32, u32)> {
    [(from, to), (to, from)].into_iter().take(1 + usize::from(both_ways))
}
