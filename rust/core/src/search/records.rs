//! The cheapest known way to each node, packed in the order reached so that a search stays in warm memory.

use wide::{f64x8, u32x8};

/// The cheapest known way to a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record<Trail> {
    /// The cost so far.
    pub cost: f64,
    /// Where the way came from.
    pub trail: Trail,
}

/// A number for each node, which is 0 at first.
pub trait NodeIndex: Default {
    /// What names a node.
    type Node: Copy;
    /// What it takes to follow a way back.
    type Trail: Copy;

    /// The number of `node`.
    fn number(&self, node: Self::Node) -> u32;

    /// The same, to be changed.
    fn number_mut(&mut self, node: Self::Node) -> &mut u32;
}

/// Which of the records is a node's.
#[derive(Clone, Copy, Default)]
pub struct Place(u32);

/// A record for each node that a search has reached.
pub struct Records<I: NodeIndex> {
    pub(crate) index: I,
    /// The number of the first record. Numbers run on from one search to the next, so the index is
    /// not cleared.
    first_number: u32,
    kept: Vec<Record<I::Trail>>,
    /// Whose each record is.
    pub(crate) nodes: Vec<I::Node>,
}

impl<I: NodeIndex> Default for Records<I> {
    fn default() -> Self {
        Self { index: I::default(), first_number: 1, kept: Vec::new(), nodes: Vec::new() }
    }
}

impl<I: NodeIndex> Records<I> {
    /// Forgets all records but keeps their memory. The index may be a new one afterward.
    pub(crate) fn restart(&mut self) {
        self.first_number += self.kept.len() as u32;
        if self.first_number > u32::MAX / 4 {
            (self.index, self.first_number) = (I::default(), 1);
        }
        self.kept.clear();
        self.nodes.clear();
    }

    /// The record of `node`, if it has been reached.
    #[inline]
    pub fn get(&self, node: I::Node) -> Option<Record<I::Trail>> {
        self.kept.get(self.index.number(node).wrapping_sub(self.first_number) as usize).copied()
    }

    /// For each of 8 nodes, by its number, whether a way that has one of `costs` would improve on its record:
    /// a bit each. It takes no branch, since which they are is hard to foretell.
    #[inline(always)]
    pub(crate) fn would_improve(&self, numbers: [u32; 8], costs: [f64; 8]) -> u8 {
        let Some(last) = self.kept.len().checked_sub(1) else { return u8::MAX };
        let places = u32x8::from_array(numbers) - u32x8::splat(self.first_number);
        // Only a number that is void lies below the first.
        let are_new = places.to_bitmask() as u8;
        let known = places.to_array().map(
            #[inline(always)]
            |place| self.kept[last.min(place as usize)].cost,
        );
        are_new | f64x8::from_array(costs).simd_lt(f64x8::from_array(known)).to_bitmask() as u8
    }

    #[inline(always)]
    pub(super) fn at(&self, place: Place) -> (I::Node, Record<I::Trail>) {
        (self.nodes[place.0 as usize], self.kept[place.0 as usize])
    }

    /// Keeps `record` if it is the first for `node` or strictly cheaper, and says where.
    #[inline(always)]
    pub fn improve(&mut self, node: I::Node, record: Record<I::Trail>) -> Option<Place> {
        let (number, count) = (self.index.number_mut(node), self.kept.len() as u32);
        let place = number.wrapping_sub(self.first_number);
        if let Some(known) = self.kept.get_mut(place as usize) {
            return (record.cost < known.cost).then(|| {
                *known = record;
                Place(place)
            });
        }
        *number = self.first_number + count;
        self.kept.push(record);
        self.nodes.push(node);
        Some(Place(count))
    }

    /// The number of nodes reached.
    #[inline]
    pub fn count(&self) -> usize {
        self.kept.len()
    }
}
