use super::Via;
use super::scan::{Leap, SWEEP_ROWS, Survey};
use crate::geometry::{Axis, Direction};
use crate::grid::{Bounds, DiagonalMode, Spot};
use crate::search::Meter;
use crate::view::{Estimate, Guide, Prices, Pricing, View};

/// All that jumps need to know about their goal.
pub(crate) struct Aim {
    pub goal: Spot,
    estimate: Estimate,
    guide: Option<Guide>,
    is_orthogonal: bool,
    prices: Prices,
    /// The cells of the goal's row, and of its column, with only even ground between them and the goal.
    cross: [Bounds; 2],
    /// The nodes from which a sweep may come to each of those.
    approaches: [Bounds; 2],
}

impl Aim {
    pub fn new(view: View, goal: Spot) -> Self {
        Self {
            goal,
            estimate: Estimate::new(view, goal, Pricing::nudged(view.grid)),
            guide: None,
            is_orthogonal: view.grid.diagonal_mode() == DiagonalMode::Never,
            prices: Prices::default(),
            cross: Default::default(),
            approaches: Default::default(),
        }
    }

    /// Gets ready for a search.
    pub fn look_around(&mut self, view: View, meter: &mut Meter) {
        self.guide = Guide::new(view, self.goal);
        self.prices = Pricing::nudged(view.grid).of(view.cost(self.goal));
        let axes: &[_] = if self.is_orthogonal { &[Axis::X] } else { &[Axis::X, Axis::Y] };
        for &axis in axes {
            let (line, positions) = (self.goal.along(axis).0, view.even_reach(self.goal, axis));
            meter.spend(positions.len() as u64 / 64 + 1);
            let [first, last] =
                [positions.start, positions.end - 1].map(|end| Spot::on(axis, line, end));
            let sideways = if self.is_orthogonal { 0 } else { SWEEP_ROWS };
            // A sweep ends at the next multiple of `SWEEP_ROWS`.
            let top = (first.y() - 1).max(0) / SWEEP_ROWS * SWEEP_ROWS;
            let bottom = (last.y() / SWEEP_ROWS + 1) * SWEEP_ROWS;
            self.cross[axis as usize] = Bounds { first, last };
            self.approaches[axis as usize] = Bounds {
                first: Spot::new((first.x() - sideways).max(0), top),
                last: Spot::new(last.x() + sideways, bottom),
            };
        }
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

    /// The leap to the goal, if one of the jumps that `survey` tells of heads for it over even ground.
    #[inline(always)]
    pub(super) fn leap_to_goal(&self, node: Spot, survey: &Survey) -> Option<Leap> {
        if !(self.approaches[0].holds(node) | self.approaches[1].holds(node)) {
            return None;
        }
        let (dx, dy) = node.offset_to(self.goal);
        let (swept, sweep) = if self.is_orthogonal {
            (dy.abs(), (0, dy.signum()))
        } else {
            (dx.abs().min(dy.abs()), (dx.signum(), dy.signum()))
        };
        let turn = node.shifted(sweep.0 * swept, sweep.1 * swept);
        if !(self.cross[0].holds(turn) | self.cross[1].holds(turn)) {
            return None;
        }
        let (dx, dy) = turn.offset_to(self.goal);
        let (sweep, jump) = (
            Direction::from_offset(sweep.0, sweep.1),
            Direction::from_offset(dx.signum(), dy.signum()),
        );
        let (first, last) = (if swept > 0 { sweep } else { jump }?, jump.or(sweep)?);
        (i32::from(survey.reach[first as usize]) >= swept.max(1)).then(|| Leap {
            price: f64::from(swept) * self.prices.toward(first)
                + f64::from((dx + dy).abs()) * self.prices.straight,
            spot: self.goal,
            via: Via::of(last),
        })
    }
}
