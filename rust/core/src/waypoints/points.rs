//! Points in copy-on-write pages, so that an edit after a snapshot copies one page and not the graph.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::graph::Position;

const PAGE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub to: u32,
    pub cost: f64,
    /// Whether the cost follows the distance between the ends.
    pub is_measured: bool,
}

impl Edge {
    pub fn given_cost(self) -> Option<f64> {
        (!self.is_measured).then_some(self.cost)
    }
}

#[derive(Clone, Default)]
pub(super) struct Point {
    pub id: i64,
    pub position: Position,
    pub is_disabled: bool,
    /// In the order of their targets' ids.
    pub edges: Vec<Edge>,
    /// The slots that have an edge to this one.
    pub sources: Vec<u32>,
}

/// Each point has a small number, its slot, for as long as it exists.
#[derive(Clone, Default)]
pub(super) struct Points {
    pages: Vec<Arc<[Point; PAGE]>>,
    free: Arc<Vec<u32>>,
}

impl Points {
    /// A number above every slot.
    pub fn capacity(&self) -> usize {
        self.pages.len() * PAGE
    }

    pub fn insert(&mut self, point: Point) -> u32 {
        let first_new = self.capacity() as u32;
        let free = Arc::make_mut(&mut self.free);
        let slot = free.pop().unwrap_or_else(|| {
            self.pages.push(Arc::new(std::array::from_fn(|_| Point::default())));
            free.extend((first_new + 1..first_new + PAGE as u32).rev());
            first_new
        });
        self[slot] = point;
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self[slot] = Point::default();
        Arc::make_mut(&mut self.free).push(slot);
    }
}

impl Index<u32> for Points {
    type Output = Point;

    #[inline]
    fn index(&self, slot: u32) -> &Point {
        &self.pages[slot as usize / PAGE][slot as usize % PAGE]
    }
}

impl IndexMut<u32> for Points {
    fn index_mut(&mut self, slot: u32) -> &mut Point {
        &mut Arc::make_mut(&mut self.pages[slot as usize / PAGE])[slot as usize % PAGE]
    }
}
