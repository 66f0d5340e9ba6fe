//! Single steps, for searches that need the cost of every cell that they pass.

use std::convert::Infallible;
use std::task::Poll;

use super::links::LinkCursor;
use super::pruning::Pruning;
use super::{Arrival, SpotIndex, Via};
use crate::geometry::Directions;
use crate::grid::{Flow, Spot};
use crate::search::{Frontier, Meter, Record, Space};
use crate::view::{Estimate, Pricing, View};

/// A space with no goal: it is searched until nothing is left below the frontier's ceiling.
pub(crate) struct Steps<'a> {
    view: View<'a>,
    estimate: &'a Estimate,
    pruning: &'static Pruning,
    pricing: Pricing,
    pruning_limit: f64,
}

pub(crate) struct StepCursor {
    origin: Spot,
    cost: f64,
    moves: Directions,
    links: LinkCursor,
}

impl<'a> Steps<'a> {
    pub fn new(view: View<'a>, estimate: &'a Estimate) -> Self {
        let pricing = Pricing::rounded(view.grid);
        let pruning = Pruning::of(view.grid.diagonal_mode());
        let pruning_limit = pricing.pruning_limit(view.rules.cheapest);
        Self { view, estimate, pruning, pricing, pruning_limit }
    }
}

impl Space for Steps<'_> {
    type Index = SpotIndex;
    type Cursor = StepCursor;
    type Error = Infallible;

    #[inline]
    fn is_goal(&self, _: Spot) -> bool {
        false
    }

    #[inline]
    fn open(
        &mut self,
        spot: Spot,
        Record { cost, trail }: Record<Arrival>,
    ) -> Result<StepCursor, Infallible> {
        let moves = match trail.via.step() {
            Some(arrival) if cost <= self.pruning_limit && !self.view.is_rough(spot) => {
                self.pruning.on_even_ground(arrival, self.view.open_around(spot))
            }
            _ => self.view.moves(spot, Flow::Forward),
        };
        Ok(StepCursor { origin: spot, cost, moves, links: LinkCursor::default() })
    }

    #[inline]
    fn advance(
        &mut self,
        cursor: &mut StepCursor,
        frontier: &mut Frontier<SpotIndex>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let StepCursor { origin, cost, .. } = *cursor;
        let mut offer = |spot, price: f64, via| {
            let record = Record { cost: cost + price, trail: Arrival { parent: origin, via } };
            frontier.offer(spot, record, || self.estimate.from(spot));
        };
        while meter.has_budget() {
            let Some(direction) = cursor.moves.pop() else {
                let offer_link = |far, cost| offer(far, self.pricing.round(cost), Via::NO_STEP);
                return Ok(cursor.links.advance(
                    self.view,
                    origin,
                    Flow::Forward,
                    meter,
                    offer_link,
                ));
            };
            meter.count_edge();
            let spot = origin.step(direction);
            offer(spot, self.pricing.step(self.view.cost(spot), direction), Via::of(direction));
        }
        Ok(Poll::Pending)
    }
}
