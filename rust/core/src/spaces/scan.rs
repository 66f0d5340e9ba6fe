//! Finds where the moves out of a node end, a word of cells at a time. The goal has no part in it.
//!
//! A move is a single step onto rough ground, a straight *jump*, or a *sweep*: a run of diagonal steps, or of
//! vertical ones with 4 directions, that jumps to both sides from each cell. This is block-based jump point
//! search without intermediate nodes (Harabor and Grastien, ICAPS 2014).

use bytemuck::{Pod, Zeroable};

use super::Via;
use super::pruning::{Pruning, is_sweep};
use crate::geometry::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::geometry::Directions;
use crate::grid::{Bounds, DiagonalMode, Flow, Spot, Stops};
use crate::view::{Prices, Pricing, View};

/// A sweep waits in the queue at every row that is a multiple of this, so that one that leads
/// away from the goal, or follows another, goes no farther.
pub(super) const SWEEP_ROWS: i32 = 32;
/// More than the leaps of one node.
pub(super) const MAX_LEAPS: usize = 8 * SWEEP_ROWS as usize + 16;

/// An edge that a move found.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Leap {
    pub price: f64,
    pub spot: Spot,
    pub via: Via,
}

/// All that the moves out of a node came to, but for the leaps themselves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Survey {
    /// The positions that were looked at.
    pub read: Bounds,
    /// By direction, how many even cells a sweep has jumped from; 1 for a jump.
    pub reach: [u8; 8],
    pub leaps: u16,
    pub work: u16,
}

/// `IS_PLAIN` says that the options change nothing, which spares a test at every word.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a, const IS_PLAIN: bool> {
    view: View<'a>,
    pruning: &'static Pruning,
    pub pricing: Pricing,
}

impl<'a, const IS_PLAIN: bool> Scanner<'a, IS_PLAIN> {
    pub fn new(view: View<'a>) -> Self {
        let pruning = Pruning::of(view.grid.diagonal_mode());
        Self { view, pruning, pricing: Pricing::nudged(view.grid) }
    }

    #[inline]
    pub fn view(&self) -> View<'a> {
        if IS_PLAIN { self.view.plain() } else { self.view }
    }

    #[inline]
    pub fn prices(&self, spot: Spot) -> Prices {
        self.pricing.of(self.view().cost(spot))
    }

    /// The moves worth making after `arrival`, and those of them that are single steps.
    #[inline]
    pub fn moves(&self, origin: Spot, arrival: Option<Direction>) -> (Directions, Directions) {
        let view = self.view();
        let moves = match arrival {
            Some(arrival) if view.is_smooth() || !view.is_rough(origin) => {
                let moves = self.pruning.on_even_ground(arrival, view.open_around(origin));
                return (moves, Directions::NONE);
            }
            Some(arrival) if !view.is_near_edges(origin) => {
                let (open, costs) = (view.open_around(origin), view.costs_around(origin));
                let around = |direction| self.pricing.of(costs[direction as usize]);
                self.pruning.among_costs(arrival, open, self.prices(origin), around)
            }
            _ => {
                // Most sweeps from a start lead away from the goal, so each waits in the queue after a step.
                let moves = view.moves(origin, Flow::Forward);
                let sweeps = Directions::matching(|step| is_sweep(view.grid.diagonal_mode(), step));
                return (moves, moves & (sweeps | view.rough_around(origin)));
            }
        };
        (moves, moves & view.rough_around(origin))
    }

    /// Makes `moves`, of which `steps` are single ones, and writes their leaps.
    #[inline(never)]
    pub fn survey(
        &self,
        origin: Spot,
        (moves, steps): (Directions, Directions),
        leaps: &mut [Leap; MAX_LEAPS],
    ) -> Survey {
        let (x, y) = (origin.x(), origin.y());
        let extent = [y - 1, x + 1, y + 1, x - 1];
        let mut scan = Scan { scanner: self, leaps, count: 0, words: 0, extent };
        for step in steps.iter() {
            let spot = origin.step(step);
            scan.leap(spot, step, self.prices(spot).toward(step), true);
        }
        let is_orthogonal = self.view.grid.diagonal_mode() == DiagonalMode::Never;
        let mut reach = [0; 8];
        for direction in (moves & !steps).iter() {
            let prices = self.prices(origin.step(direction));
            // Each arm has its direction as a constant.
            reach[direction as usize] = match direction {
                NorthEast => scan.sweep(origin, prices, NorthEast),
                SouthEast => scan.sweep(origin, prices, SouthEast),
                SouthWest => scan.sweep(origin, prices, SouthWest),
                NorthWest => scan.sweep(origin, prices, NorthWest),
                North if is_orthogonal => scan.sweep(origin, prices, North),
                South if is_orthogonal => scan.sweep(origin, prices, South),
                North => scan.jump(origin, 0.0, prices, North).into(),
                East => scan.jump(origin, 0.0, prices, East).into(),
                South => scan.jump(origin, 0.0, prices, South).into(),
                West => scan.jump(origin, 0.0, prices, West).into(),
            };
        }
        let [top, right, bottom, left] = scan.extent;
        Survey {
            read: Bounds { first: Spot::new(left, top), last: Spot::new(right, bottom) },
            reach,
            leaps: scan.count as u16,
            work: (scan.words + scan.count).try_into().unwrap_or(u16::MAX),
        }
    }
}

struct Scan<'a, const IS_PLAIN: bool> {
    scanner: &'a Scanner<'a, IS_PLAIN>,
    leaps: &'a mut [Leap; MAX_LEAPS],
    count: usize,
    words: usize,
    /// The farthest row or column looked at, in each orthogonal direction.
    extent: [i32; 4],
}

impl<const IS_PLAIN: bool> Scan<'_, IS_PLAIN> {
    /// Takes no branch on whether it `counts`, which is hard to foretell.
    #[inline(always)]
    fn leap(&mut self, spot: Spot, last_step: Direction, price: f64, counts: bool) {
        self.leaps[self.count] = Leap { price, spot, via: Via::of(last_step) };
        self.count += usize::from(counts);
    }

    #[inline(always)]
    fn extend(&mut self, direction: Direction, position: i32) {
        let extent = &mut self.extent[direction as usize];
        *extent =
            if direction.is_ascending() { position.max(*extent) } else { position.min(*extent) };
    }

    /// Leaps to the first stop after `from` in a straight line, unless it is a wall.
    /// Returns whether the first step is clear.
    #[inline(always)]
    fn jump(&mut self, from: Spot, price: f64, prices: Prices, direction: Direction) -> bool {
        let (axis, sign) = (direction.axis(), if direction.is_ascending() { 1 } else { -1 });
        let (line, start) = from.along(axis);
        // The border makes sure of a stop.
        let mut end = start + sign;
        let is_clear = loop {
            self.words += 1;
            let Stops { all, clear } = self.scanner.view().stops(direction, line, end >> 6);
            let ahead = if sign > 0 { all >> (end & 63) } else { all << (!end & 63) };
            if ahead != 0 {
                end += sign
                    * if sign > 0 { ahead.trailing_zeros() } else { ahead.leading_zeros() } as i32;
                break clear >> (end & 63) & 1 != 0;
            }
            end = if sign > 0 { (end | 63) + 1 } else { (end & !63) - 1 };
        };
        let price = price + f64::from((end - start) * sign) * prices.straight;
        self.leap(Spot::on(axis, line, end), direction, price, is_clear);
        self.extend(direction, end);
        is_clear || end != start + sign
    }

    /// Returns how many cells it has jumped from.
    #[inline(always)]
    fn sweep(&mut self, origin: Spot, prices: Prices, direction: Direction) -> u8 {
        let (view, (first, second)) =
            (self.scanner.view(), direction.legs().unwrap_or((East, West)));
        let (mut spot, mut price, mut reach) = (origin.step(direction), 0.0, 0);
        loop {
            price += prices.toward(direction);
            if spot.y() % SWEEP_ROWS == 0
                || !view.is_smooth() && view.is_rough(spot)
                || self.passes_corner(spot, direction)
            {
                self.leap(spot, direction, price, true);
                break;
            }
            let first_side = self.jump(spot, price, prices, first);
            let second_side = self.jump(spot, price, prices, second);
            (spot, reach) = (spot.step(direction), reach + 1);
            let sides_allow = !direction.is_diagonal()
                || view.grid.diagonal_mode().allows(first_side, second_side);
            if !(sides_allow & view.is_clear(spot)) {
                break;
            }
        }
        // The side jumps of a diagonal have looked as far.
        if !direction.is_diagonal() {
            self.extend(direction, spot.y());
        }
        reach
    }

    /// Whether a diagonal has just brushed past a wall that a route may have to turn round.
    #[inline(always)]
    fn passes_corner(&self, spot: Spot, direction: Direction) -> bool {
        let view = self.scanner.view();
        direction.is_diagonal() && view.grid.diagonal_mode().cuts_corners() && {
            let moves = |open| self.scanner.pruning.on_even_ground(direction, open);
            !(moves(view.open_around(spot)) & !moves(!Directions::NONE)).is_empty()
        }
    }
}
