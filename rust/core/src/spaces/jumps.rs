//! Jumps over even ground, and single steps over rough, in one space.
//!
//! Block-based jump point search without intermediate nodes (Harabor and Grastien, ICAPS 2014).

use std::convert::Infallible;
use std::task::Poll;

use super::links::LinkCursor;
use super::pruning::{Pruning, branches};
use super::{Arrival, SpotRecords};
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::search::{Frontier, Meter, Record, Space};
use crate::view::{Estimate, Prices, Pricing, View};

/// A sweep waits in the queue at every row that is a multiple of this, so that one that leads
/// away from the goal, or follows another, goes no farther.
const SWEEP_ROWS: i32 = 16;

pub(crate) struct Jumps<'a> {
    view: View<'a>,
    goal: Spot,
    estimate: &'a Estimate,
    mode: DiagonalMode,
    pruning: &'static Pruning,
    pricing: Pricing,
    pruning_limit: f64,
    /// The prices of every cell, if no position is rough.
    smooth_prices: Option<Prices>,
}

pub(crate) struct JumpCursor {
    origin: Spot,
    cost: f64,
    moves: Directions,
    sweep: Option<Sweep>,
    links: LinkCursor,
}

/// A run of diagonal steps, or of vertical ones with 4 directions, that jumps sideways from each cell.
#[derive(Clone, Copy)]
struct Sweep {
    direction: Direction,
    /// The cell just entered, and the cost there.
    spot: Spot,
    cost: f64,
    prices: Prices,
}

/// Where an expansion reports to.
struct Sink<'s> {
    origin: Spot,
    frontier: &'s mut Frontier<SpotRecords>,
    meter: &'s mut Meter,
}

impl<'a> Jumps<'a> {
    pub fn new(view: View<'a>, goal: Spot, estimate: &'a Estimate) -> Self {
        let (mode, pricing) = (view.grid.diagonal_mode(), Pricing::nudged(view.grid));
        Self {
            view,
            goal,
            estimate,
            mode,
            pruning: Pruning::of(mode),
            pricing,
            pruning_limit: pricing.pruning_limit(view.rules.cheapest),
            smooth_prices: view.is_smooth().then(|| pricing.of(view.rules.cheapest)),
        }
    }

    #[inline]
    fn prices(&self, spot: Spot) -> Prices {
        self.smooth_prices.unwrap_or_else(|| self.pricing.of(self.view.cost(spot)))
    }

    #[inline]
    fn is_rough(&self, spot: Spot) -> bool {
        self.smooth_prices.is_none() && self.view.is_rough(spot)
    }

    #[inline]
    fn offer(&self, spot: Spot, cost: f64, step: Direction, sink: &mut Sink) {
        let record = Record { cost, trail: Arrival { parent: sink.origin, step: Some(step) } };
        sink.frontier.offer(spot, record, || self.estimate.from(spot));
    }

    /// Offers the first stop or goal after `from` in a straight line, unless a wall comes first.
    /// Returns whether the first step is clear.
    #[inline]
    fn jump(
        &self,
        from: Spot,
        cost: f64,
        price: f64,
        direction: Direction,
        sink: &mut Sink,
    ) -> bool {
        let axis = direction.axis();
        let (line, start) = from.along(axis);
        let stops = |word| self.view.stops(direction, line, word);
        let stop = if direction.is_ascending() {
            first_after(start, stops)
        } else {
            last_before(start, stops)
        };
        sink.meter.spend(1 + u64::from((stop >> 6).abs_diff(start >> 6)));

        let (goal_line, goal) = self.goal.along(axis);
        let meets_goal = goal_line == line && (start.min(stop)..=start.max(stop)).contains(&goal);
        let end = if meets_goal { goal } else { stop };
        let is_clear = self.view.clear_word(axis, line, end >> 6) >> (end & 63) & 1 != 0;
        let length = (end - start).abs();
        if is_clear {
            self.offer(
                Spot::on(axis, line, end),
                cost + f64::from(length) * price,
                direction,
                sink,
            );
        }
        is_clear || length > 1
    }

    /// Goes on until the sweep ends, or returns it when the meter runs out.
    #[inline]
    fn sweep(&self, mut sweep: Sweep, sink: &mut Sink) -> Option<Sweep> {
        let Sweep { direction, prices, .. } = sweep;
        let (a, b) = branches(self.mode, direction)?;
        loop {
            let Sweep { spot, cost, .. } = sweep;
            if spot == self.goal
                || spot.y() % SWEEP_ROWS == 0
                || self.is_rough(spot)
                || self.passes_corner(spot, direction)
            {
                self.offer(spot, cost, direction, sink);
                return None;
            }
            let first_side = self.jump(spot, cost, prices.straight, a, sink);
            let second_side = self.jump(spot, cost, prices.straight, b, sink);
            sweep.spot = spot.step(direction);
            sweep.cost += prices.toward(direction);
            let sides_allow = !direction.is_diagonal() || self.mode.allows(first_side, second_side);
            if !sides_allow || !self.view.is_clear(sweep.spot) {
                return None;
            }
            if !sink.meter.has_budget() {
                return Some(sweep);
            }
        }
    }

    /// Whether a diagonal has just brushed past a wall that a route may have to turn round.
    #[inline]
    fn passes_corner(&self, spot: Spot, direction: Direction) -> bool {
        self.mode.cuts_corners() && {
            let moves = |open| self.pruning.on_even_ground(direction, open);
            !(moves(self.view.open_around(spot)) & !moves(!Directions::NONE)).is_empty()
        }
    }

    fn moves_among_costs(&self, spot: Spot, arrival: Direction) -> Directions {
        let around =
            Direction::ALL.map(|direction| self.pricing.of(self.view.cost(spot.step(direction))));
        self.pruning.among_costs(arrival, self.view.open_around(spot), self.prices(spot), &around)
    }
}

impl Space for Jumps<'_> {
    type Records = SpotRecords;
    type Cursor = JumpCursor;
    type Error = Infallible;

    #[inline]
    fn is_goal(&self, spot: Spot) -> bool {
        spot == self.goal
    }

    #[inline]
    fn open(
        &mut self,
        spot: Spot,
        Record { cost, trail }: Record<Arrival>,
    ) -> Result<JumpCursor, Infallible> {
        let moves = match trail.step.filter(|_| cost <= self.pruning_limit) {
            Some(arrival) if !self.is_rough(spot) => {
                self.pruning.on_even_ground(arrival, self.view.open_around(spot))
            }
            Some(arrival) if !self.view.is_near_edges(spot) => {
                self.moves_among_costs(spot, arrival)
            }
            _ => self.view.moves(spot, Flow::Forward),
        };
        Ok(JumpCursor { origin: spot, cost, moves, sweep: None, links: LinkCursor::default() })
    }

    #[inline]
    fn advance(
        &mut self,
        cursor: &mut JumpCursor,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let JumpCursor { origin, cost, .. } = *cursor;
        let sink = &mut Sink { origin, frontier, meter };
        while sink.meter.has_budget() {
            if let Some(sweep) = cursor.sweep {
                cursor.sweep = self.sweep(sweep, sink);
                continue;
            }
            let Some(direction) = cursor.moves.pop() else {
                let offer = |exit, link_cost| {
                    let record = Record {
                        cost: cost + self.pricing.round(link_cost),
                        trail: Arrival { parent: origin, step: None },
                    };
                    frontier.offer(exit, record, || self.estimate.from(exit));
                };
                return Ok(cursor.links.advance(self.view, origin, Flow::Forward, meter, offer));
            };
            sink.meter.count_edge();
            let spot = origin.step(direction);
            let prices = self.prices(spot);
            if cost > self.pruning_limit || self.is_rough(spot) {
                self.offer(spot, cost + prices.toward(direction), direction, sink);
            } else if branches(self.mode, direction).is_some() {
                cursor.sweep =
                    Some(Sweep { direction, spot, cost: cost + prices.toward(direction), prices });
            } else {
                self.jump(origin, cost, prices.straight, direction, sink);
            }
        }
        Ok(Poll::Pending)
    }
}

/// The first position after `start` whose bit is set. The border makes sure that there is one.
#[inline]
fn first_after(start: i32, words: impl Fn(i32) -> u64) -> i32 {
    let mut position = start + 1;
    loop {
        let bits = words(position >> 6) >> (position & 63);
        if bits != 0 {
            return position + bits.trailing_zeros() as i32;
        }
        position = (position | 63) + 1;
    }
}

/// The last position before `start` whose bit is set.
#[inline]
fn last_before(start: i32, words: impl Fn(i32) -> u64) -> i32 {
    let mut position = start - 1;
    loop {
        let bits = words(position >> 6) << (!position & 63);
        if bits != 0 {
            return position - bits.leading_zeros() as i32;
        }
        position = (position & !63) - 1;
    }
}
