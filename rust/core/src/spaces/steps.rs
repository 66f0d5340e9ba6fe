//! Single steps, for searches that need the cost of every cell that they pass.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::task::Poll;

use super::Arrival;
use super::links::LinkCursor;
use super::pruning::Pruning;
use crate::geometry::Directions;
use crate::grid::{Flow, Spot};
use crate::search::{Frontier, Meter, Record, Records, Space};
use crate::view::{Pricing, View};

/// A space with no goal: it is searched until nothing is left below the frontier's ceiling.
pub(crate) struct Steps<'a, R, E> {
    view: View<'a>,
    flow: Flow,
    estimate: E,
    pruning: &'static Pruning,
    pricing: Pricing,
    pruning_limit: f64,
    records: PhantomData<R>,
}

pub(crate) struct StepCursor {
    origin: Spot,
    cost: f64,
    moves: Directions,
    links: LinkCursor,
}

impl<'a, R, E: Fn(Spot) -> f64> Steps<'a, R, E> {
    pub fn new(view: View<'a>, flow: Flow, estimate: E) -> Self {
        let pricing = Pricing::rounded(view.grid);
        let pruning = Pruning::of(view.grid.diagonal_mode());
        let pruning_limit = pricing.pruning_limit(view.rules.cheapest);
        Self { view, flow, estimate, pruning, pricing, pruning_limit, records: PhantomData }
    }
}

impl<R: Records<Node = Spot, Trail = Arrival>, E: Fn(Spot) -> f64> Space for Steps<'_, R, E> {
    type Records = R;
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
        // Even ground is the same in both flows.
        let moves = match trail.step {
            Some(arrival) if cost.abs() <= self.pruning_limit && !self.view.is_rough(spot) => {
                self.pruning.on_even_ground(arrival, self.view.open_around(spot))
            }
            _ => self.view.moves(spot, self.flow),
        };
        Ok(StepCursor { origin: spot, cost, moves, links: LinkCursor::default() })
    }

    #[inline]
    fn advance(
        &mut self,
        cursor: &mut StepCursor,
        frontier: &mut Frontier<R>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let StepCursor { origin, cost, .. } = *cursor;
        let mut offer = |spot, price: f64, step| {
            let record = Record { cost: cost + price, trail: Arrival { parent: origin, step } };
            frontier.offer(spot, record, || (self.estimate)(spot));
        };
        while meter.has_budget() {
            let Some(direction) = cursor.moves.pop() else {
                let offer_link = |far, cost| offer(far, self.pricing.round(cost), None);
                return Ok(cursor.links.advance(self.view, origin, self.flow, meter, offer_link));
            };
            meter.count_edge();
            let spot = origin.step(direction);
            let entered = if self.flow == Flow::Forward { spot } else { origin };
            offer(
                spot,
                self.pricing.of(self.view.cost(entered)).toward(direction),
                Some(direction),
            );
        }
        Ok(Poll::Pending)
    }
}
