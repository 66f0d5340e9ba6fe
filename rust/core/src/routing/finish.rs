//! The last stages of a route: its shape, and its cost at each cell.

use std::task::{Poll, ready};

use super::Way;
use super::pen::Pen;
use super::straighten::Straighten;
use super::turns::FewestTurns;
use crate::grid::Spot;
use crate::search::{Meter, Shape};
use crate::view::View;

pub(crate) struct Finish(Stage);

#[expect(clippy::large_enum_variant, reason = "most routes need the largest")]
enum Stage {
    Straighten(Straighten),
    FewestTurns(Box<FewestTurns>),
    Draw(Pen),
    Tally(Tally),
}

impl Finish {
    /// `way` is a cheapest one, and the line if that is as cheap.
    pub fn new(view: View, way: Way, shape: Shape) -> Self {
        Self(match shape {
            _ if way.length <= 2 => Stage::Tally(Tally::new(way.corners)),
            Shape::Straight if way.is_line => Stage::Tally(Tally::new(way.corners)),
            Shape::Straight => Stage::Straighten(Straighten::new(way)),
            Shape::FewestTurns => Stage::FewestTurns(Box::new(FewestTurns::new(view, way))),
        })
    }

    /// Comes to the route's spots, and the cost so far at each.
    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<(Vec<Spot>, Vec<f64>)> {
        loop {
            self.0 = match &mut self.0 {
                Stage::Straighten(straighten) => {
                    Stage::Tally(Tally::new(ready!(straighten.advance(view, meter))))
                }
                Stage::FewestTurns(turns) => {
                    Stage::Draw(Pen::new(ready!(turns.advance(view, meter))))
                }
                Stage::Draw(pen) => Stage::Tally(Tally::new(ready!(pen.advance(view, meter)))),
                Stage::Tally(tally) => return tally.advance(view, meter),
            };
        }
    }
}

/// Adds up the costs as they were set, not the rounded prices that the search compared.
pub(super) struct Tally {
    spots: Vec<Spot>,
    costs: Vec<f64>,
}

impl Tally {
    pub fn new(spots: Vec<Spot>) -> Self {
        let mut costs = Vec::with_capacity(spots.len());
        costs.extend(spots.first().map(|_| 0.0));
        Self { spots, costs }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<(Vec<Spot>, Vec<f64>)> {
        if let Some(&(mut total)) = self.costs.last() {
            let done = self.costs.len();
            let moves = self.spots[done - 1..done + meter.take(self.spots.len() - done)].windows(2);
            if view.is_smooth() {
                let (cost, length) = (view.rules.cheapest, view.step_length());
                self.costs.extend(moves.map(|pair| cost * length(pair[0], pair[1])));
            } else {
                self.costs.extend(moves.map(|pair| view.hop_cost(pair[0], pair[1])));
            }
            for cost in &mut self.costs[done..] {
                total += *cost;
                *cost = total;
            }
        }
        if self.costs.len() < self.spots.len() {
            return Poll::Pending;
        }
        Poll::Ready((std::mem::take(&mut self.spots), std::mem::take(&mut self.costs)))
    }
}
