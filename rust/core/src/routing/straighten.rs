//! Makes a cheapest way straight at no cost.
//!
//! A *stretch* of a way uses only two neighbouring directions, so its steps can be put in any order.
//! Each stretch is walked again as near to its chord as the map allows. That picks the side of each
//! obstacle that spreads a crowd. Where the walk was pushed farthest there is a corner, and the parts
//! before and after it are walked again, until every part is a line.

use std::ops::Range;
use std::task::{Poll, ready};

use super::chord_walk::ChordWalk;
use super::lattice::Lattice;
use super::stretch::Stretch;
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Spot};
use crate::search::Meter;
use crate::view::View;

/// A stretch over several costs is weighed cell by cell, so it is cut where its parallelogram gets larger.
const MAX_UNEVEN_AREA: i32 = 1 << 13;

pub(super) struct Straighten {
    spots: Vec<Spot>,
    scan: Scan,
    /// Parts of the last stretch that may not be lines yet, as ranges of steps.
    parts: Vec<Range<usize>>,
    /// A stretch that starts before this step ends where the cost changes.
    even_until: usize,
    lattice: Lattice,
    walk: Option<ChordWalk>,
}

/// The stretch that is being measured.
#[derive(Clone)]
struct Scan {
    /// Step `i` leads from spot `i` to spot `i + 1`.
    steps: Range<usize>,
    directions: Directions,
    /// The cost of the last cell entered, and the first step from which all cells cost that.
    cost: f64,
    even_from: usize,
    /// The step that ended the stretch before, until this one has taken over that one's last run.
    turn: Option<Direction>,
}

impl Scan {
    fn at(step: usize, turn: Option<Direction>) -> Self {
        Self { steps: step..step, directions: Directions::NONE, cost: 0.0, even_from: step, turn }
    }
}

impl Straighten {
    pub fn new(spots: Vec<Spot>) -> Self {
        Self {
            spots,
            scan: Scan::at(0, None),
            parts: Vec::with_capacity(16),
            even_until: 0,
            lattice: Lattice::default(),
            walk: None,
        }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Vec<Spot>> {
        loop {
            while let Some(part) = self.parts.last().cloned() {
                let spots = &mut self.spots[part.start..=part.end];
                self.walk = self.walk.or_else(|| ChordWalk::new(&self.lattice, spots));
                let mut corner = None;
                if let Some(walk) = &mut self.walk {
                    ready!(self.lattice.fill(view, meter));
                    corner = ready!(walk.advance(&mut self.lattice, spots, meter));
                }
                self.walk = None;
                self.parts.pop();
                if corner.is_some() && self.lattice.stretch.even_cost.is_none() {
                    // A change of cost is no corner to pull against. The walk has chosen where to cross
                    // each, so only the even pieces between them are straightened further.
                    (self.scan, self.even_until) = (Scan::at(part.start, None), part.end);
                } else if let Some(corner) = corner.map(|index| part.start + index) {
                    // The lattice is narrowed away from its origin, so the half nearer that goes first.
                    let (early, late) = (part.start..corner, corner..part.end);
                    self.parts.extend(if self.lattice.stretch.is_reversed {
                        [early, late]
                    } else {
                        [late, early]
                    });
                }
            }
            if self.scan.steps.start + 1 >= self.spots.len() {
                return Poll::Ready(std::mem::take(&mut self.spots));
            }
            ready!(self.rewind(view, meter));
            ready!(self.scan(view, meter));
        }
    }

    /// The direction of a step, unless it is a link.
    #[inline(always)]
    fn direction(&self, view: View, step: usize) -> Option<Direction> {
        let (from, to) = (self.spots[step], self.spots[step + 1]);
        from.direction_to(to).filter(|_| view.link_cost(from, to).is_none())
    }

    /// The last run of a stretch may hold the corner, so the next stretch starts with it where it can.
    fn rewind(&mut self, view: View, meter: &mut Meter) -> Poll<()> {
        let fits =
            |&(run, next): &_| fit_together(view, Directions::only(run) | Directions::only(next));
        let turn = self
            .scan
            .turn
            .and_then(|next| Some((self.direction(view, self.scan.steps.end - 1)?, next)));
        let Some((run, _)) = turn.filter(fits) else {
            self.scan.turn = None;
            return Poll::Ready(());
        };
        let cost = view.cost(self.spots[self.scan.steps.end + 1]);
        let is_in_run = |pair: &&[Spot]| {
            pair[0].step(run) == pair[1]
                && (view.is_smooth()
                    || view.cost(pair[1]) == cost && view.link_cost(pair[0], pair[1]).is_none())
        };
        let (earlier, most) =
            (self.spots[..=self.scan.steps.start].windows(2).rev(), meter.available());
        let length = meter.take(earlier.take(most).take_while(is_in_run).count());
        self.scan.steps.start -= length;
        if length == most {
            return Poll::Pending;
        }
        let directions =
            if self.scan.steps.is_empty() { Directions::NONE } else { Directions::only(run) };
        self.scan = Scan {
            directions,
            cost,
            even_from: self.scan.steps.start,
            turn: None,
            ..self.scan.clone()
        };
        Poll::Ready(())
    }

    /// Extends the stretch as far as it goes, and hands it over to be straightened.
    fn scan(&mut self, view: View, meter: &mut Meter) -> Poll<()> {
        let is_smooth = view.is_smooth();
        let first = self.scan.steps.start;
        let (end, next) = loop {
            let step = self.scan.steps.end;
            if step + 1 == self.spots.len() {
                break (step, Scan::at(step, None));
            }
            ready!(meter.tick());
            let Some(direction) = self.direction(view, step) else {
                break (step, Scan::at(step + 1, None));
            };
            if !self.scan.directions.contains(direction) {
                let directions = self.scan.directions | Directions::only(direction);
                if !fit_together(view, directions) {
                    break (step, Scan::at(step, Some(direction)));
                }
                self.scan.directions = directions;
            }
            if !is_smooth {
                let cost = view.cost(self.spots[step + 1]);
                let even_from = if cost == self.scan.cost { self.scan.even_from } else { step };
                let may_mix = || {
                    first >= self.even_until && self.area(view, first..step + 1) <= MAX_UNEVEN_AREA
                };
                if even_from > first && !may_mix() {
                    break (even_from, Scan::at(even_from, None));
                }
                (self.scan.cost, self.scan.even_from) = (cost, even_from);
            }
            self.scan.steps.end += 1;
            if is_smooth {
                // The rest of a run changes nothing.
                let rest = self.spots[step + 1..].windows(2).take(meter.available());
                let run = rest.take_while(|pair| pair[0].step(direction) == pair[1]).count();
                self.scan.steps.end += meter.take(run);
            }
        };
        let even_cost = (self.scan.even_from == first).then_some(self.scan.cost);
        if let Some(stretch) = Stretch::new(
            self.scan.directions,
            self.spots[first].offset_to(self.spots[end]),
            even_cost,
        ) {
            self.lattice.restart(stretch, &self.spots[first..=end]);
            self.parts.push(first..end);
        }
        self.scan = next;
        Poll::Ready(())
    }

    /// The number of cells that a stretch's steps could pass, in any order.
    fn area(&self, view: View, steps: Range<usize>) -> i32 {
        let (dx, dy) = self.spots[steps.start].offset_to(self.spots[steps.end]);
        let (short, long) = (dx.abs().min(dy.abs()), dx.abs().max(dy.abs()));
        short * if view.grid.diagonal_mode() == DiagonalMode::Never { long } else { long - short }
    }
}

/// Whether `directions` are one, or two neighbours.
fn fit_together(view: View, directions: Directions) -> bool {
    let mut each = directions.iter();
    match (each.next(), each.next(), each.next()) {
        (Some(a), Some(b), None) if view.grid.diagonal_mode() == DiagonalMode::Never => {
            a.axis() != b.axis()
        }
        (Some(a), Some(b), None) => b.legs().is_some_and(|legs| a == legs.0 || a == legs.1),
        (_, _, third) => third.is_none(),
    }
}
