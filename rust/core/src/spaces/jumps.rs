//! Jumps over even ground, and single steps over rough, in one space.

use std::convert::Infallible;
use std::ops::Range;
use std::task::Poll;

use super::links::LinkCursor;
use super::memo::{Leap, Memo};
use super::pruning::Pruning;
use super::scan::{Run, Scan};
use super::{Aim, Arrival, SpotRecords};
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::search::{Frontier, Meter, Record, Space};
use crate::view::{Prices, Pricing, View};

/// `IS_PLAIN` says that the options change nothing, which spares a test at every word.
pub(crate) struct Jumps<'a, const IS_PLAIN: bool> {
    view: View<'a>,
    aim: &'a Aim,
    memo: &'a mut Memo,
    pruning: &'static Pruning,
    pricing: Pricing,
    pruning_limit: f64,
}

pub(crate) struct JumpCursor {
    origin: Spot,
    cost: f64,
    arrival: Option<Direction>,
    /// The moves still to make, once they have been chosen.
    moves: Option<Moves>,
    run: Option<Run>,
    /// How many directions have been tried in a thicket.
    stepped: u8,
    links: LinkCursor,
}

#[derive(Clone, Copy)]
struct Moves {
    /// Single steps onto rough ground.
    steps: Directions,
    /// Jumps and sweeps over even ground.
    runs: Directions,
}

impl<'a, const IS_PLAIN: bool> Jumps<'a, IS_PLAIN> {
    pub fn new(view: View<'a>, aim: &'a Aim, memo: &'a mut Memo) -> Self {
        let (pruning, pricing) =
            (Pruning::of(view.grid.diagonal_mode()), Pricing::nudged(view.grid));
        Self {
            view,
            aim,
            memo,
            pruning,
            pricing,
            pruning_limit: pricing.pruning_limit(view.rules.cheapest),
        }
    }

    #[inline]
    fn view(&self) -> View<'a> {
        if IS_PLAIN { self.view.plain() } else { self.view }
    }

    #[inline]
    fn prices(&self, spot: Spot) -> Prices {
        let view = self.view();
        self.pricing.of(if view.is_smooth() { view.rules.cheapest } else { view.cost(spot) })
    }

    #[inline]
    fn choose_moves(&self, &JumpCursor { origin, cost, arrival, .. }: &JumpCursor) -> Moves {
        let view = self.view();
        let (moves, rough) = match arrival {
            _ if cost > self.pruning_limit => {
                (view.moves(origin, Flow::Forward), !Directions::NONE)
            }
            Some(arrival) if view.is_smooth() || !view.is_rough(origin) => {
                (self.pruning.on_even_ground(arrival, view.open_around(origin)), Directions::NONE)
            }
            Some(arrival) if !view.is_near_edges(origin) => {
                let (open, costs) = (view.open_around(origin), view.costs_around(origin));
                let around = |direction| self.pricing.of(costs[direction as usize]);
                (
                    self.pruning.among_costs(arrival, open, self.prices(origin), around),
                    view.rough_around(origin),
                )
            }
            _ => (view.moves(origin, Flow::Forward), view.rough_around(origin)),
        };
        Moves { steps: moves & rough, runs: moves & !rough }
    }

    #[inline(always)]
    fn offer(
        &self,
        from: &JumpCursor,
        spot: Spot,
        price: f64,
        step: Option<Direction>,
        frontier: &mut Frontier<SpotRecords>,
    ) {
        let record =
            Record { cost: from.cost + price, trail: Arrival { parent: from.origin, step } };
        frontier.offer(spot, record, || self.aim.estimate(spot));
    }

    #[inline(always)]
    fn offer_leaps(
        &self,
        from: &JumpCursor,
        leaps: Range<usize>,
        frontier: &mut Frontier<SpotRecords>,
    ) {
        for &Leap { spot, last_step, price } in &self.memo.leaps[leaps] {
            self.offer(from, spot, price, Some(last_step), frontier);
        }
    }

    /// In a thicket, pruning would spare no jump, and all steps are as quickly tried.
    #[inline(always)]
    fn step(
        &self,
        cursor: &mut JumpCursor,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Poll<()> {
        // A unit for each neighbour, so a small budget takes only some of them.
        let (view, done) = (self.view(), cursor.stepped);
        let neighbours = if view.grid.diagonal_mode() == DiagonalMode::Never { 4 } else { 8 };
        let count = meter.available().min(usize::from(neighbours - done)) as u8;
        meter.count_edges(count.into(), count.into());
        cursor.stepped += count;
        let batch = Directions(((1u16 << cursor.stepped) - (1 << done)) as u8);

        let costs = view.costs_around(cursor.origin);
        let prices: [f64; 8] =
            std::array::from_fn(|index| self.pricing.step(costs[index], Direction::ALL[index]));
        let cheaper = frontier
            .records
            .dearer_around(cursor.origin, |direction| cursor.cost + prices[direction as usize]);
        for direction in (view.moves_between_walls(cursor.origin) & batch & cheaper).iter() {
            self.offer(
                cursor,
                cursor.origin.step(direction),
                prices[direction as usize],
                Some(direction),
                frontier,
            );
        }
        if cursor.stepped == neighbours { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Adds the leaps of the moves that are left, for as long as the meter allows.
    #[inline]
    fn scan(&mut self, cursor: &mut JumpCursor, mut moves: Moves, meter: &mut Meter) {
        while meter.has_budget()
            && let Some(direction) = moves.steps.pop()
        {
            meter.count_edge();
            let spot = cursor.origin.step(direction);
            self.memo.leaps.push(Leap {
                spot,
                last_step: direction,
                price: self.prices(spot).toward(direction),
            });
        }
        while meter.has_budget() {
            let next = cursor.run.or_else(|| {
                let direction = moves.runs.pop()?;
                meter.count_edge();
                let spot = cursor.origin.step(direction);
                let prices = self.prices(spot);
                Some(Run { direction, spot, price: prices.toward(direction), prices })
            });
            let Some(run) = next else { break };
            let (view, leaps) = (self.view(), &mut self.memo.leaps);
            cursor.run =
                Scan { view, goal: self.aim.goal, pruning: self.pruning, leaps, meter }.follow(run);
        }
        cursor.moves = Some(moves);
    }

    /// [`Space::advance`] for a node that the memo does not have. `arrival` is set if the memo may keep it.
    #[inline(never)]
    fn expand(
        &mut self,
        cursor: &mut JumpCursor,
        arrival: Option<Direction>,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Poll<()> {
        let moves = cursor.moves.unwrap_or_else(|| self.choose_moves(cursor));
        let (first, spent) = (self.memo.leaps.len(), meter.spent());
        // A search that is spread over frames does not wait for the memo to grow.
        let is_worth_keeping = self.memo.has_room() && meter.is_ample();
        self.scan(cursor, moves, meter);
        self.offer_leaps(cursor, first..self.memo.leaps.len(), frontier);

        let (view, origin) = (self.view(), cursor.origin);
        let edges = (moves.steps | moves.runs).len();
        let kept = arrival.filter(|_| is_worth_keeping && !view.is_near_edges(origin));
        if kept
            .and_then(|arrival| {
                self.memo.keep(origin, arrival, first, edges, meter.spent() - spent)
            })
            .is_none()
        {
            self.memo.leaps.truncate(first);
        }
        let mut links = cursor.links;
        let offer_link =
            |exit, cost| self.offer(cursor, exit, self.pricing.round(cost), None, frontier);
        let progress = links.advance(view, origin, Flow::Forward, meter, offer_link);
        cursor.links = links;
        progress
    }
}

impl<const IS_PLAIN: bool> Space for Jumps<'_, IS_PLAIN> {
    type Records = SpotRecords;
    type Cursor = JumpCursor;
    type Error = Infallible;

    #[inline]
    fn is_goal(&self, spot: Spot) -> bool {
        spot == self.aim.goal
    }

    #[inline]
    fn open(
        &mut self,
        origin: Spot,
        Record { cost, trail }: Record<Arrival>,
    ) -> Result<JumpCursor, Infallible> {
        Ok(JumpCursor {
            origin,
            cost,
            arrival: trail.step,
            moves: None,
            run: None,
            stepped: 0,
            links: LinkCursor::default(),
        })
    }

    #[inline]
    fn advance(
        &mut self,
        cursor: &mut JumpCursor,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let (view, origin) = (self.view(), cursor.origin);
        if !view.is_smooth() && view.is_in_thicket(origin) && !view.is_near_edges(origin) {
            return Ok(self.step(cursor, frontier, meter));
        }
        let is_fresh = cursor.moves.is_none() && cursor.cost <= self.pruning_limit;
        let arrival =
            cursor.arrival.filter(|_| is_fresh && !self.aim.may_be_met_from(cursor.origin));
        let known = arrival.and_then(|arrival| self.memo.get(cursor.origin, arrival));
        let Some(expansion) = known.filter(|known| usize::from(known.work) <= meter.available())
        else {
            return Ok(self.expand(cursor, arrival, frontier, meter));
        };
        meter.count_edges(expansion.edges.into(), expansion.work.into());
        self.offer_leaps(cursor, expansion.leaps(), frontier);
        Ok(Poll::Ready(()))
    }
}
