//! The straight runs of all cheapest routes, from the goal back. Each costs 1, so the cheapest way
//! through this space is the cheapest route with the fewest turns.

use std::convert::Infallible;
use std::task::Poll;

use super::links::LinkCursor;
use super::{Arrival, SpotIndex, SpotRecords, Via};
use crate::geometry::{Direction, Directions};
use crate::grid::{Flow, Spot};
use crate::search::{Frontier, Meter, Record, Space};
use crate::view::View;

pub(crate) struct Rays<'a> {
    pub view: View<'a>,
    pub start: Spot,
    /// The exact cost from the start to every cell of every cheapest route.
    pub costs: &'a SpotRecords,
    /// By how much rounding may make a move of a cheapest route look too dear.
    pub slack: f64,
}

pub(crate) struct RayCursor {
    origin: Spot,
    runs: f64,
    moves: Directions,
    /// The ray being followed, and how far it has come.
    ray: Option<(Direction, Spot)>,
    links: LinkCursor,
}

impl Rays<'_> {
    /// Whether a cheapest way to `to` makes the move from `from` that costs `cost`.
    fn is_on_cheapest_way(&self, from: Spot, to: Spot, cost: f64) -> bool {
        let records = self.costs.get(from).zip(self.costs.get(to));
        records.is_some_and(|(from, to)| from.cost + cost <= to.cost + self.slack)
    }

    /// Offers the end of a run. Returns whether a ray should go on: it need not past a cell that was
    /// reached in fewer runs, which casts the same ray itself.
    fn offer(
        &self,
        spot: Spot,
        via: Via,
        cursor: &RayCursor,
        frontier: &mut Frontier<SpotIndex>,
    ) -> bool {
        let record =
            Record { cost: cursor.runs + 1.0, trail: Arrival { parent: cursor.origin, via } };
        frontier.offer(spot, record, || self.runs_left(spot));
        frontier.records.get(spot).is_some_and(|known| known.cost == record.cost)
    }

    /// No way from `spot` to the start has fewer runs.
    fn runs_left(&self, spot: Spot) -> f64 {
        let (dx, dy) = spot.offset_to(self.start);
        let is_in_line = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        let needs_turn = !is_in_line && self.view.grid.edges.link_count() == 0;
        f64::from(u8::from(spot != self.start) + u8::from(needs_turn))
    }
}

impl Space for Rays<'_> {
    type Index = SpotIndex;
    type Cursor = RayCursor;
    type Error = Infallible;

    fn is_goal(&self, spot: Spot) -> bool {
        spot == self.start
    }

    fn open(&mut self, spot: Spot, record: Record<Arrival>) -> Result<RayCursor, Infallible> {
        let moves = self.view.moves(spot, Flow::Backward);
        Ok(RayCursor {
            origin: spot,
            runs: record.cost,
            moves,
            ray: None,
            links: LinkCursor::default(),
        })
    }

    fn advance(
        &mut self,
        cursor: &mut RayCursor,
        frontier: &mut Frontier<SpotIndex>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let origin = cursor.origin;
        while meter.has_budget() {
            let Some((direction, spot)) =
                cursor.ray.take().or_else(|| Some((cursor.moves.pop()?, origin)))
            else {
                let mut links = cursor.links;
                let progress =
                    links.advance(self.view, origin, Flow::Backward, meter, |entrance, cost| {
                        if self.is_on_cheapest_way(entrance, origin, cost) {
                            self.offer(entrance, Via::NO_STEP, cursor, frontier);
                        }
                    });
                cursor.links = links;
                return Ok(progress);
            };
            meter.count_edge();
            let before = spot.step(direction);
            // Only open cells have a cost, so `before` is open when its step is asked about.
            if self.is_on_cheapest_way(before, spot, self.view.hop_cost(before, spot))
                && self.view.can_step(before, direction.opposite())
                && self.offer(before, Via::of(direction), cursor, frontier)
            {
                cursor.ray = Some((direction, before));
            }
        }
        Ok(Poll::Pending)
    }
}
