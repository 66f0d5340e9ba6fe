use std::sync::Arc;

use super::View;
use crate::grid::{Landmarks, Lanes, Spot};

/// Lifts a bound just over the rounding of prices, so that a way which ties with the best is not explored.
/// A route may be dearer than the cheapest by as much, which is far inside its millionth.
const TIE_BREAK: f64 = 1.0 + 1e-8;

/// What the landmarks say of the cost to one goal.
#[derive(Clone)]
pub(crate) struct Guide {
    landmarks: Arc<Landmarks>,
    /// The goal's bounds, for spots whose own lie above them and below them. A lane that must not
    /// count holds a value that none can pass.
    floor: Lanes,
    ceiling: Lanes,
    cost_per_unit: f64,
}

impl Guide {
    /// None unless the grid is prepared, and the options leave no move cheaper than it was.
    pub fn new(view: View, goal: Spot) -> Option<Self> {
        let landmarks = view.grid.landmarks.as_ref().filter(|_| view.rules.only_hinders)?;
        let (bounds, broken) = (landmarks.at(goal), landmarks.broken_lanes(view.grid));
        // Where each move costs the same both ways, a bound cannot rise by more than its price either.
        let is_two_way = view.grid.edges.is_empty() && view.grid.cost_range().is_even();
        (broken != Lanes::MAX).then(|| Self {
            landmarks: Arc::clone(landmarks),
            floor: bounds | broken,
            ceiling: if is_two_way { bounds & !broken } else { Lanes::ZERO },
            cost_per_unit: TIE_BREAK / landmarks.units_per_cost,
        })
    }

    /// No route from the open `spot` to the goal costs less.
    #[inline(always)]
    pub fn from(&self, spot: Spot) -> f64 {
        let bounds = self.landmarks.at(spot);
        let gaps = bounds.saturating_sub(self.floor) | self.ceiling.saturating_sub(bounds);
        f64::from(gaps.reduce_max()) * self.cost_per_unit
    }

    /// Whether a landmark proves that no route leads from one open spot to the other.
    pub fn is_cut_off(&self, view: View, from: Spot, goal: Spot) -> bool {
        let [from, goal] =
            [from, goal].map(|spot| self.landmarks.at(spot).simd_eq(Landmarks::NO_WAY));
        // Without edges, every way can be walked back.
        let proofs = if view.grid.edges.is_empty() { from ^ goal } else { from & !goal };
        proofs & !self.landmarks.broken_lanes(view.grid) != Lanes::ZERO
    }
}
