//! Makes a cheapest way straight at no cost, and draws it.
//!
//! A *stretch* of a way uses only two neighbouring directions, so its steps can be put in any order.
//! Each stretch is walked again as near to its chord as the map allows. That picks the side of each
//! obstacle that spreads a crowd. Where the walk was pushed farthest there is a corner, and the parts
//! before and after it are walked again, until every part is a line.

use std::task::{Poll, ready};

use super::Way;
use super::lattice::{Lattice, Place, Stretch, each_place, find_corner};
use super::pen::{Run, draw_line, draw_run};
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Spot};
use crate::search::Meter;
use crate::view::View;

/// A stretch over several costs is weighed cell by cell, so it is cut where its parallelogram gets larger.
const MAX_UNEVEN_AREA: i32 = 1 << 13;

pub(super) struct Straighten {
    corners: Vec<Spot>,
    /// The first corner that lies beyond `spots`.
    next: usize,
    spots: Vec<Spot>,
    /// The straight run that `spots` ends with, if there is one.
    tail: Option<Tail>,
    lattice: Lattice,
    /// The index in `spots` of the lattice's origin.
    origin: usize,
    /// What is left to draw of the last stretch: from `source` to each of these in turn, from the last.
    ends: Vec<Place>,
    source: Place,
    /// Whether the stretch is over several costs, and where it crosses from one to the next is not settled.
    has_crossings: bool,
}

#[derive(Clone, Copy)]
struct Tail {
    direction: Direction,
    steps: usize,
    cost: f64,
}

impl Straighten {
    pub fn new(Way { corners, length, .. }: Way) -> Self {
        let mut spots = Vec::with_capacity(length);
        spots.push(corners[0]);
        Self {
            corners,
            next: 1,
            spots,
            tail: None,
            lattice: Lattice::default(),
            origin: 0,
            ends: Vec::with_capacity(16),
            source: Place::default(),
            has_crossings: false,
        }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Vec<Spot>> {
        loop {
            while let Some(&end) = self.ends.last() {
                ready!(self.lattice.fill(view, meter));
                let (source, rows) = (self.source, end.row - self.source.row);
                let has_choice = rows > 0 && end.column > source.column;
                if has_choice {
                    ready!(self.lattice.narrow(source, end, meter));
                }
                ready!(meter.tick());
                let corner = has_choice.then(|| {
                    meter.spend(rows as u64);
                    find_corner(&self.lattice, source, end)
                });
                match corner.flatten() {
                    Some(_) if self.has_crossings => self.pin_crossings(view, end, meter),
                    Some(corner) => self.ends.push(corner),
                    None => self.draw_part(view, end, meter),
                }
            }
            if self.next == self.corners.len() {
                return Poll::Ready(std::mem::take(&mut self.spots));
            }
            ready!(meter.tick());
            self.begin_stretch(view, meter);
        }
    }

    /// A change of cost is no corner to pull against, so the walk of the whole stretch settles where each is
    /// crossed, and only the even parts between are straightened further.
    fn pin_crossings(&mut self, view: View, end: Place, meter: &mut Meter) {
        self.has_crossings = false;
        meter.spend((end.column + end.row) as u64);
        let cost_at = |place| view.cost(self.lattice.spot(place));
        let (mut last, mut cost) = (end, cost_at(end));
        each_place(&self.lattice, self.source, end, |place| {
            if std::mem::replace(&mut cost, cost_at(place)) != cost {
                self.ends.extend([last, place]);
            }
            last = place;
        });
    }

    fn draw_part(&mut self, view: View, end: Place, meter: &mut Meter) {
        let (source, stretch) = (std::mem::replace(&mut self.source, end), self.lattice.stretch);
        self.ends.pop();
        if source == end {
            return;
        }
        let (mut from, mut to) = (self.lattice.spot(source), self.lattice.spot(end));
        let (near, far) = (source.column + source.row, end.column + end.row);
        let indices = if stretch.is_reversed {
            (from, to) = (to, from);
            self.origin - far..self.origin - near + 1
        } else {
            self.origin + near..self.origin + far + 1
        };
        if indices.end == self.spots.len() && (source.row == end.row || source.column == end.column)
        {
            let direction = if source.row == end.row { stretch.along } else { stretch.across };
            let direction = if stretch.is_reversed { direction.opposite() } else { direction };
            self.tail = stretch.even_cost.map(|cost| Tail { direction, steps: far - near, cost });
        }
        draw_line(view, from, to, &mut self.spots[indices], meter);
    }

    /// Draws the next run if it is a stretch by itself. Otherwise, sets up the lattice for the stretch.
    fn begin_stretch(&mut self, view: View, meter: &mut Meter) {
        let (from, to) = (self.corners[self.next - 1], self.corners[self.next]);
        let (run, cost) = (Run::between(view, from, to), view.cost(to));
        // The last run of a stretch may hold the corner, so the next stretch starts with it where it can.
        let tail = self.tail.take().zip(run.direction).and_then(|(tail, direction)| {
            let both = Directions::only(tail.direction) | Directions::only(direction);
            (tail.cost == cost && fit_together(view, both)).then_some(tail)
        });
        self.spots.truncate(self.spots.len() - tail.map_or(0, |tail| tail.steps));
        let (index, first) = (self.spots.len() - 1, self.spots[self.spots.len() - 1]);
        let directions = tail.map_or(Directions::NONE, |tail| Directions::only(tail.direction));
        let (end, directions, is_even) = self.measure(view, first, directions);
        meter.spend((end - self.next) as u64);
        self.next = end.max(self.next + 1);
        let (last, even_cost) = (self.corners[self.next - 1], is_even.then_some(cost));
        if let Some(stretch) = Stretch::new(directions, first.offset_to(last), even_cost) {
            let end = self.lattice.restart(stretch, first, last);
            self.spots.resize(index + end.column + end.row + 1, Spot::default());
            self.origin = if stretch.is_reversed { self.spots.len() - 1 } else { index };
            (self.source, self.has_crossings) = (Place::default(), !is_even);
            self.ends.push(end);
        } else {
            let (dx, dy) = first.offset_to(last);
            let steps = run.direction.map_or(1, |_| dx.abs().max(dy.abs()) as usize);
            draw_run(Run { steps, ..run }, last, &mut self.spots, meter);
            self.tail = run.direction.zip(even_cost).map(|(direction, cost)| Tail {
                direction,
                steps,
                cost,
            });
        }
    }

    /// How far the stretch goes that begins at `first` and uses `directions` so far: the first
    /// corner beyond it, all its directions, and whether all its cells cost the same. It has at
    /// most a step for each row and column.
    fn measure(
        &self,
        view: View,
        first: Spot,
        mut directions: Directions,
    ) -> (usize, Directions, bool) {
        let mut cost = view.cost(self.corners[self.next]);
        // The stretch as it was before the cost last changed.
        let mut before_change = None;
        for (index, pair) in (self.next..).zip(self.corners[self.next - 1..].windows(2)) {
            let so_far = (index, directions, before_change.is_none());
            let Some(direction) = Run::between(view, pair[0], pair[1]).direction else {
                return so_far;
            };
            if !directions.contains(direction) {
                directions = directions | Directions::only(direction);
                if !fit_together(view, directions) {
                    return so_far;
                }
            }
            if std::mem::replace(&mut cost, view.cost(pair[1])) != cost {
                before_change = Some(so_far);
            }
            if let Some(shorter) =
                before_change.filter(|_| area(view, first, pair[1]) > MAX_UNEVEN_AREA)
            {
                return shorter;
            }
        }
        (self.corners.len(), directions, before_change.is_none())
    }
}

/// The number of cells that a stretch's steps could pass, in any order.
fn area(view: View, first: Spot, last: Spot) -> i32 {
    let (dx, dy) = first.offset_to(last);
    let (short, long) = (dx.abs().min(dy.abs()), dx.abs().max(dy.abs()));
    short * if view.grid.diagonal_mode() == DiagonalMode::Never { long } else { long - short }
}

/// Whether `directions` are one, or two neighbours.
#[inline]
fn fit_together(view: View, directions: Directions) -> bool {
    // Orthogonal direction `i` lies beside the next, and beside diagonals `i` and `i - 1`.
    let pairs: &[u8] = if view.grid.diagonal_mode() == DiagonalMode::Never {
        &[0x03, 0x06, 0x0c, 0x09]
    } else {
        &[0x11, 0x22, 0x44, 0x88, 0x81, 0x12, 0x24, 0x48]
    };
    pairs.iter().any(|pair| directions.0 & !pair == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Cell, Rect};
    use crate::grid::Grid;
    use crate::search::{Budgeted, Options};
    use crate::view::Rules;

    /// The counters hide an overdraft, so only the meter can tell how much one call did.
    #[test]
    fn no_piece_of_work_grows_with_the_area_of_a_stretch() {
        let side = 2000;
        let mut grid = Grid::new(Rect::new(0, 0, side, side), DiagonalMode::Never).unwrap();
        grid.fill_solid(Rect::square(Cell::new(20, 20), 9), true).unwrap();
        let rules = Rules::new(&grid, &Options::default(), &[], &[]);
        let corners = vec![Spot::new(1, 1), Spot::new(1, side), Spot::new(side, side)];
        let length = 2 * side as usize - 1;
        let mut straighten = Straighten::new(Way { corners, length, ..Way::default() });
        let mut advance = |meter: &mut Meter| {
            let before = meter.spent();
            let progress = straighten.advance(View::new(&grid, &rules), meter);
            assert!(meter.spent() - before <= 2 * length as u64, "{}", meter.spent() - before);
            progress
        };
        let mut job = Budgeted::new(u64::MAX);
        while job.step(16, &mut advance).is_pending() {}
    }
}
