//! Every order in which the steps of a stretch can be taken at its cost.
//!
//! The lattice has a row for each number of steps across from the origin, and a column for each number along.
//! It is filled in bands of columns, each from the first row to the last, and then narrowed for each part.

use std::task::Poll;

use super::stretch::Stretch;
use crate::geometry::Axis;
use crate::grid::{Spot, bit_positions, run_upward, window};
use crate::search::Meter;
use crate::view::{Pricing, View};

/// The columns of a band: a word, less the cell before and the cell after.
pub(super) const BAND: usize = 62;

/// The cells of a band's row that are reached at no extra cost by each kind of step.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub along: u64,
    pub across: u64,
}

impl Reach {
    #[inline]
    fn any(self) -> u64 {
        self.along | self.across
    }

    /// Whether the last cell is reached, as the bit that it carries into the next band.
    #[inline]
    fn carry(self) -> u64 {
        self.any() >> (BAND - 1)
    }

    /// Those of these steps that set out from a reached cell: one `above`, the `carry`, the `seed`, or so on.
    #[inline]
    fn entered(self, above: u64, carry: u64, seed: u64) -> Self {
        let across = self.across & above | seed;
        let reached = run_upward(across | carry & self.along, self.along);
        Self { along: (reached << 1 | carry) & self.along, across }
    }
}

#[derive(Default)]
pub(super) struct Lattice {
    pub stretch: Stretch,
    origin: Spot,
    pub rows: usize,
    columns: usize,
    /// Where the ways that `words` holds set out from.
    source: Place,
    /// Band by band.
    pub words: Vec<Reach>,
    /// For an uneven stretch, the cost from the origin to the last cell filled in each row and each column.
    row_costs: Vec<f64>,
    column_costs: Vec<f64>,
}

/// How many steps of each kind lead from the origin to a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub column: usize,
    pub row: usize,
}

/// Some rows of one band.
#[derive(Clone, Copy)]
struct Block {
    row: usize,
    rows: usize,
    column: usize,
    /// The columns that the lattice has.
    cells: u64,
    first: Spot,
}

impl Lattice {
    /// Empties the lattice, for the stretch from `first` to `last`. Returns its far end.
    pub fn restart(&mut self, stretch: Stretch, first: Spot, last: Spot) -> Place {
        let (origin, end) = if stretch.is_reversed { (last, first) } else { (first, last) };
        (self.stretch, self.origin) = (stretch, origin);
        let Place { column, row } = self.place(end);
        (self.rows, self.columns) = (row + 1, column + 1);
        self.source = Place::default();
        self.words.clear();
        self.words.reserve(self.rows.max(256));
        if self.stretch.even_cost.is_none() {
            self.row_costs.splice(.., std::iter::repeat_n(f64::INFINITY, self.rows));
            self.column_costs.splice(.., std::iter::repeat_n(f64::INFINITY, self.columns));
        }
        Place { column, row }
    }

    #[inline]
    pub fn spot(&self, Place { column, row }: Place) -> Spot {
        self.origin.steps(self.stretch.along, column as i32).steps(self.stretch.across, row as i32)
    }

    #[inline]
    fn place(&self, spot: Spot) -> Place {
        let axis = self.stretch.along.axis();
        let ((line, position), origin) = (spot.along(axis), self.origin.along(axis));
        let row = line.abs_diff(origin.0) as usize;
        Place {
            column: (position - origin.1) as usize
                - row * usize::from(self.stretch.across.is_diagonal()),
            row,
        }
    }

    /// Keeps, up to `end`, only the ways that pass `source`. A later call must not go back before it,
    /// nor, with the same source, beyond `end`.
    #[inline]
    pub fn narrow(&mut self, source: Place, end: Place, meter: &mut Meter) {
        if std::mem::replace(&mut self.source, source) == source {
            return;
        }
        let (first_band, mut seed) = (source.column / BAND, 1 << (source.column % BAND));
        for band in first_band..=end.column / BAND {
            let (mut above, top) = (0, band * self.rows);
            meter.spend((end.row - source.row + 1) as u64);
            for index in (top + source.row..).take(end.row - source.row + 1) {
                let carry =
                    if band == first_band { 0 } else { self.words[index - self.rows].carry() };
                let word = &mut self.words[index];
                *word = word.entered(above, carry, std::mem::take(&mut seed));
                above = word.any();
            }
        }
    }

    #[inline]
    pub fn fill(&mut self, view: View, meter: &mut Meter) -> Poll<()> {
        while self.words.len() < self.rows * self.columns.div_ceil(BAND) {
            let (row, column) = (self.words.len() % self.rows, self.words.len() / self.rows * BAND);
            if !meter.has_budget() {
                return Poll::Pending;
            }
            let (done, unreached) = (self.words.len(), self.unreached_rows(row));
            if unreached > 0 {
                self.words.resize(done + unreached, Reach::default());
                meter.spend(unreached.div_ceil(16) as u64);
                continue;
            }
            // A row of rough cells may cost a unit each, so only smooth rows are taken together.
            let rows = if view.is_smooth() { meter.available().min(self.rows - row) } else { 1 };
            let first = self.spot(Place { column, row });
            let block = Block {
                row,
                rows,
                column,
                cells: !(!0 << (self.columns - column).min(BAND)),
                first,
            };
            match (self.stretch.even_cost, self.stretch.along.axis()) {
                (None, _) => self.fill_uneven_row(view, block, meter),
                (_, Axis::X) if view.is_plain && view.is_smooth() => {
                    self.fill_even(view.plain(), Axis::X, block, |can, _| can);
                }
                (_, Axis::Y) if view.is_plain && view.is_smooth() => {
                    self.fill_even(view.plain(), Axis::Y, block, |can, _| can);
                }
                (_, axis) if view.is_smooth() => self.fill_even(view, axis, block, |can, _| can),
                (Some(cost), axis) => {
                    let stretch = self.stretch;
                    self.fill_even(view, axis, block, |can, above| {
                        mend_rough_cells(view, stretch, block, can, above, cost, meter)
                    });
                }
            }
            meter.spend((self.words.len() - done) as u64);
        }
        Poll::Ready(())
    }

    /// How many of the band's rows, from the next on, no way enters from above or from the band before.
    #[inline]
    fn unreached_rows(&self, row: usize) -> usize {
        match (self.words.last(), self.words.len().checked_sub(self.rows)) {
            (Some(above), Some(left)) if row == 0 || above.any() == 0 => self.words[left..]
                [..self.rows - row]
                .iter()
                .take_while(|left| left.carry() == 0)
                .count(),
            (Some(above), None) if above.any() == 0 => self.rows - row,
            _ => 0,
        }
    }

    /// Stops early after a row that is not reached. `mend` may correct which steps can enter a row's cells, given those reached in the row above.
    #[inline(always)]
    fn fill_even(
        &mut self,
        view: View,
        axis: Axis,
        block: Block,
        mut mend: impl FnMut(Reach, u64) -> Reach,
    ) {
        let across = self.stretch.across;
        // Bit 0 is the cell before the band.
        let clear_at = |first: Spot| {
            let (line, position) = first.along(axis);
            view.clear_window(axis, line, position - 1)
        };
        let mode = view.grid.diagonal_mode();
        let (mut above, mut clear_above) = match self.words.last().filter(|_| block.row > 0) {
            Some(reach) => (reach.any(), clear_at(block.first.step(across.opposite()))),
            None => (0, 0),
        };
        let (mut first, mut origin) = (block.first, u64::from(self.words.is_empty()));
        for index in (self.words.len()..).take(block.rows) {
            let clear = clear_at(first);
            let along = clear >> 1 & block.cells;
            let sides_allow =
                if across.is_diagonal() { mode.allows(clear_above >> 2, clear) } else { !0 };
            let can = mend(Reach { along, across: along & sides_allow }, above);
            let carry =
                self.words.get(index.wrapping_sub(self.rows)).map_or(0, |left| left.carry());
            let word = can.entered(above, carry, origin);
            self.words.push(word);
            above = word.any();
            if above == 0 {
                break;
            }
            (first, clear_above, origin) = (first.step(across), clear, 0);
        }
    }

    fn fill_uneven_row(
        &mut self,
        view: View,
        Block { row, column, cells, first, .. }: Block,
        meter: &mut Meter,
    ) {
        let Stretch { along, across, .. } = self.stretch;
        let pricing = Pricing::rounded(view.grid);
        let mut reach = Reach::default();
        for bit in bit_positions(0, cells) {
            meter.spend(1);
            let (spot, column) = (first.steps(along, bit), column + bit as usize);
            let through = |before: f64, step| {
                let cost = before
                    .is_finite()
                    .then(|| self.stretch.cost_of_step_to(view, spot, step))
                    .flatten();
                cost.map_or(f64::INFINITY, |cost| before + pricing.step(cost, step))
            };
            let (by_along, by_across) =
                (through(self.row_costs[row], along), through(self.column_costs[column], across));
            let by_across = if spot == self.origin { 0.0 } else { by_across };
            let cost = by_along.min(by_across);
            reach.along |= u64::from(by_along == cost && cost.is_finite()) << bit;
            reach.across |= u64::from(by_across == cost && cost.is_finite()) << bit;
            (self.row_costs[row], self.column_costs[column]) = (cost, cost);
        }
        self.words.push(reach);
    }
}

/// Corrects which steps `can` enter the cells of a row at `cost`, for those cells that words do not tell about.
fn mend_rough_cells(
    view: View,
    stretch: Stretch,
    row: Block,
    mut can: Reach,
    above: u64,
    cost: f64,
    meter: &mut Meter,
) -> Reach {
    let Stretch { along, across, .. } = stretch;
    let (line, position) = row.first.along(along.axis());
    let rough = window(position, |word| view.rough_word(along.axis(), line, word));
    for column in bit_positions(0, rough & row.cells) {
        meter.spend(1);
        let (spot, bit) = (row.first.steps(along, column), 1 << column);
        let is_as_cheap = |step| stretch.cost_of_step_to(view, spot, step) == Some(cost);
        can.along = can.along & !bit | u64::from(is_as_cheap(along)) << column;
        can.across =
            can.across & !bit | u64::from(above & bit != 0 && is_as_cheap(across)) << column;
    }
    can
}
