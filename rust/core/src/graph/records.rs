//! What a search of a graph remembers of each node.

use rustc_hash::FxHashMap;

use crate::search::NodeIndex;

/// The last step of a way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub(super) from: i64,
    pub(super) cost: f64,
}

/// An index of nodes that may be any integers.
#[derive(Default)]
pub struct SparseIndex(FxHashMap<i64, u32>);

impl NodeIndex for SparseIndex {
    type Node = i64;
    type Trail = Step;

    fn number(&self, node: i64) -> u32 {
        self.0.get(&node).copied().unwrap_or(0)
    }

    fn number_mut(&mut self, node: i64) -> &mut u32 {
        self.0.entry(node).or_default()
    }
}
