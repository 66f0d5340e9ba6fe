//! Every order in which the steps of a stretch can be taken at its cost.
//!
//! The lattice has a row for each number of steps across from the origin, and a column for each number along.
//! It is filled in bands of columns, each from the first row to the last, and then narrowed for each part.

mod chord_walk;
mod fill;
mod row;
mod stretch;

pub(super) use chord_walk::{each_place, find_corner};
pub(super) use stretch::Stretch;

use std::task::Poll;

use crate::grid::{Spot, run_upward};
use crate::search::Meter;
use row::Sums;

/// The columns of a band: a word, less the cell before and the cell after.
const BAND: usize = 62;

/// The cells of a band's row that are reached at no extra cost by each kind of step.
#[derive(Clone, Copy, Default)]
struct Reach {
    along: u64,
    across: u64,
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
    rows: usize,
    columns: usize,
    /// Where the ways that `words` holds set out from.
    source: Place,
    /// The first band that has yet to be narrowed to `source`.
    next_band: usize,
    /// Band by band.
    words: Vec<Reach>,
    /// The first place of the next row to fill.
    next: Place,
    sums: Sums,
}

/// How many steps of each kind lead from the origin to a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub column: usize,
    pub row: usize,
}

impl Lattice {
    /// Empties the lattice, for the stretch from `first` to `last`. Returns its far end.
    pub fn restart(&mut self, stretch: Stretch, first: Spot, last: Spot) -> Place {
        let (origin, end) = if stretch.is_reversed { (last, first) } else { (first, last) };
        (self.stretch, self.origin) = (stretch, origin);
        let Place { column, row } = self.place(end);
        (self.rows, self.columns) = (row + 1, column + 1);
        (self.source, self.next) = Default::default();
        self.next_band = usize::MAX;
        self.words.clear();
        self.words.reserve(self.rows.max(256));
        if self.stretch.even_cost.is_none() {
            self.sums.restart(self.rows, self.columns);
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
    pub fn narrow(&mut self, source: Place, end: Place, meter: &mut Meter) -> Poll<()> {
        let first_band = source.column / BAND;
        if std::mem::replace(&mut self.source, source) != source {
            self.next_band = first_band;
        }
        for number in self.next_band..=end.column / BAND {
            if !meter.has_budget() {
                return Poll::Pending;
            }
            self.next_band += 1;
            meter.spend((end.row - source.row + 1) as u64);
            let ((left, band), mut above) = (self.band_and_left(number), 0);
            let left = if number == first_band { &[] } else { &left[source.row..] };
            let mut seed = u64::from(number == first_band) << (source.column % BAND);
            for (row, word) in band[source.row..=end.row].iter_mut().enumerate() {
                let carry = left.get(row).map_or(0, |left| left.carry());
                *word = word.entered(above, carry, std::mem::take(&mut seed));
                above = word.any();
            }
        }
        Poll::Ready(())
    }

    #[inline]
    fn band(&self, number: usize) -> &[Reach] {
        &self.words[number * self.rows..][..self.rows]
    }

    /// The band before, which is empty for the first, and the band itself.
    #[inline]
    fn band_and_left(&mut self, number: usize) -> (&[Reach], &mut [Reach]) {
        let (before, rest) = self.words.split_at_mut(number * self.rows);
        (&before[before.len().saturating_sub(self.rows)..], &mut rest[..self.rows])
    }
}
