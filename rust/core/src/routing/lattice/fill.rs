//! Reads from the map which steps of a lattice can be taken at no extra cost.

use std::task::Poll;

use super::row::Row;
use super::{BAND, Lattice, Place, Reach, Stretch};
use crate::grid::DiagonalMode::{self, Always, OnlyIfNoObstacles};
use crate::grid::Spot;
use crate::search::Meter;
use crate::view::View;

impl Lattice {
    #[inline]
    pub fn fill(&mut self, view: View, meter: &mut Meter) -> Poll<()> {
        while self.next.column < self.columns {
            if !meter.has_budget() {
                return Poll::Pending;
            }
            self.fill_rows(view, meter);
        }
        Poll::Ready(())
    }

    /// Goes on with the band until the budget ends, or up to a row that is not reached.
    #[inline(never)]
    fn fill_rows(&mut self, view: View, meter: &mut Meter) {
        if self.next.row == 0 {
            self.add_band();
        }
        let (stretch, unreached) = (self.stretch, self.unreached_rows());
        let mode = if stretch.across.is_diagonal() { view.grid.diagonal_mode() } else { Always };
        self.next.row += match mode {
            _ if unreached > 0 => {
                meter.spend(unreached.div_ceil(16) as u64);
                let row = self.next.row;
                self.last_band()[row..][..unreached].fill(Reach::default());
                unreached
            }
            // Each of these gets a loop of its own.
            Always if view.is_plain && view.is_smooth() => {
                self.fill_smooth(view.plain(), Always, meter)
            }
            OnlyIfNoObstacles if view.is_plain && view.is_smooth() => {
                self.fill_smooth(view.plain(), OnlyIfNoObstacles, meter)
            }
            _ if view.is_smooth() => self.fill_smooth(view, mode, meter),
            _ => self.fill_rough(view, mode, meter),
        };
        if self.next.row == self.rows {
            self.next = Place { column: self.next.column + BAND, row: 0 };
        }
    }

    /// Each word starts as a copy of the one to its left, whose last cell carries over.
    fn add_band(&mut self) {
        match self.words.len().checked_sub(self.rows) {
            Some(left) => self.words.extend_from_within(left..),
            None => self.words.resize(self.rows, Reach::default()),
        }
    }

    /// How many of the band's rows, from the next on, no way enters from above or from the band before.
    #[inline]
    fn unreached_rows(&self) -> usize {
        let (done, rest) = self.band(self.next.column / BAND).split_at(self.next.row);
        if self.next == Place::default() || done.last().is_some_and(|above| above.any() != 0) {
            return 0;
        }
        rest.iter().take_while(|left| left.carry() == 0).count()
    }

    #[inline]
    fn last_band(&mut self) -> &mut [Reach] {
        let first = self.words.len() - self.rows;
        &mut self.words[first..]
    }

    /// The columns that the lattice has in the band that is being filled.
    #[inline]
    fn cells(&self) -> u64 {
        !(!0 << (self.columns - self.next.column).min(BAND))
    }

    #[inline(always)]
    fn fill_smooth(&mut self, view: View, mode: DiagonalMode, meter: &mut Meter) -> usize {
        let rows = self.fill_with(view, mode, meter.available(), |_, can, _| (can, true));
        meter.take(rows)
    }

    /// Fills up to `most` rows, and returns how many. From a row's first spot, the steps that its walls allow
    /// and the cells reached above it, `mend` gives the steps that can be taken, and whether to go on.
    #[inline(always)]
    fn fill_with(
        &mut self,
        view: View,
        mode: DiagonalMode,
        most: usize,
        mut mend: impl FnMut(Spot, Reach, u64) -> (Reach, bool),
    ) -> usize {
        let (Stretch { along, across, .. }, cells, next) = (self.stretch, self.cells(), self.next);
        let mut first = self.spot(next);
        let (done, rest) = self.last_band().split_at_mut(next.row);
        // Bit 0 is the cell before the band.
        let corner = first.step(along.opposite()).steps(across, -i32::from(next.row > 0));
        let mut next_clear = view.clear_windows(along.axis(), corner, across);
        let (mut above, mut clear_above) =
            done.last().map_or((0, 0), |word| (word.any(), next_clear()));
        let mut origin = u64::from(next == Place::default());
        let rows = most.min(rest.len());
        for (row, word) in rest[..rows].iter_mut().enumerate() {
            let clear = next_clear();
            let along = clear >> 1 & cells;
            let can = Reach { along, across: along & mode.allows(clear_above >> 2, clear) };
            let (can, goes_on) = mend(first, can, above);
            *word = can.entered(above, word.carry(), origin);
            above = word.any();
            if above == 0 || !goes_on {
                return row + 1;
            }
            (first, clear_above, origin) = (first.step(across), clear, 0);
        }
        rows
    }

    fn fill_rough(&mut self, view: View, mode: DiagonalMode, meter: &mut Meter) -> usize {
        let (stretch, cells, mut next) = (self.stretch, self.cells(), self.next);
        let ends = [self.origin, self.spot(Place { column: self.columns - 1, row: self.rows - 1 })];
        let mut sums = std::mem::take(&mut self.sums);
        let rows = self.fill_with(view, mode, usize::MAX, |first, mut can, above| {
            let row = Row { view, stretch, first };
            if !view.is_regular() {
                can = row.legal_steps(can, cells, above, meter);
            }
            can = match stretch.even_cost {
                Some(cost) => row.steps_at(cost, can, ends, meter),
                None => row.cheapest_steps(can, next, &mut sums, meter),
            };
            next.row += 1;
            meter.spend(1);
            (can, meter.has_budget())
        });
        self.sums = sums;
        rows
    }
}
