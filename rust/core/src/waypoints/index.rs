//! Which point is closest to a position.

use rstar::{AABB, PointDistance, RTree, RTreeObject};

use crate::graph::Position;

/// How far an entry's box reaches to each side, as a part of its coordinate.
const THICKNESS: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub id: i64,
    pub position: Position,
}

impl RTreeObject for Entry {
    type Envelope = AABB<[f64; 3]>;

    /// The tree sorts a new point in by volumes. Were the boxes bare points, those of a flat map
    /// would all have none, and a query would read most of the tree.
    fn envelope(&self) -> Self::Envelope {
        let corner = |side: f64| {
            self.position.map(f64::from).map(|at| at + side * THICKNESS * (at.abs() + 1.0))
        };
        AABB::from_corners(corner(-1.0), corner(1.0))
    }
}

impl PointDistance for Entry {
    fn distance_2(&self, from: &[f64; 3]) -> f64 {
        self.position.map(f64::from).distance_2(from)
    }
}

#[derive(Clone, Default)]
pub(super) struct Index(RTree<Entry>);

impl Index {
    pub fn of(entries: Vec<Entry>) -> Self {
        Self(RTree::bulk_load(entries))
    }

    pub fn exchange(&mut self, old: Option<Entry>, new: Option<Entry>) {
        if old == new {
            return;
        }
        if let Some(old) = old {
            self.0.remove(&old);
        }
        if let Some(new) = new {
            self.0.insert(new);
        }
    }

    /// The lowest id among the entries that are nearest to `position`.
    pub fn closest(&self, position: Position) -> Option<i64> {
        let mut by_distance = self.0.nearest_neighbor_iter_with_distance_2(position.map(f64::from));
        let (first, least) = by_distance.next()?;
        let ties = by_distance.take_while(|&(_, distance)| distance == least);
        Some(ties.fold(first.id, |id, (tie, _)| id.min(tie.id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_boxes_of_a_flat_map_hardly_overlap() {
        let mut index = Index::default();
        for id in 0..2000 {
            let position = [(id * 389 % 997) as f32, 0.0, (id * 613 % 991) as f32];
            index.exchange(None, Some(Entry { id, position }));
        }
        let ground = |bounds: AABB<[f64; 3]>| {
            let ([left, _, top], [right, _, bottom]) = (bounds.lower(), bounds.upper());
            (right - left) * (bottom - top)
        };
        let root = index.0.root();
        let parts: f64 = root.children().iter().map(|child| ground(child.envelope())).sum();
        assert!(parts < 1.5 * ground(root.envelope()), "they cover {parts}");
    }
}
