use super::scan::SWEEP_ROWS;
use crate::geometry::{Axis, Rect};
use crate::grid::{DiagonalMode, Spot};
use crate::search::Meter;
use crate::view::{Estimate, Guide, Pricing, View};

/// All that jumps need to know about their goal.
pub(crate) struct Aim {
    pub goal: Spot,
    estimate: Estimate,
    guide: Option<Guide>,
    /// The nodes from which a jump or a sweep may end on the goal, along its row or along its column.
    approaches: [Rect; 2],
}

impl Aim {
    pub fn new(view: View, goal: Spot) -> Self {
        let estimate = Estimate::new(view, goal, Pricing::nudged(view.grid));
        Self { goal, estimate, guide: None, approaches: Default::default() }
    }

    /// Gets ready for a search.
    pub fn look_around(&mut self, view: View, meter: &mut Meter) {
        self.guide = Guide::new(view, self.goal);
        let [row, column] = [Axis::X, Axis::Y].map(|axis| view.clear_run(self.goal, axis));
        meter.spend((row.len() + column.len()) as u64 / 64 + 2);
        // A sweep ends at the next multiple of `SWEEP_ROWS`, and a diagonal one moves as far sideways.
        let (x, y) = (self.goal.x(), self.goal.y());
        let top = (y - 1) / SWEEP_ROWS * SWEEP_ROWS;
        let rows = (y / SWEEP_ROWS + 1) * SWEEP_ROWS - top + 1;
        let along_row = |side| Rect::new(row.start - side, top, row.len() as i32 + 2 * side, rows);
        self.approaches = if view.grid.diagonal_mode() == DiagonalMode::Never {
            [along_row(0), Rect::default()]
        } else {
            let along_column = Rect::new(x, column.start, 1, column.len() as i32).grown(SWEEP_ROWS);
            [along_row(SWEEP_ROWS), along_column]
        };
    }

    /// No route from the open `spot` to the goal costs less.
    #[inline(always)]
    pub fn estimate(&self, spot: Spot) -> f64 {
        let across = self.estimate.from(spot);
        match self.guide.as_ref().map(|guide| guide.from(spot)) {
            Some(guided) if guided > across => guided,
            _ => across,
        }
    }

    /// Whether the goal is known to be out of reach from the open `spot`.
    pub fn is_cut_off(&self, view: View, spot: Spot) -> bool {
        self.guide.as_ref().is_some_and(|guide| guide.is_cut_off(view, spot, self.goal))
    }

    /// False if no jump or sweep from `spot` can meet the goal.
    #[inline]
    pub(super) fn may_be_met_from(&self, spot: Spot) -> bool {
        spot.is_in(self.approaches[0]) || spot.is_in(self.approaches[1])
    }
}
