//! Every order in which the steps of a stretch can be taken at its cost, and the one nearest its chord.
//!
//! The two kinds of step go *along* a line of the grid, and *across* to the next line. The lattice is
//! filled from the end that is lower along the lines, because a carry runs upward, and walked back.

use std::task::{Poll, ready};

use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{Spot, bit_positions, run_upward, words_of};
use crate::search::Meter;
use crate::view::{Pricing, View};

/// What the parts of a stretch share.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Both lead away from the lattice's origin.
    along: Direction,
    across: Direction,
    /// Whether the route runs toward the origin.
    is_reversed: bool,
    /// The cost of every cell entered, if they all cost the same.
    even_cost: Option<f64>,
}

impl Default for Stretch {
    fn default() -> Self {
        Self {
            along: Direction::East,
            across: Direction::South,
            is_reversed: false,
            even_cost: None,
        }
    }
}

impl Stretch {
    /// None if there is only one direction, and so nothing to put in order.
    pub fn new(mut directions: Directions, even_cost: Option<f64>) -> Option<Self> {
        let (along, across) = (directions.pop()?, directions.pop()?);
        let is_reversed = !along.is_ascending();
        let from_origin =
            |direction: Direction| if is_reversed { direction.opposite() } else { direction };
        Some(Self {
            along: from_origin(along),
            across: from_origin(across),
            is_reversed,
            even_cost,
        })
    }

    /// The cost of the cell that the route enters, if the step in `direction` that ends at `spot` is legal.
    fn cost_of_step_to(self, view: View, spot: Spot, direction: Direction) -> Option<f64> {
        let before = spot.step(direction.opposite());
        let (from, to, direction) = if self.is_reversed {
            (spot, before, direction.opposite())
        } else {
            (before, spot, direction)
        };
        (view.is_open(from) && view.can_step(from, direction)).then(|| view.cost(to))
    }
}

/// The cells of a word that are reached at no extra cost by each kind of step.
#[derive(Clone, Copy, Default)]
struct Reach {
    along: u64,
    across: u64,
}

#[derive(Default)]
pub(super) struct Lattice {
    stretch: Stretch,
    origin: Spot,
    /// How many steps of each kind there are.
    alongs: i32,
    acrosses: i32,
    /// How far a step across moves along the lines, and which way it moves between them.
    shear: i32,
    line_step: i32,
    /// A row for each line, of `row_length` words from the one that holds the row's first cell.
    words: Vec<Reach>,
    row_length: usize,
    /// For an uneven stretch, the cost from the origin to each cell of the last row.
    costs: Vec<f64>,
    fill_row: i32,
    fill_word: usize,
    walk: Walk,
}

/// The walk back to the origin.
#[derive(Clone, Copy, Default)]
struct Walk {
    alongs: i32,
    acrosses: i32,
    /// The distance from the chord, times the chord's length.
    deviation: i32,
    has_strayed: bool,
    /// The greatest deviation, nearest the middle if it ties, and the steps left there.
    corner: (i32, i32, i32),
}

impl Lattice {
    /// Starts on a part of `stretch`. Returns false if its steps are all of one kind.
    pub fn begin(&mut self, stretch: Stretch, spots: &[Spot]) -> bool {
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let (origin, end) = if stretch.is_reversed { (last, first) } else { (first, last) };
        let axis = stretch.along.axis();
        let lines = end.along(axis).0 - origin.along(axis).0;
        (self.acrosses, self.line_step) = (lines.abs(), lines.signum());
        self.alongs = spots.len() as i32 - 1 - self.acrosses;
        (self.stretch, self.origin) = (stretch, origin);
        self.shear = i32::from(stretch.across.is_diagonal());
        self.row_length = (self.alongs as usize).div_ceil(64) + 1;
        self.words.clear();
        self.costs.clear();
        (self.fill_row, self.fill_word) = (0, 0);
        self.walk = Walk { alongs: self.alongs, acrosses: self.acrosses, ..Walk::default() };
        self.alongs > 0 && self.acrosses > 0
    }

    /// Reorders the steps between `spots`. Comes to the index of a corner, unless they now form a line.
    pub fn advance(
        &mut self,
        view: View,
        spots: &mut [Spot],
        meter: &mut Meter,
    ) -> Poll<Option<usize>> {
        while self.fill_row <= self.acrosses {
            ready!(meter.tick());
            let reach = self.fill(view, meter);
            self.words.push(reach);
            self.fill_word += 1;
            if self.fill_word == self.row_length {
                (self.fill_row, self.fill_word) = (self.fill_row + 1, 0);
            }
        }
        let steps_left = (self.walk.alongs + self.walk.acrosses) as usize;
        let steps = meter.take(steps_left);
        self.walk = (0..steps).fold(self.walk, |walk, _| self.step_back(walk, spots));
        if steps < steps_left {
            return Poll::Pending;
        }
        Poll::Ready(self.walk.has_strayed.then(|| self.index(self.walk.corner.2)))
    }

    /// The line of a row, and the position on it of the row's first cell.
    #[inline]
    fn row_start(&self, row: i32) -> (i32, i32) {
        let (line, position) = self.origin.along(self.stretch.along.axis());
        (line + row * self.line_step, position + row * self.shear)
    }

    /// The cells of the grid's word number `word` that a row has reached.
    #[inline]
    fn reached(&self, row: i32, word: i32) -> u64 {
        let column = (word - (self.row_start(row).1 >> 6)) as usize;
        let reach =
            (column < self.row_length).then(|| self.words[row as usize * self.row_length + column]);
        reach.map_or(0, |reach| reach.along | reach.across)
    }

    #[inline]
    fn fill(&mut self, view: View, meter: &mut Meter) -> Reach {
        let (line, first) = self.row_start(self.fill_row);
        let Some((word, cells)) = words_of(first..first + self.alongs + 1).nth(self.fill_word)
        else {
            return Reach::default();
        };
        let origin = u64::from(self.words.is_empty()) << (first & 63);
        match self.stretch.even_cost {
            Some(cost) => self.fill_even(view, line, word, cells, origin, cost, meter),
            None => self.fill_uneven(view, line, word, cells, first, meter),
        }
    }

    #[inline]
    #[expect(clippy::too_many_arguments)]
    fn fill_even(
        &self,
        view: View,
        line: i32,
        word: i32,
        cells: u64,
        origin: u64,
        cost: f64,
        meter: &mut Meter,
    ) -> Reach {
        let Stretch { along, across, .. } = self.stretch;
        let (axis, row) = (along.axis(), self.fill_row);
        let clear = view.clear_span(axis, line, word);
        let (above, mut can_cross) = match (row, self.shear) {
            (0, _) => (0, 0),
            (_, 0) => (self.reached(row - 1, word), clear.at),
            _ => {
                let side = view.clear_word(axis, line - self.line_step, word);
                let above =
                    self.reached(row - 1, word) << 1 | self.reached(row - 1, word - 1) >> 63;
                (above, clear.at & view.grid.diagonal_mode().allows(side, clear.before))
            }
        };
        let mut can_go_along = clear.at & cells;
        let rough = if view.is_smooth() { 0 } else { view.rough_word(axis, line, word) & cells };
        for position in bit_positions(word, rough) {
            meter.spend(1);
            let bit = 1 << (position & 63);
            let is_as_cheap = |step| {
                self.stretch.cost_of_step_to(view, Spot::on(axis, line, position), step)
                    == Some(cost)
            };
            can_go_along = can_go_along & !bit | if is_as_cheap(along) { bit } else { 0 };
            can_cross =
                can_cross & !bit | if above & bit != 0 && is_as_cheap(across) { bit } else { 0 };
        }
        let across = above & can_cross & cells | origin;
        let carry = self.reached(row, word - 1) >> 63;
        let reached = run_upward(across | carry & can_go_along, can_go_along);
        Reach { along: (reached << 1 | carry) & can_go_along, across }
    }

    fn fill_uneven(
        &mut self,
        view: View,
        line: i32,
        word: i32,
        cells: u64,
        first: i32,
        meter: &mut Meter,
    ) -> Reach {
        let Stretch { along, across, .. } = self.stretch;
        let pricing = Pricing::rounded(view.grid);
        let mut reach = Reach::default();
        for position in bit_positions(word, cells) {
            meter.spend(1);
            let column = (position - first) as usize;
            let through = |before: Option<&f64>, step| {
                let before = before.filter(|cost| cost.is_finite())?;
                let cost = self.stretch.cost_of_step_to(
                    view,
                    Spot::on(along.axis(), line, position),
                    step,
                )?;
                Some(before + pricing.of(cost).toward(step))
            };
            let by_along =
                through(self.costs.get(column.wrapping_sub(1)), along).unwrap_or(f64::INFINITY);
            let by_across = through(self.costs.get(column), across).unwrap_or(f64::INFINITY);
            let cost = if self.costs.is_empty() { 0.0 } else { by_along.min(by_across) };
            reach.along |= u64::from(by_along == cost) << (position & 63);
            reach.across |= u64::from(by_across == cost) << (position & 63);
            match self.costs.get_mut(column) {
                Some(above) => *above = cost,
                None => self.costs.push(cost),
            }
        }
        reach
    }

    /// Takes the step that the line would, if the origin can be reached from there, and else the other.
    #[inline]
    fn step_back(&self, mut walk: Walk, spots: &mut [Spot]) -> Walk {
        let axis = self.stretch.along.axis();
        let (line, first) = self.row_start(walk.acrosses);
        let position = first + walk.alongs;
        let steps_left = walk.alongs + walk.acrosses;
        spots[self.index(steps_left)] = Spot::on(axis, line, position);

        // Ties break as in `Line`, which is the same from either end.
        let along_wins_ties = self.shear == 1 || axis == Axis::Y || self.line_step < 0;
        let prefers_along =
            2 * walk.deviation + self.acrosses - self.alongs < i32::from(along_wins_ties);
        let reach = self.words
            [walk.acrosses as usize * self.row_length + ((position >> 6) - (first >> 6)) as usize];
        let can = |bits: u64| bits >> (position & 63) & 1 != 0;
        let goes_along = can(reach.along) & (prefers_along | !can(reach.across));
        walk.has_strayed |= goes_along != prefers_along;
        walk.alongs -= i32::from(goes_along);
        walk.acrosses -= i32::from(!goes_along);
        walk.deviation += if goes_along { self.acrosses } else { -self.alongs };
        if walk.has_strayed {
            let from_middle = (2 * (steps_left - 1) - self.alongs - self.acrosses).abs();
            walk.corner = walk.corner.max((walk.deviation.abs(), -from_middle, steps_left - 1));
        }
        walk
    }

    /// The index among a part's spots of the one that is `steps` from the origin.
    #[inline]
    fn index(&self, steps: i32) -> usize {
        (if self.stretch.is_reversed { self.alongs + self.acrosses - steps } else { steps })
            as usize
    }
}
