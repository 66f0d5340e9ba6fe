//! What a search of a graph remembers of each node.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::search::{Record, Records};

/// The last step of a way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub(super) from: i64,
    pub(super) cost: f64,
}

/// Records for nodes with any numbers.
#[derive(Default)]
pub struct SparseRecords(FxHashMap<i64, Record<Step>>);

impl Records for SparseRecords {
    type Node = i64;
    type Trail = Step;

    fn get(&self, node: i64) -> Option<Record<Step>> {
        self.0.get(&node).copied()
    }

    fn improve(&mut self, node: i64, record: Record<Step>) -> bool {
        match self.0.entry(node) {
            Entry::Occupied(known) if known.get().cost <= record.cost => false,
            entry => {
                entry.insert_entry(record);
                true
            }
        }
    }

    fn count(&self) -> usize {
        self.0.len()
    }
}
