//! Draws every cell of a route.

use std::task::{Poll, ready};

use super::Way;
use super::line_walk::line_mode;
use crate::geometry::{Cell, Direction, Line};
use crate::grid::Spot;
use crate::search::Meter;
use crate::view::View;

/// How a way gets from one corner to the next.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// None for a link.
    pub direction: Option<Direction>,
    pub steps: usize,
}

impl Run {
    #[inline]
    pub fn between(view: View, from: Spot, to: Spot) -> Self {
        if view.link_cost(from, to).is_some() {
            return Self { direction: None, steps: 1 };
        }
        let (dx, dy) = from.offset_to(to);
        let direction = Direction::from_offset(dx.signum(), dy.signum());
        Self { direction, steps: dx.abs().max(dy.abs()) as usize }
    }
}

/// Fills `spots` with the line from one spot to the other, which has as many cells.
#[inline]
pub(super) fn draw_line(view: View, from: Spot, to: Spot, spots: &mut [Spot], meter: &mut Meter) {
    meter.spend(spots.len() as u64 - 1);
    let cell = |spot: Spot| Cell::new(spot.x(), spot.y());
    let (mut at, mut strides) =
        (from, Line::new(cell(from), cell(to), line_mode(view.grid)).strides(Spot::ROW));
    for spot in spots {
        (*spot, at) = (at, at.shifted(strides.take_next(), 0));
    }
}

/// Adds `run`, which ends at `to`, to `spots`.
#[inline]
pub(super) fn draw_run(run: Run, to: Spot, spots: &mut Vec<Spot>, meter: &mut Meter) {
    meter.spend(run.steps as u64);
    let (step, steps) = (run.direction.unwrap_or(Direction::North), run.steps as i32);
    spots.extend((1 - steps..1).map(|count| to.steps(step, count)));
}

/// Draws a way as it is.
pub(super) struct Pen {
    corners: std::vec::IntoIter<Spot>,
    spots: Vec<Spot>,
}

impl Pen {
    pub fn new(way: Way) -> Self {
        let (mut corners, mut spots) = (way.corners.into_iter(), Vec::with_capacity(way.length));
        spots.extend(corners.next());
        Self { corners, spots }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Vec<Spot>> {
        while let Some((&from, &to)) = self.spots.last().zip(self.corners.as_slice().first()) {
            ready!(meter.tick());
            draw_run(Run::between(view, from, to), to, &mut self.spots, meter);
            self.corners.next();
        }
        Poll::Ready(std::mem::take(&mut self.spots))
    }
}
