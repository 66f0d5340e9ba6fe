//! The edit that keeps none of the points.

use super::Waypoints;

impl Waypoints {
    /// Becomes `other`, at a revision that these waypoints have never had.
    pub fn replace(&mut self, mut other: Self) {
        other.wiring.network.revision = self.revision() + 1;
        *self = other;
    }
}
