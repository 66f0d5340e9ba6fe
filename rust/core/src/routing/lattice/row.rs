//! What words do not tell about a row of a lattice: its rough cells, one by one.

use super::{BAND, Place, Reach, Stretch};
use crate::geometry::Direction;
use crate::grid::{Spot, bit_positions, window};
use crate::search::Meter;
use crate::view::{Pricing, View};

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub view: View<'a>,
    pub stretch: Stretch,
    pub first: Spot,
}

/// For an uneven stretch, the cost from the origin to the last cell filled in each row and each column.
#[derive(Default)]
pub(super) struct Sums {
    rows: Vec<f64>,
    columns: Vec<f64>,
}

impl Sums {
    pub fn restart(&mut self, rows: usize, columns: usize) {
        for (sums, count) in [(&mut self.rows, rows), (&mut self.columns, columns)] {
            sums.clear();
            sums.resize(count, f64::INFINITY);
        }
    }
}

impl Row<'_> {
    /// Corrects the steps that walls allow into `cells`, of which those across need a reached cell `above`.
    pub fn legal_steps(self, mut can: Reach, cells: u64, above: u64, meter: &mut Meter) -> Reach {
        let Stretch { along, across, .. } = self.stretch;
        for column in bit_positions(0, self.rough_cells() & cells) {
            meter.spend(1);
            let (spot, bit) = (self.first.steps(along, column), 1 << column);
            let is_legal = |step| self.stretch.can_step_to(self.view, spot, step);
            can.along = can.along & !bit | u64::from(is_legal(along)) << column;
            can.across =
                can.across & !bit | u64::from(above & bit != 0 && is_legal(across)) << column;
        }
        can
    }

    /// The steps that keep to cells of one `cost`. A route does not pay for its first cell, so the
    /// `ends` may differ.
    #[inline(always)]
    pub fn steps_at(self, cost: f64, can: Reach, ends: [Spot; 2], meter: &mut Meter) -> Reach {
        let mut others = 0;
        for column in bit_positions(0, self.rough_cells() & can.any()) {
            meter.spend(1);
            let spot = self.first.steps(self.stretch.along, column);
            others |= u64::from((self.view.cost(spot) != cost) & !ends.contains(&spot)) << column;
        }
        Reach { along: can.along & !others, across: can.across & !others }
    }

    /// The last steps of the cheapest ways to each cell of the row, which begins at `place`.
    #[inline]
    pub fn cheapest_steps(
        self,
        can: Reach,
        place: Place,
        sums: &mut Sums,
        meter: &mut Meter,
    ) -> Reach {
        let (Stretch { along, across, is_reversed, .. }, pricing) =
            (self.stretch, Pricing::rounded(self.view.grid));
        let (mut reach, mut sum) = (Reach::default(), sums.rows[place.row]);
        for (bit, above) in (0..).zip(sums.columns[place.column..].iter_mut().take(BAND)) {
            meter.spend(1);
            let spot = self.first.steps(along, bit);
            let through = |before: f64, steps: u64, step: Direction| {
                if steps >> bit & 1 == 0 || before == f64::INFINITY {
                    return f64::INFINITY;
                }
                let entered = if is_reversed { spot.step(step.opposite()) } else { spot };
                before + pricing.step(self.view.cost(entered), step)
            };
            let by_along = through(sum, can.along, along);
            let is_origin = bit == 0 && place == Place::default();
            let by_across = if is_origin { 0.0 } else { through(*above, can.across, across) };
            sum = by_along.min(by_across);
            *above = sum;
            reach.along |= u64::from((by_along == sum) & sum.is_finite()) << bit;
            reach.across |= u64::from((by_across == sum) & sum.is_finite()) << bit;
        }
        sums.rows[place.row] = sum;
        reach
    }

    #[inline(always)]
    fn rough_cells(self) -> u64 {
        let axis = self.stretch.along.axis();
        let (line, position) = self.first.along(axis);
        window(
            position,
            #[inline(always)]
            |word| self.view.rough_word(axis, line, word),
        )
    }
}
